//! The shapes of characters: X11's public-domain 9×18 font, with mosaics drawn to fill the cell.

use embedded_graphics::geometry::Point;
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics_unicodefonts::{MONO_9X18, MONO_9X18_BOLD};

pub const WIDTH: usize = 9;
pub const HEIGHT: usize = 18;

/// Which pixels are ink.
pub type Shape = [[bool; WIDTH]; HEIGHT];

/// In the order of their bits: top left, top right, bottom left, bottom right.
const QUADRANTS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const BRAILLE_BITS: [[u32; 2]; 4] = [[0, 3], [1, 4], [2, 5], [6, 7]];

/// `None` for a character that the font lacks.
pub fn shape(symbol: char, bold: bool) -> Option<Shape> {
    if let Some(bits) = QUADRANTS.chars().position(|each| each == symbol) {
        return Some(trace(|x, y| bits >> (y * 2 / HEIGHT * 2 + x * 2 / WIDTH) & 1 == 1));
    }
    if ('\u{2800}'..='\u{28ff}').contains(&symbol) {
        return Some(trace(|x, y| {
            let bit = BRAILLE_BITS[y * 4 / HEIGHT][x * 2 / WIDTH];
            let is_on_dot = matches!(x, 0..=2 | 5..=7) && matches!(y % 9, 0..=2 | 5..=7);
            is_on_dot && u32::from(symbol) >> bit & 1 == 1
        }));
    }
    // The bold font has only some of the box lines, and they would not meet the others.
    let heavy = (bold && symbol < '←').then(|| from_font(&MONO_9X18_BOLD, symbol));
    heavy.flatten().or_else(|| from_font(&MONO_9X18, symbol))
}

fn trace(is_ink: impl Fn(usize, usize) -> bool) -> Shape {
    std::array::from_fn(|y| std::array::from_fn(|x| is_ink(x, y)))
}

fn from_font(font: &MonoFont, symbol: char) -> Option<Shape> {
    const GLYPHS_IN_A_ROW: usize = 16;
    let index = font.glyph_mapping.index(symbol);
    let (left, top) = (index % GLYPHS_IN_A_ROW * WIDTH, index / GLYPHS_IN_A_ROW * HEIGHT);
    let pixel = |x, y| font.image.pixel(Point::new((left + x) as i32, (top + y) as i32));
    let replacement = font.glyph_mapping.index(char::MAX);
    (index != replacement).then(|| trace(|x, y| pixel(x, y).is_some_and(|pixel| pixel.is_on())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quadrants_reach_their_corners() {
        let corners = |symbol| {
            let shape = shape(symbol, false).unwrap();
            [shape[0][0], shape[0][WIDTH - 1], shape[HEIGHT - 1][0], shape[HEIGHT - 1][WIDTH - 1]]
        };
        assert_eq!(corners('▀'), [true, true, false, false]);
        assert_eq!(corners('▞'), [false, true, true, false]);
        assert_eq!(corners('▙'), [true, false, true, true]);
    }

    #[test]
    fn braille_dots_are_where_unicode_puts_them() {
        let (first, eighth) = (shape('⠁', false).unwrap(), shape('⢀', false).unwrap());
        assert!(first[1][1] && !first[16][7]);
        assert!(eighth[16][7] && !eighth[1][1]);
    }

    #[test]
    fn box_lines_span_the_cell_and_a_missing_character_is_reported() {
        assert!(shape('─', true).unwrap().contains(&[true; WIDTH]));
        assert_ne!(shape('A', true), shape('A', false));
        assert_eq!(shape('🦅', false), None);
    }
}
