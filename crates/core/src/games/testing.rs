//! Lets a rule test drive a game that it built by hand.

use super::{Rules, Table};
use crate::rng::Dice;
use crate::tape::Tape;
use crate::{Cue, Refusal};

/// Runs `act` at a table seeded with `seed`; returns its result and the cues.
pub fn at_table<T>(seed: u64, act: impl FnOnce(&mut Table) -> T) -> (T, Vec<Cue>) {
    let mut cues = Vec::new();
    let result =
        act(&mut Table { dice: &mut Dice::new(seed), tape: &mut Tape::default(), cues: &mut cues });
    (result, cues)
}

pub fn play<G: Rules>(game: &mut G, action: G::Move) -> Result<Vec<Cue>, Refusal> {
    let (result, cues) = at_table(0, |table| game.play(action, table));
    result.map(|()| cues)
}
