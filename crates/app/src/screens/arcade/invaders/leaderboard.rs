//! The five highest scores of both modes, side by side.

use vindication_core::games::Difficulty;
use vindication_core::save::Scores;

use super::{GAME, marquee};
use crate::context::Context;
use crate::host::Request;
use crate::input::{BACK, Control, Guide, Intent};
use crate::screens::arcade::top_five;
use crate::screens::{Nav, Screen};
use crate::ui::{Cursor, Cut, Painter, Rect, Row};

#[derive(Clone, Copy)]
enum Choice {
    Back,
    Difficulty,
}

pub struct Leaderboard {
    difficulty: Difficulty,
    scores: Scores,
    cursor: Cursor,
}

impl Leaderboard {
    pub fn new(difficulty: Difficulty) -> Self {
        Self { difficulty, scores: Scores::default(), cursor: Cursor(0) }
    }

    fn rows(&self) -> [Row<Choice>; 2] {
        [
            Row::new(Choice::Difficulty, "Difficulty").dial(self.difficulty),
            Row::new(Choice::Back, "Back"),
        ]
    }
}

impl Screen for Leaderboard {
    fn guide(&self) -> Guide {
        let about = "Each mode keeps its five highest scores for every difficulty.";
        Guide::new("Leaderboard", about, Control::DIALS)
    }

    fn refresh(&mut self, _: &mut Context) -> Nav {
        Nav::fetch(Request::Scores, |board: &mut Self, scores, _| {
            board.scores = scores;
            Nav::Stay
        })
    }

    fn react(&mut self, intent: &Intent, _: &mut Context) -> Nav {
        if *intent == Intent::Act(BACK) {
            return Nav::Close;
        }
        let Some(pick) = self.cursor.react(intent, &self.rows()) else { return Nav::Stay };
        match pick.choice {
            Choice::Back => return Nav::Close,
            Choice::Difficulty => self.difficulty = pick.turn(&Difficulty::ALL, self.difficulty),
        }
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: &Context) {
        let (tables, below) = marquee(painter, area, "Leaderboard").middle(80, 14).cut_top(9);
        for (nth, mode) in (0..).zip(&GAME.entry().modes) {
            let inside = painter.panel(tables.part(40 * nth, 0, 40, 9), &mode.title, false);
            let table = self.scores.table(GAME, &mode.id, self.difficulty);
            for (y, (line, ink)) in (1..).zip(top_five::lines(GAME, table, None)) {
                painter.text(inside.row(y), &line, ink);
            }
        }
        let inside = painter.panel(below.cut_top(1).1.middle(34, 4), "", true);
        painter.menu(inside, &self.rows(), self.cursor);
    }
}
