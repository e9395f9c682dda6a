//! The dialogue pane: what is being said or described, above what can be chosen.

use std::borrow::Cow;

use vindication_core::adventure::Adventure;

use super::choices::{Choice, Focus, Subject};
use super::{Stage, map, prose};
use crate::input::CONFIRM;
use crate::ui::{Cut, Ink, Painter, Rect, Row, text};

/// The rows that the scene keeps, however much is being said.
const LEAST_SCENE: u16 = 6;

/// All of the pane that no cursor changes, so that the scene and the rows hold still.
pub struct Dialogue {
    pub scene: Rect,
    pane: Rect,
    pub rows: Vec<Row<Choice>>,
    /// The height of the words.
    said: u16,
}

impl Stage {
    /// The dialogue pane's title, and its words when nothing is being said, given the selected
    /// place and row.
    fn caption<'a>(
        &'a self,
        adventure: &'a Adventure,
        selected: usize,
        row: Option<&'a Row<Choice>>,
    ) -> (Cow<'a, str>, Cow<'a, str>) {
        let world = adventure.world();
        let note = row.map_or("", |row| &row.note);
        let or = |words: &'a str| if note.is_empty() { words } else { note }.into();
        let description = world.places[selected].description.as_str();
        let (title, words) = match &self.focus {
            Focus::Map => map::caption(selected, adventure),
            Focus::Company if row.is_none() => {
                ("Talk".into(), "Nobody here has anything to say to you.".into())
            }
            Focus::Tasks if row.is_none() => ("Quests".into(), "Nothing waits for you.".into()),
            Focus::Company => ("Talk".into(), description.into()),
            Focus::Tasks => ("Quests".into(), or(description)),
            Focus::Encounter => {
                let title = adventure.encounter().map_or("", |event| &event.title);
                let question = adventure.encounter_lines().pop().map(|speech| speech.text);
                (title.into(), question.unwrap_or_default().into())
            }
            Focus::With(id, subject) => {
                let description = world.characters.find(id).map_or("", |one| &one.description);
                let final_word =
                    if let Subject::Decision(_) = subject { ": a final decision" } else { "" };
                (format!("{}{final_word}", world.character_name(id)).into(), or(description))
            }
        };
        let deciding =
            matches!(self.focus, Focus::With(_, Subject::Decision(_))) && !self.is_reading();
        match self.pages.current().map(|page| page.speaker.as_deref()).filter(|_| !deciding) {
            Some(Some("you")) => ("You".into(), words),
            Some(Some(speaker)) => (world.character_name(speaker).into(), words),
            Some(None) if self.focus != Focus::Encounter => ("".into(), words),
            _ => (title, words),
        }
    }

    /// The place that the pane speaks of.
    fn place_in_view(&self, adventure: &Adventure) -> usize {
        if self.focus == Focus::Map { self.selected } else { adventure.here() }
    }

    /// What the dialogue pane describes while nothing is being said.
    pub(super) fn description(&self, adventure: &Adventure) -> String {
        let rows = self.rows(adventure);
        self.caption(adventure, self.place_in_view(adventure), self.cursor.selected(&rows)).1.into()
    }

    /// Shares `area` between the scene and the pane.
    pub(super) fn lay_out_dialogue(&self, adventure: &Adventure, area: Rect) -> Dialogue {
        let rows = if self.is_reading() { Vec::new() } else { self.rows(adventure) };
        let columns = area.width - 4;
        let said = self.pages.current().map_or_else(
            || {
                // A row without a note has the description shown instead.
                let barest = rows.iter().min_by_key(|row| row.note.len());
                let words = self.caption(adventure, adventure.here(), barest).1;
                let texts = rows.iter().map(|row| &*row.note).chain([&*words]);
                let tallest = texts.map(|it| text::height(it, columns)).max().unwrap_or(0);
                // A long description gives way to the rows.
                let others = LEAST_SCENE + 3 + rows.len().clamp(1, 4) as u16;
                tallest.min(area.height.saturating_sub(others))
            },
            |page| page.height(columns),
        );
        let wanted =
            (said + 1 + rows.len().clamp(1, 9) as u16 + 2).max(area.height * 3 / 10).max(9);
        let (scene, pane) = area.cut_bottom(wanted.min(area.height - LEAST_SCENE));
        Dialogue { scene, pane, rows, said }
    }

    pub(super) fn draw_dialogue(
        &self,
        adventure: &Adventure,
        dialogue: &Dialogue,
        painter: &mut Painter,
    ) {
        let (place, is_on_map) = (self.place_in_view(adventure), self.focus == Focus::Map);
        let about = &adventure.world().places[place];
        let is_elsewhere = about.id != adventure.progress().location;
        let rows = if is_elsewhere { &[] } else { &dialogue.rows[..] };
        let (title, words) = self.caption(adventure, place, self.cursor.selected(rows));
        let inside = painter.panel(dialogue.pane, &title, !is_on_map);
        let (above, below) =
            if is_elsewhere { inside.cut_bottom(1) } else { inside.cut_top(dialogue.said) };
        match self.pages.current() {
            Some(_) => self.pages.draw(painter, inside),
            None => prose::draw(painter, above, &words, Ink::Text),
        }
        let list = below.cut_bottom(rows.len() as u16).1;
        painter.numbered_menu(list, rows, (!is_on_map).then_some(self.cursor));
        if self.is_reading() || is_elsewhere && adventure.barred(about).is_none() {
            let last = inside.cut_bottom(1).1;
            let verb = if self.is_reading() { " ▼ more" } else { " walk there" };
            painter.right(last, &(painter.key(CONFIRM) + verb), Ink::Accent);
            painter.button(dialogue.scene.union(dialogue.pane), CONFIRM);
        }
    }
}
