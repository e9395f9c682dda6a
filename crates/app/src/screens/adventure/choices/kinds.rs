//! What the player can attend to, and what a row of the dialogue pane can stand for.

use vindication_core::adventure::{Adventure, Lead};
use vindication_core::{Command, Contest};

use crate::screens::adventure::map::is_placed;

/// What the player is attending to. Each belongs to one of the three modes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Focus {
    Map,
    Company,
    Tasks,
    /// A random event, met on arriving.
    Encounter,
    /// A talk with the character of this id.
    With(String, Subject),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    Anything,
    Offer(String),
    Decision(String),
    Buying,
    Selling,
    /// The topics that branch from the one with this id.
    Branch(String),
}

/// The titles of the three modes, with the focus that each begins in.
pub const MODES: [(&str, Focus); 3] =
    [("Navigate", Focus::Map), ("Talk", Focus::Company), ("Quests", Focus::Tasks)];

impl Focus {
    pub fn mode(&self) -> usize {
        match self {
            Focus::Map | Focus::Encounter => 0,
            Focus::Company | Focus::With(..) => 1,
            Focus::Tasks => 2,
        }
    }

    /// What matters most where the player stands.
    pub fn fitting(adventure: &Adventure) -> Focus {
        let here = adventure.leads().iter().filter(|lead| lead.place == adventure.here());
        // A deduction is here wherever the player is, so anything else comes before it.
        let is_anywhere = |lead: &&Lead| !is_placed(lead, adventure) && !lead.is_hidden;
        match here.min_by_key(is_anywhere) {
            _ if adventure.encounter().is_some() => Focus::Encounter,
            Some(lead) if lead.character.is_some() => Focus::Company,
            Some(lead) if is_anywhere(&lead) && adventure.company().next().is_some() => {
                Focus::Company
            }
            Some(_) => Focus::Tasks,
            None => Focus::Map,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Choice {
    Do(Command),
    Turn(Subject),
    /// Lists the clues, to show one to whoever the player is with.
    Show,
    /// Asks for a hint on the present step of this quest.
    HintOn(String),
    Brief(Contest),
    /// Makes a quest the next step, and goes there.
    Pursue(Option<String>),
    Walk(usize),
    /// Lists the tasks here, for the player to pick a way.
    Weigh,
    /// Opens the generated cases.
    Cases,
    Leave,
}
