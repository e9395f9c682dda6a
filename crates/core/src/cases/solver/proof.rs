//! A chain of steps from the clues to a conclusion, with none to spare.

use super::knowledge::{Knowledge, Unknown};
use super::rule::Rule;
use crate::cases::fact::{Clue, Fact};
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
        Self { puzzle, steps, goal }.shortened_from(0)
    }

    fn shortened_from(mut self, first: usize) -> Self {
        // Walks go first, since a person would rather read a clue than trace a path.
        for only_walks in [true, false] {
            for at in (first..self.steps.len()).rev() {
                if only_walks == matches!(self.steps[at].rule, Rule::Walk { .. }) {
                    let step = self.steps.remove(at);
                    if !self.holds() {
                        self.steps.insert(at, step);
                    }
                }
            }
        }
        self
    }

    /// As a person would tell it: first the traces that rule out an hour or a means, and then each
    /// step just before it is needed.
    pub fn in_telling_order(mut self) -> Self {
        let trace = |(at, clue): (usize, &Clue)| {
            let unknown = match (clue.by, clue.fact) {
                (None, Fact::Between { .. }) => Unknown::Hour,
                (None, Fact::NotMeans { .. }) => Unknown::Means,
                _ => return None,
            };
            Some(Step { rule: Rule::Trust(at), unknown, supposing: None })
        };
        let traces: Vec<_> = self.puzzle.clues.iter().enumerate().filter_map(trace).collect();
        self.steps.splice(..0, traces.iter().copied());
        self = self.shortened_from(traces.len());
        for first in (traces.len()..self.steps.len()).rev() {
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
