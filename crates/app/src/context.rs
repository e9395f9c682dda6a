//! What every screen may read, and how it asks for things to be done.

use std::collections::VecDeque;

use jiff::civil::Date;
use vindication_core::Cue;

use crate::host::online::Account;
use crate::host::town::{Card, TownAct};
use crate::host::{Clock, Effect, Job, Launch, Medium, RecordingId, Start, Ticket, Write};
use crate::input::Control;
use crate::look::{Capabilities, Look, Theme};
use crate::settings::{Settings, SettingsChange};
use crate::town_view::TownView;
use crate::ui::Millis;
use crate::worlds::Cover;

/// A message that waits to be dismissed.
#[derive(Debug)]
pub struct Alert {
    pub title: &'static str,
    pub text: String,
    /// A key of the screen behind, which dismisses this and then acts there.
    pub retry: Option<Control>,
}

pub struct Context {
    pub now: Millis,
    pub today: Date,
    pub settings: Settings,
    pub terminal: Capabilities,
    pub is_plain: bool,
    pub is_in_browser: bool,
    /// What the host chose over the settings.
    pub forced_theme: Option<Theme>,
    pub forced_ascii: bool,
    pub can_suspend: bool,
    pub cover: Cover,
    /// These two are `None` unless the host is a server.
    pub account: Option<Account>,
    pub town: Option<Box<TownView>>,
    /// Whether this terminal has been seen to report a key's release.
    pub key_releases: bool,
    /// Why there is no sound, if there is none.
    pub silence: Option<String>,
    pub effects: Vec<Effect>,
    /// Shown until the next key.
    pub notice: Option<String>,
    pub alerts: VecDeque<Alert>,
    /// Text for the terminal's clipboard, sent with the next frame.
    pub copied: Option<String>,
    /// A screen sets this to where its cursor was, if a key has moved that and changed nothing
    /// else. It is then asked to [`retouch`](crate::screens::Screen::retouch) its last frame.
    pub moved_from: Option<usize>,
    pub is_quitting: bool,
    /// Those whose results have yet to come.
    pub open_jobs: usize,
    seeds: Box<dyn FnMut() -> u64 + Send>,
    computer_seed: u64,
    jobs: u64,
    recordings: RecordingId,
}

impl Context {
    pub fn new(launch: Launch, clock: Clock) -> (Self, Start) {
        let mut context = Self {
            now: clock.millis,
            today: clock.today,
            settings: Settings::default(),
            terminal: launch.terminal,
            is_plain: launch.medium == Medium::Plain,
            is_in_browser: launch.medium == Medium::Page,
            forced_theme: launch.theme,
            forced_ascii: launch.ascii,
            can_suspend: launch.can_suspend,
            cover: launch.cover,
            town: (launch.account.clone())
                .map(|it| TownView::new(it.name, it.card, it.world).into()),
            account: launch.account,
            key_releases: launch.terminal.reports_releases || launch.medium == Medium::Page,
            silence: None,
            effects: Vec::new(),
            notice: None,
            alerts: VecDeque::new(),
            copied: None,
            moved_from: None,
            is_quitting: false,
            open_jobs: 0,
            seeds: launch.seeds,
            computer_seed: launch.computer_seed,
            jobs: 0,
            recordings: 0,
        };
        match launch.settings {
            Ok(settings) => context.settings = settings,
            Err(error) => context.alert("Settings", format!("{error} The defaults are in use.")),
        }
        if let Some(complaint) = context.settings.keymap.complaint() {
            context.alert("Settings", complaint);
        }
        (context, launch.start)
    }

    pub fn look(&self) -> Look {
        Look {
            theme: self.forced_theme.unwrap_or(self.settings.theme),
            depth: self.settings.colours.unwrap_or(self.terminal.depth),
            ascii: self.forced_ascii || self.settings.ascii || !self.terminal.unicode,
            motion: !self.settings.reduced_motion && !self.is_plain,
        }
    }

    /// The seed of a new play.
    pub fn seed(&mut self) -> u64 {
        (self.seeds)()
    }

    /// A seed for the computer's next move.
    pub fn computer_seed(&mut self) -> u64 {
        self.computer_seed = self.computer_seed.wrapping_add(1);
        self.computer_seed
    }

    pub fn next_recording(&mut self) -> RecordingId {
        self.recordings += 1;
        self.recordings
    }

    /// Has slow work done on another thread. Its result comes to `Screen::receive`.
    pub fn compute<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Ticket<T> {
        (self.jobs, self.open_jobs) = (self.jobs + 1, self.open_jobs + 1);
        let (job, ticket) = Job::new(self.jobs, work);
        self.effects.push(Effect::Compute(job));
        ticket
    }

    pub fn sound(&mut self, cue: Cue) {
        self.effects.push(Effect::Sound(cue));
    }

    pub fn store(&mut self, write: Write) {
        self.effects.push(Effect::Store(write));
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        self.store(Write::Settings(SettingsChange::between(&before, &self.settings)));
    }

    pub fn tell_town(&mut self, act: TownAct) {
        self.effects.push(Effect::Town(act));
    }

    pub fn change_card(&mut self, change: impl FnOnce(&mut Card)) {
        let Some(town) = &mut self.town else { return };
        let before = town.card;
        change(&mut town.card);
        if town.card != before {
            self.effects.push(Effect::Town(TownAct::Show(town.card)));
        }
    }

    /// Says why something was not done.
    pub fn refuse(&mut self, reason: impl ToString) {
        self.notice = Some(reason.to_string());
        self.sound(Cue::Refused);
    }

    pub fn alert(&mut self, title: &'static str, text: impl ToString) {
        self.alerts.push_back(Alert { title, text: text.to_string(), retry: None });
    }

    pub fn copy(&mut self, text: String) {
        self.notice = Some(match (self.is_plain, self.is_in_browser) {
            (true, _) => text.clone(),
            (_, true) => format!("Copied: {text}"),
            _ => format!("Copied, if your terminal allows it: {text}"),
        });
        self.copied = Some(text);
    }

    pub fn quit(&mut self) {
        self.is_quitting = true;
    }
}
