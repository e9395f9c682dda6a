//! The figure by which a player is seen.

use crate::art::sprite;
use crate::host::town::Avatar;
use crate::ui::{Grain, Painter, Pixels, Rect, Rgb};

/// Each is a sprite of `avatars.txt`. Accounts store their positions, so new ones go at the end.
pub const FIGURES: [&str; 8] =
    ["burgher", "goodwife", "scholar", "soldier", "lady", "friar", "fool", "forester"];
pub const COLOURS: [(&str, Rgb); 8] = [
    ("madder", Rgb::hex(0xe0504a)),
    ("woad", Rgb::hex(0x5a9af0)),
    ("weld", Rgb::hex(0xf0cc48)),
    ("verdigris", Rgb::hex(0x48c8a0)),
    ("violet", Rgb::hex(0xb478e8)),
    ("saffron", Rgb::hex(0xf08c38)),
    ("rose", Rgb::hex(0xf498bc)),
    ("linen", Rgb::hex(0xe8e4d8)),
];
/// In pixels.
pub const SIZE: (i32, i32) = (5, 8);

impl Avatar {
    pub(crate) fn figure(self) -> &'static str {
        FIGURES[usize::from(self.figure) % FIGURES.len()]
    }

    pub(crate) fn colour(self) -> (&'static str, Rgb) {
        COLOURS[usize::from(self.colour) % COLOURS.len()]
    }
}

/// Stands a figure in the middle of the bottom of `area`, over what is drawn there.
pub fn draw(avatar: Avatar, scale: i32, painter: &mut Painter, area: Rect) {
    let (mut pixels, cloth) = (Pixels::new(area, Grain::Halves, Rgb::BLACK), avatar.colour().1);
    let (x, y) = ((pixels.width - SIZE.0 * scale) / 2, pixels.height - SIZE.1 * scale);
    let dye = |colour| match colour {
        Rgb(255, 255, 255) => cloth,
        Rgb(128, 128, 128) => cloth.mix(Rgb::BLACK, 0.35),
        other => other,
    };
    pixels.stamp_with(sprite("avatars", avatar.figure()), x, y, scale, dye);
    painter.figures(area, &pixels);
}
