//! One playing of a case: what has been found, marked and said.

mod moves;
mod party;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::case::{Case, Chapter};
use super::notes::{Mark, Notes};
use super::puzzle::{Answer, Night};
use super::reasoning::Narrator;
use super::set::Set;
use super::solver::{Knowledge, Solver};
use crate::Refusal;
use crate::fingerprint::Fingerprint;
use crate::games::{Round, Status};

/// Recordings hold these as JSON, so names are permanent. Numbers are positions in the case's lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Move {
    Go(usize),
    /// Questions a suspect who is in this room.
    Ask(usize),
    Search,
    /// Begins the game of this room's lock.
    Unlock,
    /// Does without that game, for less merit.
    Force,
    /// Puts two clues to those who gave them, as a contradiction.
    Confront([usize; 2]),
    Mark(Mark),
    Undo,
    Hint,
    Accuse(Answer),
    GiveUp,
}

/// Something said or found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Remark {
    /// None for the narrator.
    pub speaker: Option<usize>,
    pub text: String,
    pub clue: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Investigation {
    case: Arc<Case>,
    room: usize,
    /// The clues, in the order found.
    found: Vec<usize>,
    searched: Set,
    has_confronted: bool,
    /// The lock's game, while it is played and until the next move.
    round: Option<Round>,
    lock_tries: u32,
    is_forced: bool,
    marks: Vec<Mark>,
    hints: Vec<String>,
    /// The pairs of clues that were put to someone and did not contradict.
    slips: Vec<[usize; 2]>,
    accusations: Vec<Answer>,
    has_given_up: bool,
    latest: Vec<Remark>,
    /// In a party's case, for each suspect, the partner who must question them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    partners: Vec<Option<String>>,
}

impl Investigation {
    /// After this many wrong accusations the case is lost, so that guessing cannot solve it.
    pub const ACCUSATIONS: usize = 3;

    pub fn new(case: Case) -> Self {
        Self {
            room: case.puzzle.scene,
            case: Arc::new(case),
            found: Vec::new(),
            searched: Set::EMPTY,
            has_confronted: false,
            round: None,
            lock_tries: 0,
            is_forced: false,
            marks: Vec::new(),
            hints: Vec::new(),
            slips: Vec::new(),
            accusations: Vec::new(),
            has_given_up: false,
            latest: Vec::new(),
            partners: Vec::new(),
        }
    }

    pub fn case(&self) -> &Case {
        &self.case
    }

    /// Where the player stands.
    pub fn room(&self) -> usize {
        self.room
    }

    /// The clues in the order found, which is how the notebook numbers them.
    pub fn found(&self) -> &[usize] {
        &self.found
    }

    pub fn notes(&self) -> Notes {
        Notes::after(&self.marks, &self.case.puzzle)
    }

    /// What the last move that said anything said.
    pub fn latest(&self) -> &[Remark] {
        &self.latest
    }

    pub fn hints(&self) -> &[String] {
        &self.hints
    }

    /// The two clues that contradict, once the player has shown that they do.
    pub fn contradiction(&self) -> Option<[usize; 2]> {
        (self.has_confronted || self.night().is_some()).then_some(self.case.puzzle.contradiction)
    }

    pub fn wrong_accusations(&self) -> impl Iterator<Item = Answer> {
        self.accusations.iter().copied().filter(|&accusation| accusation != self.case.night.answer)
    }

