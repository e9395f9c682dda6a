//! Confrontations: pressing statements, and setting clues against them.

use super::Adventure;
use super::puzzles::part_key;
use crate::refusal::require;
use crate::world::{Confrontation, Form, Line, Puzzle, Statement, World};
use crate::{Cue, Event, Refusal, Stat};

const USUAL_PATIENCE: u32 = 3;

fn statement_of<'a>(
    puzzle: &'a Puzzle,
    id: &str,
) -> Result<(&'a Confrontation, &'a Statement), Refusal> {
    let Form::Confrontation(confrontation) = puzzle.form() else {
        return Err(Refusal::new("That is not a confrontation."));
    };
    let statement = confrontation.statements.iter().find(|statement| statement.id == id);
    let statement =
        statement.ok_or_else(|| Refusal::new(format!("There is no statement {id:?}.")))?;
    Ok((confrontation, statement))
}

impl Adventure {
    /// The wrong tries that are left, and how many there are in all.
    ///
    /// Every two points of wits add one, rounded up. Trust adds one, and distrust takes one.
    pub fn patience(&self, puzzle: &Puzzle) -> (u32, u32) {
        let Form::Confrontation(confrontation) = puzzle.form() else { return (0, 0) };
        let wits = u32::from(self.buffs(&[]).total(Stat::Wits));
        let whole = (confrontation.patience.unwrap_or(USUAL_PATIENCE) + wits.div_ceil(2))
            .saturating_add_signed(self.trust(&confrontation.character).signum())
            .max(1);
        let strain = self.progress.casebook.strain.get(&puzzle.id).copied().unwrap_or(0);
        (whole.saturating_sub(strain).max(1), whole)
    }

    pub fn is_refuted(&self, puzzle: &Puzzle, statement: &Statement) -> bool {
        self.progress.casebook.refuted.contains(&part_key(puzzle, &statement.id))
    }

    /// The false statements that still stand.
    pub(crate) fn lies<'a>(&self, puzzle: &'a Puzzle) -> Vec<&'a Statement> {
        let stands = |it: &&Statement| !it.refuted_by.is_empty() && !self.is_refuted(puzzle, it);
        puzzle.statements().iter().filter(stands).collect()
    }

    /// How many statements are still to be refuted; never which.
    pub fn lies_left(&self, puzzle: &Puzzle) -> usize {
        self.lies(puzzle).len()
    }

    pub(super) fn press(&mut self, puzzle: &Puzzle, id: &str) -> Result<(), Refusal> {
        self.can_take_up(puzzle)?;
        let (confrontation, statement) = statement_of(puzzle, id)?;
        self.progress.casebook.seen.insert(part_key(puzzle, id));
        self.say(&statement.press, Some(&confrontation.character));
        Ok(())
    }

    pub(super) fn refute(
        &mut self,
        world: &World,
        puzzle: &Puzzle,
        id: &str,
        clue: &str,
    ) -> Result<(), Refusal> {
        self.can_take_up(puzzle)?;
        self.require_clue(clue)?;
        let (confrontation, statement) = statement_of(puzzle, id)?;
        // If an edit to the world has left nothing to refute, any try settles the matter.
        if !self.lies(puzzle).is_empty() {
            require(!self.is_refuted(puzzle, statement), "That is withdrawn already.")?;
            if !statement.refuted_by.iter().any(|answer| answer == clue) {
                self.rebut(puzzle, confrontation, statement);
                return Ok(());
            }
            self.progress.casebook.refuted.insert(part_key(puzzle, id));
            self.events.push(Event::Cue(Cue::Right));
            self.say(&statement.retraction, Some(&confrontation.character));
        }
        if self.lies(puzzle).is_empty() {
            // What pressing would have brought is not lost to a player who never needed to.
            for line in confrontation.statements.iter().flat_map(|statement| &statement.press) {
                if let Line::Marked { testimony: Some(mark), when: None, .. } = line {
                    self.keep_testimony(&mark.id);
                }
            }
            self.solve(world, puzzle);
        }
        Ok(())
    }

    fn rebut(&mut self, puzzle: &Puzzle, confrontation: &Confrontation, statement: &Statement) {
        let voice = Some(confrontation.character.as_str());
        let own = &statement.rebuttal;
        self.count_slip(puzzle);
        self.say(if own.is_empty() { &confrontation.rebuttal } else { own }, voice);
        if self.patience(puzzle).0 > 1 {
            *self.progress.casebook.strain.entry(puzzle.id.clone()).or_default() += 1;
            return;
        }
        self.say(&confrontation.outburst, voice);
        self.progress.casebook.strain.remove(&puzzle.id);
        self.progress.count("outbursts");
        let standing = self.progress.tally("standing");
        self.notice(Cue::LifeLost, format!("Your standing falls to {standing}. You may go on."));
    }
}
