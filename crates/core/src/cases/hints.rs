//! The next thing worth telling a player, from what they have found and marked.

use super::case::Case;
use super::notes::Notes;
use super::reasoning::{Narrator, Sentence};
use super::set::Set;
use super::solver::{Finding, Knowledge, Rule, Solver, Unknown};

/// How far the player has got.
pub(super) struct Progress<'a> {
    pub case: &'a Case,
    pub found: &'a [usize],
    pub has_confronted: bool,
    pub notes: Notes,
    /// The hints so far. A step of reasoning is told once.
    pub told: &'a [String],
}

impl Progress<'_> {
    pub fn hint(&self) -> String {
        let solver = Solver::new(&self.case.puzzle, |_| true).with_suppositions();
        let proof = solver.proof(Knowledge::is_solved).in_telling_order();
        let narrator = Narrator { case: self.case, found: self.found };
        let clues = &self.case.puzzle.clues;
        let is_missing = |&at: &usize| {
            let is_wanted = proof.uses(at) || self.case.puzzle.contradiction.contains(&at);
            is_wanted && !self.found.contains(&at) && (self.has_confronted || !clues[at].held_back)
        };
        (self.wrong_mark())
            .or_else(|| (0..clues.len()).find(is_missing).map(|at| self.where_to_find(at)))
            .or_else(|| self.contradiction(&narrator))
            .or_else(|| self.next_inference(narrator.tell(&proof)))
            .unwrap_or_else(|| "You have all that you need. Make your accusation.".into())
    }

    /// A mark that the clues found so far prove wrong.
    fn wrong_mark(&self) -> Option<String> {
        let (case, notes) = (self.case, &self.notes);
        let known =
            Solver::new(&case.puzzle, |at| self.found.contains(&at)).with_suppositions().known;
        let is_lost = |possible: Set, crossed_off: Set| (possible - crossed_off).is_empty();
        let squares =
            (0..case.puzzle.suspects).flat_map(|who| (0..case.puzzle.hours).map(move |h| (who, h)));
        let mut wrong = squares.filter(|&(who, hour)| {
            (notes.squares[who][hour].rooms(&case.puzzle) & known.rooms[who][hour]).is_empty()
        });
        let what = match wrong.next() {
            Some((who, hour)) => {
                format!("marked for {} at {}", case.suspects[who].name, case.hours[hour])
            }
            None if is_lost(known.culprits, notes.suspects) => {
                "crossed off among the suspects".into()
            }
            None if is_lost(known.hours, notes.hours) => "crossed off among the hours".into(),
            None if is_lost(known.means, notes.means) => "crossed off among the means".into(),
            None => return None,
        };
        let hint = format!("What you have {what} cannot be right.");
        (!self.told.contains(&hint)).then_some(hint)
    }

    fn where_to_find(&self, at: usize) -> String {
        let (case, clue) = (self.case, self.case.puzzle.clues[at]);
        match clue.by.map(|who| &case.suspects[who]) {
            Some(suspect) => {
                format!(
                    "{}, in the {}, has something to tell you.",
                    suspect.name, case.rooms[suspect.room]
                )
            }
            None => format!("Search the {}.", case.rooms[case.puzzle.room_of_trace(clue.fact)]),
        }
    }

    /// One of the two clues at first, and then both.
    fn contradiction(&self, narrator: &Narrator) -> Option<String> {
        let mut numbers = self.case.puzzle.contradiction.map(|at| narrator.number(at));
        numbers.sort();
        let [first, second] = numbers;
        let (first, second) = first.zip(second).filter(|_| !self.has_confronted)?;
        let nudge = format!("Clue {first} and one other cannot both be true. Find the other.");
        let answer =
            format!("Clues {first} and {second} cannot both be true. Pick both in the notebook.");
        Some(if self.told.contains(&nudge) { answer } else { nudge })
    }

    /// The first step that the player has neither marked nor been told, with the few plain clues
    /// that lead up to it.
    fn next_inference(&self, mut sentences: Vec<Sentence>) -> Option<String> {
        sentences.retain(|sentence| {
            sentence.findings[0].step.rule != Rule::Contradiction
                && !sentence.findings.iter().all(|finding| self.has_marked(finding))
                && !self.told.iter().any(|hint| hint.contains(&sentence.text))
        });
        let plain = sentences.iter().take_while(|sentence| sentence.is_plain).count();
        let texts: Vec<_> = sentences.iter().take(plain.min(3) + 1).map(|it| &*it.text).collect();
        (!texts.is_empty()).then(|| texts.join(" "))
    }

    fn has_marked(&self, finding: &Finding) -> bool {
        let (notes, puzzle) = (&self.notes, &self.case.puzzle);
        if let Some(who) = finding.step.supposing {
            return notes.suspects.contains(who);
        }
        let unknown = finding.step.unknown;
        let lost = finding.before.possible(unknown) - finding.after.possible(unknown);
        let ruled_out = match unknown {
            Unknown::Room { who, hour } => lost - notes.squares[who][hour].rooms(puzzle),
            Unknown::Culprit => notes.suspects,
            Unknown::Hour => notes.hours,
            Unknown::Means => notes.means,
            Unknown::Loners(_) | Unknown::LoneRooms(_) => Set::EMPTY,
        };
        (lost - ruled_out).is_empty()
    }
}
