//! Hosts The Vindication for anyone with `ssh` or a browser. `docs/hosting.md` is the manual.

mod admin;
mod db;
mod duel;
mod error;
mod limits;
mod meeting;
mod metrics;
mod names;
mod options;
mod pairing;
mod relay;
mod serve;
mod server;
mod session;
mod ssh;
mod town;
mod web;
mod week;
mod writer;

use std::process::ExitCode;

use clap::Parser;

#[tokio::main]
async fn main() -> ExitCode {
    let options = options::Options::parse();
    let outcome = match &options.task {
        Some(task) => admin::run(task, &options).await,
        None => serve::run(&options).await,
    };
    if let Err(error) = &outcome {
        error
            .to_string()
            .lines()
            .for_each(|line| eprintln!("{}", vindication_app::printable(line)));
    }
    ExitCode::from(u8::from(outcome.is_err()))
}
