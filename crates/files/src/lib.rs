//! A world in a folder, and the art and sound files that it brings.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use vindication_app::{LARGEST_PICTURE, LoadedWorld, printable};
use vindication_core::world::{Problem, Source, World};

/// How many of a world's errors a message lists.
const ERRORS_SHOWN: usize = 4;

#[derive(Debug, thiserror::Error)]
pub struct BrokenWorld {
    folder: PathBuf,
    problems: Vec<Problem>,
}

impl std::fmt::Display for BrokenWorld {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "The world in {} has errors:", self.folder.display())?;
        for problem in self.problems.iter().take(ERRORS_SHOWN) {
            writeln!(f, "{}", printable(&problem.to_string()))?;
        }
        write!(f, "{} in all; `vindication check` explains each.", self.problems.len())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{0:?} is a file, and this world has no folder")]
    NoFolder(String),
    #[error("{0:?} leaves the world's folder")]
    Outside(String),
    #[error("{0:?} is not a file")]
    NotAFile(String),
    #[error("{0:?} cannot be read: {1}")]
    Unreadable(String, io::Error),
}

pub fn load(folder: &Path) -> Result<LoadedWorld, BrokenWorld> {
    match World::load(&Source::read(folder)) {
        Ok(world) => Ok(LoadedWorld::new(world, |name| read_picture(Some(folder), name).ok())),
        Err(problems) => Err(BrokenWorld { folder: folder.to_owned(), problems }),
    }
}

/// Reads no further than is needed to tell that the file is too large.
pub fn read_picture(folder: Option<&Path>, name: &str) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let read = open(folder, name)?.take(LARGEST_PICTURE as u64 + 1).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|error| FileError::Unreadable(name.into(), error))
}

/// Opens a file, provided that neither its name nor a link leads out of the folder.
pub fn open(folder: Option<&Path>, name: &str) -> Result<File, FileError> {
    let folder = folder.ok_or_else(|| FileError::NoFolder(name.into()))?;
    let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(name).components().all(stays) {
        return Err(FileError::Outside(name.into()));
    }
    let unreadable = |error| FileError::Unreadable(name.into(), error);
    let path = folder.join(name).canonicalize().map_err(unreadable)?;
    match path.starts_with(folder.canonicalize().map_err(unreadable)?) {
        true if path.is_file() => File::open(path).map_err(unreadable),
        true => Err(FileError::NotAFile(name.into())),
        false => Err(FileError::Outside(name.into())),
    }
}
