//! What each move of an investigation does.

use std::sync::Arc;

use super::{Investigation, Move, Remark};
use crate::cases::fact::Fact;
use crate::cases::hints::Progress;
use crate::cases::notes::Mark;
use crate::cases::puzzle::Answer;
use crate::cases::set::Set;
use crate::games::{Round, Status};
use crate::generated::Generated;
use crate::refusal::require;
use crate::{Buffs, Cue, Refusal};

fn narrated(text: impl Into<String>) -> Remark {
    Remark { speaker: None, text: text.into(), clue: None }
}

impl Investigation {
    /// A refused move changes nothing.
    pub(crate) fn apply(
        &mut self,
        action: Move,
        generated: &mut Generated,
    ) -> Result<Cue, Refusal> {
        require(self.status() == Status::Playing, "The case is closed.")?;
        let cue = match action {
            Move::Go(room) => {
                require(room < self.case.rooms.len(), "There is no such room.")?;
                (self.room, self.latest) = (room, Vec::new());
                Cue::Step
            }
            Move::Ask(who) => self.ask(who)?,
            Move::Search => {
                require(self.lock().is_none(), self.lock().unwrap_or_default())?;
                self.search()
            }
            Move::Unlock => return self.begin_round(generated),
            Move::Force => {
                require(self.lock().is_some(), "Nothing here is locked.")?;
                self.is_forced = true;
                self.search()
            }
            Move::Confront(clues) => self.confront(clues)?,
            Move::Mark(mark) => self.mark(mark)?,
            Move::Undo => {
                require(self.marks.pop().is_some(), "There is no mark to undo.")?;
                Cue::Flip
            }
            Move::Hint => self.hint(generated)?,
            Move::Accuse(answer) => self.accuse(answer)?,
            Move::GiveUp => {
                self.has_given_up = true;
                Cue::Loss
            }
        };
        self.leave_round();
        Ok(cue)
    }

    fn hear(&mut self, clues: Vec<usize>) {
        for at in clues {
            let (speaker, text) = (self.case.puzzle.clues[at].by, self.case.texts[at].clone());
            self.latest.push(Remark { speaker, text, clue: Some(at) });
            if !self.found.contains(&at) {
                self.found.push(at);
            }
        }
    }

    fn ask(&mut self, who: usize) -> Result<Cue, Refusal> {
        let suspect = self.case.suspects.get(who).filter(|suspect| suspect.room == self.room);
        let suspect = suspect.ok_or_else(|| Refusal::new("They are not in this room."))?;
        if let Some(partner) = self.partner_for(who) {
            return Err(Refusal::new(format!("{} will speak only to {partner}.", suspect.name)));
        }
        let (heard, unheard): (Vec<_>, Vec<_>) =
            self.statements_of(who).partition(|at| self.found.contains(at));
        let opener = if heard.is_empty() { &suspect.greeting } else { &suspect.more };
        let opener = Remark { speaker: Some(who), text: opener.clone(), clue: None };
        self.latest = if unheard.is_empty() { Vec::new() } else { vec![opener] };
        self.hear(if unheard.is_empty() { heard } else { unheard });
        Ok(Cue::Page)
    }

    pub(super) fn search(&mut self) -> Cue {
        let puzzle = &self.case.puzzle;
        let is_here = |&at: &usize| {
            puzzle.clues[at].by.is_none()
                && puzzle.room_of_trace(puzzle.clues[at].fact) == self.room
        };
        let traces: Vec<_> = (0..puzzle.clues.len()).filter(is_here).collect();
        self.searched = self.searched | Set::of(self.room);
        if traces.is_empty() {
            self.latest = vec![narrated(&self.case.nothing[self.room])];
            return Cue::Page;
        }
        self.latest.clear();
        self.hear(traces);
        Cue::Item
    }

