//! Carries out a script on a canvas, within limits that no file can get round.

use std::f32::consts::{PI, TAU};

use super::canvas::{Brush, Canvas, Point};
use super::library;
use super::paint::{Paint, Slots};
use super::scenery;
use super::script::{Command, Script, Step, Verb};
use crate::ui::Rgb;

const DEEPEST: u32 = 8;
const MOST_STEPS: u32 = 20_000;
/// How many times over a picture may paint its canvas.
const MOST_COATS: usize = 400;
/// The pixels to a unit from which fine detail is drawn.
const FINE: f32 = 1.5;

/// Where a script's units fall on the canvas.
#[derive(Debug, Clone, Copy)]
pub struct View {
    pub origin: Point,
    /// Pixels to a unit.
    pub unit: f32,
    /// 1, or -1 in a mirror.
    facing: f32,
    pub slots: Slots,
    depth: u32,
}

impl View {
    pub fn new(origin: Point, unit: f32) -> Self {
        let slots = [0x565468, 0x8e4436, 0xf0be50].map(Rgb::hex);
        Self { origin, unit, facing: 1.0, slots, depth: 0 }
    }

    /// Shows a scene's whole height, unless that would make it tiny or run past its sides.
    pub fn of_scene(script: &Script, canvas: &Canvas) -> Self {
        let (width, height) = (canvas.width as f32, canvas.height as f32);
        let shown = height.max(width / 4.0).max(15.0);
        let unit = shown / script.height;
        let focus = script.focus.map_or(0.55 * shown, |row| row * unit);
        let top = (focus - height / 2.0).min(shown - height).max(0.0);
        Self::new(((width / 2.0).floor(), -top.round()), unit)
    }

    pub fn point(&self, x: f32, y: f32) -> Point {
        (self.origin.0 + x * self.unit * self.facing, self.origin.1 + y * self.unit)
    }

    pub fn brush(&self, paint: &Paint) -> Brush {
        let (from, to) = (paint.from.resolve(&self.slots), paint.to.resolve(&self.slots));
        let (colours, opacity) = match paint.across && self.facing < 0.0 {
            true => ((to, from), (paint.opacity.1, paint.opacity.0)),
            false => ((from, to), paint.opacity),
        };
        Brush { colours, opacity, across: paint.across, texture: None, unit: self.unit }
    }

    fn moved(self, x: f32, y: f32, scale: f32) -> Self {
        let unit = (self.unit * scale.abs()).clamp(0.001, 1000.0);
        Self { origin: self.point(x, y), unit, facing: self.facing * scale.signum(), ..self }
    }
}

pub fn render(script: &Script, canvas: &mut Canvas, view: View) -> Result<(), String> {
    canvas.effort = 0;
    let most_effort = MOST_COATS * (canvas.width * canvas.height).max(2000) as usize;
    Renderer { canvas, steps: 0, most_effort }.run(script, &script.steps, view)
}

struct Renderer<'a> {
    canvas: &'a mut Canvas,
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
    fn run(&mut self, script: &Script, steps: &[Step], view: View) -> Result<(), String> {
        steps.iter().try_for_each(|step| self.step(script, step, view))
    }

    fn step(&mut self, script: &Script, step: &Step, view: View) -> Result<(), String> {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.canvas.effort > self.most_effort {
            return Err("there is too much to draw".into());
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
                draw(self.canvas, command, view);
                Ok(())
            }
        }
    }

    fn put(&mut self, script: &Script, command: &Command, view: View) -> Result<(), String> {
        let name = &command.name;
        if view.depth >= DEEPEST {
            return Err(format!("{name:?} includes itself, or is over {DEEPEST} parts deep"));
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
        let (script, steps) = library::part(name)?;
        self.run(script, steps, inner)
    }
}

fn draw(canvas: &mut Canvas, command: &Command, view: View) {
    let Some(paint) = command.paints.first() else { return };
    let brush = &Brush { texture: command.texture, ..view.brush(paint) };
    let (axis, unit) = (view.origin.0, view.unit);
    let points = |numbers: &[f32]| -> Vec<Point> {
        numbers.as_chunks().0.iter().map(|&[x, y]| view.point(x, y)).collect()
    };
    match (command.verb, &command.numbers[..]) {
        (Verb::Box, &[left, top, right, bottom]) => {
            canvas.rectangle(view.point(left, top), view.point(right, bottom), axis, brush);
        }
        (Verb::Band, &[top, bottom]) => {
            let (top, bottom) = (view.point(0.0, top).1, view.point(0.0, bottom).1);
            canvas.rectangle((0.0, top), (canvas.width as f32, bottom), 0.0, brush);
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
            canvas.hinted_polygon(&outline, axis, brush);
        }
        (Verb::Oval, &[x, y, across, ref down @ ..]) => {
            let radii = (across * unit, down.first().unwrap_or(&across) * unit);
            canvas.polygon(&curve(view.point(x, y), radii, TAU).collect::<Vec<_>>(), brush);
        }
        (Verb::Ring, &[x, y, radius, width]) => {
            let edge = |radius: f32| curve(view.point(x, y), (radius, radius), TAU);
            let inner = edge(radius * unit - (width * unit).max(0.6)).rev();
            canvas.polygon(&edge(radius * unit).chain(inner).collect::<Vec<_>>(), brush);
        }
        (Verb::Spire, &[left, top, right, bottom]) => {
            let corners = points(&[left, bottom, (left + right) / 2.0, top, right, bottom]);
            canvas.hinted_polygon(&corners, axis, brush);
        }
        (Verb::Poly, numbers) => canvas.hinted_polygon(&points(numbers), axis, brush),
        (Verb::Line, [width, numbers @ ..]) => {
            let (points, width) = (points(numbers), width * unit);
            for ends in points.windows(2) {
                canvas.stroke(ends[0], ends[1], width, brush);
            }
            // A thick line would show a notch at each bend.
            for &bend in points[1..points.len() - 1].iter().filter(|_| width > 2.0) {
                let joint: Vec<_> = curve(bend, (width / 2.0, width / 2.0), TAU).collect();
                canvas.polygon(&joint, brush);
            }
        }
        (Verb::Sprite, &[x, y, ref scale @ ..]) => {
            sprite(canvas, command, view.moved(x, y, scale.first().copied().unwrap_or(1.0)));
        }
        _ => scenery::draw(canvas, command, view, brush),
    }
}

fn sprite(canvas: &mut Canvas, command: &Command, view: View) {
    let brushes: Vec<_> = command.paints.iter().map(|paint| view.brush(paint)).collect();
    canvas.effort += command.name.len();
    for (y, row) in command.name.split('/').enumerate() {
        for (x, dot) in row.bytes().enumerate() {
            if let Some(brush) = brushes.get(usize::from(dot.wrapping_sub(b'1'))) {
                let corner = |more| view.point((x + more) as f32, (y + more) as f32);
                canvas.rectangle(corner(0), corner(1), view.origin.0, brush);
            }
        }
    }
}
