//! Fills shapes with pixels. Level and upright edges are crisp, and the others smoothed.

use std::ops::Range;

use super::paint::Texture;
use crate::ui::Rgb;

pub type Point = (f32, f32);

/// The lines through each row of pixels on which a shape's coverage is measured.
const SAMPLES: usize = 4;

#[derive(Debug, Clone, Copy)]
pub struct Brush {
    pub colours: (Rgb, Rgb),
    pub opacity: (f32, f32),
    pub across: bool,
    pub texture: Option<Texture>,
    /// Pixels to a unit, which sizes the texture.
    pub unit: f32,
}

impl Brush {
    pub fn faded(self, share: f32) -> Self {
        Self { opacity: (self.opacity.0 * share, self.opacity.1 * share), ..self }
    }
}

#[derive(Debug, Clone)]
pub struct Bitmap {
    pub width: i32,
    pub height: i32,
    pixels: Vec<Rgb>,
    /// The work done so far, in pixels and edges visited.
    pub effort: usize,
    /// For sixteen colours: each shape has one colour and a hard edge, and light does not fall off.
    pub is_flat: bool,
}

fn span(from: f32, to: f32, limit: i32) -> Range<i32> {
    (from.floor() as i32).clamp(0, limit)..(to.ceil() as i32).clamp(0, limit)
}

