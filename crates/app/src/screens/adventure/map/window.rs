//! Where the points of a map's sheet fall on the screen.

use super::survey::Point;
use crate::ui::{Cut, Rect};

/// The part of the sheet that is on the screen.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub area: Rect,
    /// The point of the sheet at the area's top left.
    pub corner: Point,
}

impl Window {
    pub fn narrowed_to(self, area: Rect) -> Window {
        let (across, down) = (i32::from(area.x - self.area.x), i32::from(area.y - self.area.y));
        Window { area, corner: (self.corner.0 + across, self.corner.1 + down) }
    }

    pub fn cell(self, (x, y): Point) -> Option<Rect> {
        let (x, y) =
            (u16::try_from(x - self.corner.0).ok()?, u16::try_from(y - self.corner.1).ok()?);
        Some(self.area.part(x, y, 1, 1)).filter(|cell| !cell.is_empty())
    }

    pub fn nearest_cell(self, (x, y): Point) -> Rect {
        let within = |at: i32, room: u16| at.min(i32::from(room) - 1).max(0) as u16;
        self.area.part(
            within(x - self.corner.0, self.area.width),
            within(y - self.corner.1, self.area.height),
            1,
            1,
        )
    }
}
