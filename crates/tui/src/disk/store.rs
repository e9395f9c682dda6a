//! Answers the app's requests from the home folder, and makes its writes there.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use vindication_app::{Answer, Claim, HostError, LoadedWorld, OfferedWorld, OpenedPlayer};
use vindication_app::{Request, SavedPlayer, Settings, Write};
use vindication_core::replay::Recording;
use vindication_core::save::{Home, Listed, PlayerId, SaveSlot, StoreError};

use super::recordings::{self, RecordingError, Recordings};

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Recording(#[from] RecordingError),
}

pub enum Worlds {
    /// The built-in world, and those in the home folder.
    Installed,
    /// That of `--world`, and a copy that has just been read, since a large one is slow to read.
    Only(PathBuf, Option<LoadedWorld>),
}

pub struct Store {
    home: Home,
    worlds: Worlds,
    recordings: Recordings,
    /// What the player has yet to be told.
    pub warnings: Vec<String>,
}

fn slot_of(claim: &Claim) -> MutexGuard<'_, SaveSlot> {
    let slot: &Mutex<SaveSlot> = claim.downcast_ref().expect("every claim is this store's");
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

fn offer(folder: &Path, copy: Option<LoadedWorld>) -> OfferedWorld {
    let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into_owned();
    let read = || vindication_files::load(folder).map_err(HostError::new);
    OfferedWorld { name, world: copy.map_or_else(read, Ok) }
}

impl Store {
    /// `record` is the file of `--record`.
    pub fn new(home: Home, worlds: Worlds, record: Option<PathBuf>) -> Self {
        Self {
            recordings: Recordings::new(home.clone(), record),
            home,
            worlds,
            warnings: Vec::new(),
        }
    }

    pub fn latest_recording(&self) -> Option<PathBuf> {
        self.recordings.latest().map(ToOwned::to_owned)
    }

    pub fn answer(&mut self, request: Request) -> Answer {
        let home = &self.home;
        match request {
            Request::PlayerNames(reply) => reply.ok(home.player_ids()),
            Request::Players(reply) => {
                let saved = |Listed { id, progress, .. }| SavedPlayer {
                    id,
                    progress: progress.map_err(HostError::new),
                };
                reply.ok(home.players().into_iter().map(saved).collect())
            }
            Request::OpenPlayer(id, reply) => reply.with(self.open_player(&id)),
            Request::Checkpoints(id, reply) => reply.ok(home
                .checkpoints(&id)
                .into_iter()
                .map(|it| (it.before, it.progress))
                .collect()),
            Request::DeletePlayer(id, reply) => {
                reply.with(home.claim(&id).and_then(SaveSlot::delete))
            }
            Request::Scores(reply) => reply.ok(self.or_default(home.scores())),
            Request::Arcade(reply) => reply.ok(self.or_default(home.arcade_log())),
            Request::Cases(reply) => reply.ok(self.or_default(home.case_log())),
            Request::Recordings(reply) => {
                reply.ok(home.replays().iter().map(|it| recordings::entry(it)).collect())
            }
            Request::Recording(name, reply) => reply.with(self.recordings.read(&name)),
            Request::Unfinished(key, reply) => {
                let path = self.or_default(home.unfinished(&key));
                reply.ok(path.and_then(|path| Recording::read(&path, None).ok()))
            }
            Request::Worlds(reply) => reply.ok(match &mut self.worlds {
                Worlds::Only(folder, copy) => vec![offer(folder, copy.take())],
                Worlds::Installed => {
                    let built_in =
                        OfferedWorld { name: String::new(), world: Ok(LoadedWorld::built_in()) };
                    let installed = home.worlds().into_iter().map(|folder| offer(&folder, None));
                    [built_in].into_iter().chain(installed).collect()
                }
            }),
            Request::Workshop(request) => request.answer(),
            other => other.refuse(HostError::new("That needs a server.")),
        }
    }

    /// A file that cannot be read is said to be so, and left for the next write to set aside.
    fn or_default<T: Default>(&mut self, read: Result<T, StoreError>) -> T {
        read.map_err(|error| self.warnings.push(error.to_string())).unwrap_or_default()
    }

    fn open_player(&self, id: &PlayerId) -> Result<OpenedPlayer, StoreError> {
        let mut slot = self.home.claim(id)?;
        let (progress, notice) = slot.load()?;
        Ok(OpenedPlayer {
            id: slot.id().clone(),
            claim: Arc::new(Mutex::new(slot)),
            progress,
            notice,
        })
    }

    pub fn write(&mut self, write: Write) -> Result<(), WriteError> {
        let (home, warnings) = (&self.home, &mut self.warnings);
        match write {
            Write::Save { claim, progress } => slot_of(&claim).write(&progress)?,
            Write::Checkpoint { claim, before, progress } => {
                slot_of(&claim).write_checkpoint(&before, *progress)?
            }
            Write::BeginRecording { id, label, start } => {
                self.recordings.begin(id, &label, &start.text())?;
                home.prune_replays();
            }
            Write::Record { id, text } => self.recordings.append(id, &text)?,
            Write::Unfinished { key, recording } => {
                home.set_unfinished(&key, recording.and_then(|id| self.recordings.path_of(id)))?
            }
            Write::Settings(change) => {
                warnings.extend(home.update_settings(|it: &mut Settings| change.apply_to(it))?)
            }
            Write::Score { table: (game, mode, difficulty), mut score, recording } => {
                let name = self.recordings.path_of(recording).and_then(Path::file_name);
                score.replay = name.map(|name| name.to_string_lossy().into());
                let table = (game, &*mode, difficulty);
                warnings.extend(home.update_scores(|scores| _ = scores.enter(table, score))?);
            }
            Write::Arcade { note, recording } => {
                let name = self.recordings.path_of(recording).map(recordings::name_of);
                warnings.extend(home.note_in_arcade(note, &name.unwrap_or_default())?)
            }
            Write::Case { investigation, today } => {
                warnings.extend(home.enter_case(&investigation, today)?)
            }
            Write::ResetScores(game) => warnings.extend(home.update_scores(|it| it.reset(game))?),
            _ => {}
        }
        Ok(())
    }
}
