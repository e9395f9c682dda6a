//! Carries out a script on a bitmap, within limits that no file can get round.

use std::f32::consts::{PI, TAU};

use super::bitmap::{Bitmap, Brush, Point};
use super::error::ArtError;
use super::script::{Command, Script, Step, Verb};
use super::view::View;
use super::{built_in, scenery};

const DEEPEST: u32 = 8;
const MOST_STEPS: u32 = 20_000;
/// How many times over a picture may paint its bitmap.
const MOST_COATS: usize = 400;
/// The pixels to a unit from which fine detail is drawn.
const FINE: f32 = 1.5;

pub fn render(script: &Script, bitmap: &mut Bitmap, view: View) -> Result<(), ArtError> {
    bitmap.effort = 0;
    let most_effort = MOST_COATS * (bitmap.width * bitmap.height).max(2000) as usize;
    Renderer { bitmap, steps: 0, most_effort }.run(script, &script.steps, view)
}

struct Renderer<'a> {
    bitmap: &'a mut Bitmap,
    steps: u32,
    most_effort: usize,
}

/// Points along an ellipse, clockwise from its left, through `angle`.
fn curve(centre: Point, radii: Point, angle: f32) -> impl DoubleEndedIterator<Item = Point> {
    let pieces = (radii.0.max(radii.1) * 2.0).clamp(3.0, 12.0) as u32 * 4;
    (0..=pieces).map(move |nth| {
        let (sin, cos) = (angle * nth as f32 / pieces as f32).sin_cos();
        (centre.0 - radii.0 * cos, centre.1 - radii.1 * sin)
    })
}

impl Renderer<'_> {
    fn run(&mut self, script: &Script, steps: &[Step], view: View) -> Result<(), ArtError> {
        steps.iter().try_for_each(|step| self.step(script, step, view))
    }

    fn step(&mut self, script: &Script, step: &Step, view: View) -> Result<(), ArtError> {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.bitmap.effort > self.most_effort {
            return Err(ArtError::TooMuch);
        }
        match step {
            Step::Fine(_) if view.unit < FINE => Ok(()),
            Step::Fine(step) => self.step(script, step, view),
            Step::Mirror(step) => [view, view.moved(0.0, 0.0, -1.0)]
                .into_iter()
                .try_for_each(|view| self.step(script, step, view)),
            Step::Repeat { times, across, down, step } => (0..*times).try_for_each(|nth| {
                self.step(script, step, view.moved(across * nth as f32, down * nth as f32, 1.0))
            }),
            Step::Draw(command) if command.verb == Verb::Put => self.put(script, command, view),
            Step::Draw(command) => {
                draw(self.bitmap, command, view);
                Ok(())
            }
        }
    }

    fn put(&mut self, script: &Script, command: &Command, view: View) -> Result<(), ArtError> {
        let name = &command.name;
        if view.depth >= DEEPEST {
            return Err(ArtError::TooDeep(name.clone(), DEEPEST));
        }
        let number = |nth: usize, usual| command.numbers.get(nth).copied().unwrap_or(usual);
        let mut inner = view.moved(number(0, 0.0), number(1, 0.0), number(2, 1.0));
        // On a whole pixel, every copy of a part comes out alike, and its halves match.
        inner.origin = (inner.origin.0.round(), inner.origin.1.round());
        inner.depth += 1;
        for (slot, paint) in inner.slots.iter_mut().zip(&command.paints) {
            *slot = paint.from.resolve(&view.slots);
        }
        if let Some(steps) = script.parts.get(name) {
            return self.run(script, steps, inner);
        }
        let (script, steps) = built_in::part(name)?;
        self.run(script, steps, inner)
    }
}

fn draw(bitmap: &mut Bitmap, command: &Command, view: View) {
    let Some(paint) = command.paints.first() else { return };
    let brush = &Brush { texture: command.texture, ..view.brush(paint) };
    let (axis, unit) = (view.origin.0, view.unit);
    let points = |numbers: &[f32]| -> Vec<Point> {
        numbers.as_chunks().0.iter().map(|&[x, y]| view.point(x, y)).collect()
    };
    match (command.verb, &command.numbers[..]) {
        (Verb::Box, &[left, top, right, bottom]) => {
            bitmap.rectangle(view.point(left, top), view.point(right, bottom), axis, brush);
        }
        (Verb::Band, &[top, bottom]) => {
            let (top, bottom) = (view.point(0.0, top).1, view.point(0.0, bottom).1);
            bitmap.rectangle((0.0, top), (bitmap.width as f32, bottom), 0.0, brush);
        }
        (Verb::Arch, &[left, top, right, bottom]) => {
            let (from, to) = (view.point(left, top), view.point(right, bottom));
            let (left, right) = (from.0.min(to.0), from.0.max(to.0));
            let radius = (right - left) / 2.0;
            let rise = radius.min(to.1 - from.1);
            let crown = curve((left + radius, from.1 + rise), (radius, rise), PI);
            let mut outline: Vec<_> = crown.collect();
            let (first, last) = (outline[0].0, outline[outline.len() - 1].0);
            outline.extend([(last, to.1), (first, to.1)]);
            bitmap.hinted_polygon(&outline, axis, brush);
        }
        (Verb::Oval, &[x, y, across, ref down @ ..]) => {
            let radii = (across * unit, down.first().unwrap_or(&across) * unit);
            bitmap.polygon(&curve(view.point(x, y), radii, TAU).collect::<Vec<_>>(), brush);
        }
        (Verb::Ring, &[x, y, radius, width]) => {
            let edge = |radius: f32| curve(view.point(x, y), (radius, radius), TAU);
            let inner = edge(radius * unit - (width * unit).max(0.6)).rev();
            bitmap.polygon(&edge(radius * unit).chain(inner).collect::<Vec<_>>(), brush);
        }
        (Verb::Spire, &[left, top, right, bottom]) => {
            let corners = points(&[left, bottom, (left + right) / 2.0, top, right, bottom]);
            bitmap.hinted_polygon(&corners, axis, brush);
        }
        (Verb::Poly, numbers) => bitmap.hinted_polygon(&points(numbers), axis, brush),
        (Verb::Line, [width, numbers @ ..]) => {
            let (points, width) = (points(numbers), width * unit);
            for ends in points.windows(2) {
                bitmap.stroke(ends[0], ends[1], width, brush);
            }
            // A thick line would show a notch at each bend.
            for &bend in points[1..points.len() - 1].iter().filter(|_| width > 2.0) {
                let joint: Vec<_> = curve(bend, (width / 2.0, width / 2.0), TAU).collect();
                bitmap.polygon(&joint, brush);
            }
        }
        (Verb::Sprite, &[x, y, ref scale @ ..]) => {
            sprite(bitmap, command, view.moved(x, y, scale.first().copied().unwrap_or(1.0)));
        }
        _ => scenery::draw(bitmap, command, view, brush),
    }
}

fn sprite(bitmap: &mut Bitmap, command: &Command, view: View) {
    let brushes: Vec<_> = command.paints.iter().map(|paint| view.brush(paint)).collect();
    bitmap.effort += command.name.len();
    for (y, row) in command.name.split('/').enumerate() {
        for (x, dot) in row.bytes().enumerate() {
            if let Some(brush) = brushes.get(usize::from(dot.wrapping_sub(b'1'))) {
                let corner = |more| view.point((x + more) as f32, (y + more) as f32);
                bitmap.rectangle(corner(0), corner(1), view.origin.0, brush);
            }
        }
    }
}
