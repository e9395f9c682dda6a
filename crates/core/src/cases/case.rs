//! A whole case, in words. It needs no world or generator, so saves and recordings hold it as it is.

use serde::{Deserialize, Serialize};

use super::code::Code;
use super::fact::Fact;
use super::puzzle::{Night, Puzzle};
use super::set::Set;
use crate::games::{Difficulty, GameKind, Setup};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Case {
    /// None for one that was fitted to a player's adventure.
    pub code: Option<Code>,
    pub difficulty: Difficulty,
    /// The ids of its world and its kind of crime.
    pub world: String,
    pub crime: String,
    pub title: String,
    pub opening: String,
    pub place: Named,
    /// The place's picture.
    pub picture: Option<String>,
    pub suspects: Vec<Suspect>,
    pub rooms: Vec<String>,
    pub hours: Vec<String>,
    pub means: Vec<Named>,
    pub traits: Vec<Named>,
    pub puzzle: Puzzle,
    /// Each clue as it is said or found.
    pub texts: Vec<String>,
    /// For each room, what a search finds if there is no trace.
    pub(super) nothing: Vec<String>,
    pub(super) lock: Option<Lock>,
    pub(super) night: Night,
    /// What the culprit did, why, and what they say to it.
    pub deed: String,
    pub motive: String,
    pub confession: String,
    pub(super) chapter: Option<Chapter>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Named {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suspect {
    pub id: String,
    pub name: String,
    pub portrait: Option<String>,
    /// Where they wait to be questioned, which says nothing of the night.
    pub room: usize,
    pub(super) greeting: String,
    pub(super) pressed: String,
    pub(super) more: String,
}

/// A game that must be won, or forced, before a room can be searched.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Lock {
    pub room: usize,
    pub text: String,
    pub game: GameKind,
    pub setup: Setup,
    pub seed: u32,
}

/// What one case shows of the person behind its story.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chapter {
    /// The story's title, and the case's.
    pub story: String,
    pub title: String,
    pub text: String,
    /// Each trait of that night, with the suspects who had it.
    pub traits: Vec<(String, Vec<Named>)>,
    /// The one of those that the text names.
    pub(super) telling_trait: usize,
    /// The id of whoever is behind the story, and of an innocent who fits until the last chapter.
    pub(super) behind: String,
    pub(super) decoy: String,
    pub(super) ending: String,
}

/// "a", "a or b", "a, b or c".
pub(super) fn listed(words: impl Iterator<Item = impl Into<String>>, joint: &str) -> String {
    let words: Vec<String> = words.map(Into::into).collect();
    match &words[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {joint} {last}", most.join(", ")),
        _ => words.concat(),
    }
}

impl Case {
    /// "Veit and Rivka", with `joint` before the last.
    pub fn names(&self, suspects: Set, joint: &str) -> String {
        listed(suspects.iter().map(|who| &self.suspects[who].name), joint)
    }

    /// A fact in the fewest words, as the notebook has it.
    pub fn summary(&self, fact: Fact) -> String {
        let name = |who: usize| &self.suspects[who].name;
        let room = fact.room().map_or("", |room| &self.rooms[room]);
        let hour = fact.hour().map_or("", |hour| &self.hours[hour]);
        let holders = |each: usize| self.names(self.puzzle.traits[each], "or");
        match fact {
            Fact::At { who, .. } => format!("{} was in the {room} at {hour}", name(who)),
            Fact::NotAt { who, .. } => format!("{} was not in the {room} at {hour}", name(who)),
            Fact::With { who, whom, .. } => {
                format!("{} was with {} at {hour}", name(who), name(whom))
            }
            Fact::Alone { who, .. } => format!("{} was alone at {hour}", name(who)),
            Fact::Visited { who, .. } => format!("{} was in the {room} at some hour", name(who)),
            Fact::Never { who, .. } => format!("{} was never in the {room}", name(who)),
            Fact::Count { count: 0, .. } => format!("Nobody was in the {room} at {hour}"),
            Fact::Count { count: 1, .. } => format!("Exactly 1 person was in the {room} at {hour}"),
            Fact::Count { count, .. } => {
                format!("Exactly {count} people were in the {room} at {hour}")
            }
            Fact::Glimpse { r#trait, .. } => {
                format!("{} was in the {room} at {hour}", holders(r#trait))
            }
            Fact::CulpritHas { r#trait } => format!("The culprit is {}", holders(r#trait)),
            Fact::Between { from, to } => {
                format!("It was done at {}", listed(self.hours[from..=to].iter(), "or"))
            }
            Fact::NotMeans { means } => format!("The {} was not used", self.means[means].name),
        }
    }

    /// Whether a case read from a file can be played and drawn.
    pub(crate) fn is_sound(&self) -> bool {
        let puzzle = &self.puzzle;
        let rooms = puzzle.rooms.len();
        let lengths = [
            (self.suspects.len(), puzzle.suspects),
            (self.rooms.len(), rooms),
            (self.nothing.len(), rooms),
            (self.hours.len(), puzzle.hours),
            (self.means.len(), puzzle.means.len()),
            (self.traits.len(), puzzle.traits.len()),
            (self.texts.len(), puzzle.clues.len()),
        ];
        puzzle.is_sound()
            && self.night.fits(puzzle)
            && lengths.iter().all(|(words, things)| words == things)
            && self.suspects.iter().all(|suspect| suspect.room < rooms)
    }
}

impl Chapter {
    /// Whether this chapter leaves someone under suspicion of being behind the story.
    pub(super) fn marks(&self, id: &str) -> bool {
        let holders = self.traits.get(self.telling_trait).map(|(_, holders)| holders);
        holders.into_iter().flatten().any(|holder| holder.id == id)
    }
}
