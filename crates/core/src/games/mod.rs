//! The games, the contract that they share, and the round around one of them.

pub(crate) mod arcade;
mod catalog;
mod contract;
mod gauntlet;
mod medals;
mod round;
mod run;
mod seat;
mod setup;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub mod cipher;
pub mod combat;
pub mod falconry;
pub mod forest_wars;
pub mod grid;
pub mod hangman;
pub mod invaders;
pub mod lockpick;
pub mod memory;
pub mod minesweeper;
pub mod prison;
pub mod snake;

pub use catalog::{Dial, Difficulty, Entry, Mode, Presets, Stage};
pub use contract::{Game, Pace, Ranking, Status};
pub(crate) use contract::{RoundContext, Rules};
pub use gauntlet::Leg;
pub use medals::Medal;
pub use round::Round;
pub use run::Run;
pub use seat::Seat;
pub use setup::Setup;
pub(crate) use setup::{SetupError, check_name, has_goal, is_default, within};

use serde::{Deserialize, Serialize};

/// Builds everything that must know all the games from one list of them.
macro_rules! games {
    ($($name:literal => $module:ident::$game:ident,)*) => {
        /// Which game, by the name used in worlds and on the command line.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[derive(schemars::JsonSchema)]
        #[non_exhaustive]
        pub enum GameKind {
            $(#[serde(rename = $name)] $game,)*
        }

        impl GameKind {
            pub const ALL: &[GameKind] = &[$(GameKind::$game,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(GameKind::$game => $name,)*
                }
            }
        }

        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub(crate) enum AnyGame {
            $(#[serde(rename = $name)] $game(Box<$module::$game>),)*
        }

        impl AnyGame {
            fn kind(&self) -> GameKind {
                match self {
                    $(AnyGame::$game(_) => GameKind::$game,)*
                }
            }
        }

        $(impl From<$module::$game> for AnyGame {
            fn from(game: $module::$game) -> Self {
                AnyGame::$game(Box::new(game))
            }
        })*

        /// Evaluates `$body` with `$each` bound to the game inside an `AnyGame`.
        macro_rules! with_game {
            ($any:expr, $each:ident => $body:expr) => {
                match $any {
                    $($crate::games::AnyGame::$game($each) => $body,)*
                }
            };
        }

        /// Evaluates `$body` with `$each` naming the type of a `GameKind`'s game.
        macro_rules! with_kind {
            ($kind:expr, $each:ident => $body:expr) => {
                match $kind {
                    $($crate::games::GameKind::$game => {
                        type $each = $crate::games::$module::$game;
                        $body
                    })*
                }
            };
        }

        pub(crate) use {with_game, with_kind};
    };
}

games! {
    "minesweeper" => minesweeper::Minesweeper,
    "memory" => memory::Memory,
    "prison" => prison::Prison,
    "lockpick" => lockpick::Lockpick,
    "combat" => combat::Combat,
    "falconry" => falconry::Falconry,
    "hangman" => hangman::Hangman,
    "snake" => snake::Snake,
    "forest-wars" => forest_wars::ForestWars,
    "invaders" => invaders::Invaders,
    "cipher" => cipher::Cipher,
}

impl GameKind {
    /// The games from which a daily challenge is drawn. Another would change every date's game.
    pub(crate) const DAILY: &[GameKind] = GameKind::ALL.split_at(10).0;
}

impl std::fmt::Display for GameKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

impl std::str::FromStr for GameKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|kind| kind.name()).collect();
            format!("the games are {}", names.join(", "))
        })
    }
}
