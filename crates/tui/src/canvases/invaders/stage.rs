//! Stretches the field over the window. A figure fills the area in which it can be hit.

use vindication_core::games::invaders::{Area, Bunker};

use crate::art::{Sprite, sprite};
use crate::ui::{Grain, Pixels, Rect, Rgb};

/// One flat colour, so that little changes from frame to frame.
pub const NIGHT: Rgb = Rgb::hex(0x0a0c1e);
/// Every figure is drawn in each of these sizes, from the finest down.
const SIZES: [&str; 4] = ["large", "medium", "small", "tiny"];
/// With fewer rows of pixels than this, a creature has no face.
const LEAST_FIGURE_ROWS: i32 = 3;

pub struct Stage {
    pub pixels: Pixels,
    sky: Area,
    grain: Grain,
}

/// `length` of `whole`, in a measure that has `parts`, to the nearest.
fn scaled(length: i32, whole: i32, parts: i32) -> i32 {
    (2 * length * parts + whole).div_euclid(2 * whole)
}

impl Stage {
    /// Uses solid quadrants if a figure `figure_height` high has a face in them, or else braille.
    pub fn new(window: Rect, sky: Area, figure_height: i32, ascii: bool) -> Self {
        let rows = scaled(figure_height, sky.height, 2 * i32::from(window.height));
        let is_solid = ascii || rows >= LEAST_FIGURE_ROWS;
        let grain = if is_solid { Grain::Quadrants } else { Grain::Braille };
        Self { pixels: Pixels::new(window, grain, NIGHT), sky, grain }
    }

    /// The pixels that show `area`. Their count does not depend on its place, so nothing wobbles.
    pub fn project(&self, area: Area) -> Area {
        let across = |length| scaled(length, self.sky.width, self.pixels.width);
        let down = |length| scaled(length, self.sky.height, self.pixels.height);
        let (x, y) = (across(area.x - self.sky.x), down(area.y - self.sky.y));
        Area::new(x, y, across(area.width).max(1), down(area.height).max(1))
    }

    /// Whether nothing is drawn in a cell of the window.
    pub fn is_clear_at(&self, column: u16, row: u16) -> bool {
        let (across, down) = self.grain.size();
        let (x, y) = (i32::from(column) * across, i32::from(row) * down);
        (0..across * down)
            .all(|nth| self.pixels.colour_at(x + nth % across, y + nth / across) == NIGHT)
    }

    /// The finest drawing of a figure that fits `area`.
    pub fn drawing(&self, name: &str, area: Area) -> &'static Sprite {
        let room = self.project(area);
        let sized = |size: &str| sprite("invaders", &format!("{name}-{size}"));
        let fits = |it: &&Sprite| it.height <= room.height && it.width <= room.width + 1;
        SIZES.into_iter().map(sized).find(fits).unwrap_or_else(|| sized("tiny"))
    }

    pub fn figure(&mut self, name: &str, area: Area) {
        self.stretch(self.drawing(name, area), area);
    }

    pub fn stretch(&mut self, sprite: &Sprite, area: Area) {
        let room = self.project(area);
        for (x, y, colour) in sprite.pixels() {
            let across = |x| scaled(x, sprite.width, room.width);
            let down = |y| scaled(y, sprite.height, room.height);
            let (width, height) = (across(x + 1) - across(x), down(y + 1) - down(y));
            self.pixels.plot_box(room.x + across(x), room.y + down(y), width, height, colour);
        }
    }

    pub fn bar(&mut self, area: Area, colour: Rgb) {
        let Area { x, y, width, height } = self.project(area);
        self.pixels.plot_box(x, y, width, height, colour);
    }

    /// A line down `area` that swings from side to side every `bend` rows of pixels.
    pub fn zigzag(&mut self, area: Area, bend: i32, colour: Rgb) {
        let Area { x, y, width, height } = self.project(area);
        let stroke = (width + 1) / 2;
        for row in y..y + height {
            let swing = (row / bend % 2) * (width - stroke);
            self.pixels.plot_box(x + swing, row, stroke, 1, colour);
        }
    }

    /// A pixel shows if most of what it covers still stands.
    pub fn bunker(&mut self, bunker: &Bunker, colour: Rgb) {
        let (area, room) = (bunker.area(), self.project(bunker.area()));
        let covered = |nth: i32, pixels: i32, units: i32| {
            let first = nth * units / pixels;
            first..((nth + 1) * units / pixels).max(first + 1)
        };
        for (x, y) in (0..room.height).flat_map(|y| (0..room.width).map(move |x| (x, y))) {
            let units = covered(y, room.height, area.height).flat_map(|down| {
                covered(x, room.width, area.width).map(move |across| (across, down))
            });
            let vote = |(x, y)| if bunker.stands_at(area.x + x, area.y + y) { 1 } else { -1 };
            if units.map(vote).sum::<i32>() > 0 {
                self.pixels.plot(room.x + x, room.y + y, colour);
            }
        }
    }
}
