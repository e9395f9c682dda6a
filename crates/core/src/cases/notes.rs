//! The player's pencil marks. They bind nothing: only hints read them.

use serde::{Deserialize, Serialize};

use super::fact::Fact;
use super::puzzle::Puzzle;
use super::set::Set;

/// One stroke of the pencil.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mark {
    /// Turns a room of one square from unmarked to "here", to "not here", and back.
    Room {
        who: usize,
        hour: usize,
        room: usize,
    },
    /// Turns it between unmarked and "not here".
    NotRoom {
        who: usize,
        hour: usize,
        room: usize,
    },
    Clear {
        who: usize,
        hour: usize,
    },
    /// Copies in what a clue says outright of where people were or were not.
    Clue(usize),
    /// These three cross something off, or restore it.
    Suspect(usize),
    Hour(usize),
    Means(usize),
}

/// What is marked of one suspect at one hour.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Whereabouts {
    pub here: Option<usize>,
    pub not_here: Set,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// By suspect, then by hour.
    pub squares: Vec<Vec<Whereabouts>>,
    /// What has been crossed off.
    pub suspects: Set,
    pub hours: Set,
    pub means: Set,
}

impl Mark {
    pub(super) fn fits(self, puzzle: &Puzzle) -> bool {
        let is_square = |who, hour| who < puzzle.suspects && hour < puzzle.hours;
        match self {
            Mark::Room { who, hour, room } | Mark::NotRoom { who, hour, room } => {
                is_square(who, hour) && room < puzzle.rooms.len()
            }
            Mark::Clear { who, hour } => is_square(who, hour),
            Mark::Clue(at) => at < puzzle.clues.len(),
            Mark::Suspect(who) => who < puzzle.suspects,
            Mark::Hour(hour) => hour < puzzle.hours,
            Mark::Means(means) => means < puzzle.means.len(),
        }
    }
}

impl Whereabouts {
    fn place(&mut self, room: usize) {
        *self = Self { here: Some(room), not_here: self.not_here - Set::of(room) };
    }

    fn rule_out(&mut self, room: usize) {
        self.here.take_if(|here| *here == room);
        self.not_here = self.not_here | Set::of(room);
    }

    /// The rooms that the marks leave possible.
    pub(super) fn rooms(self, puzzle: &Puzzle) -> Set {
        self.here.map_or(Set::below(puzzle.rooms.len()) - self.not_here, Set::of)
    }
}

impl Notes {
    pub(super) fn after(marks: &[Mark], puzzle: &Puzzle) -> Self {
        let squares = vec![vec![Whereabouts::default(); puzzle.hours]; puzzle.suspects];
        let mut notes =
            Self { squares, suspects: Set::EMPTY, hours: Set::EMPTY, means: Set::EMPTY };
        marks.iter().for_each(|&mark| notes.make(mark, puzzle));
        notes
    }

    pub(super) fn make(&mut self, mark: Mark, puzzle: &Puzzle) {
        match mark {
            Mark::Room { who, hour, room } | Mark::NotRoom { who, hour, room } => {
                let square = &mut self.squares[who][hour];
                if square.not_here.contains(room) {
                    square.not_here = square.not_here.toggled(room);
                } else if square.here == Some(room) || matches!(mark, Mark::NotRoom { .. }) {
                    square.rule_out(room);
                } else {
                    square.place(room);
                }
            }
            Mark::Clear { who, hour } => self.squares[who][hour] = Whereabouts::default(),
            Mark::Clue(at) => self.copy(puzzle.clues[at].fact, puzzle),
            Mark::Suspect(who) => self.suspects = self.suspects.toggled(who),
            Mark::Hour(hour) => self.hours = self.hours.toggled(hour),
            Mark::Means(means) => self.means = self.means.toggled(means),
        }
    }

    fn copy(&mut self, fact: Fact, puzzle: &Puzzle) {
        match fact {
            Fact::At { who, hour, room } => self.squares[who][hour].place(room),
            Fact::NotAt { who, hour, room } => self.squares[who][hour].rule_out(room),
            Fact::Never { who, room } => {
                self.squares[who].iter_mut().for_each(|it| it.rule_out(room))
            }
            Fact::Count { room, hour, count: 0 } => {
                self.squares.iter_mut().for_each(|row| row[hour].rule_out(room));
            }
            // Two who were together share whatever is marked for either.
            Fact::With { who, whom, hour } => {
                let (one, other) = (self.squares[who][hour], self.squares[whom][hour]);
                for (at, own, theirs) in [(who, one, other), (whom, other, one)] {
                    let square = &mut self.squares[at][hour];
                    square.not_here = own.not_here | theirs.not_here;
                    if let Some(room) = own.here.or(theirs.here) {
                        square.place(room);
                    }
                }
            }
            Fact::CulpritHas { r#trait } => {
                self.suspects = self.suspects | (puzzle.everyone() - puzzle.traits[r#trait]);
            }
            Fact::Between { from, to } => {
                self.hours = self.hours | (Set::below(puzzle.hours) - (from..=to).collect());
            }
            Fact::NotMeans { means } => self.means = self.means | Set::of(means),
            _ => {}
        }
    }
}
