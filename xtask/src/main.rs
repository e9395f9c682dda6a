//! Developer tasks: `cargo xtask --help`.

mod bench;
mod dist;
mod duel;
mod gif;
mod hot_code;
mod medals;
mod notices;
mod program;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check a world, exactly as `vindication check` does
    #[command(disable_help_flag = true)]
    ContentCheck {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Measure what docs/performance.md reports
    Bench(bench::Options),
    /// Play a match of Forest Wars between two programs
    Duel(duel::Options),
    /// Teach the Forest Wars master by self-play
    Learn(duel::learn::Options),
    /// Set the arcade's medals from the bots' results
    Medals,
    /// List the code that a start and a cursor key run, for the linker to keep together
    HotCode,
    /// Film the README's animation from a recording
    Gif(gif::Options),
    /// Write the release archive for this platform
    Dist(dist::Options),
}

fn main() -> anyhow::Result<ExitCode> {
    match Task::parse() {
        Task::ContentCheck { arguments } => {
            let command = ["vindication", "check"].map(OsString::from);
            return Ok(vindication::run(command.into_iter().chain(arguments)));
        }
        Task::Bench(options) => bench::run(&options)?,
        Task::Duel(options) => duel::run(&options)?,
        Task::Learn(options) => duel::learn::run(&options)?,
        Task::Medals => medals::run()?,
        Task::HotCode => hot_code::run()?,
        Task::Gif(options) => gif::run(&options)?,
        Task::Dist(options) => dist::run(&options)?,
    }
    Ok(ExitCode::SUCCESS)
}
