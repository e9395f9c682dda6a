//! A still of a game, as a bot left it a few moves in.

use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{Difficulty, GameKind, Presets, Round, Setup, Status};

use crate::canvases::{AnyCanvas, canvas_for};
use crate::context::Context;
use crate::host::{Answer, Ticket};
use crate::ui::{Painter, Rect};

const SEED: u64 = 1611;

pub struct Preview {
    round: Round,
    canvas: Box<dyn AnyCanvas>,
}

impl Preview {
    pub fn of(game: GameKind) -> Option<Self> {
        let setup = Presets::built_in().setup(game, Difficulty::Normal);
        let (mut round, canvas) = (Round::new(game, &setup, SEED).ok()?, canvas_for(game));
        let mut bot = Bot::new(game, Skill::Careful, SEED);
        for _ in 0..canvas.preview_steps() {
            let mut next = round.clone();
            bot.step(&mut next);
            if next.status() != Status::Playing {
                break;
            }
            round = next;
        }
        Some(Self { round, canvas })
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        self.canvas.preview(&self.round, painter, area);
    }
}

/// The opening of whichever setup was wanted last. One is made at a time, so that running down a
/// list makes few.
#[derive(Default)]
pub struct LatestPreview {
    wanted: Option<(GameKind, Setup)>,
    shown: Option<(Setup, Option<Preview>)>,
    making: Option<Ticket<(Setup, Option<Preview>)>>,
}

impl LatestPreview {
    pub fn want(&mut self, game: GameKind, setup: Setup, context: &mut Context) {
        self.wanted = Some((game, setup.clone()));
        if self.making.is_none() && self.shown.as_ref().is_none_or(|shown| shown.0 != setup) {
            self.making = Some(context.compute(move || {
                let round = Round::new(game, &setup, SEED).ok();
                (setup, round.map(|round| Preview { round, canvas: canvas_for(game) }))
            }));
        }
    }

    pub fn receive(&mut self, answer: &mut Answer, context: &mut Context) {
        if let Some((made, (game, setup))) = answer.take(&mut self.making).zip(self.wanted.clone())
        {
            self.shown = Some(made);
            self.want(game, setup, context);
        }
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        if let Some((_, Some(preview))) = &self.shown {
            preview.draw(painter, area);
        }
    }
}
