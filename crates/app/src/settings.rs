//! What the player has chosen, as `settings.json` holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::input::Keymap;
use crate::look::{Depth, Theme};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Signs the arcade's scores.
    pub(crate) name: Option<String>,
    pub(crate) theme: Theme,
    /// Without it, the environment says.
    pub(crate) colours: Option<Depth>,
    pub(crate) ascii: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) plain: bool,
    pub(crate) reduced_motion: bool,
    pub(crate) text_speed: TextSpeed,
    pub(crate) muted: bool,
    pub(crate) music: Channel,
    pub(crate) effects: Channel,
    pub(crate) keymap: Keymap,
    /// Without it, each world is shown the way that suits it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) map_view: Option<MapView>,
    /// Turns off the shading and the count of territory in Forest Wars.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) hides_territory: bool,
    pub(crate) avatar: Avatar,
    pub(crate) steering: Steering,
    /// The store writes its own format number.
    #[serde(skip_serializing)]
    format: u64,
    /// Fields that this release does not know are written back as they came.
    #[serde(flatten)]
    unknown: BTreeMap<String, Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MapView {
    Drawn,
    Tree,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Channel {
    pub on: bool,
    /// 0 to [`Channel::LOUDEST`].
    pub volume: u8,
}

impl Channel {
    pub const LOUDEST: u8 = 10;
}

impl Default for Channel {
    fn default() -> Self {
        Self { on: true, volume: 7 }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TextSpeed {
    Slow,
    Normal,
    #[default]
    Fast,
    Instant,
}

impl TextSpeed {
    pub const ALL: [Self; 4] = [Self::Slow, Self::Normal, Self::Fast, Self::Instant];

    /// The milliseconds that a character takes to appear.
    pub fn pace(self) -> u64 {
        match self {
            Self::Slow => 30,
            Self::Normal => 12,
            Self::Fast => 3,
            Self::Instant => 0,
        }
    }
}

/// The player's cannon in Space Invaders.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Avatar {
    #[default]
    Bombard,
    Firebird,
}

impl Avatar {
    pub fn other(self) -> Self {
        if self == Avatar::Bombard { Avatar::Firebird } else { Avatar::Bombard }
    }
}

/// What Left and Right do in Space Invaders, in a terminal that reports no key releases.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Steering {
    /// A direction runs until Down or the other direction.
    #[default]
    Latched,
    /// A step for each press.
    Stepped,
}

impl Steering {
    pub fn name(self) -> &'static str {
        if self == Steering::Latched { "latched" } else { "step per press" }
    }

    pub fn other(self) -> Self {
        if self == Steering::Latched { Steering::Stepped } else { Steering::Latched }
    }
}

impl Settings {
    /// Signs scores with this name, unless the player has chosen one.
    pub fn suggest_name(&mut self, name: &str) {
        self.name.get_or_insert_with(|| name.into());
    }

    /// Whether the player wants [`Medium::Plain`](crate::Medium::Plain).
    pub fn prefers_plain(&self) -> bool {
        self.plain
    }

    pub(crate) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("Player")
    }
}

/// Only what one window has changed, as a JSON merge patch, so that it undoes no other's choices.
#[derive(Debug)]
pub struct SettingsChange(Value);

impl SettingsChange {
    pub(crate) fn between(before: &Settings, after: &Settings) -> Self {
        Self(difference(&json!(before), &json!(after)))
    }

    pub fn apply_to(&self, settings: &mut Settings) {
        let mut merged = json!(settings);
        merge(&mut merged, &self.0);
        *settings = serde_json::from_value(merged).expect("a patch holds only settings' values");
    }
}

fn difference(before: &Value, after: &Value) -> Value {
    let (Value::Object(old), Value::Object(new)) = (before, after) else { return after.clone() };
    let changed = old.keys().chain(new.keys()).filter(|name| old.get(*name) != new.get(*name));
    changed.map(|name| (name.clone(), difference(&before[name], &after[name]))).collect()
}

fn merge(target: &mut Value, patch: &Value) {
    let (Value::Object(fields), Value::Object(changes)) = (&mut *target, patch) else {
        return *target = patch.clone();
    };
    for (name, change) in changes {
        match change {
            Value::Null => _ = fields.remove(name),
            _ => merge(fields.entry(name).or_insert(Value::Null), change),
        }
    }
}
