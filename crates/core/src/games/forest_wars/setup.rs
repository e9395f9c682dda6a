//! What a game is played under, and against whom.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::opening::{Opening, PUZZLES};
use super::terrain::MAPS;
use super::{Planter, Site, Uses};
use crate::games::{Difficulty, SetupError, check_name, is_default, within};

const MOST_LIVES: u8 = 5;
pub(super) const MOST_USES: u8 = 9;

/// How the computer plays: one of four levels, or one of five styles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    Easy,
    Normal,
    Hard,
    Master,
    /// Makes straight for its rival.
    Hunter,
    /// Takes whatever step claims most ground at once.
    Surveyor,
    /// Keeps to walls.
    Hedger,
    /// Cannot keep a power unspent.
    Tumbler,
    /// Answers a step with its mirror image, while that is safe.
    Mimic,
}

impl Level {
    /// The nearest of the three difficulties.
    pub(super) fn difficulty(self) -> Difficulty {
        match self {
            Level::Easy | Level::Hunter => Difficulty::Easy,
            Level::Normal | Level::Surveyor | Level::Hedger => Difficulty::Normal,
            Level::Hard | Level::Master | Level::Tumbler | Level::Mimic => Difficulty::Hard,
        }
    }

    pub(super) fn easier(self) -> Level {
        match self.difficulty() {
            _ if self == Level::Master => Level::Hard,
            Difficulty::Hard => Level::Normal,
            Difficulty::Normal | Difficulty::Easy => Level::Easy,
        }
    }
}

impl std::fmt::Display for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// 1 against the computer, or 2 at one keyboard.
    #[schemars(range(min = 1, max = 2))]
    pub players: u8,
    /// How well the computer plays.
    pub level: Level,
    /// The computer's name: 1 to 30 characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Each player's lives: 1 to 5.
    #[schemars(range(min = 1, max = 5))]
    pub lives: u8,
    /// Each player's uses of the axe: 0 to 9.
    #[schemars(range(min = 0, max = 9))]
    pub axes: u8,
    /// Each player's passes: 0 to 9.
    #[schemars(range(min = 0, max = 9))]
    pub waits: u8,
    /// Each player's leaps: 0 to 9.
    #[schemars(range(min = 0, max = 9))]
    pub leaps: u8,
    /// More uses for player 1 alone, which buffs add to: 0 to 9 of each.
    #[serde(default)]
    pub extra: Uses,
    /// 0 for the open field, or one of the maps with rocks and streams: 1 to 8.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 8))]
    pub map: usize,
    /// Player 2 moves first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub second_starts: bool,
    /// One of the puzzles, which brings its own forest, lives and powers: 1 to 64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 64))]
    pub puzzle: Option<usize>,
    /// A position from another game, to play on from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub(super) from: Option<Box<Opening>>,
}

impl Setup {
    pub(super) fn validate(&self) -> Result<(), SetupError> {
        check_name(self.name.as_deref())?;
        within("players", self.players, 1..=2)?;
        within("lives", self.lives, 1..=MOST_LIVES)?;
        within("axes", self.axes, 0..=MOST_USES)?;
        within("waits", self.waits, 0..=MOST_USES)?;
        within("leaps", self.leaps, 0..=MOST_USES)?;
        if self.map > 0 {
            within("map", self.map, 0..=MAPS.len())?;
        }
        if let Some(puzzle) = self.puzzle {
            within("puzzle", puzzle, 1..=PUZZLES.len())?;
        }
        let Uses { axes, waits, leaps } = self.extra;
        within("extra", axes.max(waits).max(leaps), 0..=MOST_USES)
    }

    pub(super) fn planters(&self, starts: [Site; 2]) -> [Planter; 2] {
        let planter = |site, extra: Uses| Planter {
            site,
            lives: self.lives,
            uses: Uses {
                axes: self.axes + extra.axes,
                waits: self.waits + extra.waits,
                leaps: self.leaps + extra.leaps,
            },
        };
        [planter(starts[0], self.extra), planter(starts[1], Uses::default())]
    }
}
