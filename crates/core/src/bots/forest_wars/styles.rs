//! The ladder's characters: the master's engine, on a small budget and with a weakness of its own.

use super::bitboard::Bitboard;
use super::position::{Action, Position};
use super::{Level, MASTER, budget, spot_of};
use crate::games::forest_wars::{Move, View};

pub fn nodes(level: Level) -> u32 {
    match level {
        Level::Hunter => 1,
        Level::Hedger => 30,
        Level::Tumbler => budget(300, 100).nodes,
        Level::Mimic => budget(1_500, 100).nodes,
        _ => MASTER,
    }
}

/// What is added to the outlook of an action that is to its taste.
pub fn liking(level: Level, view: &View, position: &Position, action: Action) -> i32 {
    let mirrored = || match view.last_move? {
        Move::Step(way) => view.landing(Move::Step(way.opposite())).map(spot_of),
        _ => None,
    };
    match (level, action) {
        (Level::Hunter, Action::Step(to) | Action::Leap(to)) => {
            let rival = position.rival.head;
            8000 * (position.mover.head.distance(rival) - to.distance(rival)).signum()
        }
        (Level::Hedger, Action::Step(to)) => {
            2000 * (3 - (Bitboard::of(to).neighbours() & position.free).count())
        }
        (Level::Tumbler, Action::Leap(_)) => 3500,
        (Level::Tumbler, Action::Axe | Action::Wait) => 900,
        (Level::Mimic, Action::Step(to)) if mirrored() == Some(to) => 1500,
        _ => 0,
    }
}
