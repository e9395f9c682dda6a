//! A scene behind a game's pieces, which is as fine as the window allows.

use crate::art::Gallery;
use crate::ui::{Depth, Grain, Painter, Pixels, Rect, Rgb, Theme};

/// Whether a scene can be shown without hiding the pieces.
pub fn shows(painter: &Painter) -> bool {
    let look = painter.look;
    let has_shades = matches!(look.depth, Depth::True | Depth::Indexed);
    has_shades && !look.ascii && look.theme != Theme::HighContrast
}

/// The quest's own scene or `behind-NAME`, as pixels to draw on, or else a `flat` colour.
pub fn pixels(painter: &mut Painter, area: Rect, name: &str, flat: Rgb) -> Pixels {
    if !shows(painter) {
        return Pixels::new(area, Grain::Halves, flat);
    }
    match painter.dressing.scene.clone() {
        Some(scene) => scene(painter, area),
        None => Gallery::default().scene(painter, area, Some(&format!("behind-{name}")), ""),
    }
    painter.backdrop(area)
}
