//! The search's picture of the forest: small enough to copy at every move.

use super::bitboard::{Bitboard, Spot};

const TREES_PER_AXE: usize = 5;
const BITS_PER_TREE: u32 = 9;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Action {
    Step(Spot),
    Leap(Spot),
    Axe,
    #[default]
    Wait,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Side {
    pub head: Spot,
    pub lives: u8,
    pub axes: u8,
    pub waits: u8,
    pub leaps: u8,
    pub newest: NewestTrees,
}

/// The top 14 trees of a stack, in a shift register: all that two blows of the axe can reach.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct NewestTrees(u128);

impl NewestTrees {
    pub fn push(&mut self, tree: Spot) {
        self.0 = (self.0 << BITS_PER_TREE | u128::from(tree.0 + 1)) & u128::MAX >> 2;
    }

    fn pop(&mut self) -> Option<Spot> {
        let top = self.0 as u16 % (1 << BITS_PER_TREE);
        self.0 >>= BITS_PER_TREE;
        top.checked_sub(1).map(Spot)
    }
}

impl Side {
    pub fn has_powers(&self) -> bool {
        self.axes | self.waits | self.leaps != 0
    }

    fn key(&self) -> u64 {
        let uses = u64::from(self.axes) << 10 | u64::from(self.waits) << 5 | u64::from(self.leaps);
        uses << BITS_PER_TREE | u64::from(self.head.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub free: Bitboard,
    /// What no leap can clear.
    pub rocks: Bitboard,
    pub mover: Side,
    pub rival: Side,
}

impl Position {
    /// The sites that the mover can step to. With none, the mover loses a life.
    pub fn exits(&self) -> Bitboard {
        Bitboard::of(self.mover.head).neighbours() & self.free
    }

    /// Quicker than finding the exits.
    #[inline(always)]
    pub fn has_exit(&self) -> bool {
        self.free.touches(self.mover.head)
    }

    /// What a leap can clear: trees and streams.
    pub fn hurdles(&self) -> Bitboard {
        Bitboard::ALL - self.free - self.rocks - Bitboard::of(self.rival.head)
    }

    pub fn leaps(&self) -> impl Iterator<Item = Action> {
        let mut landings = Bitboard::EMPTY;
        if self.mover.leaps > 0 {
            let hurdles = self.hurdles();
            for shift in [Bitboard::up, Bitboard::right, Bitboard::down, Bitboard::left] {
                landings |= shift(shift(Bitboard::of(self.mover.head)) & hurdles);
            }
        }
        (landings & self.free).spots().map(Action::Leap)
    }

    /// The powers that are used without moving.
    pub fn stalls(&self) -> impl Iterator<Item = Action> {
        let can_fell = self.mover.axes > 0 && self.mover.newest != NewestTrees::default();
        (self.mover.waits > 0)
            .then_some(Action::Wait)
            .into_iter()
            .chain(can_fell.then_some(Action::Axe))
    }

    pub fn after(&self, action: Action) -> Position {
        let mut next = *self;
        next.play(action);
        next
    }

    #[inline(always)]
    pub fn play(&mut self, action: Action) {
        let Position { free, mover: side, rival, .. } = self;
        match action {
            Action::Step(to) | Action::Leap(to) => {
                side.leaps -= u8::from(action == Action::Leap(to));
                side.newest.push(side.head);
                side.head = to;
                *free -= Bitboard::of(to);
            }
            Action::Axe => {
                side.axes -= 1;
                for tree in std::iter::from_fn(|| side.newest.pop()).take(TREES_PER_AXE) {
                    *free |= Bitboard::of(tree);
                }
            }
            Action::Wait => side.waits -= 1,
        }
        (*side, *rival) = (*rival, *side);
    }

    /// Leaves out the order of the trees, so that two ways to plant the same sites transpose.
    pub fn key(&self) -> u64 {
        let sides = self.mover.key() << 32 | self.rival.key();
        self.free.hash(sides.wrapping_mul(0xbf58_476d_1ce4_e5b9))
    }
}
