//! Players made of code. A bot sees only a game's view and sends ordinary moves.

mod cipher;
mod combat;
mod falconry;
mod forest_wars;
mod hangman;
mod invaders;
mod lockpick;
mod memory;
mod minesweeper;
mod prison;
#[cfg(test)]
mod properties;
mod snake;
mod solution;
mod winnable;

#[doc(hidden)]
pub use forest_wars::practice;
pub use forest_wars::{Forester, Judgement, Shares, Style};
use serde_json::Value;
pub use solution::solution;
pub(crate) use winnable::prove_winnable;

use crate::TICKS_PER_SECOND;
use crate::games::forest_wars::ForestWars;
use crate::games::{Difficulty, Game, GameKind, Pace, Round, Run, Seat, Status, with_kind};
use crate::rng::Rng;

/// The bots of one game. In real time they are asked once a tick, and `None` lets it pass.
trait Played: Game {
    /// What the careful bot remembers between moves.
    type Memory: Default + Send;

    /// Plays as well as an attentive person could. It also moves for a computer opponent.
    fn careful(
        view: &Self::View<'_>,
        memory: &mut Self::Memory,
        rng: &mut Rng,
    ) -> Option<Self::Move>;

    /// Mashes keys: any move, legal or not.
    fn random(view: &Self::View<'_>, rng: &mut Rng) -> Option<Self::Move>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skill {
    Careful,
    Random,
}

type Chooser = Box<dyn FnMut(&Round) -> Option<Value> + Send>;

/// A bot for one round.
pub struct Bot(Chooser);

impl Bot {
    /// A round that is not over after this many turns or ticks is given up.
    pub(crate) const PATIENCE: u32 = 20 * 60 * TICKS_PER_SECOND;

    pub fn new(game: GameKind, skill: Skill, seed: u64) -> Self {
        Self(with_kind!(game, G => chooser::<G>(skill, Rng::new(seed))))
    }

    pub fn choose(&mut self, round: &Round) -> Option<Value> {
        (self.0)(round)
    }

    /// Takes one turn, or one tick.
    pub fn step(&mut self, round: &mut Round) {
        if let Some(action) = self.choose(round) {
            // A refused move costs a bot what it costs a person: nothing.
            round.play(&action).ok();
        }
        if round.kind().pace() == Pace::RealTime {
            round.tick(1);
        }
    }

    /// Plays to the end, or until its patience runs out.
    pub fn finish(&mut self, round: &mut Round) -> Status {
        for _ in 0..Self::PATIENCE {
            if round.status() != Status::Playing {
                break;
            }
            self.step(round);
        }
        round.status()
    }
}

/// Beating the hard computer at Forest Wars takes seconds of search, and tests nothing of a world.
/// So the computer's moves are made at its easiest.
pub(crate) fn quick_duel_move(round: &Round, seed: u64) -> Option<Value> {
    let view = round.view::<ForestWars>().filter(|view| view.moves_left.is_none())?;
    let level = if view.turn == Seat::One { Difficulty::Normal } else { Difficulty::Easy };
    serde_json::to_value(Forester::new(Style::Level(level), seed).choose(&view)?).ok()
}

fn chooser<G: Played>(skill: Skill, mut rng: Rng) -> Chooser {
    let mut memory = G::Memory::default();
    Box::new(move |round| {
        if round.is_between_stages() {
            memory = G::Memory::default();
            return Some(Run::NEXT.into());
        }
        let view = round.view::<G>()?;
        let action = if skill == Skill::Careful || round.awaits_computer() {
            G::careful(&view, &mut memory, &mut rng)
        } else {
            G::random(&view, &mut rng)
        };
        serde_json::to_value(action?).ok()
    })
}
