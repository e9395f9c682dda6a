//! What the arcade remembers besides its scores: choices, campaigns, gauntlets and results.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Home, StoreError, document};
use crate::fingerprint::Fingerprint;
use crate::games::{Difficulty, GameKind, Leg, Setup};

const FORMAT: u64 = 1;
/// More than the recordings that are kept, apart from those of the score tables.
const RESULTS_KEPT: usize = 200;
const DAYS_KEPT: usize = 30;

/// How a game was last set up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    pub mode: String,
    pub difficulty: Difficulty,
    /// What the mode's dials were turned to.
    #[serde(default)]
    pub dials: Setup,
}

impl Choice {
    pub fn new(mode: &str, difficulty: Difficulty, dials: Setup) -> Self {
        Self { mode: mode.to_owned(), difficulty, dials }
    }
}

/// The best that has been done in one stage of a campaign.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StageRecord {
    /// 0 to 3. A stage with any is cleared.
    pub stars: u8,
    pub score: u32,
}

/// A change to the log.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum ArcadeNote {
    Chose(GameKind, Choice),
    /// Stages count from 0.
    Cleared {
        game: GameKind,
        mode: String,
        stage: usize,
        stars: u8,
        score: u32,
    },
    /// A leg of a day's gauntlet has begun. Each is played once, so from now on it is spent.
    LegBegun(Date),
    /// The leg that was begun last has a score that counts.
    LegScored(Date, u32),
    /// How the round of the recording ended, in a few words.
    Ended(String),
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ArcadeLog {
    choices: BTreeMap<String, Choice>,
    /// Under `game/mode/number`.
    stages: BTreeMap<String, StageRecord>,
    /// The latest days' legs so far. `None` is one that scored nothing.
    gauntlets: BTreeMap<Date, Vec<Option<u32>>>,
    /// The last day on which a gauntlet was finished, and how many days in a row that made.
    streak: Option<(Date, u32)>,
    longest_streak: u32,
    /// By a hash of the recording's name, since a name in a document keeps its recording for ever.
    results: VecDeque<(String, String)>,
}

fn hash_of(recording: &str) -> String {
    format!("{:016x}", Fingerprint::new().text(recording).value())
}

impl ArcadeLog {
    pub fn choice(&self, game: GameKind) -> Option<&Choice> {
        self.choices.get(game.name())
    }

    pub fn stage(&self, game: GameKind, mode: &str, stage: usize) -> StageRecord {
        let record = self.stages.get(&format!("{game}/{mode}/{}", stage + 1));
        record.map(|&it| StageRecord { stars: it.stars.min(3), ..it }).unwrap_or_default()
    }

    /// The scores of the legs that have been played on a day.
    pub fn gauntlet(&self, day: Date) -> &[Option<u32>] {
        self.gauntlets.get(&day).map_or(&[], |legs| &legs[..legs.len().min(Leg::COUNT)])
    }

    /// The days in a row on which the gauntlet was finished, up to today or yesterday.
    pub fn streak(&self, today: Date) -> u32 {
        let is_alive = |&(last, _): &(Date, u32)| last >= today.yesterday().unwrap_or(today);
        self.streak.filter(is_alive).map_or(0, |(_, days)| days)
    }

    pub fn longest_streak(&self) -> u32 {
        self.longest_streak
    }

    pub fn result(&self, recording: &str) -> Option<&str> {
        let hash = hash_of(recording);
        self.results.iter().rfind(|(other, _)| *other == hash).map(|(_, words)| &**words)
    }

    /// `recording` is the host's name for that of the round which the note is about.
    pub fn enter(&mut self, note: ArcadeNote, recording: &str) {
        match note {
            ArcadeNote::Chose(game, choice) => _ = self.choices.insert(game.to_string(), choice),
            ArcadeNote::Cleared { game, mode, stage, stars, score } => {
                let best = self.stages.entry(format!("{game}/{mode}/{}", stage + 1)).or_default();
                *best = StageRecord { stars: best.stars.max(stars), score: best.score.max(score) };
            }
            ArcadeNote::LegBegun(day) => self.begin_leg(day),
            ArcadeNote::LegScored(day, score) => {
                if let Some(leg) = self.gauntlets.get_mut(&day).and_then(|legs| legs.last_mut()) {
                    leg.get_or_insert(score);
                }
            }
            ArcadeNote::Ended(words) => {
                self.results.push_back((hash_of(recording), words));
                self.results.drain(..self.results.len().saturating_sub(RESULTS_KEPT));
            }
        }
    }

    fn begin_leg(&mut self, day: Date) {
        let legs = self.gauntlets.entry(day).or_default();
        legs.push(None);
        if legs.len() == Leg::COUNT && self.streak.is_none_or(|(last, _)| last < day) {
            let days = self.streak(day).saturating_add(1);
            (self.streak, self.longest_streak) = (Some((day, days)), self.longest_streak.max(days));
        }
        // A wrong clock may have left days in the future, so the one in hand is never dropped.
        let oldest = self.gauntlets.keys().copied().find(|&other| other != day);
        if let Some(oldest) = oldest.filter(|_| self.gauntlets.len() > DAYS_KEPT) {
            self.gauntlets.remove(&oldest);
        }
    }
}

impl Home {
    fn arcade_log_path(&self) -> PathBuf {
        self.data.join("arcade.json")
    }

    pub fn arcade_log(&self) -> Result<ArcadeLog, StoreError> {
        Ok(document::read(&self.arcade_log_path(), FORMAT)?.unwrap_or_default())
    }

    /// Stores one note while other processes wait. Returns a notice if the file was damaged.
    pub fn note_in_arcade(
        &self,
        note: ArcadeNote,
        recording: &str,
    ) -> Result<Option<String>, StoreError> {
        let enter = |log: &mut ArcadeLog| log.enter(note, recording);
        document::update(&self.arcade_log_path(), FORMAT, enter)
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_streak_counts_finished_days_in_a_row_and_a_missed_day_ends_it() {
        let mut log = ArcadeLog::default();
        for (day, legs, streak) in [(1, 5, 1), (2, 5, 2), (3, 4, 2), (4, 0, 0), (4, 5, 1)] {
            (0..legs).for_each(|_| log.enter(ArcadeNote::LegBegun(date(2027, 1, day)), ""));
            assert_eq!(log.streak(date(2027, 1, day)), streak, "day {day}");
        }
        assert_eq!(log.longest_streak(), 2);
    }

    #[test]
    fn a_stage_keeps_its_most_stars_and_its_best_score_through_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let (home, game) = (Home::new(folder.path(), folder.path()), GameKind::Prison);
        for (stars, score) in [(3, 900), (1, 1200)] {
            let mode = "designed".into();
            home.note_in_arcade(ArcadeNote::Cleared { game, mode, stage: 2, stars, score }, "")
                .unwrap();
        }
        let log = home.arcade_log().unwrap();
        assert_eq!(log.stage(game, "designed", 2), StageRecord { stars: 3, score: 1200 });
        assert_eq!(log.stage(game, "designed", 1), StageRecord::default());
    }
}
