//! The things that a clue can say. docs/cases.md defines each.

use serde::{Deserialize, Serialize};

use super::set::Set;

/// Suspects, rooms, traits and means are positions in the case's lists, and hours count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fact {
    At { who: usize, hour: usize, room: usize },
    NotAt { who: usize, hour: usize, room: usize },
    With { who: usize, whom: usize, hour: usize },
    Alone { who: usize, hour: usize },
    Visited { who: usize, room: usize },
    Never { who: usize, room: usize },
    Count { room: usize, hour: usize, count: usize },
    Glimpse { r#trait: usize, room: usize, hour: usize },
    CulpritHas { r#trait: usize },
    Between { from: usize, to: usize },
    NotMeans { means: usize },
}

impl Fact {
    /// The suspects whom it names.
    pub fn names(self) -> Set {
        match self {
            Fact::With { who, whom, .. } => Set::of(who) | Set::of(whom),
            Fact::At { who, .. }
            | Fact::NotAt { who, .. }
            | Fact::Alone { who, .. }
            | Fact::Visited { who, .. }
            | Fact::Never { who, .. } => Set::of(who),
            _ => Set::EMPTY,
        }
    }

    pub fn hour(self) -> Option<usize> {
        match self {
            Fact::At { hour, .. }
            | Fact::NotAt { hour, .. }
            | Fact::With { hour, .. }
            | Fact::Alone { hour, .. }
            | Fact::Count { hour, .. }
            | Fact::Glimpse { hour, .. } => Some(hour),
            _ => None,
        }
    }

    pub fn room(self) -> Option<usize> {
        match self {
            Fact::At { room, .. }
            | Fact::NotAt { room, .. }
            | Fact::Visited { room, .. }
            | Fact::Never { room, .. }
            | Fact::Count { room, .. }
            | Fact::Glimpse { room, .. } => Some(room),
            _ => None,
        }
    }
}

/// A fact and where it comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clue {
    pub fact: Fact,
    /// The suspect who says it; none for a trace, which is always true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<usize>,
    /// Whether it is said only once the contradiction has been put to someone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub held_back: bool,
}
