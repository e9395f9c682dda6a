//! Which of a world's quests, options, lines and endings some playings have reached.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use crate::adventure::Progress;
use crate::replay::shown_by;
use crate::world::load::{Mention, load};
use crate::world::{Deed, Facts, Finding, World, locate};
use crate::{Command, Event, Play};

const KINDS: [&str; 4] = ["quest", "option", "line", "ending"];
/// What stands for a name in a line.
const BLANKS: [&str; 3] = ["{player}", "{place}", "{giver}"];

#[derive(Debug, Clone)]
pub struct Coverage {
    world: Arc<World>,
    /// For each of `KINDS`, the ids; for lines, the words as they were shown.
    reached: BTreeMap<&'static str, BTreeSet<String>>,
}

/// How much of one kind was reached. In an add-on only its own count.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Covered {
    pub total: usize,
    pub missed: Vec<Missed>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Missed {
    /// An id, or a line's words.
    pub name: String,
    pub file: String,
    pub line: usize,
}

/// Whether `shown` is `written` with its blanks filled in.
fn is_filled_in(written: &str, shown: &str) -> bool {
    let marked = BLANKS.iter().fold(written.to_owned(), |text, blank| text.replace(blank, "\0"));
    let (first, others) = marked.split_once('\0').unwrap_or((&marked, ""));
    let (middle, last) = others.rsplit_once('\0').unwrap_or(("", others));
    let between = shown.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    between
        .and_then(|rest| {
            middle.split('\0').try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))
        })
        .is_some()
}

impl Coverage {
    pub(crate) fn new(world: Arc<World>) -> Self {
        Self { world, reached: KINDS.map(|kind| (kind, BTreeSet::new())).into() }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    fn reach(&mut self, kind: &'static str, names: Vec<String>) {
        self.reached.entry(kind).or_default().extend(names);
    }

    pub(crate) fn hear(&mut self, shown: Vec<String>) {
        self.reach("line", shown);
    }

    pub(crate) fn witness(&mut self, play: &Play, command: &Command, events: &[Event]) {
        self.hear(shown_by(command, events, play));
        // What a step asks for is read before the clue is picked, by whoever has come to show one.
        if let Some(adventure) = play.adventure().filter(|it| it.contest().is_none()) {
            for task in
                adventure.tasks().iter().filter(|it| matches!(it.deed, Deed::Present { .. }))
            {
                if adventure.company().any(|it| Some(&*it.id) == task.deed.character()) {
                    self.hear(adventure.prompt_of(task).into_iter().map(|it| it.text).collect());
                }
            }
        }
    }

    /// Counts what was done between two states, and nothing that the first was given.
    pub(crate) fn compare(&mut self, start: &Progress, end: &Progress) {
        let done = end.quests.keys().filter(|id| end.done(id) && !start.done(id));
        self.reach("quest", done.cloned().collect());
        let options = end.choices.iter().map(|(decision, option)| format!("{decision}.{option}"));
        self.reach("option", options.filter(|option| !start.chose(option)).collect());
        self.reach(
            "ending",
            end.endings.iter().filter(|id| !start.endings.contains(id)).cloned().collect(),
        );
    }

    pub fn add(&mut self, other: Coverage) {
        for (kind, names) in other.reached {
            self.reached.entry(kind).or_default().extend(names);
        }
    }

    fn has_reached(&self, Mention { kind, name, .. }: &Mention) -> bool {
        let reached = &self.reached[kind.as_str()];
        let has_blank = kind == "line" && BLANKS.iter().any(|blank| name.contains(blank));
        reached.contains(name) || has_blank && reached.iter().any(|shown| is_filled_in(name, shown))
    }

    /// For quests, options, lines and endings, in that order. Lines that read alike count as one.
    pub fn summary(&self) -> Vec<(&'static str, Covered)> {
        let loaded = load(&self.world.source, self.world.presets.clone());
        let of_kind = |kind: &'static str| {
            let (mut names, mut missed) = (BTreeSet::new(), Vec::new());
            for it in loaded.definitions.iter().chain(&loaded.lines).filter(|it| it.kind == kind) {
                let own = loaded.origins.own(it.file, &it.pointer);
                if let Some(pointer) =
                    own.filter(|_| names.insert(&it.name) && !self.has_reached(it))
                {
                    missed.push(Finding::warning("missed", it.file, &pointer, it.name.clone()));
                }
            }
            let missed = locate(missed, &self.world.source).into_iter();
            let missed = missed.map(|it| Missed { name: it.message, file: it.file, line: it.line });
            (kind, Covered { total: names.len(), missed: missed.collect() })
        };
        KINDS.into_iter().map(of_kind).collect()
    }
}
