//! What a script asserts about the state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Run;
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
    Open,
    Seen,
    Refuted,
    Marks,
    Chose,
    Tallies,
    Style,
    Day,
    Said,
    Refused,
}

impl Expectation {
    pub fn speaks_of_refusal(&self) -> bool {
        self.0.contains_key(&Subject::Refused)
    }

    pub fn judge(&self, run: &Run) -> Result<(), String> {
        if self.0.is_empty() {
            return Err("this `expect` asserts nothing".into());
        }
        // A refusal explains whatever else is amiss, so it is judged first.
        let refused = self.0.get_key_value(&Subject::Refused);
        for (&subject, expected) in refused.into_iter().chain(&self.0) {
            let found = observe(subject, expected, run)?;
            if found != *expected {
                return Err(format!("expected {} to be {expected}, found {found}", json!(subject)));
            }
        }
        Ok(())
    }
}

/// `expected` if each of its texts is part of one that was shown.
fn said(expected: &Value, shown: &[String]) -> Result<Value, String> {
    let parts = expected.as_array().map_or(std::slice::from_ref(expected), Vec::as_slice);
    let parts: Option<Vec<_>> =
        parts.iter().map(|it| it.as_str().filter(|it| !it.trim().is_empty())).collect();
    let parts =
        parts.filter(|it| !it.is_empty()).ok_or("\"said\" takes some words, or a list of them")?;
    match parts.iter().find(|part| !shown.iter().any(|text| text.contains(**part))) {
        Some(part) => Err(format!("expected {part:?} to be said, found {}", json!(shown))),
        None => Ok(expected.clone()),
    }
}

/// `expected` if it is true, or part of the reason, and there is one.
fn refused(expected: &Value, refusal: Option<&str>) -> Value {
    let is_part =
        |reason: &str| expected.as_str().is_some_and(|it| !it.is_empty() && reason.contains(it));
    match refusal {
        Some(reason) if *expected == true || is_part(reason) => expected.clone(),
        Some(reason) => json!(reason),
        None => json!(false),
    }
}

fn observe(subject: Subject, expected: &Value, run: &Run) -> Result<Value, String> {
    let play = &run.play;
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
        Subject::Said => said(expected, &run.shown)?,
        Subject::Refused => refused(expected, run.refusal.as_deref()),
        Subject::Style => json!(adventure()?.style()),
        Subject::Day => json!(adventure()?.day()),
        Subject::Open => {
            let adventure = adventure()?;
            let is_open =
                |id: &str| adventure.puzzles().any(|it| it.id == id && !adventure.is_solved(it));
            each("puzzle", &|id| adventure.world().puzzles.find(id).map(|_| json!(is_open(id))))?
        }
        Subject::Seen | Subject::Refuted => {
            let (world, casebook) = (adventure()?.world(), &progress()?.casebook);
            let kept = if subject == Subject::Seen { &casebook.seen } else { &casebook.refuted };
            each("PUZZLE.STATEMENT or PUZZLE.DETAIL", &|id| {
                let (puzzle, part) = id.split_once('.')?;
                let puzzle = world.puzzles.find(puzzle)?;
                let statements = puzzle.statements().iter().map(|it| &it.id);
                let mut parts = statements.chain(puzzle.details().iter().map(|it| &it.id));
                parts.any(|it| it == part).then(|| json!(kept.contains(id)))
            })?
        }
        Subject::Marks => {
            let (adventure, grid) = (adventure()?, &adventure()?.world().grid);
            let cells = || {
                grid.suspects.iter().flat_map(|who| grid.tests.iter().map(move |it| (who, &it.id)))
            };
            each("SUSPECT.TEST", &|id| {
                let (suspect, test) = cells().find(|(who, test)| format!("{who}.{test}") == id)?;
                Some(json!(adventure.cell(suspect, test).and_then(|cell| cell.verdict)))
            })?
        }
        Subject::Chose => {
            let (world, progress) = (adventure()?.world(), progress()?);
            let decision = |id: &str| world.dialogues.find(id).filter(|it| !it.options.is_empty());
            each("decision", &|id| decision(id).map(|_| json!(progress.choices.get(id))))?
        }
        Subject::Tallies => {
            let (world, progress) = (adventure()?.world(), progress()?);
            each("tally", &|name| world.has_tally(name).then(|| json!(progress.tally(name))))?
        }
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
