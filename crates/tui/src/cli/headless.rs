//! `replay --headless`: runs a recording and prints the verdict as JSON.

use std::path::Path;

use serde_json::{Value, json};
use vindication_core::replay::Recording;

use super::output::{complain, print_json};
use crate::disk;
use crate::error::Error;

/// With `pin_to`, also writes the inputs there as a self-contained recording.
pub fn run(file: &Path, world: Option<&Path>, pin_to: Option<&Path>) -> Result<bool, Error> {
    let verdict = replay(file, world, pin_to).unwrap_or_else(|error| match error {
        Error::Replay(fault) => json!({"ok": false, "line": fault.line, "error": fault.error}),
        other => json!({"ok": false, "line": 0, "error": other.to_string()}),
    });
    print_json(&verdict).map(|()| verdict["ok"] == true)
}

fn replay(file: &Path, world: Option<&Path>, pin_to: Option<&Path>) -> Result<Value, Error> {
    let edited = world.map(vindication_files::load).transpose()?;
    let recording = Recording::read(file, edited.map(|loaded| loaded.world().clone()))?;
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
