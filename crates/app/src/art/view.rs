//! Where a script's units fall on a bitmap.

use vindication_core::world::Spot;

use super::bitmap::{Bitmap, Brush, Point};
use super::paint::{Paint, Slots};
use super::script::Script;
use crate::ui::Rgb;

#[derive(Debug, Clone, Copy)]
pub struct View {
    pub origin: Point,
    /// Pixels to a unit.
    pub unit: f32,
    /// 1, or -1 in a mirror.
    facing: f32,
    pub slots: Slots,
    /// How many parts deep it is.
    pub depth: u32,
}

impl View {
    pub fn new(origin: Point, unit: f32) -> Self {
        let slots = [0x565468, 0x8e4436, 0xf0be50].map(Rgb::hex);
        Self { origin, unit, facing: 1.0, slots, depth: 0 }
    }

    /// Shows a scene's whole height, unless that would make it tiny or run past its sides.
    pub fn of_scene(script: &Script, bitmap: &Bitmap) -> Self {
        Self::of_scene_at(script, (bitmap.width as f32, bitmap.height as f32))
    }

    /// The same, for a bitmap of this many pixels.
    pub fn of_scene_at(script: &Script, (width, height): Point) -> Self {
        let shown = height.max(width / 4.0).max(15.0);
        let unit = shown / script.height;
        let focus = script.focus.map_or(0.55 * shown, |row| row * unit);
        let top = (focus - height / 2.0).min(shown - height).max(0.0);
        Self::new(((width / 2.0).floor(), -top.round()), unit)
    }

    /// The column and row of the cell in which a spot of the picture falls.
    pub fn cell_of(&self, spot: Spot) -> (i32, i32) {
        let (x, y) = self.point(spot.x as f32, spot.y as f32);
        (x.floor() as i32, (y / 2.0).floor() as i32)
    }

    pub fn point(&self, x: f32, y: f32) -> Point {
        (self.origin.0 + x * self.unit * self.facing, self.origin.1 + y * self.unit)
    }

    pub fn brush(&self, paint: &Paint) -> Brush {
        let (from, to) = (paint.from.resolve(&self.slots), paint.to.resolve(&self.slots));
        let (colours, opacity) = match paint.across && self.facing < 0.0 {
            true => ((to, from), (paint.opacity.1, paint.opacity.0)),
            false => ((from, to), paint.opacity),
        };
        Brush { colours, opacity, across: paint.across, texture: None, unit: self.unit }
    }

    pub fn moved(self, x: f32, y: f32, scale: f32) -> Self {
        let unit = (self.unit * scale.abs()).clamp(0.001, 1000.0);
        Self { origin: self.point(x, y), unit, facing: self.facing * scale.signum(), ..self }
    }
}
