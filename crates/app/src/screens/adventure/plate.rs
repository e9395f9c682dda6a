//! The framed picture of a place, with whoever is met there.

use vindication_core::world::{Character, Place};

use crate::art::Gallery;
use crate::ui::{Cut, Painter, Rect};

/// With fewer rows than this, a page does without its picture.
const LEAST_ROWS: u16 = 8;

pub struct Plate<'a> {
    pub gallery: &'a Gallery,
    pub place: &'a Place,
    pub sitter: Option<&'a Character>,
}

impl Plate<'_> {
    /// Returns the area of the picture itself.
    pub fn draw(&self, painter: &mut Painter, area: Rect, title: &str) -> Rect {
        painter.panel(area, title, false);
        let picture = area.inset(1, 1);
        let (name, id) = (self.place.scene.as_deref(), &*self.place.id);
        match self.sitter.map(|sitter| (sitter.portrait.as_deref(), &*sitter.id)) {
            Some(sitter) => self.gallery.portrait(painter, picture, (name, id), sitter),
            None => self.gallery.scene(painter, picture, name, id),
        }
        picture
    }

    /// Fills all but the last `rows` rows of `area`, and returns what it leaves.
    pub fn above(&self, painter: &mut Painter, area: Rect, rows: u16) -> Rect {
        let (top, rest) = area.cut_bottom(rows);
        if top.height < LEAST_ROWS {
            return area;
        }
        self.draw(painter, top, &self.place.name);
        rest
    }
}
