//! A still of a game, as a bot left it a few moves in.

use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{Difficulty, GameKind, Presets, Round, Status};

use crate::canvases::{AnyCanvas, canvas_for};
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
