//! The art and music that are built into the program. Which files there are is not part of the API.

static ART: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/art");
static SOUND: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/sound");

/// A file of `art/`.
pub fn art_file(path: &str) -> Option<&'static str> {
    ART.get_file(path)?.contents_utf8()
}

/// A file of `sound/`.
pub fn sound_file(path: &str) -> Option<&'static str> {
    SOUND.get_file(path)?.contents_utf8()
}
