//! A world's scenes and portraits, by name.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use vindication_core::check::Media;
use vindication_core::world::{Source, World};

use super::bitmap::{Bitmap, Point};
use super::error::ArtError;
use super::library::{self, Art, ArtFile, is_file_name};
use super::render::render;

use super::view::View;
use super::{built_in, logo, sixteen, stand_in, tiles};
use crate::ui::{Cell, Cut, Depth, Ink, Painter, Rect, Rgb};

/// The files of one world take no more memory than this; any past it get stand-ins.
const MOST_BYTES: usize = 128 << 20;

/// The art that a place or a person names, if any, and their id, which picks a stand-in.
pub type Subject<'a> = (Option<&'a str>, &'a str);

/// All that decides how a picture looks, apart from the world's files.
#[derive(Hash)]
struct Picture<Name> {
    size: (u16, u16),
    /// Without one, the sitter is alone, in the middle.
    scene: Option<(Option<Name>, Name)>,
    sitter: Option<(Option<Name>, Name)>,
    lettered: bool,
    depth: Depth,
    ascii: bool,
}

impl<'a> Picture<&'a str> {
    fn filling(area: Rect, scene: Option<Subject<'a>>, painter: &Painter) -> Self {
        let (size, depth, ascii) =
            ((area.width, area.height), painter.look.depth, painter.look.ascii);
        Self { size, scene, sitter: None, lettered: false, depth, ascii }
    }
}

/// The built-in art, and a world's own files. It never changes, and is cheap to clone.
#[derive(Debug, Clone, Default)]
pub struct Gallery {
    files: Option<Arc<BTreeMap<String, ArtFile>>>,
    /// Tells these files from those of another world, or of this one before an edit.
    files_hash: u64,
    /// Whether the world is somewhere other than Prague, and so gets stand-ins that could be anywhere.
    is_abroad: bool,
    /// The world's own sentences for pictures, by their names.
    descriptions: Arc<BTreeMap<String, String>>,
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn with_scene(art: Art, mut bitmap: Bitmap) -> Result<Bitmap, ArtError> {
    match art {
        Art::Script(script) => {
            let view = View::of_scene(script, &bitmap);
            render(script, &mut bitmap, view)?;
        }
        Art::Png(raster) => raster.fill(&mut bitmap),
    }
    Ok(bitmap)
}

/// Draws a sitter who is `tall` pixels high, below the point `top`.
fn with_sitter(art: Art, mut bitmap: Bitmap, top: Point, tall: f32) -> Result<Bitmap, ArtError> {
    match art {
        Art::Script(script) => render(script, &mut bitmap, View::new(top, tall / script.height))?,
        // A script's face is known to be in the middle, but no part of a PNG can be spared.
        Art::Png(raster) => {
            let side = tall.min(bitmap.height as f32).min(bitmap.width as f32);
            let top = (top.0, bitmap.height as f32 - side);
            raster.stand(&mut bitmap, top, side);
        }
    }
    Ok(bitmap)
}

/// The glow behind a sitter, at a point from the top of their head.
fn halo((x, y): Point, tall: f32, is_flat: bool) -> Rgb {
    let light = if is_flat { 0.4 } else { 1.0 - x.hypot(y - tall * 0.45) / (tall * 0.8) };
    Rgb::hex(0x10122a).mix(Rgb::hex(0x6674a8), light.max(0.0))
}

/// Stands the sitter at the right, against shade. A short bitmap shows just the face.
fn with_portrait(art: Art, mut bitmap: Bitmap) -> Result<Bitmap, ArtError> {
    let (width, height) = (bitmap.width as f32, bitmap.height as f32);
    let tall = match height.min(width / 2.0) {
        room @ 20.0.. => (room / 10.0 * 0.9).round() * 10.0,
        15.0.. => 20.0,
        _ => 16.0,
    };
    let middle = (width - tall * 0.55).round();
    let top = (height - tall).max(((height - tall) * 0.55).round());
    let is_flat = bitmap.is_flat;
    bitmap.retouch((middle - tall, 0.0), (width, height), |x, y, old| {
        let shade = match (x - middle + tall) / tall * 1.6 {
            along if is_flat => along.round().min(1.0),
            along => along.clamp(0.0, 0.85),
        };
        old.mix(halo((x - middle, y - top), tall, is_flat), shade)
    });
    with_sitter(art, bitmap, (middle, top), tall)
}

/// Fills the bitmap with a head and shoulders, against a plain glow.
fn with_face(art: Art, mut bitmap: Bitmap) -> Result<Bitmap, ArtError> {
    let (width, height) = (bitmap.width as f32, bitmap.height as f32);
    let tall = height.min(width * 1.3).max(16.0);
    let (middle, top) = ((width / 2.0).floor(), (height - tall).max((height - tall) * 0.4).round());
    let is_flat = bitmap.is_flat;
    bitmap
        .retouch((0.0, 0.0), (width, height), |x, y, _| halo((x - middle, y - top), tall, is_flat));
    with_sitter(art, bitmap, (middle, top), tall)
}

impl Gallery {
    pub fn new<'a>(
        names: impl Iterator<Item = &'a str>,
        read: impl Fn(&str) -> Option<Vec<u8>>,
    ) -> Self {
        let mut held = 0;
        let files: BTreeMap<_, _> = (names.filter(|name| is_file_name(name)))
            .filter_map(|name| Some((name.to_owned(), ArtFile::new(read(name)?))))
            .take_while(|(_, file)| {
                held += file.bytes.len();
                held <= MOST_BYTES
            })
            .collect();
        let contents = Vec::from_iter(files.iter().map(|(name, file)| (name, &file.bytes)));
        Self { files_hash: hash_of(contents), files: Some(Arc::new(files)), ..Self::default() }
    }

