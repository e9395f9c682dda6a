//! The part of the seam by which players meet in a server's town. Like [`online`](super::online)
//! it changes together with the server, which stores some of these types as JSON.

use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use vindication_core::adventure::{Deal, Goods};
use vindication_core::cases::{Investigation, Move};
use vindication_core::games::{Difficulty, GameKind};

use super::answer::Reply;

/// The label of a race's recording. Nobody may watch one, since the rival has the same board.
pub const RACE: &str = "race";

/// Of a table or a party.
pub type MeetingId = i64;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Avatar {
    pub figure: u8,
    pub colour: u8,
}

/// How an account appears in town, and what it wants to hear.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    pub avatar: Avatar,
    pub level: u32,
    /// The furthest that any of its adventures has come. It is compared, and never shown.
    pub chapter: u32,
    pub hides_spoilers: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub card: Card,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Channel {
    Place,
    Town,
    Party,
    /// To the player of this name.
    Whisper(String),
    /// From the game, to one player.
    Notice,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub id: u64,
    pub from: String,
    pub channel: Channel,
    /// For a gesture, what follows the name: "waves".
    pub text: String,
    pub is_gesture: bool,
    /// The speaker's.
    pub chapter: u32,
}

impl Line {
    pub fn from_game(text: &str) -> Self {
        let (from, text) = (String::new(), text.to_owned());
        Self { id: 0, from, channel: Channel::Notice, text, is_gesture: true, chapter: 0 }
    }
}

/// The open adventure.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Whereabouts {
    pub player: String,
    pub place: String,
    /// The number of its latest deal, when it came here.
    pub deals: u64,
}

/// What needs no answer.
#[derive(Debug)]
pub enum TownAct {
    Stand(Option<Whereabouts>),
    Show(Card),
    /// How a race is going, in words for the rival.
    Progress(String),
    Finish(RaceResult),
}

/// Each is answered after the news that it causes.
#[derive(Debug)]
pub enum TownRequest {
    Do(Deed, Reply<()>),
    Profile(String, Reply<Townsman>),
    /// Newest first. They then count as read.
    Letters(Reply<Vec<Letter>>),
    Board(Reply<Board>),
}

#[derive(Debug, Clone)]
pub enum Deed {
    Say {
        channel: Channel,
        text: String,
        is_gesture: bool,
    },
    Relate(String, Option<Relation>),
    /// With what they have lately said.
    Report {
        name: String,
        reason: String,
        lines: Vec<String>,
    },
    Write {
        to: String,
        text: String,
    },
    Burn(i64),
    /// Sits down at a new table, and invites someone to trade, or else to a challenge.
    Propose(String, Option<Challenge>),
    Invite(String),
    Accept(Invitation),
    Decline(Invitation),
    Table(TableAct),
    Party(PartyAct),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    /// Two are friends once each has asked.
    Friend,
    Ignore,
}

#[derive(Debug, Clone)]
pub enum TableAct {
    Offer(Goods),
    Terms(Challenge),
    /// To the table as it stood at this version.
    Agree(u32),
    Reconsider,
    /// Until this is answered the table may yet take what was offered, so nothing may be spent.
    Leave,
}

#[derive(Debug, Clone)]
pub enum PartyAct {
    Begin(Difficulty),
    /// A move in the case, made in this room. An accusation, or giving up, waits for the others.
    Move(usize, Move),
    Leave,
}

#[derive(Debug, Clone)]
pub enum TownNews {
    Surroundings(Box<Surroundings>),
    Heard(Arc<Line>),
    /// What was said before the player came.
    History(Vec<Arc<Line>>),
    Circle(Circle),
    Invited(Invitation),
    Table(Option<Box<Table>>),
    Party(Option<Box<Party>>),
    /// The rival's [`TownAct::Progress`].
    Rival(String),
    /// For the save of this player, oldest first.
    Deals(String, Vec<Deal>),
}

#[derive(Debug, Clone, Default)]
pub struct Surroundings {
    pub place: Option<String>,
    /// The others in the player's group there.
    pub company: Vec<Arc<Person>>,
    /// The friends and party members who are on, each with their place if they have one.
    pub friends: Vec<(Arc<Person>, Option<String>)>,
    pub online: usize,
    pub week: Option<Week>,
    /// What the town channel has had since the last of these.
    pub town_lines: Vec<Arc<Line>>,
}

/// The names that an account has dealings with.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Circle {
    pub friends: Vec<String>,
    /// Those who would be friends, and those who have been asked.
    pub asking: Vec<String>,
    pub asked: Vec<String>,
    pub ignored: Vec<String>,
    pub unread_letters: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub from: String,
    pub meeting: MeetingId,
    pub to: Occasion,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occasion {
    Trade,
    Challenge,
    Party,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    pub game: GameKind,
    pub difficulty: Difficulty,
    /// The gold that each puts down.
    pub stake: u32,
}

/// Where two players agree on a trade or a challenge.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Rises with every change of what would be agreed to.
    pub version: u32,
    pub sides: [Side; 2],
    /// `None` for a trade.
    pub challenge: Option<Challenge>,
    pub race: Option<Race>,
    pub outcome: Option<Outcome>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub account: i64,
    pub name: String,
    /// The save that gives and takes, if they have one open.
    pub player: Option<String>,
    pub is_seated: bool,
    pub goods: Goods,
    pub has_agreed: bool,
    /// When they last changed anything, in Unix milliseconds.
    pub changed: i64,
    /// With the milliseconds that it took.
    pub result: Option<(RaceResult, i64)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Race {
    pub seed: u64,
    /// In Unix milliseconds.
    pub began: i64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RaceResult {
    pub has_won: bool,
    pub score: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Traded,
    /// By this side.
    Left(usize),
    Match(i64),
    /// With the side that won, unless it was a draw.
    Raced(Option<usize>),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Party {
    /// Each one's account and name.
    pub members: Vec<(i64, String)>,
    pub invited: Vec<(i64, String)>,
    pub case: Option<PartyCase>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PartyCase {
    /// In Unix milliseconds. It tells one case from the next.
    pub began: i64,
    /// As all of `moves` have left it.
    pub investigation: Investigation,
    /// Who made each, and in which room.
    pub moves: Vec<(String, usize, Move)>,
    /// An accusation or a giving up, and who is for it so far.
    pub proposal: Option<(Move, Vec<String>)>,
    /// For each suspect, the member who may question them now.
    #[serde(skip)]
    pub questioners: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Week {
    /// Its position among the world's goals.
    pub goal: usize,
    pub done: u64,
    pub needed: u64,
}

#[derive(Debug, Default)]
pub struct Board {
    /// Who has done most for the week's goal, and how much.
    pub helpers: Vec<(String, u64)>,
    pub own_share: u64,
    /// Newest first.
    pub notices: Vec<(Date, String)>,
}

#[derive(Debug)]
pub struct Townsman {
    pub person: Person,
    pub is_online: bool,
    pub rating: String,
    pub wins: i64,
    pub losses: i64,
    pub share_of_week: u64,
}

#[derive(Debug, Clone)]
pub struct Letter {
    pub id: i64,
    pub sent: Date,
    pub is_new: bool,
    pub line: Line,
}
