//! The menu of Space Invaders, and the pages behind it.

mod attract;
mod avatars;
mod leaderboard;
mod options;

use vindication_core::games::{Difficulty, GameKind};

use self::attract::Attract;
use super::ArcadeGame;
use super::records::Records;
use super::terms::Terms;
use crate::art::sprite;
use crate::canvases::invaders::{figure_of, night, portrait};
use crate::context::Context;
use crate::input::{BACK, CONFIRM, Control, Guide, Intent};
use crate::screens::{Nav, Screen};
use crate::ui::{Cursor, Cut, Grain, Ink, Millis, Painter, Pixels, Rect, Rgb, Row};

const GAME: GameKind = GameKind::Invaders;
const MARQUEE: [&str; 5] = ["toad1", "hare1", "saucer", "moth1", "owl1"];
const COPPER: Rgb = Rgb::hex(0xe08830);
const FIGURE_ROWS: u16 = 4;
/// Left alone this long, the cabinet begins to attract.
const IDLE: Millis = 15_000;
/// Then it rests, so that a forgotten window costs nothing.
const MOST_SHOWINGS: u8 = 3;

#[derive(Clone, Copy)]
enum Choice {
    Start,
    Avatar,
    Leaderboard,
    Settings,
    Exit,
}

pub struct InvadersMenu {
    difficulty: Option<Difficulty>,
    cursor: Cursor,
    records: Records,
    idle_since: Millis,
    showings: u8,
    attract: Option<Attract>,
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

/// The largest drawings are seven pixels high, and look best at a whole multiple of that.
fn figure_in(place: Rect, width: u16, scale: u16) -> Rect {
    place.middle(width, (7 * scale).div_ceil(2))
}

/// Draws the night sky under a title in lights, and returns the room below.
fn marquee(painter: &mut Painter, area: Rect, title: &str) -> Rect {
    let scale = scale_in(area);
    night::draw(painter, area, true);
    let (sign, rest) = area.cut_top(scale).1.cut_top(4 * scale);
    let gold = painter.look.theme.art_colour(Ink::Accent);
    if painter.look.ascii {
        let spaced: Vec<_> = title.to_uppercase().chars().map(String::from).collect();
        let words = format!("* * *   {}   * * *", spaced.join(" "));
        painter.centred(sign.middle(u16::MAX, 1), &words, Ink::Exact(gold).bold());
    } else {
        painter.figures(sign, &lights(sign, title, scale.into(), gold));
    }
    rest.cut_top(scale).1
}

/// Capitals with thick stems, glowing from gold to copper.
fn lights(sign: Rect, title: &str, scale: i32, gold: Rgb) -> Pixels {
    const COLUMN_EDGES: [i32; 6] = [0, 2, 3, 5, 6, 8];
    const PITCH: i32 = 10;
    let mut pixels = Pixels::new(sign, Grain::Quadrants, gold);
    let left = (pixels.width - PITCH * scale * title.len() as i32) / 4 * 2;
    for (nth, letter) in (0..).zip(title.to_uppercase().chars()).filter(|it| it.1 != ' ') {
        for (x, y, _) in sprite("capitals", &letter.to_string()).pixels() {
            let [from, to] = [x, x + 1].map(|edge| scale * COLUMN_EDGES[edge as usize]);
            let colour = gold.mix(COPPER, (y * scale / 2) as f32 / (4 * scale) as f32);
            pixels.plot_box(left + PITCH * scale * nth + from, y * scale, to - from, scale, colour);
        }
    }
    pixels
}

impl InvadersMenu {
    pub fn new(difficulty: Option<Difficulty>) -> Self {
        let (cursor, records, idle_since, showings, attract) = Default::default();
        Self { difficulty, cursor, records, idle_since, showings, attract }
    }

    fn difficulty(&self) -> Difficulty {
        let last = self.records.log.choice(GAME).map(|choice| choice.difficulty);
        self.difficulty.or(last).unwrap_or_default()
    }
}

impl Screen for InvadersMenu {
    fn guide(&self) -> Guide {
        Guide::new(&GAME.entry().title, &GAME.entry().blurb, Control::MENU)
    }

    fn refresh(&mut self, context: &mut Context) -> Nav {
        self.idle_since = context.now;
        Records::fetch(|menu: &mut Self, records, _| {
            menu.records = records;
            Nav::Stay
        })
    }

    fn deadline(&self) -> Option<Millis> {
        let waking = (self.showings < MOST_SHOWINGS).then_some(self.idle_since + IDLE);
        self.attract.as_ref().map(Attract::deadline).or(waking)
    }

    fn advance(&mut self, context: &mut Context) {
        if self.attract.take_if(|attract| !attract.advance(context.now)).is_some() {
            (self.idle_since, self.showings) = (context.now, self.showings + 1);
        }
        let is_due =
            self.deadline().is_some_and(|due| (due..due + IDLE / 5).contains(&context.now));
        if self.attract.is_none() && is_due && !context.settings.reduced_motion {
            let terms = Terms::new(GAME, self.difficulty()).in_mode("1978");
            self.attract = Attract::new(terms, &self.records, context);
        } else if self.attract.is_none() && context.now >= self.idle_since + IDLE {
            self.showings = MOST_SHOWINGS;
        }
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        (self.idle_since, self.showings) = (context.now, 0);
        if let Some(Attract { terms, .. }) = self.attract.take_if(|_| !intent.is_passive()) {
            return match intent {
                Intent::Digit(1) | Intent::Act(CONFIRM) => Nav::open(ArcadeGame::on(terms)),
                Intent::Digit(2) => Nav::open(ArcadeGame::on(terms.in_mode("1978-for-two"))),
                _ => Nav::Stay,
            };
        }
        if *intent == Intent::Act(BACK) {
            return Nav::Close;
        }
        match self.cursor.react(intent, &rows()).map(|pick| pick.choice) {
            Some(Choice::Start) => Nav::open(ArcadeGame::new(GAME, self.difficulty)),
            Some(Choice::Avatar) => Nav::open(avatars::Avatars::default()),
            Some(Choice::Leaderboard) => {
                Nav::open(leaderboard::Leaderboard::new(self.difficulty()))
            }
            Some(Choice::Settings) => Nav::open(options::Options::default()),
            Some(Choice::Exit) => Nav::Close,
            None => Nav::Stay,
        }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        if let Some(attract) = &self.attract {
            return attract.draw(&self.records, painter, area);
        }
        let (title, scale) = (&GAME.entry().title, scale_in(area));
        let (fleet, rest) = marquee(painter, area, title).cut_top(FIGURE_ROWS * scale);
        let fleet = fleet.middle(76 * scale, u16::MAX);
        let mut rest_of_fleet = fleet;
        for name in MARQUEE {
            let width = if name == "saucer" { 18 } else { 10 } * scale;
            let (place, further) = rest_of_fleet.cut_left(width + 4 * scale);
            portrait(painter, figure_in(place, width, scale), name);
            rest_of_fleet = further;
        }
        let (rest, rail) = rest.cut_bottom(FIGURE_ROWS * scale);
        portrait(painter, figure_in(rail, 10 * scale, scale), figure_of(context.settings.avatar));
        let inside = painter.panel(rest.middle(30, 7), title, true);
        painter.menu(inside, &rows(), self.cursor);
    }

    fn music(&self) -> Option<&str> {
        Some("arcade")
    }
}