    pub fn status(&self) -> Status {
        if self.accusations.last() == Some(&self.case.night.answer) {
            Status::Won
        } else if self.has_given_up || self.accusations.len() >= Self::ACCUSATIONS {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    /// What happened, once the case is over.
    pub fn night(&self) -> Option<&Night> {
        (self.status() != Status::Playing).then_some(&self.case.night)
    }

    /// What the case showed of its story, once it is over.
    pub fn chapter(&self) -> Option<&Chapter> {
        self.night().and(self.case.chapter.as_ref())
    }

    /// The chain from the clues to the answer, once the case is over.
    pub fn reasoning(&self) -> Vec<String> {
        if self.night().is_none() {
            return Vec::new();
        }
        let solver = Solver::new(&self.case.puzzle, |_| true).with_suppositions();
        let narrator = Narrator { case: &self.case, found: &self.found };
        narrator
            .tell(&solver.proof(Knowledge::is_solved).in_telling_order())
            .into_iter()
            .map(|it| it.text)
            .collect()
    }

    fn statements_of(&self, who: usize) -> impl Iterator<Item = usize> {
        let clues = &self.case.puzzle.clues;
        (0..clues.len()).filter(move |&at| {
            clues[at].by == Some(who) && (self.has_confronted || !clues[at].held_back)
        })
    }

    /// Whether a suspect would now say something that the player has not heard.
    pub fn has_news(&self, who: usize) -> bool {
        self.statements_of(who).any(|at| !self.found.contains(&at))
    }

    pub fn is_searched(&self, room: usize) -> bool {
        self.searched.contains(room)
    }

    /// What keeps the player from searching this room, if anything does.
    pub fn lock(&self) -> Option<&str> {
        let lock = self.case.lock.as_ref().filter(|lock| lock.room == self.room)?;
        (!self.is_searched(self.room)).then_some(&lock.text)
    }

    pub(crate) fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    /// Lets `drive` play the lock's game, and searches the room if that wins it.
    pub(crate) fn drive_round<T>(
        &mut self,
        drive: impl FnOnce(&mut Round) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let round = self.round.as_mut().ok_or_else(|| Refusal::new("No game has begun."))?;
        let result = drive(round)?;
        if round.status() == Status::Won {
            self.search();
        }
        Ok(result)
    }

    /// Leaves the lock's game, which costs nothing.
    pub(crate) fn leave_round(&mut self) {
        self.round = None;
    }

    /// Out of ten: each wrong accusation costs four, a forced lock two, a hint or a slip one.
    pub fn points(&self) -> u32 {
        let spent = 4 * self.wrong_accusations().count() + 2 * usize::from(self.is_forced);
        let left = 10usize.saturating_sub(spent + self.hints.len() + self.slips.len());
        if self.status() == Status::Lost { 0 } else { left.max(1) as u32 }
    }

    /// What it adds to the player's merit. A lost case takes some for each wrong accusation.
    pub fn merit(&self) -> i32 {
        let lost =
            if self.status() == Status::Lost { 2 * self.accusations.len() as i32 } else { 0 };
        (self.points() as i32 - lost) << self.case.difficulty as u32
    }

    /// A line to share, which gives nothing away.
    pub fn result_line(&self) -> String {
        let (case, points) = (&self.case, self.points() as usize);
        let name = match case.code.map(|code| (code, code.date())) {
            Some((code, Some(day))) => format!("Case {day} ({code})"),
            Some((code, None)) => format!("Case {code}"),
            None => case.title.clone(),
        };
        let outcome = if self.status() == Status::Won { "solved" } else { "unsolved" };
        let bar = "●".repeat(points) + &"○".repeat(10 - points);
        format!("{name} · {} · {outcome} {bar}", case.difficulty)
    }

    /// Whether an investigation read from a file can be played on and drawn.
    pub(crate) fn is_sound(&self) -> bool {
        let puzzle = &self.case.puzzle;
        let mut clues = self.found.iter().chain(self.latest.iter().flat_map(|remark| &remark.clue));
        self.case.is_sound()
            && self.room < puzzle.rooms.len()
            && clues.all(|&at| at < puzzle.clues.len())
            && self
                .latest
                .iter()
                .all(|remark| remark.speaker.is_none_or(|who| who < puzzle.suspects))
            && self.marks.iter().all(|mark| mark.fits(puzzle))
            && self.accusations.len() <= Self::ACCUSATIONS
            && self.accusations.iter().all(|&answer| puzzle.allows(answer))
            && self.round.as_ref().is_none_or(Round::is_sound)
    }

    pub(crate) fn fingerprint(&self, print: &mut Fingerprint) {
        let sizes = [self.room, self.marks.len(), self.accusations.len(), self.status() as usize];
        print
            .numbers(sizes.iter().chain(&self.found).map(|&size| size as u32))
            .number(self.merit());
    }
}
