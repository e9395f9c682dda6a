//! Draws gaols at random until the solver finds one that rewards stealth and punishes haste.

use super::level::Level;
use super::{Setup, solver};
use crate::games::grid::{Cell, Direction, Grid};
use crate::rng::Rng;

/// Cells from one junction of corridors to the next.
const SPAN: u8 = 4;
const ATTEMPTS: usize = 200;

pub(super) fn generate(setup: &Setup, rng: &mut Rng) -> Option<Level> {
    (0..ATTEMPTS).filter_map(|_| draw(setup, rng)).find(|level| {
        let watch = setup.watch(level);
        !solver::can_walk_straight_out(watch) && solver::unseen(watch, &watch.opening()).is_some()
    })
}

fn draw(setup: &Setup, rng: &mut Rng) -> Option<Level> {
    let (across, down) = (setup.blocks_across, setup.blocks_down);
    // Two more columns on the right hold the door and the exit.
    let mut plan = Grid::new(across * SPAN + 5, down * SPAN + 3, |_| '#');
    let junctions = Grid::new(across + 1, down + 1, |Cell(x, y)| Cell(1 + x * SPAN, 1 + y * SPAN));
    dig_corridors(&mut plan, &junctions, rng);

    let mut edge = |x| junctions[Cell(x, rng.below(usize::from(down) + 1) as u8)];
    let (start, last) = (edge(0), edge(across));
    let door = last.step(Direction::Right);
    let [from_start, from_door] =
        [start, last].map(|at| plan.distances(at, |cell| plan[cell] == '.'));
    let mut sites: Vec<Cell> = plan.cells().filter(|&cell| plan[cell] == '.').collect();
    rng.shuffle(&mut sites);
    sites.retain(|site| site.reach(start) > setup.sight / 2 + 1);
    let key = *sites.iter().take(8).max_by_key(|&&site| from_start[site].min(from_door[site]))?;

    for &site in sites.iter().filter(|&&site| site != key).take(setup.guards.into()) {
        let ways: Vec<char> = ("^>v<".chars().zip(Direction::ALL))
            .filter_map(|(sign, way)| (plan[site.step(way)] != '#').then_some(sign))
            .collect();
        plan[site] = if ways.len() > 2 && rng.percent(50) { 's' } else { *rng.pick(&ways)? };
    }
    for (cell, sign) in [(start, '@'), (key, 'a'), (door, 'A'), (door.step(Direction::Right), 'E')]
    {
        plan[cell] = sign;
    }
    let row = |y| (0..plan.width()).map(|x| plan[Cell(x, y)]).collect();
    Level::try_from((0..plan.height()).map(row).collect::<Vec<String>>()).ok()
}

/// Joins every junction to the rest, adds loops, and cuts hiding places in the corridors' sides.
fn dig_corridors(plan: &mut Grid<char>, junctions: &Grid<Cell>, rng: &mut Rng) {
    let mut links: Vec<(Cell, Direction)> = (junctions.cells())
        .flat_map(|from| [(from, Direction::Right), (from, Direction::Down)])
        .filter(|&(from, way)| junctions.contains(from.step(way)))
        .collect();
    rng.shuffle(&mut links);
    let inner = Cell(plan.width() - 4, plan.height() - 2);
    for (from, way) in links {
        let (start, end) = (junctions[from], junctions[from.step(way)]);
        let is_joined = plan.distances(start, |cell| plan[cell] == '.')[end].is_some();
        if is_joined && rng.percent(55) {
            continue;
        }
        let corridor: Vec<Cell> =
            std::iter::successors(Some(start), |&cell| (cell != end).then(|| cell.step(way)))
                .collect();
        corridor.iter().for_each(|&cell| plan[cell] = '.');
        let side = if rng.percent(50) { way.clockwise() } else { way.clockwise().opposite() };
        let niche = corridor[corridor.len() / 2].step(side);
        if (1..=inner.0).contains(&niche.0) && (1..=inner.1).contains(&niche.1) {
            plan[niche] = 'h';
        }
    }
}
