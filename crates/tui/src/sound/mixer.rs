//! Mixes music and effects. Every change of level is a short fade, and the sum never clips.

use vindication_app::Mix;
use vindication_core::Cue;

use super::RATE;
use super::library::{self, Samples};

/// More effects at once would only be louder.
const MOST_EFFECTS: usize = 8;
/// The most that a level moves in a sample.
const MUSIC_FADE: f32 = 1.0 / (0.3 * 2.0 * RATE as f32);
const QUICK_FADE: f32 = 1.0 / (0.01 * 2.0 * RATE as f32);

#[derive(Debug)]
pub enum Order {
    Mix(Mix),
    Effect(Cue),
}

struct Track {
    samples: Samples,
    level: f32,
    /// The cue of an effect; none for music.
    cue: Option<Cue>,
    /// Whether it is fading out for good.
    leaving: bool,
}

#[derive(Default)]
pub struct Mixer {
    mix: Mix,
    tracks: Vec<Track>,
}

impl Mixer {
    pub fn apply(&mut self, order: Order) {
        match order {
            Order::Mix(mix) => {
                if mix.tune != self.mix.tune {
                    self.dismiss(None);
                    // Music that cannot be played is skipped; the checker says why.
                    let samples = mix
                        .tune
                        .as_ref()
                        .and_then(|tune| library::music(&tune.name, tune.folder.as_deref()).ok());
                    self.tracks.extend(samples.map(|samples| Track {
                        samples,
                        level: 0.0,
                        cue: None,
                        leaving: false,
                    }));
                }
                self.mix = mix;
            }
            Order::Effect(cue) if self.mix.effects > 0.0 && self.tracks.len() < MOST_EFFECTS => {
                self.dismiss(Some(cue));
                let track = |samples| Track {
                    samples,
                    level: self.mix.effects,
                    cue: Some(cue),
                    leaving: false,
                };
                self.tracks.extend(
                    vindication_music::effect(cue).map(|it| Box::new(it) as Samples).map(track),
                );
            }
            Order::Effect(_) => {}
        }
    }

    fn dismiss(&mut self, cue: Option<Cue>) {
        self.tracks.iter_mut().for_each(|track| track.leaving |= track.cue == cue);
    }

    pub fn is_silent(&self) -> bool {
        self.tracks.is_empty()
    }

    /// Fills `block` with left and right samples in turn.
    pub fn fill(&mut self, block: &mut [f32]) {
        block.fill(0.0);
        self.tracks.retain_mut(|track| {
            let wanted = if track.cue.is_some() { self.mix.effects } else { self.mix.music };
            let fade = if track.cue.is_some() || wanted == 0.0 { QUICK_FADE } else { MUSIC_FADE };
            let wanted = if track.leaving { 0.0 } else { wanted };
            for sum in block.iter_mut() {
                let Some(sample) = track.samples.next() else { return false };
                track.level += (wanted - track.level).clamp(-fade, fade);
                *sum += sample * track.level;
            }
            track.level > 0.0 || wanted > 0.0
        });
        block.iter_mut().for_each(|sample| *sample = limited(*sample));
    }
}

/// Leaves sound untouched up to a knee, and bends what is louder so that it never reaches 1.
fn limited(sample: f32) -> f32 {
    const KNEE: f32 = 0.6;
    let excess = (sample.abs() - KNEE).max(0.0);
    (sample.abs().min(KNEE) + excess / (1.0 + excess / (1.0 - KNEE))).copysign(sample)
}
