//! The text of a world's files, and of the world that it extends.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;
use serde_json::value::RawValue;

use super::File;
use crate::text_file::{self, TextError};

const LARGEST_FILE: u64 = 32 << 20;
/// Where a recording keeps the files of the world that its add-on extends.
const BASE: &str = "base";

type Text = Result<Cow<'static, str>, TextError>;
type Bytes = Result<Vec<u8>, String>;

/// The text of a world's files, wherever they came from.
#[derive(Debug, Clone, Default)]
pub struct Source {
    pub(crate) texts: BTreeMap<File, Text>,
    folder: Option<PathBuf>,
    base: Option<Arc<Source>>,
}

impl Source {
    /// The id of the campaign.
    pub const BUILT_IN_ID: &str = "vindication";
    /// An add-on may extend an add-on, this many times over.
    pub const MOST_BASES: usize = 8;

    pub fn built_in() -> Self {
        Self::embedded(vindication_content::campaign_file)
    }

    pub(crate) fn embedded(find: fn(&str) -> Option<&'static str>) -> Self {
        let texts = File::ALL.map(|file| Some((file, Ok(find(&file.name())?.into()))));
        Self { texts: texts.into_iter().flatten().collect(), ..Self::default() }
    }

    fn gather(folder: Option<&Path>, text_of: &mut dyn FnMut(&str) -> Option<Text>) -> Self {
        let texts = File::ALL.into_iter().filter_map(|file| Some((file, text_of(&file.name())?)));
        let source =
            Self { texts: texts.collect(), folder: folder.map(Path::to_owned), base: None };
        match source.extends().as_deref() {
            Some(Self::BUILT_IN_ID) => source.on(Self::built_in()),
            _ => source,
        }
    }

    /// An add-on to any world but the built-in one must then be put [`on`](Self::on) that world.
    pub fn read(folder: &Path) -> Self {
        Self::gather(Some(folder), &mut |name| {
            let text = text_file::read(&folder.join(name), LARGEST_FILE);
            (text != Err(TextError::Missing)).then(|| text.map(Cow::Owned))
        })
    }

    /// From an archive at `path`. `bytes_of` takes a file's name, and gives `None` if there is none.
    pub fn unpacked(path: &Path, bytes_of: &mut dyn FnMut(&str) -> Option<Bytes>) -> Self {
        Self::gather(Some(path), &mut |name| {
            let bytes = bytes_of(name)?.map_err(TextError::Unreadable);
            Some(bytes.and_then(|bytes| text_file::decode(&bytes, LARGEST_FILE)).map(Cow::Owned))
        })
    }

    /// From a host that keeps a world elsewhere than in a folder. `text_of` takes a file's name.
    pub fn from_texts(text_of: impl Fn(&str) -> Option<String>) -> Self {
        Self::gather(None, &mut |name| Some(Ok(text_of(name)?.into())))
    }

    #[cfg(test)]
    pub(crate) fn from_json(files: &Value) -> Self {
        Self::from_texts(|name| Some(files.get(name)?.to_string()))
    }

    /// An object with each file under its name, on one line.
    /// No line break is within a string, so none matters.
    pub(crate) fn to_json(&self) -> String {
        let field = |file: File| {
            let text: String = self
                .text_of(file)?
                .split('\n')
                .flat_map(|line| line.trim().split('\r'))
                .map(str::trim)
                .collect();
            Some(format!("{:?}:{text}", file.name()))
        };
        let base = self.base().map(|base| format!("{BASE:?}:{}", base.to_json()));
        let fields: Vec<_> = File::ALL.into_iter().filter_map(field).chain(base).collect();
        format!("{{{}}}", fields.join(","))
    }

    /// Reads what `to_json` wrote. Anything else is a world without files.
    pub(crate) fn recorded(json: &RawValue, bases_left: usize) -> Self {
        let files: BTreeMap<String, &RawValue> =
            serde_json::from_str(json.get()).unwrap_or_default();
        let source = Self::from_texts(|name| Some(files.get(name)?.get().into()));
        match files.get(BASE).filter(|_| bases_left > 0) {
            Some(base) => source.on(Self::recorded(base, bases_left - 1)),
            None => source,
        }
    }

    /// This add-on, upon the world that it extends.
    pub fn on(self, base: Source) -> Self {
        Self { base: Some(Arc::new(base)), ..self }
    }

    pub fn base(&self) -> Option<&Source> {
        self.base.as_deref()
    }

    /// This source, then each that it extends.
    pub fn layers(&self) -> impl Iterator<Item = &Source> {
        std::iter::successors(Some(self), |source| source.base())
    }

    fn word_in_world_file(&self, field: &str) -> Option<String> {
        let json: Value = serde_json::from_str(self.text_of(File::World)?).ok()?;
        json[field].as_str().map(str::to_owned)
    }

    /// The world's id, if that much of it can be read.
    pub fn id(&self) -> Option<String> {
        self.word_in_world_file("id")
    }

    /// For an add-on, the id of the world that it extends.
    pub fn extends(&self) -> Option<String> {
        self.word_in_world_file("extends")
    }

    /// Where the world's own art and sound are: its folder, or its archive.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The names of the files that a world can have.
    pub fn file_names() -> impl Iterator<Item = String> {
        File::ALL.into_iter().map(File::name)
    }

    /// The text of the file that a problem names.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.text_of(File::named(name)?)
    }

    pub(crate) fn text_of(&self, file: File) -> Option<&str> {
        self.texts.get(&file)?.as_deref().ok()
    }

    /// Whether the file is there, even if it cannot be read.
    #[doc(hidden)]
    pub fn has(&self, name: &str) -> bool {
        File::named(name).is_some_and(|file| self.texts.contains_key(&file))
    }

    #[doc(hidden)]
    pub fn set_text(&mut self, name: &str, text: String) {
        self.texts.extend(File::named(name).map(|file| (file, Ok(text.into()))));
    }
}
