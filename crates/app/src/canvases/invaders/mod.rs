//! A clockwork cabinet, in which the moon's creatures descend on a brass rail.

mod letters;
pub mod night;
mod playfield;
mod steering;

use std::cmp::Ordering;

use playfield::Playfield;
use steering::CannonControls;
pub use steering::steering_line;
use vindication_core::games::invaders::{Alien, Area, BombKind, Invaders, Mode, Move, Turns, View};
use vindication_core::games::{Difficulty, GameKind, Presets, Status};

use super::{Canvas, GHOST};
use crate::context::Context;
use crate::input::{Control, Intent};
use crate::settings::Avatar;
use crate::ui::{Cut, Ink, Painter, Rect, Rgb};

const BRASS: Rgb = Rgb::hex(0xf0c860);
const RAIL: Rgb = Rgb::hex(0x3c2a14);
const SHOT: Rgb = Rgb::hex(0xffffff);
const LIGHTNING: Rgb = Rgb::hex(0xfff070);
const AIMED: Rgb = Rgb::hex(0xff7060);
const WALL: Rgb = Rgb::hex(0x68c878);
/// A ship's blast gives way to its prize for this many ticks.
const PRIZE_SHOWS: u8 = 44;

#[derive(Default)]
pub struct InvadersCanvas {
    controls: CannonControls,
    best: Option<u32>,
    /// The cannon and the shot of the round that is being raced.
    ghost: Option<(Area, Option<Area>)>,
}

/// The name of an avatar's sprites.
pub fn figure_of(avatar: Avatar) -> &'static str {
    match avatar {
        Avatar::Bombard => "bombard",
        Avatar::Firebird => "firebird",
    }
}

/// What each creature of 1978 is worth, as its cabinet showed between games.
pub fn draw_score_table(painter: &mut Painter, area: Rect) {
    night::draw(painter, area, false);
    let preset = Presets::built_in().setup(GameKind::Invaders, Difficulty::Normal);
    let worth = |row: usize| format!("{} points", serde_json::json!(preset)["row_points"][row]);
    let entries = [
        ("saucer", "? mystery".into()),
        ("moth1", worth(4)),
        ("hare1", worth(2)),
        ("toad1", worth(0)),
    ];
    let scale = (area.width / 80).min(area.height / 9).max(1);
    let (title, row) = area.middle(76 * scale, 4 * scale + 3).cut_top(2);
    painter.centred(title, "* SCORE ADVANCE TABLE *", Ink::from(BRASS).bold());
    for (nth, (name, points)) in (0..).zip(entries) {
        let (picture, caption) = row.part(nth * 19 * scale, 0, 19 * scale, u16::MAX).cut_bottom(1);
        portrait(
            painter,
            picture.middle(if nth == 0 { 18 } else { 10 } * scale, (7 * scale).div_ceil(2)),
            name,
        );
        painter.centred(caption, &points, SHOT);
    }
}

/// Draws one figure as large as `window`, over the sky of a menu.
pub fn portrait(painter: &mut Painter, window: Rect, name: &str) {
    let whole = Area::new(0, 0, 1, 1);
    // Letters cannot be enlarged.
    let window = if painter.look.ascii {
        window.middle(if name == "saucer" { 17 } else { 9 }, 3)
    } else {
        window
    };
    let mut playfield = Playfield::new(window, whole, Mode::Standard, painter.look.ascii);
    playfield.figure(name, whole);
    playfield.show(painter);
}

impl Canvas for InvadersCanvas {
    type Game = Invaders;

    const CONTROLS: &'static [Control] = steering::CONTROLS;
    const PREVIEW_STEPS: u32 = 170;

    fn react(&mut self, view: &View, intent: &Intent, context: &Context) -> Option<Move> {
        self.controls.react(view, intent, context)
    }

    fn let_go(&mut self, view: &View) -> Option<Move> {
        self.controls.let_go(view)
    }

    /// While only slow things move, half as many frames show as much.
    fn ticks_to_next_frame(view: &View) -> Option<u32> {
        let is_quick = view.shot.is_some() || view.cannon.is_moving() || view.mode == Mode::Classic;
        Some(if is_quick { 2 } else { 4 })
    }

    fn set_best(&mut self, score: u32) {
        self.best = Some(score);
    }

    fn set_ghost(&mut self, ghost: Option<&View>) {
        self.ghost = ghost.map(|ghost| (ghost.cannon.area, ghost.shot));
    }

    /// A round that was given up is still `Playing` in its view.
    fn verdict(view: &View) -> Option<String> {
        let words = match view.turns.map(|turns| turns.scores[0].cmp(&turns.scores[1])) {
            Some(Ordering::Greater) => "Player 1 wins",
            Some(Ordering::Less) => "Player 2 wins",
            Some(Ordering::Equal) => "A draw",
            None if view.status == Status::Won => "Winner",
            None => "GAME OVER",
        };
        Some(words.into())
    }

