//! Hangman: find a phrase letter by letter, from a clue.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::catalog::built_in;
use super::{Game, RoundContext, Rules, SetupError, Status, within};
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
    /// Up to 60 characters, in words of up to 20. Only the letters a to z, with or without
    /// accents, are hidden.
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
}

#[non_exhaustive]
pub struct View<'a> {
    pub words: Vec<Vec<Slot>>,
    pub clue: &'a str,
    /// The letters tried, in lower case.
    pub right: Vec<char>,
    pub wrong: Vec<char>,
    pub misses_allowed: usize,
    pub hints_left: u8,
}

/// The letter from `a` to `z` that reveals `sign`, if any does.
pub(crate) fn plain(sign: char) -> Option<char> {
    sign.nfd().next().filter(char::is_ascii_alphabetic).map(|base| base.to_ascii_lowercase())
}

impl Phrase {
    fn letters(&self) -> impl Iterator<Item = char> {
        self.text.chars().filter_map(plain)
    }

    fn check(&self) -> Result<(), SetupError> {
        let is_over = |text: &str, most| text.nfc().count() > most;
        let fault = if self.letters().next().is_none() {
            "has no letter from a to z to guess"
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
    fn occurs(&self, letter: char) -> bool {
        self.phrase.letters().any(|own| own == letter)
    }

    fn misses(&self) -> usize {
        self.tried.iter().filter(|&&letter| !self.occurs(letter)).count()
    }

    fn first_hidden(&self) -> Option<char> {
        self.phrase.letters().find(|letter| !self.tried.contains(letter))
    }
}

impl Game for Hangman {
    type Move = Move;
    type View<'a> = View<'a>;

    fn view(&self) -> View<'_> {
        let is_lost = self.status() == Status::Lost;
        let slot = |sign| match plain(sign) {
            Some(letter) if !self.tried.contains(&letter) && is_lost => Slot::Missed(sign),
            Some(letter) if !self.tried.contains(&letter) => Slot::Hidden,
            _ => Slot::Shown(sign),
        };
        let words = self.phrase.text.split_whitespace();
        let (right, wrong) = self.tried.iter().partition(|&&letter| self.occurs(letter));
        View {
            words: words.map(|word| word.nfc().map(slot).collect()).collect(),
            clue: &self.phrase.clue,
            right,
            wrong,
            misses_allowed: self.misses_allowed.into(),
            hints_left: self.hints_allowed.saturating_sub(self.hints_used),
        }
    }
}

impl Rules for Hangman {
    type Setup = Setup;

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
        Ok(Self { phrase, misses_allowed, hints_allowed, hints_used: 0, tried: BTreeSet::new() })
    }

    fn play(&mut self, action: Move, context: &mut RoundContext) -> Result<(), Refusal> {
        match action {
            Move::Guess(sign) => {
                let letter = plain(sign).ok_or_else(|| Refusal::new("That is not a letter."))?;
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

    fn is_sound(&self) -> bool {
        self.phrase.check().is_ok()
            && (4..=MOST_MISSES).contains(&self.misses_allowed)
            && self.tried.iter().all(char::is_ascii_lowercase)
    }

    fn fingerprint(&self, print: &mut Fingerprint) {
        print.text(&self.phrase.text).text(&self.tried.iter().collect::<String>());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{play, with_context};

    fn setup(text: &str) -> Setup {
        let phrases = Some(vec![Phrase { text: text.into(), clue: String::new() }]);
        Setup { phrases, misses: 4, hints: 1 }
    }

    fn after(text: &str, guesses: &str) -> Hangman {
        let mut game = with_context(0, |context| Hangman::start(setup(text), context)).0.unwrap();
        for letter in guesses.chars() {
            play(&mut game, Move::Guess(letter)).unwrap();
        }
        game
    }

    fn shown(game: &Hangman) -> String {
        let sign = |slot: &Slot| if let Slot::Shown(sign) = slot { *sign } else { '_' };
        let words: Vec<String> =
            game.view().words.iter().map(|word| word.iter().map(sign).collect()).collect();
        words.join(" ")
    }

    #[test]
    fn case_and_accents_are_ignored_and_other_signs_are_free() {
        assert_eq!(shown(&after("Épe\u{301}e, Říp 1611", "Er")), "É_ée, Ř__ 1611");
    }

    #[test]
    fn a_repeat_or_a_non_letter_costs_nothing() {
        let mut game = after("key", "z");
        for sign in ['Z', 'ž', '7', ' '] {
            assert!(play(&mut game, Move::Guess(sign)).is_err());
        }
        assert_eq!(game.view().wrong, ['z']);
    }

    #[test]
    fn the_last_miss_loses_and_shows_the_phrase() {
        let won = after("key", "abckey");
        assert_eq!((won.status(), won.is_fine(), won.score()), (Status::Won, false, 130));
        let lost = after("ox", "oabcd");
        assert_eq!(lost.status(), Status::Lost);
        assert_eq!(lost.view().words, [[Slot::Shown('o'), Slot::Missed('x')]]);
    }

    #[test]
    fn a_hint_gives_the_first_hidden_letter() {
        let mut game = after("clock", "l");
        play(&mut game, Move::Hint).unwrap();
        assert_eq!(shown(&game), "cl_c_");
        assert!(play(&mut game, Move::Hint).is_err());
    }

    #[test]
    fn a_phrase_with_nothing_to_guess_is_refused() {
        let error = Hangman::validate(&setup("1611")).unwrap_err();
        assert_eq!(error.message, "the phrase \"1611\" has no letter from a to z to guess");
    }

    #[test]
    fn the_arcade_has_three_hundred_different_phrases_whose_clues_do_not_give_them_away() {
        assert!(PHRASES.iter().map(|phrase| &phrase.text).collect::<BTreeSet<_>>().len() >= 300);
        for phrase in PHRASES.iter() {
            assert_eq!(phrase.check(), Ok(()));
            assert!(
                !phrase.clue.to_lowercase().contains(&phrase.text.to_lowercase()),
                "{phrase:?}"
            );
        }
    }
}
