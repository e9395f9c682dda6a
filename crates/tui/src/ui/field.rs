//! A line of text being typed.

use unicode_segmentation::UnicodeSegmentation;

use super::{Cut, Ink, Painter, Rect, text};
use crate::input::Intent;

/// More than any name may have, so that a long one is refused with a reason instead of cut.
const LONGEST: usize = 400;

#[derive(Debug, Clone)]
pub struct Field {
    text: String,
    /// Whether the text is still the suggestion, which typing replaces.
    suggested: bool,
}

impl Field {
    pub fn suggesting(text: &str) -> Self {
        Self { text: text.to_owned(), suggested: true }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn react(&mut self, intent: &Intent) {
        let added = match intent {
            Intent::Typed(letter) => letter.to_string(),
            Intent::Paste(pasted) => text::printable(pasted.trim()).into_owned(),
            Intent::Erase => String::new(),
            _ => return,
        };
        if std::mem::take(&mut self.suggested) {
            self.text.clear();
        }
        if let (Intent::Erase, Some((last, _))) =
            (intent, self.text.grapheme_indices(true).next_back())
        {
            self.text.truncate(last);
        }
        self.text.extend(added.chars().take(LONGEST.saturating_sub(self.text.chars().count())));
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let line = area.row(0);
        let mut tails = self.text.grapheme_indices(true).map(|(at, _)| &self.text[at..]);
        let shown = tails.find(|tail| text::width(tail) + 2 <= line.width).unwrap_or_default();
        painter.fill(line, Ink::Raised);
        let ink = if self.suggested { Ink::Dim } else { Ink::Text };
        let rest = painter.text(line.cut_left(1).1, shown, ink.bold());
        painter.text(rest, "_", Ink::Accent);
    }
}
