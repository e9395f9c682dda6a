//! Plays notes on a few instruments, each a wave table with an envelope.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::RATE;
use super::score::{Note, Passage};

const TABLE: usize = 1024;
const FRAME: f32 = 1.0 / RATE as f32;
/// The room: one soft echo, after this many frames.
const ECHO: usize = 7001;

struct Timbre {
    name: &'static str,
    /// The strength of each harmonic. None at all is noise.
    harmonics: &'static [f32],
    /// Seconds to rise, to fall by two thirds while held, and to die away afterwards.
    envelope: [f32; 3],
    vibrato: f32,
}

const fn timbre(
    name: &'static str,
    harmonics: &'static [f32],
    envelope: [f32; 3],
    vibrato: f32,
) -> Timbre {
    Timbre { name, harmonics, envelope, vibrato }
}

const TIMBRES: [Timbre; 11] = [
    timbre("lute", &[1.0, 0.6, 0.35, 0.2, 0.1, 0.05], [0.004, 0.55, 0.25], 0.0),
    timbre("harpsichord", &[0.7, 0.8, 0.5, 0.5, 0.3, 0.3, 0.2, 0.15], [0.003, 0.6, 0.08], 0.0),
    timbre("recorder", &[1.0, 0.08, 0.18, 0.02], [0.03, 9.0, 0.07], 0.003),
    timbre("viol", &[1.0, 0.55, 0.4, 0.22, 0.16, 0.08, 0.05], [0.07, 6.0, 0.14], 0.003),
    timbre("organ", &[1.0, 0.5, 0.2, 0.35, 0.0, 0.1, 0.0, 0.1], [0.03, 60.0, 0.1], 0.0),
    timbre("horn", &[1.0, 0.7, 0.4, 0.15, 0.06], [0.03, 3.0, 0.09], 0.001),
    timbre("shawm", &[0.7, 0.6, 0.8, 0.4, 0.35, 0.15], [0.012, 2.0, 0.04], 0.002),
    timbre("bell", &[1.0, 0.0, 0.45, 0.0, 0.2, 0.0, 0.0, 0.08], [0.003, 0.45, 0.5], 0.0),
    timbre("square", &[1.0, 0.0, 0.33, 0.0, 0.2, 0.0, 0.14], [0.003, 1.0, 0.02], 0.0),
    timbre("drum", &[1.0, 0.4, 0.2], [0.003, 0.08, 0.05], 0.0),
    timbre("noise", &[], [0.004, 0.25, 0.04], 0.0),
];

/// One cycle of each timbre, with a peak of 1.
static WAVES: LazyLock<Vec<Vec<f32>>> = LazyLock::new(|| {
    let wave = |timbre: &Timbre| {
        let at = |step: usize| -> f32 {
            let partial = |(nth, strength): (usize, &f32)| {
                strength * (TAU * (nth * step) as f32 / TABLE as f32).sin()
            };
            (1..).zip(timbre.harmonics).map(partial).sum()
        };
        let cycle: Vec<f32> = (0..TABLE).map(at).collect();
        let peak = cycle.iter().fold(f32::MIN_POSITIVE, |peak, sample| peak.max(sample.abs()));
        cycle.iter().map(|sample| sample / peak).collect()
    };
    TIMBRES.iter().map(wave).collect()
});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Instrument(usize);

impl Instrument {
    pub fn named(name: &str) -> Option<Self> {
        TIMBRES.iter().position(|timbre| timbre.name == name).map(Self)
    }
}

/// A note that is sounding.
struct Voice {
    note: Note,
    age: usize,
    phase: f32,
    /// What is left of the note's strength, and the share of it that each frame keeps.
    decay: (f32, f32),
    /// For noise: the level being held.
    held: f32,
}

impl Voice {
    fn new(note: Note) -> Self {
        let keeps = (-FRAME / TIMBRES[note.instrument.0].envelope[1]).exp();
        Self { note, age: 0, phase: 0.0, decay: (note.level, keeps), held: 0.0 }
    }

    /// Every note rises from nothing and falls to nothing, so none clicks.
    fn next(&mut self) -> Option<f32> {
        let (timbre, note) = (&TIMBRES[self.note.instrument.0], &self.note);
        let [attack, _, release] = timbre.envelope;
        let (time, held_for) = (self.age as f32 * FRAME, note.length as f32 * FRAME * 0.94);
        let fading = (1.0 - (time - held_for) / release).min(1.0);
        if fading <= 0.0 {
            return None;
        }
        let glided = note.pitch.0 + (note.pitch.1 - note.pitch.0) * (time / held_for).min(1.0);
        let wobble = ((time * 5.0).fract() - 0.5).abs() * 4.0 - 1.0;
        let struck = if timbre.name == "drum" { 1.0 + self.decay.0 / note.level } else { 1.0 };
        self.phase += glided * struck * (1.0 + timbre.vibrato * wobble) * FRAME;
        let wave = if timbre.harmonics.is_empty() {
            let level = crate::ui::scatter((self.phase * 4.0) as u32) as f32 / u32::MAX as f32;
            self.held += (2.0 * level - 1.0 - self.held) * 0.25;
            self.held
        } else {
            self.phase = self.phase.fract();
            WAVES[note.instrument.0][(self.phase * TABLE as f32) as usize % TABLE]
        };
        self.age += 1;
        self.decay.0 *= self.decay.1;
        Some(wave * self.decay.0 * (time / attack).min(1.0) * fading * fading)
    }
}

/// Yields left and right samples in turn. Notes ring on over the join of a loop.
pub struct Performance {
    passage: Passage,
    frame: usize,
    next_note: usize,
    voices: Vec<Voice>,
    /// The echo line of music, which loops; effects are dry, and end.
    room: Option<Vec<f32>>,
    played: usize,
    right: Option<f32>,
}

impl Performance {
    pub fn once(passage: Passage) -> Self {
        Self {
            passage,
            frame: 0,
            next_note: 0,
            voices: Vec::new(),
            room: None,
            played: 0,
            right: None,
        }
    }

    pub fn looped(passage: Passage) -> Self {
        Self { room: Some(vec![0.0; ECHO]), ..Self::once(passage) }
    }

    fn next_frame(&mut self) -> Option<(f32, f32)> {
        if self.room.is_some() && self.frame == self.passage.length {
            (self.frame, self.next_note) = (0, 0);
        } else if self.frame >= self.passage.length && self.voices.is_empty() {
            return None;
        }
        while let Some(&note) =
            self.passage.notes.get(self.next_note).filter(|n| n.start <= self.frame)
        {
            self.voices.push(Voice::new(note));
            self.next_note += 1;
        }
        let mut dry = 0.0;
        self.voices.retain_mut(|voice| voice.next().map(|sample| dry += sample).is_some());
        (self.frame, self.played) = (self.frame + 1, self.played + 1);
        let Some(room) = &mut self.room else { return Some((dry, dry)) };
        let (far, near) = (room[self.played % ECHO], room[(self.played + ECHO / 3) % ECHO]);
        room[self.played % ECHO] = dry + 0.25 * far;
        Some((dry + 0.16 * far, dry + 0.16 * near))
    }
}

impl Iterator for Performance {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.right.take().or_else(|| {
            let (left, right) = self.next_frame()?;
            self.right = Some(right);
            Some(left)
        })
    }
}
