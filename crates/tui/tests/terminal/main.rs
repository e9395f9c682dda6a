//! The real program, in a real pseudo-terminal and on the command line.
#![cfg(unix)]

mod command_line;
mod editing;
mod ferry;
mod files;
mod input;
mod plain;
mod session;
mod sharing;
mod survival;
mod testing;
mod window;
