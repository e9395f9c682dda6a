//! A world's scenes and portraits, kept once they are drawn.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use vindication_core::check::Media;

use super::canvas::Canvas;
use super::render::{View, render};
use super::script::Script;
use super::tiles::{self, Tile};
use super::{library, logo, stand_in};
use crate::ui::{Cut, Depth, Ink, Painter, Rect, Rgb};

const MOST_KEPT: usize = 12;

/// The art that a place or a person names, and their id.
type Subject = (Option<String>, String);

#[derive(Debug, Clone, Default, PartialEq)]
struct Key {
    size: (u16, u16),
    scene: Subject,
    sitter: Option<Subject>,
    lettered: bool,
    depth: Option<Depth>,
    ascii: bool,
}

#[derive(Debug, Default)]
pub struct Gallery {
    /// Where the world keeps art of its own.
    folder: Option<PathBuf>,
    /// The last is the one shown most recently.
    kept: RefCell<Vec<(Key, Vec<Tile>)>>,
}

fn subject(name: Option<&str>, id: &str) -> Subject {
    (name.map(str::to_owned), id.to_owned())
}

fn with_scene(script: &Script, mut canvas: Canvas) -> Result<Canvas, String> {
    let view = View::of_scene(script, &canvas);
    render(script, &mut canvas, view).map(|()| canvas)
}

/// Stands the sitter at the right, against shade. A short canvas shows just the face.
fn with_portrait(script: &Script, mut canvas: Canvas) -> Result<Canvas, String> {
    let (width, height) = (canvas.width as f32, canvas.height as f32);
    let tall = match height.min(width / 2.0) {
        room @ 20.0.. => (room / 10.0 * 0.9).round() * 10.0,
        15.0.. => 20.0,
        _ => 16.0,
    };
    let middle = (width - tall * 0.55).round();
    let top = (height - tall).max(((height - tall) * 0.55).round());
    canvas.retouch((middle - tall, 0.0), (width, height), |x, y, old| {
        let shade = ((x - middle + tall) / tall * 1.6).clamp(0.0, 0.85);
        let halo = 1.0 - (x - middle).hypot(y - top - tall * 0.45) / (tall * 0.8);
        old.mix(Rgb::hex(0x10122a).mix(Rgb::hex(0x6674a8), halo.max(0.0)), shade)
    });
    render(script, &mut canvas, View::new((middle, top), tall / script.height)).map(|()| canvas)
}

impl Gallery {
    pub fn new(folder: Option<&Path>) -> Self {
        Self { folder: folder.map(Path::to_owned), kept: RefCell::default() }
    }

    /// Fills `area` with the named scene. Without one, `id` picks a scene to stand in.
    pub fn scene(&self, painter: &mut Painter, area: Rect, name: Option<&str>, id: &str) {
        let key = Key { scene: subject(name, id), ..Key::default() };
        self.show(painter, area, key);
    }

    /// Draws a portrait over the scene in `area`. Without one, `id` picks a face.
    pub fn portrait(&self, painter: &mut Painter, area: Rect, name: Option<&str>, id: &str) {
        let scene = self.kept.borrow().last().map(|(key, _)| key.scene.clone()).unwrap_or_default();
        let key = Key { scene, sitter: Some(subject(name, id)), ..Key::default() };
        self.show(painter, area, key);
    }

    /// Fills `area` with the title picture, and the game's name unless `menu` would cut it.
    pub fn title(&self, painter: &mut Painter, area: Rect, menu: Rect) {
        let clear = 2 * i32::from(menu.y.saturating_sub(area.y));
        let (width, height) = (area.width.into(), 2 * i32::from(area.height));
        let lettered = clear >= logo::bottom(width, height);
        let key = Key { scene: subject(Some("title"), ""), lettered, ..Key::default() };
        self.show(painter, area, key);
        if lettered && logo::is_coarse(width, height, painter.look.ascii) {
            painter.centred(area.row(1), "T H E", Ink::from(logo::GILT[1]).bold());
        }
    }

    fn show(&self, painter: &mut Painter, area: Rect, key: Key) {
        let (depth, ascii) = (painter.look.depth, painter.look.ascii);
        let key = Key { size: (area.width, area.height), depth: Some(depth), ascii, ..key };
        let mut kept = self.kept.borrow_mut();
        let found = kept.iter().position(|entry| entry.0 == key).map(|at| kept.remove(at).1);
        let picture = found.unwrap_or_else(|| {
            let blank = Canvas::new(area.width.into(), 2 * i32::from(area.height));
            let mut canvas = self.compose(&key, blank);
            let (width, plain) = (canvas.width, depth == Depth::None);
            let letters =
                if key.lettered { logo::draw(&mut canvas, plain, ascii) } else { Vec::new() };
            let lettered = |x, y| letters.get((y * width + x) as usize) == Some(&true);
            tiles::of(&canvas, depth, ascii, lettered)
        });
        for (y, row) in (0..).zip(picture.chunks(area.width.max(1).into())) {
            for (cell, tile) in painter.cells(area.row(y)).iter_mut().zip(row) {
                *cell = tile.cell(ascii);
            }
        }
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push((key, picture));
    }

    fn compose(&self, key: &Key, blank: Canvas) -> Canvas {
        let folder = self.folder.as_deref();
        let scene = |name: &str| {
            library::open(Media::Scene, name, folder, |it| with_scene(it, blank.clone())).ok()
        };
        let (name, id) = &key.scene;
        let drawn = name.as_deref().and_then(scene).or_else(|| scene(stand_in::scene(id)));
        let mut canvas = drawn.unwrap_or(blank);
        if let Some((name, id)) = &key.sitter {
            let draw = |script: &Script| with_portrait(script, canvas.clone());
            let named = |name| library::open(Media::Portrait, name, folder, draw).ok();
            let unnamed = || stand_in::face(id).and_then(|face| draw(&face)).ok();
            canvas = name.as_deref().and_then(named).or_else(unnamed).unwrap_or(canvas);
        }
        canvas
    }
}
