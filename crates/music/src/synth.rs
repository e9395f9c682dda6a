//! Plays notes.

use std::hash::{DefaultHasher, Hasher};

use super::RATE;
use super::notes::{Note, Passage};

const FRAME: f32 = 1.0 / RATE as f32;
/// The room: one soft echo, after this many frames.
const ECHO: usize = 7001;

/// A level from 0 to 1 that has nothing to do with that of the step before.
fn noise(step: u32) -> f32 {
    let mut hasher = DefaultHasher::new();
    hasher.write_u32(step);
    hasher.finish() as u32 as f32 / u32::MAX as f32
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
        let keeps = (-FRAME / note.instrument.timbre().envelope[1]).exp();
        Self { note, age: 0, phase: 0.0, decay: (note.level, keeps), held: 0.0 }
    }

    /// Every note rises from nothing and falls to nothing, so none clicks.
    fn next(&mut self) -> Option<f32> {
        let (timbre, note) = (self.note.instrument.timbre(), &self.note);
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
            let level = noise((self.phase * 4.0) as u32);
            self.held += (2.0 * level - 1.0 - self.held) * 0.25;
            self.held
        } else {
            self.phase = self.phase.fract();
            note.instrument.wave(self.phase)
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
    pub(crate) fn once(passage: Passage) -> Self {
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

    pub(crate) fn looped(passage: Passage) -> Self {
        Self { room: Some(vec![0.0; ECHO]), ..Self::once(passage) }
    }

    /// The frames of one time through.
    pub fn length(&self) -> usize {
        self.passage.length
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
