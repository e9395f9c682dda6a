//! Lockpick: find a hidden code from a clue for each digit.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Game, RoundContext, Rules, SetupError, Status, within};
use crate::fingerprint::Fingerprint;
use crate::refusal::require;
use crate::{Cue, Refusal, Stat};

const MOST_ATTEMPTS: u8 = 30;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// The length of the code: 3 to 6.
    #[schemars(range(min = 3, max = 6))]
    digits: u8,
    /// Guesses allowed: 1 to 30.
    #[schemars(range(min = 1, max = 30))]
    attempts: u8,
    /// A win within this many guesses is fine: 1 to 30.
    #[schemars(range(min = 1, max = 30))]
    par: u8,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    Guess(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clue {
    Absent = 0,
    Elsewhere = 1,
    Placed = 2,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lockpick {
    setup: Setup,
    code: Vec<u8>,
    guesses: Vec<Vec<u8>>,
}

#[non_exhaustive]
pub struct View<'a> {
    pub digits: usize,
    pub attempts_left: usize,
    pub par: usize,
    /// Each guess, as its digits with their clues.
    pub history: Vec<Vec<(u8, Clue)>>,
    /// Shown once the round is over.
    pub code: Option<&'a [u8]>,
}

impl View<'_> {
    /// Whether the clues so far allow `digit` at `place`.
    pub fn allows(&self, place: usize, digit: u8) -> bool {
        self.history.iter().flat_map(|guess| guess.iter().enumerate()).all(
            |(tried_at, &(tried, clue))| match clue {
                Clue::Absent => tried != digit,
                Clue::Elsewhere => tried != digit || tried_at != place,
                Clue::Placed => tried == digit || tried_at != place,
            },
        )
    }

    /// Whether `digit` is in the code, if it has been tried.
    pub fn occurs(&self, digit: u8) -> Option<bool> {
        let (_, clue) = self.history.iter().flatten().find(|(tried, _)| *tried == digit)?;
        Some(*clue != Clue::Absent)
    }
}

/// Repeats are not counted off: every copy of a digit that occurs anywhere earns a clue.
fn clues(code: &[u8], guess: &[u8]) -> Vec<(u8, Clue)> {
    let clue = |(&digit, &wanted)| match digit {
        _ if digit == wanted => (digit, Clue::Placed),
        _ if code.contains(&digit) => (digit, Clue::Elsewhere),
        _ => (digit, Clue::Absent),
    };
    guess.iter().zip(code).map(clue).collect()
}

impl Setup {
    fn fits(&self, code: &[u8]) -> bool {
        code.len() == usize::from(self.digits) && code.iter().all(|&digit| digit < 10)
    }

    fn add_attempts(&mut self, more: u8) {
        self.attempts = (self.attempts + more).min(MOST_ATTEMPTS);
    }
}

impl Game for Lockpick {
    type Move = Move;
    type View<'a> = View<'a>;

    fn view(&self) -> View<'_> {
        View {
            digits: self.code.len(),
            attempts_left: usize::from(self.setup.attempts).saturating_sub(self.guesses.len()),
            par: self.setup.par.into(),
            history: self.guesses.iter().map(|guess| clues(&self.code, guess)).collect(),
            code: (self.status() != Status::Playing).then_some(&self.code),
        }
    }
}

impl Rules for Lockpick {
    type Setup = Setup;

    fn validate(setup: &Setup) -> Result<(), SetupError> {
        within("digits", setup.digits, 3..=6)?;
        within("attempts", setup.attempts, 1..=MOST_ATTEMPTS)?;
        within("par", setup.par, 1..=MOST_ATTEMPTS)
    }

    fn buff(setup: &mut Setup, stat: Stat, points: u8) -> Option<String> {
        (stat == Stat::Wits).then(|| {
            setup.add_attempts(points);
            format!("attempts +{points}")
        })
    }

