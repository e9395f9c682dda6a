//! Forgets nothing: takes any pair that it has seen, and otherwise turns a new card.

use std::collections::BTreeMap;

use super::Played;
use crate::games::memory::{Card, Memory, Move, View};
use crate::rng::Rng;

impl Played for Memory {
    /// The face at each place seen and not yet matched.
    type Memory = BTreeMap<usize, u8>;

    fn careful(view: &View, seen: &mut Self::Memory, _: &mut Rng) -> Option<Move> {
        for (place, &card) in view.cards.iter().enumerate() {
            match card {
                Card::Up(face) | Card::Missed(face) => seen.insert(place, face),
                Card::Matched(_) => seen.remove(&place),
                Card::Down => None,
            };
        }
        let partner = |place: usize| {
            seen.keys().copied().find(|&other| other != place && seen[&other] == seen[&place])
        };
        let known = match view.cards.iter().position(|card| matches!(card, Card::Up(_))) {
            Some(first) => partner(first),
            None => seen.keys().copied().find_map(partner),
        };
        let is_new = |place: &usize| view.cards[*place] == Card::Down && !seen.contains_key(place);
        known.or_else(|| (0..view.cards.len()).find(is_new)).map(Move::Flip)
    }

    fn random(view: &View, rng: &mut Rng) -> Option<Move> {
        Some(Move::Flip(rng.below(view.cards.len())))
    }
}

#[cfg(test)]
mod tests {
    use crate::bots::{Bot, Skill};
    use crate::games::{Difficulty, GameKind, Presets, Round};

    #[test]
    fn perfect_recall_wins_finely_on_the_fewest_attempts_allowed() {
        let mut setup = Presets::built_in().setup(GameKind::Memory, Difficulty::Normal);
        for pairs in 2..=15 {
            setup.set("pairs", pairs);
            setup.set("attempts", pairs);
            for seed in 0..40 {
                let mut round = Round::new(GameKind::Memory, &setup, seed).unwrap();
                Bot::new(GameKind::Memory, Skill::Careful, 0).finish(&mut round);
                assert!(round.is_fine(), "{pairs} pairs, seed {seed}");
            }
        }
    }
}