    fn ends_low(_: &View) -> bool {
        true
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (window, rail) = area.cut_bottom(1);
        // Past this the creatures would be stretched out of shape.
        let widest = if view.mode == Mode::Classic { 4 } else { 5 } * window.height;
        let (window, rail) = (window.middle(widest, u16::MAX), rail.middle(widest, 1));
        let mut playfield = Playfield::new(window, view.sky, view.mode, painter.look.ascii);
        // In a small window the moon would crowd the fleet, and cost bytes as it passed.
        night::draw(painter, window, window.height >= 30);
        if let Some((cannon, shot)) = self.ghost {
            let mut behind = Playfield::new(window, view.sky, view.mode, painter.look.ascii);
            behind.dye = Some(GHOST.mix(night::NIGHT, 0.35));
            behind.figure(figure_of(painter.settings.avatar.other()), cannon);
            shot.into_iter().for_each(|shot| behind.bar(shot, ':', GHOST));
            behind.show(painter);
        }
        view.bunkers.iter().for_each(|bunker| playfield.bunker(bunker, WALL));
        draw_fleet(view, &mut playfield);
        draw_shots(view, &mut playfield);
        let is_wrecked = view.is_wrecked || view.status == Status::Lost;
        let cannon = if is_wrecked { "wreck" } else { figure_of(painter.settings.avatar) };
        playfield.figure(cannon, view.cannon.area);
        playfield.show(painter);
        draw_prizes(view, painter, window);
        draw_rail(view, self.best, painter, rail);
        if let Some(turns) = view.turns.filter(|turns| turns.is_changing) {
            let words = format!("  PLAYER {}  ", turns.playing as u8 + 1);
            painter.centred(
                window.row(window.height * 2 / 3),
                &words,
                Ink::from(RAIL).on(BRASS).bold(),
            );
        }
        painter.spot(window, "sky", 0);
    }
}

fn draw_fleet(view: &View, playfield: &mut Playfield) {
    let creatures: &[&str] = match view.mode {
        Mode::Standard => &["toad", "hare", "moth", "owl"],
        Mode::Classic => &["toad", "toad", "hare", "hare", "moth"],
    };
    let kind = |alien: &Alien| creatures[usize::from(alien.row)];
    for alike in view.aliens.chunk_by(|one, next| kind(one) == kind(next)) {
        playfield.creatures(kind(&alike[0]), alike);
    }
    if let Some(ship) = view.ship {
        let is_cracked = ship.is_damaged && view.mode == Mode::Standard;
        playfield.figure(if is_cracked { "cracked" } else { "saucer" }, ship.area);
    }
    for blast in view.blasts {
        match (blast.prize, blast.ticks_left) {
            (Some(_), ..=PRIZE_SHOWS) => {}
            (None, ..8) => playfield.figure("embers", blast.area),
            _ => playfield.figure("burst", blast.area),
        }
    }
}

fn draw_shots(view: &View, playfield: &mut Playfield) {
    // The shots of 1978 would be two dots long, so they trail over where they have been.
    let trail = if view.mode == Mode::Classic { 5 } else { 0 };
    for bomb in view.bombs {
        let area = Area { y: bomb.area.y - trail, height: bomb.area.height + trail, ..bomb.area };
        match bomb.kind {
            BombKind::Lightning | BombKind::Squiggle => playfield.zigzag(area, 1, LIGHTNING),
            BombKind::Plunger => playfield.zigzag(area, 2, LIGHTNING),
            BombKind::Aimed => playfield.bar(area, '!', AIMED),
            BombKind::Firebomb => playfield.figure("firebomb", bomb.area),
        }
    }
    if let Some(shot) = view.shot {
        playfield.bar(Area { height: shot.height + trail, ..shot }, '|', SHOT);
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

fn draw_rail(view: &View, best: Option<u32>, painter: &mut Painter, rail: Rect) {
    let (pen, row) = (Ink::from(BRASS).bold(), rail.inset(1, 0));
    painter.fill(rail, RAIL);
    let scores = match (view.turns, best) {
        (Some(Turns { playing, scores: [one, two], .. }), _) => {
            let [first, second] = [["►", " "], [" ", "►"]][playing];
            format!("{first}1UP {one}  {second}2UP {two}")
        }
        (None, Some(best)) => format!("Score {}  High {}", view.score, best.max(view.score)),
        (None, None) => format!("Score {}", view.score),
    };
    painter.text(row, &scores, pen);
    painter.right(row, &format!("Lives {}", view.lives), pen);
    let wave = view.waves_cleared.saturating_add((!view.aliens.is_empty()).into());
    let progress = match (view.mode, view.waves) {
        (Mode::Standard, _) if view.is_endless => format!("Wave {}", view.waves_cleared + 1),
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
