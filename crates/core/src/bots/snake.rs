//! Heads for the food, but never into a space too small for the whole line.

use super::Played;
use crate::games::grid::{Cell, Direction};
use crate::games::snake::{Move, Snake, View};
use crate::rng::Rng;

impl Played for Snake {
    /// Where the head was at the last decision: one is enough for each step.
    type Memory = Option<Cell>;

    fn careful(view: &View, decided_at: &mut Option<Cell>, _: &mut Rng) -> Option<Move> {
        let head = view.body[0];
        if decided_at.replace(head) == Some(head) {
            return None;
        }
        let mut is_free = view.walls.map(|cell| !view.walls[cell]);
        view.body.iter().for_each(|&cell| is_free[cell] = false);
        let cost = |&direction: &Direction| {
            let steps = is_free.distances(head.step(direction), |cell| is_free[cell]);
            let room = steps.cells().filter(|&cell| steps[cell].is_some()).count();
            let shortfall = (2 * usize::from(view.length)).saturating_sub(room);
            let to_food = view.food.and_then(|food| steps[food]).unwrap_or(u16::MAX);
            (shortfall, to_food, direction != view.heading)
        };
        let is_open = |&direction: &Direction| {
            direction != view.heading.opposite() && is_free.get(head.step(direction)) == Some(&true)
        };
        let best = Direction::ALL.into_iter().filter(is_open).min_by_key(cost)?;
        (best != view.heading).then_some(Move::Turn(best))
    }

    fn random(_: &View, rng: &mut Rng) -> Option<Move> {
        rng.percent(10).then(|| Move::Turn(Direction::ALL[rng.below(4)]))
    }
}
