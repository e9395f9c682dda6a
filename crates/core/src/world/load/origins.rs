//! An add-on is judged as one world with its base. This leads each fault back to its own files.

use std::collections::BTreeMap;

use super::notes::{Mention, Notes};
use crate::world::problem::Site;
use crate::world::{File, Finding, Severity};

/// Where the parts of a merged world were written. For a world that extends none it says nothing.
#[derive(Debug, Default)]
pub(crate) struct Origins {
    pub(super) is_add_on: bool,
    /// For a pointer into a merged file, the same value in the add-on's; `None` if it is the base's.
    parts: BTreeMap<(File, String), Option<String>>,
    /// What was found while merging, which already points into the add-on's files.
    pub(super) faults: Vec<Finding>,
    /// Each id that the add-on defines or names, by where it does so.
    mentions: Vec<Mention>,
}

impl Origins {
    pub(super) fn note(&mut self, file: File, merged: String, own: Option<String>) {
        self.parts.insert((file, merged), own);
    }

    pub(super) fn note_mentions(&mut self, notes: &Notes) {
        let all = notes.definitions.iter().chain(&notes.references).filter(|_| self.is_add_on);
        let own =
            |it: &Mention| Some(Mention { pointer: self.own(it.file, &it.pointer)?, ..it.clone() });
        self.mentions = all.filter_map(own).collect();
    }

    /// Where the author wrote the value at `pointer`; `None` if it is the base's.
    pub fn own(&self, file: File, pointer: &str) -> Option<String> {
        if !self.is_add_on {
            return Some(pointer.to_owned());
        }
        let mut ends = pointer.match_indices('/').map(|(at, _)| at).chain([pointer.len()]).rev();
        let (own, rest) = ends.find_map(|end| {
            Some((self.parts.get(&(file, pointer[..end].to_owned()))?, &pointer[end..]))
        })?;
        Some(format!("{}{rest}", own.as_ref()?))
    }

    /// Every finding, pointing into the add-on's files. Warnings about the base are not its author's.
    pub fn bring_home(&self, findings: Vec<Finding>) -> Vec<Finding> {
        let home = |finding: Finding| {
            let site = match &finding.site {
                Site::Byte(at) => Some(Site::Byte(*at)),
                Site::Value(pointer) => self.own(finding.file, pointer).map(Site::Value),
                Site::Key(pointer) => self.own(finding.file, pointer).map(Site::Key),
            };
            match site {
                Some(site) => Some(finding.at(site)),
                None => (finding.severity == Severity::Error).then(|| self.blame(finding)),
            }
        };
        findings.into_iter().filter_map(home).chain(self.faults.iter().cloned()).collect()
    }

    /// A fault in the base is put where the add-on mentions an id of its message, or else at `extends`.
    fn blame(&self, finding: Finding) -> Finding {
        let named = |it: &&Mention| finding.message.contains(&format!("{:?}", it.name));
        match self.mentions.iter().find(named) {
            Some(it) => Finding { file: it.file, ..finding }.at(Site::Value(it.pointer.clone())),
            None => {
                let (file, said) = (finding.file.name(), finding.message);
                let message = format!("in {file} of the world that this extends: {said}");
                Finding::error(finding.code, File::World, "/extends", message)
            }
        }
    }
}
