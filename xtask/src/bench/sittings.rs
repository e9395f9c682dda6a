//! Stretches of a saved campaign, played on the real program.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::RngExt;
use serde_json::json;
use vindication_core::Play;
use vindication_core::adventure::Adventure;
use vindication_core::world::World;
use vindication_pty::{ROWS, Terminal};

const BETWEEN_INPUTS: Duration = Duration::from_millis(100);
/// Long enough to see which menu Esc has opened.
const AFTER_ESCAPE: Duration = Duration::from_secs(1);
const ESCAPE: &str = "\x1b";
const KEYS: [&str; 16] = [
    "\r", "\r", "\r", "\r", " ", "\x1b[A", "\x1b[B", "\x1b[B", "\x1b[C", "\x1b[D", "\t", "g", "1",
    "2", "3", "e",
];

/// Starts the game at its title, with its files in the given folder.
pub type Open<'a> = &'a dyn Fn(&Path) -> anyhow::Result<Terminal>;

/// Continues a saved campaign in which `quest` is accepted and `steps` of it are done.
fn resume(open: Open, home: &Path, quest: &str, steps: &[&str]) -> anyhow::Result<Terminal> {
    let mut save = Play::from(Adventure::trying(Arc::new(World::built_in()), quest, 1)?).state();
    (save["player"], save["steps"]) = (json!("Ada"), json!({quest: steps}));
    std::fs::create_dir(home.join("saves"))?;
    std::fs::write(home.join("saves/Ada.json"), save.to_string())?;
    let mut terminal = open(home)?;
    terminal.wait_until("the title", |screen| screen.contents().contains("Continue"))?;
    terminal.press("\r")?;
    terminal.wait_until("the map", |screen| screen.contents().contains("Next"))?;
    Ok(terminal)
}

/// The world, a save, a recording and the hard computer's table are all in memory at once.
pub fn hard_duel(open: Open, home: &Path) -> anyhow::Result<Terminal> {
    let mut terminal = resume(open, home, "the-old-quarrel", &["win:preserve"])?;
    let mut press = |keys: &[&str]| {
        for key in keys {
            terminal.press(key)?;
            terminal.read_until(Instant::now() + AFTER_ESCAPE)?;
        }
        anyhow::Ok(terminal.screen().contents())
    };
    press(&["j", ESCAPE, "i", ESCAPE, "g", "\r"])?;
    let screen = press(&["w", "a", "w", "d", "d", "s", "s", "s", "a", "a"])?;
    anyhow::ensure!(
        screen.contains("hard") && screen.contains("Stack"),
        "the match never began:\n{screen}"
    );
    Ok(terminal)
}

/// By this quest, every place and every kind of errand is open.
pub fn open_town(open: Open, home: &Path) -> anyhow::Result<Terminal> {
    resume(open, home, "the-proof", &[])
}

/// A key, a click on the map, or a way out of wherever the player is.
pub fn fidget(terminal: &mut Terminal, rng: &mut impl RngExt) -> anyhow::Result<()> {
    let screen = terminal.screen().contents();
    let input = match rng.random_range(0..100) {
        _ if screen.contains("Give up this round") => "\x1b[B\r".into(),
        _ if screen.contains("Save and quit") => ESCAPE.into(),
        0..2 => ESCAPE.into(),
        2..12 => format!("\x1b[<0;12;{0}M\x1b[<0;12;{0}m", rng.random_range(2..ROWS)),
        12 => "j".into(),
        13 => "i".into(),
        _ => KEYS[rng.random_range(0..KEYS.len())].into(),
    };
    terminal.press(&input)?;
    let pause = if input == ESCAPE { AFTER_ESCAPE } else { BETWEEN_INPUTS };
    terminal.read_until(Instant::now() + pause)
}
