//! Lays mines so that the solver clears the board from the first click, without a guess.

use super::solver::{Fact, deductions};
use crate::games::grid::{Cell, Grid};
use crate::rng::Rng;

/// Mines moved on one board before it is thrown away for a fresh one.
const REPAIRS: usize = 60;

/// At the densities that a setup allows, most attempts succeed.
pub(super) fn lay(width: u8, height: u8, count: u16, first: Cell, rng: &mut Rng) -> Vec<Cell> {
    let mut mined = Grid::new(width, height, |_| false);
    let mut sites: Vec<Cell> = mined.cells().filter(|cell| cell.reach(first) > 1).collect();
    loop {
        rng.shuffle(&mut sites);
        for (rank, &site) in sites.iter().enumerate() {
            mined[site] = rank < count.into();
        }
        if repair(&mut mined, count, first, rng) {
            return mined.cells().filter(|&cell| mined[cell]).collect();
        }
    }
}

/// Wherever the solver sticks, moves one of the mines in its way.
fn repair(mined: &mut Grid<bool>, count: u16, first: Cell, rng: &mut Rng) -> bool {
    for _ in 0..REPAIRS {
        let facts = solve(mined, count, first);
        let is_unknown = |&cell: &Cell| facts[cell] == Fact::Unknown;
        if facts.cells().filter(is_unknown).all(|cell| mined[cell]) {
            return true;
        }
        let is_frontier = |cell| facts.around(cell).any(|near| !is_unknown(&near));
        let blockers: Vec<Cell> = facts
            .cells()
            .filter(|&cell| mined[cell] && is_unknown(&cell) && is_frontier(cell))
            .collect();
        let sites: Vec<Cell> =
            mined.cells().filter(|&cell| !mined[cell] && cell.reach(first) > 1).collect();
        let (Some(&from), Some(&to)) = (rng.pick(&blockers), rng.pick(&sites)) else { break };
        (mined[from], mined[to]) = (false, true);
    }
    false
}

/// All that can be learnt without guessing.
fn solve(mined: &Grid<bool>, count: u16, first: Cell) -> Grid<Fact> {
    let mut facts = mined.map(|_| Fact::Unknown);
    let mut pending = vec![first];
    while !pending.is_empty() {
        while let Some(cell) = pending.pop() {
            if facts[cell] == Fact::Unknown {
                let number = mined.around(cell).filter(|&near| mined[near]).count() as u8;
                facts[cell] = if mined[cell] { Fact::Mine } else { Fact::Number(number) };
                if facts[cell] == Fact::Number(0) {
                    pending.extend(mined.around(cell));
                }
            }
        }
        pending.extend(deductions(&facts, count).iter().map(|found| found.cell));
    }
    facts
}
