//! Hangman: find a phrase letter by letter, from a clue.

mod script;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use schemars::JsonSchema;
use script::Script;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::catalog::built_in;
use super::{Game, RoundContext, Rules, SetupError, Status, is_default, within};
use crate::fingerprint::Fingerprint;
use crate::refusal::require;
use crate::{Cue, Refusal, Stat, is_unprintable};

const MOST_MISSES: u8 = 10;
const MOST_HINTS: u8 = 9;

/// The arcade's phrases.
pub(crate) static PHRASES: LazyLock<Vec<Phrase>> =
    LazyLock::new(|| built_in("hangman-phrases.json"));

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// One of these is drawn. Without them, one of the arcade's is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    phrases: Option<Vec<Phrase>>,
    /// Wrong letters that lose the game: 4 to 10.
    #[schemars(range(min = 4, max = 10))]
    misses: u8,
    /// Letters that the player may ask for: 0 to 9.
    #[schemars(range(min = 0, max = 9))]
    hints: u8,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Phrase {
    /// Up to 60 characters, in words of up to 20. Letters of any alphabet are hidden, and
    /// accents come free.
    pub text: String,
    /// Up to 140 characters.
    pub clue: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    Guess(char),
    Hint,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Hidden,
    Shown(char),
    /// Never found, and shown because the round is lost.
    Missed(char),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hangman {
    phrase: Phrase,
    misses_allowed: u8,
    hints_allowed: u8,
    hints_used: u8,
    tried: BTreeSet<char>,
    #[serde(default, skip_serializing_if = "is_default")]
    script: Script,
}

#[non_exhaustive]
pub struct View<'a> {
    pub words: Vec<Vec<Slot>>,
    pub clue: &'a str,
    /// The letters that can be tried, in lower case.
    pub alphabet: Vec<char>,
    /// The letters tried, in lower case.
    pub right: Vec<char>,
    pub wrong: Vec<char>,
    pub misses_allowed: usize,
    pub hints_left: u8,
}

impl View<'_> {
    /// The letter of the alphabet that a typed character stands for, if any.
    pub fn letter(&self, sign: char) -> Option<char> {
        plain(sign).filter(|letter| self.alphabet.contains(letter))
    }
}

/// The letter that reveals `sign`, if any does.
pub(crate) fn plain(sign: char) -> Option<char> {
    Script::Any.letter(sign)
}

impl Phrase {
    fn check(&self) -> Result<(), SetupError> {
        let is_over = |text: &str, most| text.nfc().count() > most;
        let fault = if self.text.chars().all(|sign| plain(sign).is_none()) {
            "has no letter to guess"
        } else if is_over(&self.text, 60) || self.text.split(' ').any(|word| is_over(word, 20)) {
            "must be at most 60 characters, in words of at most 20"
        } else if is_over(&self.clue, 140) {
            "has a clue of more than 140 characters"
        } else if self.text.chars().chain(self.clue.chars()).any(is_unprintable) {
            "has a character that cannot be shown"
        } else {
            return Ok(());
        };
        Err(SetupError::new("phrases", format!("the phrase {:?} {fault}", self.text)))
    }
}

impl Hangman {
    fn letters(&self) -> impl Iterator<Item = char> {
        self.phrase.text.nfc().filter_map(|sign| self.script.letter(sign))
    }

    fn alphabet(&self) -> Vec<char> {
        script::alphabet_for(&self.letters().collect::<Vec<_>>())
    }

    fn occurs(&self, letter: char) -> bool {
        self.letters().any(|own| own == letter)
    }

    fn misses(&self) -> usize {
        self.tried.iter().filter(|&&letter| !self.occurs(letter)).count()
    }

    fn first_hidden(&self) -> Option<char> {
        self.letters().find(|letter| !self.tried.contains(letter))
    }
}

impl Game for Hangman {
    type Move = Move;
    type View<'a> = View<'a>;

    fn view(&self) -> View<'_> {
        let is_lost = self.status() == Status::Lost;
        let slot = |sign| match self.script.letter(sign) {
            Some(letter) if !self.tried.contains(&letter) && is_lost => Slot::Missed(sign),
            Some(letter) if !self.tried.contains(&letter) => Slot::Hidden,
            _ => Slot::Shown(sign),
        };
        let words = self.phrase.text.split_whitespace();
        let (right, wrong) = self.tried.iter().partition(|&&letter| self.occurs(letter));
        View {
            words: words.map(|word| word.nfc().map(slot).collect()).collect(),
            clue: &self.phrase.clue,
            alphabet: self.alphabet(),
            right,
            wrong,
            misses_allowed: self.misses_allowed.into(),
            hints_left: self.hints_allowed.saturating_sub(self.hints_used),
        }
    }
}

