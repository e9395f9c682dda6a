//! The palette, and the paints and textures that shapes are filled with.

use super::error::ArtError;
use crate::ui::{Rgb, scatter};

#[rustfmt::skip]
pub const PALETTE: &[(&str, u32)] = &[
    ("ink", 0x0c0c1a), ("night", 0x141a3a), ("navy", 0x22305e), ("slate", 0x46588a),
    ("mist", 0x8c9cc4), ("snow", 0xd4dcf0), ("white", 0xf8f4e8), ("plum", 0x48305c),
    ("mauve", 0x8a5078), ("rose", 0xd8787a), ("peach", 0xf4ac74), ("gold", 0xf0be50),
    ("flame", 0xffe8a0), ("ember", 0xf07828), ("red", 0xb83238), ("wine", 0x66202e),
    ("tile", 0x8e4436), ("oak", 0x7a4e2c), ("wood", 0x48301f), ("straw", 0xc8a058),
    ("paper", 0xe4d4a8), ("plaster", 0x94785e), ("rock", 0x565468), ("iron", 0x2a2a3a),
    ("steel", 0xa0acbc), ("pine", 0x183c3c), ("green", 0x36804e), ("teal", 0x3c9c94),
    ("blue", 0x3868c0), ("skin", 0xe8b088), ("tan", 0xb87c52), ("pale", 0xecd0b8),
];

/// The colours `A`, `B` and `C` that a part is given.
pub type Slots = [Rgb; 3];

#[derive(Debug, Clone, Copy)]
enum Base {
    Fixed(Rgb),
    Slot(usize),
}

#[derive(Debug, Clone, Copy)]
pub struct Colour {
    base: Base,
    /// Steps towards the light, or into shadow if negative.
    steps: i32,
}

pub fn hex(word: &str) -> Option<u32> {
    let digits = word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    u32::from_str_radix(word, 16).ok().filter(|_| digits)
}

impl Colour {
    fn parse(word: &str) -> Result<Self, ArtError> {
        let name = word.trim_end_matches(['+', '-']);
        let steps = word[name.len()..].chars().map(|sign| if sign == '+' { 1 } else { -1 }).sum();
        let named = || PALETTE.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
        let slot = ["A", "B", "C"].iter().position(|&slot| slot == name).map(Base::Slot);
        let base = slot.or_else(|| hex(name).or_else(named).map(Rgb::hex).map(Base::Fixed));
        Ok(Self { base: base.ok_or_else(|| ArtError::BadWord(word.into(), "a colour"))?, steps })
    }

    pub fn resolve(self, slots: &Slots) -> Rgb {
        let base = match self.base {
            Base::Fixed(colour) => colour,
            Base::Slot(slot) => slots[slot],
        };
        // Light is a candle's and shadow is blue, which keeps every picture in one mood.
        match self.steps {
            0.. => base.mix(Rgb::hex(0xfff0d0), 1.0 - 0.8f32.powi(self.steps)),
            _ => base.mix(Rgb::hex(0x0c0a20), 1.0 - 0.75f32.powi(-self.steps)),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Paint {
    pub from: Colour,
    pub to: Colour,
    /// Whether the gradient runs across rather than down.
    pub across: bool,
    /// At the start of the gradient, and at its end.
    pub opacity: (f32, f32),
}

impl Paint {
    pub fn parse(word: &str) -> Result<Self, ArtError> {
        let end = |text: &str| -> Result<(Colour, f32), ArtError> {
            let (colour, opacity) = text.split_once('@').unwrap_or((text, "1"));
            let opacity = opacity.parse().ok().filter(|share| (0.0..=1.0).contains(share));
            Ok((
                Colour::parse(colour)?,
                opacity.ok_or(ArtError::Rule("an opacity is from 0 to 1"))?,
            ))
        };
        let (from, to) = word.split_once(['>', '|']).unwrap_or((word, word));
        let (from, to) = (end(from)?, end(to)?);
        Ok(Self { from: from.0, to: to.0, across: word.contains('|'), opacity: (from.1, to.1) })
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Texture {
    Stone,
    Planks,
    Boards,
    Rough,
    Checks,
}

/// Cosmetic chance from 0 to 1, the same each time for a pair of numbers.
pub fn chance(first: i32, second: i32) -> f32 {
    let mixed = scatter(scatter(first as u32).wrapping_add(second as u32));
    (mixed >> 8) as f32 / (1 << 24) as f32
}

impl Texture {
    pub fn named(word: &str) -> Option<Self> {
        Some(match word {
            "stone" => Self::Stone,
            "planks" => Self::Planks,
            "boards" => Self::Boards,
            "rough" => Self::Rough,
            "checks" => Self::Checks,
            _ => return None,
        })
    }

    /// The brightness of a pixel `x` from the middle and `y` from the top of a shape.
    pub fn brightness(self, x: i32, y: i32, unit: f32) -> f32 {
        let course = (2.0 * unit).round().max(2.0) as i32;
        // Joints are a pixel wide, so they have to be faint where the blocks are small.
        let joint = if course > 3 { 0.76 } else { 0.92 };
        let block = |on_joint: bool, column: i32, row: i32| {
            (0.9 + 0.22 * chance(column, row)) * if on_joint { joint } else { 1.0 }
        };
        match self {
            Self::Stone => {
                let (row, length) = (y.div_euclid(course), 2 * course);
                let x = x + row * course;
                let on_joint = y.rem_euclid(course) == course - 1 || x.rem_euclid(length) == 0;
                block(on_joint, x.div_euclid(length), row)
            }
            Self::Planks => block(x.rem_euclid(course + 1) == 0, x.div_euclid(course + 1), 7),
            Self::Boards => {
                let (row, depth) = (y / (course / 2 + 1), course / 2 + 1);
                block(y % depth == depth - 1, (x + 17 * row).div_euclid(9 * course), row)
            }
            Self::Rough => 0.93 + 0.14 * chance(x.div_euclid(course), y),
            Self::Checks => {
                let distance = 1.0 / (y.max(0) as f32 / unit + 5.0);
                let column = ((x as f32 + 0.5) / unit * distance * 1.7).floor();
                let row = (distance * 34.0).floor();
                if (column + row).rem_euclid(2.0) < 1.0 { 1.15 } else { 0.65 }
            }
        }
    }
}
