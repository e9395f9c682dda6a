//! Colours, themes, and what the player's terminal can show of them.

mod capabilities;
mod colour;
mod theme;

pub use capabilities::Capabilities;
pub use colour::{Depth, Rgb};
pub use theme::{Ink, Look, Theme};
