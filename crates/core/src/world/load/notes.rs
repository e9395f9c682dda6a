//! What the loader's stages tell each other.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::world::{File, Finding};

/// Of one fault, repeated word for word in one file, this many are kept. The rest are counted.
const MOST_REPEATS: usize = 100;

/// A string that the schema marks as an id or a media name, of some kind.
#[derive(Debug, Clone)]
pub(crate) struct Mention {
    pub kind: String,
    pub name: String,
    pub file: File,
    pub pointer: String,
}

impl Mention {
    pub(super) fn new(kind: &str, name: String, (file, pointer): (File, &str)) -> Self {
        Self { kind: kind.to_owned(), name, file, pointer: pointer.to_owned() }
    }
}

#[derive(Default)]
pub(super) struct Notes {
    pub findings: Vec<Finding>,
    pub definitions: Vec<Mention>,
    pub references: Vec<Mention>,
    pub media: Vec<Mention>,
    pub lines: Vec<Mention>,
    /// Each `if`, and where it is.
    pub conditions: Vec<(File, String, Value)>,
    /// In the texts that a player reads.
    pub words: usize,
    /// Values that were made up to stand in for faulty ones.
    pub stand_ins: Vec<(File, String)>,
    /// Files that may define ids that could not be read.
    pub incomplete: BTreeSet<File>,
    /// For each message, how many findings have it, and the position of the last.
    repeats: BTreeMap<(File, String), (usize, usize)>,
}

impl Notes {
    pub fn report(&mut self, finding: Finding) {
        let (kept, last) = self.repeats.entry((finding.file, finding.message.clone())).or_default();
        if *kept == MOST_REPEATS {
            self.findings[*last].times += 1;
        } else {
            (*kept, *last) = (*kept + 1, self.findings.len());
            self.findings.push(finding);
        }
    }

    /// Keeps later stages from judging anything in a file that could not be read.
    pub fn give_up_on(&mut self, file: File) {
        self.stand_ins.push((file, String::new()));
        self.incomplete.insert(file);
    }

    /// Reports an error, unless it may come of a stand-in at, above or below `pointer`.
    pub fn judge(
        &mut self,
        code: &'static str,
        file: File,
        pointer: &str,
        message: impl Into<String>,
    ) {
        let within = |inner: &str, outer: &str| {
            inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let doubted = self.stand_ins.iter().any(|(other, stand_in)| {
            *other == file && (within(pointer, stand_in) || within(stand_in, pointer))
        });
        if !doubted {
            self.report(Finding::error(code, file, pointer, message));
        }
    }
}
