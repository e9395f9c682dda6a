//! What all puzzles share, and the two plainest kinds: examinations and riddles.

use super::{Adventure, Speech};
use crate::refusal::require;
use crate::world::{Deed, Detail, Facts, Form, Puzzle, World, bare_letters};
use crate::{Cue, Event, Refusal};

/// How a save names a statement or a detail.
pub(super) fn part_key(puzzle: &Puzzle, part: &str) -> String {
    format!("{}.{part}", puzzle.id)
}

impl Adventure {
    pub fn is_solved(&self, puzzle: &Puzzle) -> bool {
        // An edit to the world may have given a step to a puzzle that was solved without one.
        let is_awaited = self.world.step_for(puzzle).is_some_and(|(quest, step)| {
            self.step_of(quest).is_some_and(|now| now.key == step.key)
        });
        self.progress.solved(&puzzle.id) && !is_awaited
    }

    /// Whether the story has come to it. It may be solved already.
    pub(super) fn is_open(&self, puzzle: &Puzzle) -> bool {
        let is_reached = self.world.step_for(puzzle).is_none_or(|(quest, step)| {
            // An alternative closes when its step is done another way.
            self.step_of(quest).is_some_and(|now| now.key == step.key)
                || (self.has_passed(quest, step) && step.any.is_empty())
        });
        is_reached
            && self.progress.passes(&puzzle.requires)
            && self.progress.allows(&puzzle.when)
            && puzzle.item().is_none_or(|item| self.progress.has(item))
    }

    /// The puzzles that are open or solved, in the world's order.
    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.world.puzzles.iter().filter(|puzzle| self.is_solved(puzzle) || self.is_open(puzzle))
    }

    /// Why a puzzle cannot be worked on here and now. An examination can always be gone over again.
    pub fn can_take_up(&self, puzzle: &Puzzle) -> Result<(), Refusal> {
        require(!self.is_solved(puzzle) || puzzle.examine.is_some(), "That is settled.")?;
        require(self.is_open(puzzle), "That is not an open question.")?;
        if let Some(place) = puzzle.place().filter(|&place| place != self.progress.location) {
            return Err(Refusal::new(format!("For that, go to {}.", self.world.place_name(place))));
        }
        puzzle.character().map_or(Ok(()), |character| self.require_here(character))
    }

    /// What the player is told on taking a puzzle up.
    pub fn puzzle_prompt(&self, puzzle: &Puzzle) -> Vec<Speech> {
        self.spoken(&puzzle.prompt, puzzle.character())
    }

    /// Whether a statement was pressed, or a detail looked at.
    pub fn has_seen(&self, puzzle: &Puzzle, part: &str) -> bool {
        self.progress.casebook.seen.contains(&part_key(puzzle, part))
    }

    pub(super) fn take_up(&mut self, puzzle: &Puzzle) -> Result<(), Refusal> {
        self.can_take_up(puzzle)?;
        self.say(&puzzle.prompt, puzzle.character());
        Ok(())
    }

    pub(super) fn count_slip(&mut self, puzzle: &Puzzle) {
        self.progress.count("slips");
        self.progress.count(&format!("slips.{}", puzzle.id));
        self.events.push(Event::Cue(Cue::Wrong));
    }

    pub(super) fn solve(&mut self, world: &World, puzzle: &Puzzle) {
        let casebook = &mut self.progress.casebook;
        casebook.solved.insert(puzzle.id.clone());
        casebook.drafts.remove(&puzzle.id);
        casebook.strain.remove(&puzzle.id);
        self.open_quests_awaiting(&puzzle.id);
        self.say(&puzzle.lines, puzzle.character());
        if !self
            .do_steps(world, |deed| matches!(deed, Deed::Solve { puzzle: id } if id == puzzle.id))
        {
            self.events.push(Event::Cue(Cue::Right));
        }
        let host = puzzle.character().and_then(|id| world.characters.find(id));
        if let Some(host) = host {
            self.hand_in(world, host);
        }
    }

    /// The details that an examination still waits for.
    pub fn unseen<'a>(&self, puzzle: &'a Puzzle) -> Vec<&'a Detail> {
        let matters = |detail: &&Detail| !detail.idle && !self.has_seen(puzzle, &detail.id);
        puzzle.details().iter().filter(|_| !self.is_solved(puzzle)).filter(matters).collect()
    }

    pub(super) fn examine(
        &mut self,
        world: &World,
        puzzle: &Puzzle,
        id: &str,
    ) -> Result<(), Refusal> {
        self.can_take_up(puzzle)?;
        let detail = puzzle.details().iter().find(|detail| detail.id == id);
        let detail = detail.ok_or_else(|| Refusal::new(format!("There is no detail {id:?}.")))?;
        self.progress.casebook.seen.insert(part_key(puzzle, id));
        self.say(&detail.lines, None);
        if !self.is_solved(puzzle) && self.unseen(puzzle).is_empty() {
            self.solve(world, puzzle);
        }
        Ok(())
    }

    pub(super) fn answer(
        &mut self,
        world: &World,
        puzzle: &Puzzle,
        text: &str,
    ) -> Result<(), Refusal> {
        self.can_take_up(puzzle)?;
        let Form::Riddle(riddle) = puzzle.form() else {
            return Err(Refusal::new("That is not a riddle."));
        };
        require(!bare_letters(text).is_empty(), "Give an answer first.")?;
        if riddle.accepts(text) {
            self.solve(world, puzzle);
        } else {
            self.count_slip(puzzle);
            self.say_or(&riddle.wrong, puzzle.character(), "That is not it.".into());
        }
        Ok(())
    }
}
