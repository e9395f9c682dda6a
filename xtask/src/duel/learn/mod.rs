//! Improves the master's networks by self-play, and writes them back into the source.

mod fit;

use vindication_core::bots::practice::{learnt_weights, self_play};

const WEIGHTS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/core/src/bots/forest_wars/master/weights.txt");
/// Each fit also sees the examples of the two generations before it.
const GENERATIONS_KEPT: usize = 3;

#[derive(clap::Args)]
pub struct Options {
    /// Teach the network for play with powers, and not the plain one
    #[arg(long)]
    powers: bool,
    #[arg(long, default_value_t = 12)]
    generations: usize,
    /// Games in each generation
    #[arg(long, default_value_t = 1500)]
    games: u64,
    /// Nodes a move
    #[arg(long, default_value_t = 150)]
    nodes: u32,
    /// The seed of the first game
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let (mut weights, mut seeds, mut examples) = (learnt_weights(), options.seed.., Vec::new());
    for generation in 1..=options.generations {
        let before = examples.len();
        for seed in seeds.by_ref().take(options.games as usize) {
            examples.extend(self_play(&weights, options.powers, options.nodes, seed));
        }
        let fresh = examples.len() - before;
        examples.drain(..examples.len().saturating_sub(GENERATIONS_KEPT * fresh));
        let half = weights.len() / 2;
        let network = &mut weights[usize::from(options.powers) * half..][..half];
        let errors = fit::fit(network, &examples, 5, 0.002);
        println!("generation {generation}: {fresh} positions, mean squared errors {errors:.4?}");
    }
    let line = |unit: &[i16]| unit.iter().map(i16::to_string).collect::<Vec<_>>().join(" ") + "\n";
    Ok(std::fs::write(WEIGHTS, weights.chunks(fit::UNIT).map(line).collect::<String>())?)
}
