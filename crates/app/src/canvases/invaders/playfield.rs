//! Stretches the field over the window. A figure fills the area in which it can be hit.

use vindication_core::games::invaders::{Alien, Area, Bunker, Mode};

use super::letters;
use crate::art::{Sprite, sprite};
use crate::canvases::board::{scaled, stretch};
use crate::ui::{Cut, Grain, Painter, Pixels, Rect, Rgb};

/// Every figure is drawn in each of these sizes, from the finest down.
const SIZES: [&str; 3] = ["large", "medium", "small"];

/// Figures are pixels, or in ASCII letters, whose "pixel" is a whole cell.
enum Medium {
    Pixels(Pixels),
    Letters(Vec<(i32, i32, char, Rgb)>),
}

pub struct Playfield {
    medium: Medium,
    window: Rect,
    sky: Area,
    sheet: &'static str,
    /// Replaces the figures' own colours.
    pub dye: Option<Rgb>,
    /// The first row of dots that belongs to a creature of another colour.
    floor: Option<i32>,
}

impl Playfield {
    pub fn new(window: Rect, sky: Area, mode: Mode, ascii: bool) -> Self {
        let (sheet, grain) = match mode {
            Mode::Standard => ("invaders", Grain::Quadrants),
            Mode::Classic => ("invaders-1978", Grain::Braille),
        };
        let medium = match ascii {
            true => Medium::Letters(Vec::new()),
            false => Medium::Pixels(Pixels::new(window, grain, Rgb::BLACK)),
        };
        Self { medium, window, sky, sheet, dye: None, floor: None }
    }

    /// The pixels that show `area`. Their count does not depend on its place, so nothing wobbles.
    fn project(&self, area: Area) -> Area {
        let (columns, rows, rounding) = match &self.medium {
            // Rows are scarce, and a part of one makes a face.
            Medium::Pixels(pixels) => (pixels.width, pixels.height, self.sky.height * 7 / 8),
            Medium::Letters(_) => {
                (self.window.width.into(), self.window.height.into(), self.sky.height / 2)
            }
        };
        let across = |length| scaled(length, self.sky.width, columns);
        let height = ((area.height * rows + rounding) / self.sky.height).max(1);
        let y = scaled(area.y - self.sky.y, self.sky.height, rows);
        let y = if area.bottom() <= self.sky.bottom() { y.min(rows - height) } else { y };
        Area::new(across(area.x - self.sky.x), y, across(area.width).max(1), height)
    }

    pub fn figure(&mut self, name: &str, area: Area) {
        self.draw_in(name, &[self.project(area)]);
    }

    /// Draws the creatures of one kind. The kinds must come from the bottom up: a cell of dots has
    /// one colour, so each kind is lifted clear of the cells in which the one below it begins.
    pub fn creatures(&mut self, name: &str, aliens: &[Alien]) {
        let rooms: Vec<Area> = aliens.iter().map(|alien| self.project(alien.area)).collect();
        let bottom = rooms.iter().map(|room| room.bottom()).max().unwrap_or(0);
        let lift = self.floor.map_or(0, |floor| (bottom - floor).max(0));
        for (pose, is_striding) in [(1, false), (2, true)] {
            let posed = rooms.iter().zip(aliens).filter(|it| it.1.is_striding == is_striding);
            let posed: Vec<Area> =
                posed.map(|(&room, _)| Area { y: room.y - lift, ..room }).collect();
            self.draw_in(&format!("{name}{pose}"), &posed);
        }
        if matches!(&self.medium, Medium::Pixels(it) if it.height > 2 * i32::from(self.window.height))
        {
            self.floor = rooms.iter().map(|room| (room.y - lift).div_euclid(4) * 4).min();
        }
    }

    /// Draws one figure in each of `rooms`, which are all of a size.
    fn draw_in(&mut self, name: &str, rooms: &[Area]) {
        let Some(&Area { width, height, .. }) = rooms.first() else { return };
        let sized = |size: &str| sprite(self.sheet, &format!("{name}-{size}"));
        let fits = |it: &&Sprite| it.height <= height && it.width <= width + 1;
        let drawing = SIZES.into_iter().map(sized).find(fits).unwrap_or_else(|| sized("small"));
        match &mut self.medium {
            Medium::Pixels(pixels) => rooms.iter().for_each(|room| {
                let dye = |own| self.dye.unwrap_or(own);
                stretch(pixels, drawing, [room.x, room.y, width, height], dye)
            }),
            Medium::Letters(written) => {
                let colour = sized("small").pixels().next().map_or(Rgb::WHITE, |(.., it)| it);
                let colour = self.dye.unwrap_or(colour);
                for (x, y, letter) in letters::drawing(name, width, height) {
                    written.extend(rooms.iter().map(|it| (it.x + x, it.y + y, letter, colour)));
                }
            }
        }
    }

