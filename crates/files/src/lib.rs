//! A world in a folder or a zip file, and the art and sound files that it brings.

mod archive;
mod media;
mod pack;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use archive::ArchiveError;
pub use media::{FileError, MediaFiles, files_in, read_media};
pub use pack::{install, pack};
use vindication_app::{LoadedWorld, printable};
use vindication_core::save::Home;
use vindication_core::world::{Problem, Source, World};

use archive::Archive;

/// How many of a world's errors a message lists.
const ERRORS_SHOWN: usize = 4;

#[derive(Debug, thiserror::Error)]
pub struct BrokenWorld {
    path: PathBuf,
    problems: Result<Vec<Problem>, ArchiveError>,
}

impl std::fmt::Display for BrokenWorld {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let problems = match &self.problems {
            Ok(problems) => problems,
            Err(error) => return write!(f, "{} cannot be opened: {error}", self.path.display()),
        };
        writeln!(f, "The world in {} has errors:", self.path.display())?;
        for problem in problems.iter().take(ERRORS_SHOWN) {
            writeln!(f, "{}", printable(&problem.to_string()))?;
        }
        write!(f, "{} in all; `vindication check` explains each.", problems.len())
    }
}

/// The user's own folders, where worlds are installed.
pub fn home() -> Option<Home> {
    if let Some(folder) = std::env::var_os("VINDICATION_HOME").filter(|name| !name.is_empty()) {
        return Some(Home::new(folder.as_ref(), folder.as_ref()));
    }
    let folders = directories::ProjectDirs::from("", "", "vindication")?;
    Some(Home::new(folders.data_dir(), folders.config_dir()))
}

/// Reads the world in a folder or a zip file, with its pictures.
pub fn load(path: &Path) -> Result<LoadedWorld, BrokenWorld> {
    let source = read(path);
    let broken = |problems| BrokenWorld { path: path.to_owned(), problems };
    let world = World::load(&source).map_err(|problems| {
        broken(if path.is_file() { Archive::open(path).map(|_| problems) } else { Ok(problems) })
    })?;
    let files = MediaFiles::of(&source);
    Ok(LoadedWorld::new(world, |name| files.picture(name).ok()))
}

/// The text of a world, upon that of any installed world that it extends.
pub fn read(path: &Path) -> Source {
    with_bases(read_alone(path), Source::MOST_BASES)
}

/// An archive that cannot be opened gives a `world.json` that cannot be read, and says why.
fn read_alone(path: &Path) -> Source {
    if !path.is_file() {
        return Source::read(path);
    }
    let mut archive = Archive::open(path);
    Source::unpacked(path, &mut |name| match &mut archive {
        Ok(archive) => Some(archive.read(name)?.map_err(|error| error.to_string())),
        Err(error) => Some(Err(error.to_string())).filter(|_| name == "world.json"),
    })
}

fn installed(id: &str) -> Option<(PathBuf, Source)> {
    let mut worlds = home()?.worlds().into_iter().map(|path| (path.clone(), read_alone(&path)));
    worlds.find(|(_, source)| source.id().as_deref() == Some(id))
}

/// The path itself; or, if nothing is there, the installed world that has it as its id.
pub fn find(path: PathBuf) -> PathBuf {
    let by_id = path.to_str().filter(|_| !path.exists()).and_then(installed);
    by_id.map_or(path, |(found, _)| found)
}

fn with_bases(source: Source, bases_left: usize) -> Source {
    let Some(id) = source.extends().filter(|_| source.base().is_none() && bases_left > 0) else {
        return source;
    };
    match installed(&id) {
        Some((_, base)) => source.on(with_bases(base, bases_left - 1)),
        None => source,
    }
}

/// Writes a file beside `path`, syncs it and renames it, so that a crash leaves the old file or the
/// new. Unlike a save, it is as open to other users as any file that its author makes.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or(std::path::absolute(path)?);
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let create = |draft: &Path| std::fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().prefix(".draft-").make_in(folder, create)?;
    draft.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    Ok(draft.persist(&path).map(drop)?)
}
