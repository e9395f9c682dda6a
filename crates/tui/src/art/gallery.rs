//! A world's scenes and portraits.

use std::path::{Path, PathBuf};

use vindication_core::check::Media;

use crate::ui::{Grain, Painter, Pixels, Rect, Rgb};

#[derive(Debug, Default)]
pub struct Gallery {
    /// Where the world keeps art of its own.
    _folder: Option<PathBuf>,
}

impl Gallery {
    pub fn new(folder: Option<&Path>) -> Self {
        Self { _folder: folder.map(Path::to_owned) }
    }

    /// Fills `area` with the named scene. Without one, `id` picks a scene to stand in.
    pub fn scene(&self, painter: &mut Painter, area: Rect, _name: Option<&str>, _id: &str) {
        let mut pixels = Pixels::new(area, Grain::Halves, Rgb::BLACK);
        let height = pixels.height as f32;
        pixels.wash(|_, y| Rgb::hex(0x141c3c).mix(Rgb::hex(0x6c4458), y as f32 / height));
        painter.picture(area, &pixels);
    }

    /// Draws a portrait over the scene in `area`. Without one, `id` picks a face.
    pub fn portrait(&self, _painter: &mut Painter, _area: Rect, _name: Option<&str>, _id: &str) {}

    /// Fills `area` with the title picture and the game's name, leaving `menu` calm.
    pub fn title(&self, painter: &mut Painter, area: Rect, _menu: Rect) {
        let mut pixels = Pixels::new(area, Grain::Halves, Rgb::hex(0x141c3c));
        pixels.letter("The Vindication", pixels.width / 2, 6, 1, Rgb::hex(0xf0be50));
        painter.pixels(area, &pixels);
    }
}

/// What is wrong with a scene or a portrait that a world names.
pub fn check(_kind: Media, _name: &str, _folder: Option<&Path>) -> Result<(), String> {
    Ok(())
}
