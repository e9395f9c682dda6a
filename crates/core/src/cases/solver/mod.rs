//! Solves a puzzle as a person would, with at most one supposition open at a time.
//!
//! It accepts a generated case, grades it and gives the hints. It is sound but not complete: a
//! puzzle that it solves has one answer, and one that needs deeper guessing is thrown away.

mod contradiction;
mod knowledge;
mod proof;
mod rule;

pub(super) use contradiction::contradict;
pub(super) use knowledge::{Knowledge, Unknown};
use proof::Step;
pub(super) use proof::{Finding, Proof};
pub(super) use rule::Rule;

use super::puzzle::Puzzle;
use super::set::Set;

pub(super) struct Solver<'a> {
    puzzle: &'a Puzzle,
    /// The rules by how hard they are to see. A harder one is tried only when the rest are spent.
    tiers: Vec<Vec<Rule>>,
    steps: Vec<Step>,
    pub known: Knowledge,
}

impl<'a> Solver<'a> {
    /// Draws every conclusion that needs no supposition from the clues that `has` accepts.
    pub fn new(puzzle: &'a Puzzle, has: impl Fn(usize) -> bool) -> Self {
        Self::resuming(puzzle, has, Knowledge::blank(puzzle))
    }

    /// The same from what fewer clues have shown already, which is quicker but gives no proof.
    pub fn resuming(puzzle: &'a Puzzle, has: impl Fn(usize) -> bool, known: Knowledge) -> Self {
        let clues = || (0..puzzle.clues.len()).filter(|&at| has(at));
        let contradiction =
            puzzle.contradiction.into_iter().all(&has).then_some(Rule::Contradiction);
        let walks = (0..puzzle.suspects).flat_map(|who| {
            let forwards = (1..puzzle.hours).map(move |to| Rule::Walk { who, from: to - 1, to });
            let back =
                (1..puzzle.hours).rev().map(move |from| Rule::Walk { who, from, to: from - 1 });
            forwards.chain(back)
        });
        let tiers = vec![
            contradiction.into_iter().chain(clues().map(Rule::Trust)).collect(),
            walks.collect(),
            vec![
                Rule::Scene(Unknown::Hour),
                Rule::Fetch(Unknown::Hour),
                Rule::Fetch(Unknown::Means),
            ],
            (clues().map(Rule::Lie))
                .chain([Rule::Scene(Unknown::Culprit), Rule::Fetch(Unknown::Culprit)])
                .collect(),
        ];
        let mut solver = Self { puzzle, tiers, steps: Vec::new(), known };
        solver.known = solver.deduce(known, None);
        solver
    }

    /// Goes on to suppose each suspect guilty, and clears those for whom that cannot be.
    pub fn with_suppositions(mut self) -> Self {
        let mut untried = self.known.culprits;
        while let Some(who) = untried.iter().next().filter(|_| self.known.culprits.len() > 1) {
            let (mut supposed, steps) = (self.known, self.steps.len());
            supposed.culprits = Set::of(who);
            if self.deduce(supposed, Some(who)).is_impossible {
                self.known.narrow(Unknown::Culprit, Set::without(who));
                self.known = self.deduce(self.known, None);
                untried = self.known.culprits;
            } else {
                self.steps.truncate(steps);
                untried = untried - Set::of(who);
            }
        }
        self
    }

    fn deduce(&mut self, mut known: Knowledge, supposing: Option<usize>) -> Knowledge {
        let mut tier = 0;
        while let Some(rules) = self.tiers.get(tier) {
            let steps = self.steps.len();
            for &rule in rules {
                let before = known;
                rule.apply(&before, self.puzzle, &mut |unknown, keep| {
                    if !known.is_impossible && known.narrow(unknown, keep) {
                        self.steps.push(Step { rule, unknown, supposing });
                    }
                });
                if known.is_impossible {
                    return known;
                }
            }
            tier = if self.steps.len() > steps { 0 } else { tier + 1 };
        }
        known
    }

    /// Whether any step so far has rested on a clue.
    pub fn used(&self, clue: usize) -> bool {
        self.steps.iter().any(|step| step.rule.uses(clue, self.puzzle))
    }

    /// The steps taken, less every one that `goal` can be reached without.
    pub fn proof(&self, goal: fn(&Knowledge) -> bool) -> Proof<'a> {
        Proof::shortened(self.puzzle, self.steps.clone(), goal)
    }
}
