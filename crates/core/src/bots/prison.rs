//! Works out a whole escape from the map and the guards' rules, then walks it.

use super::Played;
use crate::games::prison::{Move, Prison, View};
use crate::rng::Rng;

impl Played for Prison {
    /// The rest of the route, last move first.
    type Memory = Vec<Move>;

    fn careful(view: &View, route: &mut Vec<Move>, _: &mut Rng) -> Option<Move> {
        if route.is_empty() {
            route.extend(view.escape().unwrap_or(vec![Move::Wait]).into_iter().rev());
        }
        route.pop()
    }

    fn random(_: &View, rng: &mut Rng) -> Option<Move> {
        rng.pick(&Move::ALL).copied()
    }
}
