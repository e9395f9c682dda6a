//! The game's name in gilt letters.

use std::collections::BTreeSet;

use super::bitmap::Bitmap;
use super::sprite::sprite;
use crate::ui::Rgb;

/// The width and height of the picture that the letters were drawn for.
const PAGE: (i32, i32) = (80, 44);
/// How far the second word is below the first.
const DROP: i32 = 4;
pub(super) const GILT: [Rgb; 3] = [Rgb::hex(0xfff8d8), Rgb::hex(0xf8cc58), Rgb::hex(0xd8802c)];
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

/// Whether the letters must be made of whole cells, which leaves their first word to plain text.
pub(super) fn is_coarse(width: i32, height: i32, ascii: bool) -> bool {
    ascii && scale(width, height) == 1
}

/// A word's pixels, its height and its corner.
type Word = (Vec<(i32, i32)>, i32, (i32, i32));

fn words(width: i32, height: i32, ascii: bool) -> Vec<Word> {
    if is_coarse(width, height, ascii) {
        let word = sprite("logo", "coarse");
        let pixels = word.pixels().flat_map(|(x, y, _)| [(x, 2 * y), (x, 2 * y + 1)]).collect();
        return vec![(pixels, 2 * word.height, ((width - word.width) / 2, DROP))];
    }
    let scale = scale(width, height);
    let left = (width - sprite("logo", "vindication").width * scale) / 2;
    let word = |(name, x, y): (&str, i32, i32)| {
        let corner = (left + x * scale, height / 40 + y * scale);
        (enlarged(name, scale), sprite("logo", name).height * scale, corner)
    };
    [("the", 33, 0), ("vindication", 0, DROP)].map(word).into()
}

/// Returns which pixels are letters, row by row. `plain` clears the sky behind them.
pub fn draw(bitmap: &mut Bitmap, plain: bool, ascii: bool) -> Vec<bool> {
    let (width, height) = (bitmap.width, bitmap.height);
    if plain {
        let corner = (width as f32, (bottom(width, height) + 1) as f32);
        bitmap.retouch((0.0, 0.0), corner, |_, _, _| SHADOW);
    }
    let shadows: &[_] = match is_coarse(width, height, ascii) {
        true => &[(1, 0)],
        false => &[(0, 1), (1, 1), (1, 0), (0, scale(width, height))],
    };
    let mut lettered = vec![false; (width * height) as usize];
    for (letters, tall, (left, top)) in words(width, height, ascii) {
        for &(x, y) in &letters {
            for (across, down) in shadows {
                bitmap.blend(left + x + across, top + y + down, SHADOW, 0.6);
            }
        }
        for &(x, y) in &letters {
            let down = 2.0 * y as f32 / tall as f32;
            let gilt = GILT[down as usize].mix(GILT[down as usize + 1], down.fract());
            let (x, y) = (left + x, top + y);
            bitmap.blend(x, y, gilt, 1.0);
            if (0..width).contains(&x) && y < height {
                lettered[(y * width + x) as usize] = true;
            }
        }
    }
    lettered
}
