//! The game's name in gilt letters.

use std::collections::BTreeSet;

use super::sprite::sprite;
use crate::ui::{Pixels, Rgb};

/// The width and height of the picture that the letters were drawn for.
const PAGE: (i32, i32) = (80, 44);
/// How far the second word is below the first.
const DROP: i32 = 4;
const GILT: [Rgb; 3] = [Rgb::hex(0xfff8d8), Rgb::hex(0xf8cc58), Rgb::hex(0xd8802c)];
const SHADOW: Rgb = Rgb::hex(0x0a0818);

/// The pixels of a sprite, enlarged with the steps of its diagonals filled in.
fn enlarged(name: &str, scale: i32) -> Vec<(i32, i32)> {
    let word = sprite("logo", name);
    let inked: BTreeSet<_> = word.pixels().map(|(x, y, _)| (x, y)).collect();
    let is_inked = |&(x, y): &(i32, i32)| {
        let (column, row) = (x / scale, y / scale);
        let lean = |along: i32| 2 * (along % scale) + 1 - scale;
        let (across, down) = (lean(x).signum(), lean(y).signum());
        let at = |x, y| inked.contains(&(column + x, row + y));
        let in_corner = scale > 1 && lean(x).abs() + lean(y).abs() >= scale;
        at(0, 0) || in_corner && at(across, 0) && at(0, down) && !at(-across, 0) && !at(0, -down)
    };
    let all = (0..word.height * scale).flat_map(|y| (0..word.width * scale).map(move |x| (x, y)));
    all.filter(is_inked).collect()
}

fn scale(width: i32, height: i32) -> i32 {
    ((width + 6) / PAGE.0).min(height / PAGE.1).max(1)
}

/// The row of pixels below the letters, in a picture of this size.
pub fn bottom(width: i32, height: i32) -> i32 {
    height / 40 + (DROP + sprite("logo", "vindication").height) * scale(width, height)
}

/// The letters are figures, so that they can be shown sharply without colour.
pub fn draw(pixels: &mut Pixels, fit: impl Fn(Rgb) -> Rgb) {
    let scale = scale(pixels.width, pixels.height);
    let left = (pixels.width - sprite("logo", "vindication").width * scale) / 2;
    let top = pixels.height / 40;
    for (name, x, y) in [("the", 33, 0), ("vindication", 0, DROP)] {
        let (left, top) = (left + x * scale, top + y * scale);
        let (letters, height) = (enlarged(name, scale), sprite("logo", name).height * scale);
        for &(x, y) in &letters {
            for (across, down) in [(0, 1), (1, 1), (1, 0), (0, scale)] {
                let (x, y) = (left + x + across, top + y + down);
                pixels.shade(x, y, fit(pixels.colour_at(x, y).mix(SHADOW, 0.6)));
            }
        }
        for &(x, y) in &letters {
            let down = 2.0 * y as f32 / height as f32;
            let gilt = GILT[down as usize].mix(GILT[down as usize + 1], down.fract());
            pixels.plot(left + x, top + y, fit(gilt));
        }
    }
}
