//! The screens. They form a stack, and only the one in front is drawn and steered.

pub mod adventure;
pub mod arcade;
mod keys;
mod load;
mod name_prompt;
mod picker;
mod replays;
mod settings;
mod shell;
pub mod title;
pub mod viewer;

use std::path::Path;

use crate::context::Context;
use crate::input::{Guide, Intent};
use crate::ui::{Millis, Painter, Rect};

/// Where an intent leads.
pub enum Nav {
    Stay,
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Close,
}

impl Nav {
    pub fn open(screen: impl Screen + 'static) -> Nav {
        Nav::Open(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Nav {
        Nav::Replace(Box::new(screen))
    }
}

pub trait Screen {
    fn guide(&self) -> Guide;

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav;

    /// `area` is at least 80 by 23. Notices cover its last row.
    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context);

    /// The screen has come to the front, and reads what it shows from the disk.
    fn refresh(&mut self, _context: &mut Context) {}

    /// When `advance` next has something to do.
    fn deadline(&self) -> Option<Millis> {
        None
    }

    /// Catches up with the clock. Called before every message.
    fn advance(&mut self, _context: &mut Context) {}

    /// The player can no longer see or steer it, so whatever runs must pause.
    fn interrupt(&mut self, _context: &mut Context) {}

    /// The computer has found the move that was asked for under `ticket`.
    fn take_thought(&mut self, _ticket: u64, _action: Option<&serde_json::Value>, _: &mut Context) {
    }

    /// The screen is going away, and stores what it has not yet.
    fn close(&mut self, _context: &mut Context) {}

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
