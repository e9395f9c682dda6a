//! What should be heard. Making the sound is the host's work.

use std::path::PathBuf;

use crate::settings::{Channel, Settings};

/// Music as a screen or a world names it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tune {
    pub name: String,
    /// The folder of the world that names it.
    pub folder: Option<PathBuf>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mix {
    pub tune: Option<Tune>,
    /// Levels, from 0 to 1.
    pub music: f32,
    pub effects: f32,
}

impl Mix {
    pub fn new(tune: Option<Tune>, settings: &Settings) -> Self {
        let level = |channel: Channel| {
            let share =
                f32::from(channel.volume.min(Channel::LOUDEST)) / f32::from(Channel::LOUDEST);
            if channel.on && !settings.muted { share * share } else { 0.0 }
        };
        // Music stays behind the effects.
        let (music, effects) = (0.7 * level(settings.music), level(settings.effects));
        Self { tune: tune.filter(|_| music > 0.0), music, effects }
    }
}
