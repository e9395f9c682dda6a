//! Both players' trees, in one array that is filled from its two ends.
//!
//! ```text
//! slot   0   1   2   3  …  403 404 405
//!      │ 17│ 31│ 45│   │ … │   │ 90│ 89│
//!        player 1 ──►        ◄── player 2
//! ```
//!
//! A site holds one tree at most, so the stacks can meet but never overlap.

use serde::{Deserialize, Serialize};

use super::{SITES, Seat, Site};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "[Vec<Site>; 2]", into = "[Vec<Site>; 2]")]
pub struct DoubleStack {
    slots: [Site; SITES],
    heights: [usize; 2],
    /// Whose tree stands on each site, by the site's hash.
    owners: [Option<Seat>; SITES],
}

/// The slot of a player's `nth` oldest tree.
fn slot(player: Seat, nth: usize) -> usize {
    match player {
        Seat::One => nth,
        Seat::Two => SITES - 1 - nth,
    }
}

impl DoubleStack {
    pub(super) fn new() -> Self {
        Self { slots: [Site::default(); SITES], heights: [0; 2], owners: [None; SITES] }
    }

    /// Plants a tree, unless one stands there, as one does everywhere once the stacks have met.
    pub(super) fn push(&mut self, player: Seat, site: Site) -> bool {
        let is_vacant = self.owner(site).is_none();
        if is_vacant {
            self.slots[slot(player, self.heights[player])] = site;
            self.heights[player] += 1;
            self.owners[site.index()] = Some(player);
        }
        is_vacant
    }

    /// Fells a player's newest tree.
    pub(super) fn pop(&mut self, player: Seat) -> Option<Site> {
        self.heights[player] = self.heights[player].checked_sub(1)?;
        let site = self.slots[slot(player, self.heights[player])];
        self.owners[site.index()] = None;
        Some(site)
    }

    pub fn owner(&self, site: Site) -> Option<Seat> {
        self.owners[site.index()]
    }

    pub fn height(&self, player: Seat) -> usize {
        self.heights[player]
    }

    /// A player's trees, oldest first.
    pub fn trees(&self, player: Seat) -> impl DoubleEndedIterator<Item = Site> {
        (0..self.heights[player]).map(move |nth| self.slots[slot(player, nth)])
    }
}

/// What popped trees left in the slots between the stacks does not count.
impl PartialEq for DoubleStack {
    fn eq(&self, other: &Self) -> bool {
        Seat::BOTH.into_iter().all(|player| self.trees(player).eq(other.trees(player)))
    }
}

impl From<DoubleStack> for [Vec<Site>; 2] {
    fn from(stack: DoubleStack) -> Self {
        Seat::BOTH.map(|player| stack.trees(player).collect())
    }
}

impl TryFrom<[Vec<Site>; 2]> for DoubleStack {
    type Error = &'static str;

    fn try_from(trees: [Vec<Site>; 2]) -> Result<Self, Self::Error> {
        let mut stack = Self::new();
        let replant = |player: Seat| trees[player].iter().all(|&site| stack.push(player, site));
        Seat::BOTH.into_iter().all(replant).then_some(stack).ok_or("two trees share a site")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn the_stacks_meet_anywhere_and_never_overlap() {
        let sites: Vec<Site> = Site::all().collect();
        for share in [0, 1, 203, 405, 406] {
            let (first, second) = sites.split_at(share);
            let mut stack = DoubleStack::try_from([first.to_vec(), second.to_vec()]).unwrap();
            assert!(stack.slots.iter().eq(first.iter().chain(second.iter().rev())));
            for player in Seat::BOTH {
                assert!(Site::all().all(|site| !stack.push(player, site)));
            }
            // The slot that one player gives up serves the other.
            let giver = if share == 0 { Seat::Two } else { Seat::One };
            let site = stack.pop(giver).unwrap();
            assert!(stack.push(giver.other(), site));
            assert_eq!(stack.height(Seat::One) + stack.height(Seat::Two), 406);
        }
    }

    #[test]
    fn it_behaves_as_two_plain_lists() {
        let sites: Vec<Site> = Site::all().collect();
        for (seed, pushes) in [(1, 40), (2, 60), (3, 90), (4, 100)] {
            let mut rng = Rng::new(seed);
            let (mut stack, mut lists) = (DoubleStack::new(), [Vec::new(), Vec::new()]);
            for _ in 0..4000 {
                let (player, site) = (Seat::BOTH[rng.below(2)], sites[rng.below(SITES)]);
                let owner = Seat::BOTH.into_iter().find(|&owner| lists[owner].contains(&site));
                assert_eq!(stack.owner(site), owner);
                if rng.percent(pushes) {
                    assert_eq!(stack.push(player, site), owner.is_none());
                    lists[player].extend(owner.is_none().then_some(site));
                } else {
                    assert_eq!(stack.pop(player), lists[player].pop());
                }
                assert_eq!(stack.height(player), lists[player].len());
            }
            assert_eq!(<[Vec<Site>; 2]>::from(stack), lists);
        }
    }

    #[test]
    fn a_saved_stack_with_a_shared_or_unknown_site_is_refused() {
        let loads = |text| serde_json::from_str::<DoubleStack>(text).is_ok();
        assert_eq!(["[[1],[405]]", "[[1],[1]]", "[[406],[]]"].map(loads), [true, false, false]);
    }
}
