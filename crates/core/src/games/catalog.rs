//! What `content/games/<name>.json` says about each game: its words, presets and arcade modes.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{GameKind, Setup};

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
}

impl std::fmt::Display for Difficulty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entry {
    pub title: String,
    /// One sentence for the arcade's list.
    pub blurb: String,
    /// How to play, in three lines.
    pub briefing: [String; 3],
    /// What earns a fine win.
    pub fine: String,
    /// `normal` is whole; `easy` and `hard` override it.
    presets: BTreeMap<Difficulty, Setup>,
    /// The ways to play in the arcade.
    pub modes: Vec<Mode>,
    /// The id of the mode that a newcomer is offered, if not the usual one for the difficulty.
    pub opens_on: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mode {
    /// Names the mode's score tables, so it never changes.
    pub id: String,
    pub title: String,
    /// Overrides the preset.
    #[serde(default)]
    pub set: Setup,
    /// Replaces the game's briefing.
    pub briefing: Option<[String; 3]>,
    /// Keeps no scores.
    #[serde(default)]
    pub unranked: bool,
    /// It sets its own difficulty, and is filed under `normal`.
    #[serde(default)]
    pub one_difficulty: bool,
    /// It goes on until it is lost, so there is no win to speak of.
    #[serde(default)]
    pub endless: bool,
    /// Numbers that the player sets. A round in which any is changed is unranked.
    #[serde(default)]
    pub dials: Vec<Dial>,
    /// Makes it a campaign.
    #[serde(default)]
    pub stages: Vec<Stage>,
    /// A stage opens only once the one before it is cleared.
    #[serde(default)]
    pub in_order: bool,
    /// What earns a stage's first, second and third star. One that cannot be had alone is empty.
    pub stars: Option<[String; 3]>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Stage {
    pub title: String,
    #[serde(default)]
    pub about: String,
    /// Shown in place of the opening position.
    pub portrait: Option<String>,
    /// Overrides the mode.
    pub set: Setup,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Dial {
    pub key: String,
    pub label: String,
    pub min: u64,
    pub max: u64,
    /// What to call each value, from `min` up.
    #[serde(default)]
    pub names: Vec<String>,
}

impl Mode {
    /// The difficulties that it can be played at.
    pub fn difficulties(&self) -> &'static [Difficulty] {
        if self.one_difficulty { &[Difficulty::Normal] } else { &Difficulty::ALL }
    }

    /// Its setup with the dials turned as far as they can be. Where their values do not go
    /// together, as too many mines for a small board, the last dial gives way.
    pub fn setup(&self, game: GameKind, difficulty: Difficulty, dialled: &Setup) -> Setup {
        let mut setup = layered(&game.entry().presets, difficulty).with(&self.set);
        for Dial { key, min, max, .. } in &self.dials {
            let wanted = dialled.number(key).map(|value| value.clamp(*min, *max));
            if let Some(value) = wanted.filter(|&it| it != setup.number(key).unwrap_or(*min)) {
                setup.set(key, value);
            }
        }
        while let Some(Dial { key, min, .. }) = self.dials.last()
            && let Some(value) = setup.number(key).filter(|value| value > min)
            && setup.validate(game).is_err()
        {
            setup.set(key, value - 1);
        }
        setup
    }

    /// Which stage of its campaign a setup is.
    pub fn stage_of(&self, setup: &Setup) -> Option<usize> {
        self.stages.iter().position(|stage| setup.clone().with(&stage.set) == *setup)
    }
}

impl Entry {
    pub fn mode(&self, id: &str) -> Option<&Mode> {
        self.modes.iter().find(|mode| mode.id == id)
    }

    /// The position of the mode to offer first: the one that undoes least of what sets this
    /// difficulty apart from the others.
    pub fn default_mode(&self, difficulty: Difficulty) -> usize {
        let preset = layered(&self.presets, difficulty);
        let varies = |key: &String| {
            let mut others = self.presets.iter().filter(|(level, _)| **level != Difficulty::Normal);
            others.any(|(_, overrides)| overrides.0.contains_key(key))
        };
        let undone = |&at: &usize| {
            let keys = self.modes[at].set.0.iter();
            keys.filter(|&(key, value)| varies(key) && preset.0.get(key) != Some(value)).count()
        };
        (0..self.modes.len()).min_by_key(undone).unwrap_or(0)
    }

    /// How to play this setup: as the mode that it matches says, if that has words of its own.
    pub fn briefing_for(&self, setup: &Setup) -> &[String; 3] {
        let matches =
            |mode: &&Mode| !mode.set.0.is_empty() && setup.clone().with(&mode.set) == *setup;
        let own = self.modes.iter().filter(matches).find_map(|mode| mode.briefing.as_ref());
        own.unwrap_or(&self.briefing)
    }
}

/// Reads a file of `content/games/`, which the tests have all parsed.
pub(super) fn built_in<T: Deserialize<'static>>(file: &str) -> T {
    let text = vindication_content::game_file(file).unwrap_or_default();
    serde_json::from_str(text).unwrap_or_else(|error| panic!("content/games/{file}: {error}"))
}

impl GameKind {
    pub fn entry(self) -> &'static Entry {
        static ENTRIES: [OnceLock<Entry>; GameKind::ALL.len()] = [const { OnceLock::new() }; _];
        ENTRIES[self as usize].get_or_init(|| built_in(&format!("{self}.json")))
    }
}

/// Every game's easy, normal and hard setups. A recording carries the ones it was made with.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Presets(BTreeMap<GameKind, BTreeMap<Difficulty, Setup>>);

impl Presets {
    pub fn built_in() -> Self {
        Self(GameKind::ALL.iter().map(|&game| (game, game.entry().presets.clone())).collect())
    }

    pub fn setup(&self, game: GameKind, difficulty: Difficulty) -> Setup {
        layered(self.0.get(&game).unwrap_or(&game.entry().presets), difficulty)
    }
}

/// The normal preset, with the keys of `difficulty` over it.
fn layered(presets: &BTreeMap<Difficulty, Setup>, difficulty: Difficulty) -> Setup {
    let layers = [Difficulty::Normal, difficulty].map(|level| presets.get(&level));
    layers.into_iter().flatten().fold(Setup::default(), Setup::with)
}
