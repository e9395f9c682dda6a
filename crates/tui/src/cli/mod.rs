//! The command line.

mod case;
mod check;
mod headless;
mod new;
mod output;
mod share;
mod test;
mod values;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser, Subcommand};
use values::{difficulties, games, themes};
use vindication_app::{Cover, HostError, Launch, Medium, Settings, Start, Theme};
use vindication_core::games::{Difficulty, GameKind};
use vindication_core::replay::Recording;
use vindication_core::save::Home;

use crate::disk::{self, Store, Worlds};
use crate::error::Error;
use crate::{event_loop, signals, terminal};

/// A mystery in Prague, 1611, with its games and an arcade. With no command: the title menu.
#[derive(Parser)]
#[command(name = "vindication", version)]
struct Arguments {
    #[command(subcommand)]
    task: Option<Task>,
    /// Play the world in this folder or zip file instead of the built-in one
    #[arg(long, global = true, value_name = "DIR")]
    world: Option<PathBuf>,
    /// Start new games from this seed
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Write the recording to this file
    #[arg(long, global = true, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Open no sound device
    #[arg(long, global = true)]
    mute: bool,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    ascii: bool,
    /// Play in ordinary lines, for a screen reader or a pipe
    #[arg(long, global = true)]
    plain: bool,
    /// Use this theme, without storing it
    #[arg(long, global = true, value_name = "NAME", value_parser = themes())]
    theme: Option<Theme>,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Task {
    /// Go straight into the adventure: continue a player, or create them
    Play {
        /// The player's name
        #[arg(long, value_name = "ID", required_unless_present = "quest")]
        player: Option<String>,
        /// Try one quest, on a save that is never written
        #[arg(long, value_name = "ID")]
        quest: Option<String>,
    },
    /// Open the arcade, or one game's briefing
    Arcade {
        /// The game to play
        #[arg(value_parser = games())]
        game: Option<GameKind>,
        /// How hard it is [default: as last played, at first normal]
        #[arg(long, value_parser = difficulties())]
        difficulty: Option<Difficulty>,
    },
    /// Solve a generated mystery: a new one, or that of --seed, --daily or a code
    Case(case::Options),
    /// Watch a recording; with --record, pin it as a self-contained one
    Replay {
        /// A recording, or a script typed by hand
        file: PathBuf,
        /// Run it with no terminal, and print one JSON object
        #[arg(long)]
        headless: bool,
        /// Cut a failing recording down to a few lines that fail in the same way, and write them here
        #[arg(long, value_name = "OUT", conflicts_with_all = ["headless", "record"])]
        shrink: Option<PathBuf>,
    },
    /// Run scripts and recordings as tests, or have bots play at random
    Test(test::Options),
    /// Check a world, and prove that no way of playing it gets stuck
    Check(check::Options),
    /// Start a world: a small one, an add-on, or a copy of the built-in one
    New(new::Options),
    /// Edit a world in forms, with the checker's verdict as you type
    Edit {
        /// The world's folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Check a world, and write it as one zip file to share
    Pack {
        /// The world's folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The file to write
        #[arg(value_name = "FILE.zip")]
        file: PathBuf,
    },
    /// Check a world, and put it under New game
    Install {
        /// A zip file, or a world's folder
        file: PathBuf,
    },
}

/// Runs the program with these arguments, of which the first is its name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    signals::prepare();
    match perform(Arguments::parse_from(arguments)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            output::complain(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

fn home() -> Result<Home, Error> {
    vindication_files::home().ok_or(Error::NoHome)
}

/// Returns whether the verdict, if the task gives one, is good.
fn perform(mut arguments: Arguments) -> Result<bool, Error> {
    arguments.world = arguments.world.map(vindication_files::find);
    let Arguments { task, world, seed, record, .. } = &arguments;
    match task {
        Some(Task::Check(options)) => check::run(options, world.as_deref(), *seed),
        Some(Task::Case(case)) if case.json => case.print(world.as_deref(), *seed).map(|()| true),
        Some(Task::New(options)) => new::run(options).map(|()| true),
        Some(Task::Pack { folder, file }) => share::pack(folder, file),
        Some(Task::Install { file }) => share::install(file, &home()?),
        Some(Task::Test(options)) => test::run(options, world.as_deref(), *seed),
        Some(Task::Replay { file, shrink: Some(out), .. }) => {
            headless::shrink(file, world.as_deref(), out).map(|()| true)
        }
        Some(Task::Replay { file, headless, .. }) if *headless || record.is_some() => {
            headless::run(file, world.as_deref(), record.as_deref())
        }
        _ => play(arguments).map(|()| true),
    }
}

fn play(arguments: Arguments) -> Result<(), Error> {
    let Arguments { task, world: folder, seed, record, mute, ascii, plain, theme } = arguments;
    let (home, edited) = (home()?, folder.as_deref().map(vindication_files::load).transpose()?);
    if let Some(file) = &record {
        disk::check_replaceable(file, None)?;
    }
    let start = match task {
        Some(Task::Play { quest: Some(quest), .. }) => Start::Quest(quest),
        Some(Task::Play { player, .. }) => Start::Player(player.unwrap_or_default().parse()?),
        Some(Task::Arcade { game, difficulty }) => {
            difficulty.map_or(Start::ArcadeAsLeft(game), |it| Start::Arcade(game, it))
        }
        Some(Task::Case(case)) => case.start(seed),
        Some(Task::Edit { folder }) if folder.join("world.json").is_file() => {
            Start::Edit(Arc::new(disk::Folder(folder)))
        }
        Some(Task::Edit { folder }) => return Err(Error::NothingToEdit(folder)),
        Some(Task::Replay { file, .. }) => {
            let world = edited.as_ref().map(|loaded| loaded.world().clone());
            Start::Replay(Box::new(Recording::read(&file, world)?), edited.clone())
        }
        _ => Start::Title,
    };
    let cover = edited.as_ref().map_or_else(Cover::built_in, Cover::of);
    // From a menu the world is read again when it is wanted, since it may be edited meanwhile.
    let copy =
        edited.filter(|_| matches!(start, Start::Player(_) | Start::Quest(_) | Start::Case(..)));
    let worlds = folder.map_or(Worlds::Installed, |folder| Worlds::Only(folder, copy));

    // Short enough to read out, since the arcade shows it.
    let first_seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let mut seeds = std::iter::successors(Some(first_seed), |seed| Some(seed.wrapping_add(1)));
    let mut launch = Launch::new(start, cover, move || seeds.next().unwrap_or_default());
    launch.settings = home.read_settings().map(Option::unwrap_or_default).map_err(HostError::new);
    if plain || launch.settings.as_ref().is_ok_and(Settings::prefers_plain) {
        launch.medium = Medium::Plain;
    }
    (launch.terminal, launch.can_suspend) = (terminal::capabilities(), terminal::can_suspend());
    (launch.computer_seed, launch.theme, launch.ascii) = (first_seed, theme, ascii);
    event_loop::run(launch, Store::new(home, worlds, record), mute)
}

/// The command line's definition, for the man page and shell completions.
#[doc(hidden)]
pub fn command() -> clap::Command {
    Arguments::command()
}
