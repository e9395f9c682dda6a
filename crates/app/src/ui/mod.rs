//! The drawing kit that screens and canvases share.
//!
//! Everything is drawn in full colour and Unicode; the presenter fits it to the terminal.

pub mod chrome;
mod field;
pub mod glyphs;
mod menu;
mod notes;
mod painter;
mod pictures;
mod pixels;
mod sheet;
pub mod text;
mod transcript;

pub use field::Field;
pub use menu::{Cursor, Pick, Row, click_row};
pub use painter::{Drawn, Dressing, FRAME, Painter};
pub use pictures::{PictureCache, Pictures};
pub use pixels::{Grain, Pixels};
pub use ratatui::layout::Rect;
pub use sheet::{Cell, Sheet, Symbol};
pub use transcript::{Offer, Telling, Told, Transcript, click, other_click, spoken};

pub use crate::look::{Depth, Ink, Look, Rgb, Theme};

/// Milliseconds by the host's clock.
pub type Millis = u64;

/// Ways to cut a rectangle. None overflows, however small it is.
pub trait Cut: Copy {
    /// The first `rows` rows, and the rest.
    fn cut_top(self, rows: u16) -> (Rect, Rect);
    /// The rest, and the last `rows` rows.
    fn cut_bottom(self, rows: u16) -> (Rect, Rect);
    /// The first `columns` columns, and the rest.
    fn cut_left(self, columns: u16) -> (Rect, Rect);
    /// The rest, and the last `columns` columns.
    fn cut_right(self, columns: u16) -> (Rect, Rect);
    /// The part at an offset from the corner, clipped.
    fn part(self, x: u16, y: u16, width: u16, height: u16) -> Rect;
    fn middle(self, width: u16, height: u16) -> Rect;
    fn inset(self, columns: u16, rows: u16) -> Rect;

    fn row(self, nth: u16) -> Rect {
        self.part(0, nth, u16::MAX, 1)
    }
}

impl Cut for Rect {
    fn cut_top(self, rows: u16) -> (Rect, Rect) {
        (self.part(0, 0, self.width, rows), self.part(0, rows, self.width, self.height))
    }

    fn cut_bottom(self, rows: u16) -> (Rect, Rect) {
        self.cut_top(self.height.saturating_sub(rows))
    }

    fn cut_left(self, columns: u16) -> (Rect, Rect) {
        (self.part(0, 0, columns, self.height), self.part(columns, 0, self.width, self.height))
    }

    fn cut_right(self, columns: u16) -> (Rect, Rect) {
        self.cut_left(self.width.saturating_sub(columns))
    }

    fn part(self, x: u16, y: u16, width: u16, height: u16) -> Rect {
        let (x, y) = (x.min(self.width), y.min(self.height));
        let (width, height) = (width.min(self.width - x), height.min(self.height - y));
        Rect { x: self.x + x, y: self.y + y, width, height }
    }

    fn middle(self, width: u16, height: u16) -> Rect {
        let (x, y) = (self.width.saturating_sub(width), self.height.saturating_sub(height));
        self.part(x / 2, y / 2, width, height)
    }

    fn inset(self, columns: u16, rows: u16) -> Rect {
        self.middle(self.width.saturating_sub(2 * columns), self.height.saturating_sub(2 * rows))
    }
}

/// Scrambles a number, for cosmetic chance that holds still between frames.
pub fn scatter(seed: u32) -> u32 {
    let mixed = (seed ^ (seed >> 16)).wrapping_add(0x9e37_79b9).wrapping_mul(0x7feb_352d);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x846c_a68b);
    mixed ^ (mixed >> 16)
}
