//! Pictures, read from data: sprites, scenes and portraits. `docs/art.md` has the format.

mod canvas;
mod depth;
mod gallery;
mod library;
mod logo;
mod paint;
mod render;
mod scenery;
mod script;
mod sprite;
mod stamping;
mod stand_in;
#[cfg(test)]
mod tests;
mod tiles;

pub use gallery::Gallery;
pub use library::check;
pub use sprite::{Sprite, sprite};
