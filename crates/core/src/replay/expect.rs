//! What a script asserts about the state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Play;
use crate::world::Facts;

/// Each subject with the value that it must have, as the script wrote it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Expectation(BTreeMap<Subject, Value>);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    Place,
    Quests,
    Items,
    Gold,
    Xp,
    Level,
    Endings,
    Score,
    Outcome,
    Clues,
    Solved,
    Standing,
    Trust,
}

impl Expectation {
    pub fn judge(&self, play: &Play) -> Result<(), String> {
        if self.0.is_empty() {
            return Err("this `expect` asserts nothing".into());
        }
        for (&subject, expected) in &self.0 {
            let found = observe(subject, expected, play)?;
            if found != *expected {
                return Err(format!("expected {} to be {expected}, found {found}", json!(subject)));
            }
        }
        Ok(())
    }
}

fn observe(subject: Subject, expected: &Value, play: &Play) -> Result<Value, String> {
    let lacking = |what| format!("expected {} to be {expected}, found no {what}", json!(subject));
    let round = || play.round().ok_or_else(|| lacking("game being played or just finished"));
    let adventure = || play.adventure().ok_or_else(|| lacking("adventure"));
    let progress = || adventure().map(|adventure| adventure.progress());
    // Things with ids are compared only as far as the script names them.
    let each = |kind, look: &dyn Fn(&str) -> Option<Value>| -> Result<Value, String> {
        let ids = expected.as_object().filter(|ids| !ids.is_empty());
        let ids = ids.ok_or_else(|| format!("{} takes an object of ids", json!(subject)))?;
        let pair = |id: &String| {
            Ok((id.clone(), look(id).ok_or_else(|| format!("there is no {kind} {id:?}"))?))
        };
        ids.keys().map(pair).collect()
    };
    Ok(match subject {
        Subject::Place => json!(progress()?.location),
        Subject::Gold => json!(progress()?.gold),
        Subject::Xp => json!(progress()?.xp),
        Subject::Level => json!(progress()?.level()),
        Subject::Endings => json!(progress()?.endings),
        Subject::Score => json!(round()?.score()),
        Subject::Outcome => json!(round()?.status()),
        Subject::Standing => json!(progress()?.tally("standing")),
        Subject::Clues => {
            let (world, progress) = (adventure()?.world(), progress()?);
            let is_clue =
                |id: &str| world.testimonies.find(id).is_some() || world.items.find(id).is_some();
            each("item or testimony", &|id| is_clue(id).then(|| json!(progress.has(id))))?
        }
        Subject::Solved => {
            let adventure = adventure()?;
            each("puzzle", &|id| {
                adventure.world().puzzles.find(id).map(|it| json!(adventure.is_solved(it)))
            })?
        }
        Subject::Trust => {
            let adventure = adventure()?;
            each("character", &|id| {
                adventure.world().characters.find(id).map(|_| json!(adventure.trust(id)))
            })?
        }
        Subject::Quests => {
            let (world, progress) = (adventure()?.world(), progress()?);
            each("quest", &|id| world.quests.find(id).map(|_| json!(progress.quests.get(id))))?
        }
        Subject::Items => {
            let (world, progress) = (adventure()?.world(), progress()?);
            each("item", &|id| {
                world.items.find(id).map(|_| json!(progress.items.get(id).unwrap_or(&0)))
            })?
        }
    })
}
