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
    /// How long the round took. Of equal scores the quicker is better, and any time beats none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub millis: Option<u32>,
}

impl Score {
    pub fn new(name: &str, score: u32, date: Date, replay: Option<String>) -> Self {
        Self { name: name.to_owned(), score, date, replay, millis: None }
    }

    /// Orders the scores of one game, ties broken: more is better.
    pub fn merit(&self, game: GameKind) -> i64 {
        let score = i64::from(self.score.min(i32::MAX as u32));
        let score = match game.ranking() {
            Ranking::Points => score,
            Ranking::Seconds => -score,
        };
        (score << 32) - i64::from(self.millis.unwrap_or(u32::MAX))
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
    /// A score of 0 makes none.
    pub fn enter(
        &mut self,
        (game, mode, difficulty): (GameKind, &str, Difficulty),
        score: Score,
    ) -> Option<usize> {
        if score.score == 0 {
            return None;
        }
        let table = self.tables.entry(format!("{game}/{mode}/{difficulty}")).or_default();
        let row = table.partition_point(|held| held.merit(game) >= score.merit(game));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_goes_to_the_quicker_round_and_nothing_enters_no_table() {
        for (game, worse) in [(GameKind::Invaders, 280), (GameKind::Minesweeper, 300)] {
            let mut scores = Scores::default();
            let mut enter = |score, millis| {
                let score = Score { millis, ..Score::new("Ada", score, Date::ZERO, None) };
                scores.enter((game, "any", Difficulty::Easy), score)
            };
            assert_eq!([None; 5].map(|millis| enter(290, millis)), [0, 1, 2, 3, 4].map(Some));
            assert_eq!([enter(290, None), enter(worse, Some(1)), enter(0, Some(1))], [None; 3]);
            let times = [30_000, 29_999, 30_000];
            assert_eq!(times.map(|millis| enter(290, Some(millis))), [0, 0, 2].map(Some));
        }
    }
}