    /// With the stand-ins that suit the world of this id, and its add-ons.
    pub fn within(self, root_id: &str) -> Self {
        Self { is_abroad: root_id != Source::BUILT_IN_ID, ..self }
    }

    pub fn described_by(self, world: &World) -> Self {
        Self { descriptions: world.descriptions.clone().into(), ..self }
    }

    /// A stand-in is nobody's picture, so it goes without.
    pub fn describe(&self, kind: Media, name: Option<&str>, painter: &mut Painter) {
        let own = name.and_then(|name| self.descriptions.get(name)).map(String::as_str);
        painter.picture(own.or_else(|| built_in::description(kind, name?)).unwrap_or_default());
    }

    /// Fills `area` with the named scene. Without one, `id` picks a scene to stand in.
    pub fn scene(&self, painter: &mut Painter, area: Rect, name: Option<&str>, id: &str) {
        self.show(painter, area, Picture::filling(area, Some((name, id)), painter), (0, 0));
    }

    /// Fills `area` with the part of a scene, `size` cells large, that begins at `corner`.
    pub fn part_of_scene(
        &self,
        painter: &mut Painter,
        area: Rect,
        name: &str,
        size: (u16, u16),
        corner: (u16, u16),
    ) {
        self.show(
            painter,
            area,
            Picture { size, ..Picture::filling(area, Some((Some(name), "")), painter) },
            corner,
        );
    }

    /// Fills `area` with a scene, and someone standing in it.
    pub fn portrait(&self, painter: &mut Painter, area: Rect, scene: Subject, sitter: Subject) {
        self.show(
            painter,
            area,
            Picture { sitter: Some(sitter), ..Picture::filling(area, Some(scene), painter) },
            (0, 0),
        );
    }

    /// Fills `area` with someone's head and shoulders.
    pub fn face(&self, painter: &mut Painter, area: Rect, sitter: Subject) {
        self.show(
            painter,
            area,
            Picture { sitter: Some(sitter), ..Picture::filling(area, None, painter) },
            (0, 0),
        );
    }

    /// Fills `area` with a scene, and the game's name unless `menu` would cut it.
    pub fn title(&self, painter: &mut Painter, area: Rect, name: Option<&str>, menu: Rect) {
        let clear = 2 * i32::from(menu.y.saturating_sub(area.y));
        let (width, height) = (area.width.into(), 2 * i32::from(area.height));
        let lettered = clear >= logo::bottom(width, height);
        self.show(
            painter,
            area,
            Picture { lettered, ..Picture::filling(area, Some((name, "")), painter) },
            (0, 0),
        );
        if lettered && !painter.is_plain() && logo::is_coarse(width, height, painter.look.ascii) {
            painter.centred(area.row(1), "T H E", Ink::from(logo::GILT[1]).bold());
        }
    }

