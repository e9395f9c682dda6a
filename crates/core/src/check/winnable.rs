//! Proves that each of a world's games can be won, once for each way in which one is set up.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::bots::prove_winnable;
use crate::games::{Difficulty, GameKind};
use crate::world::{Finding, Minigame, World};

type Likeness = (GameKind, Difficulty, String);
/// The key at fault, and why.
type Flaw = Option<(String, String)>;

#[derive(Debug, Default)]
pub(super) struct Proofs(Mutex<BTreeMap<Likeness, Flaw>>);

fn flaw_in(minigame: &Minigame, world: &World) -> Flaw {
    let (game, setup) = (minigame.game, minigame.setup(&world.presets));
    // The loader has reported a setup that is out of bounds.
    setup.validate(game).ok()?;
    prove_winnable(game, &setup).err().map(|error| (error.key.to_string(), error.message))
}

impl Proofs {
    pub fn unwinnable_games(&self, world: &World) -> Vec<Finding> {
        let mut proofs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let games = world.minigames();
        let likenesses: Vec<_> = games.iter().map(|(.., minigame)| minigame.likeness()).collect();
        let all = likenesses.iter().zip(games.iter().map(|game| game.2));
        let unproved: BTreeMap<_, _> = all.filter(|(it, _)| !proofs.contains_key(it)).collect();
        // Solving prison levels takes longer than all the rest.
        let unproved = Vec::from_iter(unproved);
        let prove = |nth: usize| (unproved[nth].0.clone(), flaw_in(unproved[nth].1, world));
        proofs.extend(crate::parallel::map(unproved.len(), &prove));

        let fault = |(likeness, (file, pointer, _)): (&Likeness, &(_, String, _))| {
            let (key, message) = proofs[likeness].as_ref()?;
            Some(Finding::error("bad-setup", *file, &format!("{pointer}/{key}"), message))
        };
        likenesses.iter().zip(&games).filter_map(fault).collect()
    }
}
