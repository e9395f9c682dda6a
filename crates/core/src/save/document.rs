//! One versioned JSON file, read with care and replaced whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::json::{self, typed};
use crate::syntax_error::SyntaxError;
use crate::text_file::{self, TextError};

pub(super) const LARGEST_FILE: u64 = 16 << 20;
/// On Windows a virus scanner or an indexer holds a new file for a moment, and a rename fails.
const RENAME_TRIES: u32 = if cfg!(windows) { 10 } else { 1 };
const BETWEEN_RENAMES: Duration = Duration::from_millis(20);
/// How far a file server's clock may run ahead of ours.
const CLOCK_SLACK: Duration = Duration::from_secs(120);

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
    if json::memory_needed(&text) > json::MOST_MEMORY {
        return Err(damaged("it holds far more values than any real one".into()));
    }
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

pub(super) fn text_of(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("what is stored is plain JSON") + "\n"
}

/// Writes a temporary file, syncs it and renames it, so a crash leaves the old file or the new.
pub(super) fn write(path: &Path, text: &str) -> Result<(), StoreError> {
    writing(path, || {
        fs::create_dir_all(folder_of(path))?;
        let target = through_links(path);
        let mut draft = draft_of(&target, text.as_bytes())?;
        for tries_left in (0..RENAME_TRIES).rev() {
            match draft.persist(&target) {
                Ok(_) => break,
                Err(failed) if tries_left == 0 => return Err(failed.error),
                Err(failed) => draft = failed.file,
            }
            std::thread::sleep(BETWEEN_RENAMES);
        }
        // Makes the rename itself durable. Windows cannot open a folder, and needs no such step.
        File::open(folder_of(&target)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    })
}

/// Changes a file while other processes wait. A damaged one is set aside, and the notice says so.
pub(super) fn update<T: Serialize + DeserializeOwned + Default>(
    path: &Path,
    newest: u64,
    change: impl FnOnce(&mut T),
) -> Result<Option<String>, StoreError> {
    #[derive(Serialize)]
    struct Versioned {
        format: u64,
        #[serde(flatten)]
        fields: serde_json::Map<String, Value>,
    }
    let _lock = writing(path, || {
        let lock = lock_file(&path.with_extension("lock"))?;
        lock.lock().map(|()| lock)
    })?;
    let (mut value, notice) = match read(path, newest) {
        Err(StoreError::Damaged { reason, .. }) => {
            let (name, kept) = (name_of(path), name_of(&set_aside(path)?));
            (T::default(), Some(format!("{name} was damaged ({reason}) and is kept as {kept}.")))
        }
        other => (other?.unwrap_or_default(), None),
    };
    change(&mut value);
    let mut fields = serde_json::json!(value).as_object().cloned().unwrap_or_default();
    fields.remove("format");
    write(path, &text_of(&Versioned { format: newest, fields }))?;
    Ok(notice)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// The file that a symbolic link stands for, whether or not it exists. Renaming onto the link
/// itself would replace it with a plain file.
pub(super) fn through_links(path: &Path) -> PathBuf {
    const LONGEST_CHAIN: usize = 40;
    let next = |path: &PathBuf| Some(folder_of(path).join(path.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(LONGEST_CHAIN).last().unwrap_or_default()
}

/// A synced temporary file beside `path`, with its permissions. It is removed if it is dropped.
fn draft_of(path: &Path, mut contents: impl io::Read) -> io::Result<NamedTempFile> {
    let prefix = draft_prefix(path);
    let mut draft = tempfile::Builder::new().prefix(&prefix).tempfile_in(folder_of(path))?;
    io::copy(&mut contents, draft.as_file_mut())?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions()).ok();
    }
    draft.as_file().sync_all().map(|()| draft)
}

/// How the temporary files for `path` begin.
pub(super) fn draft_prefix(path: &Path) -> String {
    format!(".{}.draft-", name_of(path))
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The names under which a damaged file is kept, in the order in which they are used.
pub(super) fn damaged_names(path: &Path) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |nth| path.with_added_extension(format!("damaged-{nth}")))
}

/// Copies a file that cannot be read, whole or not at all, unless it has just been copied.
pub(super) fn set_aside(path: &Path) -> Result<PathBuf, StoreError> {
    let text = |file: &Path| text_file::read_lossy(file, LARGEST_FILE).ok();
    let latest = damaged_names(path).take_while(|name| name.exists()).last();
    if let Some(copy) = latest.filter(|copy| text(copy).is_some() && text(copy) == text(path)) {
        return Ok(copy);
    }
    let kept = damaged_names(path).find(|name| !name.exists()).unwrap_or_default();
    writing(&kept, || Ok(draft_of(path, File::open(path)?)?.persist_noclobber(&kept)?))?;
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

/// When a file was written; `None` if it is dated ahead, since it was then written by a wrong clock.
pub(super) fn written_at(path: &Path) -> Option<SystemTime> {
    #[expect(clippy::disallowed_methods, reason = "the stores are no part of the rules")]
    let latest = SystemTime::now() + CLOCK_SLACK;
    path.metadata().and_then(|file| file.modified()).ok().filter(|&time| time <= latest)
}

/// What a folder holds, most recently written first. Files that are dated ahead come last.
pub(super) fn newest_first(folder: &Path) -> Vec<PathBuf> {
    let mut paths = entries(folder);
    paths.sort_by_cached_key(|path| written_at(path));
    paths.reverse();
    paths
}
