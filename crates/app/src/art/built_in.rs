//! The scripts of `assets/art/`, each parsed the first time that it is wanted.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use vindication_assets::art_file;
use vindication_core::check::Media;

use super::error::ArtError;
use super::script::{Script, Step};

/// The files of `parts/`, in the order searched. The title needs only the first.
const KITS: [&str; 6] = ["town", "faces", "rooms", "figures", "things", "anywhere"];

pub fn folder_of(kind: Media) -> &'static str {
    if kind == Media::Portrait { "portraits" } else { "scenes" }
}

/// What a built-in picture shows, for those who cannot see it.
pub fn description(kind: Media, name: &str) -> Option<&'static str> {
    static ALL: LazyLock<BTreeMap<String, BTreeMap<String, String>>> = LazyLock::new(|| {
        serde_json::from_str(art_file("descriptions.json").unwrap_or_default()).unwrap_or_default()
    });
    ALL.get(folder_of(kind))?.get(name).map(String::as_str)
}

pub fn script(folder: &str, name: &str) -> Option<Result<&'static Script, ArtError>> {
    static PARSED: Mutex<BTreeMap<String, &Script>> = Mutex::new(BTreeMap::new());
    let path = format!("{folder}/{name}.txt");
    let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(script) = parsed.get(&path) {
        return Some(Ok(script));
    }
    Some(match Script::parse(art_file(&path)?) {
        Ok(script) => Ok(parsed.entry(path).or_insert(Box::leak(Box::new(script)))),
        Err(error) => Err(ArtError::Within(path, error.into())),
    })
}

/// A built-in part, or a whole built-in picture named as `scene:NAME` or `portrait:NAME`.
pub fn part(name: &str) -> Result<(&'static Script, &'static [Step]), ArtError> {
    let unknown = || ArtError::NoPart(name.to_owned());
    if let Some((kind @ ("scene" | "portrait"), piece)) = name.split_once(':') {
        let script = script(&format!("{kind}s"), piece).ok_or_else(unknown)??;
        return Ok((script, &script.steps));
    }
    for kit in KITS.iter().filter_map(|kit| script("parts", kit)) {
        let kit = kit?;
        if let Some(steps) = kit.parts.get(name) {
            return Ok((kit, steps));
        }
    }
    Err(unknown())
}
