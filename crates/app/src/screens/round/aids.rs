//! What the arcade adds to a round, and a quest or a race goes without: undo, advice, a ghost,
//! and the solution after giving up.

use std::collections::VecDeque;

use serde_json::Value;
use vindication_core::games::{GameKind, Round, Status};
use vindication_core::replay::Timeline;
use vindication_core::{Arcade, Play, bots};

use crate::canvases::{AnyCanvas, canvas_for};
use crate::input::{ADVISE, Action, Control, Typing};
use crate::ui::Millis;

const UNDO: Action = Action::new("undo", "z Delete");
const UNDO_WHILE_TYPING: Action = Action::new("undo-while-typing", "- Delete");
const ADVISING: Control = Control::new(&[ADVISE], "hint");
/// A long solution is shown faster, so that none takes much more than this.
const SOLUTION_LASTS: Millis = 6000;
const SLOWEST_MOVE: Millis = 450;
const QUICKEST_MOVE: Millis = 33;

#[derive(Default)]
pub struct Aids {
    /// Replaces the line about a fine win.
    pub goal: Option<String>,
    /// The best score so far.
    pub best: Option<u32>,
    pub ghost: Option<Ghost>,
    /// Whether moves can be taken back, and advice asked for.
    pub allows_help: bool,
    /// On a server it would let a ranked board be tried out in another window.
    pub shows_seed: bool,
}

pub fn undoing(canvas: &dyn AnyCanvas) -> Control {
    const WHILE_TYPING: Control = Control::new(&[UNDO_WHILE_TYPING], "undo");
    const OTHERWISE: Control = Control::new(&[UNDO], "undo");
    if canvas.typing() == Typing::None { OTHERWISE } else { WHILE_TYPING }
}

pub fn is_undo(action: Action) -> bool {
    [UNDO, UNDO_WHILE_TYPING].contains(&action)
}

/// The keys that ask for help in a game.
pub fn controls(game: GameKind, canvas: &dyn AnyCanvas, has_advice: bool) -> Vec<Control> {
    has_advice
        .then_some(ADVISING)
        .into_iter()
        .chain(game.has_undo().then(|| undoing(canvas)))
        .collect()
}

/// A recorded round, kept level in time with the one that races it.
pub struct Ghost {
    timeline: Timeline,
    pub final_score: u32,
}

impl Ghost {
    /// `None` unless the recording is of an arcade round in real time.
    pub fn of(mut timeline: Timeline) -> Option<Self> {
        timeline.seek(timeline.steps());
        let final_score =
            Some(timeline.play()).filter(|play| Self::can_race(play))?.round()?.score();
        timeline.seek(0);
        Some(Self { timeline, final_score })
    }

    pub fn can_race(play: &Play) -> bool {
        matches!(play, Play::Arcade(arcade) if arcade.game.pace() == vindication_core::games::Pace::RealTime)
    }

    pub fn arcade(&self) -> &Arcade {
        let Play::Arcade(arcade) = self.timeline.play() else { unreachable!("it was checked") };
        arcade
    }

    /// Brings it to a tick, and returns its round unless that is over.
    pub fn at(&mut self, ticks: u32) -> Option<&Round> {
        if self.arcade().round().ticks() > ticks {
            self.timeline.seek(0);
        }
        while self.arcade().round().ticks() < ticks {
            self.timeline.step()?;
        }
        Some(self.arcade().round()).filter(|round| round.status() == Status::Playing)
    }
}

/// A copy of a round that was given up, being played to its end.
pub struct Solution {
    pub round: Round,
    pub canvas: Box<dyn AnyCanvas>,
    moves: VecDeque<Value>,
    pace: Millis,
    next_at: Millis,
}

impl Solution {
    pub fn of(arcade: &Arcade, now: Millis) -> Option<Self> {
        let (round, moves) = bots::solution(arcade)?;
        let pace =
            (SOLUTION_LASTS / moves.len().max(1) as Millis).clamp(QUICKEST_MOVE, SLOWEST_MOVE);
        let canvas = canvas_for(arcade.game);
        Some(Self { round, canvas, moves: moves.into(), pace, next_at: now + pace })
    }

    pub fn deadline(&self) -> Option<Millis> {
        (!self.moves.is_empty()).then_some(self.next_at)
    }

    pub fn advance(&mut self, now: Millis) {
        while now >= self.next_at
            && let Some(action) = self.moves.pop_front()
        {
            if let Ok(cues) = self.round.play(&action) {
                self.canvas.observe(&self.round, &cues, now);
                self.next_at = now + self.pace;
            }
        }
    }
}
