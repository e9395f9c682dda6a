//! The tests' host, which shows an app's frames on an emulated terminal.

use std::collections::BTreeMap;

use vindication_core::games::{Difficulty, GameKind};

use super::memory::Memory;
use crate::input::Hit;
use crate::ui::{Depth, Millis, Rect, Rgb};
use crate::*;

/// The mouse's buttons and motions, as a terminal numbers them.
pub const LEFT_BUTTON: u8 = 0;
pub const RIGHT_BUTTON: u8 = 2;
pub const MOVE: u8 = 35;
pub const WHEEL_DOWN: u8 = 65;

impl Memory {
    pub fn open_with(&self, start: Start, adjust: impl FnOnce(&mut Launch)) -> Driver {
        let stored = self.stored();
        let default = (!stored.worlds[0].is_empty()).then(|| stored.offer("ferry").world.unwrap());
        let (cover, mut seeds) = (default.as_ref().map_or_else(Cover::built_in, Cover::of), 7..);
        let mut launch = Launch::new(start, cover, move || seeds.next().unwrap());
        (launch.settings, launch.computer_seed) = (Ok(stored.settings.clone()), 7);
        drop(stored);
        adjust(&mut launch);
        let mut driver = Driver {
            app: App::new(launch, Driver::START),
            memory: self.clone(),
            terminal: vt100::Parser::default(),
            sent: Vec::new(),
            clock: Driver::START,
            recordings: BTreeMap::new(),
            holds_requests: false,
            held: None,
            exit: None,
        };
        driver.resize(80, 24);
        driver
    }

    pub fn open(&self, start: Start) -> Driver {
        self.open_with(start, |_| {})
    }

    /// Makes the starter world the only one.
    pub fn with_ferry(&self) -> &Self {
        self.stored().worlds = vec!["ferry"];
        self.with_instant_text()
    }

    /// A test presses keys faster than words appear, and such a key only hurries them.
    pub fn with_instant_text(&self) -> &Self {
        self.stored().settings.text_speed = crate::settings::TextSpeed::Instant;
        self
    }

    pub fn title(&self) -> Driver {
        self.open(Start::Title)
    }

    pub fn play(&self, player: &str) -> Driver {
        self.open(Start::Player(player.parse().unwrap()))
    }

    /// Straight into the starter world.
    pub fn ferry(&self, player: &str) -> Driver {
        self.with_ferry().play(player)
    }

    pub fn quest(&self, id: &str) -> Driver {
        self.with_instant_text().open(Start::Quest(id.into()))
    }

    pub fn arcade(&self, game: impl Into<Option<GameKind>>) -> Driver {
        self.open(Start::Arcade(game.into(), Difficulty::Normal))
    }

    pub fn replay(&self, index: usize) -> Driver {
        let recording = self.stored().recording(index);
        self.open(Start::Replay(Box::new(recording), None))
    }
}

pub struct Driver {
    pub app: App,
    pub memory: Memory,
    pub terminal: vt100::Parser,
    /// The bytes of the last frame.
    pub sent: Vec<u8>,
    pub clock: Clock,
    /// Where each of this app's recordings is in the memory.
    pub recordings: BTreeMap<RecordingId, usize>,
    /// Whether a request is left in `held`, as by a slow host.
    pub holds_requests: bool,
    pub held: Option<Request>,
    pub exit: Option<Result<(), Failure>>,
}

impl Driver {
    pub const START: Clock = Clock { millis: 1, today: jiff::civil::date(2027, 1, 1) };

    /// Sends a message and all that follows from it at once, then shows one frame.
    pub fn send(&mut self, message: Message) {
        let mut messages = vec![message];
        while let Some(message) = messages.pop() {
            self.app.update(message, self.clock);
            for effect in self.app.take_effects() {
                match effect {
                    Effect::Ask(request) => self.held = Some(request),
                    Effect::Town(_) => {}
                    Effect::Store(write) => self.memory.stored().write(write, &mut self.recordings),
                    Effect::Compute(job) => messages.push(Message::Answer(job.run())),
                    Effect::Exit(exit) => self.exit = Some(exit),
                    Effect::Sound(_) | Effect::Suspend => {}
                }
            }
            if let Some(request) = self.held.take_if(|_| !self.holds_requests) {
                messages.push(Message::Answer(self.memory.stored().answer(request)));
            }
            if messages.is_empty() && self.app.deadline() == Some(0) {
                messages.push(Message::Time);
            }
        }
        self.sent = self.app.frame().to_vec();
        self.terminal.process(&self.sent);
        // A test that does not look for a panic must not pass over one.
        for effect in self.app.take_effects() {
            assert!(!matches!(effect, Effect::Exit(Err(_))), "drawing failed: {effect:?}");
        }
    }

