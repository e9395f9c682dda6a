//! One player's save, its backup and its checkpoints.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::document::{self, StoreError, name_of, writing};
use super::{Home, PlayerId};
use crate::adventure::Progress;
use crate::text_file;

/// The right to write one player's files, held until it is dropped.
#[derive(Debug)]
pub struct SaveSlot {
    id: PlayerId,
    path: PathBuf,
    checkpoints: PathBuf,
    /// Whether the save is damaged, and must be set aside before it is replaced.
    damaged: bool,
    lock_path: PathBuf,
    /// Nothing is written without it. If it could not be had at first, each write tries again.
    lock: Option<File>,
    /// The save as this process last saw it whole.
    last_good: Option<String>,
    /// The writes that have changed the save.
    changes: u32,
}

/// The backup trails the save by at most this many changes.
const BACKUP_EVERY: u32 = 16;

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

/// Whose save or backup a file is.
fn id_of(path: &Path) -> Option<PlayerId> {
    let name = name_of(path);
    name.strip_suffix(".bak").unwrap_or(&name).strip_suffix(".json")?.parse().ok()
}

fn backup_of(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

fn text_at(path: &Path) -> Option<String> {
    text_file::read(path, document::LARGEST_FILE).ok()
}

fn read(path: &Path) -> Result<Option<Progress>, StoreError> {
    let progress: Option<Progress> = document::read(path, Progress::FORMAT)?;
    if progress.as_ref().is_some_and(|progress| !progress.is_sound()) {
        let reason = "the game in progress makes no sense to this release".into();
        return Err(StoreError::Damaged { path: path.to_owned(), reason });
    }
    Ok(progress)
}

impl Progress {
    /// Any save, for a script to start from.
    pub(crate) fn read(path: &Path) -> Result<Self, String> {
        let progress = read(path).map_err(|error| error.to_string())?;
        progress.ok_or_else(|| format!("there is no save at {}", path.display()))
    }
}

/// The save or, if that is damaged or missing, its backup and what was wrong.
fn recover(path: &Path) -> Result<(Option<Progress>, Option<String>), StoreError> {
    match read(path) {
        Ok(None) => {
            let backup = read(&backup_of(path))?;
            let fault = backup.is_some().then(|| "The save was missing".into());
            Ok((backup, fault))
        }
        Err(StoreError::Damaged { path, reason }) => match read(&backup_of(&path)) {
            Ok(Some(backup)) => {
                let fault =
                    format!("The save was damaged ({reason}) and is kept beside the new one");
                Ok((Some(backup), Some(fault)))
            }
            _ => Err(StoreError::Damaged { path, reason }),
        },
        other => Ok((other?, None)),
    }
}

impl Home {
    fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    /// A free name under `worlds/` for the zip file of the world with this id.
    pub fn new_world_path(&self, id: &str) -> PathBuf {
        let stem = text_file::file_stem(id);
        let names = [stem.clone()].into_iter().chain((2..).map(|nth| format!("{stem}-{nth}")));
        let mut paths = names.map(|name| self.data.join("worlds").join(name + ".zip"));
        paths.find(|path| !path.exists()).unwrap_or_default()
    }

    fn checkpoints_of(&self, id: &PlayerId) -> PathBuf {
        self.saves().join("checkpoints").join(id.folded() + ".d")
    }

    /// Every player's name, the most recently saved first. A backup alone still makes a player.
    pub fn player_ids(&self) -> Vec<PlayerId> {
        self.save_paths().iter().filter_map(|path| id_of(path)).collect()
    }

    /// Where each player's save is or should be, the most recently saved first.
    fn save_paths(&self) -> Vec<PathBuf> {
        let files = document::newest_first(&self.saves());
        let save_of = |file: &PathBuf| match file.extension()?.to_str()? {
            "json" => Some(file.clone()),
            "bak" => Some(file.with_extension("")).filter(|save| !files.contains(save)),
            _ => None,
        };
        files.iter().filter(|file| id_of(file).is_some()).filter_map(save_of).collect()
    }

    /// The file of this player, in whatever letter case it was first written.
    fn save_of(&self, id: &PlayerId) -> Option<PathBuf> {
        let same = |path: &PathBuf| id_of(path).is_some_and(|found| found.is_same_player(id));
        self.save_paths().into_iter().filter(same).min()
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
        self.save_paths().iter().filter_map(listed).collect()
    }

    /// A player's checkpoints that can be read, earliest first.
    pub fn checkpoints(&self, id: &PlayerId) -> Vec<Checkpoint> {
        let files = document::entries(&self.checkpoints_of(id));
        let read = |path: &PathBuf| document::read(path, Progress::FORMAT).ok().flatten();
        files.iter().filter_map(read).filter(|kept: &Checkpoint| kept.progress.is_sound()).collect()
    }

    /// Claims a player, who may be new, unless another process has.
    pub fn claim(&self, id: &PlayerId) -> Result<SaveSlot, StoreError> {
        let path = self.save_of(id).unwrap_or_else(|| self.saves().join(format!("{id}.json")));
        let mut slot = SaveSlot {
            id: id_of(&path).unwrap_or(id.clone()),
            checkpoints: self.checkpoints_of(id),
            damaged: false,
            lock_path: self.saves().join("locks").join(id.folded() + ".lock"),
            lock: None,
            last_good: None,
            changes: 0,
            path,
        };
        // Where no lock can be made, play goes on, and each write says why it cannot be done.
        match slot.take_lock() {
            Ok(lock) => slot.lock = Some(lock),
            Err(in_use @ StoreError::InUse(_)) => return Err(in_use),
            Err(_) => {}
        }
        slot.last_good = text_at(&slot.path).filter(|_| read(&slot.path).is_ok());
        Ok(slot)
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
        if let Some(progress) = &mut progress {
            progress.player = self.id.to_string();
        }
        self.damaged = fault.is_some() && self.path.exists();
        let notice = fault.map(|fault| {
            format!("{fault}, so its backup was loaded, which may be a few actions older.")
        });
        Ok((progress, notice))
    }

    pub fn write(&mut self, progress: &Progress) -> Result<(), StoreError> {
        self.lock_late()?;
        if self.damaged {
            document::set_aside(&self.path)?;
            self.damaged = false;
        }
        let (text, backup) = (document::text_of(progress), backup_of(&self.path));
        document::write(&self.path, &text)?;
        let earlier = self.last_good.replace(text.clone()).filter(|earlier| *earlier != text);
        self.changes += u32::from(earlier.is_some());
        match earlier.filter(|_| self.changes % BACKUP_EVERY == 1) {
            Some(earlier) => document::write(&backup, &earlier),
            None if !backup.exists() => document::write(&backup, &text),
            None => Ok(()),
        }
    }

    pub fn write_checkpoint(&self, before: &str, progress: Progress) -> Result<(), StoreError> {
        let _lock = self.lock.is_none().then(|| self.take_lock()).transpose()?;
        let path = self.checkpoints.join(format!("{:04}.json", progress.choices.len()));
        let checkpoint = Checkpoint { format: Progress::FORMAT, before: before.into(), progress };
        document::write(&path, &document::text_of(&checkpoint))
    }

    pub fn delete(mut self) -> Result<(), StoreError> {
        self.lock_late()?;
        // The backup goes first, since one that was left would bring the player back.
        for file in [backup_of(&self.path), self.path.clone()] {
            writing(&file, || match fs::remove_file(&file) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
                other => other,
            })?;
        }
        fs::remove_dir_all(&self.checkpoints).ok();
        Ok(())
    }

    fn take_lock(&self) -> Result<File, StoreError> {
        let lock = writing(&self.lock_path, || document::lock_file(&self.lock_path))?;
        match lock.try_lock() {
            Ok(()) => self.remove_drafts(),
            Err(TryLockError::WouldBlock) => return Err(StoreError::InUse(self.id.to_string())),
            Err(TryLockError::Error(error)) => writing(&self.lock_path, || Err(error))?,
        }
        Ok(lock)
    }

    /// Takes a lock that could not be had at first, unless another process has saved since.
    fn lock_late(&mut self) -> Result<(), StoreError> {
        if self.lock.is_none() {
            let lock = self.take_lock()?;
            if text_at(&self.path).filter(|_| read(&self.path).is_ok()) != self.last_good {
                return Err(StoreError::InUse(self.id.to_string()));
            }
            self.lock = Some(lock);
        }
        Ok(())
    }

    /// Removes the temporary files that a killed process left.
    fn remove_drafts(&self) {
        for path in [&self.path, &backup_of(&self.path)].map(|it| document::through_links(it)) {
            let prefix = document::draft_prefix(&path);
            let files = document::entries(document::folder_of(&path));
            for draft in files.iter().filter(|file| name_of(file).starts_with(&prefix)) {
                fs::remove_file(draft).ok();
            }
        }
    }
}
