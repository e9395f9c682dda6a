//! The stack of screens, and what is laid over the one in front: help, alerts and notices.

mod drawing;

use std::borrow::Cow;

use vindication_core::Cue;

use crate::context::Context;
use crate::error::Error;
use crate::host::online::{Interest, News};
use crate::host::{Answer, Clock, Effect, Payload, Start};
use crate::input::{
    self, BACK, CONFIRM, Control, Guide, HELP, HELP_BY_F1, Input, Intent, MUTE, Typing,
};
use crate::mix::{Mix, Tune};
use crate::screens::crowd::{SAY, draft};
use crate::screens::{self, Nav, Screen, Sequel, TownWay};
use crate::town_view::{Address, Draft};
use crate::ui::{Drawn, Ink, Millis, Rect, chrome};

const WARNING_SHOWS: Millis = 6000;
const NEWS_SHOWS: Millis = 12_000;

/// Words from the host or from another player.
struct Banner {
    text: String,
    ink: Ink,
    until: Millis,
    /// Another player's wait until no game is being played.
    can_wait: bool,
}

pub struct Stack {
    pub context: Context,
    area: Rect,
    /// The last one is in front.
    screens: Vec<Box<dyn Screen>>,
    /// What follows the answer to the open request, and when that was made.
    waiting: Option<(Sequel, Millis)>,
    /// Until the first screen stands, an error ends the app.
    is_starting: bool,
    start_error: Option<Error>,
    helping: bool,
    banner: Option<Banner>,
    is_unsaved: bool,
    pub drawn: Drawn,
    /// Whether the screen may have changed since the last frame's click targets were noted.
    stale: bool,
}

impl Stack {
    pub fn new(context: Context) -> Self {
        let (columns, rows) = chrome::LEAST_SIZE;
        Self {
            context,
            area: Rect::new(0, 0, columns, rows),
            screens: Vec::new(),
            waiting: None,
            is_starting: true,
            start_error: None,
            helping: false,
            banner: None,
            is_unsaved: false,
            drawn: Drawn::default(),
            stale: true,
        }
    }

    pub fn start(&mut self, start: Start) {
        let (behind, first) = screens::first(start, &mut self.context);
        self.screens = behind;
        self.follow(first);
    }

    pub fn take_start_error(&mut self) -> Option<Error> {
        self.start_error.take()
    }

    #[cfg(test)]
    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn resize(&mut self, area: Rect) {
        (self.area, self.stale) = (area, true);
    }

    pub fn is_stale(&self) -> bool {
        self.stale
    }

    pub fn waiting_since(&self) -> Option<Millis> {
        self.waiting.as_ref().map(|(_, since)| *since)
    }

    /// Whether the host has yet to answer something.
    pub fn is_busy(&self) -> bool {
        self.waiting.is_some() || self.context.open_jobs > 0
    }

    pub fn resumed_by(&self) -> Option<String> {
        self.screens.iter().rev().find_map(|screen| screen.resumed_by())
    }

    /// Catches up with the clock.
    pub fn advance(&mut self, clock: Clock) {
        (self.context.now, self.context.today) = (clock.millis, clock.today);
        if !self.is_banner_held() {
            self.banner.take_if(|banner| banner.until <= clock.millis);
        }
        let is_running = !self.is_covered();
        if let Some(screen) = self.screens.last_mut().filter(|_| is_running) {
            screen.advance(&mut self.context);
        }
        if self.is_banner_held()
            && let Some(banner) = &mut self.banner
        {
            banner.until = clock.millis + NEWS_SHOWS;
        }
    }

    fn is_banner_held(&self) -> bool {
        self.banner.as_ref().is_some_and(|banner| banner.can_wait)
            && self.screens.last().is_some_and(|it| it.is_in_play())
    }

    pub fn interrupt(&mut self) {
        if let Some(screen) = self.screens.last_mut() {
            screen.interrupt(&mut self.context);
        }
    }

    pub fn pause_if_covered(&mut self) {
        if self.is_covered() {
            self.interrupt();
        }
    }

    pub fn warn(&mut self, text: String) {
        let until = self.context.now + WARNING_SHOWS;
        self.banner = Some(Banner {
            text: format!("Warning: {text}"),
            ink: Ink::Bad,
            until,
            can_wait: false,
        });
    }

    pub fn interest(&self) -> Option<Interest> {
        self.screens.last()?.interest()
    }

