//! The rules for puzzles and testimony that a schema cannot state.

use std::collections::{BTreeMap, BTreeSet};

use super::notes::Notes;
use super::suggest::{did_you_mean, nearest};
use crate::world::problem::Finding;
use crate::world::{Blank, Deed, File, Form, Piece, Puzzle, Severity, World, bare_letters};

const LONGEST_CODE: usize = 8;
const MOST_HINTS: usize = 2;
const TOO_MANY_HINTS: &str = "there are at most two hints; the third is the answer itself";

pub(super) fn check(world: &World, notes: &mut Notes) {
    for (at, puzzle) in world.puzzles.iter().enumerate() {
        if let Some((field, message)) = fault_in(puzzle) {
            notes.judge("bad-puzzle", File::Casebook, &format!("/puzzles/{at}{field}"), message);
        }
        // An id that is missing here may be in a file that could not be read.
        if notes.incomplete.is_empty() {
            for (code, message) in puzzle.blanks().iter().filter_map(|it| fault_in_blank(it, world))
            {
                notes.judge(code, File::Casebook, &format!("/puzzles/{at}/deduce"), message);
            }
        }
    }
    check_steps(world, notes);
    // A faulty blank would leave its kind looking unused.
    if notes.findings.iter().all(|it| it.severity != Severity::Error) {
        check_kinds(world, notes);
    }
    let misplaced = (notes.definitions.iter())
        .filter(|it| it.kind == "testimony" && world.testimonies.find(&it.name).is_none());
    for mention in misplaced.cloned().collect::<Vec<_>>() {
        let message = "testimony cannot be kept here, where it could go unheard. It belongs in the \
                       `lines` of a step, topic, reaction, detail or puzzle, in `thanks`, in a \
                       `reply` or in a `press`";
        notes.judge("bad-testimony", mention.file, &mention.pointer, message);
    }
}

/// A slip in a word's kind takes it out of its blank, and breaks nothing else.
fn check_kinds(world: &World, notes: &mut Notes) {
    let (mut counts, mut asked) = (BTreeMap::<_, usize>::new(), BTreeSet::new());
    world.words.iter().for_each(|word| *counts.entry(&*word.kind).or_default() += 1);
    let mut warn = |pointer: String, message: String| {
        notes.report(Finding::warning("lone-word", File::Casebook, &pointer, message))
    };
    for (at, puzzle) in world.puzzles.iter().enumerate() {
        let blanks = puzzle.blanks().into_iter().filter(|blank| !blank.takes_clue);
        for word in blanks.filter_map(|blank| world.words.find(blank.answers.first()?)) {
            if asked.insert(&*word.kind) && counts[&*word.kind] == 1 {
                let (text, kind) = (&word.text, &word.kind);
                warn(
                    format!("/puzzles/{at}/deduce"),
                    format!("{text:?} is the only word of the kind {kind:?}; add a wrong one"),
                );
            }
        }
    }
    for (at, word) in
        world.words.iter().enumerate().filter(|(_, word)| !asked.contains(&*word.kind))
    {
        let advice = did_you_mean(&word.kind, nearest(&word.kind, asked.iter().copied()));
        warn(
            format!("/words/{at}/kind"),
            format!("no blank offers words of the kind {:?}{advice}", word.kind),
        );
    }
}

fn check_steps(world: &World, notes: &mut Notes) {
    let mut named = BTreeSet::new();
    for (at, quest) in world.quests.iter().enumerate() {
        for (nth, step) in quest.steps.iter().enumerate() {
            let pointer = || format!("/quests/{at}/steps/{nth}");
            if step.hints.len() > MOST_HINTS {
                notes.judge("bad-step", File::Quests, &(pointer() + "/hints"), TOO_MANY_HINTS);
            }
            for (_, deed) in step.ways() {
                if let Deed::Solve { puzzle } = deed
                    && !named.insert(puzzle)
                {
                    let message = format!("another step already names the puzzle {puzzle:?}");
                    notes.judge("bad-step", File::Quests, &(pointer() + "/solve"), message);
                }
            }
        }
    }
}

