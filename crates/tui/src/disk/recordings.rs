//! The files of recordings: their names, the one that is being written, and what may be replaced.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;
use serde::Deserialize;
use serde::de::IgnoredAny;
use vindication_app::{RecordingEntry, RecordingId};
use vindication_core::replay::{Fault, Recording};
use vindication_core::save::Home;

const STAMP: &str = "%Y-%m-%d-%H%M%S";
/// No recording's first line is longer.
const LONGEST_HEADER: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error("{} is not a recording, so it is not replaced. Name another file.", .0.display())]
    Precious(PathBuf),
    #[error("{} is the file being replayed, so it is not replaced. Name another file.", .0.display())]
    Input(PathBuf),
    #[error("Could not write the recording {}: {source}", .path.display())]
    Write { path: PathBuf, source: io::Error },
}

fn is_recording(path: &Path) -> io::Result<bool> {
    #[derive(Deserialize)]
    struct Header {
        #[serde(rename = "format")]
        _format: IgnoredAny,
        #[serde(rename = "seed")]
        _seed: IgnoredAny,
    }
    let lines = BufReader::new(File::open(path)?.take(LONGEST_HEADER)).lines();
    let first =
        lines.map_while(Result::ok).find(|line| !line.trim().is_empty()).unwrap_or_default();
    let first = first.trim_start_matches('\u{feff}').trim_start();
    Ok(first.starts_with('{') && serde_json::from_str::<Header>(first).is_ok())
}

/// A recording may replace only an empty file, or another recording that is not `input`.
pub fn check_replaceable(path: &Path, input: Option<&Path>) -> Result<(), RecordingError> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        Ok(())
    } else if input.is_some_and(|input| same_file::is_same_file(path, input).unwrap_or(false)) {
        Err(RecordingError::Input(path.to_owned()))
    } else if is_recording(path).unwrap_or(false) {
        Ok(())
    } else {
        Err(RecordingError::Precious(path.to_owned()))
    }
}

/// Starts a recording with `text`, and returns its file, which no other process will now prune.
pub fn replace(path: &Path, text: &str) -> Result<File, RecordingError> {
    check_replaceable(path, None)?;
    let create = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut file = open_guarded(path)?;
        file.write_all(text.as_bytes()).map(|()| file)
    };
    create().map_err(|source| RecordingError::Write { path: path.to_owned(), source })
}

#[cfg(unix)]
fn open_guarded(path: &Path) -> io::Result<File> {
    File::create(path).inspect(|file| _ = file.try_lock_shared())
}

/// A lock would keep even this process from writing, so the file is shared for reading only.
#[cfg(windows)]
fn open_guarded(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    File::options().write(true).create(true).truncate(true).share_mode(FILE_SHARE_READ).open(path)
}

/// When a recording was made and of what, read from the name that the game gave it.
fn made_of(name: &str) -> Option<(DateTime, String)> {
    let (stamp, rest) = name.strip_prefix("play-")?.split_at_checked("2026-01-31-235959".len())?;
    // The last two words only keep the names of files apart.
    let label = rest.strip_prefix('-')?.rsplitn(3, '-').nth(2)?;
    Some((DateTime::strptime(STAMP, stamp).ok()?, label.to_owned()))
}

pub fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn entry(path: &Path) -> RecordingEntry {
    let (name, bytes) = (name_of(path), path.metadata().map_or(0, |file| file.len()));
    RecordingEntry { made: made_of(&name), name, bytes }
}

pub struct Recordings {
    home: Home,
    /// `--record FILE` names the first recording; later ones are numbered beside it.
    chosen: Option<PathBuf>,
    /// Dropped at the first failed write, since a recording with a gap would mislead.
    latest: Option<(RecordingId, PathBuf, File)>,
}

impl Recordings {
    pub fn new(home: Home, chosen: Option<PathBuf>) -> Self {
        Self { home, chosen, latest: None }
    }

    pub fn latest(&self) -> Option<&Path> {
        self.latest.as_ref().map(|(_, path, _)| &**path)
    }

    pub fn path_of(&self, id: RecordingId) -> Option<&Path> {
        self.latest.as_ref().filter(|latest| latest.0 == id).map(|(_, path, _)| &**path)
    }

    /// `name` is matched against the folder's files, and never becomes a path.
    pub fn read(&self, name: &str) -> Result<Recording, Fault> {
        let name = name.strip_suffix(".jsonl").unwrap_or(name);
        let found = self.home.replays().into_iter().find(|path| name_of(path) == name);
        Recording::read(&found.unwrap_or_else(|| self.home.replay_path(name)), None)
    }

    pub fn begin(
        &mut self,
        id: RecordingId,
        label: &str,
        text: &str,
    ) -> Result<(), RecordingError> {
        self.latest = None;
        let path = match (&self.chosen, id) {
            (Some(file), 1) => file.clone(),
            (Some(file), _) => {
                let extension = file.extension().unwrap_or_default();
                file.with_file_name(format!("{}-{id}", name_of(file)))
                    .with_added_extension(extension)
            }
            (None, _) => {
                let (time, process) = (crate::clock::now(), std::process::id());
                self.home.replay_path(&format!("{}-{label}-{process}-{id}", time.strftime(STAMP)))
            }
        };
        self.latest = Some((id, path.clone(), replace(&path, text)?));
        Ok(())
    }

    pub fn append(&mut self, id: RecordingId, text: &str) -> Result<(), RecordingError> {
        let Some((id, path, mut file)) = self.latest.take_if(|latest| latest.0 == id) else {
            return Ok(());
        };
        match file.write_all(text.as_bytes()) {
            Ok(()) => self.latest = Some((id, path, file)),
            Err(source) => return Err(RecordingError::Write { path, source }),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_games_own_names_tell_when_and_of_what() {
        let made = jiff::civil::datetime(2026, 12, 26, 10, 46, 24, 0);
        let ours = made_of("play-2026-12-26-104624-forest-wars-8169-1");
        assert_eq!(ours, Some((made, "forest-wars".into())));
        for name in ["bug", "play-with-a-friend-of-mine-1-2", "play-2026-12-26-104624"] {
            assert_eq!(made_of(name), None);
        }
    }
}
