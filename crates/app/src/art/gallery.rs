//! A world's scenes and portraits, by name.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use vindication_core::check::Media;

use super::bitmap::Bitmap;
use super::error::ArtError;
use super::library::{self, is_file_name};
use super::render::render;
use super::script::Script;
use super::view::View;
use super::{logo, stand_in, tiles};
use crate::ui::{Cut, Depth, Ink, Painter, Rect, Rgb, Tile};

/// The files of one world take no more memory than this; any past it get stand-ins.
const MOST_BYTES: usize = 32 << 20;

/// The art that a place or a person names, if any, and their id, which picks a stand-in.
pub type Subject<'a> = (Option<&'a str>, &'a str);

/// All that decides how a picture looks, apart from the world's files.
#[derive(Hash)]
struct Picture<Name> {
    size: (u16, u16),
    scene: (Option<Name>, Name),
    sitter: Option<(Option<Name>, Name)>,
    lettered: bool,
    depth: Depth,
    ascii: bool,
}

/// The built-in art, and a world's own files. It never changes, and is cheap to clone.
#[derive(Debug, Clone, Default)]
pub struct Gallery {
    files: Option<Arc<BTreeMap<String, Vec<u8>>>>,
    /// Tells these files from those of another world, or of this one before an edit.
    files_hash: u64,
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn with_scene(script: &Script, mut bitmap: Bitmap) -> Result<Bitmap, ArtError> {
    let view = View::of_scene(script, &bitmap);
    render(script, &mut bitmap, view).map(|()| bitmap)
}

/// Stands the sitter at the right, against shade. A short bitmap shows just the face.
fn with_portrait(script: &Script, mut bitmap: Bitmap) -> Result<Bitmap, ArtError> {
    let (width, height) = (bitmap.width as f32, bitmap.height as f32);
    let tall = match height.min(width / 2.0) {
        room @ 20.0.. => (room / 10.0 * 0.9).round() * 10.0,
        15.0.. => 20.0,
        _ => 16.0,
    };
    let middle = (width - tall * 0.55).round();
    let top = (height - tall).max(((height - tall) * 0.55).round());
    bitmap.retouch((middle - tall, 0.0), (width, height), |x, y, old| {
        let shade = ((x - middle + tall) / tall * 1.6).clamp(0.0, 0.85);
        let halo = 1.0 - (x - middle).hypot(y - top - tall * 0.45) / (tall * 0.8);
        old.mix(Rgb::hex(0x10122a).mix(Rgb::hex(0x6674a8), halo.max(0.0)), shade)
    });
    render(script, &mut bitmap, View::new((middle, top), tall / script.height)).map(|()| bitmap)
}

impl Gallery {
    pub fn new<'a>(
        names: impl Iterator<Item = &'a str>,
        read: impl Fn(&str) -> Option<Vec<u8>>,
    ) -> Self {
        let mut held = 0;
        let files: BTreeMap<_, _> = (names.filter(|name| is_file_name(name)))
            .filter_map(|name| Some((name.to_owned(), read(name)?)))
            .take_while(|(_, bytes)| {
                held += bytes.len();
                held <= MOST_BYTES
            })
            .collect();
        Self { files_hash: hash_of(&files), files: Some(Arc::new(files)) }
    }

    /// Fills `area` with the named scene. Without one, `id` picks a scene to stand in.
    pub fn scene(&self, painter: &mut Painter, area: Rect, name: Option<&str>, id: &str) {
        self.show(painter, area, (name, id), None, false);
    }

    /// Fills `area` with a scene, and someone standing in it.
    pub fn portrait(&self, painter: &mut Painter, area: Rect, scene: Subject, sitter: Subject) {
        self.show(painter, area, scene, Some(sitter), false);
    }

    /// Fills `area` with a scene, and the game's name unless `menu` would cut it.
    pub fn title(&self, painter: &mut Painter, area: Rect, name: Option<&str>, menu: Rect) {
        let clear = 2 * i32::from(menu.y.saturating_sub(area.y));
        let (width, height) = (area.width.into(), 2 * i32::from(area.height));
        let lettered = clear >= logo::bottom(width, height);
        self.show(painter, area, (name, ""), None, lettered);
        if lettered && logo::is_coarse(width, height, painter.look.ascii) {
            painter.centred(area.row(1), "T H E", Ink::from(logo::GILT[1]).bold());
        }
    }

    fn show(
        &self,
        painter: &mut Painter,
        area: Rect,
        scene: Subject,
        sitter: Option<Subject>,
        lettered: bool,
    ) {
        let (size, depth, ascii) =
            ((area.width, area.height), painter.look.depth, painter.look.ascii);
        let key =
            hash_of((Picture { size, scene, sitter, lettered, depth, ascii }, self.files_hash));
        painter.picture(area, key, || {
            let own = |(name, id): Subject| (name.map(str::to_owned), id.to_owned());
            let (scene, sitter, gallery) = (own(scene), sitter.map(own), self.clone());
            Box::new(move || {
                gallery.tiles(&Picture { size, scene, sitter, lettered, depth, ascii })
            })
        });
    }

    fn tiles(&self, picture: &Picture<String>) -> Vec<Tile> {
        let Picture { size: (columns, rows), depth, ascii, .. } = *picture;
        let mut bitmap = self.compose(picture, Bitmap::new(columns.into(), 2 * i32::from(rows)));
        let (width, plain) = (bitmap.width, depth == Depth::None);
        let letters =
            if picture.lettered { logo::draw(&mut bitmap, plain, ascii) } else { Vec::new() };
        tiles::of(&bitmap, depth, ascii, |x, y| {
            letters.get((y * width + x) as usize) == Some(&true)
        })
    }

    fn compose(&self, picture: &Picture<String>, blank: Bitmap) -> Bitmap {
        let file = |name: &str| Some(self.files.as_ref()?.get(name)?.as_slice());
        let scene = |name: &str| {
            library::open(Media::Scene, name, file(name), |it| with_scene(it, blank.clone())).ok()
        };
        let (name, id) = &picture.scene;
        let drawn = name.as_deref().and_then(scene).or_else(|| scene(stand_in::scene(id)));
        let mut bitmap = drawn.unwrap_or(blank);
        if let Some((name, id)) = &picture.sitter {
            let draw = |script: &Script| with_portrait(script, bitmap.clone());
            let named = |name| library::open(Media::Portrait, name, file(name), draw).ok();
            let unnamed = || stand_in::face(id).and_then(|face| draw(&face)).ok();
            bitmap = name.as_deref().and_then(named).or_else(unnamed).unwrap_or(bitmap);
        }
        bitmap
    }
}
