//! What stands and flies on the field. Each piece is hit exactly where its area says.

use serde::{Deserialize, Serialize};

/// A box in the units of the field, whose origin is at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub const fn middle(self) -> i32 {
        self.x + self.width / 2
    }

    pub(crate) fn spans(self, x: i32) -> bool {
        (self.x..self.right()).contains(&x)
    }

    pub(super) fn overlaps(self, other: Area) -> bool {
        (self.x < other.right() && other.x < self.right())
            && (self.y < other.bottom() && other.y < self.bottom())
    }

    /// Moves down, or up if `fall` is negative. Returns all that it passed through on the way,
    /// so that no speed carries a shot past its target.
    pub(super) fn sweep(&mut self, fall: i32) -> Area {
        let path = Area { y: self.y + fall.min(0), height: self.height + fall.abs(), ..*self };
        self.y += fall;
        path
    }

    /// A box of the given size, hanging from the middle of this one.
    pub(super) fn below(self, (width, height): (i32, i32)) -> Area {
        Area::new(self.middle() - width / 2, self.bottom(), width, height)
    }

    pub(super) fn is_sound(self) -> bool {
        [self.x, self.y].iter().all(|at| (-512..2048).contains(at))
            && [self.width, self.height].iter().all(|size| (1..=256).contains(size))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub(crate) fn sign(self) -> i32 {
        if self == Side::Left { -1 } else { 1 }
    }

    pub(super) fn opposite(self) -> Side {
        if self == Side::Left { Side::Right } else { Side::Left }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alien {
    pub area: Area,
    /// From 0 at the bottom.
    pub row: u8,
    pub(crate) column: u8,
    /// Which of its two poses it is in. Each step changes it.
    pub is_striding: bool,
}

/// The boss, or the saucer of 1978.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ship {
    pub area: Area,
    pub(crate) heading: Side,
    pub is_damaged: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BombKind {
    Lightning,
    Firebomb,
    /// In 1978, from the column above the player.
    Aimed,
    Plunger,
    Squiggle,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bomb {
    pub area: Area,
    pub kind: BombKind,
}

/// A harmless explosion. It lives in the rules so that it stops with a pause and shows in a seek.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blast {
    pub area: Area,
    /// What a ship was worth.
    pub prize: Option<u16>,
    pub ticks_left: u8,
}

/// A shelter that is worn away pixel by pixel.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bunker {
    x: u8,
    /// From the top, with a bit for each pixel that stands.
    rows: [u32; Bunker::HEIGHT],
}

impl Bunker {
    const WIDTH: i32 = 22;
    const HEIGHT: usize = 16;
    const TOP: i32 = 192;
    /// How far each row of a crater reaches to either side of the pixel that was struck.
    const CRATER: [i32; 7] = [0, 2, 1, 3, 2, 1, 1];

    /// A gatehouse: three battlements over an arch.
    #[expect(clippy::unusual_byte_groupings, reason = "the groups are the battlements")]
    pub(super) fn new(x: u8) -> Self {
        let rows = std::array::from_fn(|row| match row {
            0..3 => 0b11111_000_111111_000_11111,
            3..11 => 0b11111_111_111111_111_11111,
            11..13 => 0b11111_111_000000_111_11111,
            _ => 0b11111_100_000000_001_11111,
        });
        Self { x, rows }
    }

    pub fn area(&self) -> Area {
        Area::new(self.x.into(), Self::TOP, Self::WIDTH, Self::HEIGHT as i32)
    }

    pub fn stands_at(&self, x: i32, y: i32) -> bool {
        self.bit_at(x, y).is_some_and(|(row, bit)| self.rows[row] & bit != 0)
    }

    fn bit_at(&self, x: i32, y: i32) -> Option<(usize, u32)> {
        let area = self.area();
        let is_inside = area.overlaps(Area::new(x, y, 1, 1));
        is_inside.then(|| ((y - area.y) as usize, 1 << (x - area.x)))
    }

    pub(super) fn erase(&mut self, area: Area) {
        if area.overlaps(self.area()) {
            for (x, y) in pixels_of(area) {
                if let Some((row, bit)) = self.bit_at(x, y) {
                    self.rows[row] &= !bit;
                }
            }
        }
    }

    /// Stops a shot at the first standing pixel on its path, and crumbles there.
    pub(super) fn absorbs(&mut self, path: Area, is_rising: bool) -> bool {
        if !path.overlaps(self.area()) {
            return false;
        }
        let mut standing = pixels_of(path).filter(|&(x, y)| self.stands_at(x, y));
        let struck = if is_rising { standing.last() } else { standing.next() };
        let Some((x, y)) = struck else { return false };
        for (down, reach) in (-3..).zip(Self::CRATER) {
            self.erase(Area::new(x - reach, y + down, 2 * reach + 1, 1));
        }
        true
    }

    pub(super) fn rows(&self) -> [u32; Self::HEIGHT] {
        self.rows
    }
}

fn pixels_of(area: Area) -> impl Iterator<Item = (i32, i32)> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| (x, y)))
}
