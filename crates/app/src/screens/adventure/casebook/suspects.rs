//! The casebook's grid: suspects against tests, for the player to mark and to pin clues to.

use vindication_core::Command;
use vindication_core::adventure::{Adventure, Verdict};
use vindication_core::world::{Character, Test};

use super::Request;
use crate::art::Gallery;
use crate::input::{CONFIRM, Control, DOWN, Guide, Intent, LEFT, RIGHT, UP};
use crate::screens::adventure::clue_list::{ClueList, Picked};
use crate::screens::adventure::controls::{EVIDENCE, READ};
use crate::screens::adventure::prose;
use crate::ui::{Cut, Ink, Painter, Rect, click, other_click, text};

const CELL: &str = "grid-cell";
/// The least room for a suspect's column, and for a test's row.
const LEAST_CELL: (u16, u16) = (14, 2);

#[derive(Debug, Default)]
pub struct Suspects {
    column: usize,
    row: usize,
    pinning: Option<ClueList>,
}

/// The first thing to show, so that `selected` is among the `room` that fit.
fn first_shown(selected: usize, room: usize) -> usize {
    selected / room.max(1) * room.max(1)
}

impl Suspects {
    pub fn guide() -> Guide {
        const CONTROLS: &[Control] = &[
            Control::new(&[LEFT, UP, DOWN, RIGHT], "cell"),
            Control::new(&[CONFIRM], "mark"),
            Control::new(&[EVIDENCE], "pin a clue"),
        ];
        let about = "Each deduction about the culprit gives you a test. Mark who fits it and who is \
                     cleared by it, and pin the clues that say so. These are your own notes: \
                     nobody checks them. Pinning a clue again takes it off.";
        Guide::new("Suspects", about, CONTROLS)
    }

    pub fn pinning(&self) -> Option<&ClueList> {
        self.pinning.as_ref()
    }

    fn selected<'a>(&self, adventure: &'a Adventure) -> Option<(&'a Character, &'a Test)> {
        Some((*adventure.suspects().get(self.column)?, (*adventure.tests().get(self.row)?)?))
    }

    /// The clues that are pinned to the selected cell, in words.
    fn notes(&self, adventure: &Adventure) -> Vec<String> {
        let cell =
            self.selected(adventure).and_then(|(who, test)| adventure.cell(&who.id, &test.id));
        let pinned = adventure
            .clues()
            .into_iter()
            .filter(|clue| cell.is_some_and(|it| it.pins.iter().any(|id| id == clue.id)));
        pinned.map(|clue| format!("{}: {}", clue.name, clue.text)).collect()
    }

    pub fn react(&mut self, intent: &Intent, adventure: &Adventure) -> Option<Request> {
        if self.pinning.is_some() {
            return self.react_to_pinning(intent, adventure);
        }
        let (columns, rows) = (adventure.suspects().len().max(1), adventure.tests().len().max(1));
        if let Intent::Hover(at) | Intent::Click(at) | Intent::OtherClick(at) = intent {
            (at.pane == CELL).then_some(())?;
            (self.column, self.row) = (at.index % columns, at.index / columns);
        }
        match intent {
            Intent::Act(LEFT) => self.column = (self.column + columns - 1) % columns,
            Intent::Act(RIGHT) => self.column = (self.column + 1) % columns,
            Intent::Act(UP) => self.row = (self.row + rows - 1) % rows,
            Intent::Act(DOWN) => self.row = (self.row + 1) % rows,
            Intent::Act(READ) => return Some(Request::Read(self.notes(adventure).join("\n"))),
            Intent::Act(EVIDENCE) | Intent::OtherClick(_) => {
                let (who, test) = self.selected(adventure)?;
                self.pinning =
                    Some(ClueList::asking("Pin a clue", format!("{}: {}?", who.name, test.title)));
            }
            Intent::Act(CONFIRM) | Intent::Click(_) => {
                let (who, test) = self.selected(adventure)?;
                let verdict = match adventure.cell(&who.id, &test.id).and_then(|cell| cell.verdict)
                {
                    None => Some(Verdict::Fits),
                    Some(Verdict::Fits) => Some(Verdict::Cleared),
                    Some(_) => None,
                };
                return Some(Request::Do(Command::Mark {
                    suspect: who.id.clone(),
                    test: test.id.clone(),
                    verdict,
                }));
            }
            _ => {}
        }
        None
    }

    fn react_to_pinning(&mut self, intent: &Intent, adventure: &Adventure) -> Option<Request> {
        let list = self.pinning.as_mut()?;
        if *intent == Intent::Act(READ) {
            return Some(Request::Read(list.selected_text(adventure)));
        }
        let picked = list.react(intent, adventure)?;
        self.pinning = None;
        let (Picked::Clue(clue), (who, test)) = (picked, self.selected(adventure)?) else {
            return None;
        };
        Some(Request::Do(Command::Pin { suspect: who.id.clone(), test: test.id.clone(), clue }))
    }

    pub fn draw(
        &self,
        adventure: &Adventure,
        gallery: &Gallery,
        painter: &mut Painter,
        area: Rect,
    ) {
        let (suspects, tests) = (adventure.suspects(), adventure.tests());
        if suspects.is_empty() {
            let inside = painter.panel(area, "", true);
            return painter.centred(
                inside.middle(inside.width, 1),
                "You have no suspects yet.",
                Ink::Dim,
            );
        }
        if painter.is_plain() {
            return tell(adventure, painter);
        }
        let (grid, notes) = area.cut_bottom((area.height / 4).max(5));
        let inside = painter.panel(grid, "", true);
        let (titles, columns) = inside.cut_left((inside.width / 6).max(16));
        let across = suspects.len().min((columns.width / LEAST_CELL.0).into()).max(1);
        let down = tests.len().min((inside.height / 2 / LEAST_CELL.1).into()).max(1);
        let (width, height) =
            (columns.width / across as u16, if inside.height > 24 { 3 } else { LEAST_CELL.1 });
        let faces = inside.height.saturating_sub(height * down as u16);
        let shown_tests =
            || (0..).zip(tests.iter().enumerate().skip(first_shown(self.row, down)).take(down));
        for (y, (_, test)) in shown_tests() {
            let title = titles.part(0, faces + y * height, titles.width - 1, height);
            let (words, ink) =
                test.map_or(("(a test not yet found)", Ink::Dim), |it| (&it.title, Ink::Text));
            painter.wrapped(title, words, ink);
        }
        for (x, (column, who)) in (0..)
            .zip(suspects.iter().enumerate().skip(first_shown(self.column, across)).take(across))
        {
            let strip = columns.part(x * width, 0, width - 1, columns.height);
            let (face, name) = strip.cut_top(faces).0.cut_bottom(1);
            gallery.face(painter, face, (who.portrait.as_deref(), &who.id));
            let short = who.name.rsplit(' ').next().filter(|_| text::width(&who.name) > name.width);
            let pen = if column == self.column { Ink::Accent.bold() } else { Ink::Text.into() };
            painter.centred(name, short.unwrap_or(&who.name), pen);
            for (y, (row, test)) in shown_tests() {
                let cell = strip.part(0, faces + y * height, strip.width, height);
                painter.spot(cell, CELL, row * suspects.len() + column);
                draw_cell(
                    test.map(|test| (*who, test)),
                    (column, row) == (self.column, self.row),
                    adventure,
                    painter,
                    cell,
                );
            }
        }
        self.draw_notes(adventure, painter, notes);
    }

    fn draw_notes(&self, adventure: &Adventure, painter: &mut Painter, area: Rect) {
        let Some((who, test)) = self.selected(adventure) else {
            let inside = painter.panel(area, "", false);
            return prose::draw(
                painter,
                inside,
                "Follow another trail to find this test.",
                Ink::Dim,
            );
        };
        let inside = painter.panel(area, &format!("{}: {}?", who.name, test.title), false);
        match self.notes(adventure).join("\n") {
            notes if notes.is_empty() => {
                let advice =
                    format!("Nothing is pinned here. {} pins a clue.", painter.key(EVIDENCE));
                prose::draw(painter, inside, &advice, Ink::Dim);
            }
            notes => prose::draw(painter, inside, &notes, Ink::Text),
        }
    }
}

