//! The solution of a puzzle that was given up, to be shown move by move.

use serde_json::Value;

use super::{Bot, Skill};
use crate::Arcade;
use crate::games::forest_wars::ForestWars;
use crate::games::{GameKind, Round, Status};

/// A round that is still open, and the moves that win it. `None` for a game that is no puzzle.
///
/// Where something was hidden, play goes on from where it stopped. Where all was in view, the
/// player may have spoilt it, so the careful bot plays it from the start.
pub fn solution(arcade: &Arcade) -> Option<(Round, Vec<Value>)> {
    let view = arcade.round().view::<ForestWars>();
    if arcade.game != GameKind::Prison && view.is_none_or(|view| view.moves_left.is_none()) {
        let round = arcade.round().reopened();
        let moves = round.answer();
        return (!moves.is_empty()).then_some((round, moves));
    }
    let (mut round, mut bot) = (arcade.opening().clone(), Bot::new(arcade.game, Skill::Careful, 0));
    let play = || bot.choose(&round).filter(|action| round.play(action).is_ok());
    let moves = std::iter::from_fn(play).take(Bot::PATIENCE as usize).collect();
    (round.status() == Status::Won).then(|| (arcade.opening().clone(), moves))
}
