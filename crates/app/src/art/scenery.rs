//! The layers that draw themselves: sky, weather, hills, roofs, trees, water and light.

use super::bitmap::{Bitmap, Brush, Point};
use super::paint::chance;
use super::script::{Command, Verb};
use super::view::View;
use crate::ui::Rgb;

/// How far a skyline reaches to each side, in houses.
const HOUSES: i32 = 40;

pub fn draw(bitmap: &mut Bitmap, command: &Command, view: View, brush: &Brush) {
    let (colour, strength) = (brush.colours.0, brush.opacity.0);
    let row = |y: f32| view.point(0.0, y).1;
    let brushes = || command.paints.iter().map(|paint| view.brush(paint)).collect::<Vec<_>>();
    match (command.verb, &command.numbers[..]) {
        (Verb::Glow | Verb::Vignette, _) if bitmap.is_flat => {}
        (Verb::Sky, &[horizon]) => sky(bitmap, (row(0.0), row(horizon)), &brushes()),
        (Verb::Stars, &[bottom]) => {
            specks(bitmap, 0.03, 1, colour, |y| strength * (1.0 - y / row(bottom).max(1.0)));
        }
        (Verb::Snowfall, &[density]) => specks(bitmap, density / 100.0, 2, colour, |_| strength),
        (Verb::Hills, &[y, height]) => hills(bitmap, view, y, height, brush),
        (Verb::Skyline, &[y, height]) => skyline(bitmap, view, y, height, &brushes()),
        (Verb::Tree, &[x, y, height]) => {
            let limb = Limb { lean: 0.0, length: height * view.unit * 0.34, forks: 5 };
            limb.grow(bitmap, view.point(x, y), (x * 7.0 + y) as i32, brush);
        }
        (Verb::Water, &[y]) => water(bitmap, row(y), view.unit, colour, strength),
        (Verb::Glow, &[x, y, across, ref down @ ..]) => {
            let radii = (across * view.unit, down.first().unwrap_or(&across) * view.unit);
            glow(bitmap, view.point(x, y), radii, colour, strength);
        }
        (Verb::Vignette, _) => {
            let (width, height) = (bitmap.width as f32, bitmap.height as f32);
            bitmap.retouch((0.0, 0.0), (width, height), |x, y, old| {
                let out = (2.0 * x / width - 1.0).powi(2) + (2.0 * y / height - 1.0).powi(2) * 0.6;
                old.mix(colour, ((out - 0.3) * strength).clamp(0.0, 1.0))
            });
        }
        _ => {}
    }
}

fn sky(bitmap: &mut Bitmap, (top, horizon): (f32, f32), stops: &[Brush]) {
    let (last, is_flat) = (stops.len() - 1, bitmap.is_flat);
    bitmap.retouch((0.0, 0.0), (f32::MAX, f32::MAX), |_, y, _| {
        let along = ((y - top) / (horizon - top)).clamp(0.0, 1.0) * last as f32;
        let along = if is_flat { along.round() } else { along };
        let stop = (along as usize).min(last - 1);
        stops[stop].colours.0.mix(stops[stop + 1].colours.0, along - stop as f32)
    });
}

/// Single pixels, which thin out on a larger bitmap so that they do not crowd it.
fn specks(bitmap: &mut Bitmap, share: f32, seed: i32, colour: Rgb, strength: impl Fn(f32) -> f32) {
    let (width, height) = (bitmap.width as f32, bitmap.height as f32);
    let count = share.min(1.0) * width * height * (20.0 / height.max(20.0)).sqrt();
    for nth in 0..count as i32 {
        let [x, y, size] = [0, 1, 2].map(|aspect| chance(nth, seed * 3 + aspect));
        let opacity = strength(y * height).max(0.0) * (0.25 + 0.75 * size * size);
        let opacity = if bitmap.is_flat { opacity.round() } else { opacity };
        bitmap.blend((x * width) as i32, (y * height) as i32, colour, opacity);
    }
}

fn hills(bitmap: &mut Bitmap, view: View, y: f32, height: f32, brush: &Brush) {
    let crest = |column: i32| {
        let along = (column as f32 - view.origin.0) / view.unit + y * 13.0;
        let swell = 0.5 + 0.35 * (along * 0.13).sin() + 0.15 * (along * 0.37).sin();
        (column as f32, view.point(0.0, y - height * swell).1)
    };
    let mut outline: Vec<_> = (0..bitmap.width + 3).step_by(3).map(crest).collect();
    let bottom = bitmap.height as f32;
    outline.extend([(bitmap.width as f32 + 3.0, bottom), (0.0, bottom)]);
    bitmap.polygon(&outline, brush);
}

