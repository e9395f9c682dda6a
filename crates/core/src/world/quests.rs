//! The parts of the format that make a quest.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::model::format_types;
use super::{Condition, Gate, Line, Minigame, Reward};
use crate::Buffs;

format_types! {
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
        /// The trust that handing it in earns or loses, by character.
        #[serde(default)]
        #[schemars(extend("x-keys" = "character"))]
        pub(crate) trust: BTreeMap<String, i32>,
        /// The story does not wait for it, so the Next line prefers the others.
        #[serde(default)]
        pub side: bool,
    }

    /// One stage of a quest: a minigame, a talk, a search, a clue shown, a puzzle, or `any` of several.
    pub struct Step {
        /// The "Next" line: where to go, never the answer.
        #[schemars(extend("x-columns" = 70))]
        pub summary: String,
        /// The "Next" line in Detective, where working out whom to see or where to go is the task.
        #[schemars(extend("x-columns" = 70))]
        pub question: Option<String>,
        /// A nudge, then a plainer one. The third hint is the answer, which needs no writing.
        #[serde(default)]
        #[schemars(extend("x-columns" = 240))]
        pub(crate) hints: Vec<String>,
        /// Told before the step.
        #[serde(default)]
        pub(crate) prompt: Vec<Line>,
        /// Told after the step.
        #[serde(default)]
        pub(crate) lines: Vec<Line>,
        /// Paid when the step is done. An alternative has none of its own.
        pub reward: Option<Reward>,
        /// Where the minigame is played, or the shortcut taken.
        #[schemars(extend("x-names" = "place"))]
        pub(crate) location: Option<String>,
        /// The game to win.
        pub(crate) minigame: Option<Minigame>,
        /// How the game looks here.
        pub(crate) dress: Option<Dress>,
        /// Makes an alternative a shortcut, which takes this much gold in place of a game.
        pub cost: Option<u32>,
        /// Makes an alternative a shortcut, for a player whose totals are at least these.
        pub needs: Option<Buffs>,
        /// Makes an alternative a shortcut, which is offered only while this holds.
        #[serde(rename = "if")]
        pub(crate) when: Option<Condition>,
        /// The puzzle to solve. It opens when this step is reached.
        #[schemars(extend("x-names" = "puzzle"))]
        pub(crate) solve: Option<String>,
        /// The character to talk to.
        #[schemars(extend("x-names" = "character"))]
        pub(crate) talk: Option<String>,
        /// The place to search.
        #[schemars(extend("x-names" = "place"))]
        pub(crate) search: Option<String>,
        /// The item or testimony that the player must pick and present.
        #[schemars(extend("x-names" = "clue"))]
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

    /// How a quest's game looks, where the game's own look would not fit the story.
    pub struct Dress {
        /// The picture behind the game's pieces.
        #[schemars(extend("x-media" = "scene"))]
        pub scene: Option<String>,
        /// What the things to be found are called: "Pots", in place of minesweeper's "Kegs".
        #[schemars(extend("x-columns" = 10))]
        pub pieces: Option<String>,
        /// Up to three lines on how to play, in place of the game's own.
        #[serde(default)]
        #[schemars(extend("x-columns" = 74))]
        pub briefing: Vec<String>,
    }
}

/// What a step, or one of its alternatives, asks of the player.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Deed<'a> {
    Win { place: &'a str, minigame: &'a Minigame },
    Talk { character: &'a str },
    Search { place: &'a str },
    Present { item: &'a str, character: &'a str },
    Solve { puzzle: &'a str },
    Shortcut { place: &'a str },
}

impl<'a> Deed<'a> {
    /// Whom it is done with.
    pub fn character(self) -> Option<&'a str> {
        match self {
            Deed::Talk { character } | Deed::Present { character, .. } => Some(character),
            _ => None,
        }
    }

    /// Where it is done, if that is fixed.
    pub(crate) fn place(self) -> Option<&'a str> {
        match self {
            Deed::Win { place, .. } | Deed::Search { place } | Deed::Shortcut { place } => {
                Some(place)
            }
            _ => None,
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
        let fields =
            (&self.location, &self.minigame, &self.talk, &self.search, &self.present, &self.to);
        let has_terms = self.cost.is_some() || self.needs.is_some() || self.when.is_some();
        match (fields, &self.solve, has_terms) {
            ((None, None, None, None, None, None), Some(puzzle), false) => {
                return Some(Deed::Solve { puzzle });
            }
            ((Some(place), None, None, None, None, None), None, true) => {
                return Some(Deed::Shortcut { place });
            }
            (_, None, false) => {}
            _ => return None,
        }
        match fields {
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

/// Turns the short form into one step, and names each step by what it asks.
pub(super) fn spell_out_steps(quest: &mut Quest) {
    if quest.steps.is_empty() {
        let (location, minigame) = (quest.location.clone(), quest.minigame.clone());
        quest.steps.push(Step {
            summary: quest.summary.clone(),
            location,
            minigame,
            ..Step::default()
        });
    }
    let mut repeats = BTreeMap::new();
    for step in &mut quest.steps {
        let asks = match step.ways().next().map(|(_, deed)| deed) {
            Some(Deed::Win { place, .. }) => format!("win:{place}"),
            Some(Deed::Talk { character }) => format!("talk:{character}"),
            Some(Deed::Search { place }) => format!("search:{place}"),
            Some(Deed::Present { item, character }) => format!("present:{item}:{character}"),
            Some(Deed::Solve { puzzle }) => format!("solve:{puzzle}"),
            Some(Deed::Shortcut { place }) => format!("shortcut:{place}"),
            None => String::new(),
        };
        let times = *repeats.entry(asks.clone()).and_modify(|times| *times += 1).or_insert(1);
        step.key = if times == 1 { asks } else { format!("{asks}#{times}") };
    }
}
