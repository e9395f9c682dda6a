//! Everything that is kept on disk for a player: saves, scores, settings and recordings.

mod arcade;
mod cases;
mod document;
mod player_id;
mod recordings;
mod scores;
mod slot;

use std::path::{Path, PathBuf};

pub use arcade::{ArcadeLog, ArcadeNote, Choice, StageRecord};
pub use document::StoreError;
pub use player_id::PlayerId;
pub use scores::{Score, Scores};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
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

    /// The folders and zip files under `worlds/`, in name order.
    pub fn worlds(&self) -> Vec<PathBuf> {
        let mut folders = document::entries(&self.data.join("worlds"));
        let is_zip =
            |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        folders.retain(|path| path.join("world.json").exists() || is_zip(path));
        folders
    }

    /// `None` until settings have been written.
    pub fn read_settings<T: DeserializeOwned>(&self) -> Result<Option<T>, StoreError> {
        document::read(&self.config.join("settings.json"), SETTINGS_FORMAT)
    }

    /// Replaces the settings, as [`Home::update_settings`] does.
    pub fn write_settings<T: Serialize + DeserializeOwned>(
        &self,
        settings: &T,
    ) -> Result<(), StoreError> {
        if let Err(StoreError::Damaged { path, .. }) = self.read_settings::<T>() {
            document::set_aside(&path)?;
        }
        self.update_settings(|stored: &mut Value| *stored = serde_json::json!(settings)).map(drop)
    }

    /// Changes the stored settings while other processes wait. Those of a newer release are left
    /// alone. Returns a notice if the file was damaged, and has been set aside.
    pub fn update_settings<T: Serialize + DeserializeOwned + Default>(
        &self,
        change: impl FnOnce(&mut T),
    ) -> Result<Option<String>, StoreError> {
        document::update(&self.config.join("settings.json"), SETTINGS_FORMAT, change)
    }
}
