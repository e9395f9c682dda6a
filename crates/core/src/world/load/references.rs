//! Is every id defined once, and does every use of one find it?

use std::collections::{BTreeMap, BTreeSet};

use super::suggest::{did_you_mean, nearest};
use super::{Mention, Notes};
use crate::games::GameKind;
use crate::world::condition::TALLIES;
use crate::world::{File, Finding};

/// Looking for a near miss reads every id of its kind, so only the first few unknown ids get one.
const SUGGESTIONS: usize = 100;

pub(super) fn check(notes: &mut Notes) {
    let per_game = |game| ["wins", "losses", "fine"].map(|tally| format!("{tally}.{game}"));
    let game_tallies: Vec<String> = GameKind::ALL.iter().flat_map(per_game).collect();
    let mut defined = BTreeMap::from([
        ("speaker", BTreeSet::from(["you", "narrator"])),
        ("tally", game_tallies.iter().map(String::as_str).chain(TALLIES).collect()),
    ]);
    let mut doubled_dialogues = BTreeSet::new();
    for Mention { kind, name, file, pointer } in &notes.definitions {
        if kind == "character" {
            defined.entry("speaker").or_default().insert(name);
        }
        let follows_from_its_dialogue = kind == "option"
            && doubled_dialogues.contains(name.split('.').next().unwrap_or_default());
        if !defined.entry(kind).or_default().insert(name) && !follows_from_its_dialogue {
            let message = format!("another {kind} already has the id {name:?}");
            notes.findings.push(Finding::error("duplicate-id", *file, pointer, message));
            if kind == "dialogue" {
                doubled_dialogues.insert(name.as_str());
            }
        }
    }

    let mut unknown: BTreeMap<(&str, &str), Vec<&Mention>> = BTreeMap::new();
    for used in &notes.references {
        let known = defined.get(&*used.kind).is_some_and(|ids| ids.contains(&*used.name));
        if !known && !home_of(&used.kind).is_some_and(|home| notes.incomplete.contains(&home)) {
            let kind = if used.kind == "speaker" { "character" } else { &used.kind };
            unknown.entry((kind, &used.name)).or_default().push(used);
        }
    }
    for (nth, ((kind, name), uses)) in unknown.into_iter().enumerate() {
        let candidates = defined.get(&*uses[0].kind).filter(|_| nth < SUGGESTIONS);
        let mut message = format!("no {kind} {name:?}");
        if uses.len() > 1 {
            message += &format!(" (named here and in {} more)", uses.len() - 1);
        }
        message += &did_you_mean(name, nearest(name, candidates.into_iter().flatten().copied()));
        if kind == "option" && !name.contains('.') {
            message += "; write DIALOGUE.OPTION";
        }
        notes.findings.push(Finding::error("unknown-id", uses[0].file, &uses[0].pointer, message));
    }
}

fn home_of(kind: &str) -> Option<File> {
    match kind {
        "place" => Some(File::Navigations),
        "character" | "speaker" => Some(File::Characters),
        "quest" => Some(File::Quests),
        "option" => Some(File::Dialogues),
        "item" => Some(File::Items),
        _ => None,
    }
}
