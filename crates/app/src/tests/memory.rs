//! A host's stores, in memory.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::Value;
use vindication_core::adventure::Progress;
use vindication_core::cases::CaseLog;
use vindication_core::replay::Recording;
use vindication_core::save::{ArcadeLog, PlayerId, Scores};
use vindication_core::world::{Source, World};

use crate::*;

#[derive(Default)]
pub struct Stored {
    /// As JSON, the most recently saved first.
    saves: Vec<(PlayerId, Value)>,
    checkpoints: Vec<(PlayerId, String, Progress)>,
    pub settings: Settings,
    pub scores: Scores,
    pub cases: CaseLog,
    pub arcade: ArcadeLog,
    /// Each one's name is its index.
    pub recordings: Vec<String>,
    unfinished: BTreeMap<String, usize>,
    /// The files of the starter world that a test has changed or added.
    pub ferry: BTreeMap<String, String>,
    /// The worlds on offer: "" is the built-in one, and any other name the starter world.
    pub worlds: Vec<&'static str>,
}

/// Outlives the apps that use it, as a disk does.
#[derive(Clone)]
pub struct Memory(Arc<Mutex<Stored>>);

fn player_of(claim: &Claim) -> PlayerId {
    claim.downcast_ref::<PlayerId>().unwrap().clone()
}

fn parsed(save: &Value) -> Progress {
    serde_json::from_value(save.clone()).unwrap()
}

impl Memory {
    /// With the built-in world.
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(Stored { worlds: vec![""], ..Stored::default() })))
    }

    pub fn stored(&self) -> MutexGuard<'_, Stored> {
        self.0.lock().unwrap()
    }

    /// Null if there is no such player.
    pub fn save(&self, player: &str) -> Value {
        let stored = self.stored();
        stored
            .saves
            .iter()
            .find(|it| it.0.as_str() == player)
            .map(|it| it.1.clone())
            .unwrap_or_default()
    }

    pub fn set_save(&self, player: &str, save: Value) {
        self.stored().put(player.parse().unwrap(), save);
    }

    pub fn ferry_file(&self, name: &str) -> String {
        self.stored().ferry_file(name).unwrap()
    }

    pub fn set_ferry_file(&self, name: &str, text: impl ToString) {
        self.stored().ferry.insert(name.into(), text.to_string());
    }
}

impl Stored {
    fn put(&mut self, id: PlayerId, save: Value) {
        self.saves.retain(|it| it.0 != id);
        self.saves.insert(0, (id, save));
    }

    fn ferry_file(&self, name: &str) -> Option<String> {
        self.ferry.get(name).cloned().or(vindication_content::starter_file(name).map(Into::into))
    }

    pub fn offer(&self, name: &str) -> OfferedWorld {
        let ferry = || match World::load(&Source::from_texts(|file| self.ferry_file(file))) {
            Ok(world) => Ok(LoadedWorld::new(world, |file| Some(self.ferry_file(file)?.into()))),
            Err(problems) => Err(HostError::new(problems[0].to_string())),
        };
        OfferedWorld {
            name: name.into(),
            world: if name.is_empty() { Ok(LoadedWorld::built_in()) } else { ferry() },
        }
    }

    pub fn recording(&self, index: usize) -> Recording {
        Recording::parse(&self.recordings[index], None).unwrap()
    }

    pub fn answer(&mut self, request: Request) -> Answer {
        match request {
            Request::PlayerNames(reply) => {
                reply.ok(self.saves.iter().map(|it| it.0.clone()).collect())
            }
            Request::Players(reply) => {
                let saved = |(id, save): &(PlayerId, _)| SavedPlayer {
                    id: id.clone(),
                    progress: Ok(parsed(save)),
                };
                reply.ok(self.saves.iter().map(saved).collect())
            }
            Request::OpenPlayer(id, reply) => {
                let found = self.saves.iter().find(|it| it.0.is_same_player(&id));
                let (id, progress) =
                    (found.map_or(id, |it| it.0.clone()), found.map(|it| parsed(&it.1)));
                reply.ok(OpenedPlayer { claim: Arc::new(id.clone()), id, progress, notice: None })
            }
            Request::Checkpoints(id, reply) => {
                let own = self.checkpoints.iter().filter(|it| it.0 == id);
                reply.ok(own.map(|it| (it.1.clone(), it.2.clone())).collect())
            }
            Request::DeletePlayer(id, reply) => {
                self.saves.retain(|it| it.0 != id);
                reply.ok(())
            }
            Request::Scores(reply) => reply.ok(self.scores.clone()),
            Request::Arcade(reply) => reply.ok(self.arcade.clone()),
            Request::Cases(reply) => reply.ok(self.cases.clone()),
            Request::Recordings(reply) => {
                let entry = |(index, text): (usize, &String)| RecordingEntry {
                    name: index.to_string(),
                    made: None,
                    bytes: text.len() as u64,
                };
                reply.ok(self.recordings.iter().enumerate().rev().map(entry).collect())
            }
            Request::Recording(name, reply) => reply.ok(self.recording(name.parse().unwrap())),
            Request::Unfinished(key, reply) => {
                reply.ok(self.unfinished.get(&key).map(|&it| self.recording(it)))
            }
            Request::Online(_) => request.refuse(HostError::new("This is no server.")),
            Request::Workshop(request) => request.answer(),
            Request::Worlds(reply) => {
                reply.ok(self.worlds.iter().map(|name| self.offer(name)).collect())
            }
        }
    }

    /// `own` has the index of each of the app's recordings.
    pub fn write(&mut self, write: Write, own: &mut BTreeMap<RecordingId, usize>) {
        match write {
            Write::Save { claim, progress } => {
                self.put(player_of(&claim), serde_json::json!(progress))
            }
            Write::Checkpoint { claim, before, progress } => {
                self.checkpoints.push((player_of(&claim), before, *progress))
            }
            Write::BeginRecording { id, start, .. } => {
                own.insert(id, self.recordings.len());
                self.recordings.push(start.text());
            }
            Write::Record { id, text } => self.recordings[own[&id]] += &text,
            Write::Unfinished { key, recording: Some(id) } => {
                _ = self.unfinished.insert(key, own[&id])
            }
            Write::Unfinished { key, recording: None } => _ = self.unfinished.remove(&key),
            Write::Settings(change) => change.apply_to(&mut self.settings),
            Write::Score { table: (game, mode, difficulty), mut score, recording } => {
                score.replay = Some(own[&recording].to_string());
                self.scores.enter((game, &mode, difficulty), score);
            }
            Write::Arcade { note, recording } => {
                self.arcade.enter(note, &own[&recording].to_string())
            }
            Write::Case { investigation, today } => self.cases.enter(&investigation, today),
            Write::EndRound => {}
            Write::ResetScores(game) => self.scores.reset(game),
        }
    }
}
