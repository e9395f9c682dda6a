//! The JSON of a world, as types.
//!
//! The doc comments become the descriptions in the JSON Schemas. The `x-` notes in those schemas
//! tell the loader which strings define an id, name one, name media, or must fit a width.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Gate, Minigame};
use crate::Buffs;

/// Declares parts of the format, which all refuse unknown fields and may all gain new ones.
macro_rules! format_types {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[schemars(extend("x-order" = crate::world::schema::field_names::<Self>()))]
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
        /// A built-in scene's name, or a PNG or scene file in the world's folder.
        #[schemars(extend("x-media" = "scene"))]
        pub scene: Option<String>,
        /// A built-in piece's name, or a sound file in the world's folder.
        #[schemars(extend("x-media" = "music"))]
        pub music: Option<String>,
    }

    /// A point in a picture, in the picture's own units.
    #[derive(Copy)]
    pub struct Spot {
        /// Across, from 0 in the middle.
        #[schemars(range(min = -1000, max = 1000))]
        pub x: i32,
        /// Down, from 0 at the top.
        #[schemars(range(min = -1000, max = 1000))]
        pub y: i32,
    }

    /// A day of the story, or another name for how far it has come.
    pub(crate) struct Day {
        /// Shown above the map.
        #[schemars(extend("x-columns" = 16))]
        pub name: String,
        /// It has come once this holds. The last such day is today.
        pub requires: Option<Gate>,
    }

    /// A two-way short cut between any two places.
    pub(crate) struct Path {
        /// One end.
        #[schemars(extend("x-names" = "place"))]
        pub from: String,
        /// The other end.
        #[schemars(extend("x-names" = "place"))]
        pub to: String,
        /// It can be taken once this holds.
        pub requires: Option<Gate>,
    }

    /// Somewhere to stand. The player moves to a place's parent or children, or along a path.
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
        /// Where it is on the drawn map.
        pub at: Option<Spot>,
        /// The places within it.
        #[serde(default)]
        pub(crate) children: Vec<Place>,
        /// A built-in scene's name, or a PNG or scene file in the world's folder.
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
        /// A built-in portrait's name, or a PNG or portrait file in the world's folder.
        #[schemars(extend("x-media" = "portrait"))]
        pub portrait: Option<String>,
        /// Repeatable games for gold.
        #[serde(default)]
        pub wagers: Vec<Wager>,
        /// Where they go as the story goes on. The last move that has come about counts.
        #[serde(default)]
        pub(crate) moves: Vec<Move>,
        /// What they say when shown a clue. Every one that fits is said.
        #[serde(default)]
        pub(crate) reactions: Vec<Reaction>,
        /// Said when shown a clue to which they have no reaction.
        #[serde(default)]
        pub(crate) shrug: Vec<Line>,
    }

    /// A change of a character's place.
    pub(crate) struct Move {
        /// Their new place. They wait until the player can walk there.
        #[schemars(extend("x-names" = "place"))]
        pub to: String,
        /// They go once this holds.
        pub requires: Gate,
    }

    /// What a character says to a clue.
    pub(crate) struct Reaction {
        /// The items and testimony that bring it.
        #[schemars(extend("x-names" = "clue"))]
        pub to: Vec<String>,
        /// What they say.
        pub lines: Vec<Line>,
        /// They react so once this holds.
        pub requires: Option<Gate>,
    }

    /// What a picture shows, for a player who cannot see it.
    pub(crate) struct Description {
        /// The picture's name or file, exactly as it is given elsewhere.
        pub picture: String,
        /// One sentence.
        #[schemars(extend("x-columns" = 240))]
        pub text: String,
    }

    /// The picture of an item.
    pub(crate) struct ItemPicture {
        /// The item.
        #[schemars(extend("x-names" = "item"))]
        pub item: String,
        /// A built-in scene's name, or a PNG or scene file in the world's folder.
        #[schemars(extend("x-media" = "scene"))]
        pub scene: String,
    }

    /// Keeps a line in the casebook, from where it can be shown like an item.
    pub(crate) struct TestimonyMark {
        /// Unique among testimony and items.
        #[schemars(extend("x-defines" = "testimony"))]
        pub id: String,
        /// Its name in a list. It says what the line is about, and draws no conclusion.
        #[schemars(extend("x-columns" = 30))]
        pub title: String,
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
        /// The topic of the same character from which this one branches.
        #[schemars(extend("x-names" = "dialogue"))]
        pub after: Option<String>,
        /// The answers between which the player decides.
        #[serde(default)]
        pub options: Vec<Answer>,
    }

    /// One option of a decision. It has no cost.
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
        /// The trust that choosing it earns or loses, by character.
        #[serde(default)]
        #[schemars(extend("x-keys" = "character"))]
        pub(crate) trust: BTreeMap<String, i32>,
        /// Offered only while this holds. At least one option has none.
        #[serde(rename = "if")]
        pub(crate) when: Option<Condition>,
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
    #[schemars(extend("x-columns" = 240, "x-line" = true))]
    Plain(String),
    #[non_exhaustive]
    Marked {
        /// The words.
        #[schemars(extend("x-columns" = 240, "x-line" = true))]
        text: String,
        /// A character's id, `you` or `narrator`.
        #[schemars(extend("x-names" = "speaker"))]
        speaker: Option<String>,
        /// The line is shown only if this holds.
        #[serde(rename = "if")]
        when: Option<Condition>,
        /// Keeps the line in the casebook.
        testimony: Option<TestimonyMark>,
    },
}
