//! `vindication case`: which case is meant, and printing it.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use clap::Args;
use vindication_app::{LoadedWorld, Start};
use vindication_core::cases::{Code, Request};
use vindication_core::games::Difficulty;

use super::output::print_json;
use crate::error::Error;

#[derive(Args)]
pub struct Options {
    /// A case's code, such as N1-1JBV
    #[arg(conflicts_with_all = ["seed", "daily", "difficulty"])]
    code: Option<Code>,
    /// Today's case, which is the same for everyone
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    /// How hard it is
    #[arg(long, default_value = "normal", value_parser = super::values::difficulties())]
    difficulty: Difficulty,
    /// Print the case with its answer as one JSON object, instead of playing it
    #[arg(long)]
    pub json: bool,
}

impl Options {
    /// `None` if any new case will do.
    fn code(&self, seed: Option<u64>) -> Option<Code> {
        let daily = self.daily.then(|| Code::daily(crate::clock::now().date(), self.difficulty));
        self.code.or(daily).or(seed.map(|seed| Code::new(self.difficulty, seed)))
    }

    pub fn start(&self, seed: Option<u64>) -> Start {
        Start::Case(self.code(seed), self.difficulty)
    }

    pub fn print(&self, world: Option<&Path>, seed: Option<u64>) -> Result<(), Error> {
        let loaded = world.map_or_else(|| Ok(LoadedWorld::built_in()), vindication_files::load)?;
        let any = || Code::new(self.difficulty, RandomState::new().hash_one(0) % Code::SHORT_SEEDS);
        let request =
            Request::for_code(loaded.world().clone(), self.code(seed).unwrap_or_else(any))?;
        print_json(&request.generate().to_json())
    }
}
