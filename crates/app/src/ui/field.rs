//! A line of text being typed.

use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;

use super::{Cut, Ink, Painter, Rect, text};
use crate::input::{CONFIRM, Intent};

/// More than any name may have, so that a long one is refused with a reason instead of cut.
const LONGEST: usize = 400;

#[derive(Debug, Clone)]
pub struct Field {
    input: Input,
    /// Whether the text is still the suggestion, which typing replaces.
    suggested: bool,
}

impl Field {
    pub fn suggesting(text: &str) -> Self {
        Self { input: Input::new(text.to_owned()), suggested: true }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn react(&mut self, intent: &Intent) {
        let added = match intent {
            Intent::Typed(letter) => letter.to_string(),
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
        let room = LONGEST.saturating_sub(self.text().chars().count());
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

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let (line, whole) = (area.row(0), self.text());
        let caret = whole.char_indices().nth(self.input.cursor()).map_or(whole.len(), |it| it.0);
        let (before, after) = whole.split_at(caret);
        let mut tails = before.grapheme_indices(true).map(|(at, _)| &before[at..]);
        let shown = tails.find(|tail| text::width(tail) + 3 <= line.width).unwrap_or_default();
        painter.fill(line, Ink::Raised);
        let pen = if self.suggested { Ink::Dim } else { Ink::Text }.bold();
        let rest = painter.text(line.cut_left(1).1, shown, pen);
        match after.graphemes(true).next() {
            Some(under) => {
                painter.text(rest, after, pen);
                let caret = rest.cut_left(text::width(under)).0;
                painter.text(caret, under, Ink::Back.bold());
                painter.highlight(caret, Ink::Accent);
            }
            None => _ = painter.text(rest, "_", Ink::Accent),
        }
    }
}
