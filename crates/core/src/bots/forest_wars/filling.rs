//! Once the players are apart, each only has to make its own region last.

use super::bitboard::{Bitboard, Spot};
use super::chambers::fillable;

/// How many edges of a tidy, open region are worth one more step in it.
const EDGES_PER_STEP: i32 = 4;

#[derive(Clone, Copy)]
struct Walk {
    first: Spot,
    head: Spot,
    free: Bitboard,
    promise: i32,
    key: u64,
}

impl Walk {
    fn new(first: Spot, head: Spot, free: Bitboard) -> Self {
        let free = Bitboard::of(head).flood(free) - Bitboard::of(head);
        let promise = EDGES_PER_STEP * fillable(head, free) + free.edges();
        Self { first, head, free, promise, key: free.hash(u64::from(head.0) << 48) }
    }

    fn onward(&self) -> impl Iterator<Item = Walk> {
        let exits = Bitboard::of(self.head).neighbours() & self.free;
        exits.spots().map(|next| Walk::new(self.first, next, self.free))
    }
}

/// The first step of the longest walk that a beam search of about `nodes` positions finds.
pub fn best_step(head: Spot, region: Bitboard, nodes: u32) -> Option<Spot> {
    let width = (nodes as usize / (2 * region.count() as usize + 1)).max(1);
    let exits = Bitboard::of(head).neighbours() & region;
    let mut beam: Vec<Walk> = exits.spots().map(|first| Walk::new(first, first, region)).collect();
    loop {
        beam.sort_by_key(|walk| (-walk.promise, walk.key));
        beam.dedup_by_key(|walk| walk.key);
        beam.truncate(width);
        let best = beam.first()?.first;
        if beam.iter().all(|walk| walk.first == best) {
            return Some(best);
        }
        beam = beam.iter().flat_map(Walk::onward).collect();
        if beam.is_empty() {
            return Some(best);
        }
    }
}
