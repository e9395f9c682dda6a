//! Why the program ends with the status 1.

use std::io;
use std::path::PathBuf;

use vindication_app::Failure;
use vindication_core::Refusal;
use vindication_core::replay::Fault;
use vindication_files::BrokenWorld;

use crate::disk::RecordingError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("There is no home folder; set VINDICATION_HOME to a folder.")]
    NoHome,
    #[error(
        "The game needs a terminal, but its input or output is redirected. --plain plays through a pipe."
    )]
    Redirected,
    #[error(
        "The game needs a terminal that can move its cursor, but TERM is dumb. --plain needs none."
    )]
    DumbTerminal,
    #[error("The terminal failed: {0}")]
    Terminal(io::Error),
    #[error("Could not write the output: {0}")]
    Output(io::Error),
    #[error("Could not write a world in {}: {source}", .folder.display())]
    NewWorld { folder: PathBuf, source: io::Error },
    #[error("Could not write {}: {source}", .file.display())]
    Pack { file: PathBuf, source: Box<dyn std::error::Error + Send + Sync> },
    #[error("Could not install it: {0}")]
    Install(Box<dyn std::error::Error + Send + Sync>),
    #[error("{} cannot be read: {source}", .path.display())]
    Unreadable { path: PathBuf, source: io::Error },
    #[error("No test was found. A test is a file whose name ends in .jsonl.")]
    NoTests,
    #[error("Nothing in it fails, so there is nothing to shrink.")]
    NothingFails,
    #[error("{} is no folder with a world.json. `vindication new DIR` starts one; a zip file must be unpacked first.", .0.display())]
    NothingToEdit(PathBuf),
    #[error("The last of your progress is not saved. {0}")]
    Unsaved(String),
    #[error("The game {report}{}", what_led_to_it(.recording))]
    Panicked { report: String, recording: Option<PathBuf> },
    #[error("{0}")]
    NoWalkthrough(String),
    #[error(transparent)]
    App(#[from] Failure),
    #[error(transparent)]
    World(#[from] BrokenWorld),
    #[error(transparent)]
    Replay(#[from] Fault),
    #[error(transparent)]
    Recording(#[from] RecordingError),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

fn what_led_to_it(recording: &Option<PathBuf>) -> String {
    let named =
        |path: &PathBuf| format!("\nThis recording shows what led to it: {}", path.display());
    recording.as_ref().map(named).unwrap_or_default()
}