    pub fn bytes(&mut self, bytes: &str) -> &mut Self {
        self.send(Message::Input(bytes.into()));
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.bytes(&format!("\x1b[200~{text}\x1b[201~"))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        // The emulator cannot shrink through a wide character, and all is drawn again anyway.
        self.terminal = vt100::Parser::new(rows.max(2), columns.max(2), 0);
        self.send(Message::Resize(columns, rows));
    }

    /// Lets time pass, stopping at each deadline as the loop would.
    pub fn wait(&mut self, millis: Millis) -> &mut Self {
        let until = self.clock.millis + millis;
        while self.clock.millis < until {
            // Animations are skipped through, since drawing every frame would slow the tests.
            self.clock.millis = self
                .app
                .deadline()
                .map_or(until, |due| due.max(self.clock.millis + 250).min(until));
            self.send(Message::Time);
        }
        self
    }

    /// Presses keys: named ones such as Enter, and any other word letter by letter.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for word in keys.split(' ') {
            let named = match word {
                "Enter" => "\r",
                "Esc" => "\x1b[27u",
                "Tab" => "\t",
                "Space" => " ",
                "Backspace" => "\x7f",
                "Up" => "\x1b[A",
                "Down" => "\x1b[B",
                "Right" => "\x1b[C",
                "Left" => "\x1b[D",
                "End" => "\x1b[F",
                "Home" => "\x1b[H",
                "PageUp" => "\x1b[5~",
                "PageDown" => "\x1b[6~",
                "F5" => "\x1b[15~",
                _ => {
                    word.chars().for_each(|letter| _ = self.bytes(&letter.to_string()));
                    continue;
                }
            };
            self.bytes(named);
        }
        self
    }

    pub fn mouse(&mut self, button: u8, column: u16, row: u16) {
        self.bytes(&format!("\x1b[<{button};{};{}M", column + 1, row + 1));
    }

    /// Clicks the last place on the screen where these words are.
    pub fn click(&mut self, words: &str) -> &mut Self {
        let screen = self.text();
        let found = (0..)
            .zip(screen.lines())
            .filter_map(|(y, row)| Some((y, row[..row.rfind(words)?].chars().count())));
        let (y, x) = found.last().unwrap_or_else(|| panic!("no {words:?} on:\n{screen}"));
        self.mouse(LEFT_BUTTON, x as u16, y);
        self
    }

    pub fn area_of(&self, pane: &str, index: usize) -> Rect {
        let mut targets = self.app.stack.drawn.targets.iter();
        let target = targets.rfind(|target| matches!(target.hit, Hit::Spot(spot) if (spot.pane, spot.index) == (pane, index)));
        target.unwrap_or_else(|| panic!("no {pane} {index} on:\n{}", self.text())).area
    }

    pub fn click_spot(&mut self, pane: &str, index: usize) -> &mut Self {
        let area = self.area_of(pane, index);
        self.mouse(LEFT_BUTTON, area.x, area.y);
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

    /// In true colour, or in none.
    #[track_caller]
    pub fn assert_shown_as_drawn(&self, after: &str) {
        let told = |Rgb(red, green, blue)| match self.app.stack.context.look().depth {
            Depth::True => vt100::Color::Rgb(red, green, blue),
            _ => vt100::Color::Default,
        };
        let buffer = self.app.cells();
        for at in buffer.area.positions() {
            let (drawn, shown) =
                (&buffer[(at.x, at.y)], self.terminal.screen().cell(at.y, at.x).unwrap());
            let symbol = buffer.text_at(at.x, at.y);
            assert_eq!(
                (shown.contents(), shown.bgcolor(), shown.inverse()),
                (&*symbol, told(drawn.ground), drawn.is_reversed),
                "{after}: {at}"
            );
            // A blank's ink and weight cannot be seen.
            if symbol != " " {
                let pen = (told(drawn.ink), drawn.is_bold);
                assert_eq!((shown.fgcolor(), shown.bold()), pen, "{after}: {at}");
            }
        }
    }

    /// Ends the app as Ctrl-C does, and gives what it has stored.
    #[track_caller]
    pub fn close(mut self) -> Memory {
        self.send(Message::Quit);
        assert!(matches!(self.exit, Some(Ok(()))), "{:?}", self.exit);
        self.memory
    }
}
