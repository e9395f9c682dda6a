//! The steps of reasoning that the solver may take. Each can be said in a sentence.

use super::knowledge::{Knowledge, Unknown};
use crate::cases::puzzle::Puzzle;
use crate::cases::set::Set;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// One of the two who contradict each other is the culprit.
    Contradiction,
    /// This clue is a trace, or its speaker is cleared, so it is true.
    Trust(usize),
    /// Someone's room at `to` is within a door of their room at `from`.
    Walk { who: usize, from: usize, to: usize },
    /// The culprit was alone at the scene; it narrows the culprit or the hour.
    Scene(Unknown),
    /// The culprit was alone with the means first; it narrows the culprit, hour or means.
    Fetch(Unknown),
    /// This statement cannot be true, so its speaker is the culprit.
    Lie(usize),
}

impl Rule {
    pub fn uses(self, clue: usize, puzzle: &Puzzle) -> bool {
        match self {
            Rule::Trust(at) | Rule::Lie(at) => at == clue,
            Rule::Contradiction => puzzle.contradiction.contains(&clue),
            _ => false,
        }
    }

    pub fn apply(self, known: &Knowledge, puzzle: &Puzzle, narrow: &mut impl FnMut(Unknown, Set)) {
        match self {
            Rule::Contradiction => {
                let speakers = puzzle.contradiction.iter().filter_map(|&at| puzzle.clues[at].by);
                narrow(Unknown::Culprit, speakers.collect());
            }
            Rule::Trust(at) => {
                let clue = puzzle.clues[at];
                if clue.by.is_none_or(|speaker| !known.culprits.contains(speaker)) {
                    known.consequences(clue.fact, puzzle, narrow);
                }
            }
            Rule::Walk { who, from, to } => {
                narrow(
                    Unknown::Room { who, hour: to },
                    puzzle.within_a_door(known.rooms[who][from]),
                );
            }
            Rule::Scene(unknown) => narrow(unknown, opportunities(known, puzzle, unknown, false)),
            Rule::Fetch(unknown) => narrow(unknown, opportunities(known, puzzle, unknown, true)),
            Rule::Lie(at) => {
                let clue = puzzle.clues[at];
                if let Some(speaker) = clue.by.filter(|&speaker| known.culprits.contains(speaker)) {
                    let mut if_true = *known;
                    if_true.assume(clue.fact, puzzle);
                    if if_true.is_impossible {
                        narrow(Unknown::Culprit, Set::of(speaker));
                    }
                }
            }
        }
    }
}

/// The values of `unknown` with which someone could still have done it.
fn opportunities(known: &Knowledge, puzzle: &Puzzle, unknown: Unknown, needs_means: bool) -> Set {
    let mut found = Set::EMPTY;
    for who in known.culprits.iter() {
        for hour in known.hours.iter() {
            if !known.may_be_alone(puzzle, who, puzzle.scene, hour) {
                continue;
            }
            let could_fetch = |means: usize| {
                let room = puzzle.means[means];
                (0..hour).any(|earlier| {
                    known.may_be_alone(puzzle, who, room, earlier)
                        && puzzle.within_hours(room, hour - earlier).contains(puzzle.scene)
                })
            };
            let means = if needs_means { known.means.filter(could_fetch) } else { known.means };
            if !means.is_empty() {
                found = found
                    | match unknown {
                        Unknown::Culprit => Set::of(who),
                        Unknown::Hour => Set::of(hour),
                        _ => means,
                    };
            }
        }
    }
    found
}
