//! One attempt at a puzzle: start from a lie, add clues until it can be solved, keep those that
//! are needed, then give everyone the same number of things to say.

use std::cmp::Reverse;

use super::evidence::{statements, traces};
use super::level::Level;
use super::night::{draw_house, draw_night, draw_story, pick, shuffled};
use super::outline::Outline;
use crate::cases::fact::{Clue, Fact};
use crate::cases::puzzle::{Night, Puzzle};
use crate::cases::set::Set;
use crate::cases::solver::{Knowledge, Solver, contradict};
use crate::rng::Rng;

/// How many of each source's clues are considered.
const CHOICES: usize = 14;
/// The lie and the truth that contradicts it are the first two clues until the last shuffle.
const PAIR: usize = 2;

pub struct Draft<'a> {
    level: &'a Level,
    outline: &'a Outline,
    puzzle: Puzzle,
    night: Night,
    /// What each suspect could say, and last the traces.
    sources: Vec<Vec<Clue>>,
    /// What follows from the clues so far without a supposition.
    known: Knowledge,
}

impl<'a> Draft<'a> {
    pub fn new(level: &'a Level, outline: &'a Outline, rng: &mut Rng) -> Option<Self> {
        let (answer, mut puzzle) = (outline.answer, draw_house(level, outline.distance, rng)?);
        let rival = pick(rng, puzzle.everyone() - Set::of(answer.culprit))?;
        let night = draw_night(&puzzle, answer, rival, rng)?;
        let story = draw_story(&puzzle, &night, rival, rng)?;
        let told = |who| if who == answer.culprit { &story } else { &night };
        let mut sources: Vec<_> = (0..level.suspects)
            .map(|who| statements(&puzzle, told(who), who, level, rng))
            .collect();
        sources.push(traces(&puzzle, &night, rival, rng));
        sources.iter_mut().for_each(|clues| clues.truncate(CHOICES));

        let (lies, truths) = (&sources[answer.culprit], &sources[rival]);
        let pairs = lies.iter().flat_map(|&lie| truths.iter().map(move |&truth| [lie, truth]));
        let pairs: Vec<_> = pairs
            .filter(|&pair| outline.allows_pair(pair))
            .filter(|[lie, _]| !night.bears_out(lie.fact, &puzzle))
            .filter(|[lie, truth]| is_plain(lie.fact, truth.fact) == level.has_plain_lie)
            .filter(|[lie, truth]| contradict(&puzzle, lie.fact, truth.fact))
            .collect();
        puzzle.clues = rng.pick(&pairs)?.to_vec();
        let known = Knowledge::blank(&puzzle);
        Some(Self { level, outline, puzzle, night, sources, known })
    }

    pub fn finish(mut self, rng: &mut Rng) -> Option<(Puzzle, Night)> {
        self.add_until_solved(rng)?;
        self.drop_spare_clues(rng);
        self.fill_up(rng)?;
        self.outline.allows_clues(&self.puzzle).then_some(())?;
        self.hold_some_back(rng)?;
        self.shuffle(rng);
        self.is_at_level().then_some((self.puzzle, self.night))
    }

