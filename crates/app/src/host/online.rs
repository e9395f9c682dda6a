//! The part of the seam that only a server has. It changes together with the server, so it is no
//! part of this crate's stable interface.

use std::sync::Arc;

use jiff::civil::Date;
use serde_json::Value;
use vindication_core::Cue;
use vindication_core::games::{Difficulty, GameKind, Round, Seat};
use vindication_core::save::PlayerId;

use super::answer::Reply;
use super::town::{Card, TownNews, TownRequest};
use crate::worlds::LoadedWorld;

pub type MatchId = i64;

/// Who is at this keyboard.
#[derive(Debug, Clone)]
pub struct Account {
    pub name: String,
    pub is_guest: bool,
    pub card: Card,
    /// That of the town.
    pub world: LoadedWorld,
}

/// A first screen that only a server has.
#[derive(Debug, Clone)]
pub enum OnlineStart {
    /// For a key that is new here: asks for a name, suggesting this one, or for a link code. The
    /// app exits once the key has an account.
    Welcome(String),
    Duel(Seek),
    Watch,
    Match(MatchId),
    /// By its name, as for `Request::Recording`.
    Replay(String),
}

/// Whom a player wants to meet. Two who want each other get a match.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Seek {
    ByRating,
    Room(String),
    Player(String),
}

/// What the screen in front wants to hear of. The server learns of it from `App::interest`, so a
/// player is in a queue, or at a board, exactly while that screen is open.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Interest {
    Lobby,
    Seek(Seek),
    Match(MatchId),
    /// The arcade round of this player.
    Round(String),
    /// The town channel, as it is spoken.
    Talk,
    PartyCase,
}

#[derive(Debug, Clone)]
pub enum News {
    Lobby(Arc<Lobby>),
    Paired(MatchId),
    Match(Box<MatchState>),
    /// More of a watched round's recording. The first has its header.
    Round(String),
    /// Why there will be no more news of the interest.
    Over(String),
    /// These come whatever the interest is.
    Challenged(String),
    Announcement(String),
    Town(TownNews),
}

#[derive(Debug)]
pub enum OnlineRequest {
    Register(PlayerId, Reply<()>),
    /// Adds this key to the account that was given the code.
    Link(String, Reply<()>),
    NewLinkCode(Reply<String>),
    Keys(Reply<Vec<KeyEntry>>),
    /// By its fingerprint.
    RemoveKey(String, Reply<()>),
    DeleteAccount(Reply<()>),
    /// Answered once it is stored.
    Act(MatchId, MatchAct, Reply<()>),
    Ladder(Reply<Vec<Rated>>),
    Profile(String, Reply<Profile>),
    Rankings(Board, Reply<Rankings>),
    Town(TownRequest),
}

#[derive(Debug, Clone)]
pub enum MatchAct {
    Move(Value),
    Resign,
    /// Takes the win from an opponent who has been gone too long.
    Claim,
}

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Rated {
    pub name: String,
    /// `None` for a guest.
    pub rating: Option<i64>,
    pub is_provisional: bool,
}

impl Rated {
    pub fn figure(&self) -> String {
        let doubt = if self.is_provisional { "?" } else { "" };
        self.rating.map_or("guest".into(), |rating| format!("{rating}{doubt}"))
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Lobby {
    pub online: usize,
    /// The best rated of them.
    pub players: Vec<Rated>,
    pub seeking: usize,
    /// Who challenges whom.
    pub challenges: Vec<(String, String)>,
    pub matches: Vec<(MatchId, [Rated; 2])>,
    pub rounds: Vec<(String, GameKind)>,
}

/// A match as it is stored. Its times are in milliseconds, as they stand when it is sent.
#[derive(Debug, Clone)]
pub struct MatchState {
    pub players: [Rated; 2],
    /// `None` for a watcher.
    pub seat: Option<Seat>,
    pub round: Round,
    pub moves: u32,
    /// What the last move caused.
    pub cues: Vec<Cue>,
    pub clocks: [u64; 2],
    /// Whose clock runs.
    pub running: Option<Seat>,
    /// For a player who has gone, how soon their opponent may claim the win.
    pub claim_in: [Option<u64>; 2],
    pub result: Option<MatchResult>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MatchResult {
    /// `None` if both players left.
    pub winner: Option<Seat>,
    pub end: MatchEnd,
    /// `None` if it was not rated.
    pub changes: Option<[i64; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MatchEnd {
    ClosedIn,
    Resigned,
    OutOfTime,
    Left,
}

#[derive(Debug)]
pub struct KeyEntry {
    pub fingerprint: String,
    pub added: Date,
    pub is_in_use: bool,
}

#[derive(Debug)]
pub struct Profile {
    pub player: Rated,
    pub wins: i64,
    pub losses: i64,
    /// The latest that are finished, newest first.
    pub matches: Vec<PastMatch>,
}

#[derive(Debug)]
pub struct PastMatch {
    pub opponent: String,
    pub has_won: Option<bool>,
    pub change: Option<i64>,
    pub date: Date,
    /// For `Request::Recording`.
    pub recording: String,
}

/// What is ranked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Board {
    /// With the id of its mode.
    Game(GameKind, String, Difficulty),
    DailyCase(Difficulty),
}

/// Each player's best, best first.
#[derive(Debug, Default)]
pub struct Rankings {
    pub today: Vec<Ranked>,
    pub all_time: Vec<Ranked>,
}

#[derive(Debug, Clone)]
pub struct Ranked {
    pub name: String,
    pub score: u32,
    pub date: Date,
    /// For `Request::Recording`.
    pub recording: String,
}
