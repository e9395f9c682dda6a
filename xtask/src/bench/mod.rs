//! The benchmarks. Each prints a Markdown table for the manual.

mod fairness;
mod generation;

use clap::{Args, ValueEnum};
use vindication_core::games::GameKind;

#[derive(Args)]
pub struct Options {
    /// Which benchmarks to run; all by default
    suites: Vec<Suite>,
    /// Rounds for each win rate
    #[arg(long, default_value_t = 1000)]
    seeds: u64,
    /// Win rates of this game only
    #[arg(long)]
    game: Option<GameKind>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// How often the careful bot and a random player win
    Fairness,
    /// How long boards and levels take to generate
    Generation,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let suites = if options.suites.is_empty() { Suite::value_variants() } else { &options.suites };
    for suite in suites {
        match suite {
            Suite::Fairness => fairness::run(options.seeds, options.game)?,
            Suite::Generation => generation::run(options.seeds)?,
        }
        println!();
    }
    Ok(())
}
