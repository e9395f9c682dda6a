//! Finds ways out. Guards roll no dice, so a breadth-first search is a proof.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Move;
use super::turn::{Guard, Player, Position, Watch};
use crate::games::Status;

/// An unseen escape is looked for up to this many turns ahead.
const MOST_TURNS: usize = 250;
/// The full search gives up after this many positions.
const MOST_POSITIONS: usize = 200_000;

/// The moves tried so far, each with the index of the one before it.
#[derive(Default)]
struct Trail(Vec<(Option<usize>, Move)>);

impl Trail {
    fn add(&mut self, after: Option<usize>, action: Move) -> Option<usize> {
        self.0.push((after, action));
        Some(self.0.len() - 1)
    }

    fn route(&self, last: Option<usize>) -> Vec<Move> {
        let backwards = std::iter::successors(last, |&index| self.0[index].0);
        let mut route: Vec<Move> = backwards.map(|index| self.0[index].1).collect();
        route.reverse();
        route
    }
}

/// The shortest escape in which nobody sees the player; failing that, the shortest of any kind.
pub(super) fn escape(watch: Watch, from: &Position) -> Option<Vec<Move>> {
    unseen(watch, from).or_else(|| search(watch, from, |_, _| true))
}

/// Guards who see nothing do the same whatever the player does, so one timeline serves all routes.
///
/// A route that is unseen at one range of sight is unseen at every shorter one.
pub(super) fn unseen(watch: Watch, from: &Position) -> Option<Vec<Move>> {
    let notices = |guards: &[Guard], Player { cell, .. }| {
        guards.iter().any(|guard| guard.cell == cell || watch.sees(guard, cell))
    };
    let mut trail = Trail::default();
    let mut reached = BTreeMap::from([(from.player, None)]);
    let mut guards = from.guards.clone();
    for _ in 0..MOST_TURNS {
        let before = guards.clone();
        watch.move_guards(&mut guards, None);
        for (player, last) in std::mem::take(&mut reached) {
            for action in Move::ALL {
                let Ok(next) = watch.walk(player, action, &before) else { continue };
                if watch.is_out(next) {
                    let last = trail.add(last, action);
                    return Some(trail.route(last));
                }
                if !reached.contains_key(&next)
                    && !notices(&before, next)
                    && !notices(&guards, next)
                {
                    reached.insert(next, trail.add(last, action));
                }
            }
        }
    }
    None
}

/// The shortest escape among those whose every (player, turns taken) is `allowed`.
fn search(
    watch: Watch,
    from: &Position,
    mut allowed: impl FnMut(Player, usize) -> bool,
) -> Option<Vec<Move>> {
    let mut trail = Trail::default();
    let mut visited = BTreeSet::from([from.clone()]);
    let mut queue = VecDeque::from([(from.clone(), None, 1)]);
    while let Some((position, last, turns)) = queue.pop_front() {
        for action in Move::ALL {
            let Ok((next, _)) = watch.turn(&position, action) else { continue };
            let status = watch.status(&next);
            if status == Status::Lost
                || !allowed(next.player, turns)
                || !visited.insert(next.clone())
            {
                continue;
            }
            let last = trail.add(last, action);
            if status == Status::Won {
                return Some(trail.route(last));
            }
            if visited.len() > MOST_POSITIONS {
                return None;
            }
            queue.push_back((next, last, turns + 1));
        }
    }
    None
}

/// Whether any route that would be shortest without guards also wins with them.
pub(super) fn can_walk_straight_out(watch: Watch) -> bool {
    let opening = watch.opening();
    let mut earliest = BTreeMap::new();
    search(watch, &Position { guards: Vec::new(), ..opening }, |player, turns| {
        *earliest.entry(player).or_insert(turns) == turns
    });
    search(watch, &opening, |player, turns| earliest.get(&player) == Some(&turns)).is_some()
}