    /// Where a scene's units fall when it is `columns` by `rows` cells large.
    pub fn frame(&self, (name, id): Subject, (columns, rows): (u16, u16)) -> View {
        let pixels = (f32::from(columns), 2.0 * f32::from(rows));
        let view = |art: Art| match art {
            Art::Script(script) => Ok(View::of_scene_at(script, pixels)),
            Art::Png(raster) => Ok(raster.view(pixels)),
        };
        self.with_scene_of((name, id), &view).unwrap_or(View::new((0.0, 0.0), 1.0))
    }

    fn file(&self, name: &str) -> Option<&ArtFile> {
        self.files.as_ref()?.get(name)
    }

    /// Hands `draw` the named scene or, failing that, its stand-in.
    fn with_scene_of<T>(
        &self,
        (name, id): Subject,
        draw: &dyn Fn(Art) -> Result<T, ArtError>,
    ) -> Option<T> {
        let named = |name: &str| library::open(Media::Scene, name, self.file(name), draw).ok();
        name.and_then(named).or_else(|| match self.is_abroad {
            true => draw(Art::Script(&stand_in::anywhere(id).ok()?)).ok(),
            false => named(stand_in::scene(id)),
        })
    }

    fn show(&self, painter: &mut Painter, area: Rect, picture: Picture<&str>, corner: (u16, u16)) {
        if painter.is_plain() {
            self.describe(Media::Scene, picture.scene.and_then(|it| it.0), painter);
            return self.describe(Media::Portrait, picture.sitter.and_then(|it| it.0), painter);
        }
        let key = hash_of((&picture, self.files_hash, self.is_abroad));
        painter.part_of_picture(area, (picture.size.0, corner), key, || {
            let own = |(name, id): Subject| (name.map(str::to_owned), id.to_owned());
            let Picture { size, scene, sitter, lettered, depth, ascii } = picture;
            let (scene, sitter, gallery) = (scene.map(own), sitter.map(own), self.clone());
            Box::new(move || {
                gallery.tiles(&Picture { size, scene, sitter, lettered, depth, ascii })
            })
        });
    }

    fn tiles(&self, picture: &Picture<String>) -> Vec<Cell> {
        let Picture { size: (columns, rows), depth, ascii, .. } = *picture;
        let mut blank = Bitmap::new(columns.into(), 2 * i32::from(rows));
        blank.is_flat = depth == Depth::Basic;
        let mut bitmap = self.compose(picture, blank);
        if bitmap.is_flat {
            sixteen::recolour(&mut bitmap);
        }
        let (width, plain) = (bitmap.width, depth == Depth::None);
        let letters =
            if picture.lettered { logo::draw(&mut bitmap, plain, ascii) } else { Vec::new() };
        tiles::of(&bitmap, depth, ascii, |x, y| {
            letters.get((y * width + x) as usize) == Some(&true)
        })
    }

    fn compose(&self, picture: &Picture<String>, blank: Bitmap) -> Bitmap {
        let drawn = picture.scene.as_ref().and_then(|(name, id)| {
            self.with_scene_of((name.as_deref(), id), &|art| with_scene(art, blank.clone()))
        });
        let mut bitmap = drawn.unwrap_or(blank);
        if let Some((name, id)) = &picture.sitter {
            let pose = if picture.scene.is_some() { with_portrait } else { with_face };
            let draw = |art: Art| pose(art, bitmap.clone());
            let named = |name| library::open(Media::Portrait, name, self.file(name), draw).ok();
            let unnamed = || draw(Art::Script(&stand_in::face(id, self.is_abroad).ok()?)).ok();
            bitmap = name.as_deref().and_then(named).or_else(unnamed).unwrap_or(bitmap);
        }
        bitmap
    }
}
