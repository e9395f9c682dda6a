//! Iterative-deepening alpha-beta, which follows promising lines further than the rest.

use super::chambers::Rooms;
use super::evaluation::{Estimate, estimate};
use super::filling;
use super::position::{Action, Position};
use super::territory::Territory;

const INFINITY: i32 = 1_000_000;
const DEEPEST: i32 = 80;
/// Four steps or leaps, the axe and a wait.
const MOST_ACTIONS: usize = 6;
/// Beyond this many plies, only a player with a single exit thinks of the axe or of waiting.
const STALL_PLIES: i32 = 2;
/// A line is given up when it trails by this much for each ply that is left.
const MARGIN_PER_PLY: i32 = 400;
/// The plies taken off the first look at any move but the likeliest.
const REDUCTION: i32 = 2;
/// Nearer the horizon than this, a reduced look saves less than it misses.
const LEAST_DEPTH_TO_REDUCE: i32 = 5;

/// How hard to think.
#[derive(Debug, Clone, Copy)]
pub struct Effort {
    /// Positions to look at.
    pub nodes: u32,
    pub plies: i32,
}

impl Effort {
    pub const fn nodes(nodes: u32) -> Self {
        Self { nodes, plies: DEEPEST }
    }
}

/// `None` only for a player who is closed in.
pub fn best_action(position: &Position, mut effort: Effort) -> Option<Action> {
    let territory = Territory::of(position);
    let mut actions: Vec<Action> = position.exits().spots().map(Action::Step).collect();
    if territory.is_divided {
        effort.nodes /= 2;
        let step = filling::best_step(position.mover.head, territory.mover, effort.nodes)?;
        actions = vec![Action::Step(step)];
        // All that is left to decide is whether a power beats that step.
        effort.nodes /= 4;
    }
    actions.extend(position.leaps().chain(position.stalls()));
    if actions.len() > 1 {
        Search::new(effort.nodes).deepen(position, &mut actions, effort.plies);
    }
    actions.first().copied()
}

#[derive(Clone, Copy, Default)]
enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

/// What the transposition table knows of a position. At 16 bytes, hard's table takes 1 MiB.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// The half of the position's key that its slot does not tell.
    check: u32,
    estimate: i32,
    is_settled: bool,
    /// What a search to `depth` found.
    score: i32,
    bound: Bound,
    depth: u8,
    /// The best action, counted from 1 in the order of listing; 0 if none is known.
    best: u8,
}

struct Search {
    table: Vec<Entry>,
    rooms: Rooms,
    nodes_left: u32,
}

impl Search {
    fn new(nodes: u32) -> Self {
        // Many nodes are positions met before, so the table can be smaller than the budget.
        let slots = (nodes as usize * 3 / 4).next_power_of_two();
        Self {
            table: vec![Entry::default(); slots],
            rooms: Rooms::new(slots / 8),
            nodes_left: nodes,
        }
    }

    /// Keeps the best action so far at the front, until the nodes run out.
    fn deepen(&mut self, position: &Position, actions: &mut [Action], plies: i32) -> Option<()> {
        for depth in 1..=plies {
            let mut alpha = -INFINITY;
            for nth in 0..actions.len() {
                let next = position.after(actions[nth]);
                if nth > 0 && -self.score(&next, depth - 1, 1, -alpha - 1, -alpha)? <= alpha {
                    continue;
                }
                let score = -self.score(&next, depth - 1, 1, -INFINITY, -alpha)?;
                if score > alpha {
                    alpha = score;
                    actions[..=nth].rotate_right(1);
                }
            }
        }
        Some(())
    }

    fn slot(&mut self, key: u64) -> &mut Entry {
        let mask = self.table.len() - 1;
        &mut self.table[key as usize & mask]
    }

    /// Looks a position up, and estimates it if it is new.
    fn entry(&mut self, position: &Position, key: u64) -> Entry {
        let check = (key >> 32) as u32;
        if self.slot(key).check != check {
            let Estimate { score, is_settled } = estimate(position, &mut self.rooms);
            *self.slot(key) =
                Entry { check, estimate: score, is_settled, score, ..Entry::default() };
        }
        *self.slot(key)
    }

    /// The mover's score, or a bound on it beyond the window. `None` once the nodes run out.
    fn score(
        &mut self,
        position: &Position,
        depth: i32,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let key = position.key();
        let entry = self.entry(position, key);
        if depth <= 0 || entry.is_settled {
            return Some(entry.estimate);
        }
        let answers = match entry.bound {
            Bound::Exact => true,
            Bound::AtLeast => entry.score >= beta,
            Bound::AtMost => entry.score <= alpha,
        };
        if answers && i32::from(entry.depth) >= depth {
            return Some(entry.score);
        }
        let is_scouting = beta - alpha == 1;
        if is_scouting && entry.estimate - MARGIN_PER_PLY * depth >= beta {
            return Some(entry.estimate - MARGIN_PER_PLY * depth);
        }

        let (mut best_score, mut best) = (-INFINITY, 0);
        let (actions, count) = self.ordered_actions(position, ply, entry.best);
        for (nth, &(_, listed, action)) in actions[..count].iter().enumerate() {
            let (next, floor) = (position.after(action), alpha.max(best_score));
            let mut look = |depth, ceiling: i32| {
                self.score(&next, depth, ply + 1, -ceiling, -floor).map(|score| -score)
            };
            let mut score = INFINITY;
            if nth > 0 && depth >= LEAST_DEPTH_TO_REDUCE {
                score = look(depth - 1 - REDUCTION, floor + 1)?;
            }
            if nth > 0 && score > floor && !is_scouting {
                score = look(depth - 1, floor + 1)?;
            }
            if score > floor {
                score = look(depth - 1, beta)?;
            }
            if score > best_score {
                (best_score, best) = (score, listed);
            }
            if score >= beta {
                break;
            }
        }
        let (bound, best) = match best_score {
            _ if best_score <= alpha => (Bound::AtMost, entry.best),
            _ if best_score >= beta => (Bound::AtLeast, best),
            _ => (Bound::Exact, best),
        };
        *self.slot(key) = Entry { score: best_score, bound, depth: depth as u8, best, ..entry };
        Some(best_score)
    }

    /// The action that was best before comes first, then those that leave the rival least.
    fn ordered_actions(
        &mut self,
        position: &Position,
        ply: i32,
        favourite: u8,
    ) -> ([(i32, u8, Action); MOST_ACTIONS], usize) {
        let exits = position.exits();
        let may_stall = position.mover.has_powers() && (ply < STALL_PLIES || exits.count() == 1);
        let stalls = position.stalls().filter(|_| may_stall);
        let (mut actions, mut count) = ([(0, 0, Action::default()); MOST_ACTIONS], 0);
        for action in exits.spots().map(Action::Step).chain(position.leaps()).chain(stalls) {
            let (listed, next) = (count as u8 + 1, position.after(action));
            let rank = match listed == favourite {
                true => -INFINITY,
                false => self.entry(&next, next.key()).estimate,
            };
            actions[count] = (rank, listed, action);
            count += 1;
        }
        self.nodes_left = self.nodes_left.saturating_sub(count.saturating_sub(1) as u32);
        actions[..count].sort_by_key(|&(rank, ..)| rank);
        (actions, count)
    }
}
