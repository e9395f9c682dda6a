//! Cipher: read a message in which each letter has been replaced by another, called its sign.

mod setup;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
pub(crate) use setup::{MESSAGES, letters_of};
use setup::{MOST_HELP, Message, Setup, is_alphabet, letter_of};
use unicode_normalization::UnicodeNormalization;

use super::{Game, RoundContext, Rules, SetupError, Status};
use crate::fingerprint::Fingerprint;
use crate::refusal::require;
use crate::{Cue, Refusal, Stat};

const FIRST_FATAL_BLOTS: u8 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    /// Pencils in a letter for a sign, and takes that letter from any other sign.
    Guess {
        sign: char,
        letter: char,
    },
    Erase(char),
    /// Inks the right guesses and rubs out the wrong ones, each of which leaves a blot.
    Check,
    /// Inks this sign's letter.
    Hint(char),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cipher {
    message: Message,
    /// The signs for `a` to `z`.
    alphabet: String,
    /// The signs whose letters are certain.
    inked: BTreeSet<char>,
    pencilled: BTreeMap<char, char>,
    /// Each sign with a letter that a check found wrong for it.
    blots: BTreeSet<(char, char)>,
    hints_left: u8,
    hints_used: u8,
    /// In a run, this many blots lose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fatal_blots: Option<u8>,
}

/// One character of the message, as the player sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Glyph {
    Sign(char),
    /// Punctuation and digits are not enciphered.
    Plain(char),
}

/// What is known of one sign.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    pub sign: char,
    /// How often the message uses it.
    pub count: usize,
    pub letter: Option<char>,
    pub is_inked: bool,
    /// The letters that it is known not to be.
    pub refuted: Vec<char>,
}

#[non_exhaustive]
pub struct View<'a> {
    pub words: Vec<Vec<Glyph>>,
    pub clue: &'a str,
    /// The message's signs, the commonest first.
    pub readings: Vec<Reading>,
    /// The letters whose signs are certain, whether or not this message uses them.
    pub certain: Vec<char>,
    pub blots: usize,
    /// The blots that lose, where any do.
    pub fatal_blots: Option<u8>,
    pub hints_left: u8,
}

impl View<'_> {
    pub fn reading(&self, sign: char) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.sign == sign)
    }
}

impl Cipher {
    fn sign_for(&self, letter: char) -> char {
        self.alphabet.as_bytes()[letter as usize - 'a' as usize].into()
    }

    fn letter_for(&self, sign: char) -> Option<char> {
        ('a'..='z').find(|&letter| self.sign_for(letter) == sign)
    }

    fn signs(&self) -> impl Iterator<Item = char> {
        letters_of(&self.message.text).map(|letter| self.sign_for(letter))
    }

    /// Each sign of the message with its count, the commonest first.
    fn counts(&self) -> Vec<(char, usize)> {
        let mut counts = BTreeMap::new();
        for sign in self.signs() {
            *counts.entry(sign).or_default() += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        counts
    }

    fn is_right(&self, sign: char) -> bool {
        self.inked.contains(&sign)
            || self.pencilled.get(&sign).is_some_and(|&letter| self.sign_for(letter) == sign)
    }

    fn ink(&mut self, sign: char) {
        let letter = self.letter_for(sign);
        self.pencilled.retain(|&other, &mut guess| other != sign && Some(guess) != letter);
        self.inked.insert(sign);
    }

    fn require_open(&self, sign: char) -> Result<(), Refusal> {
        require(self.signs().any(|own| own == sign), "That sign is not in the message.")?;
        require(!self.inked.contains(&sign), "That one is certain already.")
    }

    fn guess(&mut self, sign: char, letter: char) -> Result<Cue, Refusal> {
        self.require_open(sign)?;
        let letter = letter_of(letter).ok_or_else(|| Refusal::new("That is not a letter."))?;
        let (capital, own) = (letter.to_ascii_uppercase(), self.sign_for(letter));
        let is_taken = self.inked.contains(&own);
        require(!is_taken, &format!("{capital} is certain already: its sign is {own}."))?;
        require(!self.blots.contains(&(sign, letter)), "A check has ruled that out.")?;
        self.pencilled.retain(|_, &mut guess| guess != letter);
        self.pencilled.insert(sign, letter);
        Ok(Cue::Flip)
    }

    fn check(&mut self) -> Result<Cue, Refusal> {
        require(!self.pencilled.is_empty(), "Pencil in some letters first.")?;
        let blots = self.blots.len();
        for (sign, letter) in std::mem::take(&mut self.pencilled) {
            if self.sign_for(letter) == sign {
                self.inked.insert(sign);
            } else {
                self.blots.insert((sign, letter));
            }
        }
        Ok(if self.blots.len() > blots { Cue::Wrong } else { Cue::Right })
    }
}

impl Game for Cipher {
    type Move = Move;
    type View<'a> = View<'a>;

