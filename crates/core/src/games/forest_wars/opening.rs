//! How the forest stands before the first move: drawn by lot, set as a puzzle, or taken from a game.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{DoubleStack, Planter, SITES, Seat, Site, Terrain, Uses};
use crate::games::catalog::built_in;
use crate::rng::Rng;

/// A start is drawn again if one player is nearer to this many more sites than the other is.
const LOPSIDED_LEAD: usize = 30;
/// The planters start at least this many steps apart.
const LEAST_GAP: u16 = 6;

pub(super) static PUZZLES: LazyLock<Vec<Puzzle>> =
    LazyLock::new(|| built_in("forest-wars-puzzles.json"));

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Opening {
    pub terrain: Terrain,
    pub stack: DoubleStack,
    pub planters: [Planter; 2],
    /// In a puzzle, the moves in which player 1 must close the other in.
    pub within: Option<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Puzzle {
    within: u8,
    /// The solver's powers. The other has none.
    #[serde(default)]
    uses: Uses,
    /// A map, on which `1` and `2` are the players, and `a` and `b` their trees.
    rows: Vec<String>,
}

impl Puzzle {
    pub fn opening(&self) -> Opening {
        let marked = |mark: u8| {
            let mark_at = |site: &Site| {
                self.rows[usize::from(site.cell().1)].as_bytes()[usize::from(site.cell().0)]
            };
            Site::all().filter(|site| mark_at(site) == mark).collect::<Vec<_>>()
        };
        let planter = |mark, uses| Planter { site: marked(mark)[0], lives: 1, uses };
        Opening {
            terrain: self.rows.clone().try_into().expect("the tests open every puzzle"),
            stack: [marked(b'a'), marked(b'b')].try_into().expect("a site has one mark"),
            planters: [planter(b'1', self.uses), planter(b'2', Uses::default())],
            within: Some(self.within),
        }
    }
}

pub(super) fn is_fair(terrain: &Terrain, starts: [Site; 2]) -> bool {
    let [first, second] = starts.map(|start| terrain.distances(start));
    let nearer = |seat: Seat| {
        let steps = |cell| [first[cell], second[cell]];
        first.cells().filter(|&cell| steps(cell)[seat] < steps(cell)[seat.other()]).count()
    };
    starts.iter().all(|&start| terrain.at(start).is_none())
        && first[starts[1].cell()] >= Some(LEAST_GAP)
        && nearer(Seat::One).abs_diff(nearer(Seat::Two)) < LOPSIDED_LEAD
}

pub(super) fn draw_starts(terrain: &Terrain, rng: &mut Rng) -> [Site; 2] {
    let sites: Vec<Site> = Site::all().collect();
    loop {
        let starts = Seat::BOTH.map(|_| sites[rng.below(SITES)]);
        if is_fair(terrain, starts) {
            return starts;
        }
    }
}
