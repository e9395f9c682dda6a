//! A case without its words: the house, the clues, and what really happened.

use serde::{Deserialize, Serialize};

use super::fact::{Clue, Fact};
use super::set::Set;
use crate::world::cases::CasesFile;

pub(super) const MOST_SUSPECTS: usize = CasesFile::SUSPECTS;
pub(super) const MOST_HOURS: usize = CasesFile::HOURS;
/// Rooms are laid out on a square with this many to a side.
pub(super) const PLAN_SIDE: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Room {
    pub column: usize,
    pub row: usize,
    /// The rooms that are one door away.
    pub doors: Set,
}

/// All that the player may learn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Puzzle {
    pub suspects: usize,
    pub hours: usize,
    pub rooms: Vec<Room>,
    pub scene: usize,
    /// The room in which each means lies.
    pub means: Vec<usize>,
    /// The suspects who have each trait.
    pub traits: Vec<Set>,
    pub clues: Vec<Clue>,
    /// The only two clues that cannot both be true.
    pub(super) contradiction: [usize; 2],
}

/// Who, when and with what.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    pub culprit: usize,
    pub hour: usize,
    pub means: usize,
}

/// What really happened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Night {
    pub answer: Answer,
    /// The hour at which the culprit took the means.
    pub taken_at: usize,
    /// Each suspect's room at each hour.
    pub walks: Vec<Vec<usize>>,
}

impl Answer {
    pub fn new(culprit: usize, hour: usize, means: usize) -> Self {
        Self { culprit, hour, means }
    }
}

impl Puzzle {
    pub(super) fn everyone(&self) -> Set {
        Set::below(self.suspects)
    }

    /// Where someone in one of `rooms` can be an hour earlier or later.
    pub(super) fn within_a_door(&self, rooms: Set) -> Set {
        rooms.iter().fold(rooms, |reached, room| reached | self.rooms[room].doors)
    }

    pub(super) fn within_hours(&self, room: usize, hours: usize) -> Set {
        (0..hours).fold(Set::of(room), |reached, _| self.within_a_door(reached))
    }

    /// The room in which a trace is found.
    pub(super) fn room_of_trace(&self, fact: Fact) -> usize {
        match fact {
            Fact::NotMeans { means } => self.means[means],
            _ => fact.room().unwrap_or(self.scene),
        }
    }

    pub(super) fn allows(&self, Answer { culprit, hour, means }: Answer) -> bool {
        culprit < self.suspects && hour < self.hours && means < self.means.len()
    }

    /// Whether every position in a puzzle read from a file is within its lists.
    pub(super) fn is_sound(&self) -> bool {
        let is_room = |room: usize| room < self.rooms.len();
        let fits = |room: &Room| {
            room.column < PLAN_SIDE && room.row < PLAN_SIDE && room.doors.iter().all(is_room)
        };
        let is_statement = |&at: &usize| self.clues.get(at).is_some_and(|clue| clue.by.is_some());
        (2..=MOST_SUSPECTS).contains(&self.suspects)
            && (2..=MOST_HOURS).contains(&self.hours)
            && self.rooms.len() <= CasesFile::ROOMS
            && (1..=CasesFile::MEANS).contains(&self.means.len())
            && self.clues.len() < 100
            && self.rooms.iter().all(fits)
            && self.means.iter().copied().chain([self.scene]).all(is_room)
            && self.traits.iter().all(|&holders| (holders - self.everyone()).is_empty())
            && self.clues.iter().all(|clue| self.fits(clue))
            && self.contradiction.iter().all(is_statement)
    }

    fn fits(&self, clue: &Clue) -> bool {
        let is_suspect = |who: usize| who < self.suspects;
        let own_fields_fit = match clue.fact {
            Fact::With { who, whom, .. } => is_suspect(who) && is_suspect(whom),
            Fact::At { who, .. }
            | Fact::NotAt { who, .. }
            | Fact::Alone { who, .. }
            | Fact::Visited { who, .. }
            | Fact::Never { who, .. } => is_suspect(who),
            Fact::Count { count, .. } => count <= self.suspects,
            Fact::Glimpse { r#trait, .. } | Fact::CulpritHas { r#trait } => {
                r#trait < self.traits.len()
            }
            Fact::Between { from, to } => from <= to && to < self.hours,
            Fact::NotMeans { means } => means < self.means.len(),
        };
        own_fields_fit
            && clue.by.is_none_or(is_suspect)
            && clue.fact.hour().is_none_or(|hour| hour < self.hours)
            && clue.fact.room().is_none_or(|room| room < self.rooms.len())
    }
}

impl Night {
    /// The suspects who were in a room at an hour.
    pub fn company(&self, room: usize, hour: usize) -> Set {
        Set::below(self.walks.len()).filter(|who| self.walks[who][hour] == room)
    }

    pub(super) fn bears_out(&self, fact: Fact, puzzle: &Puzzle) -> bool {
        let walks = &self.walks;
        match fact {
            Fact::At { who, hour, room } => walks[who][hour] == room,
            Fact::NotAt { who, hour, room } => walks[who][hour] != room,
            Fact::With { who, whom, hour } => walks[who][hour] == walks[whom][hour],
            Fact::Alone { who, hour } => self.company(walks[who][hour], hour).len() == 1,
            Fact::Visited { who, room } => walks[who].contains(&room),
            Fact::Never { who, room } => !walks[who].contains(&room),
            Fact::Count { room, hour, count } => self.company(room, hour).len() == count,
            Fact::Glimpse { r#trait, room, hour } => {
                !(self.company(room, hour) & puzzle.traits[r#trait]).is_empty()
            }
            Fact::CulpritHas { r#trait } => puzzle.traits[r#trait].contains(self.answer.culprit),
            Fact::Between { from, to } => (from..=to).contains(&self.answer.hour),
            Fact::NotMeans { means } => means != self.answer.means,
        }
    }

    pub(super) fn fits(&self, puzzle: &Puzzle) -> bool {
        let is_walk = |walk: &Vec<usize>| {
            walk.len() == puzzle.hours && walk.iter().all(|&room| room < puzzle.rooms.len())
        };
        puzzle.allows(self.answer)
            && self.taken_at < self.answer.hour
            && self.walks.len() == puzzle.suspects
            && self.walks.iter().all(is_walk)
    }
}
