//! The real program's memory: at its highest, and under a restless player.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use vindication_pty::Terminal;

use super::sittings::{fidget, hard_duel, open_town};
use crate::program::Program;

const READINGS: u32 = 6;

pub fn peak(program: &Program) -> anyhow::Result<()> {
    let (program, home) = (program.find_or_build()?, tempfile::tempdir()?);
    let terminal = hard_duel(&|home| Terminal::open(&program, &[""; 0], home), home.path())?;
    println!(
        "A saved campaign against the hard computer of Forest Wars, at 80×24 with sound off\n"
    );
    println!("| Peak, with code |\n|---|\n| {} |", terminal.memory("VmHWM"));
    Ok(())
}

pub fn soak(program: &Program, minutes: u32) -> anyhow::Result<()> {
    let (program, home) = (program.find_or_build()?, tempfile::tempdir()?);
    let mut terminal = open_town(&|home| Terminal::open(&program, &[""; 0], home), home.path())?;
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
