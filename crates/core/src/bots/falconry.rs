//! Leads the falcon, allows for the wind and watches each arrow land, with a hand that shakes.

use super::Played;
use crate::games::falconry::{Falconry, Move, Point, SKY, View};
use crate::rng::Rng;

/// The aim strays by up to two columns of an 80-column screen.
const TREMOR: i32 = 200;

impl Played for Falconry {
    type Memory = ();

    fn careful(view: &View, _: &mut (), rng: &mut Rng) -> Option<Move> {
        let (Point(x, y), Point(dx, dy)) = (view.falcon.at, view.falcon.velocity);
        let is_watching = view.arrows.last().is_some_and(|arrow| arrow.age <= view.arrow_ticks);
        if x < SKY.0 / 4 || is_watching {
            return None;
        }
        let lead = i32::from(view.arrow_ticks);
        let mut shaken = |aim: i32, most| (aim + rng.between(-TREMOR..=TREMOR)).clamp(0, most);
        let mark = Point(shaken(x + dx * lead - view.wind, SKY.0), shaken(y + dy * lead, SKY.1));
        Some(Move::Loose(mark))
    }

    fn random(_: &View, rng: &mut Rng) -> Option<Move> {
        rng.percent(2).then(|| Move::Loose(Point(rng.between(0..=SKY.0), rng.between(0..=SKY.1))))
    }
}
