//! A position that also knows whose trees are whose, so that play goes on past a lost life.

use super::super::bitboard::Bitboard;
use super::super::position::{Action, NewestTrees, Position};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Node {
    pub position: Position,
    /// The mover's trees, then the rival's.
    pub trees: [Bitboard; 2],
}

impl Node {
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        let Self { position, .. } = self;
        position.exits().spots().map(Action::Step).chain(position.leaps()).chain(position.stalls())
    }

    /// A mover who is closed in afterwards has lost, or is about to be moved at random.
    pub fn after(&self, action: Action) -> Node {
        let position = self.position.after(action);
        let left = self.trees[0] | Bitboard::of(self.position.mover.head);
        let planted = left - position.free - Bitboard::of(position.rival.head);
        let mut next = Node { position, trees: [self.trees[1], planted] };
        if position.exits().is_empty() {
            next.take_life(0);
        }
        next
    }

    /// Takes a life and all their trees from the mover (0) or the rival (1).
    pub fn take_life(&mut self, whose: usize) {
        let Position { free, mover, rival, .. } = &mut self.position;
        let side = if whose == 0 { mover } else { rival };
        (side.lives, side.newest) = (side.lives - 1, NewestTrees::default());
        if side.lives > 0 {
            *free |= std::mem::take(&mut self.trees[whose]);
        }
    }

    pub fn key(&self) -> u64 {
        let lives = self.position.mover.lives * 8 + self.position.rival.lives;
        self.position.key() ^ u64::from(lives).wrapping_mul(0x94d0_49bb_1331_11eb)
    }
}
