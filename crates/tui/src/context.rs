//! What every screen may read, and how it asks for things to be done.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use jiff::civil::Date;
use vindication_core::Cue;
use vindication_core::games::Round;
use vindication_core::save::Home;

use crate::input::Control;
use crate::job::Job;
use crate::settings::Settings;
use crate::ui::{Depth, Look, Millis, Theme};

/// What the command line and the environment ask for. None of it is stored.
#[derive(Debug, Clone)]
pub struct Launch {
    pub home: Home,
    pub world: Option<PathBuf>,
    pub seed: Option<u64>,
    pub record: Option<PathBuf>,
    pub mute: bool,
    pub ascii: bool,
    pub theme: Option<Theme>,
    pub depth: Depth,
}

/// Something for the event loop to do, once the frame is on screen.
#[derive(Debug)]
pub enum Effect {
    Sound(Cue),
    Disk(Job),
    /// Waits for the disk, then lets the screen in front read it again.
    Settle,
    /// Finds the computer's move on another thread.
    Think {
        round: Box<Round>,
        ticket: u64,
    },
    Suspend,
    Quit,
}

/// A message that waits to be dismissed.
#[derive(Debug)]
pub struct Alert {
    pub title: &'static str,
    pub text: String,
    /// A key of the screen behind, which dismisses this and then acts there.
    pub retry: Option<Control>,
}

#[derive(Debug)]
pub struct Context {
    pub now: Millis,
    pub launch: Launch,
    pub settings: Settings,
    /// Whether this terminal has been seen to report a key's release.
    pub key_releases: bool,
    /// Why there is no sound, if there is none.
    pub silence: Option<String>,
    /// The recording being written, for the message after a crash.
    pub recording: Option<PathBuf>,
    pub effects: Vec<Effect>,
    /// Shown until the next key.
    pub notice: Option<String>,
    pub alerts: VecDeque<Alert>,
    serial: u64,
    plays: u64,
    recordings: u64,
}

impl Context {
    pub fn new(launch: Launch) -> Self {
        let stored = launch.home.read_settings::<Settings>();
        let mut context = Self {
            now: 0,
            silence: launch.mute.then(|| "--mute was given".into()),
            launch,
            settings: Settings::default(),
            key_releases: cfg!(windows),
            recording: None,
            effects: Vec::new(),
            notice: None,
            alerts: VecDeque::new(),
            serial: 0,
            plays: 0,
            recordings: 0,
        };
        match stored {
            Ok(settings) => context.settings = settings.unwrap_or_default(),
            Err(error) => context.alert("Settings", format!("{error} The defaults are in use.")),
        }
        context
    }

    pub fn home(&self) -> &Home {
        &self.launch.home
    }

    pub fn look(&self) -> Look {
        Look {
            theme: self.launch.theme.unwrap_or(self.settings.theme),
            depth: self.settings.colours.unwrap_or(self.launch.depth),
            ascii: self.launch.ascii || self.settings.ascii,
            motion: !self.settings.reduced_motion,
        }
    }

    pub fn today(&self) -> Date {
        jiff::Zoned::now().date()
    }

    /// A number that no earlier call gave.
    pub fn ticket(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// The seed of a new play: `--seed` for the first, and counting up from it.
    pub fn seed(&mut self) -> u64 {
        let seed = self.launch.seed.unwrap_or_else(|| RandomState::new().hash_one(self.now));
        self.plays += 1;
        seed.wrapping_add(self.plays - 1)
    }

    /// Varies the computer's play, unless `--seed` asks for the same every time.
    pub fn bot_seed(&self, ticket: u64) -> u64 {
        self.launch.seed.unwrap_or(self.now).wrapping_add(ticket)
    }

    /// The number, from 1, of the recording that begins now.
    pub fn next_recording(&mut self) -> u64 {
        self.recordings += 1;
        self.recordings
    }

    pub fn sound(&mut self, cue: Cue) {
        self.effects.push(Effect::Sound(cue));
    }

    pub fn store(&mut self, job: Job) {
        self.effects.push(Effect::Disk(job));
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.store(Job::Settings(Box::new(self.settings.clone())));
    }

    /// Says why something was not done.
    pub fn refuse(&mut self, reason: impl ToString) {
        self.notice = Some(reason.to_string());
        self.sound(Cue::Refused);
    }

    pub fn alert(&mut self, title: &'static str, text: impl ToString) {
        self.alerts.push_back(Alert { title, text: text.to_string(), retry: None });
    }

    pub fn quit(&mut self) {
        self.effects.push(Effect::Quit);
    }
}
