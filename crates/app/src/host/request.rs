//! What screens may ask a host to read.

use jiff::civil::DateTime;
use vindication_core::adventure::Progress;
use vindication_core::cases::CaseLog;
use vindication_core::replay::Recording;
use vindication_core::save::{ArcadeLog, PlayerId, Scores};

use super::answer::{Answer, HostError, Payload, Reply};
use super::online::OnlineRequest;
use super::workshop::WorkshopRequest;
use super::write::Claim;
use crate::worlds::LoadedWorld;

/// An app has at most one open. The host answers it once, whenever it can.
#[derive(Debug)]
#[non_exhaustive]
pub enum Request {
    /// The most recently saved first.
    PlayerNames(Reply<Vec<PlayerId>>),
    /// The most recently saved first.
    Players(Reply<Vec<SavedPlayer>>),
    /// Claims a player, who may be new, and reads their save.
    OpenPlayer(PlayerId, Reply<OpenedPlayer>),
    /// The topic of each decision and the progress before it, earliest first.
    Checkpoints(PlayerId, Reply<Vec<(String, Progress)>>),
    DeletePlayer(PlayerId, Reply<()>),
    Scores(Reply<Scores>),
    /// The cases that were played outside any adventure.
    Cases(Reply<CaseLog>),
    /// What the arcade remembers besides its scores.
    Arcade(Reply<ArcadeLog>),
    /// Newest first.
    Recordings(Reply<Vec<RecordingEntry>>),
    /// By the name in its entry, or in a score.
    Recording(String, Reply<Recording>),
    /// The recording that [`Write::Unfinished`](super::Write::Unfinished) kept under this key.
    Unfinished(String, Reply<Option<Recording>>),
    /// Every world that can be played, as it now stands. The first is the default.
    Worlds(Reply<Vec<OfferedWorld>>),
    #[doc(hidden)]
    Online(OnlineRequest),
    #[doc(hidden)]
    Workshop(WorkshopRequest),
}

impl Request {
    /// For a host that cannot answer, or does not know the request.
    pub fn refuse(self, error: HostError) -> Answer {
        Answer(Payload::Replied(Err(error)))
    }
}

#[derive(Debug)]
pub struct SavedPlayer {
    pub id: PlayerId,
    pub progress: Result<Progress, HostError>,
}

#[derive(Debug)]
pub struct OpenedPlayer {
    /// As it was first written.
    pub id: PlayerId,
    pub claim: Claim,
    /// `None` for a new player.
    pub progress: Option<Progress>,
    /// Says that a backup had to be used, and why.
    pub notice: Option<String>,
}

#[derive(Debug)]
pub struct RecordingEntry {
    pub name: String,
    /// When it began and its label, if the game named it.
    pub made: Option<(DateTime, String)>,
    pub bytes: u64,
}

#[derive(Debug, Clone)]
pub struct OfferedWorld {
    /// Tells it from the others, as its folder's name does. Empty for the built-in world.
    pub name: String,
    pub world: Result<LoadedWorld, HostError>,
}
