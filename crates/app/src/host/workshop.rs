//! What the editor asks of a host that has the author's files.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use vindication_core::check::Media;
use vindication_core::world::Source;

use super::{Answer, Reply};
use crate::art::Gallery;

/// A world's folder. Its methods may be slow: the app calls them only within a request or a job,
/// and so on a thread of the host's choosing.
pub trait WorldFolder: std::fmt::Debug + Send + Sync {
    fn name(&self) -> String;

    fn stamps(&self) -> Stamps;

    fn source(&self) -> Source;

    /// The names of the files that it has or inherits.
    fn files(&self) -> Vec<String>;

    /// The bytes of each of these pictures that can be read.
    fn pictures(&self, names: &[String]) -> BTreeMap<String, Vec<u8>>;

    /// This one is quick.
    fn built_in_music(&self) -> Vec<String>;

    fn check_media(&self, kind: Media, name: &str) -> Result<(), String>;

    /// Replaces a file whole or not at all, or without any text removes it.
    fn write(&self, name: &str, text: &str) -> Result<(), String>;
}

/// Numbers that change whenever the world's JSON does, and whenever its other files do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamps {
    pub texts: u64,
    pub media: u64,
}

/// A file that is not there has no text.
#[derive(Debug)]
pub struct FileChange {
    pub(crate) name: String,
    pub(crate) old: String,
    pub(crate) new: String,
}

/// The pictures and sounds in a world's folder, until any of them changes.
#[derive(Debug)]
pub struct Shelf {
    pub(crate) pictures: Vec<String>,
    pub(crate) sounds: Vec<String>,
    pub(crate) gallery: Gallery,
    verdicts: Mutex<BTreeMap<(Media, String), Result<(), String>>>,
}

impl Shelf {
    pub(crate) fn of(folder: &dyn WorldFolder) -> Arc<Self> {
        let files = folder.files();
        let ending_in = |ends: &[&str]| {
            let fits = |name: &&String| ends.iter().any(|end| name.to_lowercase().ends_with(end));
            files.iter().filter(fits).cloned().collect::<Vec<_>>()
        };
        let (pictures, sounds) =
            (ending_in(&[".png", ".txt"]), ending_in(&[".mp3", ".ogg", ".wav"]));
        let bytes = folder.pictures(&pictures);
        let gallery =
            Gallery::new(pictures.iter().map(String::as_str), |name| bytes.get(name).cloned());
        Arc::new(Self { pictures, sounds, gallery, verdicts: Mutex::default() })
    }

    /// What is wrong with a picture or a sound. Each is judged only once.
    pub(crate) fn judge(
        &self,
        kind: Media,
        name: &str,
        folder: &dyn WorldFolder,
    ) -> Result<(), String> {
        let mut verdicts = self.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
        verdicts
            .entry((kind, name.into()))
            .or_insert_with(|| folder.check_media(kind, name))
            .clone()
    }
}

#[derive(Debug)]
pub enum WorkshopRequest {
    Open(Arc<dyn WorldFolder>, Reply<(Source, Arc<Shelf>, Stamps)>),
    /// Is answered with what the folder then holds, and why any file could not be written.
    Save(Arc<dyn WorldFolder>, Vec<FileChange>, Reply<(Source, Stamps, Option<String>)>),
    /// Writes a script into `tests/`, and is answered with its name.
    KeepTest(Arc<dyn WorldFolder>, String, Reply<String>),
}

impl WorkshopRequest {
    /// For the host to call on its thread for files. Stamps are taken before the files are read, so
    /// that no change falls between the two.
    pub fn answer(self) -> Answer {
        match self {
            Self::Open(folder, reply) => {
                let stamps = folder.stamps();
                reply.ok((folder.source(), Shelf::of(&*folder), stamps))
            }
            Self::KeepTest(folder, script, reply) => {
                let (taken, mut names) =
                    (folder.files(), (1..).map(|nth| format!("tests/play-{nth}.jsonl")));
                let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
                match folder.write(&name, &script) {
                    Ok(()) => reply.ok(name),
                    Err(fault) => reply.with(Err::<String, _>(super::HostError::new(fault))),
                }
            }
            Self::Save(folder, changes, reply) => {
                let (found, mut fault) = (folder.source(), None);
                for FileChange { name, old, new } in changes {
                    // What someone else has written meanwhile is never written over.
                    if found.text(&name).or((!found.has(&name)).then_some("")) == Some(&old) {
                        fault = fault.or(folder.write(&name, &new).err());
                    }
                }
                let stamps = folder.stamps();
                reply.ok((folder.source(), stamps, fault))
            }
        }
    }
}
