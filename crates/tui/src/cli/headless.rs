//! `replay --headless`: runs a recording and prints the verdict as JSON.

use std::path::Path;

use serde_json::{Value, json};
use vindication_core::replay::{Fault, Recording};

use super::print;
use crate::screens::adventure::load_world;

/// With `pin_to`, also writes the inputs there as a self-contained recording.
pub fn run(file: &Path, world: Option<&Path>, pin_to: Option<&Path>) -> bool {
    let verdict = replay(file, world, pin_to);
    print(verdict.as_ref().unwrap_or_else(|failure| failure));
    verdict.is_ok()
}

fn replay(file: &Path, world: Option<&Path>, pin_to: Option<&Path>) -> Result<Value, Value> {
    let failure = |line: usize, error: String| json!({"ok": false, "line": line, "error": error});
    let at_fault = |fault: Fault| failure(fault.line, fault.error);
    let edited = world.map(|folder| load_world(Some(folder))).transpose();
    let recording =
        Recording::read(file, edited.map_err(|errors| failure(1, errors))?).map_err(at_fault)?;
    let play = recording.run(|_, _| {}).map_err(at_fault)?;
    if let Some(path) = pin_to {
        let written = std::fs::write(path, recording.pinned().map_err(at_fault)?);
        written
            .map_err(|error| failure(1, format!("could not write {}: {error}", path.display())))?;
    }
    let mut verdict = json!({"ok": true, "commands": recording.commands(), "state": play.state()});
    if let Some(warning) = recording.warning() {
        eprintln!("warning: {warning}");
        verdict["warning"] = warning.into();
    }
    Ok(verdict)
}
