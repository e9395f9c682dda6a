//! The pictures and sounds that a world names, among its own files or those of a world beneath it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use vindication_app::LARGEST_PICTURE;
use vindication_core::world::Source;

use crate::archive::Archive;

/// A piece of music is held in memory while it plays.
const LARGEST_FILE: u64 = 256 << 20;
/// No further folder is looked into once this many files are found.
const MOST_LISTED: usize = 5000;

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

impl FileError {
    pub(crate) fn is_missing(&self) -> bool {
        matches!(self, FileError::Unreadable(_, error) if error.kind() == ErrorKind::NotFound)
    }
}

/// The names of the files in and under a folder, but for hidden ones, as a world would write them.
pub fn files_in(folder: &Path) -> Vec<String> {
    let (mut names, mut waiting) = (Vec::new(), VecDeque::from([String::new()]));
    while let Some(within) =
        waiting.pop_front().filter(|_| names.len() + waiting.len() < MOST_LISTED)
    {
        for entry in folder.join(&within).read_dir().into_iter().flatten().flatten() {
            match entry.file_name().into_string().ok().filter(|name| !name.starts_with('.')) {
                Some(name) if entry.file_type().is_ok_and(|it| it.is_dir()) => {
                    waiting.push_back(format!("{within}{name}/"))
                }
                name => names.extend(name.map(|name| format!("{within}{name}"))),
            }
        }
    }
    names.sort();
    names
}

/// Where one world's files are.
pub(crate) enum Layer {
    Folder(PathBuf),
    Archive(RefCell<Archive>),
}

impl Layer {
    pub fn of(source: &Source) -> Option<Self> {
        let path = source.folder()?;
        match path.is_file() {
            true => Some(Layer::Archive(Archive::open(path).ok()?.into())),
            false => Some(Layer::Folder(path.to_owned())),
        }
    }

    pub fn names(&self) -> Vec<String> {
        match self {
            Layer::Archive(archive) => archive.borrow().names().map(str::to_owned).collect(),
            Layer::Folder(folder) => files_in(folder),
        }
    }

    /// Reads no further than is needed to tell that the file is larger than `limit`.
    pub fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>, FileError> {
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(name).components().all(stays) {
            return Err(FileError::Outside(name.into()));
        }
        let unreadable = |error| FileError::Unreadable(name.into(), error);
        let folder = match self {
            Layer::Folder(folder) => folder,
            Layer::Archive(archive) => {
                let missing =
                    || Err(io::Error::new(ErrorKind::NotFound, "it is not in the zip file"));
                return archive.borrow_mut().read(name).unwrap_or_else(missing).map_err(unreadable);
            }
        };
        // Nor may a link lead out of the folder.
        let path = folder.join(name).canonicalize().map_err(unreadable)?;
        if !path.starts_with(folder.canonicalize().map_err(unreadable)?) {
            return Err(FileError::Outside(name.into()));
        } else if !path.is_file() {
            return Err(FileError::NotAFile(name.into()));
        }
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(unreadable)
    }

    pub fn read_whole(&self, name: &str) -> Result<Vec<u8>, FileError> {
        self.read(name, LARGEST_FILE)
    }
}

/// A world's own files, then those of each world that it extends.
pub struct MediaFiles(Vec<Layer>);

impl MediaFiles {
    pub fn of(source: &Source) -> Self {
        Self(source.layers().filter_map(Layer::of).collect())
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().flat_map(Layer::names).collect()
    }

    pub fn picture(&self, name: &str) -> Result<Vec<u8>, FileError> {
        self.read(name, LARGEST_PICTURE as u64)
    }

    fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>, FileError> {
        let mut found = self.0.iter().map(|layer| layer.read(name, limit));
        match found.next().ok_or_else(|| FileError::NoFolder(name.into()))? {
            Err(error) if error.is_missing() => found.find(Result::is_ok).unwrap_or(Err(error)),
            own => own,
        }
    }
}

/// One file of the world at `path`, for a host that no longer has its [`Source`].
pub fn read_media(path: Option<&Path>, name: &str) -> Result<Vec<u8>, FileError> {
    MediaFiles::of(&path.map(crate::read).unwrap_or_default()).read(name, LARGEST_FILE)
}
