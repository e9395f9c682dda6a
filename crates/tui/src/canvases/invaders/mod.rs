//! A clockwork cabinet, in which the moon's creatures descend on a brass rail.

mod helm;
mod stage;

use helm::Helm;
pub use stage::NIGHT;
use stage::Stage;
use vindication_core::games::Status;
use vindication_core::games::invaders::{Area, BombKind, Invaders, Mode, Move, View};

use super::Canvas;
use crate::context::Context;
use crate::input::{Control, Intent};
use crate::settings::Avatar;
use crate::ui::{Cut, Ink, Painter, Rect, Rgb, scatter};

const BRASS: Rgb = Rgb::hex(0xf0c860);
const RAIL: Rgb = Rgb::hex(0x3c2a14);
const STAR: Rgb = Rgb::hex(0x4c5480);
const SHOT: Rgb = Rgb::hex(0xffffff);
const LIGHTNING: Rgb = Rgb::hex(0xfff070);
const AIMED: Rgb = Rgb::hex(0xff7060);
const WALL: Rgb = Rgb::hex(0x68c878);
/// The sky has a star in one cell of this many.
const CELLS_PER_STAR: u32 = 60;
/// A ship's blast gives way to its prize for this many ticks.
const PRIZE_SHOWS: u8 = 44;

#[derive(Default)]
pub struct MoonCanvas {
    helm: Helm,
}

/// The name of an avatar's sprites.
pub fn figure_of(avatar: Avatar) -> &'static str {
    match avatar {
        Avatar::Bombard => "bombard",
        Avatar::Firebird => "firebird",
    }
}

/// Draws one figure as large as `window`, for the menus.
pub fn portrait(painter: &mut Painter, window: Rect, name: &str) {
    let whole = Area::new(0, 0, 1, 1);
    let mut stage = Stage::new(window, whole, whole.height, painter.look.ascii);
    stage.figure(name, whole);
    painter.pixels(window, &stage.pixels);
}

/// Fills `window` with the night sky, for the menus.
pub fn night(painter: &mut Painter, window: Rect) {
    painter.fill(window, NIGHT);
    draw_stars(painter, window, |_, _| true);
}

impl Canvas for MoonCanvas {
    type Game = Invaders;

    const CONTROLS: &'static [Control] = helm::CONTROLS;
    const PREVIEW_STEPS: u32 = 170;

    fn react(&mut self, view: &View, intent: &Intent, context: &Context) -> Option<Move> {
        self.helm.react(view, intent, context)
    }

    fn let_go(&mut self, view: &View) -> Option<Move> {
        self.helm.let_go(view)
    }

    /// While only slow things move, half as many frames show as much.
    fn ticks_to_next_frame(view: &View) -> Option<u32> {
        let is_quick = view.shot.is_some() || view.cannon.is_moving() || view.mode == Mode::Classic;
        Some(if is_quick { 2 } else { 4 })
    }

    /// A round that was given up is still `Playing` in its view.
    fn verdict(view: &View) -> Option<String> {
        Some(if view.status == Status::Won { "Winner" } else { "GAME OVER" }.into())
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (window, rail) = area.cut_bottom(1);
        // Past this the creatures would be stretched out of shape.
        let widest = if view.mode == Mode::Classic { 4 } else { 5 } * window.height;
        let (window, rail) = (window.middle(widest, u16::MAX), rail.middle(widest, 1));
        let mut stage = Stage::new(window, view.sky, view.cannon.area.height, painter.look.ascii);
        view.bunkers.iter().for_each(|bunker| stage.bunker(bunker, WALL));
        draw_fleet(view, &mut stage);
        draw_shots(view, &mut stage);
        let is_wrecked = view.is_wrecked || view.status == Status::Lost;
        let cannon = if is_wrecked { "wreck" } else { figure_of(painter.settings.avatar) };
        stage.figure(cannon, view.cannon.area);
        painter.pixels(window, &stage.pixels);
        if !painter.look.is_monochrome() {
            draw_stars(painter, window, |x, y| stage.is_clear_at(x, y));
        }
        draw_prizes(view, painter, window);
        draw_rail(view, painter, rail);
        painter.spot(window, "sky", 0);
    }
}