    /// Solves from the clues that `has` accepts, by the means that this level expects.
    fn solver(&self, has: impl Fn(usize) -> bool) -> Solver<'_> {
        self.level.finish(Solver::new(&self.puzzle, has))
    }

    fn said_by(&self, by: Option<usize>) -> usize {
        self.puzzle.clues.iter().filter(|clue| clue.by == by).count()
    }

    fn quota(&self, by: Option<usize>) -> usize {
        if by.is_some() { self.level.statements } else { self.level.traces }
    }

    /// Whether a clue neither repeats nor contradicts one that is there.
    fn fits(&self, clue: Clue) -> bool {
        let is_false = |fact| !self.night.bears_out(fact, &self.puzzle);
        let is_lie = is_false(clue.fact);
        self.puzzle.clues.iter().all(|other| {
            !repeats(clue, *other)
                && (is_lie == is_false(other.fact)
                    || !contradict(&self.puzzle, clue.fact, other.fact))
        })
    }

    /// Adds a clue unless it does not fit or makes the case too easy.
    fn try_adding(&mut self, clue: Clue) -> bool {
        if !self.fits(clue) {
            return false;
        }
        self.puzzle.clues.push(clue);
        if self.level.needs_supposition {
            let known = Solver::resuming(&self.puzzle, |_| true, self.known).known;
            if known.knows_culprit() {
                self.puzzle.clues.pop();
                return false;
            }
            self.known = known;
        }
        true
    }

    fn add_until_solved(&mut self, rng: &mut Rng) -> Option<()> {
        for nth in 0..CHOICES {
            for source in shuffled(rng, self.sources.len()) {
                let Some(&clue) = self.sources[source].get(nth) else { continue };
                // A case may turn on all that the culprit says, so they start within their quota.
                let is_culprit = clue.by == Some(self.night.answer.culprit);
                if !is_culprit || self.said_by(clue.by) < self.level.statements {
                    self.try_adding(clue);
                }
            }
            let solver = Solver::resuming(&self.puzzle, |_| true, self.known);
            self.known = solver.known;
            // Trying to finish costs more than adding does, so it is done every other time.
            if nth % 2 == 1 && self.level.finish(solver).known.is_solved() {
                return Some(());
            }
        }
        None
    }

    /// Takes from whoever is furthest over their quota, until no clue can be spared.
    /// It stops early if a source must keep too many, since the draft is lost by then.
    fn drop_spare_clues(&mut self, rng: &mut Rng) {
        let solver = self.solver(|_| true);
        let used = (PAIR..self.puzzle.clues.len()).filter(|&at| solver.used(at));
        let mut untried: Vec<Clue> = used.map(|at| self.puzzle.clues[at]).collect();
        self.puzzle.clues.splice(PAIR.., untried.clone());
        rng.shuffle(&mut untried);
        while !untried.is_empty() {
            let excess =
                |clue: &Clue| Reverse(self.said_by(clue.by) as i32 - self.quota(clue.by) as i32);
            untried.sort_by_cached_key(excess);
            let clue = untried.remove(0);
            if self.solver(|at| self.puzzle.clues[at] != clue).known.is_solved() {
                self.puzzle.clues.retain(|other| *other != clue);
            } else if self.said_by(clue.by) - untried.iter().filter(|it| it.by == clue.by).count()
                > self.quota(clue.by)
            {
                return;
            }
        }
    }

    /// Brings each source to its quota, with clues about whoever has been named least.
    fn fill_up(&mut self, rng: &mut Rng) -> Option<()> {
        self.known = Knowledge::blank(&self.puzzle);
        for source in shuffled(rng, self.sources.len()) {
            let by = (source < self.level.suspects).then_some(source);
            let mut spare = self.sources[source].clone();
            for _ in 0..self.quota(by).checked_sub(self.said_by(by))? {
                let named =
                    |who| self.puzzle.clues.iter().filter(move |c| c.fact.names().contains(who));
                let counts: Vec<_> =
                    (0..self.level.suspects).map(|who| named(who).count()).collect();
                let mean = counts.iter().sum::<usize>() / counts.len();
                spare.sort_by_key(|clue| clue.fact.names().iter().any(|who| counts[who] > mean));
                let added = spare.iter().position(|&clue| self.try_adding(clue))?;
                spare.drain(..=added);
            }
        }
        Some(())
    }

    /// Has each suspect keep one statement back, so that two are suspected until those are heard.
    fn hold_some_back(&mut self, rng: &mut Rng) -> Option<()> {
        const TRIES: usize = 10;
        let clues = &self.puzzle.clues;
        let held = (0..TRIES).find_map(|_| {
            let one_of = |who| {
                let own: Vec<_> =
                    (PAIR..clues.len()).filter(|&at| clues[at].by == Some(who)).collect();
                rng.pick(&own).copied()
            };
            let held: Vec<usize> = (0..self.level.suspects).filter_map(one_of).collect();
            let early = Solver::new(&self.puzzle, |at| !held.contains(&at)).with_suppositions();
            (!early.known.knows_culprit()).then_some(held)
        })?;
        held.into_iter().for_each(|at| self.puzzle.clues[at].held_back = true);
        Some(())
    }

    /// Puts the clues in the order in which they are told, in which the lie has no special place.
    fn shuffle(&mut self, rng: &mut Rng) {
        let clues = &mut self.puzzle.clues;
        let pair = [clues[0], clues[1]];
        rng.shuffle(clues);
        clues.sort_by_key(|clue| (clue.by.is_none(), clue.by, clue.held_back, clue.fact.hour()));
        let mut found = (0..clues.len()).filter(|&at| pair.contains(&clues[at]));
        self.puzzle.contradiction = [(); PAIR].map(|()| found.next().unwrap_or(0));
    }

    fn is_at_level(&self) -> bool {
        let solver = self.solver(|_| true);
        solver.known.is_solved()
            && solver.proof(Knowledge::knows_culprit).length() >= self.level.steps_to_culprit
            && self.level.steps.contains(&solver.proof(Knowledge::is_solved).length())
    }
}

/// Whether two facts put one person in two rooms at the same hour, which is easy to notice.
fn is_plain(first: Fact, second: Fact) -> bool {
    matches!((first, second), (Fact::At { .. }, Fact::At { .. })) && first.hour() == second.hour()
}

/// Whether they say the same, or one speaker tells twice of one room at one hour or of one visit.
fn repeats(first: Clue, second: Clue) -> bool {
    let (this, that) = (first.fact, second.fact);
    let is_one_sight = match this.hour().zip(that.hour()) {
        Some((hour, other)) => {
            hour == other && (this.names().is_empty() || that.names().is_empty())
        }
        None => this.names() == that.names(),
    };
    match (this, that) {
        (Fact::With { .. }, Fact::With { .. }) => {
            this.names() == that.names() && this.hour() == that.hour()
        }
        _ => {
            this == that
                || first.by == second.by
                    && this.room().is_some()
                    && this.room() == that.room()
                    && is_one_sight
        }
    }
}
