//! The rules of The Vindication: no terminal, no audio, no clock.
//!
//! State changes in one way only: [`Play::apply`] takes a [`Command`] and returns [`Event`]s.

pub mod adventure;
pub mod bots;
mod buffs;
pub mod cases;
pub mod check;
mod command;
mod cue;
mod fingerprint;
pub mod games;
mod generated;
mod json;
#[doc(hidden)]
pub mod parallel;
mod play;
mod refusal;
pub mod replay;
mod rng;
pub mod save;
mod syntax_error;
mod text_file;
pub mod world;

pub use buffs::{Buffs, Stat};
pub use command::{Command, Contest, Event};
pub use cue::Cue;
pub use play::{Arcade, Play};
pub use refusal::Refusal;
pub use text_file::is_unprintable;

/// The rules' only unit of time.
pub const TICKS_PER_SECOND: u32 = 60;
