//! The sky behind the fleet. Its colours are few and flat, since a figure that crosses from one to
//! another costs bytes.

use crate::art::sprite;
use crate::ui::{Cut, Depth, Grain, Ink, Painter, Pixels, Rect, Rgb, scatter};

pub const NIGHT: Rgb = Rgb::hex(0x090c1e);
const STAR: Rgb = Rgb::hex(0x4c5463);
const MOON: Rgb = Rgb::hex(0x1a1e3a);
const MOON_SEA: Rgb = Rgb::hex(0x141730);
/// The moon's seas: across, down and radius, in hundredths of its own.
const SEAS: [(i32, i32, i32); 4] = [(-35, -30, 28), (30, -45, 16), (25, 20, 32), (-40, 45, 14)];
/// The sky has a star in one cell of this many.
const CELLS_PER_STAR: u32 = 70;

/// Fills `window` with stars over the roofs of Prague, and a moon if `has_moon`.
pub fn draw(painter: &mut Painter, window: Rect, has_moon: bool) {
    painter.fill(window, NIGHT);
    // Without colour, scenery could not be told from a target.
    if painter.look.is_monochrome() {
        return;
    }
    for star in 0..window.area() / CELLS_PER_STAR {
        let x = (scatter(2 * star) % u32::from(window.width)) as u16;
        let y = (scatter(2 * star + 1) % u32::from(window.height)) as u16;
        painter.text(window.part(x, y, 1, 1), "·", Ink::from(STAR));
    }
    if painter.look.ascii || painter.look.depth == Depth::Basic {
        return;
    }
    if has_moon {
        let rows = window.height * 2 / 5;
        draw_moon(
            painter,
            window
                .cut_right(window.width / 16)
                .0
                .cut_right(2 * rows)
                .1
                .cut_top(rows + 1)
                .0
                .cut_top(1)
                .1,
        );
    }
    draw_roofs(painter, window);
}

fn draw_moon(painter: &mut Painter, area: Rect) {
    let mut pixels = Pixels::new(area, Grain::Halves, NIGHT);
    let side = pixels.height;
    pixels.wash(|x, y| {
        let [x, y] = [x, y].map(|along| 100 * (2 * along + 1 - side) / side);
        let is_in = |(across, down, radius): (i32, i32, i32)| {
            (x - across).pow(2) + (y - down).pow(2) <= radius.pow(2)
        };
        match is_in((0, 0, 100)) {
            true if SEAS.into_iter().any(is_in) => MOON_SEA,
            true => MOON,
            false => NIGHT,
        }
    });
    painter.pixels(area, &pixels);
}

fn draw_roofs(painter: &mut Painter, window: Rect) {
    let roofs = sprite("invaders", if window.height < 30 { "roofs-small" } else { "roofs-large" });
    let area = window.cut_bottom(roofs.height as u16 / 2).1;
    let mut pixels = Pixels::new(area, Grain::Halves, NIGHT);
    for left in (0..pixels.width).step_by(roofs.width as usize) {
        roofs.pixels().for_each(|(x, y, colour)| pixels.shade(left + x, y, colour));
    }
    painter.pixels(area, &pixels);
}
