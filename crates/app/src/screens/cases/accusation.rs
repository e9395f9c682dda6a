//! The card on which the player names who, when and with what.

use std::ops::Range;

use vindication_core::cases::{Answer, Fact, Investigation, Move, Set};

use crate::input::Intent;
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, click_row};

#[derive(Clone, Copy)]
enum Choice {
    Who,
    When,
    Means,
    Accuse,
    NotYet,
    GiveUp,
}

pub enum Decision {
    Make(Move),
    NotYet,
}

pub struct Accusation {
    answer: Answer,
    cursor: Cursor,
    /// Giving up is asked for twice.
    is_giving_up: bool,
}

impl Accusation {
    /// It starts from what a partner has `proposed`, from the last try, or else from what the
    /// notebook has not crossed off.
    pub fn new(investigation: &Investigation, proposed: Option<Answer>) -> Self {
        let (puzzle, notes) = (&investigation.case().puzzle, investigation.notes());
        let first = |from, count, crossed_off: Set| {
            (from..count).find(|&at| !crossed_off.contains(at)).unwrap_or(from)
        };
        let answer = Answer::new(
            first(0, puzzle.suspects, notes.suspects),
            first(1, puzzle.hours, notes.hours),
            first(0, puzzle.means.len(), notes.means),
        );
        let answer = proposed.or(investigation.wrong_accusations().last()).unwrap_or(answer);
        Self { answer, cursor: Cursor(if proposed.is_some() { 3 } else { 0 }), is_giving_up: false }
    }

    fn rows(&self, investigation: &Investigation) -> [Row<Choice>; 6] {
        let (case, Answer { culprit, hour, means, .. }) = (investigation.case(), self.answer);
        let giving_up = if self.is_giving_up { "Yes, give up and be told" } else { "Give up" };
        [
            Row::new(Choice::Who, "Who").dial(&case.suspects[culprit].name),
            Row::new(Choice::When, "When").dial(&case.hours[hour]),
            Row::new(Choice::Means, "With what").dial(&case.means[means].name),
            Row::new(Choice::Accuse, "Make this accusation").ink(Ink::Accent),
            Row::new(Choice::NotYet, "Not yet"),
            Row::new(Choice::GiveUp, giving_up).ink(if self.is_giving_up {
                Ink::Bad
            } else {
                Ink::Dim
            }),
        ]
    }

    pub fn react(&mut self, intent: &Intent, investigation: &Investigation) -> Option<Decision> {
        // A digit meant for the grid must not accuse anyone.
        if matches!(intent, Intent::Digit(_)) {
            return None;
        }
        let pick = self.cursor.react(intent, &self.rows(investigation))?;
        let puzzle = &investigation.case().puzzle;
        let turn = |at: &mut usize, all: Range<usize>| *at = pick.turn(&Vec::from_iter(all), *at);
        match pick.choice {
            Choice::Who => turn(&mut self.answer.culprit, 0..puzzle.suspects),
            // The means was taken at an earlier hour, so it was not done at the first.
            Choice::When => turn(&mut self.answer.hour, 1..puzzle.hours),
            Choice::Means => turn(&mut self.answer.means, 0..puzzle.means.len()),
            Choice::Accuse => return Some(Decision::Make(Move::Accuse(self.answer))),
            Choice::NotYet => return Some(Decision::NotYet),
            Choice::GiveUp if self.is_giving_up => return Some(Decision::Make(Move::GiveUp)),
            Choice::GiveUp => self.is_giving_up = true,
        }
        None
    }

    /// A trace that the player has found, and that says outright that the answer is wrong.
    fn warning(&self, investigation: &Investigation) -> Option<String> {
        let (clues, answer) = (&investigation.case().puzzle.clues, self.answer);
        (1..).zip(investigation.found()).find_map(|(number, &at)| {
            let what = match clues[at].fact {
                Fact::Between { from, to } if !(from..=to).contains(&answer.hour) => "hour",
                Fact::NotMeans { means } if means == answer.means => "means",
                _ => return None,
            };
            Some(format!("Clue {number} rules out that {what}."))
        })
    }

    /// In the plain mode a name turns its dial as far as it takes.
    fn offer_names(&self, investigation: &Investigation, painter: &mut Painter) {
        let (case, answer) = (investigation.case(), self.answer);
        let dials = [
            ("who", Vec::from_iter(case.suspects.iter().map(|it| &it.name)), answer.culprit),
            ("when", case.hours.iter().skip(1).collect(), answer.hour.saturating_sub(1)),
            ("with", case.means.iter().map(|it| &it.name).collect(), answer.means),
        ];
        for (row, (word, names, now)) in dials.into_iter().enumerate() {
            for (at, name) in names.iter().enumerate() {
                let turns = (at + names.len() - now) % names.len();
                painter.unlisted_word(&format!("{word} {name}"), vec![click_row(row); turns]);
            }
        }
    }

    pub fn draw(&self, investigation: &Investigation, painter: &mut Painter, area: Rect) {
        let case = investigation.case();
        let wrong: Vec<_> = investigation.wrong_accusations().collect();
        let inside = painter.dialog(area.middle(48, 11 + wrong.len() as u16), "The accusation");
        let (menu, mut rest) = inside.cut_top(7);
        painter.menu(menu, &self.rows(investigation), self.cursor);
        self.offer_names(investigation, painter);
        painter.text(menu.row(6), &self.warning(investigation).unwrap_or_default(), Ink::Bad);
        for Answer { culprit, hour, means, .. } in &wrong {
            let (who, when) = (&case.suspects[*culprit].name, &case.hours[*hour]);
            rest = painter.wrapped(
                rest,
                &format!("Wrong: {who}, {when}, {}", case.means[*means].name),
                Ink::Bad,
            );
        }
        let stakes = match Investigation::ACCUSATIONS - wrong.len() {
            1 => "This is your last chance. If it is wrong, the case is lost.".into(),
            left => format!(
                "A wrong one costs 4 of your 10 points, and tells nothing more. You have {left} tries."
            ),
        };
        painter.wrapped(rest, &stakes, Ink::Dim);
    }
}
