//! How large a case is at each difficulty, and how much reasoning it must need.
//!
//! These are rules of the generator's revision: changing one changes every code's case.

use std::ops::RangeInclusive;

use crate::cases::solver::Solver;
use crate::games::Difficulty;

pub struct Level {
    pub suspects: usize,
    pub rooms: usize,
    pub hours: usize,
    pub means: usize,
    /// How many statements each suspect makes. It is the same for all, so it gives nothing away.
    pub statements: usize,
    pub traces: usize,
    /// How often a statement says plainly where someone was, against the other kinds' 12 in all.
    pub plainness: u32,
    /// Whether the contradiction is one person in two rooms at one hour; otherwise it is never that.
    pub has_plain_lie: bool,
    /// The steps of the whole proof.
    pub steps: RangeInclusive<usize>,
    /// The fewest steps that may lead to the culprit.
    pub steps_to_culprit: usize,
    /// Whether the culprit is found only by a supposition; otherwise none is needed.
    pub needs_supposition: bool,
}

impl Level {
    /// Takes the solver as far as a player is expected to go at this level.
    pub(super) fn finish<'a>(&self, solver: Solver<'a>) -> Solver<'a> {
        if self.needs_supposition { solver.with_suppositions() } else { solver }
    }

    pub fn of(difficulty: Difficulty) -> Level {
        match difficulty {
            Difficulty::Easy => Level {
                suspects: 4,
                rooms: 5,
                hours: 4,
                means: 2,
                statements: 3,
                traces: 3,
                plainness: 16,
                has_plain_lie: true,
                steps: 5..=10,
                steps_to_culprit: 3,
                needs_supposition: false,
            },
            Difficulty::Normal => Level {
                suspects: 5,
                rooms: 6,
                hours: 5,
                means: 3,
                statements: 4,
                traces: 4,
                plainness: 10,
                has_plain_lie: false,
                steps: 12..=18,
                steps_to_culprit: 7,
                needs_supposition: false,
            },
            Difficulty::Hard => Level {
                suspects: 6,
                rooms: 7,
                hours: 5,
                means: 3,
                statements: 4,
                traces: 5,
                plainness: 8,
                has_plain_lie: false,
                steps: 18..=45,
                steps_to_culprit: 9,
                needs_supposition: true,
            },
        }
    }
}
