//! What a cipher is made from: a message, a key and the letters that are known already.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use crate::fingerprint::Fingerprint;
use crate::games::catalog::built_in;
use crate::games::{SetupError, within};
use crate::is_unprintable;
use crate::rng::Rng;

pub(super) const MOST_HELP: u8 = 12;

/// The arcade's messages.
pub(crate) static MESSAGES: LazyLock<Vec<Message>> =
    LazyLock::new(|| built_in("cipher-messages.json"));

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// The plain text: up to 160 characters, in words of up to 20. By default, one of the arcade's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// What the player is told of `text`: up to 140 characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clue: Option<String>,
    /// The 26 signs for a to z, or any word to make them from. The same key gives the same signs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// Every letter in this is known from the start. It may be the whole of an earlier message.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known: Option<String>,
    /// More letters that are given at the start, the commonest first: 0 to 12.
    #[schemars(range(min = 0, max = 12))]
    pub given: u8,
    /// Letters that the player may ask for: 0 to 12.
    #[schemars(range(min = 0, max = 12))]
    pub hints: u8,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Message {
    pub text: String,
    pub clue: String,
}

/// The letter from `a` to `z` that a character counts as, whatever its case and accent.
pub(super) fn letter_of(character: char) -> Option<char> {
    character.nfd().next().filter(char::is_ascii_alphabetic).map(|base| base.to_ascii_lowercase())
}

pub(crate) fn letters_of(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter_map(letter_of)
}

/// Whether it has each of the letters from `a` to `z` once.
pub(super) fn is_alphabet(signs: &str) -> bool {
    signs.len() == 26 && ('a'..='z').all(|letter| signs.contains(letter))
}

/// An alphabet in which no letter stands for itself, by Sattolo's shuffle.
fn shuffled_alphabet(rng: &mut Rng) -> String {
    let mut signs: Vec<char> = ('a'..='z').collect();
    for last in (1..signs.len()).rev() {
        signs.swap(last, rng.below(last));
    }
    signs.into_iter().collect()
}

impl Message {
    pub fn check(&self) -> Result<(), SetupError> {
        let is_over = |text: &str, most| text.nfc().count() > most;
        let Self { text, clue } = self;
        let (key, fault) = if letters_of(text).next().is_none() {
            ("text", "has no letter from a to z to decipher")
        } else if is_over(text, 160) || text.split(' ').any(|word| is_over(word, 20)) {
            ("text", "must be at most 160 characters, in words of at most 20")
        } else if text.nfc().any(|each| is_unprintable(each) || each.width() != Some(1)) {
            ("text", "has a character that does not fit one column")
        } else if is_over(clue, 140) || clue.contains(is_unprintable) {
            ("clue", "must be at most 140 printable characters")
        } else {
            return Ok(());
        };
        Err(SetupError::new(key, format!("`{key}` {fault}")))
    }
}

impl Setup {
    pub(super) fn validate(&self) -> Result<(), SetupError> {
        within("given", self.given, 0..=MOST_HELP)?;
        within("hints", self.hints, 0..=MOST_HELP)?;
        match self.own_message() {
            Some(message) => message.check(),
            None if self.clue.is_some() => Err(SetupError::new("clue", "a `clue` needs a `text`")),
            None => Ok(()),
        }
    }

    fn own_message(&self) -> Option<Message> {
        Some(Message { text: self.text.clone()?, clue: self.clue.clone().unwrap_or_default() })
    }

    pub(super) fn message(&self, rng: &mut Rng) -> Message {
        self.own_message().unwrap_or_else(|| MESSAGES[rng.below(MESSAGES.len())].clone())
    }

    /// The signs for `a` to `z`.
    pub(super) fn alphabet(&self, rng: &mut Rng) -> String {
        match self.key.as_ref().map(|key| key.to_lowercase()) {
            Some(key) if is_alphabet(&key) => key,
            Some(key) => shuffled_alphabet(&mut Rng::new(Fingerprint::new().text(&key).value())),
            None => shuffled_alphabet(rng),
        }
    }
}
