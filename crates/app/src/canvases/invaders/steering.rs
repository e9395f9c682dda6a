//! From keys and the pointer to moves, in terminals that report releases and in those that do not.

use vindication_core::games::invaders::{Move, Side, View};

use crate::context::Context;
use crate::input::{Action, Control, DOWN, Intent, LEFT, RIGHT};
use crate::settings::Steering;
use crate::ui::Painter;

pub const FIRE: Action = Action::new("invaders.fire", "Space Up w");
pub const NUDGE_LEFT: Action = Action::new("invaders.nudge-left", "z ,");
pub const NUDGE_RIGHT: Action = Action::new("invaders.nudge-right", "x .");

pub const CONTROLS: &[Control] = &[
    Control::new(&[LEFT, RIGHT], "move"),
    Control::new(&[FIRE], "fire"),
    Control::new(&[DOWN], "stop"),
    Control::new(&[NUDGE_LEFT, NUDGE_RIGHT], "nudge"),
];

/// A line for the briefing: how the keys steer in this terminal.
pub fn steering_line(painter: &Painter) -> String {
    let [left, right, stop, nudge_left, nudge_right] =
        [LEFT, RIGHT, DOWN, NUDGE_LEFT, NUDGE_RIGHT].map(|action| painter.key(action));
    match painter.settings.steering {
        _ if painter.key_releases => {
            format!("Steering is by held keys: hold {left} or {right} to move, and let go to stop.")
        }
        Steering::Latched => format!(
            "Steering is latched (see Settings): {left} or {right} runs on until {stop}. \
             {nudge_left} {nudge_right} nudge."
        ),
        Steering::Stepped => {
            format!(
                "Steering is a step per press (see Settings): each {left} or {right} moves one step."
            )
        }
    }
}

#[derive(Default)]
pub struct CannonControls {
    /// The directions whose keys are down, the latest last.
    held: Vec<Side>,
}

impl CannonControls {
    pub fn react(&mut self, view: &View, intent: &Intent, context: &Context) -> Option<Move> {
        match *intent {
            Intent::Act(LEFT) => self.press(Side::Left, view, context),
            Intent::Act(RIGHT) => self.press(Side::Right, view, context),
            Intent::Release(LEFT) => self.release(Side::Left, view),
            Intent::Release(RIGHT) => self.release(Side::Right, view),
            Intent::Act(NUDGE_LEFT) => Some(Move::Nudge(Side::Left)),
            Intent::Act(NUDGE_RIGHT) => Some(Move::Nudge(Side::Right)),
            Intent::Act(DOWN) => {
                self.held.clear();
                Some(Move::Stop)
            }
            // A second key ends the first one's repeat, so a held trigger cannot rely on that.
            Intent::Act(FIRE) if context.key_releases => {
                (!view.cannon.is_firing).then_some(Move::KeepFiring(true))
            }
            Intent::Release(FIRE) => view.cannon.is_firing.then_some(Move::KeepFiring(false)),
            Intent::Act(FIRE) | Intent::Click(_) => Some(Move::Fire),
            Intent::Hover(pointer) => {
                let (column, columns) = (i32::from(pointer.x), i32::from(pointer.width));
                Some(Move::Seek(((2 * column + 1) * view.sky.width / (2 * columns)) as i16))
            }
            _ => None,
        }
    }

    pub fn let_go(&mut self, view: &View) -> Option<Move> {
        self.held.clear();
        let cannon = view.cannon;
        (cannon.is_moving() || cannon.is_firing || cannon.running.is_some()).then_some(Move::LetGo)
    }

    fn press(&mut self, side: Side, view: &View, context: &Context) -> Option<Move> {
        if context.key_releases {
            self.held.retain(|&held| held != side);
            self.held.push(side);
        } else if context.settings.steering == Steering::Stepped {
            return Some(Move::Nudge(side));
        }
        (view.cannon.running != Some(side)).then_some(Move::Run(side))
    }

    /// The other key takes over if it is still down.
    fn release(&mut self, side: Side, view: &View) -> Option<Move> {
        self.held.retain(|&held| held != side);
        let next = self.held.last().map_or(Move::Stop, |&other| Move::Run(other));
        (view.cannon.running == Some(side)).then_some(next)
    }
}
