//! Fits the words that it knows to the signs, and checks its surest guess. Failing those, it
//! matches common signs to common letters.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::Played;
use crate::games::cipher::{Cipher, Glyph, MESSAGES, Move, Reading, View, letters_of};
use crate::rng::Rng;

const BY_FREQUENCY: &str = "etaoinshrdlcumwfgypbvkjxqz";

/// Every word of the arcade's messages stands in for a person's vocabulary.
static VOCABULARY: LazyLock<BTreeSet<Vec<char>>> = LazyLock::new(|| {
    let words = MESSAGES.iter().flat_map(|message| message.text.split_whitespace());
    words.map(|word| letters_of(word).collect()).collect()
});

fn could_read(view: &View, reading: &Reading, letter: char) -> bool {
    let is_open = || !view.certain.contains(&letter) && !reading.refuted.contains(&letter);
    reading.letter.map_or_else(is_open, |known| known == letter)
}

/// Each word shares a thousand votes among the known words that fit it.
fn votes(view: &View) -> BTreeMap<(char, char), usize> {
    let mut votes = BTreeMap::new();
    for word in &view.words {
        let reading =
            |glyph: &Glyph| if let Glyph::Sign(it) = glyph { view.reading(*it) } else { None };
        let signs: Vec<&Reading> = word.iter().filter_map(reading).collect();
        let fits = |known: &&Vec<char>| {
            let pairs = || signs.iter().zip(known.iter());
            known.len() == signs.len()
                && pairs().all(|(reading, &letter)| could_read(view, reading, letter))
                && pairs().all(|a| pairs().all(|b| (a.0.sign == b.0.sign) == (a.1 == b.1)))
        };
        let fitting: Vec<_> = VOCABULARY.iter().filter(fits).collect();
        for (reading, &letter) in fitting.iter().flat_map(|known| signs.iter().zip(known.iter())) {
            if reading.letter.is_none() {
                *votes.entry((reading.sign, letter)).or_default() += 1000 / fitting.len();
            }
        }
    }
    votes
}

impl Played for Cipher {
    type Memory = ();

    fn careful(view: &View, _: &mut (), _: &mut Rng) -> Option<Move> {
        if view.readings.iter().any(|reading| reading.letter.is_some() && !reading.is_inked) {
            return Some(Move::Check);
        }
        let by_frequency = || {
            let blank = view.readings.iter().find(|reading| reading.letter.is_none())?;
            Some((blank.sign, BY_FREQUENCY.chars().find(|&it| could_read(view, blank, it))?))
        };
        let surest = votes(view).into_iter().max_by_key(|&(_, votes)| votes);
        let (sign, letter) = surest.map(|(guess, _)| guess).or_else(by_frequency)?;
        Some(Move::Guess { sign, letter })
    }

    fn random(view: &View, rng: &mut Rng) -> Option<Move> {
        let sign = rng.pick(&view.readings)?.sign;
        Some(match rng.below(20) {
            0 => Move::Check,
            1 => Move::Hint(sign),
            2 => Move::Erase(sign),
            _ => Move::Guess { sign, letter: char::from(b'a' + rng.below(26) as u8) },
        })
    }
}
