//! The real program under a restless player, to see whether its memory grows.

use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::program::Program;
use crate::terminal::{ROWS, Terminal};

const BETWEEN_INPUTS: Duration = Duration::from_millis(100);
/// Long enough to see which menu Esc has opened.
const AFTER_ESCAPE: Duration = Duration::from_secs(1);
const READINGS: u32 = 6;
const ESCAPE: &str = "\x1b";
const KEYS: [&str; 16] = [
    "\r", "\r", "\r", "\r", " ", "\x1b[A", "\x1b[B", "\x1b[B", "\x1b[C", "\x1b[D", "\t", "g", "1",
    "2", "3", "e",
];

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

pub fn run(program: &Program, minutes: u32) -> anyhow::Result<()> {
    let (program, home) = (program.find_or_build()?, tempfile::tempdir()?);
    // By this quest, every place and every kind of errand is open.
    let mut terminal = Terminal::open(&program, &["play", "--quest", "the-proof"], home.path())?;
    terminal.wait_until("the map", |screen| screen.contents().contains("Next"))?;
    println!("Random keys and clicks in the campaign, at 80×24 with sound off\n");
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
