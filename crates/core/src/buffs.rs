use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A quality that items and training raise, and that each game turns into an advantage.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stat {
    Strength,
    Stamina,
    Wits,
    Aim,
    Stealth,
    Luck,
}

impl Stat {
    pub const ALL: &[Stat] =
        &[Stat::Strength, Stat::Stamina, Stat::Wits, Stat::Aim, Stat::Stealth, Stat::Luck];
    /// No total counts for more than this.
    pub const MAX: u8 = 5;
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// An amount of each stat.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Buffs(BTreeMap<Stat, i32>);

impl Buffs {
    /// The amount that counts in a game: 0 to [`Stat::MAX`].
    pub fn total(&self, stat: Stat) -> u8 {
        self.0.get(&stat).map_or(0, |&amount| amount.clamp(0, Stat::MAX.into()) as u8)
    }

    /// The amounts as written, which may be negative.
    pub fn iter(&self) -> impl Iterator<Item = (Stat, i32)> {
        self.0.iter().map(|(&stat, &amount)| (stat, amount))
    }
}

impl FromIterator<(Stat, i32)> for Buffs {
    fn from_iter<I: IntoIterator<Item = (Stat, i32)>>(amounts: I) -> Self {
        let mut sums = BTreeMap::new();
        for (stat, amount) in amounts {
            let sum: &mut i32 = sums.entry(stat).or_default();
            *sum = sum.saturating_add(amount);
        }
        Self(sums)
    }
}

impl fmt::Display for Buffs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.iter().map(|(stat, amount)| format!("{stat}{amount:+}")).collect();
        f.write_str(&parts.join(" "))
    }
}
