//! Draws the floor plan of a case.

use vindication_core::cases::{Case, Room, Set};

use crate::ui::{Cut, Ink, Painter, Rect, text};

/// The pane of a click on a room.
pub const ROOM: &str = "room";

/// By the ways in which a wall runs on: 1 up, 2 down, 4 left, 8 right.
const WALLS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

pub type Label = (String, Ink);

/// What is in a room for the whole case: the scene of the crime, or a means.
pub fn fixture(case: &Case, room: usize) -> Option<Label> {
    let means = case.puzzle.means.iter().position(|&at| at == room);
    let means = means.map(|at| (case.means[at].name.clone(), Ink::Cool));
    means.or((room == case.puzzle.scene).then(|| ("× scene".into(), Ink::Bad)))
}

/// Each room has its number and name, and below them as many of its `labels` as fit. One that is
/// `unsearched` has a question mark.
pub fn draw(
    case: &Case,
    selected: Option<usize>,
    unsearched: Set,
    labels: impl Fn(usize) -> Vec<Label>,
    painter: &mut Painter,
    area: Rect,
) {
    if painter.is_plain() {
        return;
    }
    let rooms = &case.puzzle.rooms;
    let count = |along: fn(&Room) -> usize| rooms.iter().map(along).max().unwrap_or(0) as u16 + 1;
    let (columns, rows) = (count(|room| room.column), count(|room| room.row));
    let wide = (area.width.saturating_sub(1) / columns).clamp(2, 26);
    let high = (area.height.saturating_sub(1) / rows).clamp(2, 12);
    let house = area.middle(columns * wide + 1, rows * high + 1);
    let corner = |room: &Room| (room.column as u16 * wide, room.row as u16 * high);

    let mut walls = vec![vec![0; usize::from(columns * wide) + 1]; usize::from(rows * high) + 1];
    for (left, top) in rooms.iter().map(corner).map(|(x, y)| (usize::from(x), usize::from(y))) {
        let (right, bottom) = (left + usize::from(wide), top + usize::from(high));
        for (x, y) in (left..right).flat_map(|x| [(x, top), (x, bottom)]) {
            walls[y][x] |= 8;
            walls[y][x + 1] |= 4;
        }
        for (x, y) in (top..bottom).flat_map(|y| [(left, y), (right, y)]) {
            walls[y][x] |= 2;
            walls[y + 1][x] |= 1;
        }
    }
    for (y, row) in (0..).zip(walls) {
        let line: String = row.into_iter().map(|ways| WALLS[ways]).collect();
        painter.text(house.row(y), &line, Ink::Dim);
    }

    for (at, room) in rooms.iter().enumerate() {
        let (left, top) = corner(room);
        let floor = house.part(left + 1, top + 1, wide - 1, high - 1);
        let tint = if at == case.puzzle.scene { Ink::Bad } else { Ink::Border };
        let ground = painter.colour(Ink::Back).mix(painter.colour(tint), 0.2);
        painter.fill(floor, ground);
        for other in room.doors.iter().filter(|&other| other > at) {
            let ((x, y), posts, leaf) = match rooms[other].row == room.row {
                true => ((left + wide, top + high / 2), ["┴", "┬"], "═"),
                false => ((left + wide / 2, top + high), ["┤", "├"], "║"),
            };
            painter.text(house.part(x, y, 1, 1), leaf, Ink::Accent.bold());
            let beside = match leaf {
                "║" => [(x - 1, y), (x + 1, y)],
                _ if high >= 4 => [(x, y - 1), (x, y + 1)],
                _ => continue,
            };
            for ((x, y), post) in beside.into_iter().zip(posts) {
                painter.text(house.part(x, y, 1, 1), post, Ink::Dim);
            }
        }
        let labels = labels(at);
        let inside = floor.middle(floor.width, labels.len() as u16 + 1);
        let number = format!("{}{}", at + 1, if floor.width > 8 { " " } else { "" });
        let (name, flag) = (&case.rooms[at], if unsearched.contains(at) { " ?" } else { "" });
        let title = inside.row(0).middle(text::width(&format!("{number}{name}{flag}")), 1);
        let rest = painter.text(title, &number, Ink::Accent);
        let rest = painter.text(rest, name, Ink::Text.bold());
        painter.text(rest, flag, Ink::Accent.bold());
        for (y, (label, ink)) in (1..).zip(&labels) {
            painter.centred(inside.row(y), label, *ink);
        }
        if selected == Some(at) {
            painter.highlight(floor, Ink::Raised);
        }
        painter.spot(floor, ROOM, at);
    }
}
