//! Puts sprites and lettering on pixels.

use super::{Sprite, sprite};
use crate::ui::{Pixels, Rgb};

impl Pixels {
    /// Draws a sprite as a figure, with its corner at `x`, `y` and each pixel `scale` wide.
    pub fn stamp(&mut self, sprite: &Sprite, x: i32, y: i32, scale: i32) {
        self.stamp_with(sprite, x, y, scale, |colour| colour);
    }

    pub fn stamp_with(
        &mut self,
        sprite: &Sprite,
        x: i32,
        y: i32,
        scale: i32,
        recolour: impl Fn(Rgb) -> Rgb,
    ) {
        for (across, down, colour) in Self::enlarged(sprite, scale) {
            self.plot(x + across, y + down, recolour(colour));
        }
    }

    /// A sprite's pixels at `scale`, with the steps of its diagonals smoothed as in Scale2x.
    pub fn enlarged(sprite: &Sprite, scale: i32) -> Vec<(i32, i32, Rgb)> {
        if scale == 1 {
            return sprite.pixels().collect();
        }
        let mut grid = vec![None; ((sprite.width + 2) * (sprite.height + 2)) as usize];
        let index = |x: i32, y: i32| ((y + 1) * (sprite.width + 2) + x + 1) as usize;
        sprite.pixels().for_each(|(x, y, colour)| grid[index(x, y)] = Some(colour));
        let colour_at = |(x, y): (i32, i32)| {
            let lean = |along: i32| 2 * (along % scale) + 1 - scale;
            let near = |across, down| grid[index(x / scale + across, y / scale + down)];
            let (across, down) = (lean(x).signum(), lean(y).signum());
            let (beside, over) = (near(across, 0), near(0, down));
            let is_step = lean(x).abs() + lean(y).abs() >= scale
                && beside == over
                && beside != near(0, -down)
                && over != near(-across, 0);
            Some((x, y, if is_step { beside } else { near(0, 0) }?))
        };
        let rows = 0..sprite.height * scale;
        rows.flat_map(|y| (0..sprite.width * scale).map(move |x| (x, y)))
            .filter_map(colour_at)
            .collect()
    }

    /// Writes capitals and digits 3 pixels by 5, centred on `x`.
    pub fn letter(&mut self, words: &str, x: i32, y: i32, scale: i32, colour: Rgb) {
        let left = x - (4 * words.len() as i32 - 1) * scale / 2;
        for (nth, letter) in (0..).zip(words.chars()).filter(|(_, c)| c.is_ascii_alphanumeric()) {
            let glyph = sprite("font", &letter.to_ascii_uppercase().to_string());
            for (across, down, _) in glyph.pixels() {
                let (x, y) = (left + (4 * nth + across) * scale, y + down * scale);
                self.plot_box(x, y, scale, scale, colour);
            }
        }
    }
}
