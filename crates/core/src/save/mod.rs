//! Everything that is kept on disk for a player: saves, scores, settings and recordings.

mod document;
mod player_id;
mod recordings;
mod scores;
mod slot;

use std::path::{Path, PathBuf};

pub use document::StoreError;
pub use player_id::PlayerId;
pub use scores::{Score, Scores};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use slot::{Checkpoint, Listed, SaveSlot};

const SETTINGS_FORMAT: u64 = 1;

/// The folders that hold a user's files. None is made until something is written.
#[derive(Debug, Clone)]
pub struct Home {
    data: PathBuf,
    config: PathBuf,
}

impl Home {
    pub fn new(data: &Path, config: &Path) -> Self {
        Self { data: data.to_owned(), config: config.to_owned() }
    }

    /// The folders under `worlds/`, in name order.
    pub fn worlds(&self) -> Vec<PathBuf> {
        let mut folders = document::entries(&self.data.join("worlds"));
        folders.retain(|folder| folder.join("world.json").exists());
        folders
    }

    /// `None` until settings have been written.
    pub fn read_settings<T: DeserializeOwned>(&self) -> Result<Option<T>, StoreError> {
        document::read(&self.config.join("settings.json"), SETTINGS_FORMAT)
    }

    /// Writes the settings, first setting aside a file that could not be read.
    pub fn write_settings<T: Serialize + DeserializeOwned>(
        &self,
        settings: &T,
    ) -> Result<(), StoreError> {
        #[derive(Serialize)]
        struct Versioned<'a, T> {
            format: u64,
            #[serde(flatten)]
            settings: &'a T,
        }
        let path = self.config.join("settings.json");
        if self.read_settings::<T>().is_err() {
            document::set_aside(&path)?;
        }
        document::write(&path, &Versioned { format: SETTINGS_FORMAT, settings })
    }
}
