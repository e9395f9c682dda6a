//! The seam between the app and whatever hosts it: all that goes in, and all that comes out.

mod answer;
mod launch;
#[doc(hidden)]
pub mod online;
mod request;
#[doc(hidden)]
pub mod town;
#[doc(hidden)]
pub mod workshop;
mod write;

pub use answer::{Answer, HostError, Job, Reply};
pub(crate) use answer::{Payload, Ticket};
use jiff::civil::Date;
pub use launch::{Launch, Medium, Start};
pub use request::{OfferedWorld, OpenedPlayer, RecordingEntry, Request, SavedPlayer};
use vindication_core::Cue;
pub use write::{Claim, RecordingId, RecordingStart, Write};
pub(crate) use write::{Opening, arcade_game};

/// The host's time, which comes with every message.
#[derive(Debug, Clone, Copy)]
pub struct Clock {
    /// Since any fixed moment. It never runs backwards.
    pub millis: u64,
    /// The player's own date.
    pub today: Date,
}

#[derive(Debug)]
#[non_exhaustive]
pub enum Message {
    /// Keys, clicks and pastes as a terminal sends them, cut anywhere.
    Input(Vec<u8>),
    /// The window's columns and rows. The next frame repaints all of it.
    Resize(u16, u16),
    /// The app's deadline has come.
    Time,
    /// The player cannot see the screen, so whatever runs must pause.
    Hidden,
    /// What came of a [`Request`] or a [`Job`].
    Answer(Answer),
    Warning(String),
    /// Why saving has begun to fail; `None` when it works again.
    SaveFault(Option<String>),
    /// Why there is no sound; `None` when there is again.
    Silence(Option<String>),
    #[doc(hidden)]
    News(online::News),
    /// Asks the app to store everything and exit.
    Quit,
}

/// Something for the host to do. None needs to be done before the host goes on, but a request
/// must see every write that came before it.
#[derive(Debug)]
#[non_exhaustive]
pub enum Effect {
    Sound(Cue),
    /// The player's input waits until this is answered.
    Ask(Request),
    Store(Write),
    /// Slow work for another thread. Input goes on meanwhile.
    Compute(Job),
    #[doc(hidden)]
    Town(town::TownAct),
    /// Give the terminal back until the player returns.
    Suspend,
    /// The last effect.
    Exit(Result<(), Failure>),
}

/// Why an app has ended without being asked to.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// What the [`Start`] names could not be opened.
    #[error("{0}")]
    CannotStart(Box<dyn std::error::Error + Send + Sync>),
    #[error("The game panicked: {0}")]
    Panicked(String),
}
