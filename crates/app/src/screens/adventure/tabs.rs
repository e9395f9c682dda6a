//! A row of tabs.

use crate::ui::{Cut, Ink, Painter, Rect};

/// A click on a tab names `pane` and the tab's position. Returns the rest of the row.
pub fn draw<'a>(
    painter: &mut Painter,
    row: Rect,
    pane: &'static str,
    titles: impl IntoIterator<Item = &'a str>,
    current: usize,
) -> Rect {
    if painter.is_plain() {
        painter.tab_words(pane, titles, current);
        return row;
    }
    let mut rest = row;
    for (index, title) in titles.into_iter().enumerate() {
        let start = rest;
        rest = match index == current {
            true => painter.text(rest, &format!("[{title}]"), Ink::Accent.bold()),
            false => painter.text(rest, &format!(" {title} "), Ink::Dim),
        };
        painter.spot(start.row(0).cut_right(rest.width).0, pane, index);
    }
    rest
}
