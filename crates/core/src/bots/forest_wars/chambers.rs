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
    sites: Bitboard,
    /// The most steps beyond any of its doors, by the colour of the first of them.
    beyond: [i32; 2],
}

impl Survey {
    /// `trail` is all that the search passed through to reach `entry`.
    fn explore(&mut self, entry: Spot, trail: Bitboard) -> Chamber {
        let mut sites = Bitboard::of(entry);
        if !(sites & self.wide).is_empty() {
            sites = sites.flood(self.wide);
        }
        self.unseen -= sites;
        let (around, trail) = (sites.neighbours(), trail | sites);
        let mut beyond = [0; 2];
        while let Some(next) = (around & self.unseen).first() {
            let further = self.explore(next, trail);
            let has_way_back = (further.sites.neighbours() & trail).count() > 1;
            if has_way_back {
                sites |= further.sites;
                beyond = [0, 1].map(|colour| beyond[colour].max(further.beyond[colour]));
            } else {
                beyond[next.colour()] = beyond[next.colour()].max(further.steps_from(next));
            }
        }
        Chamber { sites, beyond }
    }
}

impl Chamber {
    fn steps_from(&self, entry: Spot) -> i32 {
        let colour = entry.colour();
        let like = (self.sites & Bitboard::COLOURS[colour]).count();
        let unlike = self.sites.count() - like;
        let (even_walk, odd_walk) = (2 * like.min(unlike), 2 * (like - 1).min(unlike) + 1);
        (even_walk + self.beyond[colour]).max(odd_walk + self.beyond[1 - colour])
    }
}
