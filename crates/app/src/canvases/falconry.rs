//! A falcon against the dawn, over the roofs of Prague.

use vindication_core::Cue;
use vindication_core::games::falconry::{BOW, Falconry, Move, Point, SKY, View};

use super::backdrop;
use super::board;
use super::{Canvas, GHOST};
use crate::art::sprite;
use crate::context::Context;
use crate::input::{Action, Control, Intent, Pointer};
use crate::ui::{Cut, Ink, Millis, Painter, Pixels, Rect, Rgb};

const LOOSE: Action = Action::new("falconry.loose", "Space Enter");
const SKY_PANE: &str = "sky";
/// How far a key moves the aim: less than the reach of an arrow.
const NUDGE: i32 = 200;

/// The sprites that are drawn again at twice the size.
const FINER: [&str; 6] = ["up", "level", "down", "stoop", "archer", "sight"];

const DAYLIGHT: Rgb = Rgb::hex(0xc8d4e4);
const SHAFT: Rgb = Rgb::hex(0x30200c);
const SIGHT: Rgb = Rgb::hex(0xd01010);

pub struct FalconryCanvas {
    aim: Point,
    struck_at: Option<Millis>,
    /// The falcon of the round that is being raced, and its arrows in the air.
    ghost: Option<(Point, Vec<Point>)>,
}

impl Default for FalconryCanvas {
    fn default() -> Self {
        Self { aim: Point(SKY.0 / 2, SKY.1 / 3), struck_at: None, ghost: None }
    }
}

/// The middle of the cell under the pointer.
fn point_under(pointer: &Pointer) -> Point {
    let along =
        |at: u16, cells: u16, whole| (2 * i32::from(at) + 1) * whole / (2 * i32::from(cells));
    Point(along(pointer.x, pointer.width, SKY.0), along(pointer.y, pointer.height, SKY.1))
}

fn pixel_of(pixels: &Pixels, Point(x, y): Point) -> (i32, i32) {
    (x * pixels.width / SKY.0, y * pixels.height / SKY.1)
}

fn stamp_centred(pixels: &mut Pixels, name: &str, at: Point, scale: i32) {
    let has_finer = scale > 1 && FINER.contains(&name);
    let (name, scale) =
        if has_finer { (format!("{name}-fine"), scale / 2) } else { (name.into(), scale) };
    let ((x, y), sprite) = (pixel_of(pixels, at), sprite("falconry", &name));
    pixels.stamp(sprite, x - sprite.width * scale / 2, y - sprite.height * scale / 2, scale);
}

impl Canvas for FalconryCanvas {
    type Game = Falconry;

    const CONTROLS: &'static [Control] = &[board::arrows("aim"), Control::new(&[LOOSE], "loose")];
    const PREVIEW_STEPS: u32 = 140;

    fn react(&mut self, _: &View, intent: &Intent, _: &Context) -> Option<Move> {
        if let Some((dx, dy)) = board::direction_of(intent).map(|way| way.offset()) {
            let nudged =
                |at: i32, by: i8, whole: i32| (at + NUDGE * i32::from(by)).clamp(0, whole - 1);
            self.aim = Point(nudged(self.aim.0, dx, SKY.0), nudged(self.aim.1, dy, SKY.1));
        }
        if let Intent::Click(pointer) | Intent::Hover(pointer) = intent {
            self.aim = point_under(pointer);
        }
        matches!(intent, Intent::Click(_) | Intent::Act(LOOSE)).then_some(Move::Loose(self.aim))
    }

    fn observe(&mut self, _: &View, cues: &[Cue], now: Millis) {
        if cues.contains(&Cue::Hit) {
            self.struck_at = Some(now);
        }
    }

    fn set_ghost(&mut self, ghost: Option<&View>) {
        self.ghost = ghost.map(|ghost| {
            let flying = ghost.arrows.iter().filter(|arrow| arrow.age <= ghost.arrow_ticks + 8);
            (ghost.falcon.at, flying.map(|arrow| ghost.arrow_at(arrow.mark, arrow.age)).collect())
        });
    }

    fn verdict(view: &View) -> Option<String> {
        view.flights.is_none().then(|| format!("{} brought down", view.hits))
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (status, sky) = area.cut_top(1);
        draw_status(view, painter, status.inset(1, 0));
        self.preview(view, painter, sky);
    }

