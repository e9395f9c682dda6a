//! Two small networks in integers, learnt from self-play by `cargo xtask learn`.

use std::sync::LazyLock;

use super::features::{FEATURES, Features};

pub const UNITS: usize = 24;
const LANES: usize = 3;
const LANE_BITS: usize = 21;
const WORDS: usize = UNITS / LANES;
/// A unit's weights, its bias, and its weight in the output.
const NUMBERS_PER_UNIT: usize = FEATURES + 2;

/// For a last life without powers, and for one with them.
pub type Networks = [Network; 2];

pub static LEARNT: LazyLock<Networks> = LazyLock::new(|| read(&learnt_weights()));

/// One line of `weights.txt` for each unit of each network.
pub fn learnt_weights() -> Vec<i16> {
    let numbers = include_str!("weights.txt").split_whitespace();
    numbers.map(|number| number.parse().expect("a weight is a small integer")).collect()
}

pub fn read(weights: &[i16]) -> Networks {
    let (plain, with_powers) = weights.split_at(UNITS * NUMBERS_PER_UNIT);
    [plain, with_powers].map(Network::new)
}

/// One hidden layer. The first unit is linear, and the others are rectified.
pub struct Network {
    /// For each feature its weights in every unit, three to a word, which one multiplication
    /// serves. The biases come last, as the weights of a feature that is always 64.
    rows: [[i64; WORDS]; FEATURES + 1],
    shares: [i32; UNITS],
}

impl Network {
    fn new(weights: &[i16]) -> Self {
        let mut network = Self { rows: [[0; WORDS]; FEATURES + 1], shares: [0; UNITS] };
        for (unit, numbers) in weights.chunks(NUMBERS_PER_UNIT).enumerate() {
            for (row, &weight) in network.rows.iter_mut().zip(numbers) {
                row[unit / LANES] += i64::from(weight) << (unit % LANES * LANE_BITS);
            }
            network.shares[unit] = numbers[FEATURES + 1].into();
        }
        network
    }

    /// Weights are in 256ths and features in 64ths. The score is in 1,024ths.
    pub fn score(&self, features: &Features) -> i32 {
        let mut sums = [0; WORDS];
        for (row, &feature) in self.rows.iter().zip(features) {
            sums = add_scaled(sums, row, feature.into());
        }
        let (mut score, mut floor) = (0, i32::MIN);
        let sums = add_scaled(sums, &self.rows[FEATURES], 64);
        for (mut word, shares) in sums.into_iter().zip(self.shares.chunks_exact(LANES)) {
            for share in shares {
                let sum = word << (64 - LANE_BITS) >> (64 - LANE_BITS);
                word = (word - sum) >> LANE_BITS;
                score += ((sum as i32).max(floor) >> 4) * share;
                floor = 0;
            }
        }
        score >> 8
    }
}

#[inline(always)]
fn add_scaled(sums: [i64; WORDS], row: &[i64; WORDS], by: i64) -> [i64; WORDS] {
    let sum = |at: usize| sums[at].wrapping_add(row[at].wrapping_mul(by));
    [sum(0), sum(1), sum(2), sum(3), sum(4), sum(5), sum(6), sum(7)]
}
