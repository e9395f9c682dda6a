//! The computer's levels and styles, and a yardstick to measure them by.
//!
//! Only this file, `advice` and `styles` know the game's view. The searches depend on nothing else.

mod advice;
mod bitboard;
mod chambers;
mod evaluation;
mod filling;
mod master;
mod position;
mod puzzle;
mod search;
mod styles;
mod territory;
#[cfg(test)]
mod tests;

pub use advice::{Judgement, Shares};
use bitboard::{Bitboard, Spot};
#[doc(hidden)]
pub use master::practice;
use master::{Master, network, node::Node};
use position::{Action, NewestTrees, Position, Side};
use search::Effort;
use territory::Territory;

use super::Played;
use crate::games::forest_wars::{ForestWars, Level, Move, Obstacle, Planter, Site, View};
use crate::games::grid::Direction;
use crate::games::{Difficulty, Seat};
use crate::rng::Rng;

/// An unoptimised build is far slower a node, and would keep its player and its tests waiting.
const fn budget(optimised: u32, unoptimised: u32) -> Effort {
    Effort::nodes(if cfg!(debug_assertions) { unoptimised } else { optimised })
}

const NORMAL: Effort = Effort { nodes: 60, plies: 2 };
const HARD: Effort = budget(80_000, 400);
/// Nearly as long a move as hard takes.
const MASTER: u32 = budget(50_000, 180).nodes;
/// The careful bot in a person's seat, against easy, normal and hard.
const CAREFUL: [Effort; 3] = [budget(500, 60), budget(5_000, 400), budget(30_000, 400)];
/// How often in a hundred the easy level keeps straight on, if it can.
const STRAIGHT_ON: u32 = 70;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    Level(Difficulty),
    /// The hard level on a budget of this many nodes a move.
    Budget(u32),
    /// Takes the step that leaves it first to the most sites, compared with its rival.
    Yardstick,
    /// The master, or any other level or style that a setup can name.
    Rival(Level),
    /// The master on a budget of this many nodes a move.
    MasterBudget(u32),
}

/// A Forest Wars player for either seat, for matches between bots.
pub struct Forester {
    style: Style,
    rng: Rng,
    master: Option<Master<'static>>,
}

impl Forester {
    pub fn new(style: Style, seed: u64) -> Self {
        Self { style, rng: Rng::new(seed), master: None }
    }

    /// A move for the player whose turn it is.
    pub fn choose(&mut self, view: &View) -> Option<Move> {
        match self.style {
            Style::Level(level) => at_level(level, view, &mut self.rng),
            Style::Budget(nodes) => think(view, Effort::nodes(nodes)),
            Style::Yardstick => grab_territory(view),
            Style::Rival(level) => as_rival(level, view, &mut self.master, &mut self.rng),
            Style::MasterBudget(nodes) => {
                move_of(view, master_in(&mut self.master, nodes).choose(&node_of(view), &|_| 0)?.0)
            }
        }
    }

    /// How many positions the master's engine has judged for it.
    pub fn nodes(&self) -> u64 {
        self.master.as_ref().map_or(0, Master::judged)
    }
}

fn master_in<'a>(kept: &'a mut Option<Master<'static>>, nodes: u32) -> &'a mut Master<'static> {
    kept.get_or_insert_with(|| Master::new(&network::LEARNT, nodes))
}

fn as_rival(
    level: Level,
    view: &View,
    master: &mut Option<Master<'static>>,
    rng: &mut Rng,
) -> Option<Move> {
    if let Some(left) = view.moves_left {
        return in_puzzle(view, left);
    }
    match level {
        Level::Easy => at_level(Difficulty::Easy, view, rng),
        Level::Normal => at_level(Difficulty::Normal, view, rng),
        Level::Hard => at_level(Difficulty::Hard, view, rng),
        Level::Surveyor => grab_territory(view),
        _ => {
            let node = node_of(view);
            let liking = |action| styles::liking(level, view, &node.position, action);
            move_of(view, master_in(master, styles::nodes(level)).choose(&node, &liking)?.0)
        }
    }
}

fn in_puzzle(view: &View, moves_left: u8) -> Option<Move> {
    let position = position_of(view);
    match view.turn {
        Seat::One => {
            let forcing = puzzle::forcing(&position, moves_left).next();
            forcing.map_or_else(|| think(view, NORMAL), |action| move_of(view, action))
        }
        Seat::Two => move_of(view, puzzle::defence(&position, moves_left)?),
    }
}

