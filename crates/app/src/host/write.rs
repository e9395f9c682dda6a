//! What screens may ask a host to store.

use std::any::Any;
use std::sync::Arc;

use jiff::civil::Date;
use vindication_core::Play;
use vindication_core::adventure::Progress;
use vindication_core::cases::Investigation;
use vindication_core::games::{Difficulty, GameKind};
use vindication_core::replay::Header;
use vindication_core::save::{ArcadeNote, Score};

use crate::settings::SettingsChange;

/// The host's own proof that this app may write one player. The app keeps it while that player is
/// open and sends it with each write, so the player is free again when the last copy is dropped.
pub type Claim = Arc<dyn Any + Send + Sync>;

/// Counts an app's recordings from 1. Only the latest is added to, but in a server's town, where
/// an adventure stays open beneath other plays.
pub type RecordingId = u64;

#[derive(Debug)]
#[non_exhaustive]
pub enum Write {
    /// Of several for one claim, only the last need be written.
    Save {
        claim: Claim,
        progress: Box<Progress>,
    },
    /// The progress as it stands before the decision on this topic.
    Checkpoint {
        claim: Claim,
        before: String,
        progress: Box<Progress>,
    },
    /// `label` is a player's or a game's name.
    BeginRecording {
        id: RecordingId,
        label: String,
        start: RecordingStart,
    },
    Record {
        id: RecordingId,
        text: String,
    },
    /// The round is over or has been left, so there is no more of it to watch.
    EndRound,
    /// Keeps a recording for [`Request::Unfinished`](super::Request::Unfinished), or forgets it.
    Unfinished {
        key: String,
        recording: Option<RecordingId>,
    },
    Settings(SettingsChange),
    /// The host fills in the score's `replay`, with its own name for the recording.
    Score {
        table: (GameKind, String, Difficulty),
        score: Score,
        recording: RecordingId,
    },
    ResetScores(GameKind),
    /// For the host to give to its log's [`enter`](vindication_core::save::ArcadeLog::enter), with
    /// the name that it lists the recording under.
    Arcade {
        note: ArcadeNote,
        recording: RecordingId,
    },
    /// For the host to give to its log's [`enter`](vindication_core::cases::CaseLog::enter).
    Case {
        investigation: Box<Investigation>,
        today: Date,
    },
}

/// What a recording begins with.
#[derive(Debug)]
pub struct RecordingStart(pub(crate) Opening);

#[derive(Debug)]
pub(crate) enum Opening {
    Header(Box<Header>),
    /// The lines of an earlier recording, which this one goes on from, and its arcade game.
    Text(String, Option<GameKind>),
}

impl RecordingStart {
    /// Slow for an adventure, whose whole world is written out, so it is left to the host's thread.
    pub fn text(&self) -> String {
        match &self.0 {
            Opening::Header(header) => header.line(),
            Opening::Text(text, _) => text.clone(),
        }
    }

    /// The game, if this is a round in the arcade.
    pub fn game(&self) -> Option<GameKind> {
        match &self.0 {
            Opening::Header(header) => arcade_game(header.play()),
            Opening::Text(_, game) => *game,
        }
    }
}

pub(crate) fn arcade_game(play: &Play) -> Option<GameKind> {
    if let Play::Arcade(arcade) = play { Some(arcade.game) } else { None }
}
