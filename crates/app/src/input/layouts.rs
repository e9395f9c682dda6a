//! Keyboards other than QWERTY: which Latin letter or digit is on the key that was pressed.

use serde::{Deserialize, Serialize};

/// Only AZERTY needs a setting, since it has Latin letters in other places.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    #[default]
    Qwerty,
    Azerty,
}

/// The letters of a script, and the US keys that they are on.
const SCRIPTS: [(&str, &str); 4] = [
    ("йцукенгшщзхъфывапролджэячсмитьбюіїєў", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'o"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    ("קראטוןםפשדגכעיחלךףזסבהנמצתץ", "ertyuiopasdfghjkl;zxcvbnm,."),
    ("ضصثقفغعهخحجدشسيبلاتنمكطئءؤرىةوزظ", "qwertyuiop[]asdfghjkl;'zxcvnm,./"),
];

/// What the top row gives without Shift, from 0 to 9.
const AZERTY_ROW: &str = "à&é\"'(-è_ç";
const CZECH_ROW: &str = "é+ěščřžýáí";
const SLOVAK_ROW: &str = "é+ľščťžýáí";

/// The Latin character on the same key. `base` is that key, if the terminal has named it.
pub fn latin(letter: char, base: Option<char>) -> char {
    let small = letter.to_lowercase().next().unwrap_or(letter);
    let mut pairs = SCRIPTS.iter().flat_map(|(own, latin)| own.chars().zip(latin.chars()));
    match base {
        _ if letter.is_ascii() => letter,
        Some(base) => base,
        None => pairs.find(|pair| pair.0 == small).map_or(letter, |pair| pair.1),
    }
}

impl Layout {
    /// Some top rows give digits only with Shift, so their other characters count too.
    pub(super) fn digit(self, letter: char, base: Option<char>) -> Option<u8> {
        let within = |row: &str| row.chars().position(|other| other == letter);
        let unshifted = match self {
            Layout::Azerty => within(AZERTY_ROW),
            // French and Czech both have é, and a French keyboard needs the setting anyway.
            Layout::Qwerty => (within(CZECH_ROW).or(within(SLOVAK_ROW)))
                .or(within(AZERTY_ROW).filter(|_| !letter.is_ascii())),
        };
        let digit = letter.to_digit(10).or(base.and_then(|base| base.to_digit(10)));
        digit.map(|digit| digit as u8).or(unshifted.map(|digit| digit as u8))
    }

    /// The key that stands where `key` does on QWERTY, among those that steer.
    pub(super) fn place(self, key: &str) -> &str {
        match (self, key) {
            (Layout::Azerty, "w") => "z",
            (Layout::Azerty, "z") => "w",
            (Layout::Azerty, "a") => "q",
            (Layout::Azerty, "q") => "a",
            _ => key,
        }
    }
}
