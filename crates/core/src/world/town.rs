//! The format of `town.json`: what the players of a server work towards together.

use schemars::JsonSchema;
use serde::Deserialize;

use super::model::format_types;

format_types! {
    /// The shared town. Only a server reads it.
    pub(crate) struct TownFile {
        /// One for each week, in turn.
        pub goals: Vec<Goal>,
    }

    /// A week's work for everyone. An errand adds 1 to it, and a solved case 2.
    pub struct Goal {
        /// Unique among goals.
        #[schemars(extend("x-defines" = "goal"))]
        pub id: String,
        /// Shown on the notice board, and beside its gauge in every scene.
        #[schemars(extend("x-columns" = 28))]
        pub title: String,
        /// What is to be done, and why. Everyone reads it, so it must not spoil the story.
        #[schemars(extend("x-columns" = 240))]
        pub summary: String,
        /// The place whose scene changes with the stages.
        #[schemars(extend("x-names" = "place"))]
        pub place: String,
        /// How much it takes for each player of the week.
        #[schemars(range(min = 1, max = 1000))]
        pub each: u32,
        /// Gold paid to everyone who helped, once it is done.
        #[serde(default)]
        pub gold: u32,
        /// Experience paid likewise.
        #[serde(default)]
        pub xp: u32,
        /// At least two, evenly spaced: the first is how the week begins, and the last how it ends.
        pub stages: Vec<GoalStage>,
    }

    /// How a goal stands for a part of the way.
    pub struct GoalStage {
        /// The news on the notice board.
        #[schemars(extend("x-columns" = 160))]
        pub text: String,
        /// Shown at the goal's place instead of its own scene.
        #[schemars(extend("x-media" = "scene"))]
        pub scene: Option<String>,
    }
}

impl Goal {
    /// The position of the stage that `done` of `needed` has reached. Only all of it reaches the last.
    pub fn stage_at(&self, done: u64, needed: u64) -> usize {
        let last = self.stages.len().saturating_sub(1) as u64;
        (done.saturating_mul(last) / needed.max(1)).min(last) as usize
    }
}
