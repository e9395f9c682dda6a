//! A scene behind a game's pieces, which is as fine as the window allows.

use std::cell::RefCell;

use crate::art::Gallery;
use crate::ui::{Depth, Grain, Look, Painter, Pixels, Rect, Rgb, Theme};

#[derive(Default)]
pub struct Backdrop {
    /// The last one drawn, and what for.
    kept: RefCell<Option<(Key, Pixels)>>,
}

type Key = (String, Rect, Look);

impl Backdrop {
    /// Whether a scene can be shown without hiding the pieces.
    pub fn shows(painter: &Painter) -> bool {
        let look = painter.look;
        let has_shades = matches!(look.depth, Depth::True | Depth::Indexed);
        has_shades && !look.ascii && look.theme != Theme::HighContrast
    }

    /// The scene `behind-NAME` as pixels to draw on, or else a `flat` colour.
    pub fn pixels(&self, painter: &mut Painter, area: Rect, name: &str, flat: Rgb) -> Pixels {
        if !Self::shows(painter) {
            return Pixels::new(area, Grain::Halves, flat);
        }
        let (key, mut kept) =
            ((format!("behind-{name}"), area, painter.look), self.kept.borrow_mut());
        kept.take_if(|(old, _)| *old != key);
        let (_, pixels) = kept.get_or_insert_with(|| {
            Gallery::default().scene(painter, area, Some(&key.0), "");
            (key, painter.backdrop(area))
        });
        pixels.clone()
    }
}