    pub fn hear(&mut self, news: News) {
        let is_shown = self.screens.last().is_some_and(|screen| screen.shows(&news));
        let (can_wait, now) = (!matches!(news, News::Announcement(_)), self.context.now);
        let words = match news {
            News::Town(news) => {
                let words = self.context.town.as_mut().and_then(|town| town.hear(news, now));
                self.screens.iter_mut().for_each(|screen| screen.overhear(&mut self.context));
                self.move_on();
                words
            }
            News::Announcement(text) => Some(format!("From the host: {text}")),
            news => {
                let words = match &news {
                    News::Challenged(name) => {
                        Some(format!("{name} challenges you. Accept under Online."))
                    }
                    _ => None,
                };
                if let Some(screen) = self.screens.last_mut() {
                    screen.hear(news, &mut self.context);
                }
                self.move_on();
                words
            }
        };
        if let Some(text) = words.filter(|_| !is_shown) {
            self.banner = Some(Banner { text, ink: Ink::Cool, until: now + NEWS_SHOWS, can_wait });
            // It would lie under a notice, which stays until a key is pressed.
            self.context.notice = None;
        }
        self.stale = true;
    }

    fn move_on(&mut self) {
        if let Some(screen) = self.screens.last_mut().filter(|_| self.waiting.is_none()) {
            let nav = screen.move_on(&mut self.context);
            if !matches!(nav, Nav::Stay) {
                // What follows is a game, which needs the keys.
                self.context.town.iter_mut().for_each(|town| town.draft = None);
                self.follow(nav);
            }
        }
    }

    fn draft(&self) -> Option<&Draft> {
        self.context.town.as_ref()?.draft.as_ref()
    }

    /// Returns `None` for an intent that is not about talking.
    fn talk(&mut self, intent: &Intent) -> Option<Nav> {
        let channel = self.screens.last()?.channel(&self.context);
        let town = self.context.town.as_mut()?;
        if town.draft.is_none() {
            town.begin_line(Address::Channel(channel.filter(|_| *intent == Intent::Act(SAY))?));
            return Some(Nav::Stay);
        }
        let typed = draft::react(intent, town);
        Some(typed.map_or(Nav::Stay, |(address, text)| Nav::Town(TownWay::Send(address, text))))
    }

    pub fn set_save_fault(&mut self, fault: Option<String>) {
        (self.is_unsaved, self.banner) = (fault.is_some(), None);
        if let Some(text) = fault {
            self.warn(text);
        }
    }

