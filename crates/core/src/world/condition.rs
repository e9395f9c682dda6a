//! Conditions, and the one evaluator that play and the checker share.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

/// A test of the player's progress.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub(crate) enum Condition {
    /// The quest was handed in.
    Done(#[schemars(extend("x-names" = "quest"))] String),
    /// The player has the item, or the testimony.
    Has(#[schemars(extend("x-names" = "clue"))] String),
    /// The decision was made this way: `DIALOGUE.OPTION`.
    Chose(#[schemars(extend("x-names" = "option"))] String),
    /// The puzzle was solved.
    Solved(#[schemars(extend("x-names" = "puzzle"))] String),
    /// Every one of these holds.
    All(Vec<Condition>),
    /// At least one of these holds.
    Any(Vec<Condition>),
    /// This does not hold. Not allowed in a `requires`.
    Not(Box<Condition>),
    /// The quest is accepted and not yet handed in. Not allowed in a `requires`.
    Active(#[schemars(extend("x-names" = "quest"))] String),
    /// Each tally is at least its number. Not allowed in a `requires`.
    Reached(#[schemars(extend("x-keys" = "tally", "x-known" = TALLIES))] BTreeMap<String, u32>),
}

impl Default for Condition {
    fn default() -> Self {
        Condition::All(Vec::new())
    }
}

/// A condition that never turns false: only `done`, `has`, `chose`, `solved`, `all` and `any`.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[schemars(extend("x-gate" = true))]
pub(crate) struct Gate(pub Condition);

/// What `reached` can read, besides `wins.GAME`, `losses.GAME`, `fine.GAME`, `slips.PUZZLE` and
/// `trust.CHARACTER`.
pub(crate) const TALLIES: &[&str] = &[
    "gold",
    "level",
    "quests",
    "places",
    "topics",
    "endings",
    "events",
    "errands",
    "wagers",
    "streak",
    "rebuffs",
    "wins",
    "losses",
    "fine",
    "slips",
    "hints",
    "standing",
    "shortcuts",
    "shown",
];

/// What conditions read.
pub(crate) trait Facts {
    fn done(&self, quest: &str) -> bool;
    fn has(&self, item: &str) -> bool;
    fn chose(&self, option: &str) -> bool;
    fn solved(&self, puzzle: &str) -> bool;
    fn active(&self, quest: &str) -> bool;
    fn tally(&self, name: &str) -> u32;

    fn passes(&self, gate: &Option<Gate>) -> bool {
        gate.as_ref().is_none_or(|gate| self.holds(&gate.0))
    }

    fn allows(&self, when: &Option<Condition>) -> bool {
        when.as_ref().is_none_or(|condition| self.holds(condition))
    }

    fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Done(quest) => self.done(quest),
            Condition::Has(item) => self.has(item),
            Condition::Chose(option) => self.chose(option),
            Condition::Solved(puzzle) => self.solved(puzzle),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part)),
            Condition::Not(part) => !self.holds(part),
            Condition::Active(quest) => self.active(quest),
            Condition::Reached(tallies) => tallies.iter().all(|(name, &n)| self.tally(name) >= n),
        }
    }

    /// The parts of `condition` that do not hold, joined by "and" and "or".
    fn lacking(&self, condition: &Condition, name: &dyn Fn(&Condition) -> String) -> String {
        let (parts, joint) = match condition {
            Condition::All(parts) => (parts, " and "),
            Condition::Any(parts) if !parts.is_empty() => (parts, " or "),
            _ => return name(condition),
        };
        let missing: Vec<_> = parts.iter().filter(|part| !self.holds(part)).collect();
        let word = |part: &&Condition| match (self.lacking(part, name), part) {
            (words, Condition::All(_) | Condition::Any(_)) if missing.len() > 1 => {
                format!("({words})")
            }
            (words, _) => words,
        };
        missing.iter().map(word).collect::<Vec<_>>().join(joint)
    }
}

impl Condition {
    /// The conditions within this one that are not an `all` or an `any`.
    pub(crate) fn leaves(&self) -> Vec<&Condition> {
        match self {
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().flat_map(Condition::leaves).collect()
            }
            leaf => vec![leaf],
        }
    }

    /// What a `done`, a `has`, a `chose` or a `solved` names.
    pub(crate) fn id(&self) -> Option<&str> {
        match self {
            Self::Done(id) | Self::Has(id) | Self::Chose(id) | Self::Solved(id) => Some(id),
            _ => None,
        }
    }
}

impl super::World {
    /// Whether `reached` could read it.
    pub(crate) fn has_tally(&self, name: &str) -> bool {
        match name.split_once('.') {
            Some(("wins" | "losses" | "fine", game)) => {
                game.parse::<crate::games::GameKind>().is_ok()
            }
            Some(("slips", puzzle)) => self.puzzles.find(puzzle).is_some(),
            Some(("trust", character)) => self.characters.find(character).is_some(),
            _ => TALLIES.contains(&name),
        }
    }
}
