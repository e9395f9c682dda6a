//! The real program's memory: at its highest, and under a restless player.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use vindication_core::Play;
use vindication_core::adventure::Adventure;
use vindication_core::world::World;
use vindication_pty::{ROWS, Terminal};

use crate::program::Program;

const BETWEEN_INPUTS: Duration = Duration::from_millis(100);
/// Long enough to see which menu Esc has opened.
const AFTER_ESCAPE: Duration = Duration::from_secs(1);
const READINGS: u32 = 6;
const ESCAPE: &str = "\x1b";
const KEYS: [&str; 16] = [
    "\r", "\r", "\r", "\r", " ", "\x1b[A", "\x1b[B", "\x1b[B", "\x1b[C", "\x1b[D", "\t", "g", "1",
    "2", "3", "e",
];

/// Continues a saved campaign in which `quest` is accepted and `steps` of it are done.
fn resume(program: &Path, home: &Path, quest: &str, steps: &[&str]) -> anyhow::Result<Terminal> {
    let mut save = Play::from(Adventure::trying(Arc::new(World::built_in()), quest, 1)?).state();
    (save["player"], save["steps"]) = (json!("Ada"), json!({quest: steps}));
    std::fs::create_dir(home.join("saves"))?;
    std::fs::write(home.join("saves/Ada.json"), save.to_string())?;
    let mut terminal = Terminal::open(program, &[""; 0], home)?;
    terminal.wait_until("the title", |screen| screen.contents().contains("Continue"))?;
    terminal.press("\r")?;
    terminal.wait_until("the map", |screen| screen.contents().contains("Next"))?;
    Ok(terminal)
}

/// The world, a save, a recording and the hard computer's table are all in memory at once.
pub fn peak(program: &Program) -> anyhow::Result<()> {
    let (program, home) = (program.find_or_build()?, tempfile::tempdir()?);
    let mut terminal = resume(&program, home.path(), "the-old-quarrel", &["win:preserve"])?;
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
    println!(
        "A saved campaign against the hard computer of Forest Wars, at 80×24 with sound off\n"
    );
    println!("| Peak, with code |\n|---|\n| {} |", terminal.memory("VmHWM"));
    Ok(())
}

/// A key, a click on the map, or a way out of wherever the player is.
fn fidget(terminal: &mut Terminal, rng: &mut impl RngExt) -> anyhow::Result<()> {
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

pub fn soak(program: &Program, minutes: u32) -> anyhow::Result<()> {
    let (program, home) = (program.find_or_build()?, tempfile::tempdir()?);
    // By this quest, every place and every kind of errand is open.
    let mut terminal = resume(&program, home.path(), "the-proof", &[])?;
    println!("Random keys and clicks in a saved campaign, at 80×24 with sound off\n");
    println!("| Minutes | Inputs | Heap and stacks | Peak, with code |\n|---|---|---|---|");
    let (mut rng, began) = (Xoshiro256PlusPlus::seed_from_u64(1611), Instant::now());
    let mut inputs = 0;
    for reading in 1..=READINGS {
        let due = Duration::from_secs(60) * minutes * reading / READINGS;
        while began.elapsed() < due {
            fidget(&mut terminal, &mut rng)?;
            inputs += 1;
        }
        let (now, peak) = (terminal.memory("RssAnon"), terminal.memory("VmHWM"));
        println!("| {:.1} | {inputs} | {now} | {peak} |", due.as_secs_f64() / 60.0);
    }
    Ok(())
}
