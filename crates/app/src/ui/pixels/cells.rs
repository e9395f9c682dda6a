//! Turns pixels into the glyphs and colours of terminal cells.

use super::{Grain, Pixel, Pixels};
use crate::ui::{Cell, Cut, Painter, Rect, Rgb, Symbol};

impl Grain {
    /// `mask` has a bit for each lit pixel, row by row.
    fn glyph(self, mask: usize, ascii: bool) -> char {
        const QUADRANTS: [char; 16] =
            [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
        const IN_ASCII: &[u8; 16] = b" `'\",[/F.\\]7oLJ#";
        const DOTS: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
        let quadrants = match self {
            Grain::Halves => (mask & 1) * 3 + (mask & 2) * 6,
            Grain::Quadrants => mask,
            Grain::Braille => ((mask | mask >> 2) & 3) | ((mask >> 2 | mask >> 4) & 12),
        };
        if ascii {
            IN_ASCII[quadrants].into()
        } else if self == Grain::Braille && mask != 0 {
            let dots: u32 = (0..8).filter(|bit| mask >> bit & 1 == 1).map(|bit| DOTS[bit]).sum();
            char::from_u32(0x2800 + dots).unwrap_or(' ')
        } else {
            QUADRANTS[quadrants]
        }
    }
}

impl Pixels {
    /// The column and row of each cell that has some of a figure in it.
    fn touched(&self) -> Vec<(i32, i32)> {
        let (across, down) = self.grain.size();
        let figures = (0..).zip(&self.all).filter(|(_, pixel)| pixel.figure);
        let mut cells: Vec<_> =
            figures.map(|(at, _)| (at % self.width / across, at / self.width / down)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The pixels of one cell, row by row.
    fn cell<'a>(&self, column: i32, row: i32, room: &'a mut [Pixel; 8]) -> &'a [Pixel] {
        let (across, down) = self.grain.size();
        for (nth, pixel) in (0..across * down).zip(room.iter_mut()) {
            let at = self.index(column * across + nth % across, row * down + nth / across);
            *pixel = at.map(|at| self.all[at]).unwrap_or_default();
        }
        &room[..(across * down) as usize]
    }
}

fn mask_of(cell: &[Pixel], lit: impl Fn(&Pixel) -> bool) -> usize {
    cell.iter().rev().fold(0, |mask, pixel| mask << 1 | usize::from(lit(pixel)))
}

/// Which pixels of a cell are lit, their colour, and the colour of the rest.
fn split(cell: &[Pixel], figures_only: bool) -> (usize, Rgb, Rgb) {
    let colour_of = |figure| cell.iter().find(|pixel| pixel.figure == figure).map(|p| p.colour);
    let (figure, backdrop) = (colour_of(true), colour_of(false));
    let first = cell[0].colour;
    if figures_only || figure.zip(backdrop).is_some() {
        let ground = backdrop.unwrap_or(first.mix(Rgb::BLACK, 0.4));
        return (mask_of(cell, |pixel| pixel.figure), figure.unwrap_or(ground), ground);
    }
    let colours = cell.iter().map(|pixel| pixel.colour);
    let other = colours.max_by_key(|colour| colour.distance(first)).unwrap_or(first);
    (mask_of(cell, |p| p.colour.distance(other) < p.colour.distance(first)), other, first)
}

impl Painter<'_> {
    /// Shows only the figures, over what is already drawn. Cells without one cost next to nothing.
    pub fn figures(&mut self, area: Rect, pixels: &Pixels) {
        let (across, down) = pixels.grain.size();
        let mut room = [Pixel::default(); 8];
        for &(column, row) in &pixels.touched() {
            let Some(shown) = self.sheet.cell(area.x + column as u16, area.y + row as u16) else {
                continue;
            };
            let cell = pixels.cell(column, row, &mut room);
            let share = |colour| cell.iter().filter(|it| it.figure && it.colour == colour).count();
            let colours = cell.iter().filter(|pixel| pixel.figure).map(|pixel| pixel.colour);
            let Some(ink) = colours.clone().max_by_key(|&colour| share(colour)) else { continue };
            let mut mask = mask_of(cell, |pixel| pixel.figure);
            // Where no ground shows, a cell has room for a second colour.
            if let Some(second) = colours.clone().find(|&colour| colour != ink)
                && mask.count_ones() as i32 == across * down
                && pixels.grain != Grain::Braille
                && !self.look.is_monochrome()
            {
                mask = mask_of(cell, |pixel| pixel.colour == ink);
                shown.ground = second;
            }
            (shown.symbol, shown.ink) =
                (Symbol::narrow(pixels.grain.glyph(mask, self.look.ascii)), ink);
        }
    }

    /// What is drawn in `area`, as a backdrop to draw more on.
    pub fn backdrop(&self, area: Rect) -> Pixels {
        let mut pixels = Pixels::new(area, Grain::Halves, Rgb::BLACK);
        let rows = self.sheet.rows().skip(area.y.into()).take(area.height.into());
        for (y, row) in (0..).step_by(2).zip(rows) {
            for (x, cell) in (0..).zip(row.iter().skip(area.x.into()).take(area.width.into())) {
                let half =
                    |lit| if cell.symbol == Symbol::narrow(lit) { cell.ink } else { cell.ground };
                pixels.shade(x, y, half('▀'));
                pixels.shade(x, y + 1, half('▄'));
            }
        }
        pixels
    }

    /// Shows a game's pixels.
    pub fn pixels(&mut self, area: Rect, pixels: &Pixels) {
        let (grain, ascii) = (pixels.grain, self.look.ascii);
        let figures_only = ascii || self.look.is_monochrome() || grain == Grain::Braille;
        if grain == Grain::Halves && !figures_only {
            return self.halves(area, pixels);
        }
        self.each_cell(area, pixels, |cell| {
            let (mask, ink, ground) = split(cell, figures_only);
            (grain.glyph(mask, ascii), ink, ground)
        });
    }

    /// The common case, kept quick: each half of a cell has its own colour.
    fn halves(&mut self, area: Rect, pixels: &Pixels) {
        let width = pixels.width.max(1) as usize;
        for (y, pair) in (0..area.height).zip(pixels.all.chunks_exact(2 * width)) {
            let (upper, lower) = pair.split_at(width);
            for (cell, (upper, lower)) in
                self.sheet.row(area.row(y)).iter_mut().zip(upper.iter().zip(lower))
            {
                // A figure is the ink, so that it is what the presenter keeps visible.
                *cell = match upper.figure && !lower.figure {
                    _ if upper.colour == lower.colour => Cell::blank(upper.colour),
                    true => Cell::new('▀', upper.colour, lower.colour),
                    false => Cell::new('▄', lower.colour, upper.colour),
                };
            }
        }
    }

    fn each_cell(
        &mut self,
        area: Rect,
        pixels: &Pixels,
        compose: impl Fn(&[Pixel]) -> (char, Rgb, Rgb),
    ) {
        let mut room = [Pixel::default(); 8];
        for y in 0..area.height {
            for (x, cell) in (0..).zip(self.sheet.row(area.row(y))) {
                let (glyph, ink, ground) = compose(pixels.cell(x, y.into(), &mut room));
                *cell = Cell::new(glyph, ink, ground);
            }
        }
    }
}
