//! The notebook's grid of suspects by hours, in which the player pencils rooms.

use vindication_core::cases::{Case, Mark, Notes, Whereabouts};

use super::plan::ROOM;
use crate::input::{Action, CONFIRM, DOWN, Intent, LEFT, RIGHT, UP};
use crate::ui::{Cut, Ink, Painter, Rect};

pub const PENCIL: Action = Action::new("case.pencil", "Space");
pub const SQUARE: &str = "square";
/// A square's index is its row times this, plus its column.
const STRIDE: usize = 10;

/// Row 0 has the hours and the last row the means; column 0 has the suspects.
#[derive(Clone, Copy)]
pub struct Grid {
    row: usize,
    column: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Square {
    Suspect(usize),
    Hour(usize),
    Means(usize),
    Whereabouts { who: usize, hour: usize },
}

impl Default for Grid {
    fn default() -> Self {
        Self { row: 1, column: 1 }
    }
}

pub fn square_index(row: usize, column: usize) -> usize {
    row * STRIDE + column
}

/// A room's name, or the numbers of the rooms that are ruled out.
fn pencilled(case: &Case, marks: Whereabouts) -> (String, Ink) {
    let left: Vec<_> =
        (0..case.rooms.len()).filter(|&room| !marks.not_here.contains(room)).collect();
    match (marks.here, &left[..]) {
        (Some(room), _) | (None, &[room]) => {
            (case.rooms[room].clone(), if room == case.puzzle.scene { Ink::Bad } else { Ink::Text })
        }
        _ if marks.not_here.is_empty() => ("·".into(), Ink::Dim),
        _ => {
            let numbers: Vec<_> =
                marks.not_here.iter().map(|room| (room + 1).to_string()).collect();
            let words = match numbers.len() {
                1 => format!("not {}", numbers[0]),
                2 | 3 => format!("×{}", numbers.join(",")),
                _ => format!("×{}", numbers.concat()),
            };
            (words, Ink::Cool)
        }
    }
}

impl Grid {
    pub fn square(self, case: &Case) -> Square {
        match (self.row.checked_sub(1), self.column.checked_sub(1)) {
            (None, hour) => Square::Hour(hour.unwrap_or(0)),
            (Some(row), _) if row == case.suspects.len() => {
                Square::Means(self.column.min(case.means.len() - 1))
            }
            (Some(who), None) => Square::Suspect(who),
            (Some(who), Some(hour)) => Square::Whereabouts { who, hour },
        }
    }

    pub fn react(&mut self, intent: &Intent, case: &Case) -> Option<Mark> {
        let (square, last_row) = (self.square(case), case.suspects.len() + 1);
        let last_column =
            if self.row == last_row { case.means.len() - 1 } else { case.hours.len() };
        let first_column = usize::from(self.row == 0);
        let column = self.column.clamp(first_column, last_column);
        match (intent, square) {
            (Intent::Act(UP), _) => self.row = (self.row + last_row) % (last_row + 1),
            (Intent::Act(DOWN), _) => self.row = (self.row + 1) % (last_row + 1),
            (Intent::Act(LEFT), _) => self.column = column.saturating_sub(1).max(first_column),
            (Intent::Act(RIGHT), _) => self.column = (column + 1).min(last_column),
            (Intent::Click(pointer), _) if pointer.pane == SQUARE => {
                (self.row, self.column) = (pointer.index / STRIDE, pointer.index % STRIDE);
                return crossing_off(self.square(case));
            }
            (Intent::Click(pointer), Square::Whereabouts { who, hour }) if pointer.pane == ROOM => {
                return Some(Mark::Room { who, hour, room: pointer.index });
            }
            (Intent::OtherClick(pointer), Square::Whereabouts { who, hour })
                if pointer.pane == ROOM =>
            {
                return Some(Mark::NotRoom { who, hour, room: pointer.index });
            }
            (&Intent::Digit(digit @ 1..), Square::Whereabouts { who, hour }) => {
                return Some(Mark::Room { who, hour, room: usize::from(digit) - 1 });
            }
            (Intent::Act(PENCIL | CONFIRM) | Intent::Erase, Square::Whereabouts { who, hour }) => {
                return Some(Mark::Clear { who, hour });
            }
            (Intent::Act(PENCIL | CONFIRM), _) => return crossing_off(square),
            _ => {}
        }
        None
    }

    pub fn draw(
        self,
        case: &Case,
        notes: &Notes,
        focused: bool,
        painter: &mut Painter,
        area: Rect,
    ) {
        painter.panel(area, "Who was where", focused);
        let (inside, rows) = (area.inset(1, 1), case.suspects.len() as u16 + 2);
        let pitch = ((inside.height + 1) / rows).clamp(1, 3);
        let inside = inside.middle(inside.width, (rows - 1) * pitch + 1);
        let names = (inside.width / 6).max(9);
        let wide = inside.width.saturating_sub(names) / case.hours.len() as u16;
        let selected = self.square(case);
        let mut put = |row: usize, column: usize, (words, ink): (String, Ink)| {
            let square = Grid { row, column }.square(case);
            let (x, width) = match (square, column as u16) {
                (Square::Means(_), nth) => (nth * (inside.width / 3), inside.width / 3),
                (_, 0) => (0, names),
                (Square::Hour(_), nth) => (names + (nth - 1) * wide, wide + 1),
                (_, nth) => (names + (nth - 1) * wide, wide),
            };
            let place = inside.part(x, row as u16 * pitch, width, 1);
            painter.text(place, &words, ink);
            if square == selected {
                painter.highlight(place, if focused { Ink::Border } else { Ink::Raised });
            }
            painter.spot(place, SQUARE, square_index(row, column));
        };
        let heading = |name: &str, is_crossed_off: bool, ink: Ink| match is_crossed_off {
            true => (format!("×{name}"), Ink::Dim),
            false => (format!(" {name}"), ink),
        };
        for (hour, name) in case.hours.iter().enumerate() {
            put(0, hour + 1, heading(name, notes.hours.contains(hour), Ink::Accent));
        }
        for (who, suspect) in case.suspects.iter().enumerate() {
            put(who + 1, 0, heading(&suspect.name, notes.suspects.contains(who), Ink::Accent));
            for (hour, &marks) in notes.squares[who].iter().enumerate() {
                let (words, ink) = pencilled(case, marks);
                put(who + 1, hour + 1, (format!(" {words}"), ink));
            }
        }
        for (at, means) in case.means.iter().enumerate() {
            let name = format!("{} ({})", means.name, case.puzzle.means[at] + 1);
            put(case.suspects.len() + 1, at, heading(&name, notes.means.contains(at), Ink::Cool));
        }
    }
}

fn crossing_off(square: Square) -> Option<Mark> {
    match square {
        Square::Suspect(who) => Some(Mark::Suspect(who)),
        Square::Hour(hour) => Some(Mark::Hour(hour)),
        Square::Means(means) => Some(Mark::Means(means)),
        Square::Whereabouts { .. } => None,
    }
}