    fn mark(&mut self, x: i32, y: i32, width: i32, letter: char, colour: Rgb) {
        match &mut self.medium {
            Medium::Pixels(pixels) => pixels.plot_box(x, y, width, 1, colour),
            Medium::Letters(written) => {
                written.extend((x..x + width).map(|x| (x, y, letter, colour)))
            }
        }
    }

    pub fn bar(&mut self, area: Area, letter: char, colour: Rgb) {
        let Area { x, y, width, height } = self.project(area);
        (y..y + height).for_each(|row| self.mark(x, row, width, letter, colour));
    }

    /// A line down `area` that swings from side to side every `bend` rows of pixels.
    pub fn zigzag(&mut self, area: Area, bend: i32, colour: Rgb) {
        let Area { x, y, width, height } = self.project(area);
        let stroke = (width + 1) / 2;
        for row in y..y + height {
            let side = (row / bend).rem_euclid(2);
            self.mark(x + side * (width - stroke), row, stroke, ['<', '>'][side as usize], colour);
        }
    }

    /// A pixel shows if most of what it covers still stands. A letter shows how much does.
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
            let standing = units.clone().filter(|(x, y)| bunker.stands_at(area.x + x, area.y + y));
            let letter = match (100 * standing.count() / units.count(), &self.medium) {
                (75.., _) => '#',
                (51.., _) => '=',
                (1.., Medium::Letters(_)) => ':',
                _ => continue,
            };
            self.mark(room.x + x, room.y + y, 1, letter, colour);
        }
    }

    /// Lays the figures over the sky, which is already drawn.
    pub fn show(&self, painter: &mut Painter) {
        match &self.medium {
            Medium::Pixels(pixels) => painter.figures(self.window, pixels),
            Medium::Letters(written) => {
                for &(x, y, letter, colour) in written.iter().filter(|it| it.0 >= 0 && it.1 >= 0) {
                    let cell = self.window.part(x as u16, y as u16, 1, 1);
                    painter.text(cell, letter.encode_utf8(&mut [0; 4]), colour);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::ui::Sheet;

    use super::*;
    use crate::settings::Settings;
    use crate::ui::{Depth, Look, Theme};

    /// The first and last column that a figure marks, and those of the area that can be hit.
    fn spans(mode: Mode, name: &str, window: Rect, ascii: bool) -> [(i32, i32); 2] {
        let (sky, area) = match mode {
            Mode::Standard => (Area::new(0, 0, 1024, 720), Area::new(352, 288, 64, 54)),
            Mode::Classic => (Area::new(0, 36, 224, 192), Area::new(74, 126, 12, 10)),
        };
        let mut playfield = Playfield::new(window, sky, mode, ascii);
        playfield.figure(name, area);
        let look = Look { theme: Theme::Dark, depth: Depth::True, ascii, motion: true };
        let (mut buffer, settings) = (Sheet::new(window), Settings::default());
        playfield.show(&mut Painter::new(&mut buffer, look, &settings, 0));
        let marked = || {
            window
                .positions()
                .filter(|&at| buffer.text_at(at.x, at.y) != " ")
                .map(|at| i32::from(at.x))
        };
        let column = |x: i32| x * i32::from(window.width) / sky.width;
        [
            (marked().min().unwrap(), marked().max().unwrap()),
            (column(area.x), column(area.right() - 1)),
        ]
    }

    #[test]
    fn every_figure_covers_the_columns_in_which_it_is_hit() {
        let shared = "toad1 toad2 hare1 hare2 moth1 moth2 bombard firebird wreck burst saucer";
        let figures = shared.split(' ').flat_map(|it| [(Mode::Standard, it), (Mode::Classic, it)]);
        let own = ["owl1", "owl2", "cracked"].map(|name| (Mode::Standard, name));
        for (mode, name) in figures.chain(own) {
            for (width, height) in [(80, 20), (120, 31), (160, 44)] {
                for ascii in [false, true] {
                    let [drawn, hit] = spans(mode, name, Rect::new(0, 0, width, height), ascii);
                    let is_near = (drawn.0 - hit.0).abs() <= 1 && (drawn.1 - hit.1).abs() <= 1;
                    assert!(
                        is_near,
                        "{mode:?} {name} at {width}, ascii {ascii}: {drawn:?}, {hit:?}"
                    );
                }
            }
        }
    }
}
