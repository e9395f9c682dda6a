//! Colours, and their nearest neighbours in terminals that have fewer.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(C)]
pub struct Rgb(pub u8, pub u8, pub u8);

/// How many colours the terminal shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Depth {
    #[serde(rename = "truecolour")]
    True,
    #[serde(rename = "256")]
    Indexed,
    #[serde(rename = "16")]
    Basic,
    #[serde(rename = "none")]
    None,
}

impl Rgb {
    pub const BLACK: Rgb = Rgb(0, 0, 0);
    pub const WHITE: Rgb = Rgb(255, 255, 255);

    pub const fn hex(value: u32) -> Rgb {
        Rgb((value >> 16) as u8, (value >> 8) as u8, value as u8)
    }

    /// This colour moved `share` of the way, from 0 to 1, towards another.
    pub fn mix(self, other: Rgb, share: f32) -> Rgb {
        if self == other {
            return self;
        }
        let blend = |from: u8, to: u8| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8
        };
        Rgb(blend(self.0, other.0), blend(self.1, other.1), blend(self.2, other.2))
    }

    /// Brightness as the eye sees it.
    pub fn luma(self) -> u8 {
        ((77 * u32::from(self.0) + 150 * u32::from(self.1) + 29 * u32::from(self.2)) >> 8) as u8
    }

    pub fn distance(self, other: Rgb) -> u32 {
        let squared = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        squared(self.0, other.0) + squared(self.1, other.1) + squared(self.2, other.2)
    }

    /// The nearest of xterm's colour cube and grey ramp.
    pub fn indexed(self) -> u8 {
        let step = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        let (red, green, blue) = (step(self.0), step(self.1), step(self.2));
        let grey_step = (self.luma().saturating_sub(3) / 10).min(23);
        let grey = 8 + 10 * grey_step;
        let in_cube = self.distance(Rgb(level(red), level(green), level(blue)));
        if self.distance(Rgb(grey, grey, grey)) < in_cube {
            232 + grey_step
        } else {
            16 + 36 * red + 6 * green + blue
        }
    }

    /// One of the 16 basic colours. It goes by hue, since by distance most art would be grey.
    pub fn basic(self) -> u8 {
        let (most, least) = (self.0.max(self.1).max(self.2), self.0.min(self.1).min(self.2));
        let spread = most - least;
        if most < 70 || spread < 30.max(most / 3) {
            return match self.luma() {
                0..60 => 0,
                60..135 => 8,
                135..215 => 7,
                215.. => 15,
            };
        }
        let lit = |value: u8| u8::from(value - least > spread / 2);
        lit(self.0) + 2 * lit(self.1) + 4 * lit(self.2) + if most > 200 { 8 } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_find_their_neighbours() {
        let samples = [0x000000, 0xff0000, 0x5f87af, 0x808080, 0xffffff].map(Rgb::hex);
        assert_eq!(samples.map(Rgb::indexed), [16, 196, 67, 244, 231]);
        assert_eq!(samples.map(Rgb::basic), [0, 9, 4, 8, 15]);
    }
}
