//! Is every id defined once, and does every use of one find it?

use std::collections::{BTreeMap, BTreeSet};

use super::notes::{Mention, Notes};
use super::suggest::{did_you_mean, nearest};
use crate::games::GameKind;
use crate::world::condition::TALLIES;
use crate::world::{File, Finding};

/// Looking for a near miss reads every id of its kind, so only the first few unknown ids get one.
const SUGGESTIONS: usize = 100;

pub(super) fn check(notes: &mut Notes) {
    let per_game = |game| ["wins", "losses", "fine"].map(|tally| format!("{tally}.{game}"));
    let per_id = |Mention { kind, name, .. }: &Mention| match kind.as_str() {
        "character" => Some(format!("trust.{name}")),
        "puzzle" => Some(format!("slips.{name}")),
        _ => None,
    };
    let tallies: Vec<String> = (GameKind::ALL.iter().flat_map(per_game))
        .chain(notes.definitions.iter().filter_map(per_id))
        .collect();
    let mut defined = BTreeMap::from([
        ("speaker", BTreeSet::from(["you", "narrator"])),
        ("tally", tallies.iter().map(String::as_str).chain(TALLIES.iter().copied()).collect()),
    ]);
    let mut doubled_dialogues = BTreeSet::new();
    for Mention { kind, name, file, pointer } in &notes.definitions {
        if kind == "character" {
            defined.entry("speaker").or_default().insert(name);
        }
        let is_new = defined.entry(kind).or_default().insert(name);
        let is_clue = ["item", "testimony"].contains(&kind.as_str());
        if is_clue && !defined.entry("clue").or_default().insert(name) && is_new {
            let message = format!("an item and a testimony cannot share the id {name:?}");
            notes.findings.push(Finding::error("duplicate-id", *file, pointer, message));
        }
        let follows_from_its_dialogue = ["option", "part"].contains(&kind.as_str())
            && doubled_dialogues.contains(name.split('.').next().unwrap_or_default());
        if !is_new && !follows_from_its_dialogue {
            let message = format!("another {kind} already has the id {name:?}");
            notes.findings.push(Finding::error("duplicate-id", *file, pointer, message));
            if kind == "dialogue" || kind == "puzzle" {
                doubled_dialogues.insert(name.as_str());
            }
        }
    }

    let has_testimony = defined.contains_key("testimony");
    let mut unknown: BTreeMap<(&str, &str), Vec<&Mention>> = BTreeMap::new();
    for used in &notes.references {
        let known = defined.get(&*used.kind).is_some_and(|ids| ids.contains(&*used.name));
        if !known && !homes_of(used).iter().any(|home| notes.incomplete.contains(home)) {
            let kind = match used.kind.as_str() {
                "speaker" => "character",
                "clue" if !has_testimony => "item",
                "clue" => "item or testimony",
                kind => kind,
            };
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

/// The files that could define what is named.
fn homes_of(used: &Mention) -> &'static [File] {
    match used.kind.as_str() {
        "place" => &[File::Navigations],
        "character" | "speaker" => &[File::Characters],
        "quest" => &[File::Quests],
        "option" | "dialogue" => &[File::Dialogues],
        "item" => &[File::Items],
        "puzzle" => &[File::Casebook],
        "clue" => &[File::Items, File::Quests, File::Dialogues, File::Characters, File::Casebook],
        "tally" if used.name.starts_with("trust.") => &[File::Characters],
        "tally" if used.name.starts_with("slips.") => &[File::Casebook],
        _ => &[],
    }
}
