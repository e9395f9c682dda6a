//! One player's save, its backup and its checkpoints.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::document::{self, StoreError, name_of, writing};
use super::{Home, PlayerId};
use crate::adventure::Progress;

/// The right to write one player's files, held until it is dropped.
#[derive(Debug)]
pub struct SaveSlot {
    id: PlayerId,
    path: PathBuf,
    checkpoints: PathBuf,
    /// Whether the save is damaged, and must be set aside before it is replaced.
    damaged: bool,
    _lock: Option<File>,
}

/// A player as the Load menu shows them.
#[derive(Debug)]
#[non_exhaustive]
pub struct Listed {
    pub id: PlayerId,
    pub progress: Result<Progress, StoreError>,
}

/// Progress as it stood before a decision.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Checkpoint {
    format: u64,
    /// The decision's topic.
    pub before: String,
    pub progress: Progress,
}

fn id_of(path: &Path) -> Option<PlayerId> {
    name_of(path).strip_suffix(".json")?.parse().ok()
}

fn read(path: &Path) -> Result<Option<Progress>, StoreError> {
    let progress: Option<Progress> = document::read(path, Progress::FORMAT)?;
    if progress.as_ref().is_some_and(|progress| !progress.is_sound()) {
        let reason = "the game in progress makes no sense to this release".into();
        return Err(StoreError::Damaged { path: path.to_owned(), reason });
    }
    Ok(progress)
}

/// The save or, if that is damaged, its backup and what was wrong.
fn recover(path: &Path) -> Result<(Option<Progress>, Option<String>), StoreError> {
    match read(path) {
        Err(StoreError::Damaged { path, reason }) => {
            match read(&path.with_added_extension("bak")) {
                Ok(Some(backup)) => Ok((Some(backup), Some(reason))),
                _ => Err(StoreError::Damaged { path, reason }),
            }
        }
        other => Ok((other?, None)),
    }
}

impl Home {
    fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    fn checkpoints_of(&self, id: &PlayerId) -> PathBuf {
        self.saves().join("checkpoints").join(id.folded() + ".d")
    }

    /// Every player's name, the most recently saved first.
    pub fn player_ids(&self) -> Vec<PlayerId> {
        document::newest_first(&self.saves(), "json")
            .iter()
            .filter_map(|path| id_of(path))
            .collect()
    }

    /// The file of this player, in whatever letter case it was first written.
    fn save_of(&self, id: &PlayerId) -> Option<PathBuf> {
        let same = |path: &PathBuf| id_of(path).is_some_and(|found| found.folded() == id.folded());
        document::entries(&self.saves()).into_iter().find(same)
    }

    pub fn has_player(&self, id: &PlayerId) -> bool {
        self.save_of(id).is_some()
    }

    /// Every player, the most recently saved first.
    pub fn players(&self) -> Vec<Listed> {
        let listed = |path: &PathBuf| {
            let progress = recover(path).map(|(progress, _)| progress).transpose()?;
            Some(Listed { id: id_of(path)?, progress })
        };
        document::newest_first(&self.saves(), "json").iter().filter_map(listed).collect()
    }

    /// A player's checkpoints that can be read, earliest first.
    pub fn checkpoints(&self, id: &PlayerId) -> Vec<Checkpoint> {
        let files = document::entries(&self.checkpoints_of(id));
        let read = |path: &PathBuf| document::read(path, Progress::FORMAT).ok().flatten();
        files.iter().filter_map(read).filter(|kept: &Checkpoint| kept.progress.is_sound()).collect()
    }

    /// Claims a player, who may be new, unless another process has.
    pub fn claim(&self, id: &PlayerId) -> Result<SaveSlot, StoreError> {
        // On a disk where no lock can be made no save can be written either, so play goes on.
        let lock =
            document::lock_file(&self.saves().join("locks").join(id.folded() + ".lock")).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            return Err(StoreError::InUse(id.to_string()));
        }
        let path = self.save_of(id).unwrap_or_else(|| self.saves().join(format!("{id}.json")));
        let drafts = [&path, &path.with_added_extension("bak")].map(|p| document::draft_prefix(p));
        for file in document::entries(&self.saves()) {
            if drafts.iter().any(|draft| name_of(&file).starts_with(draft)) {
                fs::remove_file(file).ok();
            }
        }
        let (checkpoints, id) = (self.checkpoints_of(id), id_of(&path).unwrap_or(id.clone()));
        Ok(SaveSlot { id, path, checkpoints, damaged: false, _lock: lock })
    }
}

impl SaveSlot {
    /// The player's name as it was first written.
    pub fn id(&self) -> &PlayerId {
        &self.id
    }

    /// The progress, unless the player is new, and a notice if the backup had to be used.
    pub fn load(&mut self) -> Result<(Option<Progress>, Option<String>), StoreError> {
        let (mut progress, fault) = recover(&self.path)?;
        progress.iter_mut().for_each(|progress| progress.player = self.id.to_string());
        self.damaged = fault.is_some();
        let notice = fault.map(|fault| {
            format!(
                "The save was damaged ({fault}), so its backup was loaded. \
                 The damaged file is kept beside it."
            )
        });
        Ok((progress, notice))
    }

    pub fn write(&mut self, progress: &Progress) -> Result<(), StoreError> {
        if self.damaged {
            document::set_aside(&self.path)?;
            self.damaged = false;
        }
        document::write(&self.path, progress)?;
        document::write(&self.path.with_added_extension("bak"), progress)
    }

    pub fn write_checkpoint(&self, before: &str, progress: Progress) -> Result<(), StoreError> {
        let path = self.checkpoints.join(format!("{:04}.json", progress.choices.len()));
        let checkpoint = Checkpoint { format: Progress::FORMAT, before: before.into(), progress };
        document::write(&path, &checkpoint)
    }

    pub fn delete(self) -> Result<(), StoreError> {
        writing(&self.path, || fs::remove_file(&self.path))?;
        fs::remove_file(self.path.with_added_extension("bak")).ok();
        fs::remove_dir_all(&self.checkpoints).ok();
        Ok(())
    }
}