fn draw_fleet(view: &View, stage: &mut Stage) {
    let creatures: &[&str] = match view.mode {
        Mode::Standard => &["toad", "hare", "moth", "owl"],
        Mode::Classic => &["toad", "toad", "hare", "hare", "moth"],
    };
    for row in view.aliens.chunk_by(|one, next| one.row == next.row) {
        let name = creatures[usize::from(row[0].row)];
        let poses = [1, 2].map(|pose| stage.drawing(&format!("{name}{pose}"), row[0].area));
        for alien in row {
            stage.stretch(poses[usize::from(alien.is_striding)], alien.area);
        }
    }
    if let Some(ship) = view.ship {
        stage.figure(if ship.is_damaged { "cracked" } else { "saucer" }, ship.area);
    }
    for blast in view.blasts {
        match (blast.prize, blast.ticks_left) {
            (Some(_), ..=PRIZE_SHOWS) => {}
            (None, ..8) => stage.figure("embers", blast.area),
            _ => stage.figure("burst", blast.area),
        }
    }
}

fn draw_shots(view: &View, stage: &mut Stage) {
    for bomb in view.bombs {
        match bomb.kind {
            BombKind::Lightning | BombKind::Squiggle => stage.zigzag(bomb.area, 1, LIGHTNING),
            BombKind::Plunger => stage.zigzag(bomb.area, 2, LIGHTNING),
            BombKind::Aimed => stage.bar(bomb.area, AIMED),
            BombKind::Firebomb => stage.figure("firebomb", bomb.area),
        }
    }
    if let Some(shot) = view.shot {
        stage.bar(shot, SHOT);
    }
}

fn draw_stars(painter: &mut Painter, window: Rect, is_clear: impl Fn(u16, u16) -> bool) {
    for star in 0..window.area() / CELLS_PER_STAR {
        let x = (scatter(2 * star) % u32::from(window.width)) as u16;
        let y = (scatter(2 * star + 1) % u32::from(window.height)) as u16;
        if is_clear(x, y) {
            painter.text(window.part(x, y, 1, 1), "·", STAR);
        }
    }
}

fn draw_prizes(view: &View, painter: &mut Painter, window: Rect) {
    for blast in view.blasts.iter().filter(|blast| blast.ticks_left <= PRIZE_SHOWS) {
        let Some(prize) = blast.prize else { continue };
        let column = blast.area.middle() * i32::from(window.width) / view.sky.width;
        let place = window.part((column - 2).max(0) as u16, 0, 6, 1);
        painter.text(place, &format!("+{prize}"), Ink::from(BRASS).bold());
    }
}

fn draw_rail(view: &View, painter: &mut Painter, rail: Rect) {
    let (pen, row) = (Ink::from(BRASS).bold(), rail.inset(1, 0));
    painter.fill(rail, RAIL);
    painter.text(row, &format!("Score {}", view.score), pen);
    painter.right(row, &format!("Lives {}", view.lives), pen);
    let wave = view.waves_cleared.saturating_add((!view.aliens.is_empty()).into());
    let progress = match (view.mode, view.waves) {
        (Mode::Standard, _) if view.aliens.is_empty() && view.status == Status::Playing => {
            "Only the boss is left".into()
        }
        (Mode::Standard, _) => format!("Enemies {}", view.aliens.len()),
        (Mode::Classic, _) if view.aliens.is_empty() => format!("Wave {wave} cleared"),
        (Mode::Classic, Some(waves)) => format!("Wave {wave} of {waves}"),
        (Mode::Classic, None) => format!("Wave {wave}"),
    };
    painter.centred(row, &progress, BRASS);
}
