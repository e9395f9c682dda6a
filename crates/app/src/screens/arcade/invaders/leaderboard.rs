//! The five highest scores of each mode, side by side. A row opens its replay.

use vindication_core::games::{Difficulty, Mode};
use vindication_core::save::{Score, Scores};

use super::{GAME, marquee};
use crate::context::Context;
use crate::host::Request;
use crate::input::{BACK, Control, Guide, Intent};
use crate::screens::arcade::table::{self, ScoreTable};
use crate::screens::arcade::top_five;
use crate::screens::{Nav, Screen};
use crate::ui::{Cursor, Cut, Painter, Rect, Row};

const SCORE: &str = "score";

#[derive(Clone, Copy)]
enum Choice {
    Back,
    Difficulty,
    Watch(&'static Mode),
}

pub struct Leaderboard {
    difficulty: Difficulty,
    scores: Scores,
    cursor: Cursor,
}

fn modes() -> impl Iterator<Item = &'static Mode> {
    GAME.entry().modes.iter().filter(|mode| !mode.unranked)
}

impl Leaderboard {
    pub fn new(difficulty: Difficulty) -> Self {
        Self { difficulty, scores: Scores::default(), cursor: Cursor(0) }
    }

    fn table(&self, mode: &Mode) -> &[Score] {
        self.scores.table(GAME, &mode.id, self.difficulty)
    }

    fn rows(&self) -> Vec<Row<Choice>> {
        let mut rows = vec![Row::new(Choice::Difficulty, "Difficulty").dial(self.difficulty)];
        rows.extend(
            modes().map(|it| Row::new(Choice::Watch(it), "Watch a score").value(&it.title)),
        );
        rows.push(Row::new(Choice::Back, "Back"));
        rows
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

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if let Intent::Click(pointer @ crate::input::Pointer { pane: SCORE, .. }) = intent {
            let row = modes()
                .nth(pointer.index)
                .and_then(|it| self.table(it).get(usize::from(pointer.y)));
            return table::watch(row, context);
        }
        if *intent == Intent::Act(BACK) {
            return Nav::Close;
        }
        let Some(pick) = self.cursor.react(intent, &self.rows()) else { return Nav::Stay };
        match pick.choice {
            Choice::Watch(mode) => {
                return Nav::open(ScoreTable::new((GAME, &mode.id, self.difficulty)));
            }
            Choice::Back => return Nav::Close,
            Choice::Difficulty => self.difficulty = pick.turn(&Difficulty::ALL, self.difficulty),
        }
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: &Context) {
        let page = marquee(painter, area, "Leaderboard").middle(80, 14);
        let pane = |nth: u16| page.part(nth % 2 * 40, nth / 2 * 7, 40, 7);
        for (nth, mode) in (0..).zip(modes()) {
            let inside = painter.panel(pane(nth), &mode.title, false);
            for (y, (line, ink)) in (0..).zip(top_five::lines(GAME, self.table(mode), None)) {
                painter.text(inside.row(y), &line, ink);
            }
            painter.spot(inside, SCORE, nth.into());
        }
        let inside = painter.panel(pane(modes().count() as u16), "", true);
        painter.menu(inside, &self.rows(), self.cursor);
    }
}
