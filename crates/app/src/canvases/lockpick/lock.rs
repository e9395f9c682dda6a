//! The lock itself. It is laid out in units of one or more pixels: 7 to a wheel, and 22 in height.

use crate::art::sprite;
use crate::ui::{Pixels, Rgb};

const HEIGHT: i32 = 22;
/// Where the shackle ends and the case begins.
const SHOULDER: i32 = 7;

const IRON: Rgb = Rgb::hex(0xa8b0bc);
const BRASS: Rgb = Rgb::hex(0xd09c34);
const TARNISH: Rgb = Rgb::hex(0x5c3814);
const HOLLOW: Rgb = Rgb::hex(0x1c1410);
const IVORY: Rgb = Rgb::hex(0xf4ead0);

pub struct Lock<'a> {
    pixels: &'a mut Pixels,
    left: i32,
    top: i32,
    width: i32,
    scale: i32,
}

impl<'a> Lock<'a> {
    /// Draws the case, with its shackle lifted by `opened`, from 0 to 1.
    pub fn new(pixels: &'a mut Pixels, wheels: usize, opened: f32) -> Self {
        let units = 7 * wheels as i32 + 3;
        let scale = (pixels.width / (units + 2)).min(pixels.height / HEIGHT).max(1);
        let (left, top) =
            ((pixels.width - units * scale) / 2, (pixels.height - HEIGHT * scale) / 2);
        let mut lock = Self { pixels, left, top, width: units * scale, scale };
        lock.shackle((2.0 * opened * scale as f32) as i32);
        lock.case();
        lock
    }

    fn shackle(&mut self, lift: i32) {
        let (unit, half) = (self.scale as f32, self.width as f32 / 2.0);
        let (bend, shoulder) = (5.0 * unit, SHOULDER * self.scale);
        for (x, y) in (0..self.width).flat_map(|x| (0..shoulder + lift).map(move |y| (x, y))) {
            let across = ((x as f32 + 0.5 - half).abs() - (0.62 * half - bend)).max(0.0);
            let from_core = across.hypot((bend + 1.2 * unit - y as f32 - 0.5).max(0.0)) - bend;
            let is_free_end = x as f32 > half && y >= shoulder - lift;
            if from_core.abs() <= 1.15 * unit && !is_free_end {
                let shine = 0.35 - 0.3 * from_core / unit;
                self.pixels.plot(
                    self.left + x,
                    self.top + y - lift,
                    IRON.mix(HOLLOW, shine.max(0.0)),
                );
            }
        }
    }

    fn case(&mut self) {
        let (scale, height) = (self.scale, (HEIGHT - SHOULDER) * self.scale);
        for (x, y) in (0..self.width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            let (across, down) = (x.min(self.width - 1 - x), y.min(height - 1 - y));
            let (at_x, at_y) = (self.left + x, self.top + SHOULDER * scale + y);
            let from_edge = across.min(down).min(across + down - scale);
            let wear = 0.25 * x as f32 / self.width as f32 + 0.3 * y as f32 / height as f32;
            let is_engraved = scale > 1 && from_edge == scale;
            let brass = BRASS.mix(TARNISH, wear + if is_engraved { 0.3 } else { 0.0 });
            // Only the rim is a figure, so that the wheels show without colour.
            match from_edge {
                ..0 => {}
                0 if y < height / 2 => self.pixels.plot(at_x, at_y, brass.mix(IVORY, 0.5)),
                0 => self.pixels.plot(at_x, at_y, brass.mix(TARNISH, 0.5)),
                _ => self.pixels.shade(at_x, at_y, brass),
            }
        }
    }

    /// A wheel's pin, which stands from 0 to 2 steps high.
    pub fn pin(&mut self, place: usize, steps: f32, colour: Rgb) {
        let (x, scale) = (self.wheel_left(place) + self.scale, self.scale);
        let height = scale + (1.5 * steps * scale as f32) as i32;
        self.pixels.shade_box(x, self.top + 9 * scale, 3 * scale, 4 * scale, HOLLOW);
        self.pixels.plot_box(x, self.top + 13 * scale - height, 3 * scale, height, colour);
    }

    /// `is_stale` for a digit that is left over from the last try.
    pub fn wheel(&mut self, place: usize, digit: Option<u8>, is_stale: bool) {
        let (x, y, scale) = (self.wheel_left(place), self.top + 14 * self.scale, self.scale);
        for row in 0..7 * scale {
            let turned = (2 * row + 1 - 7 * scale).abs() as f32 / (7 * scale) as f32;
            let drum = HOLLOW.mix(IVORY, 0.14 * (1.0 - turned * turned));
            self.pixels.shade_box(x, y + row, 5 * scale, 1, drum);
        }
        let Some(digit) = digit else { return };
        let (font, size) = if scale == 1 { ("font", 1) } else { ("capitals", (2 * scale + 1) / 3) };
        let glyph = sprite(font, &digit.to_string());
        let (x, y) =
            (x + (5 * scale - glyph.width * size) / 2, y + (7 * scale - glyph.height * size) / 2);
        let colour = IVORY.mix(HOLLOW, if is_stale { 0.5 } else { 0.0 });
        self.pixels.stamp_with(glyph, x, y, size, |_| colour);
    }

    /// The column and row of the cell in the middle of a wheel.
    pub fn wheel_cell(&self, place: usize) -> (u16, u16) {
        let (x, y) = (self.wheel_left(place) + 5 * self.scale / 2, self.top + 35 * self.scale / 2);
        (x.max(0) as u16, (y / 2).max(0) as u16)
    }

    fn wheel_left(&self, place: usize) -> i32 {
        self.left + (5 + 14 * place as i32) * self.scale / 2
    }
}
