//! Fits one of the master's networks to examples, in floating point, and rounds it again.

const FEATURES: usize = 48;
/// A unit's weights, then its bias and its weight in the output.
pub const UNIT: usize = FEATURES + 2;
const BATCH: usize = 256;
/// The engine's weights are in 256ths, its features in 64ths and its outlooks in 16,384ths.
const WEIGHT: f32 = 256.0;
const FEATURE: f32 = 64.0;
const CERTAIN: f32 = 16384.0;
/// The engine's `outlook` is `score / sqrt(SPREAD² + score²)`.
const SPREAD: f32 = 1740.0 / 1024.0;

pub type Example = ([i16; FEATURES], i32);

/// Improves `network` by Adam, and returns the mean squared error of each pass.
pub fn fit(network: &mut [i16], examples: &[Example], passes: usize, rate: f32) -> Vec<f32> {
    let mut weights: Vec<f32> = network.iter().map(|&weight| f32::from(weight) / WEIGHT).collect();
    let [mut slope, mut mean, mut square] = [(); 3].map(|()| vec![0.0_f32; weights.len()]);
    let (mut errors, mut at) = (vec![0.0; passes], 0);
    let batches = examples.len() / BATCH;
    for step in 0..passes * batches {
        slope.fill(0.0);
        for _ in 0..BATCH {
            // A long prime stride keeps the moves of one game out of one batch.
            at = (at + 1_000_003) % examples.len();
            let error = add_slope(&weights, &examples[at], &mut slope);
            errors[step / batches] += error * error / (batches * BATCH) as f32;
        }
        let warmth = (step as f32 / 500.0).min(1.0);
        let rate = rate * warmth * (1.0 - step as f32 / (passes * batches) as f32);
        for (nth, weight) in weights.iter_mut().enumerate() {
            mean[nth] = 0.9 * mean[nth] + 0.1 * slope[nth];
            square[nth] = 0.995 * square[nth] + 0.005 * slope[nth] * slope[nth];
            *weight -= rate * (mean[nth] / (square[nth].sqrt() + 1e-6) + 0.01 * *weight);
        }
    }
    network.iter_mut().zip(weights).for_each(|(to, from)| *to = (from * WEIGHT).round() as i16);
    errors
}

/// Adds one example's gradient to `slope`, and returns its error.
fn add_slope(weights: &[f32], (features, result): &Example, slope: &mut [f32]) -> f32 {
    let features = features.map(|feature| f32::from(feature) / FEATURE);
    let activate = |(nth, unit): (usize, &[f32])| {
        // Eight running sums let the compiler use vectors.
        let mut sums = [0.0; 8];
        for (weights, features) in unit.chunks_exact(8).zip(features.chunks_exact(8)) {
            (0..8).for_each(|lane| sums[lane] += weights[lane] * features[lane]);
        }
        let sum = sums.iter().sum::<f32>() + unit[FEATURES];
        if nth == 0 { sum } else { sum.max(0.0) }
    };
    let active: Vec<f32> = weights.chunks(UNIT).enumerate().map(activate).collect();
    let shares = weights.chunks(UNIT).map(|unit| unit[FEATURES + 1]);
    let score: f32 = shares.clone().zip(&active).map(|(share, active)| share * active).sum();
    let error = score / (SPREAD * SPREAD + score * score).sqrt() - *result as f32 / CERTAIN;
    for ((slope, share), &active) in slope.chunks_mut(UNIT).zip(shares).zip(&active) {
        if active != 0.0 {
            slope.iter_mut().zip(&features).for_each(|(slope, x)| *slope += error * share * x);
            slope[FEATURES] += error * share;
            slope[FEATURES + 1] += error * active;
        }
    }
    error
}
