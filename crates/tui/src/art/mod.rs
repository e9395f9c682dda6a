//! Pictures, read from data: sprites, scenes and portraits.

mod gallery;
mod sprite;

pub use gallery::{Gallery, check};
pub use sprite::{Sprite, sprite};
