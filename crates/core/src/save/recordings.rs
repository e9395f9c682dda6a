//! The folder of recordings.

use std::path::PathBuf;

use super::Home;
use super::document::{self, name_of};

const KEPT: usize = 30;
/// How the names of the game's own recordings begin; other files there are the user's.
const PREFIX: &str = "play-";

impl Home {
    fn recordings_folder(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// Every recording, newest first.
    pub fn replays(&self) -> Vec<PathBuf> {
        document::newest_first(&self.recordings_folder(), "jsonl")
    }

    /// Where a new recording goes. `label` tells it from the others, and never becomes a path.
    pub fn replay_path(&self, label: &str) -> PathBuf {
        self.recordings_folder()
            .join(format!("{PREFIX}{}.jsonl", crate::text_file::file_stem(label)))
    }

    /// Removes all but the newest recordings and those of high scores.
    pub fn prune_replays(&self) {
        // Without the scores there is no telling which must stay.
        let Ok(scores) = self.scores() else { return };
        let ours = self.replays().into_iter().filter(|path| name_of(path).starts_with(PREFIX));
        for old in ours.skip(KEPT).filter(|path| !scores.shows(&name_of(path))) {
            std::fs::remove_file(old).ok();
        }
    }
}
