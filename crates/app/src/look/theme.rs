//! The palettes, by the part that each colour plays.

use serde::{Deserialize, Serialize};

use super::colour::{Depth, Rgb};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    Dark,
    Light,
    HighContrast,
    ColourBlind,
}

/// A colour by its purpose, which the theme resolves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Text,
    Dim,
    /// Gold: titles, keys, the selection.
    Accent,
    Good,
    Bad,
    /// Blue: names, hints, whatever is neither good nor bad.
    Cool,
    Border,
    Back,
    /// The ground of what is selected.
    Raised,
    /// A colour of art, the same in every theme. Text in it needs a ground of its own.
    Exact(Rgb),
}

impl From<Rgb> for Ink {
    fn from(colour: Rgb) -> Ink {
        Ink::Exact(colour)
    }
}

impl Theme {
    pub(crate) const ALL: [Theme; 4] =
        [Theme::Dark, Theme::Light, Theme::HighContrast, Theme::ColourBlind];

    /// An ink for use within art, whose grounds are dark in every theme.
    pub(crate) fn art_colour(self, ink: Ink) -> Rgb {
        if self == Theme::Light { Theme::Dark } else { self }.colour(ink)
    }

    pub(crate) fn colour(self, ink: Ink) -> Rgb {
        let by_theme: &[u32; 4] = match ink {
            Ink::Text => &[0xe8dfc8, 0x2a2230, 0xffffff, 0xe8e4dc],
            Ink::Dim => &[0x9a92a4, 0x6a6070, 0xd0d0d0, 0x9c9ca8],
            Ink::Accent => &[0xf0be50, 0x8f4600, 0xffff00, 0xf0e442],
            Ink::Good => &[0x84d068, 0x1c6e2c, 0x00ff60, 0x56b4e9],
            Ink::Bad => &[0xf0645a, 0xb02020, 0xff6060, 0xff8c1a],
            Ink::Cool => &[0x78c0e8, 0x1c5096, 0x00ffff, 0xe0a0d0],
            Ink::Border => &[0x5a5068, 0x887a62, 0xffffff, 0x5c5c6c],
            Ink::Back => &[0x14111c, 0xf6efdc, 0x000000, 0x121218],
            Ink::Raised => &[0x463c56, 0xdccfae, 0x0000b0, 0x404050],
            Ink::Exact(colour) => return colour,
        };
        Rgb::hex(by_theme[self as usize])
    }
}

/// How things are shown: the settings, the command line and the terminal taken together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Look {
    pub theme: Theme,
    pub depth: Depth,
    pub ascii: bool,
    pub motion: bool,
}

impl Look {
    pub fn is_monochrome(self) -> bool {
        self.depth == Depth::None
    }
}
