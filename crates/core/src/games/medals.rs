//! Bronze, silver and gold: what each table of scores asks for.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::catalog::built_in;
use super::{Difficulty, GameKind, Ranking};

/// `cargo xtask medals` writes the file from the careful bot's results.
static MARKS: LazyLock<BTreeMap<&str, [u32; 3]>> = LazyLock::new(|| built_in("medals.json"));

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub const ALL: [Medal; 3] = [Medal::Bronze, Medal::Silver, Medal::Gold];

    /// The score that each medal takes, in the order of [`Medal::ALL`], if the table has medals.
    pub fn marks((game, mode, difficulty): (GameKind, &str, Difficulty)) -> Option<[u32; 3]> {
        MARKS.get(&*format!("{game}/{mode}/{difficulty}")).copied()
    }

    /// The best medal that a score in this table earns.
    pub fn of(table: (GameKind, &str, Difficulty), score: u32) -> Option<Medal> {
        let reaches = |mark: u32| match table.0.ranking() {
            Ranking::Points => score >= mark,
            Ranking::Seconds => score <= mark,
        };
        let mut medals = Medal::ALL.into_iter().zip(Self::marks(table)?);
        medals.rfind(|&(_, mark)| reaches(mark)).map(|(medal, _)| medal)
    }
}

impl std::fmt::Display for Medal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