    pub fn receive(&mut self, mut answer: Answer) {
        self.stale = true;
        let Answer(Payload::Replied(reply)) = answer else {
            self.context.open_jobs = self.context.open_jobs.saturating_sub(1);
            for screen in &mut self.screens {
                screen.receive(&mut answer, &mut self.context);
            }
            return self.move_on();
        };
        if let Some((sequel, _)) = self.waiting.take() {
            let front = self.screens.last_mut().map(|screen| &mut **screen);
            let is_granted = reply.is_ok();
            let nav = sequel(reply, front, &mut self.context);
            self.follow(nav);
            if is_granted {
                self.move_on();
            }
        }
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
            Some(_) if self.draft().is_some() => draft::guide(),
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

    /// Returns where the screen's cursor was, if all that the input did was move it.
    /// With `is_as_drawn`, nothing else has changed since the last whole frame.
    pub fn handle(&mut self, input: Input, is_as_drawn: bool) -> Option<usize> {
        let intent = self.intent_of(input, is_as_drawn).filter(|_| !self.is_too_small())?;
        // The pointer needs the click targets of a whole frame.
        let may_retouch = matches!(intent, Intent::Act(_)) && self.is_bare();
        self.context.moved_from = None;
        self.react(&intent);
        self.context.moved_from.filter(|_| may_retouch && self.is_bare())
    }

    /// Does at once what is not a screen's to answer.
    fn intent_of(&mut self, input: Input, is_as_drawn: bool) -> Option<Intent> {
        match input {
            Input::Key(key) => {
                self.context.key_releases |= key.released;
                let drawn = self.drawn.notes.find().filter(|_| is_as_drawn);
                let guide = drawn.map_or_else(|| Cow::Owned(self.guide()), Cow::Borrowed);
                return input::of_key(key, &guide, &self.context.settings.keymap);
            }
            Input::Mouse(mouse) => return input::of_mouse(mouse, &self.drawn.targets),
            Input::Paste(text) => return self.is_typing().then_some(Intent::Paste(text)),
            Input::Quit => self.context.quit(),
            Input::Suspend if self.context.can_suspend => {
                self.interrupt();
                self.context.effects.push(Effect::Suspend);
            }
            Input::Suspend => self.context.refuse("There is no shell here to go back to."),
            Input::FocusLost => self.interrupt(),
            Input::Redraw => {}
        }
        None
    }

    pub fn react(&mut self, intent: &Intent) {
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
        if let Some(nav) = self.talk(intent) {
            return self.follow(nav);
        }
        let Some(screen) = self.screens.last_mut() else { return };
        let (before, in_play) = (self.context.effects.len(), screen.is_in_play());
        let nav = screen.react(intent, &mut self.context);
        // Menus answer every key in sound, unless the key has a sound of its own.
        let sounded = self.context.effects[before..].iter().any(|e| matches!(e, Effect::Sound(_)));
        match intent {
            _ if in_play || sounded => {}
            Intent::Act(CONFIRM) | Intent::Click(_) => self.context.sound(Cue::Confirm),
            Intent::Act(_) | Intent::Digit(_) => self.context.sound(Cue::Select),
            _ => {}
        }
        self.follow(nav);
    }

    fn follow(&mut self, nav: Nav) {
        match nav {
            Nav::Stay => self.is_starting = false,
            Nav::Open(next) => {
                self.banner.take_if(|banner| banner.can_wait);
                self.screens.push(next);
                self.refresh_front();
            }
            Nav::Replace(next) => {
                self.close_front();
                self.follow(Nav::Open(next));
            }
            Nav::Close => {
                self.close_front();
                self.refresh_front();
            }
            Nav::CloseThen(next) => {
                self.close_front();
                self.follow(*next);
            }
            Nav::Town(way) => {
                let nav = screens::open_town(way, &mut self.context);
                self.follow(nav);
            }
            Nav::Fail(error) if self.draft().is_some() => self.context.refuse(error),
            Nav::Watch(name) => self.follow(screens::watch_replay(name)),
            Nav::Review(arcade, names) => {
                let nav = screens::open_review(arcade, names, &mut self.context);
                self.follow(nav);
            }
            Nav::Settings => self.follow(screens::open_settings()),
            Nav::Ask(request, sequel) => {
                self.context.effects.push(Effect::Ask(request));
                self.waiting = Some((sequel, self.context.now));
            }
            Nav::Fail(error) => match self.screens.last_mut().filter(|_| !self.is_starting) {
                Some(screen) => screen.fail(error, &mut self.context),
                None => self.start_error = Some(error),
            },
        }
    }

    fn refresh_front(&mut self) {
        match self.screens.last_mut() {
            Some(screen) => {
                let nav = screen.refresh(&mut self.context);
                self.follow(nav);
            }
            None => self.context.quit(),
        }
    }

    fn close_front(&mut self) {
        if let Some(mut screen) = self.screens.pop() {
            screen.close(&mut self.context);
        }
    }

    pub fn close_all(&mut self) {
        self.waiting = None;
        while !self.screens.is_empty() {
            self.close_front();
        }
    }

    pub fn mix(&self) -> Mix {
        let tune = self.screens.iter().rev().find_map(|screen| {
            let name = screen.music()?.to_owned();
            Some(Tune { name, folder: screen.world_folder().map(ToOwned::to_owned) })
        });
        Mix::new(tune, &self.context.settings)
    }

    /// When something next happens by itself.
    pub fn deadline(&self) -> Option<Millis> {
        let screen = self.screens.last().filter(|_| !self.is_covered());
        // An animation that is due waits for the next frame, which the host may be skipping.
        let wake = self.drawn.wake.filter(|&wake| wake > self.context.now);
        screen.and_then(|screen| screen.deadline()).into_iter().chain(wake).min()
    }

    /// Takes whatever is laid over the screens, for the plain mode to tell once.
    pub fn take_messages(&mut self) -> Vec<String> {
        let alerts = self.context.alerts.drain(..).map(|it| format!("{}: {}", it.title, it.text));
        alerts
            .chain(self.context.notice.take())
            .chain(self.banner.take().map(|it| it.text))
            .collect()
    }
}
