//! The folder of recordings, and which of them hold a round that is not finished.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Home;
use super::document::{self, StoreError, name_of};
use crate::text_file;

const KEPT: usize = 30;
/// How the names of the game's own recordings begin; other files there are the user's.
const PREFIX: &str = "play-";
const UNFINISHED_FORMAT: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
struct Unfinished {
    /// Relative to the folder of recordings, unless they are elsewhere.
    recordings: BTreeMap<String, PathBuf>,
}

/// A process holds a lock on the recording that it is writing.
fn is_being_written(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}

impl Home {
    fn recordings_folder(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// Every recording, newest first.
    pub fn replays(&self) -> Vec<PathBuf> {
        let mut paths = document::newest_first(&self.recordings_folder());
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
        paths
    }

    /// Where a new recording goes. `label` tells it from the others, and never becomes a path.
    pub fn replay_path(&self, label: &str) -> PathBuf {
        self.recordings_folder().join(format!("{PREFIX}{}.jsonl", text_file::file_stem(label)))
    }

    fn unfinished_path(&self) -> PathBuf {
        self.data.join("unfinished.json")
    }

    fn all_unfinished(&self) -> Result<Unfinished, StoreError> {
        Ok(document::read(&self.unfinished_path(), UNFINISHED_FORMAT)?.unwrap_or_default())
    }

    /// The recording of the unfinished play that is kept under `key`, such as a game's name.
    pub fn unfinished(&self, key: &str) -> Result<Option<PathBuf>, StoreError> {
        let path = self.all_unfinished()?.recordings.remove(key);
        Ok(path.map(|path| self.recordings_folder().join(path)))
    }

    /// Keeps a recording under `key`, or with `None` forgets the one that is there.
    pub fn set_unfinished(&self, key: &str, recording: Option<&Path>) -> Result<(), StoreError> {
        let stored = recording.and_then(|path| match path.strip_prefix(self.recordings_folder()) {
            Ok(name) => Some(name.to_owned()),
            Err(_) => std::path::absolute(path).ok(),
        });
        let change = |all: &mut Unfinished| match stored.filter(|path| path.to_str().is_some()) {
            Some(path) => _ = all.recordings.insert(key.to_owned(), path),
            None => _ = all.recordings.remove(key),
        };
        document::update(&self.unfinished_path(), UNFINISHED_FORMAT, change).map(drop)
    }

    /// Removes old recordings, but none that is being written, is dated ahead, holds an unfinished
    /// round, or is named by the scores or by a damaged copy of them.
    pub fn prune_replays(&self) {
        // Without these there is no telling which must stay.
        let (Ok(scores), Ok(unfinished)) = (self.scores(), self.all_unfinished()) else { return };
        let scores_path = self.scores_path();
        let damaged = document::damaged_names(&scores_path).take_while(|copy| copy.exists());
        let damaged = damaged.map(|copy| text_file::read_lossy(&copy, document::LARGEST_FILE));
        let Ok(damaged) = damaged.collect::<Result<Vec<_>, _>>() else { return };
        let is_wanted = |name: &str| {
            scores.shows(name)
                || damaged.iter().any(|(text, _)| text.contains(name))
                || unfinished.recordings.values().any(|path| name_of(path) == name)
        };
        let mut ours = self.replays();
        ours.retain(|path| {
            name_of(path).starts_with(PREFIX) && document::written_at(path).is_some()
        });
        for old in ours.iter().skip(KEPT) {
            if !is_wanted(&name_of(old)) && !is_being_written(old) {
                fs::remove_file(old).ok();
            }
        }
    }
}
