//! Knows no words: it matches common signs to common letters, checks, and tries the next.

use super::Played;
use crate::games::cipher::{Cipher, Move, View};
use crate::rng::Rng;

const BY_FREQUENCY: &str = "etaoinshrdlcumwfgypbvkjxqz";

impl Played for Cipher {
    type Memory = ();

    fn careful(view: &View, _: &mut (), _: &mut Rng) -> Option<Move> {
        let is_free = |letter: &char| {
            !view.certain.contains(letter)
                && view.readings.iter().all(|reading| reading.letter != Some(*letter))
        };
        let mut blank = view.readings.iter().filter(|reading| reading.letter.is_none());
        let guess = blank.find_map(|reading| {
            let mut letters = BY_FREQUENCY.chars().filter(is_free);
            let letter = letters.find(|letter| !reading.refuted.contains(letter))?;
            Some(Move::Guess { sign: reading.sign, letter })
        });
        guess.or(Some(Move::Check))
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
