//! The one door through which state changes: a command goes in, events come out.

use crate::adventure::Adventure;
use crate::cases::Investigation;
use crate::fingerprint::Fingerprint;
use crate::games::Round;
pub use crate::games::arcade::Arcade;
use crate::generated::Generated;
use crate::{Command, Event, Refusal};

/// An adventure, an arcade round or a case, in progress.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Play {
    Adventure(Box<Adventure>),
    Arcade(Box<Arcade>),
    Case(Box<Investigation>),
}

impl From<Adventure> for Play {
    fn from(adventure: Adventure) -> Self {
        Play::Adventure(Box::new(adventure))
    }
}

impl From<Arcade> for Play {
    fn from(arcade: Arcade) -> Self {
        Play::Arcade(Box::new(arcade))
    }
}

impl From<Investigation> for Play {
    fn from(investigation: Investigation) -> Self {
        Play::Case(Box::new(investigation))
    }
}

impl Play {
    /// A rejected command changes nothing and says why.
    pub fn apply(&mut self, command: &Command) -> Result<Vec<Event>, Refusal> {
        self.apply_with(command, &mut Generated::default())
    }

    pub(crate) fn apply_with(
        &mut self,
        command: &Command,
        generated: &mut Generated,
    ) -> Result<Vec<Event>, Refusal> {
        match self {
            Play::Adventure(adventure) => adventure.apply(command, generated),
            Play::Arcade(arcade) => arcade.apply(command, generated),
            Play::Case(investigation) => command.investigate(investigation, generated),
        }
    }

    pub fn adventure(&self) -> Option<&Adventure> {
        match self {
            Play::Adventure(adventure) => Some(adventure),
            Play::Arcade(_) | Play::Case(_) => None,
        }
    }

    /// The generated case in hand, by itself or within an adventure.
    pub fn investigation(&self) -> Option<&Investigation> {
        match self {
            Play::Adventure(adventure) => adventure.progress().cases.current.as_ref(),
            Play::Arcade(_) => None,
            Play::Case(investigation) => Some(investigation),
        }
    }

    /// The round being played, or the one that the last command finished.
    pub fn round(&self) -> Option<&Round> {
        match self {
            Play::Adventure(adventure) => {
                adventure.round().or_else(|| self.investigation()?.round())
            }
            Play::Arcade(arcade) => Some(&arcade.round),
            Play::Case(investigation) => investigation.round(),
        }
    }

    /// For an adventure, its save; for an arcade round, its outcome, score and board;
    /// for a case, its outcome, merit and notebook.
    pub fn state(&self) -> serde_json::Value {
        match self {
            Play::Adventure(adventure) => serde_json::json!(adventure.progress()),
            Play::Arcade(arcade) => {
                let mut state = serde_json::json!(arcade);
                state["outcome"] = serde_json::json!(arcade.round.status());
                state["score"] = arcade.round.score().into();
                state
            }
            Play::Case(investigation) => {
                let mut state = serde_json::json!(investigation);
                state["outcome"] = serde_json::json!(investigation.status());
                state["score"] = investigation.merit().into();
                state
            }
        }
    }

    /// The value by which a replay notices that it has gone astray.
    pub(crate) fn check_value(&self) -> String {
        let mut print = Fingerprint::new();
        if let Some(adventure) = self.adventure() {
            adventure.progress().fingerprint(&mut print);
        }
        if let Some(round) = self.round() {
            round.fingerprint(&mut print);
        }
        if let Some(investigation) = self.investigation() {
            investigation.fingerprint(&mut print);
        }
        format!("{:08x}", print.value() >> 32)
    }
}
