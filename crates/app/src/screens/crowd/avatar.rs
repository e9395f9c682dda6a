//! The figure by which a player is seen.

use crate::art::sprite;
use crate::host::town::Avatar;
use crate::ui::{Grain, Painter, Pixels, Rect, Rgb};

/// Each has a small and a large sprite in `avatars.txt`. Accounts store their positions, so new ones go at the end.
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
/// The rows of cells that a small figure takes. A large one takes twice as many.
pub const ROWS: u16 = 4;

impl Avatar {
    pub(crate) fn figure(self) -> &'static str {
        FIGURES[usize::from(self.figure) % FIGURES.len()]
    }

    pub(crate) fn colour(self) -> (&'static str, Rgb) {
        COLOURS[usize::from(self.colour) % COLOURS.len()]
    }
}

/// Stands a figure in the middle of the bottom of `area`, as tall as fits, over what is drawn there.
pub fn draw(avatar: Avatar, painter: &mut Painter, area: Rect) {
    let (mut pixels, cloth) = (Pixels::new(area, Grain::Halves, Rgb::BLACK), avatar.colour().1);
    let (figure, scale) = match i32::from((area.height / (2 * ROWS)).min(area.width / 10)) {
        0 => (sprite("avatars", avatar.figure()), 1),
        scale => (sprite("avatars", &format!("large-{}", avatar.figure())), scale),
    };
    let (x, y) = ((pixels.width - figure.width * scale) / 2, pixels.height - figure.height * scale);
    let dye = |colour| match colour {
        Rgb(255, 255, 255) => cloth,
        Rgb(128, 128, 128) => cloth.mix(Rgb::BLACK, 0.35),
        other => other,
    };
    pixels.stamp_with(figure, x, y, scale, dye);
    painter.figures(area, &pixels);
}
