//! What screens may ask to have written.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};

use vindication_core::adventure::Progress;
use vindication_core::games::{Difficulty, GameKind};
use vindication_core::replay::Header;
use vindication_core::save::{SaveSlot, Score};

use crate::settings::Settings;

pub type SharedSlot = Arc<Mutex<SaveSlot>>;

#[derive(Debug)]
pub enum Job {
    Save {
        slot: SharedSlot,
        progress: Box<Progress>,
    },
    Checkpoint {
        slot: SharedSlot,
        before: String,
        progress: Box<Progress>,
    },
    Record {
        path: PathBuf,
        header: Option<Box<Header>>,
    },
    Append {
        path: PathBuf,
        text: String,
    },
    Settings(Box<Settings>),
    Score {
        game: GameKind,
        mode: String,
        difficulty: Difficulty,
        score: Score,
    },
    ResetScores(GameKind),
    /// Answers once every earlier job is done.
    Report(Sender<()>),
}
