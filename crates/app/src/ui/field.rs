//! A line of text being typed.

use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;

use super::{Cut, Ink, Painter, Rect, text};
use crate::input::{CONFIRM, Intent};

/// More than any name may have, so that a long one is refused with a reason instead of cut.
const LONGEST: usize = 400;
/// Likewise for an author's text.
const LONGEST_TEXT: usize = 4000;

#[derive(Debug, Clone)]
pub struct Field {
    input: Input,
    /// Whether the text is still the suggestion, which typing replaces.
    suggested: bool,
    /// Whether it is an author's text, which may be long and keeps the spaces of a paste.
    is_prose: bool,
}

impl Field {
    pub fn suggesting(text: &str) -> Self {
        Self { input: Input::new(text.to_owned()), suggested: true, is_prose: false }
    }

    /// For editing a text, from its end.
    pub fn holding(text: &str) -> Self {
        Self { suggested: false, is_prose: true, ..Self::suggesting(&text::printable(text)) }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn react(&mut self, intent: &Intent) {
        let added = match intent {
            Intent::Typed(letter) => letter.to_string(),
            Intent::Paste(pasted) if self.is_prose => pasted.trim_matches(['\r', '\n']).to_owned(),
            Intent::Paste(pasted) => pasted.trim().to_owned(),
            Intent::Erase => String::new(),
            Intent::Edit(edit) => {
                self.suggested = false;
                self.input.handle(*edit);
                return;
            }
            _ => return,
        };
        if std::mem::take(&mut self.suggested) {
            self.input.reset();
        }
        if *intent == Intent::Erase {
            self.input.handle(InputRequest::DeletePrevChar);
        }
        let longest = if self.is_prose { LONGEST_TEXT } else { LONGEST };
        let room = longest.saturating_sub(self.text().chars().count());
        for letter in text::printable(&added).chars().take(room) {
            self.input.handle(InputRequest::InsertChar(letter));
        }
    }

    /// Fills a dialog: the question, the field, why the last answer would not do, and a button.
    pub fn draw_asking(&self, painter: &mut Painter, inside: Rect, question: &str, reason: &str) {
        painter.text(inside, question, Ink::Text);
        self.draw(painter, inside.row(2));
        let (below, last) = inside.cut_top(3).1.cut_bottom(1);
        painter.wrapped(below, reason, Ink::Bad);
        painter.centred(last, "[ OK ]", Ink::Accent.bold());
        painter.button(last, CONFIRM);
    }

    /// Where each of its rows begins, when it is wrapped with room for the caret after any.
    fn row_starts(&self, columns: u16) -> Vec<usize> {
        let pages = text::pages(self.text(), columns.saturating_sub(1), 1);
        let start = |row: &&str| row.as_ptr().addr() - self.text().as_ptr().addr();
        [0].into_iter()
            .chain(pages.iter().skip(1).filter(|row| !row.is_empty()).map(start))
            .collect()
    }

    pub fn rows(&self, columns: u16) -> u16 {
        self.row_starts(columns).len() as u16
    }

    /// Draws it over as many rows as it needs, or over those around the caret.
    pub fn draw_wrapped(&self, painter: &mut Painter, area: Rect) {
        if painter.is_plain() {
            return self.tell(painter);
        }
        let (whole, starts) = (self.text(), self.row_starts(area.width));
        let caret = whole.char_indices().nth(self.input.cursor()).map_or(whole.len(), |it| it.0);
        let caret_row = starts.partition_point(|&start| start <= caret) - 1;
        let first = (caret_row + 1).saturating_sub(area.height.into());
        let pen = if self.suggested { Ink::Dim } else { Ink::Text }.bold();
        for (y, nth) in (0..area.height).zip(first..starts.len()) {
            let (row, start) = (area.row(y), starts[nth]);
            painter.text(
                row,
                whole[start..starts.get(nth + 1).copied().unwrap_or(whole.len())].trim_end(),
                pen,
            );
            if nth == caret_row {
                let cell = row
                    .cut_left(text::width(&whole[start..caret]).min(row.width.saturating_sub(1)))
                    .1;
                draw_caret(whole[caret..].graphemes(true).next(), painter, cell);
            }
        }
    }

    fn tell(&self, painter: &mut Painter) {
        painter.transcribe(|it| it.has_field = true);
        if self.suggested && !self.text().is_empty() {
            painter.state(&format!("An empty line means {}.", self.text()));
        }
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        if painter.is_plain() {
            return self.tell(painter);
        }
        let (line, whole) = (area.row(0), self.text());
        let caret = whole.char_indices().nth(self.input.cursor()).map_or(whole.len(), |it| it.0);
        let (before, after) = whole.split_at(caret);
        let mut tails = before.grapheme_indices(true).map(|(at, _)| &before[at..]);
        let shown = tails.find(|tail| text::width(tail) + 3 <= line.width).unwrap_or_default();
        painter.fill(line, Ink::Raised);
        let pen = if self.suggested { Ink::Dim } else { Ink::Text }.bold();
        let rest = painter.text(line.cut_left(1).1, shown, pen);
        painter.text(rest, after, pen);
        draw_caret(after.graphemes(true).next(), painter, rest);
    }
}

/// At the start of `area`, on the letter that is `under` it.
fn draw_caret(under: Option<&str>, painter: &mut Painter, area: Rect) {
    painter.rest_cursor(area);
    let Some(under) = under else {
        painter.text(area, "_", Ink::Accent);
        return;
    };
    let caret = area.cut_left(text::width(under)).0;
    painter.text(caret, under, Ink::Back.bold());
    painter.highlight(caret, Ink::Accent);
}
