//! Where a value is.

/// A file, by its position among a world's, and a JSON pointer into it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub file: usize,
    pub pointer: String,
}

fn unescaped(key: &str) -> String {
    key.replace("~1", "/").replace("~0", "~")
}

/// The pointer of what holds a value, and the value's key or position there.
pub fn split(pointer: &str) -> Option<(&str, String)> {
    pointer.rsplit_once('/').map(|(parent, key)| (parent, unescaped(key)))
}

pub fn keys(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(unescaped)
}

impl Site {
    pub fn child(&self, key: impl ToString) -> Site {
        let key = key.to_string().replace('~', "~0").replace('/', "~1");
        Site { file: self.file, pointer: format!("{}/{key}", self.pointer) }
    }

    pub fn parent(&self) -> Option<(Site, String)> {
        split(&self.pointer)
            .map(|(parent, key)| (Site { file: self.file, pointer: parent.into() }, key))
    }

    /// Itself, then each site that holds it.
    pub fn lineage(&self) -> impl Iterator<Item = Site> + use<> {
        std::iter::successors(Some(self.clone()), |site| Some(site.parent()?.0))
    }

    /// Whether `other` is this site, or lies within it.
    pub fn holds(&self, other: &Site) -> bool {
        let rest = other.pointer.strip_prefix(&self.pointer).filter(|_| self.file == other.file);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}
