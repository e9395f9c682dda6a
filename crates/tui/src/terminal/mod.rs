//! The terminal that the program was started in.

mod lines;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io::{self, IsTerminal};

pub use lines::Lines;
pub use system::{Alarm, Terminal, can_suspend, capabilities};

/// Whether the game's input and output are both a terminal.
pub fn is_attached() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}
