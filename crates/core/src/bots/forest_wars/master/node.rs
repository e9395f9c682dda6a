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
        let mut next = *self;
        next.play(action);
        next
    }

    /// The same in place, since a search walks many moves for each position that it judges.
    pub fn play(&mut self, action: Action) {
        let left = self.position.mover.head;
        self.position.play(action);
        let planted = match action {
            Action::Step(_) | Action::Leap(_) => self.trees[0] | Bitboard::of(left),
            Action::Axe | Action::Wait => self.trees[0] - self.position.free,
        };
        self.trees = [self.trees[1], planted];
        if !self.position.has_exit() {
            self.take_life(0);
        }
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
