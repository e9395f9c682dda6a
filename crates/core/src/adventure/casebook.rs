//! What the player has gathered and made of it: clues, the grid of suspects, trust and the day.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Adventure, Speech};
use crate::command::{Style, Verdict};
use crate::refusal::require;
use crate::world::{Character, Facts, Test, Testimony};
use crate::{Cue, Event, Refusal};

/// The detective's part of a save. `PUZZLE.PART` names a statement or a detail.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Casebook {
    pub style: Style,
    pub testimony: BTreeSet<String>,
    pub solved: BTreeSet<String>,
    /// The statements pressed and the details looked at.
    pub seen: BTreeSet<String>,
    pub refuted: BTreeSet<String>,
    /// What stands in the blanks of each unsolved deduction; an empty one is "".
    pub drafts: BTreeMap<String, Vec<String>>,
    /// The wrong tries in each confrontation since its last outburst.
    pub strain: BTreeMap<String, u32>,
    /// The grade of the last hint given on each matter.
    pub hints: BTreeMap<String, usize>,
    /// By suspect, then by test.
    pub grid: BTreeMap<String, BTreeMap<String, Cell>>,
}

/// The player's own notes on one suspect and one test. The rules never judge them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Cell {
    pub verdict: Option<Verdict>,
    /// The ids of clues.
    pub pins: Vec<String>,
}

/// Something that can be shown: an item or a testimony.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clue<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub text: String,
    pub kind: ClueKind<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ClueKind<'a> {
    /// An item that is evidence.
    Evidence,
    /// Testimony from the character with this id.
    Said(&'a str),
    /// Testimony of the player's own eyes.
    Seen,
    /// Any other item.
    Belonging,
}

impl Casebook {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Adventure {
    /// Everything that the player could show: papers, then testimony by speaker, then belongings.
    pub fn clues(&self) -> Vec<Clue<'_>> {
        let items = self.carried().into_iter().map(|(item, _)| Clue {
            id: &item.id,
            name: &item.name,
            text: item.description.clone(),
            kind: if item.evidence { ClueKind::Evidence } else { ClueKind::Belonging },
        });
        let heard = self.world.testimonies.iter().filter(|it| self.progress.has(&it.id));
        let heard = heard.map(|Testimony { id, title, speaker, text, .. }| Clue {
            id,
            name: title,
            text: self.personalised(text),
            kind: speaker
                .as_deref()
                .filter(|&id| id != "you")
                .map_or(ClueKind::Seen, ClueKind::Said),
        });
        let mut clues: Vec<_> = items.chain(heard).collect();
        clues.sort_by_key(|clue| clue.kind);
        clues
    }

    /// Guided or Detective.
    pub fn style(&self) -> Style {
        self.progress.casebook.style
    }

    /// The day that the story has come to, if the world counts days.
    pub fn day(&self) -> Option<&str> {
        let today = self.world.days.iter().rfind(|day| self.progress.passes(&day.requires));
        today.map(|day| day.name.as_str())
    }

    /// What the player's deeds have earned with someone; below zero if they did them harm.
    pub fn trust(&self, character: &str) -> i32 {
        self.progress.implied.trust.get(character).copied().unwrap_or(0)
    }

    /// The grid's suspects; none until it has appeared.
    pub fn suspects(&self) -> Vec<&Character> {
        let grid = &self.world.grid;
        let ids = grid.suspects.iter().filter(|_| self.progress.passes(&grid.requires));
        ids.filter_map(|id| self.world.characters.find(id)).collect()
    }

    /// The grid's tests, with `None` for each that the player has yet to find.
    pub fn tests(&self) -> Vec<Option<&Test>> {
        let tests = self.world.grid.tests.iter();
        tests.map(|test| self.progress.passes(&test.requires).then_some(test)).collect()
    }

    pub fn cell(&self, suspect: &str, test: &str) -> Option<&Cell> {
        self.progress.casebook.grid.get(suspect)?.get(test)
    }

    fn cell_mut(&mut self, suspect: &str, test: &str) -> Result<&mut Cell, Refusal> {
        require(self.suspects().iter().any(|one| one.id == suspect), "That is not a suspect.")?;
        let is_found = self.tests().iter().flatten().any(|one| one.id == test);
        require(is_found, "You have yet to find that test.")?;
        let row = self.progress.casebook.grid.entry(suspect.to_owned()).or_default();
        Ok(row.entry(test.to_owned()).or_default())
    }

    pub(super) fn mark(
        &mut self,
        suspect: &str,
        test: &str,
        verdict: Option<Verdict>,
    ) -> Result<(), Refusal> {
        self.cell_mut(suspect, test)?.verdict = verdict;
        self.events.push(Event::Cue(Cue::Flag));
        Ok(())
    }

    /// Pins a clue to a cell, or takes it off again.
    pub(super) fn pin(&mut self, suspect: &str, test: &str, clue: &str) -> Result<(), Refusal> {
        self.require_clue(clue)?;
        let pins = &mut self.cell_mut(suspect, test)?.pins;
        match pins.iter().position(|pinned| pinned == clue) {
            Some(at) => drop(pins.remove(at)),
            None => pins.push(clue.to_owned()),
        }
        self.events.push(Event::Cue(Cue::Flag));
        Ok(())
    }

    pub(super) fn require_clue(&self, id: &str) -> Result<(), Refusal> {
        if self.world.testimonies.find(id).is_some() {
            return require(self.progress.has(id), "You have not heard that.");
        }
        self.require_item(super::known(&self.world.items, "item", id)?)
    }

    /// Writes a testimony into the casebook, unless it is there.
    pub(super) fn keep_testimony(&mut self, id: &str) {
        if !self.progress.has(id) {
            self.progress.casebook.testimony.insert(id.to_owned());
            self.notice(Cue::Page, format!("Noted: {}", self.world.clue_name(id)));
            self.open_quests_awaiting(id);
        }
    }

    pub(super) fn earn_trust(&mut self, trust: &BTreeMap<String, i32>) {
        self.progress.implied.add_trust(trust);
        for (character, amount) in trust.iter().filter(|(_, amount)| **amount != 0) {
            let way = if *amount > 0 { "more" } else { "less" };
            let name = self.world.character_name(character);
            self.events.push(Event::Notice(format!("{name} trusts you {way}")));
        }
    }

    pub(super) fn narrate(&mut self, text: String) {
        self.utter(Speech { speaker: None, text });
    }
}