fn tell(adventure: &Adventure, painter: &mut Painter) {
    painter.once("A number marks that suspect as fitting the test, then as cleared. Pin with the number pins a clue.");
    painter.unlisted_word("", vec![Intent::Act(EVIDENCE)]);
    let (suspects, clues, mut number) = (adventure.suspects(), adventure.clues(), 0);
    for (row, test) in
        adventure.tests().into_iter().enumerate().filter_map(|(row, test)| Some((row, test?)))
    {
        for (column, who) in suspects.iter().enumerate() {
            let (cell, index) = (adventure.cell(&who.id, &test.id), row * suspects.len() + column);
            let mark = match cell.and_then(|cell| cell.verdict) {
                Some(Verdict::Fits) => "fits",
                Some(_) => "cleared",
                None => "unmarked",
            };
            let pinned = clues
                .iter()
                .filter(|clue| cell.is_some_and(|it| it.pins.iter().any(|id| id == clue.id)));
            let pinned: String = pinned.map(|clue| format!(", pinned: {}", clue.name)).collect();
            painter.choice(
                &format!("{}: {}? {mark}{pinned}", who.name, test.title),
                "",
                vec![click(CELL, index)],
            );
            number += 1;
            painter.unlisted_word(&format!("pin {number}"), vec![other_click(CELL, index)]);
        }
    }
    let names: Vec<_> = suspects.iter().map(|who| &*who.name).collect();
    painter.state(&format!(
        "Suspects: {}.{}",
        names.join(", "),
        if number == 0 { " You have no test yet." } else { "" }
    ));
}

fn draw_cell(
    subject: Option<(&Character, &Test)>,
    is_selected: bool,
    adventure: &Adventure,
    painter: &mut Painter,
    area: Rect,
) {
    let cell = subject.and_then(|(who, test)| adventure.cell(&who.id, &test.id));
    let (mark, ink) = match cell.and_then(|cell| cell.verdict) {
        Some(Verdict::Fits) => ("● fits", Ink::Bad),
        Some(_) => ("○ cleared", Ink::Good),
        None if subject.is_some() => ("?", Ink::Dim),
        None => ("·", Ink::Dim),
    };
    painter.centred(
        area,
        &if is_selected { format!("[{mark}]") } else { mark.to_owned() },
        ink.bold(),
    );
    if let Some(pins @ 1..) = cell.map(|cell| cell.pins.len()) {
        painter.centred(area.row(1), &format!("{pins} pinned"), Ink::Cool);
    }
    if is_selected {
        painter.highlight(area, Ink::Raised);
    }
}
