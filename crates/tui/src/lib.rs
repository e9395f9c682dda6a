//! The terminal front end of The Vindication.
//!
//! A key travels one way: terminal, message, intent, command, core, events, picture; then
//! effects (sound, save, recording).

mod app;
mod art;
mod canvases;
mod cli;
mod context;
mod event_loop;
mod input;
mod job;
mod platform;
mod screens;
mod settings;
mod sitting;
mod sound;
#[cfg(test)]
mod tests;
mod ui;
mod world_files;

pub use cli::{command, run};
