//! Randomness that gives the same numbers on every machine, in every release.
//!
//! Only the raw generator comes from `rand`, whose ranges and shuffles change between versions.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::fingerprint::Fingerprint;

#[derive(Debug, Clone)]
pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub(crate) fn new(mut seed: u64) -> Self {
        let mut state = [0; 32];
        for word in state.chunks_mut(8) {
            word.copy_from_slice(&split_mix(&mut seed).to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    pub(crate) fn next(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..limit`, or 0 if that is empty.
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.next()) * limit as u128) >> 64) as usize
    }

    pub(crate) fn between(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below(range.start().abs_diff(*range.end()) as usize + 1) as i32
    }

    pub(crate) fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance as usize
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub(crate) fn weighted<'a, T>(
        &mut self,
        items: &'a [T],
        weight: impl Fn(&T) -> u32,
    ) -> Option<&'a T> {
        let roll = self.below(items.iter().map(|item| weight(item) as usize).sum());
        let mut passed = 0;
        items.iter().find(|item| {
            passed += weight(item) as usize;
            roll < passed
        })
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// A seed, stored as text because JSON readers round numbers past 2^53.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Value", into = "String")]
pub(crate) struct Seed(pub u64);

impl TryFrom<serde_json::Value> for Seed {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, Self::Error> {
        let seed = value.as_u64().or_else(|| value.as_str()?.parse().ok());
        seed.map(Self).ok_or("a seed is a whole number from 0 to 18446744073709551615")
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> String {
        seed.0.to_string()
    }
}

/// One independent random stream for each purpose.
///
/// Each use gets a fresh generator from the seed, the purpose and a count. So a save holds small
/// counts, and drawing more numbers in one use never shifts the next.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dice {
    pub seed: Seed,
    #[serde(default)]
    uses: BTreeMap<String, u32>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { seed: Seed(seed), uses: BTreeMap::new() }
    }

    pub fn roll(&mut self, purpose: &str) -> Rng {
        let uses = self.uses.entry(purpose.to_owned()).or_default();
        *uses = uses.wrapping_add(1);
        Rng::new(Fingerprint::new().number(self.seed.0 as i64).text(purpose).number(*uses).value())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // The expected values come from a separate implementation of the published algorithms.
    #[test]
    fn numbers_are_pinned() {
        let mut rng = Rng::new(1611);
        assert_eq!([rng.next(), rng.next()], [2417237722802913604, 1127208606776276157]);
        assert_eq!([rng.below(1000), rng.below(6)], [951, 3]);
        let mut deck = [0, 1, 2, 3, 4, 5];
        rng.shuffle(&mut deck);
        assert_eq!(deck, [5, 2, 1, 0, 4, 3]);
    }

    #[test]
    fn one_purpose_does_not_shift_another() {
        let (mut quiet, mut busy) = (Dice::new(7), Dice::new(7));
        let event = busy.roll("event").next();
        let board = quiet.roll("board").next();
        assert_eq!(busy.roll("board").next(), board);
        assert_ne!(event, board);
        assert_ne!(quiet.roll("board").next(), board);
    }

    #[test]
    fn a_weight_of_zero_is_never_drawn() {
        let mut rng = Rng::new(1);
        assert!((0..100).all(|_| rng.weighted(&[0, 3, 0], |&weight| weight) == Some(&3)));
        assert_eq!(rng.weighted(&[0], |&weight| weight), None);
    }
}
