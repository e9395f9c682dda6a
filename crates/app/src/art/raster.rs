//! A PNG, and how it is fitted to a bitmap.

use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};

use super::bitmap::{Bitmap, Point};
use super::error::ArtError;
use super::view::View;
use crate::ui::Rgb;

const LONGEST_SIDE: u32 = 4096;
/// No pane shows more pixels across than this, to speak of, so no more are kept.
const KEPT_SIDE: usize = 480;
/// A PNG's height, in the units by which places and details are put on it.
const UNITS: f32 = 100.0;
const SHADE: Rgb = Rgb::hex(0x0c0c1a);

/// Red, green and blue, already multiplied by the opacity that follows them.
type Pixel = [u8; 4];

#[derive(Debug)]
pub struct Raster {
    width: usize,
    height: usize,
    pixels: Vec<Pixel>,
}

/// The mean of the pixels between two corners, or the one pixel that holds them both.
fn mean(from: Point, to: Point, size: (usize, usize), at: &dyn Fn(usize) -> Pixel) -> Pixel {
    let span = |from: f32, to: f32, limit: usize| match to - from > 1.0 {
        true => (from.round() as usize).min(limit - 1)..(to.round() as usize).clamp(1, limit),
        false => {
            let only = (from.midpoint(to) as usize).min(limit - 1);
            only..only + 1
        }
    };
    let (mut sum, mut count) = ([0; 4], 0);
    for y in span(from.1, to.1, size.1) {
        for x in span(from.0, to.0, size.0) {
            sum.iter_mut().zip(at(y * size.0 + x)).for_each(|(sum, part)| *sum += u32::from(part));
            count += 1;
        }
    }
    sum.map(|sum| (sum / u32::max(count, 1)) as u8)
}

impl Raster {
    pub fn decode(bytes: &[u8]) -> Result<Self, ArtError> {
        let damaged = |error: png::DecodingError| ArtError::DamagedPng(error.to_string());
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if width.max(height) > LONGEST_SIDE {
            return Err(ArtError::TooManyPixels { width, height, limit: LONGEST_SIDE });
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let at = |nth: usize| {
            let pixel = &samples[nth * frame.color_type.samples()..];
            let [red, green, blue, opacity] = match frame.color_type {
                ColorType::Grayscale => [pixel[0], pixel[0], pixel[0], 255],
                ColorType::GrayscaleAlpha => [pixel[0], pixel[0], pixel[0], pixel[1]],
                ColorType::Rgba => [pixel[0], pixel[1], pixel[2], pixel[3]],
                ColorType::Rgb | ColorType::Indexed => [pixel[0], pixel[1], pixel[2], 255],
            };
            let faded = |part: u8| (u32::from(part) * u32::from(opacity) / 255) as u8;
            [faded(red), faded(green), faded(blue), opacity]
        };

        let size = (frame.width as usize, frame.height as usize);
        let step = size.0.max(size.1).div_ceil(KEPT_SIDE);
        let (width, height) = (size.0.div_ceil(step), size.1.div_ceil(step));
        let corner =
            |x: usize, y: usize| ((x * size.0 / width) as f32, (y * size.1 / height) as f32);
        let kept = |nth: usize| {
            let (x, y) = (nth % width, nth / width);
            mean(corner(x, y), corner(x + 1, y + 1), size, &at)
        };
        Ok(Self { width, height, pixels: (0..width * height).map(kept).collect() })
    }

    /// The largest size, in whole pixels, at which all of it fits in `room`.
    fn fitted(&self, room: Point) -> Point {
        let scale = (room.0 / self.width as f32).min(room.1 / self.height as f32);
        let side = |pixels: usize| (pixels as f32 * scale).round().max(1.0);
        (side(self.width), side(self.height))
    }

    /// Where its units fall as a scene that is `room` pixels large.
    pub fn view(&self, room: Point) -> View {
        let (_, height) = self.fitted(room);
        View::new((room.0 / 2.0, ((room.1 - height) / 2.0).floor()), height / UNITS)
    }

    /// Shows the whole picture. What is left of the bitmap gets its mean colour, dimmed.
    pub fn fill(&self, bitmap: &mut Bitmap) {
        let room = (bitmap.width as f32, bitmap.height as f32);
        let size = self.fitted(room);
        let corner = (((room.0 - size.0) / 2.0).floor(), ((room.1 - size.1) / 2.0).floor());
        let wash = self.over(SHADE, (0.0, 0.0), (1.0, 1.0)).mix(SHADE, 0.75);
        bitmap.retouch((0.0, 0.0), room, |_, _, _| wash);
        self.draw(bitmap, corner, size);
    }

    /// Stands it on the bottom of a square that is `side` pixels large, with its top middle at `top`.
    pub fn stand(&self, bitmap: &mut Bitmap, top: Point, side: f32) {
        let size = self.fitted((side, side));
        self.draw(bitmap, ((top.0 - size.0 / 2.0).floor(), (top.1 + side - size.1).floor()), size);
    }

    fn draw(&self, bitmap: &mut Bitmap, corner: Point, size: Point) {
        let share = |x: f32, y: f32| ((x - corner.0) / size.0, (y - corner.1) / size.1);
        bitmap.retouch(corner, (corner.0 + size.0, corner.1 + size.1), |x, y, behind| {
            self.over(behind, share(x - 0.5, y - 0.5), share(x + 0.5, y + 0.5))
        });
    }

    /// The colour of a part, whose corners are given as shares of the whole, laid over `behind`.
    fn over(&self, behind: Rgb, from: Point, to: Point) -> Rgb {
        let scaled = |(x, y): Point| (x * self.width as f32, y * self.height as f32);
        let [red, green, blue, opacity] =
            mean(scaled(from), scaled(to), (self.width, self.height), &|nth| self.pixels[nth]);
        let left = |part: u8| (u32::from(part) * u32::from(255 - opacity) / 255) as u8;
        Rgb(red + left(behind.0), green + left(behind.1), blue + left(behind.2))
    }
}
