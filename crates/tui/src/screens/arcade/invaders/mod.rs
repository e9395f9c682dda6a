//! The menu of Space Invaders, and the pages behind it.

mod avatars;
mod leaderboard;
mod options;

use vindication_core::games::{Difficulty, GameKind};

use super::Cabinet;
use crate::canvases::invaders::{NIGHT, figure_of, night, portrait};
use crate::context::Context;
use crate::input::{BACK, Control, Guide, Intent};
use crate::screens::{Nav, Screen};
use crate::ui::{Cursor, Cut, Grain, Ink, Painter, Pixels, Rect, Row};

const GAME: GameKind = GameKind::Invaders;
const MARQUEE: [&str; 5] = ["toad1", "hare1", "saucer", "moth1", "owl1"];

#[derive(Clone, Copy)]
enum Choice {
    Start,
    Avatar,
    Leaderboard,
    Settings,
    Exit,
}

pub struct InvadersMenu {
    difficulty: Difficulty,
    cursor: Cursor,
}

fn rows() -> [Row<Choice>; 5] {
    [
        Row::new(Choice::Start, "Start Game"),
        Row::new(Choice::Avatar, "Choose Avatar"),
        Row::new(Choice::Leaderboard, "Leaderboard"),
        Row::new(Choice::Settings, "Settings"),
        Row::new(Choice::Exit, "Exit"),
    ]
}

/// How many times its least size the art is drawn.
fn scale_in(area: Rect) -> u16 {
    (area.width / 80).min(area.height / 23).max(1)
}

/// Draws the night sky under a title in lights, and returns the room below.
fn marquee(painter: &mut Painter, area: Rect, title: &str) -> Rect {
    let scale = scale_in(area);
    night(painter, area);
    let (sign, rest) = area.cut_top(scale).1.cut_top(3 * scale);
    let mut pixels = Pixels::new(sign, Grain::Halves, NIGHT);
    let gold = painter.look.theme.art_colour(Ink::Accent);
    pixels.letter(title, pixels.width / 2, 0, scale.into(), gold);
    painter.pixels(sign, &pixels);
    rest.cut_top(scale).1
}

impl InvadersMenu {
    pub fn new(difficulty: Difficulty) -> Self {
        Self { difficulty, cursor: Cursor(0) }
    }
}

impl Screen for InvadersMenu {
    fn guide(&self) -> Guide {
        Guide::new(&GAME.entry().title, &GAME.entry().blurb, Control::MENU)
    }

    fn react(&mut self, intent: &Intent, _: &mut Context) -> Nav {
        if *intent == Intent::Act(BACK) {
            return Nav::Close;
        }
        match self.cursor.react(intent, &rows()).map(|pick| pick.choice) {
            Some(Choice::Start) => Nav::open(Cabinet::new(GAME, self.difficulty)),
            Some(Choice::Avatar) => Nav::open(avatars::Avatars::default()),
            Some(Choice::Leaderboard) => Nav::open(leaderboard::Leaderboard::new(self.difficulty)),
            Some(Choice::Settings) => Nav::open(options::Options::default()),
            Some(Choice::Exit) => Nav::Close,
            None => Nav::Stay,
        }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let (title, scale) = (&GAME.entry().title, scale_in(area));
        let (fleet, rest) = marquee(painter, area, title).cut_top(3 * scale);
        let fleet = fleet.middle(76 * scale, u16::MAX);
        let mut rest_of_fleet = fleet;
        for name in MARQUEE {
            let width = if name == "saucer" { 18 } else { 10 } * scale;
            let (place, further) = rest_of_fleet.cut_left(width + 4 * scale);
            portrait(painter, place.middle(width, u16::MAX), name);
            rest_of_fleet = further;
        }
        let (rest, rail) = rest.cut_bottom(3 * scale + 1);
        portrait(painter, rail.middle(10 * scale, 3 * scale), figure_of(context.settings.avatar));
        let inside = painter.panel(rest.middle(30, 7), title, true);
        painter.menu(inside, &rows(), self.cursor);
    }

    fn music(&self) -> Option<&str> {
        Some("arcade")
    }
}
