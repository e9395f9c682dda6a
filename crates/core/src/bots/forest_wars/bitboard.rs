//! Sets of sites as bits, so that a whole wavefront advances in a few dozen instructions.
//!
//! Word `k` holds row `k` in its low half and row `k + 7` in its high half. The rows above and
//! below are then simply the neighbouring words, and three spare bits keep the rows apart.
//!
//! The game is optimised for size, under which only `inline(always)` keeps a set in registers.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

const WORDS: usize = 7;
const TWO_ROWS: u64 = 0x1fff_ffff_1fff_ffff;
const CHEQUER: u64 = 0xaaaa_aaaa_5555_5555;

/// Builds a bitboard word by word. Unrolled here, it is quick in unoptimised builds too.
macro_rules! words {
    ($k:ident => $word:expr) => {
        words!($k => $word; 0 1 2 3 4 5 6)
    };
    ($k:ident => $word:expr; $($index:literal)*) => {
        Bitboard([$({ let $k: usize = $index; $word }),*])
    };
}

/// A site, as the number of its bit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Spot(pub u16);

impl Spot {
    pub fn new(column: u8, row: u8) -> Self {
        Self(u16::from(row % 7) * 64 + u16::from(row / 7) * 32 + u16::from(column))
    }

    /// Its column and row.
    pub fn cell(self) -> (i32, i32) {
        let bit = i32::from(self.0);
        (bit % 32, bit / 64 + bit / 32 % 2 * 7)
    }

    /// The steps to another site of an empty forest.
    pub fn distance(self, other: Spot) -> i32 {
        (self.cell().0 - other.cell().0).abs() + (self.cell().1 - other.cell().1).abs()
    }

    /// Its colour on a checkerboard: 0 or 1. Every step changes it.
    #[inline(always)]
    pub fn colour(self) -> usize {
        usize::from((self.0 ^ self.0 >> 5 ^ self.0 >> 6) & 1)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bitboard([u64; WORDS]);

impl Bitboard {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([TWO_ROWS; WORDS]);
    pub const COLOURS: [Self; 2] = [
        words!(k => TWO_ROWS & if k.is_multiple_of(2) { CHEQUER } else { !CHEQUER }),
        words!(k => TWO_ROWS & if k.is_multiple_of(2) { !CHEQUER } else { CHEQUER }),
    ];

    #[inline(always)]
    pub fn of(spot: Spot) -> Self {
        SINGLES[usize::from(spot.0)]
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let [a, b, c, d, e, f, g] = self.0;
        a | b | c | d | e | f | g == 0
    }

    #[inline(always)]
    pub fn contains(self, spot: Spot) -> bool {
        self.0[usize::from(spot.0 / 64)] >> (spot.0 % 64) & 1 == 1
    }

    /// Whether it holds a neighbour of `spot`.
    #[inline(always)]
    pub fn touches(&self, spot: Spot) -> bool {
        let (word, words) = (usize::from(spot.0 / 64), &self.0);
        let above = if word == 0 { words[WORDS - 1] << 32 } else { words[word - 1] };
        let below = if word == WORDS - 1 { words[0] >> 32 } else { words[word + 1] };
        (above | below | words[word] << 1 | words[word] >> 1) >> (spot.0 % 64) & 1 == 1
    }

    /// Quicker than counting.
    #[inline(always)]
    pub fn has_several(self) -> bool {
        let (mut once, mut twice) = (0, 0);
        let _ = words!(k => {
            (once, twice) = (once | self.0[k], twice | (once & self.0[k]));
            0
        });
        twice != 0 || once & once.wrapping_sub(1) != 0
    }

    /// Adds the words column by column first, which leaves three to count instead of seven.
    pub fn count(self) -> i32 {
        let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, (a & b) | (c & (a ^ b)));
        let [a, b, c, d, e, f, g] = self.0;
        let ((abc, carry_abc), (def, carry_def)) = (add(a, b, c), add(d, e, f));
        let (ones, carry) = add(abc, def, g);
        let (twos, fours) = add(carry_abc, carry_def, carry);
        (ones.count_ones() + 2 * twos.count_ones() + 4 * fours.count_ones()) as i32
    }

    #[inline(always)]
    pub fn first(self) -> Option<Spot> {
        let mut word = 0;
        while *self.0.get(word)? == 0 {
            word += 1;
        }
        Some(Spot(word as u16 * 64 + self.0[word].trailing_zeros() as u16))
    }

    pub fn spots(mut self) -> impl Iterator<Item = Spot> {
        std::iter::from_fn(move || self.first().inspect(|&spot| self -= Self::of(spot)))
    }

    pub fn hash(self, seed: u64) -> u64 {
        self.0.iter().fold(seed, |hash, word| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }

    // The shifts may set spare bits, which the next intersection with real sites clears.

    #[inline(always)]
    pub fn up(self) -> Self {
        let [a, b, c, d, e, f, g] = self.0;
        Self([b, c, d, e, f, g, a >> 32])
    }

    #[inline(always)]
    pub fn down(self) -> Self {
        let [a, b, c, d, e, f, g] = self.0;
        Self([g << 32, a, b, c, d, e, f])
    }

    #[inline(always)]
    pub fn left(self) -> Self {
        words!(k => self.0[k] >> 1)
    }

    #[inline(always)]
    pub fn right(self) -> Self {
        words!(k => self.0[k] << 1)
    }

    /// Whatever is one step from a site of the set.
    #[inline(always)]
    pub fn neighbours(self) -> Self {
        let (up, down) = (self.up(), self.down());
        words!(k => self.0[k] << 1 | self.0[k] >> 1 | up.0[k] | down.0[k])
    }

    /// The set, with all of `open` that can be walked to from it.
    pub fn flood(self, open: Self) -> Self {
        let (mut front, mut unreached) = (self, open - self);
        while !front.is_empty() {
            front = front.neighbours() & unreached;
            unreached -= front;
        }
        self | (open - unreached)
    }

    /// The pairs of neighbouring sites in the set.
    pub fn edges(self) -> i32 {
        (self & self.left()).count() + (self & self.up()).count()
    }
}

/// Each site alone. Looking one up is quicker than making it.
static SINGLES: [Bitboard; WORDS * 64] = {
    let (mut all, mut bit) = ([Bitboard::EMPTY; WORDS * 64], 0);
    while bit < all.len() {
        all[bit].0[bit / 64] = 1 << (bit % 64);
        bit += 1;
    }
    all
};

impl BitAnd for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        words!(k => self.0[k] & other.0[k])
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        words!(k => self.0[k] | other.0[k])
    }
}

impl Sub for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        words!(k => self.0[k] & !other.0[k])
    }
}

impl BitOrAssign for Bitboard {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for Bitboard {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
