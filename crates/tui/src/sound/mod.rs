//! Music and effects: note data, a small synthesiser, and the desk that mixes them.

mod desk;
mod library;
mod score;
mod synth;
#[cfg(test)]
mod tests;

pub use desk::{Desk, Mix, Order};
pub use library::{Tune, check_music};

/// Frames a second. A frame is a left and a right sample.
pub const RATE: u32 = 44_100;
