//! The parts of the format that no gate can depend on: events, errands and achievements.

use schemars::JsonSchema;
use serde::Deserialize;

use super::model::format_types;
use super::{Condition, Line, Minigame, Reward};

format_types! {
    /// Something that may happen on arriving at a place. The player can always walk on.
    pub struct Encounter {
        /// Unique among events.
        #[schemars(extend("x-defines" = "event"))]
        pub id: String,
        /// Shown above it.
        #[schemars(extend("x-columns" = 40))]
        pub title: String,
        /// What happens.
        pub(crate) lines: Vec<Line>,
        /// It can happen only while this holds.
        #[serde(rename = "if")]
        pub(crate) when: Option<Condition>,
        /// How often, against the others; 1 by default.
        pub(crate) weight: Option<u32>,
        /// Only when the last step of a walk enters or leaves one of these, where it is pictured.
        #[serde(default)]
        #[schemars(extend("x-names" = "place"))]
        pub places: Vec<String>,
        /// Only once in a player's life.
        #[serde(default)]
        pub(crate) once: bool,
        /// What the player can do about it.
        pub choices: Vec<Response>,
    }

    /// One thing to do about an event.
    pub struct Response {
        /// What the player does.
        #[schemars(extend("x-columns" = 40))]
        pub text: String,
        /// Gold paid for choosing it.
        #[serde(default)]
        pub cost: u32,
        /// Offered only while this holds.
        #[serde(rename = "if")]
        pub(crate) when: Option<Condition>,
        /// One of these is drawn.
        pub(crate) outcomes: Vec<Outcome>,
    }

    /// How a choice can turn out.
    pub(crate) struct Outcome {
        /// How often, against the others; 1 by default.
        pub(crate) weight: Option<u32>,
        /// What happens.
        pub(crate) lines: Vec<Line>,
        /// What is gained; never a keepsake.
        #[serde(default)]
        pub reward: Reward,
        /// Gold lost, as far as the player has it.
        #[serde(default)]
        pub(crate) loss: u32,
    }

    /// The pattern of a repeatable quest. `{place}` and `{giver}` in its texts become names.
    pub(crate) struct ErrandTemplate {
        /// Unique among errands.
        #[schemars(extend("x-defines" = "errand"))]
        pub id: String,
        /// Shown in the journal.
        #[schemars(extend("x-columns" = 40))]
        pub title: String,
        /// What to do, in a sentence.
        #[schemars(extend("x-columns" = 70))]
        pub summary: String,
        /// The characters who may ask it.
        #[schemars(extend("x-names" = "character"))]
        pub(crate) givers: Vec<String>,
        /// The places where it may be played.
        #[schemars(extend("x-names" = "place"))]
        pub places: Vec<String>,
        /// The game to win. Its difficulty is fitted to the player's record.
        pub(crate) minigame: Minigame,
        /// The giver's lines when asking.
        pub(crate) offer: Vec<Line>,
        /// The giver's lines when it is handed in.
        pub(crate) thanks: Vec<Line>,
        /// Paid at normal difficulty; easy pays a quarter less and hard half as much again.
        pub reward: Reward,
        /// Offered only while this holds.
        #[serde(rename = "if")]
        pub(crate) when: Option<Condition>,
    }

    /// A game that is the same for everyone on a date.
    pub(crate) struct Daily {
        /// Shown among the things to do.
        #[schemars(extend("x-columns" = 40))]
        pub title: String,
        /// Told before the game.
        pub(crate) lines: Vec<Line>,
        /// Paid for the first win of each day.
        pub reward: Reward,
        /// Offered only while this holds.
        #[serde(rename = "if")]
        pub(crate) when: Option<Condition>,
    }

    /// A feat worth telling of.
    pub struct Achievement {
        /// Unique among achievements.
        #[schemars(extend("x-defines" = "achievement"))]
        pub id: String,
        /// Its name.
        #[schemars(extend("x-columns" = 40))]
        pub title: String,
        /// What earns it.
        #[schemars(extend("x-columns" = 160))]
        pub description: String,
        /// It is earned when this first holds.
        #[serde(rename = "if")]
        pub(crate) when: Condition,
    }
}
