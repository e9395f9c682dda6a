//! One table of scores, whose rows open their replays.

use vindication_core::games::{Difficulty, GameKind};
use vindication_core::save::{Score, Scores};

use super::records::marks_line;
use super::top_five;
use crate::context::Context;
use crate::host::Request;
use crate::input::{BACK, Control, Guide, Intent};
use crate::screens::{Nav, Screen};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row};

pub struct ScoreTable {
    table: (GameKind, &'static str, Difficulty),
    scores: Vec<Score>,
    cursor: Cursor,
}

/// Opens the replay of a table's row.
pub fn watch(row: Option<&Score>, context: &mut Context) -> Nav {
    match row.map(|score| score.replay.clone()) {
        Some(Some(name)) => return Nav::Watch(name),
        Some(None) => context.refuse("That round has no recording."),
        None => {}
    }
    Nav::Stay
}

impl ScoreTable {
    pub fn new(table: (GameKind, &'static str, Difficulty)) -> Self {
        Self { table, scores: Vec::new(), cursor: Cursor(0) }
    }

    fn rows(&self) -> Vec<Row<usize>> {
        let lines = top_five::lines(self.table.0, &self.scores, None).into_iter().enumerate();
        lines.map(|(nth, (line, ink))| Row::new(nth, line.trim_start()).ink(ink)).collect()
    }
}

impl Screen for ScoreTable {
    fn guide(&self) -> Guide {
        const CONTROLS: &[Control] =
            &[Control::CHOOSE, Control::new(&[crate::input::CONFIRM], "watch"), Control::BACK];
        Guide::new(
            "Top five",
            "Choose a row to watch it. Of equal scores the quicker is better.",
            CONTROLS,
        )
    }

    fn refresh(&mut self, _: &mut Context) -> Nav {
        Nav::fetch(Request::Scores, |screen: &mut Self, scores: Scores, _| {
            let (game, mode, difficulty) = screen.table;
            screen.scores = scores.table(game, mode, difficulty).to_vec();
            Nav::Stay
        })
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if *intent == Intent::Act(BACK) {
            return Nav::Close;
        }
        let pick = self.cursor.react(intent, &self.rows());
        watch(pick.and_then(|pick| self.scores.get(pick.choice)), context)
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: &Context) {
        let (game, mode, difficulty) = self.table;
        crate::art::Gallery::default().scene(painter, area, Some(&format!("game-{game}")), "");
        let mode = game.entry().mode(mode).map_or("", |mode| &mode.title);
        let inside = painter.dialog(area.middle(46, 11), &format!("{mode}, {difficulty}"));
        painter.text(inside, "    Name       Score    Time Date", Ink::Dim);
        painter.menu(inside.part(0, 1, u16::MAX, 5), &self.rows(), self.cursor);
        painter.centred(inside.row(7), &marks_line(self.table).unwrap_or_default(), Ink::Cool);
    }
}
