//! Pixel art in terminal cells.
//!
//! A pixel is backdrop or figure. Without colour only figures show, so they carry the meaning.

mod cells;

use super::{Rect, Rgb};

/// How a cell is divided into pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    /// 1×2 square pixels, each with its own colour.
    Halves,
    /// 2×2 tall pixels, in two colours a cell.
    Quadrants,
    /// 2×4 square dots, in one colour a cell over the backdrop.
    Braille,
}

impl Grain {
    /// The pixels across and down one cell.
    pub fn size(self) -> (i32, i32) {
        match self {
            Grain::Halves => (1, 2),
            Grain::Quadrants => (2, 2),
            Grain::Braille => (2, 4),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Pixel {
    colour: Rgb,
    figure: bool,
}

/// A picture being made. Whatever falls outside it is dropped.
#[derive(Debug, Clone)]
pub struct Pixels {
    pub width: i32,
    pub height: i32,
    grain: Grain,
    all: Vec<Pixel>,
}

impl Pixels {
    /// A picture that fills `area`.
    pub fn new(area: Rect, grain: Grain, backdrop: Rgb) -> Self {
        let (across, down) = grain.size();
        let (width, height) = (i32::from(area.width) * across, i32::from(area.height) * down);
        let all = vec![Pixel { colour: backdrop, figure: false }; (width * height) as usize];
        Self { width, height, grain, all }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }

    pub fn colour_at(&self, x: i32, y: i32) -> Rgb {
        self.index(x, y).map_or(Rgb::BLACK, |at| self.all[at].colour)
    }

    /// Sets a pixel of the backdrop.
    pub fn shade(&mut self, x: i32, y: i32, colour: Rgb) {
        if let Some(at) = self.index(x, y) {
            self.all[at] = Pixel { colour, figure: false };
        }
    }

    /// Sets a pixel of a figure.
    pub fn plot(&mut self, x: i32, y: i32, colour: Rgb) {
        if let Some(at) = self.index(x, y) {
            self.all[at] = Pixel { colour, figure: true };
        }
    }

    /// Paints the whole backdrop.
    pub fn wash(&mut self, colour_at: impl Fn(i32, i32) -> Rgb) {
        for y in 0..self.height {
            (0..self.width).for_each(|x| self.shade(x, y, colour_at(x, y)));
        }
    }

    pub fn shade_box(&mut self, x: i32, y: i32, width: i32, height: i32, colour: Rgb) {
        (y..y + height).for_each(|y| (x..x + width).for_each(|x| self.shade(x, y, colour)));
    }

    pub fn plot_box(&mut self, x: i32, y: i32, width: i32, height: i32, colour: Rgb) {
        (y..y + height).for_each(|y| (x..x + width).for_each(|x| self.plot(x, y, colour)));
    }
}
