//! A run: one stage of a game after another, each harder, until one is lost.

use serde::{Deserialize, Serialize};

use super::Setup;

/// The key of a setup that asks for a run. It is no game's own, so a world cannot use it.
pub(super) const KEY: &str = "run";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// The stages before the one in hand.
    pub cleared: u16,
    /// What they scored.
    pub(super) banked: u32,
    pub(super) setup: Setup,
}

impl Run {
    /// The move that leaves a cleared stage for the next.
    pub const NEXT: &str = "next";

    pub(super) fn new(setup: Setup) -> Self {
        Self { cleared: 0, banked: 0, setup }
    }

    /// A stage's score counts a quarter more than the one before it did, of the first's.
    pub(super) fn total(&self, score: u32) -> u32 {
        self.banked.saturating_add(score.saturating_mul(4 + u32::from(self.cleared)) / 4)
    }

    /// The stage in hand, from 0, as far as stages go on growing harder.
    pub(super) fn stage(&self) -> u8 {
        self.cleared.min(50) as u8
    }
}
