//! The player's cannon. Moves only say where it is bound, so no flood of keys makes it faster.

use serde::{Deserialize, Serialize};

use super::field::Plan;
use super::{Area, Side};

/// Presses that arrive in a bunch, as over a slow link, are made good up to this many.
const QUEUED_NUDGES: i32 = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cannon {
    pub area: Area,
    /// The side that it runs to until it is stopped.
    pub running: Option<Side>,
    /// Whether it fires whenever it can.
    pub is_firing: bool,
    /// Where its left edge is bound.
    goal: i32,
    /// Ticks until it may take another step.
    rest: u8,
}

impl Cannon {
    pub(super) fn new(plan: &Plan) -> Self {
        Self { area: plan.cannon, running: None, is_firing: false, goal: plan.cannon.x, rest: 0 }
    }

    pub fn is_moving(&self) -> bool {
        self.goal != self.area.x
    }

    /// Where its middle will come to rest.
    pub(crate) fn destination(&self) -> i32 {
        self.goal + self.area.width / 2
    }

    pub(super) fn run(&mut self, side: Side, plan: &Plan) {
        self.head_for(side.sign() * plan.sky.width, plan);
        self.running = Some(side);
    }

    pub(super) fn stop(&mut self) {
        (self.goal, self.running) = (self.area.x, None);
    }

    pub(super) fn let_go(&mut self) {
        self.stop();
        self.is_firing = false;
    }

    pub(super) fn nudge(&mut self, side: Side, plan: &Plan) {
        let ahead = (self.goal - self.area.x) * side.sign();
        let queued = if self.running.is_some() { 0 } else { ahead.max(0) };
        let distance = (queued + plan.nudge).min(QUEUED_NUDGES * plan.nudge);
        self.head_for(self.area.x + side.sign() * distance, plan);
    }

    /// Sends its left edge to the whole step nearest to `x`.
    pub(super) fn head_for(&mut self, x: i32, plan: &Plan) {
        let x = x.clamp(0, plan.sky.width - self.area.width);
        (self.goal, self.running) = ((x + plan.stride / 2) / plan.stride * plan.stride, None);
    }

    pub(super) fn tick(&mut self, plan: &Plan) {
        self.rest = self.rest.saturating_sub(1);
        if self.rest == 0 && self.is_moving() {
            self.area.x += (self.goal - self.area.x).clamp(-plan.stride, plan.stride);
            self.rest = plan.stride_ticks;
        }
    }

    pub(super) fn is_sound(&self, plan: &Plan) -> bool {
        self.area == Area { x: self.area.x, ..plan.cannon }
            && plan.sky.spans(self.area.x)
            && plan.sky.spans(self.goal)
    }
}
