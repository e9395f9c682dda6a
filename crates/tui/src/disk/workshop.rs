//! Reads and writes the files of a world that is being edited.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use vindication_app::workshop::{Stamps, WorldFolder};
use vindication_app::{check_picture, is_file_name};
use vindication_core::check::Media;
use vindication_core::world::Source;
use vindication_files::MediaFiles;

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Debug)]
pub struct Folder(pub PathBuf);

impl Folder {
    fn stamp(&self, names: &[String]) -> u64 {
        let mut hasher = DefaultHasher::new();
        for name in names {
            let file = self.0.join(name).metadata().ok();
            (name, file.map(|file| (file.len(), file.modified().ok()))).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// A file that began with a byte-order mark keeps it.
    fn replace(&self, name: &str, text: &str) -> io::Result<()> {
        let (path, mut start) = (self.0.join(name), [0; BYTE_ORDER_MARK.len()]);
        if text.is_empty() {
            return std::fs::remove_file(path);
        }
        std::fs::File::open(&path).and_then(|mut old| old.read_exact(&mut start)).ok();
        let mark = if start == BYTE_ORDER_MARK.as_bytes() { BYTE_ORDER_MARK } else { "" };
        vindication_files::write_whole(&path, [mark, text].concat().as_bytes())
    }
}

impl WorldFolder for Folder {
    fn name(&self) -> String {
        let whole = self.0.canonicalize().unwrap_or(self.0.clone());
        whole.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn stamps(&self) -> Stamps {
        let mut others = vindication_files::files_in(&self.0);
        others.retain(|name| !name.ends_with(".json") && !name.ends_with(".jsonl"));
        Stamps {
            texts: self.stamp(&Vec::from_iter(Source::file_names())),
            media: self.stamp(&others),
        }
    }

    fn source(&self) -> Source {
        vindication_files::read(&self.0)
    }

    fn files(&self) -> Vec<String> {
        MediaFiles::of(&self.source()).names()
    }

    fn pictures(&self, names: &[String]) -> BTreeMap<String, Vec<u8>> {
        let files = MediaFiles::of(&self.source());
        names.iter().filter_map(|name| Some((name.clone(), files.picture(name).ok()?))).collect()
    }

    fn built_in_music(&self) -> Vec<String> {
        crate::sound::piece_names()
    }

    fn check_media(&self, kind: Media, name: &str) -> Result<(), String> {
        let source = if is_file_name(name) { self.source() } else { Source::default() };
        check_media(kind, name, Some(&self.0), &MediaFiles::of(&source))
    }

    fn write(&self, name: &str, text: &str) -> Result<(), String> {
        let failed = |error| format!("Could not write {}: {error}.", self.0.join(name).display());
        self.replace(name, text).map_err(failed)
    }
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
    let file = file.map_err(|error| {
        let is_alike = |other: &String| {
            let [one, other] = [name, other]
                .map(|it| Path::new(&it.to_lowercase()).file_name().map(ToOwned::to_owned));
            one == other
        };
        let meant = files.names().into_iter().find(|other| other != name && is_alike(other));
        format!("{error}{}", meant.map(|it| format!("; did you mean {it:?}?")).unwrap_or_default())
    })?;
    check_picture(kind, name, file.as_deref()).map_err(|error| error.to_string())
}
