//! Writes a world as one zip file, for sharing or for the home folder.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use vindication_app::is_file_name;
use vindication_core::check::Report;
use vindication_core::save::Home;
use vindication_core::world::World;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::archive::{Archive, check_sizes, plain_name};
use crate::media::Layer;

/// Files that begin so go with the world, though it does not name them.
const NOTICES: [&str; 4] = ["README", "LICENSE", "LICENCE", "CREDITS"];

type Failure = Box<dyn Error + Send + Sync>;

fn sound_world(report: &Report) -> Result<&World, Failure> {
    Ok(report.world().filter(|_| report.ok).ok_or("the world has errors")?)
}

/// Packs the world that was checked: its JSON, the files that it names, and its notices. The same
/// world always gives the same bytes. Returns the number of files.
pub fn pack(report: &Report, to: &Path) -> Result<usize, Failure> {
    if to.metadata().is_ok_and(|old| old.len() > 0) && Archive::open(to).is_err() {
        return Err("something other than a packed world is there, and is not replaced".into());
    }
    let source = &sound_world(report)?.source;
    let own = Layer::of(source).ok_or("the built-in world has no files to pack")?;
    let is_notice = |name: &String| NOTICES.iter().any(|it| name.to_uppercase().starts_with(it));
    let mut files = BTreeMap::new();
    for name in own.names().into_iter().filter(|name| is_notice(name) && !name.contains('/')) {
        files.extend(own.read_whole(&name).map(|bytes| (name, bytes)));
    }
    for name in vindication_core::world::Source::file_names() {
        files.extend(source.text(&name).map(|text| (name.clone(), text.into())));
    }
    for name in report.media().filter(|name| is_file_name(name)) {
        match own.read_whole(name) {
            // The checker has found it in the world that this extends.
            Err(error) if error.is_missing() => {}
            bytes => _ = files.insert(plain_name(name), bytes?),
        }
    }
    check_sizes(&Vec::from_iter(files.iter().map(|(name, it)| (&**name, it.len() as u64))))?;

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in &files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    crate::write_whole(to, zip.finish()?.get_ref())?;
    Ok(files.len())
}

/// Packs the world that was checked into the home folder, in place of any earlier version of it.
pub fn install(report: &Report, home: &Home) -> Result<PathBuf, Failure> {
    let id = &sound_world(report)?.id;
    let installed =
        home.worlds().into_iter().find(|path| crate::read_alone(path).id().as_ref() == Some(id));
    let to = match installed {
        Some(folder) if folder.is_dir() => {
            let folder = folder.display();
            return Err(format!(
                "{folder} has the same id, and may hold edits; move it away first"
            )
            .into());
        }
        Some(earlier) => earlier,
        None => home.new_world_path(id),
    };
    pack(report, &to).map(|_| to)
}
