//! A world in a zip file. Its entries are read into memory, and never become paths.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;
use zip::result::ZipError;

const MOST_ENTRIES: usize = 10_000;
const LARGEST_ENTRY: u64 = 32 << 20;
/// Of the file, and of all that it holds.
const LARGEST_ARCHIVE: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArchiveError {
    #[error("a world is a folder or a zip file, and this is no zip file, or a damaged one ({0})")]
    NoZip(ZipError),
    #[error("the zip file holds no world.json")]
    NoWorld,
    #[error("the zip file holds several worlds, in {0:?} and {1:?}; pack each by itself")]
    SeveralWorlds(String, String),
    #[error("the entry {0:?} leads out of the zip file")]
    Escapes(String),
    #[error("the zip file holds {0:?} twice")]
    Repeated(String),
    #[error("the zip file has a password; pack it without one")]
    Locked,
    #[error("the zip file has more than the limit of {MOST_ENTRIES} entries")]
    TooManyEntries,
    #[error("{0} is larger than the limit of {limit} MiB", limit = .1 >> 20)]
    TooLarge(String, u64),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub struct Archive {
    zip: ZipArchive<BufReader<File>>,
    /// The position of each file, by its name within the world.
    entries: BTreeMap<String, usize>,
}

/// A name as any system's tools may have spelt it: with `\`, with `./`, or with accents apart.
pub fn plain_name(name: &str) -> String {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    parts.join("/").nfc().collect()
}

/// Refuses a list of files, with their sizes, that is past any limit.
pub fn check_sizes(files: &[(&str, u64)]) -> Result<(), ArchiveError> {
    if files.len() > MOST_ENTRIES {
        Err(ArchiveError::TooManyEntries)
    } else if let Some((name, _)) = files.iter().find(|(_, size)| *size > LARGEST_ENTRY) {
        Err(ArchiveError::TooLarge(format!("{name:?}"), LARGEST_ENTRY))
    } else if files.iter().map(|(_, size)| size).sum::<u64>() > LARGEST_ARCHIVE {
        Err(ArchiveError::TooLarge("what the zip file holds".into(), LARGEST_ARCHIVE))
    } else {
        Ok(())
    }
}

impl Archive {
    /// Reads the list of entries, and judges their names and sizes. Nothing is unpacked yet.
    pub fn open(path: &Path) -> Result<Self, ArchiveError> {
        let file = File::open(path)?;
        if file.metadata()?.len() > LARGEST_ARCHIVE {
            return Err(ArchiveError::TooLarge("the zip file".into(), LARGEST_ARCHIVE));
        }
        let zip = ZipArchive::new(BufReader::new(file)).map_err(ArchiveError::NoZip)?;
        if zip.len() > MOST_ENTRIES {
            return Err(ArchiveError::TooManyEntries);
        }
        let mut files = BTreeMap::new();
        for at in 0..zip.len() {
            let entry = zip.by_index_data(at).map_err(ArchiveError::NoZip)?;
            let written = entry.name().map_err(ArchiveError::NoZip)?;
            // macOS writes UTF-8 without saying so.
            let written = str::from_utf8(entry.name_raw()).unwrap_or(&written);
            let name = plain_name(written);
            let is_absolute = written.starts_with(['/', '\\']) || written.get(1..2) == Some(":");
            if is_absolute || entry.is_symlink() || name.split('/').any(|part| part == "..") {
                return Err(ArchiveError::Escapes(written.into()));
            } else if entry.encrypted() {
                return Err(ArchiveError::Locked);
            }
            let is_wanted = !entry.is_dir() && !name.split('/').any(|part| part == "__MACOSX");
            if is_wanted && files.insert(name.clone(), (at, entry.size())).is_some() {
                return Err(ArchiveError::Repeated(name));
            }
        }
        check_sizes(&Vec::from_iter(files.iter().map(|(name, (_, size))| (&**name, *size))))?;
        let top = top_folder(files.keys())?;
        let within = |(name, (at, _)): (&String, &(usize, u64))| {
            Some((name.strip_prefix(top)?.to_owned(), *at))
        };
        Ok(Self { entries: files.iter().filter_map(within).collect(), zip })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// `None` if there is no such file.
    pub fn read(&mut self, name: &str) -> Option<io::Result<Vec<u8>>> {
        let at = *self.entries.get(&plain_name(name))?;
        let mut unpack = || {
            let (entry, mut bytes) = (self.zip.by_index(at)?, Vec::new());
            // The limits were held against this size, so an entry is not believed past it.
            let size = entry.size();
            match entry.take(size + 1).read_to_end(&mut bytes)? as u64 == size {
                true => Ok(bytes),
                false => Err(io::Error::other("it is not of the size that it claims")),
            }
        };
        Some(unpack().map_err(|error| io::Error::other(format!("it cannot be unpacked: {error}"))))
    }
}

/// What comes before the topmost `world.json`: nothing, or the folder that a file manager put there.
fn top_folder<'a>(names: impl Iterator<Item = &'a String>) -> Result<&'a str, ArchiveError> {
    let folders = names.filter_map(|name| name.strip_suffix("world.json"));
    let folders: Vec<_> = folders.filter(|it| it.is_empty() || it.ends_with('/')).collect();
    let least = folders.iter().map(|folder| folder.matches('/').count()).min();
    let mut topmost = folders.into_iter().filter(|it| Some(it.matches('/').count()) == least);
    match (topmost.next(), topmost.next()) {
        (Some(only), None) => Ok(only),
        (Some(one), Some(other)) => Err(ArchiveError::SeveralWorlds(one.into(), other.into())),
        (None, _) => Err(ArchiveError::NoWorld),
    }
}
