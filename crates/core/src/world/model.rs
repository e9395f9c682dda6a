//! The JSON of a world, as types.
//!
//! The doc comments become the descriptions in the JSON Schemas. The `x-` notes in those schemas
//! tell the loader which strings define an id, name one, name media, or must fit a width.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Gate, Minigame};
use crate::Buffs;

/// Declares parts of the format, which all refuse unknown fields and may all gain new ones.
macro_rules! format_types {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        $item
    )*};
}
pub(super) use format_types;

format_types! {
    /// A goal that, once reached, tells its epilogue. Play goes on afterwards.
    pub struct Ending {
        /// Unique among endings.
        #[schemars(extend("x-defines" = "ending"))]
        pub id: String,
        /// Shown above the epilogue.
        #[schemars(extend("x-columns" = 40))]
        pub title: String,
        /// The ending is reached when this first holds.
        pub(crate) requires: Gate,
        /// The epilogue.
        pub(crate) text: Vec<Line>,
        /// A built-in scene's name, or a scene file in the world's folder.
        #[schemars(extend("x-media" = "scene"))]
        pub scene: Option<String>,
        /// A built-in piece's name, or a sound file in the world's folder.
        #[schemars(extend("x-media" = "music"))]
        pub music: Option<String>,
    }

    /// Somewhere to stand. The player moves only to a place's parent or children.
    pub struct Place {
        /// Unique among places.
        #[schemars(extend("x-defines" = "place"))]
        pub id: String,
        /// Shown on the map.
        #[schemars(extend("x-columns" = 20))]
        pub name: String,
        /// Shown on arrival.
        #[schemars(extend("x-columns" = 160))]
        pub description: String,
        /// Guards entering the place, from either side.
        pub(crate) requires: Option<Gate>,
        /// What the player is told while it is shut; by default, what the gate lacks.
        #[schemars(extend("x-columns" = 160))]
        pub barred: Option<String>,
        /// The places within it.
        #[serde(default)]
        pub(crate) children: Vec<Place>,
        /// A built-in scene's name, or a scene file in the world's folder.
        #[schemars(extend("x-media" = "scene"))]
        pub scene: Option<String>,
        /// A built-in piece's name, or a sound file in the world's folder. Children inherit it.
        #[schemars(extend("x-media" = "music"))]
        pub music: Option<String>,
    }

    /// Someone to talk to.
    pub struct Character {
        /// Unique among characters.
        #[schemars(extend("x-defines" = "character"))]
        pub id: String,
        /// Shown when they speak.
        #[schemars(extend("x-columns" = 24))]
        pub name: String,
        /// The place where they are.
        #[schemars(extend("x-names" = "place"))]
        pub location: String,
        /// Shown beside their portrait.
        #[schemars(extend("x-columns" = 160))]
        pub description: String,
        /// Said when the player comes to talk.
        pub(crate) greeting: Vec<Line>,
        /// They are absent until this holds.
        pub(crate) requires: Option<Gate>,
        /// Items with a price. Whoever sells also buys, at half the price.
        #[serde(default)]
        #[schemars(extend("x-names" = "item"))]
        pub sells: Vec<String>,
        /// A built-in portrait's name, or a portrait file in the world's folder.
        #[schemars(extend("x-media" = "portrait"))]
        pub portrait: Option<String>,
        /// Repeatable games for gold.
        #[serde(default)]
        pub wagers: Vec<Wager>,
    }

    /// A game for gold, which can be played again and again.
    pub struct Wager {
        /// Unique among wagers.
        #[schemars(extend("x-defines" = "wager"))]
        pub id: String,
        /// Shown among the character's topics.
        #[schemars(extend("x-columns" = 40))]
        pub title: String,
        /// The gold that is won or lost.
        pub stake: u32,
        /// The game to win.
        pub(crate) minigame: Minigame,
        /// Said before the game.
        pub(crate) offer: Vec<Line>,
        /// Said when the player wins.
        pub(crate) won: Vec<Line>,
        /// Said when the player loses.
        pub(crate) lost: Vec<Line>,
        /// Offered only while this holds.
        #[serde(rename = "if")]
        pub(crate) when: Option<Condition>,
    }

    /// A task from a character: either `location` and `minigame`, or `steps`.
    pub struct Quest {
        /// Unique among quests.
        #[schemars(extend("x-defines" = "quest"))]
        pub id: String,
        /// Shown in the offer and the journal.
        #[schemars(extend("x-columns" = 40))]
        pub title: String,
        /// The character who offers it and takes it back.
        #[schemars(extend("x-names" = "character"))]
        pub giver: String,
        /// What to do, in a sentence.
        #[schemars(extend("x-columns" = 70))]
        pub summary: String,
        /// Where the minigame is played, for a quest of one step.
        #[schemars(extend("x-names" = "place"))]
        pub(crate) location: Option<String>,
        /// The game to win, for a quest of one step.
        pub(crate) minigame: Option<Minigame>,
        /// Stages, done in order.
        #[serde(default)]
        pub(crate) steps: Vec<Step>,
        /// The giver's lines when offering it.
        pub(crate) offer: Vec<Line>,
        /// The giver's lines while it is active.
        #[serde(default)]
        pub(crate) reminder: Vec<Line>,
        /// The giver's lines when it is handed in.
        pub(crate) thanks: Vec<Line>,
        /// It is offered once this holds.
        pub(crate) requires: Option<Gate>,
        /// Paid once, when it is handed in.
        #[serde(default)]
        pub reward: Reward,
    }

    /// One stage of a quest: a minigame, a talk, a search, an item presented, or `any` of several.
    pub struct Step {
        /// The "Next" line: where to go, never the answer.
        #[schemars(extend("x-columns" = 70))]
        pub summary: String,
        /// Told before the step.
        #[serde(default)]
        pub(crate) prompt: Vec<Line>,
        /// Told after the step.
        #[serde(default)]
        pub(crate) lines: Vec<Line>,
        /// Paid when the step is done. An alternative has none of its own.
        pub reward: Option<Reward>,
        /// Where the minigame is played.
        #[schemars(extend("x-names" = "place"))]
        pub(crate) location: Option<String>,
        /// The game to win.
        pub(crate) minigame: Option<Minigame>,
        /// The character to talk to.
        #[schemars(extend("x-names" = "character"))]
        pub(crate) talk: Option<String>,
        /// The place to search.
        #[schemars(extend("x-names" = "place"))]
        pub(crate) search: Option<String>,
        /// The item that the player must pick and present.
        #[schemars(extend("x-names" = "item"))]
        pub(crate) present: Option<String>,
        /// The character to present it to.
        #[schemars(extend("x-names" = "character"))]
        pub(crate) to: Option<String>,
        /// Said when the player presents the wrong item.
        #[serde(default)]
        pub(crate) rebuff: Vec<Line>,
        /// Alternatives, any one of which will do.
        #[serde(default)]
        pub(crate) any: Vec<Step>,
        /// What saves call this step; given by the loader.
        #[serde(skip)]
        pub(crate) key: String,
    }

    /// A topic to ask a character about. With `options` it is a decision, made once and for good.
    pub struct Dialogue {
        /// Unique among dialogues.
        #[schemars(extend("x-defines" = "dialogue"))]
        pub id: String,
        /// Whom to ask.
        #[schemars(extend("x-names" = "character"))]
        pub character: String,
        /// Shown in the list of things to say.
        #[schemars(extend("x-columns" = 40))]
        pub topic: String,
        /// What they say.
        pub(crate) lines: Vec<Line>,
        /// The topic appears once this holds.
        pub(crate) requires: Option<Gate>,
        /// The topic is offered only while this holds. A decision cannot have one.
        #[serde(rename = "if")]
        pub(crate) when: Option<Condition>,
        /// The answers between which the player decides.
        #[serde(default)]
        pub options: Vec<Answer>,
    }

    /// One option of a decision. It has no gate and no cost.
    pub struct Answer {
        /// Unique within its dialogue; conditions call it `DIALOGUE.OPTION`.
        #[schemars(extend("x-defines" = "option"))]
        pub id: String,
        /// What the player says or does.
        #[schemars(extend("x-columns" = 40))]
        pub text: String,
        /// What follows.
        pub(crate) reply: Vec<Line>,
        /// Paid for choosing it.
        #[serde(default)]
        pub reward: Reward,
    }

    /// Something to carry. One that a gate or a step names is a keepsake, and is never lost.
    pub struct Item {
        /// Unique among items.
        #[schemars(extend("x-defines" = "item"))]
        pub id: String,
        /// Shown in the inventory.
        #[schemars(extend("x-columns" = 24))]
        pub name: String,
        /// Shown when it is selected.
        #[schemars(extend("x-columns" = 160))]
        pub description: String,
        /// Where it is worn; its buffs count while it is.
        pub slot: Option<Slot>,
        /// Its buffs count for one game, which uses it up.
        #[serde(default)]
        pub consumable: bool,
        /// Gold in a shop. A keepsake has none.
        pub price: Option<u32>,
        /// What it adds to the player's totals.
        #[serde(default)]
        pub buffs: Buffs,
        /// Lists it in the journal's evidence.
        #[serde(default)]
        pub evidence: bool,
    }

    /// What the player is given.
    pub struct Reward {
        /// Money.
        #[serde(default)]
        pub gold: u32,
        /// Experience.
        #[serde(default)]
        pub xp: u32,
        /// One of each item listed.
        #[serde(default)]
        #[schemars(extend("x-names" = "item"))]
        pub items: Vec<String>,
    }
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Slot {
    Hand,
    Body,
    Charm,
}

impl Slot {
    pub const ALL: &[Slot] = &[Slot::Hand, Slot::Body, Slot::Charm];
}

impl std::fmt::Display for Slot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// Something said or narrated: plain text, or text with a speaker or a condition.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[non_exhaustive]
pub(crate) enum Line {
    #[schemars(extend("x-columns" = 240))]
    Plain(String),
    #[non_exhaustive]
    Marked {
        /// The words.
        #[schemars(extend("x-columns" = 240))]
        text: String,
        /// A character's id, `you` or `narrator`.
        #[schemars(extend("x-names" = "speaker"))]
        speaker: Option<String>,
        /// The line is shown only if this holds.
        #[serde(rename = "if")]
        when: Option<Condition>,
    },
}

/// What a step, or one of its alternatives, asks of the player.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Deed<'a> {
    Win { place: &'a str, minigame: &'a Minigame },
    Talk { character: &'a str },
    Search { place: &'a str },
    Present { item: &'a str, character: &'a str },
}

impl<'a> Deed<'a> {
    /// Whom it is done with.
    pub fn character(self) -> Option<&'a str> {
        match self {
            Deed::Talk { character } | Deed::Present { character, .. } => Some(character),
            Deed::Win { .. } | Deed::Search { .. } => None,
        }
    }
}

impl Step {
    /// The ways to do this step: its alternatives, or itself.
    pub(crate) fn ways(&self) -> impl Iterator<Item = (&Step, Deed<'_>)> {
        let ways = if self.any.is_empty() { std::slice::from_ref(self) } else { &self.any };
        ways.iter().filter_map(|way| Some((way, way.deed()?)))
    }

    /// `None` unless the step's fields ask for exactly one thing.
    pub(crate) fn deed(&self) -> Option<Deed<'_>> {
        match (&self.location, &self.minigame, &self.talk, &self.search, &self.present, &self.to) {
            (Some(place), Some(minigame), None, None, None, None) => {
                Some(Deed::Win { place, minigame })
            }
            (None, None, Some(character), None, None, None) => Some(Deed::Talk { character }),
            (None, None, None, Some(place), None, None) => Some(Deed::Search { place }),
            (None, None, None, None, Some(item), Some(character)) => {
                Some(Deed::Present { item, character })
            }
            _ => None,
        }
    }
}
