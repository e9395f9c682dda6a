//! The adventure's own numbers, by revision.
//!
//! A player keeps the revision under which they began, so a recording replays as it was played.
//! To change a rule, raise [`Revision::LATEST`] and ask the revision wherever the rule applies.

use serde::{Deserialize, Serialize};

use crate::games::Difficulty;
use crate::world::Reward;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Revision(u32);

/// What a file that names no revision was played under.
impl Default for Revision {
    fn default() -> Self {
        Self(1)
    }
}

impl Revision {
    /// 2: a quest's games share one fine bonus, where each had a whole one.
    pub const LATEST: Self = Self(2);

    pub fn is_first(&self) -> bool {
        *self == Self::default()
    }

    pub fn is_known(self) -> bool {
        (Self::default()..=Self::LATEST).contains(&self)
    }

    /// What a fine win adds, in one of `games` games that lead to `reward`.
    pub fn fine_bonus(self, reward: &Reward, games: u32) -> Reward {
        let shares = if self >= Self(2) { games.max(1) } else { 1 };
        let (gold, xp) = (3 + reward.gold / 4, 2 + reward.xp / 8);
        Reward { gold: gold.div_ceil(shares), xp: xp.div_ceil(shares), items: Vec::new() }
    }

    /// What an errand pays, given what it pays at normal difficulty.
    pub fn errand_pay(self, reward: &Reward, difficulty: Difficulty) -> Reward {
        let quarters = match difficulty {
            Difficulty::Easy => 3,
            Difficulty::Normal => 4,
            Difficulty::Hard => 6,
        };
        let scaled = |amount: u32| amount.saturating_mul(quarters) / 4;
        Reward { gold: scaled(reward.gold), xp: scaled(reward.xp), items: reward.items.clone() }
    }

    /// The experience at which `level` begins.
    pub fn xp_for(self, level: u32) -> u64 {
        20 * u64::from(level) * u64::from(level.saturating_sub(1))
    }
}
