//! The starter world in a folder that a test can edit, and ways to play it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use vindication_core::adventure::{Adventure, Progress};
use vindication_core::bots::{Bot, Skill};
use vindication_core::check::{Report, check};
use vindication_core::games::Status;
use vindication_core::world::{Source, World, write_starter};
use vindication_core::{Command, Event, Play, Refusal};

pub struct Ferry(tempfile::TempDir);

impl Ferry {
    pub fn new() -> Self {
        let ferry = Self(tempfile::tempdir().unwrap());
        write_starter(&ferry.folder()).unwrap();
        ferry
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn folder(&self) -> PathBuf {
        self.root().join("the ferry")
    }

    pub fn text(&self, file: &str) -> String {
        std::fs::read_to_string(self.folder().join(file)).unwrap()
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.folder().join(file), contents).unwrap();
    }

    pub fn replace(self, file: &str, old: &str, new: &str) -> Self {
        assert!(self.text(file).contains(old), "{file} has no {old}");
        self.write(file, self.text(file).replacen(old, new, 1));
        self
    }

    pub fn edit(self, file: &str, change: impl FnOnce(&mut Value)) -> Self {
        let mut json = serde_json::from_str(&self.text(file)).unwrap();
        change(&mut json);
        self.write(file, format!("{json:#}"));
        self
    }

    pub fn check(&self) -> Report {
        check(&Source::read(&self.folder()), &|_, _| Ok(()))
    }

    pub fn world(&self) -> Arc<World> {
        Arc::new(World::load(&Source::read(&self.folder())).unwrap())
    }

    pub fn start(&self) -> Play {
        Adventure::new(self.world(), "Ada", 7).into()
    }
}

pub fn command(json: Value) -> Command {
    serde_json::from_value(json).unwrap()
}

pub trait Playing {
    fn give(&mut self, command: &Command) -> Result<Vec<Event>, Refusal>;
    fn now(&self) -> &Play;

    fn does(&mut self, json: Value) -> Vec<Event> {
        self.give(&command(json)).unwrap()
    }

    /// Why a command is refused, after making sure that it changed nothing.
    fn cannot(&mut self, json: Value) -> String {
        let before = self.now().state();
        let refusal = self.give(&command(json)).unwrap_err();
        assert_eq!(self.now().state(), before);
        refusal.to_string()
    }

    fn progress(&self) -> &Progress {
        self.now().adventure().unwrap().progress()
    }

    fn walk_to(&mut self, place: &str) {
        for step in self.now().adventure().unwrap().route(place).unwrap() {
            self.give(&step).unwrap();
        }
    }

    /// Has the careful bot finish the round that has begun.
    fn win(&mut self) {
        let mut bot = Bot::new(self.now().round().unwrap().kind(), Skill::Careful, 1);
        while self.now().round().unwrap().status() == Status::Playing {
            let action = bot.choose(self.now().round().unwrap()).unwrap();
            self.give(&Command::Play { action }).unwrap();
        }
        assert_eq!(self.now().round().unwrap().status(), Status::Won);
    }

    /// Takes one of Marta's quests, wins it and hands it in.
    fn complete(&mut self, quest: &str, place: &str) -> Vec<Event> {
        self.does(json!({"do": "accept", "quest": quest}));
        self.walk_to(place);
        self.does(json!({"do": "begin", "for": {"quest": quest}}));
        self.win();
        self.walk_to("landing");
        self.does(json!({"do": "talk", "character": "marta"}))
    }
}

impl Playing for Play {
    fn give(&mut self, command: &Command) -> Result<Vec<Event>, Refusal> {
        self.apply(command)
    }

    fn now(&self) -> &Play {
        self
    }
}

impl Playing for vindication_core::replay::Recorder {
    fn give(&mut self, command: &Command) -> Result<Vec<Event>, Refusal> {
        self.apply(command, 0)
    }

    fn now(&self) -> &Play {
        self.play()
    }
}
