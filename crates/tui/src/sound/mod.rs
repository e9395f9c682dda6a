//! Music and effects: note data, a small synthesiser, a mixer, and the thread that plays them.

mod instrument;
mod library;
mod mixer;
mod notes;
mod speaker;
mod synth;
#[cfg(test)]
mod tests;

pub use library::{check_music, piece_names};
pub use speaker::Audio;

/// Frames a second. A frame is a left and a right sample.
const RATE: u32 = 44_100;
