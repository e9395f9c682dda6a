//! The daily gauntlet: five short rounds that are the same for everyone.

use jiff::civil::Date;

use super::{Difficulty, GameKind, Setup};
use crate::fingerprint::Fingerprint;
use crate::rng::Rng;

/// A leg is drawn from each group: words, logic, foresight, speed and a fight.
const GROUPS: [[(GameKind, &str); 2]; Leg::COUNT] = [
    [(GameKind::Hangman, "classic"), (GameKind::Cipher, "classic")],
    [(GameKind::Lockpick, "classic"), (GameKind::Minesweeper, "classic")],
    [(GameKind::Memory, "cards"), (GameKind::Prison, "generated")],
    [(GameKind::Falconry, "flights"), (GameKind::Snake, "pillars")],
    [(GameKind::Combat, "duellist"), (GameKind::Invaders, "standard")],
];

/// One round of a day's gauntlet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    pub game: GameKind,
    pub mode: &'static str,
    pub difficulty: Difficulty,
    pub seed: u64,
}

impl Leg {
    pub const COUNT: usize = 5;

    pub fn all_of(day: Date) -> [Leg; Leg::COUNT] {
        let mut rng = Rng::new(Fingerprint::new().text("gauntlet").text(&day.to_string()).value());
        GROUPS.map(|group| {
            let (game, mode) = group[rng.below(group.len())];
            let is_long = matches!(game, GameKind::Minesweeper | GameKind::Cipher);
            let difficulty = if is_long { Difficulty::Easy } else { Difficulty::Normal };
            Leg { game, mode, difficulty, seed: rng.next() }
        })
    }

    pub fn table(&self) -> (GameKind, &'static str, Difficulty) {
        (self.game, self.mode, self.difficulty)
    }

    pub fn setup(&self) -> Setup {
        let mode = self.game.entry().mode(self.mode).expect("a mode's id is permanent");
        mode.setup(self.game, self.difficulty, &Setup::default())
    }
}
