//! What the cabinet of 1978 shows while nobody plays: its score table, its best players, and a
//! game that plays itself.

use vindication_core::TICKS_PER_SECOND;
use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{Round, Status};

use super::{GAME, marquee};
use crate::canvases::invaders::draw_score_table;
use crate::canvases::{AnyCanvas, canvas_for};
use crate::context::Context;
use crate::input::CONFIRM;
use crate::screens::arcade::records::Records;
use crate::screens::arcade::terms::Terms;
use crate::screens::arcade::top_five;
use crate::ui::{Cut, Ink, Millis, Painter, Rect};

/// When the best players follow the score table, when the game follows them, and when it ends.
const BEST_AT: Millis = 5000;
const DEMO_AT: Millis = 9000;
const LASTS: Millis = 39_000;
const FRAME: Millis = 50;

pub struct Attract {
    pub terms: Terms,
    since: Millis,
    seen: Millis,
    demo: (Round, Bot, Box<dyn AnyCanvas>),
}

impl Attract {
    pub fn new(terms: Terms, records: &Records, context: &mut Context) -> Option<Self> {
        let (seed, mut canvas) = (context.computer_seed(), canvas_for(GAME));
        canvas.set_best(records.best(terms.table()).unwrap_or(0));
        let demo = (
            Round::new(GAME, &terms.setup(), seed).ok()?,
            Bot::new(GAME, Skill::Careful, seed),
            canvas,
        );
        Some(Self { terms, since: context.now, seen: 0, demo })
    }

    pub fn deadline(&self) -> Millis {
        self.since
            + [BEST_AT, DEMO_AT].into_iter().find(|&at| at > self.seen).unwrap_or(self.seen + FRAME)
    }

    /// Returns whether there is more to show.
    pub fn advance(&mut self, now: Millis) -> bool {
        let (round, bot, _) = &mut self.demo;
        self.seen = now - self.since;
        let due = self.seen.saturating_sub(DEMO_AT) * u64::from(TICKS_PER_SECOND) / 1000;
        while self.seen < LASTS
            && u64::from(round.ticks()) < due
            && round.status() == Status::Playing
        {
            bot.step(round);
        }
        self.seen < LASTS && round.status() == Status::Playing
    }

    pub fn draw(&self, records: &Records, painter: &mut Painter, area: Rect) {
        let (page, invitation) = area.cut_bottom(1);
        match self.seen {
            ..BEST_AT => {
                let below = marquee(painter, page, "1978");
                draw_score_table(painter, below);
            }
            BEST_AT..DEMO_AT => {
                let below = marquee(painter, page, "High scores");
                let inside = painter.panel(below.middle(40, 7), "1978", false);
                for (y, (line, ink)) in
                    (0..).zip(top_five::lines(GAME, records.table(self.terms.table()), None))
                {
                    painter.text(inside.row(y), &line, ink);
                }
            }
            DEMO_AT.. => self.demo.2.draw(&self.demo.0, painter, page),
        }
        painter.forget_targets();
        painter.button(area, CONFIRM);
        painter.centred(invitation, "PUSH 1 OR 2 FOR ONE PLAYER OR TWO", Ink::Accent.bold());
    }
}
