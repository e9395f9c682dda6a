//! Music and effects: where they come from, a mixer, and the thread that plays them.

mod library;
mod mixer;
mod speaker;
#[cfg(test)]
mod tests;

pub use library::check_music;
pub use speaker::Audio;
use vindication_music::RATE;
pub use vindication_music::piece_names;
