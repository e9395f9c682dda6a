//! Memory: turn cards two at a time and find the pairs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Game, RoundContext, Rules, SetupError, Status, is_default, within};
use crate::fingerprint::Fingerprint;
use crate::refusal::require;
use crate::{Cue, Refusal, Stat};

const MOST_ATTEMPTS: u8 = 99;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// Pairs on the table: 2 to 15.
    #[schemars(range(min = 2, max = 15))]
    pairs: u8,
    /// Mismatches that lose the game: from `pairs`, which perfect recall never reaches, to 99.
    #[schemars(range(min = 2, max = 99))]
    attempts: u8,
    /// What the cards look like.
    deck: Deck,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Deck {
    Cards,
    Seals,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    /// Turns up the card at this place, counted from 0.
    Flip(usize),
}

/// A card as it lies. Faces are numbered from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Card {
    Down,
    Up(u8),
    /// Half of a mismatch, which stays up until the next flip.
    Missed(u8),
    Matched(u8),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    setup: Setup,
    faces: Vec<u8>,
    /// The faces whose pairs are found.
    matched: Vec<u8>,
    /// The places of one card waiting for its partner, or of a mismatch.
    up: Vec<usize>,
    misses: u8,
    /// Attempts that a late stage of a run withholds, so that even perfect recall needs luck.
    #[serde(default, skip_serializing_if = "is_default")]
    withheld: u8,
}

#[non_exhaustive]
pub struct View {
    pub deck: Deck,
    pub cards: Vec<Card>,
    pub pairs_left: usize,
    pub attempts_left: u8,
    pub misses: u8,
    /// A win with no more misses than this is fine.
    pub par: u8,
}

impl Setup {
    fn deck_in_order(&self) -> Vec<u8> {
        (1..=self.pairs).flat_map(|face| [face, face]).collect()
    }

    fn fits(&self, faces: &[u8]) -> bool {
        let mut sorted = faces.to_vec();
        sorted.sort_unstable();
        sorted == self.deck_in_order()
    }

    fn add_attempts(&mut self, more: u8) {
        self.attempts = (self.attempts + more).min(MOST_ATTEMPTS);
    }
}

impl Memory {
    fn attempts_left(&self) -> u8 {
        self.setup.attempts.saturating_sub(self.misses).saturating_sub(self.withheld)
    }
}

impl Game for Memory {
    type Move = Move;
    type View<'a> = View;

    fn view(&self) -> View {
        let card = |(place, &face)| match self.up.contains(&place) {
            _ if self.matched.contains(&face) => Card::Matched(face),
            true if self.up.len() == 2 => Card::Missed(face),
            true => Card::Up(face),
            false if self.status() == Status::Lost => Card::Up(face),
            false => Card::Down,
        };
        View {
            deck: self.setup.deck,
            cards: self.faces.iter().enumerate().map(card).collect(),
            pairs_left: usize::from(self.setup.pairs).saturating_sub(self.matched.len()),
            attempts_left: self.attempts_left(),
            misses: self.misses,
            par: self.setup.pairs - 1,
        }
    }
}

impl Rules for Memory {
    type Setup = Setup;

    fn validate(setup: &Setup) -> Result<(), SetupError> {
        within("pairs", setup.pairs, 2..=15)?;
        within("attempts", setup.attempts, setup.pairs..=MOST_ATTEMPTS)
    }

    fn buff(setup: &mut Setup, stat: Stat, points: u8) -> Option<String> {
        (stat == Stat::Wits).then(|| {
            setup.add_attempts(2 * points);
            format!("attempts +{}", 2 * points)
        })
    }

    fn ease(setup: &mut Setup) {
        setup.add_attempts(setup.attempts);
    }

    fn start(setup: Setup, context: &mut RoundContext) -> Result<Self, Refusal> {
        let faces = context.generate(
            |rng| {
                let mut faces = setup.deck_in_order();
                rng.shuffle(&mut faces);
                faces
            },
            |faces| setup.fits(faces),
        )?;
        Ok(Self { setup, faces, matched: Vec::new(), up: Vec::new(), misses: 0, withheld: 0 })
    }

    fn start_stage(setup: Setup, stage: u8, context: &mut RoundContext) -> Result<Self, Refusal> {
        let pairs = (setup.pairs.saturating_sub(2).max(2) + stage).min(15);
        let allowed = (pairs + setup.attempts - setup.pairs).saturating_sub(stage).max(1);
        let attempts = allowed.clamp(pairs, MOST_ATTEMPTS);
        let game = Self::start(Setup { pairs, attempts, ..setup }, context)?;
        Ok(Self { withheld: attempts.saturating_sub(allowed), ..game })
    }

