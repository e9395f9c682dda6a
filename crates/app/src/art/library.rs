//! Finds a picture by name, built in or among a world's files, and says what is wrong with it.

use std::sync::OnceLock;

use vindication_assets::art_names;
use vindication_core::check::Media;

use super::bitmap::Bitmap;
use super::built_in::{self, folder_of};
use super::error::ArtError;
use super::raster::Raster;
use super::render::render;
use super::script::Script;
use super::view::View;

/// In bytes. A host need read only one more than this of a picture's file.
pub const LARGEST_PICTURE: usize = 8 << 20;
const LARGEST_SCRIPT: usize = 64 << 10;
/// A misspelt name is at most this many slips from the right one.
const MOST_SLIPS: usize = 2;
/// How the files begin that people may take for a PNG.
const OTHER_FORMATS: [(&[u8], &str); 4] =
    [(b"\xff\xd8\xff", "JPEG"), (b"GIF8", "GIF"), (b"RIFF", "WebP"), (b"BM", "BMP")];

/// A picture that is ready to be drawn.
#[derive(Clone, Copy)]
pub enum Art<'a> {
    Script(&'a Script),
    Png(&'a Raster),
}

/// One of a world's own pictures.
#[derive(Debug)]
pub struct ArtFile {
    pub bytes: Vec<u8>,
    /// Decoded when it is first shown, since that is slow.
    png: OnceLock<Result<Raster, ArtError>>,
}

impl ArtFile {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, png: OnceLock::new() }
    }

    fn open<T>(&self, draw: impl FnOnce(Art) -> Result<T, ArtError>) -> Result<T, ArtError> {
        let bytes = &self.bytes;
        if let Some((_, format)) = OTHER_FORMATS.iter().find(|(start, _)| bytes.starts_with(start))
        {
            return Err(ArtError::OtherFormat(format));
        }
        let is_png = bytes.starts_with(b"\x89PNG");
        let limit = if is_png { LARGEST_PICTURE } else { LARGEST_SCRIPT };
        if bytes.len() > limit {
            return Err(ArtError::TooLarge { limit });
        }
        if is_png {
            let png = self.png.get_or_init(|| Raster::decode(bytes));
            return draw(Art::Png(png.as_ref().map_err(ArtError::clone)?));
        }
        let script = Script::parse(str::from_utf8(bytes).map_err(|_| ArtError::NotText)?)?;
        if script.steps.is_empty() { Err(ArtError::Empty) } else { draw(Art::Script(&script)) }
    }
}

/// Whether a world means one of its own files by `name`, rather than something built in.
pub fn is_file_name(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}

pub fn built_in_names(kind: Media) -> impl Iterator<Item = &'static str> {
    art_names(folder_of(kind))
}

fn unknown(kind: Media, name: &str) -> ArtError {
    let near = built_in_names(kind).filter(|known| known.len().abs_diff(name.len()) <= 8);
    let nearest = near.map(|known| (strsim::osa_distance(name, known), known)).min();
    let nearest = nearest.filter(|&(slips, _)| slips <= MOST_SLIPS).map(|(_, known)| known);
    ArtError::Unknown { name: name.to_owned(), kind: folder_of(kind), nearest }
}

/// Hands the named picture to `draw`. `file` is the file, if the name is a file's.
pub fn open<T>(
    kind: Media,
    name: &str,
    file: Option<&ArtFile>,
    draw: impl FnOnce(Art) -> Result<T, ArtError>,
) -> Result<T, ArtError> {
    let built_in = || built_in::script(folder_of(kind), name).ok_or_else(|| unknown(kind, name));
    let drawn = match is_file_name(name) {
        true => file.ok_or(ArtError::Missing).and_then(|file| file.open(draw)),
        false => draw(Art::Script(built_in()??)),
    };
    drawn.map_err(|error| ArtError::Within(name.to_owned(), error.into()))
}

/// What is wrong with a picture that a world names. `file` is its contents, if the name is a file's.
pub fn check_picture(kind: Media, name: &str, file: Option<&[u8]>) -> Result<(), ArtError> {
    open(kind, name, file.map(|bytes| ArtFile::new(bytes.into())).as_ref(), |art| match art {
        // The tests draw the built-in art. A world's own is tried at a size that shows fine detail.
        Art::Script(script) if is_file_name(name) => {
            let mut bitmap = Bitmap::new(118, 60);
            let view = View::of_scene(script, &bitmap);
            render(script, &mut bitmap, view)
        }
        _ => Ok(()),
    })
}
