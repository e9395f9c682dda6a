//! The Vindication in the terminal that started it: the command line, the event loop, the disk and
//! the loudspeaker. The screens are those of `vindication-app`.

mod cli;
mod clock;
mod disk;
mod error;
mod event_loop;
mod mailbox;
mod signals;
mod sound;
mod terminal;

pub use cli::{command, run};
