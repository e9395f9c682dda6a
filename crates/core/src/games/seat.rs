//! The two sides of a duel, and moves that say whose they are.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(super) const RESIGN: &str = "resign";

/// A side in a duel. Whoever plays a game alone has seat one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    One,
    Two,
}

impl Seat {
    pub const BOTH: [Seat; 2] = [Seat::One, Seat::Two];

    pub fn other(self) -> Seat {
        [Seat::Two, Seat::One][self]
    }

    /// `action` as this seat's move, which a round refuses out of turn.
    pub fn plays(self, action: Value) -> Value {
        json!({ "seat": self, "move": action })
    }

    /// The move by which this seat gives up, in turn or out of it.
    pub fn resigns(self) -> Value {
        self.plays(RESIGN.into())
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}

/// A move with its seat, as [`Seat::plays`] writes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SeatedMove {
    pub seat: Seat,
    #[serde(rename = "move")]
    pub action: Value,
}
