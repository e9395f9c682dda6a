//! The art and sound files that a world brings in its folder.

use std::path::{Component, Path, PathBuf};

/// Whether a world means one of its own files by `name`, rather than something built in.
pub fn is_file_name(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}

/// Where a file is, provided that neither its name nor a link leads out of the folder.
pub fn locate(folder: Option<&Path>, name: &str) -> Result<PathBuf, String> {
    let folder =
        folder.ok_or_else(|| format!("{name:?} is a file, and this world has no folder"))?;
    let outside = || format!("{name:?} leaves the world's folder");
    let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(name).components().all(stays) {
        return Err(outside());
    }
    let unreadable = |error: std::io::Error| format!("{name:?} cannot be read: {error}");
    let path = folder.join(name).canonicalize().map_err(unreadable)?;
    match path.starts_with(folder.canonicalize().map_err(unreadable)?) {
        true if path.is_file() => Ok(path),
        true => Err(format!("{name:?} is not a file")),
        false => Err(outside()),
    }
}
