use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::Refusal;
use crate::refusal::require;

/// A player's name that is safe as a file name on every platform.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlayerId(String);

impl PlayerId {
    pub const LONGEST: usize = 40;

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether two names are one player's, as those that differ only in letter case are.
    pub fn is_same_player(&self, other: &PlayerId) -> bool {
        self.folded() == other.folded()
    }

    /// The same for ids that differ only in letter case.
    pub(super) fn folded(&self) -> String {
        self.0.to_uppercase().to_lowercase().nfc().collect()
    }
}

fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL"].contains(&&*stem)
        || port.is_some_and(|number| {
            number.chars().count() == 1 && number.chars().all(char::is_numeric)
        })
}

impl std::str::FromStr for PlayerId {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let name: String = typed.trim().nfc().collect();
        require(!name.is_empty(), "A name cannot be empty.")?;
        let too_long = format!("A name has at most {} characters.", Self::LONGEST);
        require(name.chars().count() <= Self::LONGEST, &too_long)?;
        let fits = |c: char| c.is_alphanumeric() || is_combining_mark(c) || " -_.'’".contains(c);
        if let Some(odd) = name.chars().find(|&letter| !fits(letter)) {
            let reason =
                format!("A name cannot hold {odd:?}: only letters, digits, spaces and - _ . '");
            return Err(Refusal::new(reason));
        }
        require(!name.starts_with('.'), "A name cannot begin with a dot.")?;
        require(!is_reserved(&name), "That name is reserved for a device on Windows.")?;
        Ok(Self(name))
    }
}

impl std::fmt::Display for PlayerId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.0)
    }
}
