//! What can be deduced from the open numbers, by steps short enough to explain in a hint.

use serde::{Deserialize, Serialize};

use crate::games::grid::{Cell, Grid};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fact {
    Unknown,
    Mine,
    Number(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deduction {
    pub cell: Cell,
    pub is_mine: bool,
    pub reason: Reason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// This number has all its mines, or needs every closed cell that it touches.
    Number(Cell),
    /// `needy` lacks so many more mines than `other` that they fill the cells which only it
    /// touches, and the cells which they share hold all of `other`'s.
    Overlap { needy: Cell, other: Cell },
    /// No mines are left, or as many as there are closed cells.
    Count,
}

/// A number that still touches unknown cells.
struct Clue {
    at: Cell,
    lacks: usize,
    unknown: Vec<Cell>,
}

/// Every deduction of the simplest kind that yields any.
pub(crate) fn deductions(facts: &Grid<Fact>, mines: u16) -> Vec<Deduction> {
    let clues: Vec<Clue> = facts.cells().filter_map(|at| clue(facts, at)).collect();
    let mut found: Vec<_> = clues.iter().flat_map(by_number).collect();
    if found.is_empty() {
        let pairs = clues.iter().flat_map(|needy| clues.iter().map(move |other| (needy, other)));
        let near = pairs.filter(|(needy, other)| needy.at.reach(other.at) <= 2);
        found.extend(near.flat_map(|(needy, other)| by_overlap(needy, other)));
    }
    if found.is_empty() { by_count(facts, mines) } else { found }
}

fn clue(facts: &Grid<Fact>, at: Cell) -> Option<Clue> {
    let Fact::Number(number) = facts[at] else { return None };
    let touching = |fact| facts.around(at).filter(move |&near| facts[near] == fact);
    let unknown: Vec<Cell> = touching(Fact::Unknown).collect();
    (!unknown.is_empty()).then(|| {
        let lacks = usize::from(number).saturating_sub(touching(Fact::Mine).count());
        Clue { at, lacks, unknown }
    })
}

/// If `cells` hold none or nothing but `mines`, says so of each.
fn all_or_none(cells: &[Cell], mines: usize, reason: Reason) -> Vec<Deduction> {
    let settled = cells.iter().filter(|_| mines == 0 || mines == cells.len());
    settled.map(|&cell| Deduction { cell, is_mine: mines > 0, reason }).collect()
}

fn by_number(clue: &Clue) -> Vec<Deduction> {
    all_or_none(&clue.unknown, clue.lacks, Reason::Number(clue.at))
}

fn by_overlap(needy: &Clue, other: &Clue) -> Vec<Deduction> {
    let apart = |clue: &Clue, from: &Clue| -> Vec<Cell> {
        clue.unknown.iter().copied().filter(|cell| !from.unknown.contains(cell)).collect()
    };
    let mines = apart(needy, other);
    if needy.lacks != other.lacks + mines.len() {
        return Vec::new();
    }
    let reason = Reason::Overlap { needy: needy.at, other: other.at };
    [all_or_none(&apart(other, needy), 0, reason), all_or_none(&mines, mines.len(), reason)]
        .concat()
}

fn by_count(facts: &Grid<Fact>, mines: u16) -> Vec<Deduction> {
    let all = |fact| facts.cells().filter(move |&cell| facts[cell] == fact);
    let left = usize::from(mines).saturating_sub(all(Fact::Mine).count());
    all_or_none(&all(Fact::Unknown).collect::<Vec<_>>(), left, Reason::Count)
}

/// The next deduction that is news to a player. A flag is trusted only once it has been proved.
pub(crate) fn advice(
    mut facts: Grid<Fact>,
    mines: u16,
    is_flagged: impl Fn(Cell) -> bool,
) -> Vec<Deduction> {
    loop {
        let (proved, news): (Vec<_>, Vec<_>) = deductions(&facts, mines)
            .into_iter()
            .partition(|found| found.is_mine && is_flagged(found.cell));
        if proved.is_empty() {
            return news;
        }
        proved.iter().for_each(|found| facts[found.cell] = Fact::Mine);
    }
}
