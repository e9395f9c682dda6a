//! One versioned JSON file, read with care and replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::json::typed;
use crate::syntax_error::SyntaxError;
use crate::text_file::{self, TextError};

const LARGEST_FILE: u64 = 16 << 20;

/// What went wrong with a stored file, in words for the player.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    #[error("{} cannot be read: {reason}. It is left as it is.", .path.display())]
    Damaged { path: PathBuf, reason: String },
    #[error("{} is from a newer release (format {format}). It is left as it is.", .path.display())]
    Newer { path: PathBuf, format: u64 },
    #[error("Could not write {}: {source}", .path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("{0} is already being played in another window.")]
    InUse(String),
}

pub(super) fn writing<T>(
    path: &Path,
    act: impl FnOnce() -> io::Result<T>,
) -> Result<T, StoreError> {
    act().map_err(|source| StoreError::Write { path: path.to_owned(), source })
}

/// `None` if there is no such file.
pub(super) fn read<T: DeserializeOwned>(path: &Path, newest: u64) -> Result<Option<T>, StoreError> {
    let damaged = |reason: String| StoreError::Damaged { path: path.to_owned(), reason };
    let text = match text_file::read(path, LARGEST_FILE) {
        Err(TextError::Missing) => return Ok(None),
        other => other.map_err(|error| damaged(error.to_string()))?,
    };
    let json: Value = serde_json::from_str(&text).map_err(|error| {
        damaged(format!("line {}: {}", error.line(), SyntaxError::explain(&error, &text).cause))
    })?;
    match json["format"].as_u64() {
        None | Some(0) => {
            Err(damaged("its `format` must be a whole number, without quotes".into()))
        }
        Some(format) if format > newest => Err(StoreError::Newer { path: path.to_owned(), format }),
        Some(_) => typed(&json).map_err(|error| damaged(error.to_string())).map(Some),
    }
}

/// Writes a temporary file, syncs it and renames it, so a crash leaves the old file or the new.
pub(super) fn write(path: &Path, value: &impl Serialize) -> Result<(), StoreError> {
    writing(path, || {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().prefix(&draft_prefix(path)).tempfile_in(folder)?;
        draft.write_all((serde_json::to_string_pretty(value)? + "\n").as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        // Makes the rename itself durable. Windows cannot open a folder, and needs no such step.
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    })
}

/// How the temporary files for `path` begin.
pub(super) fn draft_prefix(path: &Path) -> String {
    format!(".{}.draft-", name_of(path))
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Copies a file that cannot be read to a name that nothing else has.
pub(super) fn set_aside(path: &Path) -> Result<PathBuf, StoreError> {
    let mut names = (1..).map(|nth| path.with_added_extension(format!("damaged-{nth}")));
    let kept = names.find(|name| !name.exists()).unwrap_or_default();
    writing(&kept, || fs::copy(path, &kept))?;
    Ok(kept)
}

/// Opens a file that is only ever locked, never written or removed.
pub(super) fn lock_file(path: &Path) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    File::options().create(true).append(true).read(true).open(path)
}

/// What a folder holds, in name order; nothing, if it cannot be read.
pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|e| e.path()).collect();
    paths.sort();
    paths
}

/// The files with this extension, most recently written first.
pub(super) fn newest_first(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths = entries(folder);
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    paths.reverse();
    paths
}