fn extent(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold((f32::MAX, f32::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

/// Both ends on the edges of pixels, at least one apart, and how solid so thin a thing should be.
fn snap(from: f32, to: f32, middle: f32) -> (f32, f32, f32) {
    let (from, to) = (from.min(to) - middle, from.max(to) - middle);
    if from.round() < to.round() && to - from >= 0.99 {
        return (from.round() + middle, to.round() + middle, 1.0);
    }
    let start = ((from + to) / 2.0).floor() + middle;
    (start, start + 1.0, ((to - from) * 1.5).min(1.0))
}

impl Bitmap {
    pub fn new(width: i32, height: i32) -> Self {
        let pixels = vec![Rgb::hex(0x0c0c1a); (width * height) as usize];
        Self { width, height, pixels, effort: 0, is_flat: false }
    }

    /// The pixel there, or the nearest one inside.
    pub fn at(&self, x: i32, y: i32) -> Rgb {
        let (x, y) = (x.min(self.width - 1).max(0), y.min(self.height - 1).max(0));
        self.pixels.get((y * self.width + x) as usize).copied().unwrap_or_default()
    }

    pub fn blend(&mut self, x: i32, y: i32, colour: Rgb, share: f32) {
        self.effort += 1;
        if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            let pixel = &mut self.pixels[(y * self.width + x) as usize];
            *pixel = if share >= 1.0 { colour } else { pixel.mix(colour, share) };
        }
    }

    /// Changes each pixel between two corners.
    pub fn retouch(&mut self, from: Point, to: Point, change: impl Fn(f32, f32, Rgb) -> Rgb) {
        for y in span(from.1, to.1, self.height) {
            for x in span(from.0, to.0, self.width) {
                self.blend(x, y, change(x as f32 + 0.5, y as f32 + 0.5, self.at(x, y)), 1.0);
            }
        }
    }

    fn dab(&mut self, x: i32, y: i32, corners: (Point, Point), brush: &Brush, coverage: f32) {
        let ((left, top), (right, bottom)) = corners;
        let coverage = if self.is_flat { coverage.round() } else { coverage };
        let share = match brush.across {
            _ if self.is_flat => 0.5,
            true => (x as f32 + 0.5 - left) / (right - left),
            false => (y as f32 + 0.5 - top) / (bottom - top),
        };
        let share = share.clamp(0.0, 1.0);
        let mut colour = brush.colours.0.mix(brush.colours.1, share);
        if let Some(texture) =
            brush.texture.filter(|it| !self.is_flat || matches!(it, Texture::Checks))
        {
            let depth = y - (top as i32).clamp(-10_000, y);
            let brightness = texture.brightness(x - self.width / 2, depth, brush.unit.min(100.0));
            let lit = |value: u8| (f32::from(value) * brightness) as u8;
            colour = Rgb(lit(colour.0), lit(colour.1), lit(colour.2));
        }
        let opacity = brush.opacity.0 + (brush.opacity.1 - brush.opacity.0) * share;
        self.blend(x, y, colour, opacity * coverage);
    }

    /// Rounds away from the column `axis`, so that what is symmetrical about it stays so.
    pub fn rectangle(&mut self, from: Point, to: Point, axis: f32, brush: &Brush) {
        let (left, right, wide) = snap(from.0, to.0, axis.round());
        let (top, bottom, tall) = snap(from.1, to.1, -1000.0);
        for y in span(top, bottom, self.height) {
            for x in span(left, right, self.width) {
                self.dab(x, y, ((left, top), (right, bottom)), brush, wide * tall);
            }
        }
    }

    /// Moves level and upright edges to where a rectangle's would be, so that the two meet.
    pub fn hinted_polygon(&mut self, points: &[Point], axis: f32, brush: &Brush) {
        let (left, right) = extent(points.iter().map(|point| point.0));
        let (top, bottom) = extent(points.iter().map(|point| point.1));
        let hint = |(nth, &(x, y)): (usize, &Point)| {
            let beside = [nth + 1, nth + points.len() - 1].map(|nth| points[nth % points.len()]);
            let upright = right - left >= 2.0 && beside.iter().any(|other| other.0 == x);
            let level = bottom - top >= 2.0 && beside.iter().any(|other| other.1 == y);
            let x = if upright { (x - axis.round()).round() + axis.round() } else { x };
            (x, if level { (y + 0.5).floor() } else { y })
        };
        self.polygon(&points.iter().enumerate().map(hint).collect::<Vec<_>>(), brush);
    }

    pub fn polygon(&mut self, points: &[Point], brush: &Brush) {
        let (left, right) = extent(points.iter().map(|point| point.0));
        let (top, bottom) = extent(points.iter().map(|point| point.1));
        let columns = span(left, right, self.width);
        if columns.is_empty() {
            return;
        }
        let (mut coverage, mut crossings) = (vec![0.0; columns.len()], Vec::new());
        for y in span(top, bottom, self.height) {
            self.effort += points.len() + columns.len();
            coverage.fill(0.0);
            for sample in 0..SAMPLES {
                let line = y as f32 + (sample as f32 + 0.5) / SAMPLES as f32;
                let edges = points.iter().zip(points.iter().cycle().skip(1));
                let crossed = edges.filter(|(a, b)| (a.1 <= line) != (b.1 <= line));
                crossings.clear();
                crossings
                    .extend(crossed.map(|(a, b)| a.0 + (line - a.1) / (b.1 - a.1) * (b.0 - a.0)));
                crossings.sort_by(f32::total_cmp);
                for &[from, to] in crossings.as_chunks().0 {
                    let inside = span(from, to, columns.end);
                    for x in inside.start.max(columns.start)..inside.end {
                        let covered = to.min(x as f32 + 1.0) - from.max(x as f32);
                        coverage[(x - columns.start) as usize] += covered / SAMPLES as f32;
                    }
                }
            }
            for (x, &covered) in columns.clone().zip(&coverage).filter(|(_, c)| **c > 0.1) {
                // Steeper than true coverage, which looks blurred in pixels this large.
                let sharpened = ((covered - 0.1) * 1.45f32).min(1.0);
                self.dab(x, y, ((left, top), (right, bottom)), brush, sharpened);
            }
        }
    }

    pub fn stroke(&mut self, from: Point, to: Point, width: f32, brush: &Brush) {
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        let reach = width.max(0.8) / 2.0 / across.hypot(down).max(0.001);
        let (x, y) = (-down * reach, across * reach);
        let corners = [
            (from.0 + x, from.1 + y),
            (to.0 + x, to.1 + y),
            (to.0 - x, to.1 - y),
            (from.0 - x, from.1 - y),
        ];
        self.polygon(&corners, &brush.faded((width / 0.8).min(1.0).sqrt()));
    }
}
