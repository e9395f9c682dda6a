//! Finds art by name, built in or in a world's folder, and says what is wrong with it.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use vindication_assets::{art_file, art_names};
use vindication_core::check::Media;

use super::canvas::Canvas;
use super::render::{View, render};
use super::script::{Script, Step};
use crate::world_files::{is_file_name, locate};

const LARGEST_FILE: u64 = 64 * 1024;
/// The files of `parts/`, in the order searched. The title needs only the first.
pub const KITS: [&str; 4] = ["town", "faces", "rooms", "figures"];

fn shelf(kind: Media) -> &'static str {
    if kind == Media::Portrait { "portraits" } else { "scenes" }
}

/// A file of `assets/art/`, parsed the first time that it is wanted.
pub fn built_in(shelf: &str, name: &str) -> Option<Result<&'static Script, String>> {
    static PARSED: Mutex<BTreeMap<String, &Script>> = Mutex::new(BTreeMap::new());
    let path = format!("{shelf}/{name}.txt");
    let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(script) = parsed.get(&path) {
        return Some(Ok(script));
    }
    Some(match Script::parse(art_file(&path)?) {
        Ok(script) => Ok(parsed.entry(path).or_insert(Box::leak(Box::new(script)))),
        Err(error) => Err(format!("{path}: {error}")),
    })
}

/// A built-in part, or a whole built-in picture named as `scene:NAME` or `portrait:NAME`.
pub fn part(name: &str) -> Result<(&'static Script, &'static [Step]), String> {
    let unknown = || format!("there is no part {name:?}; docs/art.md lists them");
    if let Some((kind @ ("scene" | "portrait"), piece)) = name.split_once(':') {
        let script = built_in(&format!("{kind}s"), piece).ok_or_else(unknown)??;
        return Ok((script, &script.steps));
    }
    for kit in KITS.iter().filter_map(|kit| built_in("parts", kit)) {
        let kit = kit?;
        if let Some(steps) = kit.parts.get(name) {
            return Ok((kit, steps));
        }
    }
    Err(unknown())
}

fn read(folder: Option<&Path>, name: &str) -> Result<Script, String> {
    let mut bytes = Vec::new();
    std::fs::File::open(locate(folder, name)?)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("{name:?} cannot be read: {error}"))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(format!("{name:?} is larger than {} KiB", LARGEST_FILE / 1024));
    }
    let text = String::from_utf8(bytes)
        .map_err(|_| format!("{name:?} is not text; docs/art.md has the format"))?;
    match Script::parse(&text).map_err(|error| format!("{name:?}, {error}"))? {
        script if script.steps.is_empty() => Err(format!("{name:?} draws nothing")),
        script => Ok(script),
    }
}

fn unknown(kind: Media, name: &str) -> String {
    let likeness = art_names(shelf(kind)).map(|known| (strsim::osa_distance(name, known), known));
    let advice = match likeness.min().filter(|&(distance, _)| distance <= 2) {
        Some((_, known)) => format!("did you mean {known:?}?"),
        None => "docs/art.md lists them".into(),
    };
    format!("{name:?} is not one of the built-in {}; {advice}", shelf(kind))
}

/// Hands the named scene or portrait to `draw`.
pub fn open<T>(
    kind: Media,
    name: &str,
    folder: Option<&Path>,
    draw: impl FnOnce(&Script) -> Result<T, String>,
) -> Result<T, String> {
    let drawn = match is_file_name(name) {
        true => draw(&read(folder, name)?),
        false => draw(built_in(shelf(kind), name).ok_or_else(|| unknown(kind, name))??),
    };
    drawn.map_err(|error| format!("{name:?}: {error}"))
}

/// What is wrong with a scene or a portrait that a world names.
pub fn check(kind: Media, name: &str, folder: Option<&Path>) -> Result<(), String> {
    open(kind, name, folder, |script| {
        // The tests draw the built-in art. A world's own is tried at a size that shows fine detail.
        if !is_file_name(name) {
            return Ok(());
        }
        let mut canvas = Canvas::new(118, 60);
        let view = View::of_scene(script, &canvas);
        render(script, &mut canvas, view)
    })
}
