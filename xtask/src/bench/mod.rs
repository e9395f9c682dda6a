//! The benchmarks. Each prints a Markdown table for the manual.

mod authoring;
mod campaign;
mod cases;
mod checking;
mod fairness;
mod generation;
mod memory;
mod nethack;
mod replay;
pub mod sittings;
pub mod subjects;
mod terminal;

use std::time::Instant;

use clap::{Args, ValueEnum};
use vindication_core::games::GameKind;

#[derive(Args)]
pub struct Options {
    /// Which benchmarks to run; all by default
    suites: Vec<Suite>,
    /// Rounds for each win rate
    #[arg(long, default_value_t = 1000)]
    seeds: u64,
    /// Generated cases to judge
    #[arg(long, default_value_t = 10_000)]
    cases: u64,
    /// Win rates of this game only
    #[arg(long)]
    game: Option<GameKind>,
    /// How long the soak plays
    #[arg(long, default_value_t = 1)]
    minutes: u32,
    #[command(flatten)]
    program: crate::program::Program,
    /// For the server's suite; `-- --help` lists them
    #[arg(last = true)]
    for_server: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// How often the careful bot and a random player win
    Fairness,
    /// How long the story takes, how open it stays, and what it pays
    Campaign,
    /// How long boards and levels take to generate
    Generation,
    /// How long cases take to generate, and whether they are fair
    Cases,
    /// How fast recordings replay and seek
    Replay,
    /// How long worlds take to check
    Checking,
    /// How quickly the editor answers, and how long the campaign's tests take
    Authoring,
    /// How quickly the real program starts and answers, side by side with NetHack
    Terminal,
    /// The real program's memory where it is highest
    Memory,
    /// Whether the real program's memory grows in long play
    Soak,
    /// What a load of SSH clients costs the server, and what a crash loses
    Server,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let suites = if options.suites.is_empty() { Suite::value_variants() } else { &options.suites };
    for suite in suites {
        match suite {
            Suite::Fairness => fairness::run(options.seeds, options.game)?,
            Suite::Campaign => campaign::run()?,
            Suite::Generation => generation::run(options.seeds)?,
            Suite::Cases => cases::run(options.cases)?,
            Suite::Replay => replay::run()?,
            Suite::Checking => checking::run()?,
            Suite::Authoring => authoring::run(&options.program)?,
            Suite::Terminal => terminal::run(&options.program)?,
            Suite::Memory => memory::peak(&options.program)?,
            Suite::Soak => memory::soak(&options.program, options.minutes)?,
            Suite::Server => server(&options.for_server)?,
        }
        println!();
    }
    Ok(())
}

/// It lives in the server's crate, so that no other task has to build an SSH client.
fn server(arguments: &[String]) -> anyhow::Result<()> {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["bench", "--quiet", "--package", "vindication-server", "--bench", "load", "--"]);
    let status = cargo.args(arguments).current_dir(crate::program::checkout()).status()?;
    anyhow::ensure!(status.success(), "the server's benchmark failed");
    Ok(())
}

fn median_ms(runs: usize, mut act: impl FnMut() -> anyhow::Result<()>) -> anyhow::Result<f64> {
    let time = |_| {
        let began = Instant::now();
        act().map(|()| began.elapsed())
    };
    let mut times = (0..runs).map(time).collect::<anyhow::Result<Vec<_>>>()?;
    times.sort();
    Ok(times[runs / 2].as_secs_f64() * 1000.0)
}