    fn preview(&self, view: &View, painter: &mut Painter, sky: Rect) {
        let mut pixels = backdrop::pixels(painter, sky, "falconry", DAYLIGHT);
        let scale = (pixels.width / 80).min(pixels.height / 40).max(1);
        if !backdrop::shows(painter) {
            draw_roofs(&mut pixels, scale);
        }
        stamp_centred(&mut pixels, "archer", BOW, scale);

        if let Some((falcon, arrows)) = &self.ghost {
            let ((x, y), bird) = (pixel_of(&pixels, *falcon), sprite("falconry", "level"));
            // Only every other pixel, so that it cannot be taken for the real one without colour.
            for (across, down, _) in bird.pixels().filter(|(x, y, _)| (x + y) % 2 == 0) {
                let (across, down) = (across - bird.width / 2, down - bird.height / 2);
                pixels.plot_box(x + across * scale, y + down * scale, scale, scale, GHOST);
            }
            for &arrow in arrows {
                let (x, y) = pixel_of(&pixels, arrow);
                pixels.plot_box(x, y, scale, 2 * scale, GHOST);
            }
        }
        let is_won = view.flights.is_some_and(|flights| view.hits >= flights.into());
        if !is_won {
            let wings = match view.falcon.velocity.1 {
                3.. => "stoop",
                _ => ["up", "level", "down", "level"]
                    [(view.falcon.at.0 / 140 % 4).unsigned_abs() as usize],
            };
            stamp_centred(&mut pixels, wings, view.falcon.at, scale);
        }
        let fallen = painter.animate(self.struck_at, 800).or(is_won.then_some(1.0));
        if let Some(((Point(x, y), _), fallen)) = view.struck.zip(fallen) {
            let drop = |share: f32| y + ((BOW.1 - y) as f32 * share) as i32;
            stamp_centred(&mut pixels, "feathers", Point(x, drop(0.1 * fallen)), scale);
            stamp_centred(&mut pixels, "letter", Point(x + 400, drop(0.4 * fallen)), scale);
            stamp_centred(&mut pixels, "struck", Point(x, drop(fallen * fallen)), scale);
        }
        draw_arrows(view, &mut pixels, scale);
        let (x, y) = pixel_of(&pixels, self.aim);
        let is_plain = painter.look.ascii || painter.look.is_monochrome();
        if !is_plain {
            stamp_centred(&mut pixels, "sight", self.aim, scale);
        }
        painter.pixels(sky, &pixels);
        if is_plain {
            let place = sky.part((x - 1).max(0) as u16, (y / 2) as u16, 3, 1);
            painter.text(place, "[+]", Ink::Exact(Rgb::WHITE).on(SIGHT).bold());
        }
        painter.spot(sky, SKY_PANE, 0);
    }
}

/// Stands in for the scene, on either side of the archer.
fn draw_roofs(pixels: &mut Pixels, scale: i32) {
    let skyline = sprite("falconry", "skyline");
    let (width, top) = (skyline.width * scale, pixels.height - skyline.height * scale);
    for left in (8 * scale..pixels.width / 2).step_by(width as usize) {
        pixels.stamp(skyline, pixels.width / 2 + left, top, scale);
        pixels.stamp(skyline, pixels.width / 2 - left - width, top, scale);
    }
}

/// A flying arrow is a shaft along its path. A spent one leaves a mark to correct the aim by.
fn draw_arrows(view: &View, pixels: &mut Pixels, scale: i32) {
    for arrow in view.arrows {
        let (x, y) = pixel_of(pixels, view.arrow_at(arrow.mark, arrow.age));
        let is_instant = view.arrow_ticks == 0;
        if arrow.age > view.arrow_ticks + if is_instant { 8 } else { 0 } {
            pixels.plot_box(x, y, scale, scale, SHAFT);
            continue;
        }
        let tail =
            if is_instant { BOW } else { view.arrow_at(arrow.mark, arrow.age.saturating_sub(5)) };
        let (tail_x, tail_y) = pixel_of(pixels, tail);
        let steps = (x - tail_x).abs().max((y - tail_y).abs()).max(1);
        for step in 0..=steps {
            let colour = if step == 0 { Rgb::WHITE } else { SHAFT };
            pixels.plot(
                tail_x + (x - tail_x) * step / steps,
                tail_y + (y - tail_y) * step / steps,
                colour,
            );
        }
    }
}

fn draw_status(view: &View, painter: &mut Painter, row: Rect) {
    let rest = painter.text(row, "Arrows ", Ink::Dim);
    let rest = painter.text(rest, &"↑".repeat(view.arrows_left.into()), Ink::Accent.bold());
    painter.text(rest, &"·".repeat(view.arrows.len()), Ink::Dim);
    let gusts = view.wind.unsigned_abs().div_ceil(150) as usize;
    let wind = match view.wind {
        0 => "No wind".into(),
        ..0 => format!("{} Wind", "◄".repeat(gusts)),
        1.. => format!("Wind {}", "►".repeat(gusts)),
    };
    painter.centred(row, &wind, Ink::Cool.bold());
    let wanted = view.flights.map(|flights| format!(" of {flights}")).unwrap_or_default();
    painter.right(row, &format!("Falcons {}{wanted}", view.hits), Ink::Text);
}
