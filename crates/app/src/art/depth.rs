//! Fits a picture's colours to a terminal that has few. The 256 have no dark tints, so dusk would
//! turn grey or garish; a shade glyph makes them, by stippling one colour over another.

use crate::ui::{Depth, Rgb};

const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// The cube's darkest colours round the wheel, which are thinned with grey.
const TINTS: [u32; 11] = [
    0x00005f, 0x000087, 0x005faf, 0x005f5f, 0x005f00, 0x875f00, 0xaf5f00, 0x5f0000, 0x5f005f,
    0x5f0087, 0x5f5f87,
];
/// The 16 colours, midway between what the common terminals make of them.
const BASIC: [u32; 16] = [
    0x000000, 0xbe2828, 0x1eaa46, 0xbe9614, 0x1e50be, 0xaa32aa, 0x14a0b4, 0xd0d0d0, 0x646464,
    0xfa5555, 0x46e66e, 0xfaf555, 0x5087fa, 0xe664e6, 0x46dcf0, 0xffffff,
];

/// `quarters` of a cell in one colour, and the rest in another.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Stipple {
    pub ink: Rgb,
    pub ground: Rgb,
    pub quarters: u8,
}

impl Stipple {
    fn solid(colour: Rgb) -> Self {
        Self { ink: colour, ground: colour, quarters: 0 }
    }

    pub fn seen(self) -> Rgb {
        let share = u16::from(self.quarters);
        let blend =
            |ink: u8, ground: u8| (u16::from(ink) * share + u16::from(ground) * (4 - share)) / 4;
        let Self { ink, ground, .. } = self;
        let [red, green, blue] =
            [blend(ink.0, ground.0), blend(ink.1, ground.1), blend(ink.2, ground.2)];
        Rgb(red as u8, green as u8, blue as u8)
    }

    /// How much the dots themselves catch the eye.
    fn grain(self) -> i32 {
        i32::from(self.ink.luma().abs_diff(self.ground.luma())).pow(2) / 16
    }
}

/// A colour as the eye takes it: its brightness, and how far it leans to red and to blue.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tone {
    light: i32,
    red: i32,
    blue: i32,
}

impl Tone {
    pub fn of(colour: Rgb) -> Self {
        let [red, green, blue] = [colour.0, colour.1, colour.2].map(i32::from);
        Self { light: colour.luma().into(), red: red - green, blue: blue - (red + green) / 2 }
    }

    pub fn more_vivid(self) -> Self {
        Self { red: self.red * 7 / 4, blue: self.blue * 7 / 4, ..self }
    }

    pub fn error(self, other: Tone) -> i32 {
        let (light, red, blue) =
            (self.light - other.light, self.red - other.red, self.blue - other.blue);
        5 * light * light + 2 * red * red + blue * blue
    }
}

/// How unlike two colours look.
pub(super) fn difference(one: Rgb, other: Rgb) -> i32 {
    Tone::of(one).error(Tone::of(other))
}

/// The colours that a terminal can show.
pub(super) enum Palette {
    Full,
    Indexed,
    Basic,
}

impl Palette {
    pub fn of(depth: Depth) -> Self {
        match depth {
            Depth::True | Depth::None => Self::Full,
            Depth::Indexed => Self::Indexed,
            Depth::Basic => Self::Basic,
        }
    }

    /// The nearest single colour.
    pub fn solid(&self, colour: Rgb) -> Rgb {
        match self {
            Self::Full => colour,
            Self::Indexed => in_cube_or_grey(colour),
            Self::Basic => {
                least_of_sixteen(|option| Tone::of(option).error(Tone::of(colour)).into())
            }
        }
    }
}

pub(super) fn least_of_sixteen(cost: impl Fn(Rgb) -> i64) -> Rgb {
    BASIC.map(Rgb::hex).into_iter().min_by_key(|&option| cost(option)).unwrap_or_default()
}

/// The step of the grey ramp that is nearest.
fn grey(light: i32) -> Rgb {
    let level = ((light - 3) / 10).clamp(0, 23) as u8 * 10 + 8;
    Rgb(level, level, level)
}

fn in_cube_or_grey(colour: Rgb) -> Rgb {
    let around = |value: u8| {
        let above = CUBE.partition_point(|&level| level < value).max(1);
        [CUBE[above - 1], CUBE[above]]
    };
    let (reds, greens, blues) = (around(colour.0), around(colour.1), around(colour.2));
    let corners = (0..8).map(|nth| Rgb(reds[nth & 1], greens[nth >> 1 & 1], blues[nth >> 2]));
    let wanted = Tone::of(colour);
    let options = corners.chain([grey(wanted.light)]);
    options.min_by_key(|&option| Tone::of(option).error(wanted)).unwrap_or(colour)
}

/// The nearest that a whole cell can come, in 256 colours.
pub(super) fn indexed_stipple(colour: Rgb) -> Stipple {
    let (wanted, near) = (Tone::of(colour), in_cube_or_grey(colour));
    // What is as far off on the other side makes up for the nearest colour's error.
    let beyond = |value: u8, near: u8| (2 * i32::from(value) - i32::from(near)).clamp(0, 255) as u8;
    let far = Rgb(beyond(colour.0, near.0), beyond(colour.1, near.1), beyond(colour.2, near.2));
    let halfway = Stipple { ink: in_cube_or_grey(far), ground: near, quarters: 2 };
    let thinned = TINTS.iter().filter_map(|&tint| {
        let tone = Tone::of(Rgb::hex(tint));
        let along = wanted.red * tone.red + wanted.blue * tone.blue;
        let strength = tone.red.pow(2) + tone.blue.pow(2);
        let quarters = ((4 * along + strength * 2 / 3) / strength).min(3);
        let ground = grey((4 * wanted.light - quarters * tone.light) / (4 - quarters));
        (quarters > 0).then(|| Stipple { ink: Rgb::hex(tint), ground, quarters: quarters as u8 })
    });
    let options = [Stipple::solid(near), halfway].into_iter().chain(thinned);
    options.min_by_key(|it| Tone::of(it.seen()).error(wanted) + it.grain()).unwrap_or(halfway)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dark_tints_keep_their_hue_and_their_darkness() {
        let seen = |colour| indexed_stipple(Rgb::hex(colour)).seen();
        let (navy, wine, leaf) = (seen(0x22305e), seen(0x66202e), seen(0x205830));
        assert!(navy.2 > navy.0 + 30 && navy.luma() < 64, "{navy:?}");
        assert!(wine.0 > wine.1 + 30 && wine.luma() < 64, "{wine:?}");
        assert!(leaf.1 > leaf.0 + 30 && leaf.luma() < 84, "{leaf:?}");
        let stone = seen(0x404040);
        assert_eq!((stone.0, stone.1), (stone.1, stone.2));
    }

    #[test]
    fn the_presenter_sends_each_basic_colour_as_itself() {
        assert_eq!(BASIC.map(|it| usize::from(Rgb::hex(it).basic())), std::array::from_fn(|n| n));
    }
}
