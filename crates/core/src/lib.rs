//! The rules of The Vindication: no terminal, no audio, no clock.

pub mod bots;
mod buffs;
mod cue;
mod fingerprint;
pub mod games;
mod refusal;
mod rng;
mod tape;

pub use buffs::{Buffs, Stat};
pub use cue::Cue;
pub use refusal::Refusal;

/// The rules' only unit of time.
pub const TICKS_PER_SECOND: u32 = 60;