    fn view(&self) -> View<'_> {
        let glyph = |character| match letter_of(character) {
            Some(letter) => Glyph::Sign(self.sign_for(letter)),
            None => Glyph::Plain(character),
        };
        let is_over = self.status() != Status::Playing;
        let reading = |(sign, count)| {
            let is_inked = is_over || self.inked.contains(&sign);
            let letter =
                if is_inked { self.letter_for(sign) } else { self.pencilled.get(&sign).copied() };
            let refuted = self.blots.iter().filter(|blot| blot.0 == sign).map(|blot| blot.1);
            Reading { sign, count, letter, is_inked, refuted: refuted.collect() }
        };
        let words = self.message.text.split_whitespace();
        View {
            words: words.map(|word| word.nfc().map(glyph).collect()).collect(),
            clue: &self.message.clue,
            readings: self.counts().into_iter().map(reading).collect(),
            certain: self.inked.iter().filter_map(|&sign| self.letter_for(sign)).collect(),
            blots: self.blots.len(),
            fatal_blots: self.fatal_blots,
            hints_left: self.hints_left,
        }
    }
}

impl Rules for Cipher {
    type Setup = Setup;

    fn validate(setup: &Setup) -> Result<(), SetupError> {
        setup.validate()
    }

    fn buff(setup: &mut Setup, stat: Stat, points: u8) -> Option<String> {
        (stat == Stat::Wits).then(|| {
            setup.hints = (setup.hints + points).min(MOST_HELP);
            format!("hints +{points}")
        })
    }

    fn ease(setup: &mut Setup) {
        setup.given = (setup.given + 4).min(MOST_HELP);
        setup.hints = (setup.hints + 3).min(MOST_HELP);
    }

    fn start(setup: Setup, context: &mut RoundContext) -> Result<Self, Refusal> {
        let (message, alphabet) = context.generate(
            |rng| (setup.message(rng), setup.alphabet(rng)),
            |(message, alphabet)| message.check().is_ok() && is_alphabet(alphabet),
        )?;
        let (inked, pencilled, blots) = Default::default();
        let hints_left = setup.hints;
        let mut game = Self {
            message,
            alphabet,
            inked,
            pencilled,
            blots,
            hints_left,
            hints_used: 0,
            fatal_blots: None,
        };
        let known = letters_of(setup.known.as_deref().unwrap_or_default());
        game.inked = known.map(|letter| game.sign_for(letter)).collect();
        // Something is always left to do, or the round would be over before it began.
        let mut open: Vec<char> = game.counts().into_iter().map(|(sign, _)| sign).collect();
        if let Some(rarest) = open.last().filter(|_| game.status() == Status::Won) {
            game.inked.remove(rarest);
        }
        open.retain(|sign| !game.inked.contains(sign));
        game.inked.extend(&open[..usize::from(setup.given).min(open.len() / 2)]);
        Ok(game)
    }

    fn start_stage(setup: Setup, stage: u8, context: &mut RoundContext) -> Result<Self, Refusal> {
        let given = (setup.given + 4).saturating_sub(stage).min(MOST_HELP);
        let hints = setup.hints.saturating_sub(stage / 2);
        let game = Self::start(Setup { given, hints, ..setup }, context)?;
        Ok(Self { fatal_blots: Some(FIRST_FATAL_BLOTS.saturating_sub(stage).max(1)), ..game })
    }

    fn play(&mut self, action: Move, context: &mut RoundContext) -> Result<(), Refusal> {
        let cue = match action {
            Move::Guess { sign, letter } => self.guess(sign, letter)?,
            Move::Erase(sign) => {
                self.require_open(sign)?;
                require(self.pencilled.remove(&sign).is_some(), "There is nothing to rub out.")?;
                Cue::Flag
            }
            Move::Check => self.check()?,
            Move::Hint(sign) => {
                self.require_open(sign)?;
                require(self.hints_left > 0, "No hints are left.")?;
                self.hints_left -= 1;
                self.hints_used = self.hints_used.saturating_add(1);
                self.ink(sign);
                Cue::Hint
            }
        };
        context.cue(cue);
        Ok(())
    }

    /// Outside a run it is lost only by giving up.
    fn status(&self) -> Status {
        if self.signs().all(|sign| self.is_right(sign)) {
            Status::Won
        } else if self.fatal_blots.is_some_and(|fatal| self.blots.len() >= fatal.into()) {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    fn is_fine(&self) -> bool {
        self.blots.is_empty() && self.hints_used == 0
    }

    fn score(&self) -> u32 {
        if self.status() != Status::Won {
            return 0;
        }
        let earned = 40 * self.counts().len() as u32 + self.signs().count() as u32;
        let spent = 30 * self.blots.len() as u32 + 80 * u32::from(self.hints_used);
        earned.saturating_sub(spent).max(10)
    }

    fn answer(&self) -> Vec<Move> {
        let open = self.counts().into_iter().filter(|&(sign, _)| !self.is_right(sign));
        open.filter_map(|(sign, _)| Some(Move::Guess { sign, letter: self.letter_for(sign)? }))
            .collect()
    }

    fn is_sound(&self) -> bool {
        let pairs = self.pencilled.iter().chain(self.blots.iter().map(|(sign, not)| (sign, not)));
        let mut letters = pairs.flat_map(|(sign, letter)| [sign, letter]).chain(&self.inked);
        self.message.check().is_ok()
            && is_alphabet(&self.alphabet)
            && letters.all(char::is_ascii_lowercase)
            && self.blots.iter().all(|&(sign, letter)| self.sign_for(letter) != sign)
    }

    fn fingerprint(&self, print: &mut Fingerprint) {
        print.text(&self.message.text).text(&self.alphabet).text(&String::from_iter(&self.inked));
        print.numbers(self.pencilled.iter().flat_map(|(&sign, &guess)| [sign as u8, guess as u8]));
    }
}
