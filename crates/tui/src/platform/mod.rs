//! The world outside: the terminal, signals, the disk and the loudspeaker.

pub mod audio;
pub mod disk;
pub mod listeners;
pub mod presenter;
pub mod terminal;
