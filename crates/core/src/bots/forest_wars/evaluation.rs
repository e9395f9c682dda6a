//! What a position is worth to the player to move, in hundredths of a step.

use super::chambers::Rooms;
use super::position::{Position, Side};
use super::territory::Territory;

const STEP: i32 = 100;
/// For being ahead once the forest is divided, which all but decides a life.
const DECIDED: i32 = 2500;

// While the forest is contested: the worth of a lead of one in each measure of territory.
// Sites count against, since a territory with few edges for its size is hard to use.
const SITE: i32 = -95;
const EDGE: i32 = 57;
const FILLABLE: i32 = 90;
/// Sites on the border have yet to be defended.
const BORDER_SITE: i32 = -600;
const TEMPO: i32 = -150;
/// A lead is surer the shorter the border. It counts half with this many sites along it.
const HALVING_BORDER: i32 = 10;

// The turns that a power buys. A leap can buy any number, which is for the search to find.
const WAIT_TURNS: i32 = 1;
const AXE_TURNS: i32 = 5;
const LEAP_TURNS: i32 = 35;
// What each of those turns is worth while it is unspent.
const TURN_IN_RESERVE: i32 = 400;
const TURN_ON_LAST_LIFE: i32 = 125;

#[derive(Debug, Clone, Copy, Default)]
pub struct Estimate {
    pub score: i32,
    /// Whether looking further ahead has nothing to add.
    pub is_settled: bool,
}

pub fn estimate(position: &Position, rooms: &mut Rooms) -> Estimate {
    let Position { mover, rival, .. } = position;
    let territory = Territory::of(position);
    let steps = rooms.fillable(mover.head, territory.mover);
    let lead = steps - rooms.fillable(rival.head, territory.rival);
    let powers = worth_of_powers(mover) - worth_of_powers(rival);
    // Being closed in costs a life before any power can be used.
    let is_closed_in = steps == 0;
    if is_closed_in || territory.is_divided {
        let outlasts = !is_closed_in && lead + spare_turns(mover) - spare_turns(rival) > 0;
        let (decided, loser) = if outlasts { (DECIDED, rival) } else { (-DECIDED, mover) };
        let stakes = if is_closed_in && loser.lives == 1 { 20 } else { 1 };
        // With equal room the mover runs out first, so a lead counts for half a step less.
        let score = stakes * decided + STEP * lead - STEP / 2 + powers;
        let is_settled = is_closed_in || !(mover.has_powers() || rival.has_powers());
        return Estimate { score, is_settled };
    }
    let own_border = (territory.mover & territory.rival.neighbours()).count();
    let other_border = (territory.rival & territory.mover.neighbours()).count();
    let advantage = SITE * (territory.mover.count() - territory.rival.count())
        + EDGE * (territory.mover.edges() - territory.rival.edges())
        + FILLABLE * lead
        + BORDER_SITE * (own_border - other_border)
        + TEMPO;
    let score = advantage * HALVING_BORDER / (HALVING_BORDER + own_border + other_border);
    Estimate { score: score + powers, is_settled: false }
}

fn spare_turns(side: &Side) -> i32 {
    WAIT_TURNS * i32::from(side.waits) + AXE_TURNS * i32::from(side.axes)
}

/// More than the turns that they buy, so that none is spent on a life that is lost anyway.
fn worth_of_powers(side: &Side) -> i32 {
    let turns = spare_turns(side) + LEAP_TURNS * i32::from(side.leaps);
    turns * if side.lives > 1 { TURN_IN_RESERVE } else { TURN_ON_LAST_LIFE }
}