fn skyline(bitmap: &mut Bitmap, view: View, y: f32, height: f32, brushes: &[Brush]) {
    let (walls, roofs, axis) = (&brushes[0], brushes.get(1).unwrap_or(&brushes[0]), view.origin.0);
    let wide = height * 0.8;
    bitmap.effort += 2 * HOUSES as usize;
    for house in -HOUSES..HOUSES {
        let luck = |aspect: i32| chance(house, ((y * 10.0) as i32) * 16 + aspect);
        let left = (house as f32 + luck(0) * 0.3) * wide * 0.8;
        let at = |x: f32, up: f32| view.point(left + x * wide, y - up * height);
        if (at(0.5, 0.0).0 - bitmap.width as f32 / 2.0).abs() > bitmap.width as f32 {
            continue;
        }
        let eaves = 0.35 + 0.35 * luck(1);
        if luck(2) < 0.25 {
            bitmap.rectangle(at(0.3, 1.0), at(0.7, 0.0), axis, walls);
            bitmap.hinted_polygon(&[at(0.25, 1.0), at(0.5, 1.8), at(0.75, 1.0)], axis, walls);
        }
        bitmap.rectangle(at(0.0, eaves), at(1.0, 0.0), axis, &Brush { across: true, ..*walls });
        let (hip, ridge) = if luck(3) < 0.5 { (0.5, eaves + 0.42) } else { (0.2, eaves + 0.27) };
        let roof = [at(-0.05, eaves), at(hip, ridge), at(1.0 - hip, ridge), at(1.05, eaves)];
        bitmap.hinted_polygon(&roof, axis, roofs);
        for window in (0..2).filter(|window| luck(4 + window) < 0.55) {
            let (x, up) = (0.18 + 0.36 * window as f32, eaves - 0.12);
            if let Some(light) = brushes.get(2) {
                bitmap.rectangle(at(x, up), at(x + 0.15, up - 0.16), axis, light);
            }
        }
    }
}

struct Limb {
    lean: f32,
    length: f32,
    forks: i32,
}

impl Limb {
    fn grow(&self, bitmap: &mut Bitmap, from: Point, seed: i32, brush: &Brush) {
        let to = (from.0 + self.lean.sin() * self.length, from.1 - self.lean.cos() * self.length);
        bitmap.effort += 4;
        bitmap.stroke(from, to, self.length * (0.05 + 0.04 * self.forks as f32), brush);
        for side in [-1, 1].into_iter().filter(|_| self.forks > 0 && self.length > 1.6) {
            let lean = self.lean * 0.85 + side as f32 * (0.25 + 0.5 * chance(seed, side));
            let length = self.length * (0.58 + 0.22 * chance(seed, side * 2));
            Limb { lean, length, forks: self.forks - 1 }.grow(bitmap, to, seed * 3 + side, brush);
        }
    }
}

fn water(bitmap: &mut Bitmap, surface: f32, unit: f32, tint: Rgb, murk: f32) {
    let surface = (surface.round() as i32).clamp(0, bitmap.height);
    for y in surface..bitmap.height {
        let depth = y - surface;
        let sway = ((chance(depth, 5) - 0.5) * (1.5 + unit).min(4.0)).round() as i32;
        for x in 0..bitmap.width {
            if bitmap.is_flat {
                let mirrored = bitmap.at(x, surface - 1 - depth * 3 / 2);
                bitmap.blend(x, y, mirrored.mix(tint, murk), 1.0);
                continue;
            }
            let mirrored = bitmap.at(x + sway, surface - 1 - depth * 3 / 2);
            let ripple = chance((x + depth * 7) / (3 + unit as i32), depth);
            let colour = mirrored.mix(tint, (murk + (ripple - 0.5) * 0.25).clamp(0.0, 1.0));
            bitmap.blend(x, y, colour.mix(Rgb::WHITE, if ripple > 0.93 { 0.12 } else { 0.0 }), 1.0);
        }
    }
}

/// Light brings out the colour of what it falls on, and adds a little haze of its own.
fn glow(bitmap: &mut Bitmap, centre: Point, radii: Point, light: Rgb, strength: f32) {
    let corner = |sign: f32| (centre.0 + sign * radii.0, centre.1 + sign * radii.1);
    bitmap.retouch(corner(-1.0), corner(1.0), |x, y, old| {
        let (x, y) = ((x - centre.0) / radii.0, (y - centre.1) / radii.1);
        let power = (1.0 - (x * x + y * y).sqrt()).max(0.0).powi(2) * strength;
        let lit = |old: u8, light: u8| {
            let (old, light) = (f32::from(old), f32::from(light) / 255.0);
            let gain = (power * light * light * (old * 2.6 + 110.0) / 255.0).min(1.0);
            (old + (255.0 - old) * gain) as u8
        };
        Rgb(lit(old.0, light.0), lit(old.1, light.1), lit(old.2, light.2))
    });
}
