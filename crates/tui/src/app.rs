//! The whole front end as a value: messages go in, effects and a picture come out.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind};
use ratatui::buffer::Buffer;
use vindication_core::Cue;

use crate::context::{Context, Effect};
use crate::input::{self, BACK, CONFIRM, Control, Guide, HELP, HELP_BY_F1, Intent, MUTE, Typing};
use crate::screens::{Nav, Screen};
use crate::sound::{Mix, Tune};
use crate::ui::{Cut, Drawn, Ink, Millis, Painter, Rect, chrome};

#[derive(Debug)]
pub enum Message {
    Terminal(Event),
    /// A deadline came.
    Time,
    /// The disk has caught up.
    Settled,
    Thought {
        ticket: u64,
        action: Option<serde_json::Value>,
    },
    Warning(String),
    /// Why saving has begun to fail; `None` when it works again.
    SaveFault(Option<String>),
    /// Why there is no sound; `None` when there is again.
    Silence(Option<String>),
    #[cfg(unix)]
    Suspend,
    Quit,
    Panicked(String),
}

pub struct App {
    pub context: Context,
    pub area: Rect,
    pub save_fault: Option<String>,
    /// The last one is in front.
    screens: Vec<Box<dyn Screen>>,
    helping: bool,
    /// A warning from the disk, and until when it shows.
    warning: Option<(String, Millis)>,
    pub drawn: Drawn,
    /// Whether a key or a click has been handled since the last frame.
    stale: bool,
}

impl App {
    const WARNING_SHOWS: Millis = 6000;

    pub fn new(context: Context, screens: Vec<Box<dyn Screen>>) -> Self {
        let (columns, rows) = chrome::LEAST_SIZE;
        let mut app = Self {
            context,
            area: Rect::new(0, 0, columns, rows),
            save_fault: None,
            screens,
            helping: false,
            warning: None,
            drawn: Drawn::default(),
            stale: true,
        };
        app.in_front(|screen, context| screen.refresh(context));
        app
    }

    pub fn update(&mut self, message: Message, now: Millis) {
        self.context.now = now;
        if !self.is_covered() {
            self.in_front(|screen, context| screen.advance(context));
        }
        match message {
            Message::Terminal(event) => self.handle(event),
            Message::Settled => self.in_front(|screen, context| screen.refresh(context)),
            Message::Thought { ticket, action } => {
                for screen in &mut self.screens {
                    screen.take_thought(ticket, action.as_ref(), &mut self.context);
                }
            }
            Message::Warning(text) => self.warning = Some((text, now + Self::WARNING_SHOWS)),
            Message::SaveFault(fault) => {
                self.warning = fault.clone().map(|text| (text, now + Self::WARNING_SHOWS));
                self.save_fault = fault;
            }
            Message::Silence(reason) => self.context.silence = reason,
            #[cfg(unix)]
            Message::Suspend => self.suspend(),
            Message::Quit => self.context.quit(),
            Message::Time | Message::Panicked(_) => {}
        }
        if self.is_covered() {
            self.interrupt();
        }
    }

