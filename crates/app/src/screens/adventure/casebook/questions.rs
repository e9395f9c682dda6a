//! The casebook's page of open questions, and of those that are answered.

use vindication_core::Command;
use vindication_core::adventure::Adventure;
use vindication_core::world::{Form, Puzzle};

use super::Request;
use crate::art::Gallery;
use crate::input::{CONFIRM, Control, Guide, Intent};
use crate::screens::adventure::choices::{Choice, kind_of};
use crate::screens::adventure::controls::{ASK_HINT, HINT, READ};
use crate::screens::adventure::plate::Plate;
use crate::screens::adventure::prose;
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row};

#[derive(Debug, Default)]
pub struct Questions {
    cursor: Cursor,
}

#[derive(Clone)]
enum Question<'a> {
    Puzzle(&'a Puzzle),
    /// The present step of this quest, whose place is yet to be worked out.
    Step(String),
}

/// Where a puzzle is worked on, as a position in the world's places.
fn site(puzzle: &Puzzle, adventure: &Adventure) -> Option<usize> {
    let world = adventure.world();
    let host = puzzle.character().and_then(|id| world.characters.find(id));
    world.places.position(host.map(|host| adventure.whereabouts(host)).or(puzzle.place())?)
}

fn puzzle_row<'a>(puzzle: &'a Puzzle, adventure: &Adventure) -> Row<Question<'a>> {
    let (world, is_solved) = (adventure.world(), adventure.is_solved(puzzle));
    let note = match (puzzle.form(), site(puzzle, adventure), puzzle.character()) {
        (Form::Deduction, ..) => {
            let sentence = adventure.sentence(puzzle);
            let gaps = sentence.gaps.iter().map(|gap| gap.label.unwrap_or("____")).chain([""]);
            sentence.texts.iter().zip(gaps).map(|(text, gap)| format!("{text}{gap}")).collect()
        }
        (_, Some(_), _) if is_solved => "Settled. What it brought is among your clues.".into(),
        (_, Some(at), Some(whom)) => {
            format!("With {} ({}).", world.character_name(whom), world.places[at].name)
        }
        (_, Some(at), None) => format!("{}.", world.places[at].name),
        (_, None, _) => "You have it with you.".into(),
    };
    let row = Row::new(Question::Puzzle(puzzle), &puzzle.title).note(note);
    if is_solved { row.value("answered").ink(Ink::Dim) } else { row.value(kind_of(puzzle)) }
}

/// The open ones first, then the deductions made, then the rest.
fn rows(adventure: &Adventure) -> Vec<Row<Question<'_>>> {
    let hidden: Vec<_> = adventure.leads().iter().filter(|lead| lead.is_hidden).collect();
    let mut quests = std::collections::BTreeSet::new();
    let steps = hidden.iter().filter_map(|lead| {
        let quest = lead.quest.clone().filter(|quest| quests.insert(quest.clone()))?;
        let row = Row::new(Question::Step(quest), &lead.text).value("where?");
        Some(row.note("Work out where to go, or whom to see."))
    });
    let is_secret =
        |puzzle: &&Puzzle| hidden.iter().any(|lead| lead.puzzle.as_ref() == Some(&puzzle.id));
    let mut puzzles: Vec<_> = adventure.puzzles().filter(|puzzle| !is_secret(puzzle)).collect();
    puzzles.sort_by_key(|it| (adventure.is_solved(it), !matches!(it.form(), Form::Deduction)));
    steps.chain(puzzles.into_iter().map(|puzzle| puzzle_row(puzzle, adventure))).collect()
}

impl Questions {
    pub fn guide() -> Guide {
        const CONTROLS: &[Control] =
            &[Control::CHOOSE, Control::new(&[CONFIRM], "take up"), ASK_HINT, Control::PAGE];
        let about = "What you have yet to find out, and below that what you have. Hints come in \
                     three grades, and the last is the answer.";
        Guide::new("Open questions", about, CONTROLS)
    }

    pub fn react(&mut self, intent: &Intent, adventure: &Adventure) -> Option<Request> {
        let rows = rows(adventure);
        let selected = self.cursor.selected(&rows)?;
        Some(match (intent, &selected.choice) {
            (Intent::Act(READ), _) => Request::Read(selected.note.clone()),
            (Intent::Act(HINT), Question::Puzzle(it)) => {
                Request::Do(Command::Hint { puzzle: Some(it.id.clone()) })
            }
            (Intent::Act(HINT), Question::Step(quest)) => {
                Request::Choose(Choice::HintOn(quest.clone()))
            }
            _ => Request::Choose(match self.cursor.react(intent, &rows)?.choice {
                Question::Step(quest) => Choice::Do(Command::Track { quest }),
                Question::Puzzle(it) if adventure.can_take_up(it).is_ok() => {
                    Choice::Do(Command::TakeUp { puzzle: it.id.clone() })
                }
                Question::Puzzle(it) if adventure.is_solved(it) => return None,
                Question::Puzzle(it) => Choice::Walk(site(it, adventure)?),
            }),
        })
    }

    pub fn draw(
        &self,
        adventure: &Adventure,
        gallery: &Gallery,
        painter: &mut Painter,
        area: Rect,
    ) {
        let rows = rows(adventure);
        let selected = self.cursor.selected(&rows);
        let (mut list, mut detail) = area.cut_bottom(7);
        if area.width >= 130 {
            (list, detail) = area.cut_left(84);
            let plate = match selected.map(|row| &row.choice) {
                Some(Question::Puzzle(puzzle)) => Plate::of_puzzle(puzzle, adventure, gallery),
                _ => Plate::here(adventure, gallery),
            };
            detail = plate.above(painter, detail, 10);
        }
        let list = painter.panel(list, "", true);
        painter.menu(list, &rows, self.cursor);
        let inside = painter.panel(detail, selected.map_or("", |row| &row.label), false);
        prose::draw(
            painter,
            inside,
            selected.map_or("No question is open yet.", |row| &row.note),
            Ink::Text,
        );
    }
}
