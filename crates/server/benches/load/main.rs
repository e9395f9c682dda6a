//! A bounded load of real SSH clients on loopback: `cargo xtask bench server`. Linux only, since
//! the server's memory and CPU are read from `/proc`.

mod alone;
mod crashes;
mod crowd;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/server/harness/mod.rs"]
mod harness;
mod purses;
mod talk;

use clap::{Parser, ValueEnum};
use crowd::Activity;

#[derive(Parser)]
struct Options {
    /// Which parts to run; all by default
    parts: Vec<Part>,
    /// Instead of each crowd's usual size
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..10_000))]
    players: Option<u32>,
    /// How long each crowd is measured for
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=600))]
    seconds: u64,
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1000))]
    kills: u32,
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    deals: u32,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Part {
    Alone,
    Campaign,
    Idle,
    Invaders,
    Crashes,
    /// These three need PostgreSQL
    Talk,
    Line,
    Purses,
}

/// In milliseconds.
fn percentile(times: &mut [std::time::Duration], percent: usize) -> f64 {
    times.sort();
    let at = times.len().saturating_sub(1) * percent / 100;
    times.get(at).map_or(f64::NAN, |time| time.as_secs_f64() * 1000.0)
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let options = Options::parse();
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let mut files = getrlimit(Resource::Nofile);
        files.current = files.maximum;
        setrlimit(Resource::Nofile, files).ok();
    }
    let crowd =
        |activity, usual| crowd::run(activity, options.players.unwrap_or(usual), options.seconds);
    let parts = if options.parts.is_empty() { Part::value_variants() } else { &options.parts };
    for part in parts {
        match part {
            Part::Alone => alone::run().await,
            Part::Campaign => crowd(Activity::Campaign, 1000).await,
            Part::Idle => crowd(Activity::Idle, 5000).await,
            Part::Invaders => crowd(Activity::Invaders, 200).await,
            Part::Crashes => crashes::run(options.kills).await,
            _ if harness::postgres().is_none() => {
                println!(
                    "{part:?} is left out: it runs under crates/server/tests/with-postgres.sh."
                )
            }
            Part::Talk => talk::run(options.players.unwrap_or(1000), options.seconds).await,
            Part::Line => {
                talk::cost_of_a_line(options.players.unwrap_or(1000), options.seconds).await
            }
            Part::Purses => purses::run(options.deals).await,
        }
    }
}