impl Rules for Hangman {
    type Setup = Setup;

    const REVISION: u32 = 2;

    fn validate(setup: &Setup) -> Result<(), SetupError> {
        within("misses", setup.misses, 4..=MOST_MISSES)?;
        within("hints", setup.hints, 0..=MOST_HINTS)?;
        if setup.phrases.as_ref().is_some_and(Vec::is_empty) {
            return Err(SetupError::new("phrases", "`phrases` must have at least one phrase"));
        }
        setup.phrases.iter().flatten().try_for_each(Phrase::check)
    }

    fn buff(setup: &mut Setup, stat: Stat, points: u8) -> Option<String> {
        match stat {
            Stat::Wits => {
                setup.hints = (setup.hints + points).min(MOST_HINTS);
                Some(format!("hints +{points}"))
            }
            Stat::Luck => {
                setup.misses = (setup.misses + points.div_ceil(2)).min(MOST_MISSES);
                Some(format!("{} misses allowed", setup.misses))
            }
            _ => None,
        }
    }

    fn ease(setup: &mut Setup) {
        setup.misses = MOST_MISSES;
        setup.hints = (setup.hints + 2).min(MOST_HINTS);
    }

    fn start(setup: Setup, context: &mut RoundContext) -> Result<Self, Refusal> {
        let phrases = setup.phrases.as_ref().unwrap_or_else(|| &PHRASES);
        let phrase = context.generate(
            |rng| phrases[rng.below(phrases.len())].clone(),
            |phrase| phrase.check().is_ok(),
        )?;
        let (misses_allowed, hints_allowed) = (setup.misses, setup.hints);
        let is_latin = |sign| plain(sign) == Script::Latin.letter(sign);
        let is_old = context.revision() < 2 || phrase.text.chars().all(is_latin);
        let (tried, script) = (BTreeSet::new(), if is_old { Script::Latin } else { Script::Any });
        Ok(Self { phrase, misses_allowed, hints_allowed, hints_used: 0, tried, script })
    }

    fn start_stage(setup: Setup, stage: u8, context: &mut RoundContext) -> Result<Self, Refusal> {
        let misses = setup.misses.saturating_sub(stage / 2).max(1);
        let hints = setup.hints.saturating_sub(stage / 3);
        Self::start(Setup { misses, hints, ..setup }, context)
    }

    fn play(&mut self, action: Move, context: &mut RoundContext) -> Result<(), Refusal> {
        match action {
            Move::Guess(sign) => {
                let letter = self.script.letter(sign);
                let letter = letter.ok_or_else(|| Refusal::new("That is not a letter."))?;
                require(self.alphabet().contains(&letter), "That letter is of another alphabet.")?;
                require(self.tried.insert(letter), "You have tried that letter.")?;
                context.cue(if self.occurs(letter) { Cue::Right } else { Cue::Wrong });
            }
            Move::Hint => {
                require(self.hints_used < self.hints_allowed, "No hints are left.")?;
                self.tried.extend(self.first_hidden());
                self.hints_used += 1;
                context.cue(Cue::Hint);
            }
        }
        Ok(())
    }

    fn status(&self) -> Status {
        if self.first_hidden().is_none() {
            Status::Won
        } else if self.misses() >= self.misses_allowed.into() {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    fn is_fine(&self) -> bool {
        self.misses() <= 1 && self.hints_used == 0
    }

    fn score(&self) -> u32 {
        if self.status() != Status::Won {
            return 0;
        }
        let spare = usize::from(self.misses_allowed).saturating_sub(self.misses()) as u32;
        let found = self.tried.len() - self.misses();
        (100 * spare + 10 * found as u32).saturating_sub(50 * u32::from(self.hints_used))
    }

    fn answer(&self) -> Vec<Move> {
        self.letters().filter(|letter| !self.tried.contains(letter)).map(Move::Guess).collect()
    }

    fn is_sound(&self) -> bool {
        self.phrase.check().is_ok()
            && (1..=MOST_MISSES).contains(&self.misses_allowed)
            && self.tried.iter().all(|&letter| self.script.letter(letter) == Some(letter))
    }

    fn fingerprint(&self, print: &mut Fingerprint) {
        print.text(&self.phrase.text).text(&self.tried.iter().collect::<String>());
    }
}