    fn begin_round(&mut self, generated: &mut Generated) -> Result<Cue, Refusal> {
        let lock = self.case.lock.as_ref().filter(|_| self.lock().is_some());
        let lock = lock.ok_or_else(|| Refusal::new("Nothing here is locked."))?;
        let seed = u64::from(lock.seed) + u64::from(self.lock_tries);
        self.round =
            Some(Round::begin(lock.game, &lock.setup, &Buffs::default(), false, seed, generated)?);
        self.lock_tries = self.lock_tries.saturating_add(1);
        Ok(Cue::Confirm)
    }

    fn confront(&mut self, mut clues: [usize; 2]) -> Result<Cue, Refusal> {
        clues.sort();
        let are_found = clues[0] != clues[1] && clues.iter().all(|at| self.found.contains(at));
        require(are_found, "Pick two clues from the notebook.")?;
        require(!self.has_confronted, "You have found the only outright contradiction.")?;
        let case = Arc::clone(&self.case);
        let speakers: Set = clues.iter().filter_map(|&at| case.puzzle.clues[at].by).collect();
        require(!speakers.is_empty(), "Traces are always true.")?;
        if clues != case.puzzle.contradiction {
            require(!self.slips.contains(&clues), "You have tried those two: both could be true.")?;
            self.slips.push(clues);
            self.latest = vec![narrated("Taken by themselves, those two could both be true.")];
            return Ok(Cue::Wrong);
        }
        let reply = |who: usize| Remark {
            speaker: Some(who),
            text: case.suspects[who].pressed.clone(),
            clue: None,
        };
        self.latest = speakers.iter().map(reply).collect();
        self.latest.push(narrated(format!(
            "One of them is lying, so the culprit is {}, and all the others can be believed. \
             Word goes round the house, and everyone remembers one thing more.",
            case.names(speakers, "or")
        )));
        self.has_confronted = true;
        Ok(Cue::QuestAccepted)
    }

    fn mark(&mut self, mark: Mark) -> Result<Cue, Refusal> {
        let is_known = !matches!(mark, Mark::Clue(at) if !self.found.contains(&at));
        require(is_known && mark.fits(&self.case.puzzle), "That is not in the notebook.")?;
        let (before, mut after) = (self.notes(), self.notes());
        after.make(mark, &self.case.puzzle);
        let is_of_two = matches!(mark, Mark::Clue(at) if matches!(self.case.puzzle.clues[at].fact, Fact::With { .. }));
        let idle = match is_of_two {
            true => "Mark a room for one of the two, and this copies it to the other.",
            false => "That adds no mark to the grid.",
        };
        require(after != before, idle)?;
        self.marks.push(mark);
        Ok(Cue::Flag)
    }

    /// The hint is recorded, so that a better solver changes no recording.
    fn hint(&mut self, generated: &mut Generated) -> Result<Cue, Refusal> {
        let progress = Progress {
            case: &self.case,
            found: &self.found,
            has_confronted: self.has_confronted,
            notes: self.notes(),
            told: &self.hints,
        };
        let hint: String = generated.next_or(|| Ok(progress.hint()), |_| true)?;
        self.latest = vec![narrated(&hint)];
        if !self.hints.contains(&hint) {
            self.hints.push(hint);
        }
        Ok(Cue::Hint)
    }

    fn accuse(&mut self, answer: Answer) -> Result<Cue, Refusal> {
        require(
            self.case.puzzle.allows(answer),
            "Name a suspect, an hour and a means of this case.",
        )?;
        require(!self.accusations.contains(&answer), "You have made that accusation already.")?;
        self.accusations.push(answer);
        let failed = "The accusation does not hold. At least one of its three parts is wrong.";
        self.latest =
            if self.status() == Status::Won { Vec::new() } else { vec![narrated(failed)] };
        Ok(match self.status() {
            Status::Won if self.points() == 10 => Cue::FineWin,
            Status::Won => Cue::Win,
            Status::Lost => Cue::Loss,
            Status::Playing => Cue::Wrong,
        })
    }
}