fn at_level(level: Difficulty, view: &View, rng: &mut Rng) -> Option<Move> {
    match level {
        Difficulty::Easy => wander(view, rng),
        Difficulty::Normal => think(view, NORMAL),
        Difficulty::Hard => think(view, HARD),
    }
}

/// Plants in rows, and sees no further than a dead end right in front of it.
fn wander(view: &View, rng: &mut Rng) -> Option<Move> {
    let (position, here) = (position_of(view), view.planters[view.turn].site);
    let goes_on = |to| !(Bitboard::of(spot_of(to)).neighbours() & position.free).is_empty();
    let behind = view.stack.trees(view.turn).next_back();
    let keeps_straight = rng.percent(STRAIGHT_ON);
    let mut ways = Direction::ALL;
    rng.shuffle(&mut ways);
    let appeal = |&way: &Direction| {
        let is_straight = keeps_straight && here.step(way.opposite()) == behind;
        view.landing(Move::Step(way)).map(|to| (goes_on(to), is_straight))
    };
    ways.into_iter().max_by_key(appeal).map(Move::Step)
}

fn grab_territory(view: &View) -> Option<Move> {
    let position = position_of(view);
    let appeal = |&step: &Spot| {
        let next = position.after(Action::Step(step));
        let territory = Territory::of(&next);
        // Among equals it hugs the wall, which wastes least.
        let openness = (Bitboard::of(step).neighbours() & next.free).count();
        (territory.rival.count() - territory.mover.count(), -openness)
    };
    move_of(view, Action::Step(position.exits().spots().max_by_key(appeal)?))
}

fn think(view: &View, effort: Effort) -> Option<Move> {
    move_of(view, search::best_action(&position_of(view), effort)?)
}

fn spot_of(site: Site) -> Spot {
    Spot::new(site.cell().0, site.cell().1)
}

fn set_of(sites: impl Iterator<Item = Site>) -> Bitboard {
    sites.fold(Bitboard::EMPTY, |set, site| set | Bitboard::of(spot_of(site)))
}

fn node_of(view: &View) -> Node {
    let trees = [view.turn, view.turn.other()].map(|seat| set_of(view.stack.trees(seat)));
    Node { position: position_of(view), trees }
}

fn position_of(view: &View) -> Position {
    let all = |kind| set_of(Site::all().filter(|&site| view.terrain.at(site) == Some(kind)));
    let rocks = all(Obstacle::Rock);
    let mut free = Bitboard::ALL - rocks - all(Obstacle::Stream);
    let mut side_of = |player: Seat| {
        let Planter { site, lives, uses } = view.planters[player];
        let (head, mut newest) = (spot_of(site), NewestTrees::default());
        free -= Bitboard::of(head);
        for tree in view.stack.trees(player).map(spot_of) {
            free -= Bitboard::of(tree);
            newest.push(tree);
        }
        Side { head, lives, axes: uses.axes, waits: uses.waits, leaps: uses.leaps, newest }
    };
    let (mover, rival) = (side_of(view.turn), side_of(view.turn.other()));
    Position { free, rocks, mover, rival }
}

fn move_of(view: &View, action: Action) -> Option<Move> {
    let (moves, to) = match action {
        Action::Step(to) => (Direction::ALL.map(Move::Step), to),
        Action::Leap(to) => (Direction::ALL.map(Move::Leap), to),
        Action::Axe => return Some(Move::Axe),
        Action::Wait => return Some(Move::Wait),
    };
    moves.into_iter().find(|&each| view.landing(each).map(spot_of) == Some(to))
}

impl Played for ForestWars {
    type Memory = Option<Master<'static>>;

    fn careful(view: &View, master: &mut Self::Memory, rng: &mut Rng) -> Option<Move> {
        match (view.level, view.turn, view.moves_left) {
            (.., Some(left)) => in_puzzle(view, left),
            (Some(level), Seat::Two, _) => as_rival(level, view, master, rng),
            _ => think(view, CAREFUL[view.computer.unwrap_or(Difficulty::Easy) as usize]),
        }
    }

    fn random(_: &View, rng: &mut Rng) -> Option<Move> {
        let way = *rng.pick(&Direction::ALL)?;
        Some(match rng.below(20) {
            0 => Move::Axe,
            1 => Move::Wait,
            2 => Move::Leap(way),
            _ => Move::Step(way),
        })
    }
}
