//! An author's text in a pane that may be too small for it.

use super::controls::READ;
use crate::context::Context;
use crate::ui::{Cut, Ink, Painter, Rect, text};

/// What fits a message at 80x24.
const MESSAGE_SIZE: (u16, usize) = (66, 16);

/// Wraps `words`. If they do not fit, the last row offers the rest.
pub fn draw(painter: &mut Painter, area: Rect, words: &str, ink: Ink) {
    let is_full = painter.wrapped(area, words, ink).is_empty();
    if is_full && text::height(words, area.width) > area.height {
        let last = area.cut_bottom(1).1;
        painter.fill(last, Ink::Back);
        painter.right(last, &format!("… {} read in full", painter.key(READ)), Ink::Accent);
        painter.button(last, READ);
    }
}

/// Shows all of `words`, in as many messages as that takes.
pub fn show_in_full(title: &'static str, words: &str, context: &mut Context) {
    if context.is_plain && !words.is_empty() {
        return context.alert(title, words);
    }
    for page in text::pages(words, MESSAGE_SIZE.0, MESSAGE_SIZE.1) {
        if !page.is_empty() {
            context.alert(title, page);
        }
    }
}
