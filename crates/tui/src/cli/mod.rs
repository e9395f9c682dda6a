//! The command line.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use vindication_core::games::{Difficulty, GameKind};
use vindication_core::save::Home;

use crate::app::App;
use crate::context::{Context, Launch};
use crate::event_loop;
use crate::platform::terminal;
use crate::screens::Screen;
use crate::screens::arcade::{self, ArcadeMenu};
use crate::ui::Theme;

/// A mystery in Prague, 1611, with ten games and an arcade. With no command: the title menu.
#[derive(Parser)]
#[command(name = "vindication", version)]
struct Arguments {
    #[command(subcommand)]
    task: Option<Task>,
    /// Play the world in this folder instead of the built-in one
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
    /// Use this theme, without storing it
    #[arg(long, global = true, value_name = "NAME")]
    theme: Option<Theme>,
}

#[derive(Subcommand)]
enum Task {
    /// Open the arcade, or one game's briefing
    Arcade {
        /// The game to play
        #[arg(value_parser = games())]
        game: Option<GameKind>,
        /// How hard it is
        #[arg(long, default_value = "normal", value_parser = difficulties())]
        difficulty: Difficulty,
    },
}

fn games() -> impl TypedValueParser<Value = GameKind> {
    PossibleValuesParser::new(GameKind::ALL.iter().map(|game| game.name())).try_map(|n| n.parse())
}

fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(["easy", "normal", "hard"])
        .try_map(|name| serde_json::from_value(name.into()))
}

/// Runs the program with these arguments, of which the first is its name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    match perform(Arguments::parse_from(arguments)) {
        Ok(status) => status,
        Err(message) => {
            // The terminal may be gone, and `eprintln!` would panic.
            writeln!(std::io::stderr(), "{message}").ok();
            ExitCode::FAILURE
        }
    }
}

fn home() -> Result<Home, String> {
    if let Some(folder) = std::env::var_os("VINDICATION_HOME").filter(|name| !name.is_empty()) {
        return Ok(Home::new(folder.as_ref(), folder.as_ref()));
    }
    let folders = directories::ProjectDirs::from("", "", "vindication");
    let folders = folders.ok_or("There is no home folder; set VINDICATION_HOME to a folder.")?;
    Ok(Home::new(folders.data_dir(), folders.config_dir()))
}

fn perform(arguments: Arguments) -> Result<ExitCode, String> {
    let Arguments { task, world, seed, record, mute, ascii, theme } = arguments;
    let launch =
        Launch { home: home()?, world, seed, record, mute, ascii, theme, depth: terminal::depth() };
    let context = Context::new(launch);
    terminal::lack().map_or(Ok(()), Err)?;
    let Some(Task::Arcade { game, difficulty }) = task else { return Err("Try: arcade".into()) };
    let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(ArcadeMenu::new(game, difficulty))];
    screens.extend(game.map(|game| arcade::entrance(game, difficulty)));
    event_loop::run(App::new(context, screens)).map(|()| ExitCode::SUCCESS)
}
