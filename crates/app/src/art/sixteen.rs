//! Colours a flat picture with the sixteen basic colours, as one would a map: each of its own takes
//! the nearest that still tells it from its neighbours.

use std::collections::BTreeMap;

use super::bitmap::Bitmap;
use super::depth::{Tone, least_of_sixteen};
use crate::ui::Rgb;

/// Colours that differ by less than this are one surface, and should stay so.
const ALIKE: i32 = 600;
/// What each pixel of an edge costs if it is made up, and at most if it is lost.
const FALSE_EDGE: i64 = 4000;
const LOST_EDGE: i64 = 36_000;
const ROUNDS: usize = 2;

type Shade = [u8; 3];

/// All the pixels of one shade.
struct Region {
    wanted: Tone,
    area: i64,
    /// The length of its edge with each other region.
    edges: BTreeMap<Shade, i64>,
    given: Rgb,
}

fn shade_of(colour: Rgb) -> Shade {
    [colour.0, colour.1, colour.2].map(|value| value >> 3)
}

impl Region {
    /// The pictures are dusky and the sixteen are not, so each colour is livened first.
    fn of(colour: Rgb) -> Self {
        let brightest = f32::from(colour.0.max(colour.1).max(colour.2).max(1)) / 255.0;
        let lifted = |value: u8| (f32::from(value) * brightest.powf(-0.14)) as u8;
        let wanted =
            Tone::of(Rgb(lifted(colour.0), lifted(colour.1), lifted(colour.2))).more_vivid();
        let given = least_of_sixteen(|option| Tone::of(option).error(wanted).into());
        Self { wanted, area: 0, edges: BTreeMap::new(), given }
    }

    fn best_among(&self, all: &BTreeMap<Shade, Region>) -> Rgb {
        let edges = self.edges.iter().map(|(shade, length)| (&all[shade], length));
        let edges: Vec<_> =
            edges.map(|(it, length)| (it.given, self.wanted.error(it.wanted), length)).collect();
        least_of_sixteen(|option| {
            let spoilt = edges.iter().map(|&(given, contrast, length)| {
                match (given == option, contrast > ALIKE) {
                    (true, true) => length * LOST_EDGE.min(3 * i64::from(contrast)),
                    (false, false) => length * FALSE_EDGE,
                    _ => 0,
                }
            });
            self.area * i64::from(Tone::of(option).error(self.wanted)) + spoilt.sum::<i64>()
        })
    }
}

pub fn recolour(bitmap: &mut Bitmap) {
    let mut regions = BTreeMap::new();
    for (x, y) in (0..bitmap.height).flat_map(|y| (0..bitmap.width).map(move |x| (x, y))) {
        let own = shade_of(bitmap.at(x, y));
        let region = regions.entry(own).or_insert_with(|| Region::of(bitmap.at(x, y)));
        region.area += 1;
        let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
            .map(|(x, y)| shade_of(bitmap.at(x, y)));
        for other in beside.into_iter().filter(|&other| other != own) {
            *region.edges.entry(other).or_default() += 1;
        }
    }
    // The small give way to the large.
    let mut order: Vec<_> = regions.keys().copied().collect();
    order.sort_by_key(|shade| regions[shade].area);
    for shade in order.repeat(ROUNDS) {
        let given = regions[&shade].best_among(&regions);
        regions.entry(shade).and_modify(|region| region.given = given);
    }
    bitmap.retouch((0.0, 0.0), (f32::MAX, f32::MAX), |_, _, old| regions[&shade_of(old)].given);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dark_post_stands_out_of_a_dark_wall_that_stays_in_one_piece() {
        let [wall, shaded_wall, post] = [0x22305e, 0x1e2a54, 0x46588a].map(Rgb::hex);
        assert_eq!(Region::of(wall).given, Region::of(post).given);
        let mut bitmap = Bitmap::new(20, 8);
        let paint = |x: f32, _, _| {
            if x as i32 == 5 {
                post
            } else if x > 18.0 {
                shaded_wall
            } else {
                wall
            }
        };
        bitmap.retouch((0.0, 0.0), (20.0, 8.0), paint);
        recolour(&mut bitmap);
        let [wall, post, shaded_wall] = [0, 5, 19].map(|x| bitmap.at(x, 4));
        assert!(wall.basic() == 4 && wall == shaded_wall && post != wall, "{wall:?} {post:?}");
    }
}