    fn play(&mut self, Move::Flip(place): Move, context: &mut RoundContext) -> Result<(), Refusal> {
        let &face = self.faces.get(place).ok_or_else(|| Refusal::new("No card lies there."))?;
        require(!self.matched.contains(&face), "That pair is already found.")?;
        require(self.up != [place], "Now turn a second card.")?;
        match self.up[..] {
            [first] if self.faces[first] == face => {
                self.matched.push(face);
                self.up.clear();
                context.cue(Cue::Right);
            }
            [_] => {
                self.up.push(place);
                self.misses += 1;
                context.cue(Cue::Wrong);
            }
            _ => {
                self.up = vec![place];
                context.cue(Cue::Flip);
            }
        }
        Ok(())
    }

    fn status(&self) -> Status {
        if self.matched.len() >= self.setup.pairs.into() {
            Status::Won
        } else if self.attempts_left() == 0 {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    fn is_fine(&self) -> bool {
        self.misses < self.setup.pairs
    }

    fn score(&self) -> u32 {
        let spare = if self.status() == Status::Won { self.view().attempts_left } else { 0 };
        100 * self.matched.len() as u32 + 50 * u32::from(spare)
    }

    fn answer(&self) -> Vec<Move> {
        let waiting = if let [first] = self.up[..] { Some(first) } else { None };
        let is_left = |&at: &usize| !self.matched.contains(&self.faces[at]) && Some(at) != waiting;
        let mut places: Vec<usize> = (0..self.faces.len()).filter(is_left).collect();
        let wanted = waiting.map(|first| self.faces[first]);
        places.sort_by_key(|&at| (Some(self.faces[at]) != wanted, self.faces[at]));
        places.into_iter().map(Move::Flip).collect()
    }

    fn is_sound(&self) -> bool {
        Self::validate(&self.setup).is_ok()
            && self.setup.fits(&self.faces)
            && self.up.iter().all(|&place| place < self.faces.len())
    }

    fn fingerprint(&self, print: &mut Fingerprint) {
        print.numbers(self.faces.iter().copied()).numbers(self.matched.iter().copied());
        print.numbers(self.up.iter().map(|&place| place as u8)).number(self.misses);
    }
}

#[cfg(test)]
mod tests {
    use super::Card::*;
    use super::*;
    use crate::games::testing::play;

    /// The cards 1 2 1 2 with two attempts, after these flips.
    fn after(flips: &[usize]) -> Memory {
        let setup = Setup { pairs: 2, attempts: 2, deck: Deck::Cards };
        let mut game = Memory {
            setup,
            faces: vec![1, 2, 1, 2],
            matched: vec![],
            up: vec![],
            misses: 0,
            withheld: 0,
        };
        for &place in flips {
            play(&mut game, Move::Flip(place)).unwrap();
        }
        game
    }

    #[test]
    fn a_mismatch_costs_an_attempt_and_stays_up_until_the_next_flip() {
        let view = after(&[0, 1]).view();
        assert_eq!((view.cards, view.attempts_left), (vec![Missed(1), Missed(2), Down, Down], 1));
        assert_eq!(after(&[0, 1, 1]).view().cards, [Down, Up(2), Down, Down]);
    }

    #[test]
    fn a_card_cannot_pair_with_itself_or_be_found_twice() {
        assert!(play(&mut after(&[0]), Move::Flip(0)).is_err());
        assert!(play(&mut after(&[0, 2]), Move::Flip(2)).is_err());
        assert!(play(&mut after(&[]), Move::Flip(4)).is_err());
    }

    #[test]
    fn all_pairs_win_and_the_last_attempt_loses() {
        let won = after(&[0, 1, 2, 0, 3, 1]);
        assert_eq!((won.status(), won.is_fine(), won.score()), (Status::Won, true, 250));
        assert_eq!(after(&[0, 1, 2, 3]).status(), Status::Lost);
    }

    #[test]
    fn attempts_are_never_below_pairs() {
        let error = Memory::validate(&Setup { pairs: 8, attempts: 7, deck: Deck::Seals });
        assert_eq!(error.unwrap_err().message, "`attempts` must be 8 to 99, not 7");
    }
}
