//! What the player has chosen, as `settings.json` holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::input::Keymap;
use crate::ui::{Depth, Theme};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Signs the arcade's scores.
    pub name: Option<String>,
    pub theme: Theme,
    /// Without it, the environment says.
    pub colours: Option<Depth>,
    pub ascii: bool,
    pub reduced_motion: bool,
    pub text_speed: TextSpeed,
    pub muted: bool,
    pub music: Channel,
    pub effects: Channel,
    pub keymap: Keymap,
    pub avatar: Avatar,
    pub steering: Steering,
    /// The store writes its own format number.
    #[serde(skip_serializing)]
    format: u64,
    /// Fields that this release does not know are written back as they came.
    #[serde(flatten)]
    unknown: BTreeMap<String, serde_json::Value>,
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
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("Player")
    }
}
