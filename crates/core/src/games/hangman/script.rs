//! Which characters are letters to guess, and the alphabet that they are picked from.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

/// Each is offered whole to a phrase that uses any of it, so the keys give nothing away.
/// Letters are in lower case, and without the accents that come free.
const ALPHABETS: [&str; 7] = [
    "abcdefghijklmnopqrstuvwxyz",
    "αβγδεζηθικλμνξοπρστυφχψω",
    "абвгдежзийклмнопрстуфхцчшщъыьэюя",
    "աբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆ",
    "აბგდევზთიკლმნოპჟრსტუფქღყშჩცძწჭხჯჰ",
    "אבגדהוזחטיכלמנסעפצקרשת",
    "ابتثجحخدذرزسشصضطظعغفقكلمنهوي",
];
/// Letters that only some languages of a script have. They join the keys as a set, for that reason.
const FURTHER: [&str; 3] = ["æðþ", "ґєі", "ђјљњћџ"];
/// Forms that Unicode does not take apart, each with the letter that finds it.
const VARIANTS: (&str, &str) = ("łøđħıßςךםןףץ", "lodhisσכמנפצ");

/// What a round hides.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Script {
    /// Only `a` to `z`, as before revision 2.
    #[default]
    Latin,
    Any,
}

impl Script {
    /// The letter that reveals `sign`, if any does.
    pub fn letter(self, sign: char) -> Option<char> {
        let base = sign.nfd().next()?;
        if self == Script::Latin || base.is_ascii() {
            return base.is_ascii_alphabetic().then(|| base.to_ascii_lowercase());
        }
        // Й is a letter of its own, though Unicode writes it as И with an accent.
        let base = if matches!(sign, 'й' | 'Й') { sign } else { base };
        let small = base.to_lowercase().next()?;
        let mut variants = VARIANTS.0.chars().zip(VARIANTS.1.chars());
        let letter = variants.find(|pair| pair.0 == small).map_or(small, |pair| pair.1);
        // Scripts of wide signs have far too many to guess among.
        (sign.is_alphabetic() && sign.width() == Some(1)).then_some(letter)
    }
}

/// The letters to choose from, for a phrase of these.
pub(super) fn alphabet_for(letters: &[char]) -> Vec<char> {
    let is_used = |set: &&str| letters.iter().any(|&letter| set.contains(letter));
    let sets = ALPHABETS.into_iter().chain(FURTHER).filter(is_used);
    let mut alphabet: Vec<char> = sets.flat_map(str::chars).collect();
    // Any other letter comes with its neighbours in Unicode.
    let mut others: Vec<u32> = letters.iter().map(|&letter| letter.into()).collect();
    others.retain(|&code| !alphabet.iter().any(|&known| u32::from(known) == code));
    others.sort_unstable();
    for letter in others.into_iter().flat_map(|code| code & !7..=code | 7).flat_map(char::from_u32)
    {
        if Script::Any.letter(letter) == Some(letter) && !alphabet.contains(&letter) {
            alphabet.push(letter);
        }
    }
    alphabet
}
