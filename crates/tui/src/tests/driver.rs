use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use serde_json::Value;
use tempfile::TempDir;
use vindication_core::bots::{Bot, Skill};
use vindication_core::world::write_starter;

use crate::app::{App, Message};
use crate::context::Effect;
use crate::input::Hit;
use crate::platform::disk::Disk;
use crate::platform::presenter::Presenter;
use crate::ui::{Millis, Rect};

/// A folder for a player's files, which holds the starter world too.
#[derive(Clone)]
pub struct Folder(Arc<TempDir>);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(Arc::new(tempfile::tempdir().unwrap()));
        write_starter(&folder.path().join("ferry")).unwrap();
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self, name: &str) -> String {
        self.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&std::fs::read_to_string(self.file(name)).unwrap()).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Driver {
        let app = crate::cli::app_for_test(&[arguments, &["--seed", "7"]].concat(), self.path());
        let (sender, messages) = mpsc::channel();
        let disk = Disk::start(app.context.home().clone(), sender);
        let (presenter, terminal, sent) = Default::default();
        let folder = self.clone();
        let mut driver =
            Driver { app, disk, messages, presenter, terminal, sent, now: 0, quit: false, folder };
        driver.resize(80, 24);
        driver
    }

    /// Straight into the starter world.
    pub fn ferry(&self, player: &str) -> Driver {
        self.run(&["play", "--player", player, "--world", &self.file("ferry")])
    }
}

/// Stands in for the event loop, and shows the frames on an emulated terminal.
pub struct Driver {
    pub app: App,
    disk: Disk,
    messages: Receiver<Message>,
    presenter: Presenter,
    pub terminal: vt100::Parser,
    /// The bytes of the last frame.
    pub sent: Vec<u8>,
    now: Millis,
    pub quit: bool,
    pub folder: Folder,
}

impl Driver {
    pub fn send(&mut self, message: Message) {
        self.app.update(message, self.now);
        while !self.app.context.effects.is_empty() {
            std::mem::take(&mut self.app.context.effects)
                .into_iter()
                .for_each(|effect| self.perform(effect));
        }
        self.app.draw(self.presenter.canvas(self.app.area));
        self.sent = self.presenter.present(self.app.context.look()).to_vec();
        self.terminal.process(&self.sent);
    }

    fn perform(&mut self, effect: Effect) {
        match effect {
            Effect::Disk(job) => self.disk.send(job),
            Effect::Settle => {
                self.disk.wait();
                self.app.update(Message::Settled, self.now);
            }
            Effect::Think { round, ticket } => {
                let action = Bot::new(round.kind(), Skill::Careful, ticket).choose(&round);
                self.app.update(Message::Thought { ticket, action }, self.now);
            }
            Effect::Quit => self.quit = true,
            Effect::Sound(_) | Effect::Suspend => {}
        }
    }

    /// Waits for the disk, and hears what it has to say.
    pub fn settle(&mut self) -> &Folder {
        self.disk.wait();
        self.messages
            .try_iter()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|message| self.send(message));
        &self.folder
    }

    pub fn event(&mut self, event: Event) {
        self.send(Message::Terminal(event));
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        // The emulator cannot shrink through a wide character, and all is drawn again anyway.
        self.terminal = vt100::Parser::new(rows.max(2), columns.max(2), 0);
        self.presenter.forget();
        self.event(Event::Resize(columns, rows));
    }

    /// Lets time pass, stopping at each deadline as the loop would.
    pub fn wait(&mut self, millis: Millis) -> &mut Self {
        let until = self.now + millis;
        while self.now < until {
            // Animations are skipped through, since drawing every frame would slow the tests.
            self.now = self.app.deadline().map_or(until, |due| due.max(self.now + 250).min(until));
            self.send(Message::Time);
        }
        self
    }

    /// Presses keys: named ones such as Enter, and any other word letter by letter.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        use KeyCode::*;
        let named = [Enter, Esc, Tab, Up, Down, Left, Right, Backspace, PageUp, PageDown];
        for word in keys.split(' ') {
            let codes = match named.iter().find(|code| format!("{code:?}") == word) {
                Some(&code) => vec![code],
                None if word == "Space" => vec![Char(' ')],
                None if word == "F5" => vec![F(5)],
                None => word.chars().map(Char).collect(),
            };
            codes.into_iter().for_each(|code| self.event(Event::Key(code.into())));
        }
        self
    }

    pub fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) {
        self.event(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    /// Clicks the last place on the screen where these words are.
    pub fn click(&mut self, words: &str) -> &mut Self {
        let screen = self.text();
        let found = (0..)
            .zip(screen.lines())
            .filter_map(|(y, row)| Some((y, row[..row.rfind(words)?].chars().count())));
        let (y, x) = found.last().unwrap_or_else(|| panic!("no {words:?} on:\n{screen}"));
        self.mouse(MouseEventKind::Down(MouseButton::Left), x as u16, y);
        self
    }

    pub fn area_of(&self, pane: &str, index: usize) -> Rect {
        let mut targets = self.app.drawn.targets.iter();
        let target = targets.rfind(|target| matches!(target.hit, Hit::Spot(spot) if (spot.pane, spot.index) == (pane, index)));
        target.unwrap_or_else(|| panic!("no {pane} {index} on:\n{}", self.text())).area
    }

    pub fn click_spot(&mut self, pane: &str, index: usize) -> &mut Self {
        let area = self.area_of(pane, index);
        self.mouse(MouseEventKind::Down(MouseButton::Left), area.x, area.y);
        self
    }

    pub fn text(&self) -> String {
        self.terminal.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    pub fn shows(&self, words: &str) -> bool {
        self.text().contains(words)
    }

    /// Lets animations finish, and asserts that these words are on the screen.
    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        if !self.shows(words) {
            self.wait(1200);
        }
        assert!(self.shows(words), "no {words:?} on:\n{}", self.text());
        self
    }

    /// Ends the program as the loop does, and gives its recordings.
    pub fn close(mut self) -> Vec<PathBuf> {
        self.app.close_all();
        self.send(Message::Time);
        self.disk.wait();
        self.app.context.home().replays()
    }
}