/// The field at fault, and what is wrong with it.
fn fault_in(puzzle: &Puzzle) -> Option<(&'static str, &'static str)> {
    let Puzzle { deduce, confront, examine, riddle, .. } = puzzle;
    let forms = [deduce.is_some(), confront.is_some(), examine.is_some(), riddle.is_some()];
    let is_stray = |piece: &Piece| matches!(piece, Piece::Text(text) if text.contains(['[', ']']));
    let is_code = |code: &String| {
        (1..=LONGEST_CODE).contains(&code.len()) && code.bytes().all(|digit| digit.is_ascii_digit())
    };
    Some(match puzzle.form() {
        _ if forms.iter().filter(|&&has| has).count() != 1 => {
            ("", "a puzzle has exactly one of `deduce`, `confront`, `examine` and `riddle`")
        }
        _ if puzzle.hints.len() > MOST_HINTS => ("/hints", TOO_MANY_HINTS),
        Form::Deduction if puzzle.pieces().iter().any(is_stray) => {
            ("/deduce", "a [ or a ] here has no partner")
        }
        Form::Deduction if puzzle.blanks().is_empty() => {
            ("/deduce", "a deduction needs a blank, written [word] or [#clue]")
        }
        Form::Confrontation(it)
            if it.statements.iter().all(|claim| claim.refuted_by.is_empty()) =>
        {
            ("/confront/statements", "a confrontation needs a statement with `refuted_by`")
        }
        Form::Examination(it) if it.place.is_some() == it.item.is_some() => {
            ("/examine", "an examination has either a `place` or an `item`")
        }
        Form::Examination(it) if it.details.iter().all(|detail| detail.idle) => {
            ("/examine/details", "an examination needs a detail that is not `idle`")
        }
        Form::Riddle(it) if it.place.is_some() == it.character.is_some() => {
            ("/riddle", "a riddle has either a `character` or a `place`")
        }
        Form::Riddle(it) if it.answers.is_empty() == it.code.is_none() => {
            ("/riddle", "a riddle has either `answers` or a `code`")
        }
        Form::Riddle(it) if !it.code.iter().all(is_code) => {
            ("/riddle/code", "a code is 1 to 8 digits")
        }
        Form::Riddle(it) if it.solutions().any(|answer| bare_letters(answer).is_empty()) => {
            ("/riddle/answers", "an answer needs a letter or a digit")
        }
        _ => return None,
    })
}

fn fault_in_blank(blank: &Blank, world: &World) -> Option<(&'static str, String)> {
    let unknown = |kind: &str, name: &str, known: &mut dyn Iterator<Item = &str>| {
        ("unknown-id", format!("no {kind} {name:?}{}", did_you_mean(name, nearest(name, known))))
    };
    let is_clue = |id: &str| world.items.find(id).is_some() || world.testimonies.find(id).is_some();
    if blank.takes_clue {
        let missing = blank.answers.iter().find(|id| !is_clue(id))?;
        let items = world.items.iter().map(|item| &*item.id);
        let mut clues = items.chain(world.testimonies.iter().map(|testimony| &*testimony.id));
        return Some(unknown("item or testimony", missing, &mut clues));
    }
    if let Some(missing) = blank.answers.iter().find(|word| world.words.find(word).is_none()) {
        if is_clue(missing) {
            return Some((
                "unknown-id",
                format!("no word {missing:?}; for the clue, write [#{missing}]"),
            ));
        }
        return Some(unknown("word", missing, &mut world.words.iter().map(|word| &*word.text)));
    }
    let words = blank.answers.iter().filter_map(|word| world.words.find(word));
    let kinds: BTreeSet<_> = words.map(|word| &word.kind).collect();
    let message = || format!("the answers [{}] are not of one kind", blank.answers.join("|"));
    (kinds.len() > 1).then(|| ("bad-puzzle", message()))
}
