//! The instruments, each a wave table with an envelope.

use std::f32::consts::TAU;
use std::sync::LazyLock;

const TABLE: usize = 1024;

pub struct Timbre {
    pub name: &'static str,
    /// The strength of each harmonic. None at all is noise.
    pub harmonics: &'static [f32],
    /// Seconds to rise, to fall by two thirds while held, and to die away afterwards.
    pub envelope: [f32; 3],
    pub vibrato: f32,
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

    pub fn timbre(self) -> &'static Timbre {
        &TIMBRES[self.0]
    }

    /// The level at `phase`, from 0 to 1, of one cycle.
    pub fn wave(self, phase: f32) -> f32 {
        WAVES[self.0][(phase * TABLE as f32) as usize % TABLE]
    }
}
