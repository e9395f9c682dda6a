//! The player's clues as a list to read or pick from, with sections and a search.

use vindication_core::adventure::{Adventure, Clue, ClueKind};

use super::controls::{ASK_HINT, FIND, FIND_CLUE, READ_IN_FULL};
use super::plate::Plate;
use super::{prose, tabs};
use crate::art::Gallery;
use crate::input::{BACK, CONFIRM, Control, Guide, Intent, LEFT, RIGHT, Typing};
use crate::ui::{Cursor, Cut, Field, Ink, Painter, Rect, Row, text};

const SECTION: &str = "clue-section";
const SECTIONS: [&str; 5] = ["All", "Evidence", "Said", "Seen", "Things"];
/// The rows under the picture: enough for the longest line at 80x24.
const TEXT_ROWS: u16 = 9;

#[derive(Debug, Clone, Default)]
pub struct ClueList {
    /// What a clue is wanted for: who asks, and their words. Without it, the list is only read.
    question: Option<(String, String)>,
    section: usize,
    cursor: Cursor,
    search: Option<Field>,
}

pub enum Picked {
    Clue(String),
    Nothing,
}

fn section_of(clue: &Clue) -> usize {
    match clue.kind {
        ClueKind::Evidence => 1,
        ClueKind::Said(_) => 2,
        ClueKind::Seen => 3,
        _ => 4,
    }
}

impl ClueList {
    /// A list to pick from. It opens on "Nothing", so that no hurried key solves a puzzle.
    pub fn asking(title: &str, question: String) -> Self {
        Self { question: Some((title.to_owned(), question)), ..Self::default() }
    }

    /// The same list, at the place where `earlier` was left.
    pub fn resumed_from(self, earlier: &Self) -> Self {
        Self { question: self.question, search: None, ..earlier.clone() }
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn guide(&self) -> Guide {
        const PICK: Control = Control::new(&[CONFIRM], "pick");
        const SECTION: Control = Control::new(&[LEFT, RIGHT], "section");
        let about = "Evidence is what you hold, Said is what people told you, and Seen is what you \
                     noticed. Find looks through the names, the speakers and the words.";
        if self.is_searching() {
            let controls = [Control::CHOOSE, PICK, Control::PAGE, Control::BACK];
            return Guide { typing: Typing::Text, ..Guide::new("Your clues", about, &controls) };
        }
        let controls = [
            Control::CHOOSE,
            SECTION,
            PICK,
            FIND_CLUE,
            ASK_HINT,
            READ_IN_FULL,
            Control::PAGE,
            Control::BACK,
        ];
        Guide::new("Your clues", about, &controls)
    }

    fn rows<'a>(&self, adventure: &'a Adventure) -> Vec<Row<Option<Clue<'a>>>> {
        let sought = self.search.as_ref().map(|field| field.text().to_lowercase());
        let row = |clue: Clue<'a>| {
            let source = match clue.kind {
                ClueKind::Evidence => "evidence",
                ClueKind::Said(speaker) => adventure.world().character_name(speaker),
                ClueKind::Seen => "seen",
                _ => "",
            };
            let is_listed = match &sought {
                Some(sought) => {
                    format!("{} {source} {}", clue.name, clue.text).to_lowercase().contains(sought)
                }
                None => [0, section_of(&clue)].contains(&self.section),
            };
            // A name is shown by its last word, so that its title does not crowd the clue's.
            let short = source.rsplit(' ').next().unwrap_or_default();
            let ink = if clue.kind == ClueKind::Evidence { Ink::Accent } else { Ink::Text };
            is_listed.then(|| {
                Row::new(Some(clue.clone()), clue.name).value(short).note(clue.text).ink(ink)
            })
        };
        let offers_nothing = self.question.is_some() && !self.is_searching();
        let nothing = offers_nothing.then(|| Row::new(None, "Nothing, for now").ink(Ink::Dim));
        nothing.into_iter().chain(adventure.clues().into_iter().filter_map(row)).collect()
    }

    /// The words of the selected clue.
    pub fn selected_text(&self, adventure: &Adventure) -> String {
        self.cursor.selected(&self.rows(adventure)).map(|row| row.note.clone()).unwrap_or_default()
    }

    pub fn react(&mut self, intent: &Intent, adventure: &Adventure) -> Option<Picked> {
        let count = SECTIONS.len();
        match (intent, &mut self.search) {
            (Intent::Act(BACK), Some(_)) => (self.search, self.cursor) = (None, Cursor(0)),
            (Intent::Act(BACK), None) => return Some(Picked::Nothing),
            (
                Intent::Typed(_) | Intent::Erase | Intent::Edit(_) | Intent::Paste(_),
                Some(field),
            ) => {
                field.react(intent);
                self.cursor = Cursor(0);
            }
            (Intent::Act(FIND), _) => {
                (self.search, self.cursor) = (Some(Field::suggesting("")), Cursor(0))
            }
            (Intent::Act(RIGHT), _) => self.turn_to((self.section + 1) % count),
            (Intent::Act(LEFT), _) => self.turn_to((self.section + count - 1) % count),
            (Intent::Click(pointer), _) if pointer.pane == SECTION => self.turn_to(pointer.index),
            (Intent::Digit(_), _) => {}
            _ => {
                let clue = self.cursor.react(intent, &self.rows(adventure))?.choice;
                return Some(clue.map_or(Picked::Nothing, |clue| Picked::Clue(clue.id.to_owned())));
            }
        }
        None
    }

    fn turn_to(&mut self, section: usize) {
        (self.section, self.cursor, self.search) = (section, Cursor(0), None);
    }

    pub fn draw(
        &self,
        adventure: &Adventure,
        gallery: &Gallery,
        painter: &mut Painter,
        area: Rect,
    ) {
        let mut page = area;
        if let Some((title, question)) = &self.question {
            let asked;
            (asked, page) = area.cut_top(text::height(question, area.width - 4).clamp(1, 5) + 2);
            let inside = painter.panel(asked, title, false);
            painter.wrapped(inside, question, Ink::Cool);
        }
        let rows = self.rows(adventure);
        let (left, right) = page.cut_left((page.width / 2).clamp(42, 56));
        let (top, list) = painter.panel(left, "", true).cut_top(1);
        match &self.search {
            Some(field) => {
                let rest = painter.text(top, "Find: ", Ink::Accent);
                field.draw(painter, rest);
            }
            None => _ = tabs::draw(painter, top, SECTION, SECTIONS, self.section),
        }
        painter.menu(list, &rows, self.cursor);
        let selected = self.cursor.selected(&rows).and_then(|row| row.choice.as_ref());
        let (title, words) = match selected {
            Some(clue) => (clue.name, clue.text.as_str()),
            None if rows.is_empty() => ("", "Nothing here yet."),
            None if painter.is_plain() => {
                ("", "About with a number reads a clue, and find with a word narrows the list.")
            }
            None => ("", "Move down to read each clue, and pick the one that answers."),
        };
        let plate = selected.map_or(Plate::here(adventure, gallery), |clue| {
            Plate::of_clue(clue, adventure, gallery)
        });
        let below = plate.above(painter, right, TEXT_ROWS);
        let inside = painter.panel(below, title, false);
        prose::draw(painter, inside, words, if selected.is_some() { Ink::Text } else { Ink::Dim });
    }
}
