//! The map as a tree of places.

use vindication_core::adventure::Adventure;

use super::{PLACE, SCROLL, marker_at, shown, sign};
use crate::ui::{Cut, Ink, Painter, Rect};

/// The levels of branches that the selected place has room for. Those above them are left out.
const LEVELS_SHOWN: usize = 8;

/// The branches to the left of a place's name, without the first `hidden` levels.
fn branches(at: usize, hidden: usize, adventure: &Adventure, shown: &[usize]) -> String {
    let places = &adventure.world().places;
    let has_later_sibling = |place: usize| {
        let siblings = places.parent(place).map_or(&[][..], |parent| places.children(parent));
        siblings.iter().rev().take_while(|&&s| s > place).any(|s| shown.binary_search(s).is_ok())
    };
    let below_root = places.lineage(at).filter(|&place| places.parent(place).is_some());
    let mut marks: Vec<_> = below_root
        .map(|place| match (place == at, has_later_sibling(place)) {
            (true, true) => '├',
            (true, false) => '└',
            (false, true) => '│',
            (false, false) => ' ',
        })
        .collect();
    marks.reverse();
    // Every row loses the same levels, so that the guides still line up.
    (hidden > 0).then_some('…').into_iter().chain(marks.into_iter().skip(hidden)).collect()
}

/// Draws within the frame of `area`. `selected` is the place under the cursor, which shows only if the map is `focused`.
pub fn draw(
    adventure: &Adventure,
    (selected, focused): (usize, bool),
    painter: &mut Painter,
    area: Rect,
) {
    let depth = adventure.world().places.lineage(selected).count() - 1;
    let hidden = depth.saturating_sub(LEVELS_SHOWN);
    let (inside, shown) = (area.inset(1, 1), shown(adventure));
    let rows = usize::from(inside.height);
    let cursor = shown.partition_point(|&at| at < selected);
    // The window moves by half pages, so that most steps of the cursor repaint two rows.
    let stride = (rows / 2).max(1);
    let first =
        (cursor.saturating_sub(stride / 2) / stride * stride).min(shown.len().saturating_sub(rows));
    for (y, &at) in (0..).zip(shown.iter().skip(first).take(rows)) {
        let (row, place) = (inside.row(y), &adventure.world().places[at]);
        let chosen = focused && at == selected;
        let mut rest = painter.text(row, if chosen { "►" } else { " " }, Ink::Accent);
        rest = painter.text(rest, &branches(at, hidden, adventure, &shown), Ink::Border);
        let (here, barred) = (at == adventure.here(), adventure.barred(place).is_some());
        let marker = marker_at(at, adventure);
        let (mark, mark_ink) = marker.map_or((if barred { "x" } else { " " }, Ink::Bad), sign);
        rest = painter.right(rest, mark, mark_ink.bold());
        let pen = match (here, barred, adventure.progress().visited.contains(&place.id)) {
            (true, ..) => Ink::Accent.bold(),
            (_, true, _) => Ink::Dim.into(),
            (.., true) => Ink::Text.into(),
            (.., false) => Ink::Cool.into(),
        };
        rest = painter.text(rest, &place.name, pen);
        let remark = match (here, barred) {
            (true, _) if rest.width >= 7 => " ◄ you",
            (true, _) => "◄",
            (_, true) if rest.width >= 10 => " (barred)",
            _ => "",
        };
        painter.text(rest, remark, pen);
        painter.spot(row, PLACE, at);
        if chosen {
            painter.highlight(row, Ink::Raised);
        }
    }
    let beyond =
        [(first.checked_sub(1), " ▲ more ", 0), (Some(first + rows), " ▼ more ", area.height - 1)];
    for (nth, label, y) in beyond {
        if let Some(&at) = nth.and_then(|nth| shown.get(nth)) {
            let button = area.row(y).cut_right(10).1;
            painter.text(button, label, Ink::Dim);
            painter.spot(button, SCROLL, at);
        }
    }
}