    fn ease(setup: &mut Setup) {
        setup.add_attempts(setup.attempts);
    }

    fn start(setup: Setup, context: &mut RoundContext) -> Result<Self, Refusal> {
        let code: Vec<u8> = context.generate(
            |rng| (0..setup.digits).map(|_| rng.below(10) as u8).collect(),
            |code: &Vec<u8>| setup.fits(code),
        )?;
        Ok(Self { setup, code, guesses: Vec::new() })
    }

    fn start_stage(setup: Setup, stage: u8, context: &mut RoundContext) -> Result<Self, Refusal> {
        let digits = (setup.digits + (stage + 1) / 3).min(6);
        let attempts = setup.attempts.saturating_sub(stage / 2).max(1);
        Self::start(Setup { digits, attempts, ..setup }, context)
    }

    fn play(&mut self, Move::Guess(text): Move, context: &mut RoundContext) -> Result<(), Refusal> {
        let guess: Vec<u8> = text.bytes().map(|byte| byte.wrapping_sub(b'0')).collect();
        require(self.setup.fits(&guess), &format!("The code has {} digits.", self.code.len()))?;
        require(!self.guesses.contains(&guess), "You have tried that one.")?;
        self.guesses.push(guess);
        context.cue(Cue::Tumbler);
        Ok(())
    }

    fn status(&self) -> Status {
        if self.guesses.last() == Some(&self.code) {
            Status::Won
        } else if self.guesses.len() >= self.setup.attempts.into() {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    fn is_fine(&self) -> bool {
        self.guesses.len() <= self.setup.par.into()
    }

    fn score(&self) -> u32 {
        let won = self.status() == Status::Won;
        if won { 100 * (self.view().attempts_left as u32 + 1) } else { 0 }
    }

    fn answer(&self) -> Vec<Move> {
        vec![Move::Guess(self.code.iter().map(u8::to_string).collect())]
    }

    fn is_sound(&self) -> bool {
        Self::validate(&self.setup).is_ok()
            && self.guesses.iter().chain([&self.code]).all(|code| self.setup.fits(code))
    }

    fn fingerprint(&self, print: &mut Fingerprint) {
        print.numbers(self.code.iter().chain(self.guesses.iter().flatten()).copied());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::play;

    fn lock(code: &[u8], attempts: u8) -> Lockpick {
        let setup = Setup { digits: code.len() as u8, attempts, par: 2 };
        Lockpick { setup, code: code.to_vec(), guesses: Vec::new() }
    }

    fn guess(lock: &mut Lockpick, text: &str) -> Result<Vec<Cue>, Refusal> {
        play(lock, Move::Guess(text.into()))
    }

    #[test]
    fn repeats_are_not_counted_off() {
        let found = clues(&[1, 1, 2, 3], &[1, 4, 1, 1]);
        assert_eq!(found.iter().map(|&(_, clue)| clue as u8).collect::<Vec<_>>(), [2, 0, 1, 1]);
    }

    #[test]
    fn leading_zeros_count_and_bad_guesses_cost_nothing() {
        let mut lock = lock(&[0, 0, 7], 1);
        for bad in ["7", "07", "0007", "00x", ""] {
            assert_eq!(guess(&mut lock, bad), Err(Refusal::new("The code has 3 digits.")));
        }
        guess(&mut lock, "007").unwrap();
        assert_eq!((lock.status(), lock.is_fine(), lock.score()), (Status::Won, true, 100));
    }

    #[test]
    fn the_last_attempt_loses_and_shows_the_code() {
        let mut lock = lock(&[1, 2, 3], 2);
        guess(&mut lock, "145").unwrap();
        assert_eq!(lock.view().code, None);
        assert_eq!((lock.view().allows(0, 2), lock.view().allows(1, 1)), (false, true));
        guess(&mut lock, "321").unwrap();
        assert_eq!((lock.status(), lock.view().code), (Status::Lost, Some(&[1, 2, 3][..])));
    }
}
