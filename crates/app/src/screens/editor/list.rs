//! A list of any length with a cursor, for pages and choosers alike.

use crate::input::{CONFIRM, DOWN, Intent, PAGE_DOWN, PAGE_UP, UP};
use crate::ui::{Cut, Ink, Painter, Rect};

const LINE: &str = "editor-line";
const PAGE: isize = 12;

/// Where the cursor goes, and whether its line is picked.
pub fn steer(cursor: usize, count: usize, intent: &Intent) -> (usize, bool) {
    let moved = |by: isize| (cursor.saturating_add_signed(by).min(count.saturating_sub(1)), false);
    match *intent {
        _ if count == 0 => (0, false),
        Intent::Act(UP) => ((cursor + count - 1) % count, false),
        Intent::Act(DOWN) => ((cursor + 1) % count, false),
        Intent::Act(PAGE_UP) => moved(-PAGE),
        Intent::Act(PAGE_DOWN) => moved(PAGE),
        Intent::Scroll(rows) => moved(rows),
        Intent::Act(CONFIRM) => (cursor, true),
        Intent::Click(pointer) if pointer.pane == LINE => (pointer.index.min(count - 1), true),
        Intent::OtherClick(pointer) if pointer.pane == LINE => {
            (pointer.index.min(count - 1), false)
        }
        _ => (cursor, false),
    }
}

/// Fills a pane whose frame is drawn with the lines around the cursor.
pub fn draw(
    painter: &mut Painter,
    pane: Rect,
    (cursor, count): (usize, usize),
    line: &dyn Fn(&mut Painter, Rect, usize),
) {
    let inside = pane.inset(1, 1);
    let rows = usize::from(inside.height);
    // The window moves by half pages, so that most steps of the cursor leave the lines where they are.
    let stride = (rows / 2).max(1);
    let first =
        (cursor.saturating_sub(stride / 2) / stride * stride).min(count.saturating_sub(rows));
    for (y, nth) in (0..inside.height).zip(first..count) {
        let row = inside.row(y);
        let rest = painter.text(row, if nth == cursor { "►" } else { " " }, Ink::Accent);
        line(painter, rest.cut_right(1).0, nth);
        painter.spot(row, LINE, nth);
        if nth == cursor {
            painter.highlight(row, Ink::Raised);
        }
    }
    if count > rows {
        let edge = pane.cut_bottom(1).1.inset(2, 0);
        let rest = painter.right(edge, &format!(" {} of {count} ▼ ", cursor + 1), Ink::Dim);
        painter.button(edge.cut_left(rest.width).1, PAGE_DOWN);
        let before = painter.right(rest, " ▲", Ink::Dim);
        painter.button(rest.cut_left(before.width).1, PAGE_UP);
    }
}
