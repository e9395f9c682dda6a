//! Standard output, for the commands that print.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use vindication_core::is_unprintable;

use crate::error::Error;

/// Writes a line. A reader that has gone, as `head` does, is no fault; a full disk is one.
pub fn print(text: impl Display) -> Result<(), Error> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::Output(error)),
        _ => Ok(()),
    }
}

/// Writes lines that may hold anyone's text.
pub fn print_text(text: &str) -> Result<(), Error> {
    text.lines().try_for_each(|line| print(vindication_app::printable(line)))
}

/// JSON may hold some characters raw that a terminal would obey. Here they are escaped too.
pub fn print_json(json: &serde_json::Value) -> Result<(), Error> {
    let mut escaped = String::new();
    for letter in json.to_string().chars() {
        match is_unprintable(letter) {
            true => escaped += &format!("\\u{:04x}", u32::from(letter)),
            false => escaped.push(letter),
        }
    }
    print(escaped)
}

/// Writes to standard error, which may be gone, where `eprintln!` would panic.
pub fn complain(text: &str) {
    for line in text.lines() {
        writeln!(io::stderr(), "{}", vindication_app::printable(line)).ok();
    }
}
