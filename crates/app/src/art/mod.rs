//! Pictures, read from data: sprites, scenes and portraits. `docs/art.md` has the format.

mod bitmap;
mod built_in;
mod depth;
mod error;
mod gallery;
mod library;
mod logo;
mod paint;
mod raster;
mod render;
mod scenery;
mod script;
mod sixteen;
mod sprite;
mod stamping;
mod stand_in;
#[cfg(test)]
mod tests;
mod tiles;
mod view;

pub use error::ArtError;
pub use gallery::{Gallery, Subject};
pub use library::{LARGEST_PICTURE, built_in_names, check_picture, is_file_name};
pub use sprite::{Sprite, sprite};