    fn in_front(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context)) {
        if let Some(screen) = self.screens.last_mut() {
            act(&mut **screen, &mut self.context);
        }
    }

    fn interrupt(&mut self) {
        self.in_front(|screen, context| screen.interrupt(context));
    }

    fn suspend(&mut self) {
        self.interrupt();
        self.context.effects.push(Effect::Suspend);
    }

    fn is_too_small(&self) -> bool {
        self.area.width < chrome::LEAST_SIZE.0 || self.area.height < chrome::LEAST_SIZE.1
    }

    /// Whether something hides the screen in front, so that its time stands still.
    fn is_covered(&self) -> bool {
        self.helping || !self.context.alerts.is_empty() || self.is_too_small()
    }

    pub fn guide(&self) -> Guide {
        const DISMISS: &[Control] = &[Control::new(&[CONFIRM], "close"), Control::BACK];
        match self.screens.last().filter(|_| !self.is_covered()) {
            Some(screen) => screen.guide(),
            None => Guide::new("", "", &[DISMISS, self.retry().as_slice()].concat()),
        }
    }

    fn retry(&self) -> Option<Control> {
        self.context.alerts.front().filter(|_| !self.helping)?.retry
    }

    pub fn is_typing(&self) -> bool {
        self.guide().typing == Typing::Text
    }

    fn handle(&mut self, event: Event) {
        let intent = match event {
            Event::Resize(columns, rows) => return self.area = Rect::new(0, 0, columns, rows),
            Event::FocusLost => return self.interrupt(),
            Event::FocusGained => None,
            Event::Key(key) => self.intent_of(key),
            Event::Mouse(mouse) => input::of_mouse(mouse, &self.drawn.targets),
            Event::Paste(text) => self.is_typing().then_some(Intent::Paste(text)),
        };
        if let Some(intent) = intent.filter(|_| !self.is_too_small()) {
            self.react(&intent);
        }
    }

    fn intent_of(&mut self, key: KeyEvent) -> Option<Intent> {
        let released = key.kind == KeyEventKind::Release;
        self.context.key_releases |= released;
        if let (KeyCode::Char(letter), false) = (key.code, released)
            && key.modifiers.contains(KeyModifiers::CONTROL)
        {
            match input::latin(letter).to_ascii_lowercase() {
                'c' => self.context.quit(),
                'z' if cfg!(unix) => self.suspend(),
                // Lets the tests of a debug build see how a crash is handled.
                'p' if cfg!(debug_assertions)
                    && std::env::var_os("VINDICATION_CRASH").is_some() =>
                {
                    panic!("VINDICATION_CRASH asked for it")
                }
                _ => {}
            }
        }
        input::of_key(key, &self.guide(), &self.context.settings.keymap)
    }

    fn react(&mut self, intent: &Intent) {
        if !intent.is_passive() {
            (self.context.notice, self.stale) = (None, true);
        }
        match intent {
            Intent::Act(MUTE) => {
                self.context.change_settings(|settings| settings.muted ^= true);
                let words = if self.context.settings.muted { "Sound off" } else { "Sound on" };
                self.context.notice = Some(words.into());
            }
            Intent::Act(CONFIRM | BACK | HELP) if self.helping => self.helping = false,
            Intent::Act(HELP | HELP_BY_F1) => self.helping = true,
            _ if self.helping => {}
            Intent::Act(CONFIRM | BACK) if self.context.alerts.pop_front().is_some() => {}
            Intent::Act(action) if self.retry().is_some_and(|it| it.actions.contains(action)) => {
                self.context.alerts.pop_front();
                self.pass_on(intent);
            }
            _ if !self.context.alerts.is_empty() => {}
            _ => self.pass_on(intent),
        }
    }

    fn pass_on(&mut self, intent: &Intent) {
        let Some(screen) = self.screens.last_mut() else { return };
        let (quiet, in_play) = (self.context.effects.len(), screen.is_in_play());
        let nav = screen.react(intent, &mut self.context);
        // Menus answer every key in sound, unless the key has a sound of its own.
        if !in_play && !self.context.effects[quiet..].iter().any(|e| matches!(e, Effect::Sound(_)))
        {
            match intent {
                Intent::Act(CONFIRM) | Intent::Click(_) => self.context.sound(Cue::Confirm),
                Intent::Act(_) | Intent::Digit(_) => self.context.sound(Cue::Select),
                _ => {}
            }
        }
        match nav {
            Nav::Stay => {}
            Nav::Open(next) => self.open(next),
            Nav::Replace(next) => {
                self.close_front();
                self.open(next);
            }
            Nav::Close => {
                self.close_front();
                let last = self.screens.is_empty();
                self.context.effects.push(if last { Effect::Quit } else { Effect::Settle });
            }
        }
    }

    fn open(&mut self, mut screen: Box<dyn Screen>) {
        screen.refresh(&mut self.context);
        self.screens.push(screen);
    }

    fn close_front(&mut self) {
        if let Some(mut screen) = self.screens.pop() {
            screen.close(&mut self.context);
        }
    }

    pub fn close_all(&mut self) {
        while !self.screens.is_empty() {
            self.close_front();
        }
    }

    /// What should be heard now.
    pub fn mix(&self) -> Mix {
        let tune = self.screens.iter().rev().find_map(|screen| {
            let folder = screen.world_folder().map(ToOwned::to_owned);
            Some(Tune { name: screen.music()?.to_owned(), folder })
        });
        Mix::new(tune, &self.context.settings)
    }

    /// Whether an effect must be performed before any more input is handled.
    pub fn awaits_loop(&self) -> bool {
        let waits = |e: &Effect| matches!(e, Effect::Settle | Effect::Suspend | Effect::Quit);
        self.context.effects.iter().any(waits)
    }

    pub fn needs_targets_for(&self, message: &Message) -> bool {
        self.stale
            && matches!(message, Message::Terminal(Event::Mouse(mouse))
                if matches!(mouse.kind, MouseEventKind::Down(_)))
    }

    /// When something next happens by itself; `None` for a still screen.
    pub fn deadline(&self) -> Option<Millis> {
        let screen = self.screens.last().filter(|_| !self.is_covered());
        screen.and_then(|screen| screen.deadline()).into_iter().chain(self.drawn.wake).min()
    }

    /// Draws a frame, and keeps its click targets.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let context = &self.context;
        let mut painter = Painter::new(buffer, context.look(), &context.settings, context.now);
        painter.key_releases = context.key_releases;
        self.paint(&mut painter);
        (self.drawn, self.stale) = (painter.finish(), false);
    }

    fn paint(&self, painter: &mut Painter) {
        painter.fill(self.area, Ink::Back);
        if self.is_too_small() {
            return chrome::too_small(painter, self.area);
        }
        let Some(screen) = self.screens.last() else { return };
        let (body, footer) = self.area.cut_bottom(1);
        screen.draw(painter, body, &self.context);
        if let Some(text) = &self.context.notice {
            chrome::notice(painter, body, text, Ink::Accent);
        } else if let Some((text, until)) = self.warning.as_ref().filter(|w| w.1 > painter.now) {
            chrome::notice(painter, body, &format!("Warning: {text}"), Ink::Bad);
            painter.wake_at(*until);
        }
        if self.save_fault.is_some() {
            painter.centred(body, " Warning: not saved ", Ink::Back.on(Ink::Bad).bold());
        }
        if self.helping {
            chrome::help(painter, body, &screen.guide());
        } else if let Some(alert) = self.context.alerts.front() {
            chrome::alert(painter, body, alert.title, &alert.text);
        }
        chrome::footer(painter, footer, &self.guide());
    }
}
