//! A case's plan and notebook in the plain mode.

use vindication_core::cases::{Case, Investigation, Whereabouts};

use super::clues::CLUE;
use super::grid::{SQUARE, square_index};
use super::pages::{Page, TAB};
use super::passages::number;
use super::plan::ROOM;
use crate::input::Intent;
use crate::ui::{Painter, click, other_click, text};

const HELP: &str = "Question everyone and search every room: next does whatever is left, and go with \
    a room walks there. Exactly two statements clash. Pick with their numbers, such as pick 2 7, puts \
    them to their speakers, one of whom did it. Then accuse. Journal reads the clues, map the doors, \
    and grid takes notes. Hints, false pairs and wrong accusations cost points.";
const MARKING: &str = "To take notes: mark, not or clear, with a suspect, an hour and a room, such \
    as mark Ann nine hall. Cross off, with a suspect, an hour or a means. Row, with a suspect, reads \
    their night.";

fn clue_in_words(investigation: &Investigation, at: usize) -> String {
    let case = investigation.case();
    let source = case.puzzle.clues[at]
        .by
        .map_or("A trace".into(), |who| format!("{} says", case.suspects[who].name));
    format!("{source}: {}.", case.summary(case.puzzle.clues[at].fact))
}

/// What `map` and `journal` are answered with, on any page.
pub fn answer_questions(investigation: &Investigation, painter: &mut Painter) {
    if painter.question().is_empty() {
        return;
    }
    let case = investigation.case();
    for (at, room) in case.puzzle.rooms.iter().enumerate() {
        let doors: Vec<_> = room.doors.iter().map(|next| &*case.rooms[next]).collect();
        let scene = (at == case.puzzle.scene).then(|| "It was done here.".to_owned());
        let means = case.puzzle.means.iter().position(|&its| its == at);
        let means = means.map(|means| format!("The {} is kept here.", case.means[means].name));
        let suspect =
            case.suspects.iter().enumerate().find(|(_, it)| it.room == at).map(|(who, it)| {
                format!(
                    "{} waits here{}.",
                    it.name,
                    if investigation.has_news(who) { ", with more to tell" } else { "" }
                )
            });
        let remarks: Vec<_> = [scene, means, suspect].into_iter().flatten().collect();
        painter.answer(
            "map",
            &format!("{}: doors to {}. {}", case.rooms[at], doors.join(", "), remarks.join(" ")),
        );
    }
    painter.answer(
        "journal",
        &format!("{} clues, and {} points.", investigation.found().len(), investigation.points()),
    );
    for &at in investigation.found() {
        painter.answer(
            "journal",
            &format!("Clue {}. {}", number(investigation, at), clue_in_words(investigation, at)),
        );
    }
}

/// These work on any page, since each first turns to its own.
pub fn offer_words(investigation: &Investigation, painter: &mut Painter) {
    let turn_to = |page: Page| click(TAB, page as usize);
    painter.answer("help", HELP);
    for (at, room) in investigation.case().rooms.iter().enumerate() {
        painter
            .unlisted_word(&format!("go to {room}"), vec![turn_to(Page::House), click(ROOM, at)]);
    }
    for (nth, &at) in (1..).zip(investigation.found()) {
        painter.unlisted_word(
            &format!("pick {nth}"),
            vec![turn_to(Page::Clues), other_click(CLUE, at)],
        );
    }
}

/// In the order found, so that a clue's number is its choice's.
pub fn offer_clues(investigation: &Investigation, painter: &mut Painter) {
    for &at in investigation.found() {
        painter.choice(
            &clue_in_words(investigation, at),
            &investigation.case().texts[at],
            vec![other_click(CLUE, at)],
        );
    }
}

fn square_in_words(case: &Case, hour: usize, marks: Whereabouts) -> Option<String> {
    let not_here: Vec<_> = marks.not_here.iter().map(|room| &*case.rooms[room]).collect();
    let rooms = marks.here.map(|room| case.rooms[room].clone());
    let rooms =
        rooms.or((!not_here.is_empty()).then(|| format!("not {}", not_here.join(" or "))))?;
    Some(format!("at {}, {rooms}", case.hours[hour]))
}

pub fn tell_grid(investigation: &Investigation, painter: &mut Painter) {
    let (case, notes) = (investigation.case(), investigation.notes());
    let square = |row, column| click(SQUARE, square_index(row, column));
    painter.speaker("");
    painter.once(MARKING);
    painter.answer("help", MARKING);
    let mut crossed_off = Vec::new();
    for (who, suspect) in case.suspects.iter().enumerate() {
        let marks = notes.squares[who]
            .iter()
            .enumerate()
            .filter_map(|(hour, &it)| square_in_words(case, hour, it));
        let marks = Some(marks.collect::<Vec<_>>().join("; ")).filter(|it| !it.is_empty());
        let row = format!("{}: {}.", suspect.name, marks.as_deref().unwrap_or("nothing marked"));
        painter.state(if marks.is_some() { &row } else { "" });
        painter.answer(&format!("row {}", text::bare_words(&suspect.name).join(" ")), &row);
        crossed_off.push((&suspect.name, notes.suspects.contains(who), square(who + 1, 0)));
        for (hour, when) in case.hours.iter().enumerate() {
            let (at, subject) = (square(who + 1, hour + 1), format!("{} {when}", suspect.name));
            painter.unlisted_word(&format!("clear {subject}"), vec![at.clone(), Intent::Erase]);
            for (room, name) in case.rooms.iter().enumerate() {
                painter.unlisted_word(
                    &format!("mark {subject} {name}"),
                    vec![at.clone(), click(ROOM, room)],
                );
                painter.unlisted_word(
                    &format!("not {subject} {name}"),
                    vec![at.clone(), other_click(ROOM, room)],
                );
            }
        }
    }
    crossed_off.extend(
        case.hours
            .iter()
            .enumerate()
            .map(|(at, name)| (name, notes.hours.contains(at), square(0, at + 1))),
    );
    let last_row = case.suspects.len() + 1;
    crossed_off.extend(
        case.means
            .iter()
            .enumerate()
            .map(|(at, it)| (&it.name, notes.means.contains(at), square(last_row, at))),
    );
    let names: Vec<_> = crossed_off.iter().filter(|it| it.1).map(|it| &**it.0).collect();
    painter.state(&if names.is_empty() {
        "Nothing is crossed off.".into()
    } else {
        format!("Crossed off: {}.", names.join(", "))
    });
    for (name, _, intent) in crossed_off {
        painter.unlisted_word(&format!("cross off {name}"), vec![intent]);
    }
}
