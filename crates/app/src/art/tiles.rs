//! Turns a bitmap into cells, as well as the terminal's colours and glyphs allow.

use super::bitmap::Bitmap;
use super::depth::{Palette, difference, indexed_stipple};
use crate::ui::{Cell, Depth, Rgb};

/// Five shades, from none to full, and the two halves.
const BLOCKS: [char; 7] = [' ', '░', '▒', '▓', '█', '▀', '▄'];
const IN_ASCII: [char; 7] = [' ', ' ', '.', ':', '#', '"', 'o'];

/// One cell of a picture. Its glyph is a place in those lists.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Tile {
    glyph: u8,
    ink: Rgb,
    ground: Rgb,
}

impl Tile {
    const BLANK: u8 = 0;
    const FULL: u8 = 4;
    const UPPER: u8 = 5;
    const LOWER: u8 = 6;

    fn cell(self, ascii: bool) -> Cell {
        let glyphs = if ascii { &IN_ASCII } else { &BLOCKS };
        Cell::new(glyphs[usize::from(self.glyph)], self.ink, self.ground)
    }
}

/// The upper and lower pixel of a cell.
type Halves<T> = [T; 2];

/// The cells, row by row. Pixels that are `lettered` stay sharp, whatever else is lost.
pub(super) fn of(
    bitmap: &Bitmap,
    depth: Depth,
    ascii: bool,
    lettered: impl Fn(i32, i32) -> bool,
) -> Vec<Cell> {
    let palette = Palette::of(depth);
    let range = (depth == Depth::None).then(|| tonal_range(bitmap));
    let tile = |colours, letters: Halves<bool>| match range {
        _ if letters != [false; 2] => letter(colours, letters, &palette, ascii || range.is_some()),
        Some(range) => shaded(colours, range),
        None if ascii => in_ascii(colours, &palette),
        None => in_colour(colours, &palette),
    };
    let mut tiles = Vec::with_capacity((bitmap.width * (bitmap.height / 2)) as usize);
    // Skies and walls repeat along a row, and fitting a colour is the costly part.
    let mut last = None;
    for y in (1..bitmap.height).step_by(2) {
        for x in 0..bitmap.width {
            let rows = [y - 1, y];
            let cell = (rows.map(|y| bitmap.at(x, y)), rows.map(|y| lettered(x, y)));
            let known = last.filter(|&(before, _)| before == cell);
            tiles.push(
                last.insert(known.unwrap_or_else(|| (cell, tile(cell.0, cell.1).cell(ascii)))).1,
            );
        }
    }
    tiles
}

fn halves([ground, ink]: Halves<Rgb>) -> Tile {
    Tile { glyph: if ink == ground { Tile::BLANK } else { Tile::LOWER }, ink, ground }
}

/// An edge gets a colour for each half, and a flat cell the truer colour of a stipple.
fn in_colour([upper, lower]: Halves<Rgb>, palette: &Palette) -> Tile {
    const FLAT_WITHIN: i32 = 4000;
    if !matches!(palette, Palette::Indexed) {
        return halves([upper, lower].map(|colour| palette.solid(colour)));
    } else if difference(upper, lower) > FLAT_WITHIN {
        let solids = [upper, lower].map(|colour| palette.solid(colour));
        if solids[0] != solids[1] {
            return halves(solids);
        }
    }
    let stipple = indexed_stipple(upper.mix(lower, 0.5));
    Tile { glyph: stipple.quarters, ink: stipple.ink, ground: stipple.ground }
}

/// The ground carries the picture, since letters over all of it would read as noise.
fn in_ascii([upper, lower]: Halves<Rgb>, palette: &Palette) -> Tile {
    let ground = palette.solid(upper.mix(lower, 0.5));
    let (glyph, ink) = match i16::from(upper.luma()) - i16::from(lower.luma()) {
        90.. => (Tile::UPPER, palette.solid(upper)),
        ..=-90 => (Tile::LOWER, palette.solid(lower)),
        _ => (Tile::BLANK, ground),
    };
    Tile { glyph, ink, ground }
}

fn letter(colours: Halves<Rgb>, letters: Halves<bool>, palette: &Palette, by_glyph: bool) -> Tile {
    let [upper, lower] = colours.map(|colour| palette.solid(colour));
    match letters {
        _ if !by_glyph => halves([upper, lower]),
        [true, false] => Tile { glyph: Tile::UPPER, ink: upper, ground: lower },
        [false, true] => Tile { glyph: Tile::LOWER, ink: lower, ground: upper },
        _ => Tile { glyph: Tile::FULL, ink: upper, ground: lower },
    }
}

/// The brightness of a picture's shadows and of its lights, ignoring a stray star or flame.
fn tonal_range(bitmap: &Bitmap) -> (u8, u8) {
    let pixels = (0..bitmap.height).flat_map(|y| (0..bitmap.width).map(move |x| (x, y)));
    let mut lumas: Vec<_> = pixels.map(|(x, y)| bitmap.at(x, y).luma()).collect();
    lumas.sort_unstable();
    let at = |percent: usize| lumas.get(lumas.len() * percent / 100).copied().unwrap_or(0);
    (at(30), at(98))
}

/// Without colour, light becomes shading.
fn shaded(colours: Halves<Rgb>, (shadow, light): (u8, u8)) -> Tile {
    let lit = |colour: Rgb| u16::from(colour.luma().clamp(shadow, light) - shadow);
    let shade = |lit: u16| (lit * 5 / (u16::from(light - shadow) + 1)) as u8;
    let [upper, lower] = colours.map(lit);
    let glyph = match (shade(upper), shade(lower)) {
        (3.., Tile::BLANK) | (Tile::FULL, 1) => Tile::UPPER,
        (Tile::BLANK, 3..) | (1, Tile::FULL) => Tile::LOWER,
        _ => shade(upper.midpoint(lower)),
    };
    Tile { glyph, ..Tile::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The glyphs of a night sky, a roof's lit edge against it, and a lit wall.
    fn glyphs(depth: Depth, ascii: bool) -> String {
        let (night, lit) = (Rgb::hex(0x22305e), Rgb::WHITE);
        let mut bitmap = Bitmap::new(3, 2);
        bitmap.retouch((0.0, 0.0), (3.0, 2.0), |x, y, _| if x + y < 2.5 { night } else { lit });
        of(&bitmap, depth, ascii, |_, _| false)
            .iter()
            .filter_map(|cell| cell.symbol.as_narrow())
            .collect()
    }

    #[test]
    fn an_edge_stays_sharp_and_only_256_colours_are_stippled() {
        assert_eq!(glyphs(Depth::True, false), " ▄ ");
        assert_eq!(glyphs(Depth::Basic, false), " ▄ ");
        let indexed = glyphs(Depth::Indexed, false);
        assert!(indexed.starts_with(['░', '▒', '▓']) && indexed.ends_with("▄ "), "{indexed}");
        assert_eq!(glyphs(Depth::None, false), " ▄█");
        assert_eq!(glyphs(Depth::True, true), " o ");
        assert_eq!(glyphs(Depth::None, true), " o#");
    }
}
