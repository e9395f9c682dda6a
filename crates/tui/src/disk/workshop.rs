//! Reads and writes the files of a world that is being edited.

use std::path::Path;

use vindication_app::workshop::WorkshopRequest;
use vindication_app::{Answer, check_picture, is_file_name};
use vindication_core::check::Media;
use vindication_files::MediaFiles;

pub fn answer(request: WorkshopRequest) -> Answer {
    match request {}
}

/// What is wrong with a picture or a piece of music that the world at `path` names.
pub fn check_media(
    kind: Media,
    name: &str,
    path: Option<&Path>,
    files: &MediaFiles,
) -> Result<(), String> {
    if kind == Media::Music {
        return crate::sound::check_music(name, path).map_err(|error| error.to_string());
    }
    let file = is_file_name(name).then(|| files.picture(name)).transpose();
    check_picture(kind, name, file.map_err(|error| error.to_string())?.as_deref())
        .map_err(|error| error.to_string())
}
