//! The choices that are made once for a case, and kept through every draft of it.
//!
//! Some answers and some lies are easier to write clues for. If each draft chose afresh, those
//! would come up more often, and a player could win by betting on them.

use super::level::Level;
use crate::cases::fact::Clue;
use crate::cases::puzzle::{Answer, Puzzle};
use crate::rng::Rng;

pub struct Outline {
    pub answer: Answer,
    /// How many doors lie between the scene and each means.
    pub distance: usize,
    /// Whether, of the two who contradict each other, only the liar may speak of themselves;
    /// otherwise only the honest one may.
    lies_about_self: bool,
    /// Whether the culprit may be named by others more often than anyone else is.
    may_name_culprit_most: bool,
    /// Whether the room of the means may come up more often than those of the other means.
    may_name_means_most: bool,
    /// Whether the hour of the crime may come up less often than any other that it could be.
    may_name_hour_least: bool,
}

/// Whether `chosen` alone has the highest count among `0..candidates`.
fn leads(chosen: usize, candidates: usize, count: impl Fn(usize) -> usize) -> bool {
    (0..candidates).all(|other| other == chosen || count(other) < count(chosen))
}

impl Outline {
    pub fn draw(level: &Level, rng: &mut Rng) -> Self {
        let hour = 1 + rng.below(level.hours - 1);
        Self {
            answer: Answer::new(rng.below(level.suspects), hour, rng.below(level.means)),
            distance: if hour > 1 && rng.percent(25) { 2 } else { 1 },
            lies_about_self: rng.percent(50),
            may_name_culprit_most: rng.percent(50),
            may_name_means_most: rng.percent(85),
            may_name_hour_least: rng.percent(45),
        }
    }

    pub fn allows_pair(&self, [lie, truth]: [Clue; 2]) -> bool {
        let is_of_self = |clue: Clue| clue.by.is_some_and(|by| clue.fact.names().contains(by));
        is_of_self(lie) == is_of_self(truth) || is_of_self(lie) == self.lies_about_self
    }

    /// Clues gather round the answer, so drafts in which that shows are thinned to chance.
    pub fn allows_clues(&self, puzzle: &Puzzle) -> bool {
        let count = |test: &dyn Fn(&Clue) -> bool| puzzle.clues.iter().filter(|c| test(c)).count();
        let of_suspect =
            |who| count(&|clue| clue.by != Some(who) && clue.fact.names().contains(who));
        let of_means = |means: usize| count(&|clue| clue.fact.room() == Some(puzzle.means[means]));
        let of_other_hours = |nth: usize| count(&|clue| clue.fact.hour() != Some(nth + 1));
        (self.may_name_culprit_most || !leads(self.answer.culprit, puzzle.suspects, of_suspect))
            && (self.may_name_means_most || !leads(self.answer.means, puzzle.means.len(), of_means))
            && (self.may_name_hour_least
                || !leads(self.answer.hour - 1, puzzle.hours - 1, of_other_hours))
    }
}
