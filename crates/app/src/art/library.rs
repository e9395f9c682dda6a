//! Finds a picture by name, built in or among a world's files, and says what is wrong with it.

use vindication_assets::art_names;
use vindication_core::check::Media;

use super::bitmap::Bitmap;
use super::built_in;
use super::error::ArtError;
use super::render::render;
use super::script::Script;
use super::view::View;

/// In bytes. A host need read only one more than this of a picture's file.
pub const LARGEST_PICTURE: usize = 64 << 10;
/// A misspelt name is at most this many slips from the right one.
const MOST_SLIPS: usize = 2;

/// Whether a world means one of its own files by `name`, rather than something built in.
pub fn is_file_name(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}

fn folder_of(kind: Media) -> &'static str {
    if kind == Media::Portrait { "portraits" } else { "scenes" }
}

fn parse(file: Option<&[u8]>) -> Result<Script, ArtError> {
    let bytes = file.ok_or(ArtError::Missing)?;
    if bytes.len() > LARGEST_PICTURE {
        return Err(ArtError::TooLarge { limit: LARGEST_PICTURE });
    }
    let script = Script::parse(str::from_utf8(bytes).map_err(|_| ArtError::NotText)?)?;
    if script.steps.is_empty() { Err(ArtError::Empty) } else { Ok(script) }
}

fn unknown(kind: Media, name: &str) -> ArtError {
    let near = art_names(folder_of(kind)).filter(|known| known.len().abs_diff(name.len()) <= 8);
    let nearest = near.map(|known| (strsim::osa_distance(name, known), known)).min();
    let nearest = nearest.filter(|&(slips, _)| slips <= MOST_SLIPS).map(|(_, known)| known);
    ArtError::Unknown { name: name.to_owned(), kind: folder_of(kind), nearest }
}

/// Hands the named picture to `draw`. `file` is its contents, if the name is a file's.
pub fn open<T>(
    kind: Media,
    name: &str,
    file: Option<&[u8]>,
    draw: impl FnOnce(&Script) -> Result<T, ArtError>,
) -> Result<T, ArtError> {
    let drawn = match is_file_name(name) {
        true => parse(file).and_then(|script| draw(&script)),
        false => draw(built_in::script(folder_of(kind), name).ok_or_else(|| unknown(kind, name))??),
    };
    drawn.map_err(|error| ArtError::Within(name.to_owned(), error.into()))
}

/// What is wrong with a picture that a world names. `file` is its contents, if the name is a file's.
pub fn check_picture(kind: Media, name: &str, file: Option<&[u8]>) -> Result<(), ArtError> {
    open(kind, name, file, |script| {
        // The tests draw the built-in art. A world's own is tried at a size that shows fine detail.
        if !is_file_name(name) {
            return Ok(());
        }
        let mut bitmap = Bitmap::new(118, 60);
        let view = View::of_scene(script, &bitmap);
        render(script, &mut bitmap, view)
    })
}
