//! One player's progress, exactly as it is saved: stable ids, and no indices into content.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::casebook::Casebook;
use super::implied::Implied;
use super::{CurrentRound, Errand, Revision};
use crate::Stat;
use crate::cases::{Career, Investigation};
use crate::command::Speech;
use crate::fingerprint::Fingerprint;
use crate::rng::Dice;
use crate::world::{Facts, Slot};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum QuestStatus {
    Active,
    ToSubmit,
    Done,
}

/// Only the first six fields must be present in a file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    pub(crate) format: u64,
    pub player: String,
    pub world: String,
    pub location: String,
    /// A quest that has not been accepted is absent.
    pub quests: BTreeMap<String, QuestStatus>,
    pub endings: Vec<String>,
    /// The id of the add-on to `world` that the player has taken up.
    #[serde(default, rename = "addOn", skip_serializing_if = "Option::is_none")]
    pub add_on: Option<String>,
    #[serde(default, skip_serializing_if = "Revision::is_first")]
    pub(crate) revision: Revision,
    /// The endings that were reached and have not yet been shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) untold: Vec<String>,
    #[serde(default, skip_serializing_if = "Casebook::is_empty")]
    pub(crate) casebook: Casebook,
    #[serde(skip)]
    pub(crate) implied: Implied,
    #[serde(default)]
    pub gold: u32,
    #[serde(default)]
    pub xp: u32,
    #[serde(default)]
    pub(crate) trained: BTreeMap<Stat, u32>,
    #[serde(default)]
    pub items: BTreeMap<String, u32>,
    #[serde(default)]
    pub(crate) equipped: BTreeMap<Slot, String>,
    /// The finished steps of each active quest.
    #[serde(default)]
    pub(crate) steps: BTreeMap<String, BTreeSet<String>>,
    /// Losses at the present step of each active quest.
    #[serde(default)]
    pub(crate) setbacks: BTreeMap<String, u32>,
    /// The option taken in each decision.
    #[serde(default)]
    pub choices: BTreeMap<String, String>,
    /// The quest that the "Next" line follows.
    #[serde(default)]
    pub tracked: Option<String>,
    #[serde(default)]
    pub visited: BTreeSet<String>,
    #[serde(default)]
    pub topics: BTreeSet<String>,
    #[serde(default)]
    pub achievements: BTreeSet<String>,
    #[serde(default)]
    pub(crate) tallies: BTreeMap<String, u32>,
    #[serde(default)]
    pub(crate) travel: Travel,
    #[serde(default)]
    pub(crate) errand: Option<Errand>,
    #[serde(default)]
    pub today: Option<Date>,
    /// The dates whose daily challenge was won.
    #[serde(default)]
    pub(crate) dailies: BTreeSet<Date>,
    #[serde(default, rename = "bout")]
    pub(crate) current: Option<CurrentRound>,
    #[serde(default)]
    pub(crate) dice: Dice,
    #[serde(default, skip_serializing_if = "Career::is_blank")]
    pub cases: Career,
    /// The number of the latest [`Deal`](super::Deal).
    #[serde(default, skip_serializing_if = "is_zero")]
    pub deals: u64,
    #[serde(default)]
    pub log: VecDeque<Speech>,
    /// Fields that this release does not know are written back as they came.
    #[serde(flatten)]
    unknown: BTreeMap<String, serde_json::Value>,
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}

/// The random events that this player has met.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Travel {
    pub met: BTreeSet<String>,
    pub last: Option<String>,
    /// Whether the last one still waits for a response.
    pub pending: bool,
}

impl Progress {
    /// The newest save format that this release reads, and the one that it writes.
    pub(crate) const FORMAT: u64 = 1;
    const LOG_LINES: usize = 200;
    /// A new player's standing. Each outburst in a confrontation takes one.
    const STANDING: u32 = 5;

    pub(super) fn new(player: &str, world: &str, location: &str, seed: u64) -> Self {
        let least = serde_json::json!({
            "format": Self::FORMAT, "player": player, "world": world, "location": location,
            "quests": {}, "endings": [],
        });
        let progress = crate::json::typed(&least).expect("every other field has a default");
        Self { dice: Dice::new(seed), revision: Revision::LATEST, ..progress }
    }

