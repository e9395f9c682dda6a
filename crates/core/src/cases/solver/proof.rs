//! A chain of steps from the clues to a conclusion, with none to spare.

use super::knowledge::{Knowledge, Unknown};
use super::rule::Rule;
use crate::cases::puzzle::Puzzle;
use crate::cases::set::Set;

/// One rule, used to narrow one unknown.
#[derive(Debug, Clone, Copy)]
pub struct Step {
    pub rule: Rule,
    pub unknown: Unknown,
    /// The suspect who is supposed guilty, in order to show that they cannot be.
    pub supposing: Option<usize>,
}

/// A step with what was known on either side of it.
#[derive(Debug, Clone, Copy)]
pub struct Finding {
    pub step: Step,
    pub before: Knowledge,
    pub after: Knowledge,
}

pub struct Proof<'a> {
    puzzle: &'a Puzzle,
    steps: Vec<Step>,
    goal: fn(&Knowledge) -> bool,
}

impl<'a> Proof<'a> {
    /// Tries the chain without each step in turn, so no rule need say what it depends on.
    pub(super) fn shortened(
        puzzle: &'a Puzzle,
        steps: Vec<Step>,
        goal: fn(&Knowledge) -> bool,
    ) -> Self {
        let mut proof = Self { puzzle, steps, goal };
        // Walks go first, since a person would rather read a clue than trace a path.
        for only_walks in [true, false] {
            for at in (0..proof.steps.len()).rev() {
                if only_walks == matches!(proof.steps[at].rule, Rule::Walk { .. }) {
                    let step = proof.steps.remove(at);
                    if !proof.holds() {
                        proof.steps.insert(at, step);
                    }
                }
            }
        }
        proof
    }

    /// Puts off each step until just before it is needed, which is how a person would tell it.
    pub fn in_telling_order(mut self) -> Self {
        for first in (0..self.steps.len()).rev() {
            for at in first + 1..self.steps.len() {
                self.steps.swap(at - 1, at);
                if self.steps[at].rule == Rule::Contradiction || !self.holds() {
                    self.steps.swap(at - 1, at);
                    break;
                }
            }
        }
        self
    }

    fn holds(&self) -> bool {
        (self.goal)(&self.follow(|_| {}))
    }

    fn follow(&self, mut witness: impl FnMut(Finding)) -> Knowledge {
        let mut known = Knowledge::blank(self.puzzle);
        for run in self.steps.chunk_by(|step, next| step.supposing == next.supposing) {
            let mut after = known;
            if let Some(who) = run[0].supposing {
                after.culprits = Set::of(who);
            }
            for &step in run {
                let before = after;
                step.rule.apply(&before, self.puzzle, &mut |unknown, keep| {
                    if unknown == step.unknown {
                        after.narrow(unknown, keep);
                    }
                });
                witness(Finding { step, before, after });
            }
            match run[0].supposing {
                None => known = after,
                Some(who) if after.is_impossible => known.culprits = known.culprits - Set::of(who),
                Some(_) => {}
            }
        }
        known
    }

    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        self.follow(|finding| findings.push(finding));
        findings
    }

    /// How many sentences it takes: one for each use of a rule.
    pub fn length(&self) -> usize {
        self.steps.chunk_by(|step, next| step.rule == next.rule).count()
    }

    pub fn uses(&self, clue: usize) -> bool {
        self.steps.iter().any(|step| step.rule.uses(clue, self.puzzle))
    }
}
