//! Lets a rule test drive a game that it built by hand.

use super::{RoundContext, Rules};
use crate::generated::Generated;
use crate::rng::Dice;
use crate::{Cue, Refusal};

/// Runs `act` under the newest rules, with dice seeded by `seed`; returns its result and the cues.
pub fn with_context<T>(seed: u64, act: impl FnOnce(&mut RoundContext) -> T) -> (T, Vec<Cue>) {
    let mut cues = Vec::new();
    let result = act(&mut RoundContext {
        revision: u32::MAX,
        dice: &mut Dice::new(seed),
        generated: &mut Generated::default(),
        cues: &mut cues,
    });
    (result, cues)
}

pub fn play<G: Rules>(game: &mut G, action: G::Move) -> Result<Vec<Cue>, Refusal> {
    let (result, cues) = with_context(0, |context| game.play(action, context));
    result.map(|()| cues)
}
