//! The arcade's top fives.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Home;
use super::document::{self, StoreError};
use crate::games::{Difficulty, GameKind, Ranking};

const FORMAT: u64 = 1;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    pub name: String,
    pub score: u32,
    pub date: Date,
    /// The file under `replays/` that shows the round.
    #[serde(default)]
    pub replay: Option<String>,
}

impl Score {
    pub fn new(name: &str, score: u32, date: Date, replay: Option<String>) -> Self {
        Self { name: name.to_owned(), score, date, replay }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scores {
    format: u64,
    /// Best first, under `game/mode/difficulty`.
    tables: BTreeMap<String, Vec<Score>>,
}

impl Default for Scores {
    fn default() -> Self {
        Self { format: FORMAT, tables: BTreeMap::new() }
    }
}

impl Scores {
    pub const ROWS: usize = 5;

    pub fn table(&self, game: GameKind, mode: &str, difficulty: Difficulty) -> &[Score] {
        self.tables.get(&format!("{game}/{mode}/{difficulty}")).map_or(&[], Vec::as_slice)
    }

    /// Enters a score below its equals; returns its row, from 0, if it made the table.
    pub fn enter(
        &mut self,
        (game, mode, difficulty): (GameKind, &str, Difficulty),
        score: Score,
    ) -> Option<usize> {
        let table = self.tables.entry(format!("{game}/{mode}/{difficulty}")).or_default();
        let row = table.partition_point(|held| match game.ranking() {
            Ranking::Points => held.score >= score.score,
            Ranking::Seconds => held.score <= score.score,
        });
        table.insert(row, score);
        table.truncate(Self::ROWS);
        (row < Self::ROWS).then_some(row)
    }

    /// Empties every table of one game.
    pub fn reset(&mut self, game: GameKind) {
        self.tables.retain(|key, _| key.split('/').next() != Some(game.name()));
    }

    pub(super) fn shows(&self, replay: &str) -> bool {
        self.tables.values().flatten().any(|score| score.replay.as_deref() == Some(replay))
    }
}

impl Home {
    pub(super) fn scores_path(&self) -> PathBuf {
        self.data.join("scores.json")
    }

    pub fn scores(&self) -> Result<Scores, StoreError> {
        Ok(document::read(&self.scores_path(), FORMAT)?.unwrap_or_default())
    }

    /// Changes the scores while other processes wait. Returns a notice if the file was damaged.
    pub fn update_scores(
        &self,
        change: impl FnOnce(&mut Scores),
    ) -> Result<Option<String>, StoreError> {
        document::update(&self.scores_path(), FORMAT, change)
    }
}
