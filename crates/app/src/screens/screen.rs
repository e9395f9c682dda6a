//! What every screen provides, and where it can lead.

use std::any::Any;
use std::path::Path;

use crate::context::Context;
use crate::error::Error;
use crate::host::online::{Interest, News};
use crate::host::town::Channel;
use crate::host::{Answer, HostError, Reply, Request};
use crate::input::{Guide, Intent};
use crate::town_view::Address;
use crate::ui::{Millis, Painter, Rect};

pub trait Screen: Any + Send {
    fn guide(&self) -> Guide;

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav;

    /// `area` is at least 80 by 23. Notices cover its last row.
    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context);

    /// Draws over the last frame only what has changed since the cursor was on `from`, by the
    /// notes that the frame left. `None` has it drawn whole instead.
    fn retouch(&self, _from: usize, _painter: &mut Painter, _context: &Context) -> Option<()> {
        None
    }

    /// The screen has come to the front, and may ask the host for what it shows.
    fn refresh(&mut self, _context: &mut Context) -> Nav {
        Nav::Stay
    }

    /// What the screen led to could not be opened.
    fn fail(&mut self, error: Error, context: &mut Context) {
        context.alert(self.guide().title, error);
    }

    /// When `advance` next has something to do.
    fn deadline(&self) -> Option<Millis> {
        None
    }

    /// Catches up with the clock. Called before every message.
    fn advance(&mut self, _context: &mut Context) {}

    /// The player can no longer see or steer it, so whatever runs must pause.
    fn interrupt(&mut self, _context: &mut Context) {}

    /// Some screen's `Context::compute` is done. `Answer::take` tells whether it was this one's.
    fn receive(&mut self, _answer: &mut Answer, _context: &mut Context) {}

    /// What it wants a server to tell it of, while it is in front.
    fn interest(&self) -> Option<Interest> {
        None
    }

    fn hear(&mut self, _news: News, _context: &mut Context) {}

    /// Whether it tells the player this news itself, so that no banner need.
    fn shows(&self, _news: &News) -> bool {
        false
    }

    /// The town has changed. Every screen is told, in front or not.
    fn overhear(&mut self, _context: &mut Context) {}

    /// Where the screen in front leads by itself, after any news or answer.
    fn move_on(&mut self, _context: &mut Context) -> Nav {
        Nav::Stay
    }

    /// Who hears what the player says from here, if they can speak.
    fn channel(&self, _context: &Context) -> Option<Channel> {
        None
    }

    /// The screen is going away, and stores what it has not yet.
    fn close(&mut self, _context: &mut Context) {}

    /// The server's command that opens this screen again; `None` leaves it to the screen behind.
    fn resumed_by(&self) -> Option<String> {
        None
    }

    /// Whether keys are steering a game, which makes its own sounds.
    fn is_in_play(&self) -> bool {
        false
    }

    /// The piece to play; `None` keeps that of the screen behind.
    fn music(&self) -> Option<&str> {
        None
    }

    /// Where the piece is, if it is a world's own.
    fn world_folder(&self) -> Option<&Path> {
        None
    }
}

/// Where an intent leads.
#[must_use]
pub enum Nav {
    Stay,
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Close,
    /// Closes a question, and does what its answer asks from the screen behind.
    CloseThen(Box<Nav>),
    /// Opens the settings, which list other screens' keys, so those screens cannot import them.
    Settings,
    /// Into the town, whose screens lead back to the adventure's, which so cannot import them.
    Town(TownWay),
    /// Opens a recording by name. The viewer leads to the arcade, which so cannot import it.
    Watch(String),
    /// Opens the review of a game of Forest Wars, which leads to the arcade too.
    Review(Box<vindication_core::Arcade>, Option<[String; 2]>),
    /// Input waits until the host has answered.
    Ask(Request, Sequel),
    Fail(Error),
}

pub enum TownWay {
    Pages,
    Person(String),
    /// A line that has been typed.
    Send(Address, String),
}

/// [`Nav::Open`] or [`Nav::Replace`], for a screen that takes some asking to make.
pub type Show = fn(Box<dyn Screen>) -> Nav;

type Replied = Result<Box<dyn Any + Send>, HostError>;

/// What follows a request, given its answer and the screen in front.
pub type Sequel = Box<dyn FnOnce(Replied, Option<&mut dyn Screen>, &mut Context) -> Nav + Send>;

impl Nav {
    pub fn open(screen: impl Screen) -> Nav {
        Nav::Open(Box::new(screen))
    }

    /// Asks the host, and goes on with the answer. Any error goes to [`Screen::fail`].
    pub fn ask<T: Send + 'static>(
        request: impl FnOnce(Reply<T>) -> Request,
        then: impl FnOnce(T, &mut Context) -> Result<Nav, Error> + Send + 'static,
    ) -> Nav {
        Self::asking(request, |answer, _, context| then(answer, context))
    }

    /// Asks the host for something that `S`, the screen in front, is to keep.
    pub fn fetch<S: Screen, T: Send + 'static>(
        request: impl FnOnce(Reply<T>) -> Request,
        keep: impl FnOnce(&mut S, T, &mut Context) -> Nav + Send + 'static,
    ) -> Nav {
        Self::asking(request, |answer, front, context| {
            let screen = front.and_then(|screen| (screen as &mut dyn Any).downcast_mut());
            Ok(keep(screen.expect("the screen that asked is still in front"), answer, context))
        })
    }

    fn asking<T: Send + 'static>(
        request: impl FnOnce(Reply<T>) -> Request,
        then: impl FnOnce(T, Option<&mut dyn Screen>, &mut Context) -> Result<Nav, Error>
        + Send
        + 'static,
    ) -> Nav {
        let sequel: Sequel = Box::new(|replied, front, context| {
            let answer =
                replied.map(|any| *any.downcast().expect("a reply has its request's type"));
            answer
                .map_err(Error::from)
                .and_then(|it| then(it, front, context))
                .unwrap_or_else(Nav::Fail)
        });
        Nav::Ask(request(Reply::new()), sequel)
    }
}
