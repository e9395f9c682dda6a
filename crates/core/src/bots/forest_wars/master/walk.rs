//! The longest walk through a region, as a whole, and whether it is proved to be the longest.

use super::super::bitboard::{Bitboard, Spot};
use super::super::chambers::fillable;

/// How many edges of a tidy, open region are worth one more step in it.
const EDGES_PER_STEP: i32 = 4;
/// Keeping more sites than this for last is no better.
const KEPT_SITES: i32 = 4;

#[derive(Debug, Clone, Default)]
pub struct Walk {
    /// The last step comes first, so that the next is popped.
    pub steps: Vec<Spot>,
    pub is_longest: bool,
}

#[derive(Clone, Copy)]
struct Tip {
    /// Its place in the list of all steps taken.
    step: usize,
    head: Spot,
    free: Bitboard,
    promise: i32,
    key: u64,
}

/// Widens a beam until its walk is proved, or about `nodes` positions are spent. Among equal
/// walks it prefers one that leaves the sites of `last` until the end.
pub fn longest(head: Spot, region: Bitboard, last: Bitboard, nodes: u32) -> Walk {
    let widest = nodes as usize / (2 * region.count() as usize + 1);
    let (mut best, mut width) = (beam(head, region, last, 1), 4);
    while !best.is_longest && width <= widest {
        let walk = beam(head, region, last, width);
        if walk.steps.len() >= best.steps.len() {
            best = walk;
        }
        width *= 4;
    }
    best
}

fn beam(head: Spot, region: Bitboard, last: Bitboard, width: usize) -> Walk {
    let mut taken = vec![(0, head)];
    let mut tips = vec![Tip { step: 0, head, free: region, promise: 0, key: 0 }];
    // The most steps that any walk which was dropped from the beam could have reached.
    let (mut length, mut unexplored) = (0, 0);
    loop {
        let mut next = Vec::new();
        for tip in &tips {
            for head in (Bitboard::of(tip.head).neighbours() & tip.free).spots() {
                let free = Bitboard::of(head).flood(tip.free) - Bitboard::of(head);
                let (room, kept) = (fillable(head, free), (free & last).count().min(KEPT_SITES));
                let promise = EDGES_PER_STEP * room + free.edges() + 2 * kept + 6 * kept.min(1);
                let key = free.hash(u64::from(head.0) << 48);
                next.push((Tip { step: tip.step, head, free, promise, key }, room));
            }
        }
        if next.is_empty() {
            break;
        }
        length += 1;
        next.sort_by_key(|(tip, _)| (-tip.promise, tip.key));
        next.dedup_by_key(|(tip, _)| tip.key);
        let dropped = next.iter().skip(width).map(|(_, room)| length + room);
        unexplored = dropped.fold(unexplored, i32::max);
        tips.clear();
        for &(tip, _) in next.iter().take(width) {
            tips.push(Tip { step: taken.len(), ..tip });
            taken.push((tip.step, tip.head));
        }
    }
    let back = std::iter::successors(Some(tips[0].step), |&step| Some(taken[step].0));
    let steps = back.take(length as usize).map(|step| taken[step].1).collect();
    Walk { steps, is_longest: length >= unexplored.min(fillable(head, region)) }
}
