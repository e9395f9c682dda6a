//! The screens of The Vindication, for any host.
//!
//! A host gives an [`App`] each [`Message`], performs its [`Effect`]s, and sends its frames to a
//! terminal. The app itself touches no terminal, file, clock, environment or thread, so any
//! number can live in one process.

mod app;
mod art;
mod canvases;
mod context;
mod editing;
mod error;
mod host;
mod input;
mod look;
mod mix;
mod output;
mod recorded_play;
mod screens;
mod settings;
mod stack;
#[cfg(test)]
mod tests;
mod town_view;
mod ui;
mod worlds;

pub use app::App;
pub use art::{ArtError, LARGEST_PICTURE, check_picture, is_file_name};
pub use host::*;
pub use look::{Capabilities, Theme};
pub use mix::{Mix, Tune};
#[doc(hidden)]
pub use output::poster;
pub use output::{ENTER_SCREEN, LEAVE_SCREEN};
pub use settings::{Settings, SettingsChange};
pub use ui::PictureCache;
#[doc(hidden)]
pub use ui::text::width as columns_of;
pub use ui::text::{id_from, printable, sentence};
pub use worlds::{Cover, LoadedWorld};