    /// The experience at which `level` begins for a new player.
    pub fn xp_for(level: u32) -> u64 {
        Revision::LATEST.xp_for(level)
    }

    pub fn level(&self) -> u32 {
        (1..).find(|&level| self.revision.xp_for(level + 1) > self.xp.into()).unwrap_or(1)
    }

    /// Points from levels that are not yet spent.
    pub fn untrained(&self) -> u32 {
        let most = Stat::ALL.len() as u32 * u32::from(Stat::MAX);
        let earned = (self.level() - 1).min(most);
        self.trained.values().fold(earned, |left, &spent| left.saturating_sub(spent))
    }

    pub fn trained(&self, stat: Stat) -> u32 {
        self.trained.get(&stat).copied().unwrap_or(0)
    }

    /// One of the tallies that `reached` reads.
    pub fn tally(&self, name: &str) -> u32 {
        match name {
            "gold" => self.gold,
            "level" => self.level(),
            "quests" => self.quests.keys().filter(|quest| self.done(quest)).count() as u32,
            "places" => self.visited.len() as u32,
            "topics" => self.topics.len() as u32,
            "endings" => self.endings.len() as u32,
            "streak" => self.streaks().into_iter().max().unwrap_or(0),
            "standing" => Self::STANDING.saturating_sub(self.tally("outbursts")),
            _ => match name.strip_prefix("trust.") {
                Some(whom) => self.implied.trust.get(whom).map_or(0, |&trust| trust.max(0) as u32),
                None => self.tallies.get(name).copied().unwrap_or(0),
            },
        }
    }

    pub(super) fn count(&mut self, tally: &str) {
        let count = self.tallies.entry(tally.to_owned()).or_default();
        *count = count.saturating_add(1);
    }

    /// The length of each run of daily challenges won on consecutive dates, oldest first.
    fn streaks(&self) -> Vec<u32> {
        let dates: Vec<_> = self.dailies.iter().collect();
        let runs = dates.chunk_by(|day, next| day.tomorrow().is_ok_and(|after| after == **next));
        runs.map(|run| run.len() as u32).collect()
    }

    /// The run that is still alive. Dates won are kept, so a clock set back loses nothing.
    pub fn streak(&self) -> u32 {
        let yesterday = self.today.and_then(|today| today.yesterday().ok());
        let alive = self.dailies.last().copied() >= yesterday;
        self.streaks().pop().filter(|_| alive).unwrap_or(0)
    }

    /// Whether progress read from a file can be played on.
    pub(crate) fn is_sound(&self) -> bool {
        self.revision.is_known()
            && self.current.as_ref().is_none_or(|current| current.round.is_sound())
            && self.cases.current.as_ref().is_none_or(Investigation::is_sound)
    }

    pub(super) fn note(&mut self, speech: Speech) {
        self.log.push_back(speech);
        while self.log.len() > Self::LOG_LINES {
            self.log.pop_front();
        }
    }

    /// Fixed for good within recording format 1. It reads sizes, so its cost does not grow.
    pub(crate) fn fingerprint(&self, print: &mut Fingerprint) {
        print.text(&self.location).number(self.gold).number(self.xp);
        let sizes = [self.quests.len(), self.items.len(), self.choices.len(), self.endings.len()];
        print.numbers(sizes.map(|size| size as u32));
        for (quest, done) in &self.steps {
            print.text(quest).number(done.len() as u32);
        }
    }
}

impl Facts for Progress {
    fn done(&self, quest: &str) -> bool {
        self.quests.get(quest) == Some(&QuestStatus::Done)
    }

    fn has(&self, item: &str) -> bool {
        self.items.get(item).is_some_and(|&count| count > 0)
            || self.casebook.testimony.contains(item)
            || self.implied.testimony.contains(item)
    }

    fn solved(&self, puzzle: &str) -> bool {
        self.casebook.solved.contains(puzzle) || self.implied.solved.contains(puzzle)
    }

    fn chose(&self, option: &str) -> bool {
        option.split_once('.').is_some_and(|(dialogue, option)| {
            self.choices.get(dialogue).is_some_and(|taken| taken == option)
        })
    }

    fn active(&self, quest: &str) -> bool {
        self.quests.contains_key(quest) && !self.done(quest)
    }

    fn tally(&self, name: &str) -> u32 {
        Progress::tally(self, name)
    }
}
