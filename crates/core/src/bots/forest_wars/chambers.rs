//! How many steps a region holds, given that a planter cannot come back through a door.
//!
//! Articulation points cut a region into a tree of chambers, and a walk fills those of one branch
//! only. Within a chamber it alternates colours, which bounds it by the scarcer one.

use super::bitboard::{Bitboard, Spot};

/// An upper bound on the steps from `head` within `region`, and usually a close one.
pub fn fillable(head: Spot, region: Bitboard) -> i32 {
    let mut survey = Survey { wide: region - narrows(region), unseen: region };
    let (start, mut most) = (Bitboard::of(head), 0);
    while let Some(entry) = (start.neighbours() & survey.unseen).first() {
        most = most.max(survey.explore(entry, start).steps_from(entry));
    }
    most
}

/// Remembers [`fillable`]. While a border holds, a side's region recurs whatever the other does.
pub struct Rooms(Vec<(u64, i32)>);

impl Rooms {
    pub fn new(slots: usize) -> Self {
        Self(vec![(0, 0); slots.next_power_of_two()])
    }

    pub fn fillable(&mut self, head: Spot, region: Bitboard) -> i32 {
        let key = region.hash(u64::from(head.0 + 1).wrapping_mul(0xbf58_476d_1ce4_e5b9));
        let mask = self.0.len() - 1;
        let slot = &mut self.0[key as usize & mask];
        if slot.0 != key {
            *slot = (key, fillable(head, region));
        }
        slot.1
    }
}

/// The sites whose neighbours do not join up around them. Only these can be articulation points.
fn narrows(open: Bitboard) -> Bitboard {
    let (north, east, south, west) = (open.down(), open.left(), open.up(), open.right());
    // Going clockwise, a neighbour begins a group unless a corner joins it to the one before.
    let a = north - (west & west.down());
    let b = east - (north & north.left());
    let c = south - (east & east.up());
    let d = west - (south & south.right());
    (a & b) | (c & d) | ((a | b) & (c | d))
}

/// A depth-first search that takes each stretch of wide sites as a single node.
struct Survey {
    wide: Bitboard,
    unseen: Bitboard,
}

struct Chamber {
    /// All that is next to one of its sites.
    around: Bitboard,
    /// How many sites it has of each colour.
    sizes: [i32; 2],
    /// The most steps beyond any of its doors, by the colour of the first of them.
    beyond: [i32; 2],
}

impl Survey {
    /// `trail` is all that the search passed through to reach `entry`.
    fn explore(&mut self, entry: Spot, trail: Bitboard) -> Chamber {
        let (mut sites, mut sizes) = (Bitboard::of(entry), [0; 2]);
        sizes[entry.colour()] = 1;
        if self.wide.contains(entry) {
            sites = sites.flood(self.wide);
            sizes =
                [(sites & Bitboard::COLOURS[0]).count(), (sites & Bitboard::COLOURS[1]).count()];
        }
        self.unseen -= sites;
        let (doors, trail) = (sites.neighbours(), trail | sites);
        let mut chamber = Chamber { around: doors, sizes, beyond: [0; 2] };
        while let Some(next) = (doors & self.unseen).first() {
            let further = self.explore(next, trail);
            let has_way_back = (further.around & trail).has_several();
            if has_way_back {
                chamber.absorb(&further);
            } else {
                let beyond = &mut chamber.beyond[next.colour()];
                *beyond = further.steps_from(next).max(*beyond);
            }
        }
        chamber
    }
}

impl Chamber {
    fn absorb(&mut self, other: &Chamber) {
        self.around |= other.around;
        for colour in 0..2 {
            self.sizes[colour] += other.sizes[colour];
            self.beyond[colour] = self.beyond[colour].max(other.beyond[colour]);
        }
    }

    fn steps_from(&self, entry: Spot) -> i32 {
        let colour = entry.colour();
        let (like, unlike) = (self.sizes[colour], self.sizes[1 - colour]);
        let (even_walk, odd_walk) = (2 * like.min(unlike), 2 * (like - 1).min(unlike) + 1);
        (even_walk + self.beyond[colour]).max(odd_walk + self.beyond[1 - colour])
    }
}
