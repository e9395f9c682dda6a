//! The command line.

mod check;
mod headless;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};
use vindication_core::games::{Difficulty, GameKind};
use vindication_core::save::{Home, PlayerId};
use vindication_core::world::write_starter;

use crate::app::App;
use crate::context::{Context, Launch};
use crate::event_loop;
use crate::platform::terminal;
use crate::screens::arcade::{self, ArcadeMenu};
use crate::screens::title::Title;
use crate::screens::viewer::Viewer;
use crate::screens::{Screen, adventure};
use crate::ui::{Theme, text};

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
        /// How hard it is
        #[arg(long, default_value = "normal", value_parser = difficulties())]
        difficulty: Difficulty,
    },
    /// Watch a recording; with --record, pin it as a self-contained one
    Replay {
        /// A recording, or a script typed by hand
        file: PathBuf,
        /// Run it with no terminal, and print one JSON object
        #[arg(long)]
        headless: bool,
    },
    /// Check a world, and prove that no way of playing it gets stuck
    Check(check::Options),
    /// Write a small, sound world to start from
    New {
        /// A folder that is new or empty
        #[arg(value_name = "DIR")]
        folder: PathBuf,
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
            message
                .lines()
                .try_for_each(|line| writeln!(std::io::stderr(), "{}", text::printable(line)))
                .ok();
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

/// Writes a line of output. A reader that has gone, as `head` does, is no fault.
fn print(text: impl std::fmt::Display) {
    writeln!(std::io::stdout(), "{text}").ok();
}

fn status(ok: bool) -> ExitCode {
    if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The program as it stands before its first frame, with its files in `folder`.
#[cfg(test)]
pub fn app_for_test(arguments: &[&str], folder: &Path) -> App {
    let Arguments { task, world, seed, record, mute, ascii, theme } =
        Arguments::parse_from(["vindication"].iter().chain(arguments));
    let (home, depth) = (Home::new(folder, folder), crate::ui::Depth::True);
    let mut context = Context::new(Launch { home, world, seed, record, mute, ascii, theme, depth });
    let screens = first_screens(task, &mut context).unwrap();
    App::new(context, screens)
}

fn perform(arguments: Arguments) -> Result<ExitCode, String> {
    let Arguments { task, world, seed, record, mute, ascii, theme } = arguments;
    match &task {
        Some(Task::Check(options)) => return check::run(options, world, seed).map(status),
        Some(Task::New { folder }) => return write_new_world(folder).map(status),
        Some(Task::Replay { file, headless }) if *headless || record.is_some() => {
            return Ok(status(headless::run(file, world.as_deref(), record.as_deref())));
        }
        _ => {}
    }
    let launch =
        Launch { home: home()?, world, seed, record, mute, ascii, theme, depth: terminal::depth() };
    let mut context = Context::new(launch);
    // Faults in what was asked for come first, since they would be there in a terminal too.
    let screens = first_screens(task, &mut context)?;
    terminal::lack().map_or(Ok(()), Err)?;
    event_loop::run(App::new(context, screens)).map(|()| ExitCode::SUCCESS)
}

fn first_screens(
    task: Option<Task>,
    context: &mut Context,
) -> Result<Vec<Box<dyn Screen>>, String> {
    let folder = context.launch.world.clone();
    // `play` reads the world itself, and a large one should not be read twice.
    let unread = folder.as_deref().filter(|_| !matches!(task, Some(Task::Play { .. })));
    let edited = unread.map(|folder| adventure::load_world(Some(folder))).transpose()?;
    let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Title::default())];
    match task {
        Some(Task::Play { quest: Some(quest), .. }) => {
            screens = vec![Box::new(adventure::trying(&quest, context)?)];
        }
        Some(Task::Play { player, .. }) => {
            let id =
                player.unwrap_or_default().parse::<PlayerId>().map_err(|why| why.to_string())?;
            screens.push(Box::new(adventure::enter(&id, folder.as_deref(), context)?));
        }
        // A game with a menu of its own is a program of its own when it is asked for by name.
        Some(Task::Arcade { game: Some(game), difficulty }) if game == GameKind::Invaders => {
            screens = vec![arcade::entrance(game, difficulty)];
        }
        Some(Task::Arcade { game, difficulty }) => {
            screens.push(Box::new(ArcadeMenu::new(game, difficulty)));
            screens.extend(game.map(|game| arcade::entrance(game, difficulty)));
        }
        Some(Task::Replay { file, .. }) => {
            screens = vec![Box::new(Viewer::open(&file, edited, context)?)]
        }
        Some(Task::Check(_) | Task::New { .. }) | None => {}
    }
    Ok(screens)
}

fn write_new_world(folder: &Path) -> Result<bool, String> {
    let shown = folder.display();
    write_starter(folder)
        .map_err(|error| format!("Could not write a world in {shown}: {error}"))?;
    print(format!(
        "Wrote a small world in {shown}.\n  Play it:  vindication --world {folder:?}\n  Check it: vindication check {folder:?}"
    ));
    Ok(true)
}

/// The command line's definition, for the man page and shell completions.
#[doc(hidden)]
pub fn command() -> clap::Command {
    Arguments::command()
}
