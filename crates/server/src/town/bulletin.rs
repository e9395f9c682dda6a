//! What happens in town. Every node applies each bulletin to its own picture of the whole.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use vindication_app::online::{MatchId, Rated};
use vindication_app::town::{Invitation, Line, Person};
use vindication_core::games::GameKind;

use crate::db::{AccountId, Login};

pub type NodeId = i64;
/// A place, and the number of a group there.
pub type Room = (String, u32);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Wish {
    ByRating,
    Room(String),
    Player(AccountId),
}

/// What the screen in front is about, where others need to know.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Pursuit {
    /// With when the wait began, in Unix milliseconds.
    Seek(Wish, i64),
    Match(MatchId),
    PartyCase,
}

/// One login, as every node knows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Presence {
    pub login: Login,
    pub node: NodeId,
    pub person: Arc<Person>,
    pub rated: Rated,
    pub is_muted: bool,
    pub room: Option<Room>,
    pub pursuit: Option<Pursuit>,
    /// An arcade round in play, and the name of its recording.
    pub round: Option<(GameKind, String)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Audience {
    Room(Room),
    Town,
    Accounts(Vec<AccountId>),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Word {
    Invited(Invitation),
    Rival(String),
    Challenged(String),
}

/// Something of an account's that is in the database, and can be read again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Matter {
    Circle,
    Table,
    Party,
    Deals,
}

impl Matter {
    pub const ALL: [Matter; 4] = [Matter::Circle, Matter::Table, Matter::Party, Matter::Deals];
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Bulletin {
    Here(Box<Presence>),
    Gone(Login),
    /// Asks a login to save and go.
    MakeWay(Login),
    Said {
        from: AccountId,
        to: Audience,
        line: Arc<Line>,
    },
    Word {
        from: AccountId,
        to: AccountId,
        word: Word,
    },
    /// These three only say that rows have changed. One that is lost is made up for by reading
    /// the rows again.
    Changed(Vec<AccountId>, Matter),
    Match(MatchId),
    Week,
}
