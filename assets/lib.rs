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

/// The names of the files in a folder of `art/`, without their extensions.
pub fn art_names(folder: &str) -> impl Iterator<Item = &'static str> {
    let files = ART.get_dir(folder).into_iter().flat_map(|folder| folder.files());
    files.filter_map(|file| file.path().file_stem()?.to_str())
}

/// The names of the files of `sound/`, without their extensions.
pub fn sound_names() -> impl Iterator<Item = &'static str> {
    SOUND.files().filter_map(|file| file.path().file_stem()?.to_str())
}
