//! `replay` with no terminal: runs a recording and prints the verdict as JSON, or shrinks it.

use std::path::Path;

use serde_json::{Value, json};
use vindication_core::replay::Recording;

use super::output::{complain, print_json, print_text};
use crate::disk;
use crate::error::Error;
use crate::signals::quietly;

/// With `pin_to`, also writes the inputs there as a self-contained recording.
pub fn run(file: &Path, world: Option<&Path>, pin_to: Option<&Path>) -> Result<bool, Error> {
    let verdict = replay(file, world, pin_to).unwrap_or_else(|error| match error {
        Error::Replay(fault) => json!({"ok": false, "line": fault.line, "error": fault.error}),
        other => json!({"ok": false, "line": 0, "error": other.to_string()}),
    });
    print_json(&verdict).map(|()| verdict["ok"] == true)
}

fn read(file: &Path, world: Option<&Path>) -> Result<Recording, Error> {
    let edited = world.map(vindication_files::load).transpose()?;
    Ok(Recording::read(file, edited.map(|loaded| loaded.world().clone()))?)
}

pub fn shrink(file: &Path, world: Option<&Path>, out: &Path) -> Result<(), Error> {
    disk::check_replaceable(out, Some(file))?;
    let recording = read(file, world)?;
    let fault = quietly(|| recording.test()).err().ok_or(Error::NothingFails)?;
    let text = quietly(|| recording.shrunk()).ok_or(Error::NothingFails)?;
    disk::replace(out, &text)?;
    print_text(&format!(
        "Wrote {}: {} lines, which end in this fault.\n{}",
        out.display(),
        text.lines().count(),
        fault.error
    ))
}

fn replay(file: &Path, world: Option<&Path>, pin_to: Option<&Path>) -> Result<Value, Error> {
    let recording = read(file, world)?;
    let play = recording.run(|_, _| {})?;
    if let Some(path) = pin_to {
        disk::check_replaceable(path, Some(file))?;
        disk::replace(path, &recording.pinned()?)?;
    }
    let mut verdict = json!({"ok": true, "commands": recording.commands(), "state": play.state()});
    if let Some(warning) = recording.warning() {
        complain(&format!("warning: {warning}"));
        verdict["warning"] = warning.into();
    }
    Ok(verdict)
}
