//! The real program in a pseudo-terminal: its first frame, its answer to a key, and its memory.

use std::time::{Duration, Instant};

use anyhow::Context;
use vindication_pty::Terminal;

use super::median_ms;
use crate::program::Program;

const QUIET: Duration = Duration::from_millis(20);
const PATIENCE: Duration = Duration::from_secs(10);

/// The bytes that come until there is a pause of `quiet`.
fn drain(terminal: &mut Terminal, quiet: Duration) -> anyhow::Result<usize> {
    let mut bytes = 0;
    while let Some((_, size)) = terminal.read(quiet)? {
        bytes += size;
    }
    Ok(bytes)
}

/// The median time to the answer, and the median size of it, for Up and Down in turn.
fn press_keys(terminal: &mut Terminal) -> anyhow::Result<(Duration, usize)> {
    let (mut times, mut sizes) = (Vec::new(), Vec::new());
    for key in ["\x1b[A", "\x1b[B"].repeat(100) {
        let sent = Instant::now();
        terminal.press(key)?;
        let (came, size) = terminal.read(PATIENCE)?.context("a key had no answer")?;
        times.push(came - sent);
        sizes.push(size + drain(terminal, QUIET)?);
    }
    times.sort();
    sizes.sort();
    Ok((times[100], sizes[100]))
}

pub fn run(program: &Program) -> anyhow::Result<()> {
    let program = program.find_or_build()?;
    println!("The program at 80×24 in truecolour, with sound off; medians\n");
    println!(
        "| Screen | First frame | Key to frame | Bytes for a key | Bytes in 2 still seconds | Peak memory |"
    );
    println!("|---|---|---|---|---|---|");
    let screens: [(&str, &[&str], &str, &str); 3] = [
        ("Title", &[], "Quit", ""),
        ("Minesweeper", &["arcade", "minesweeper"], "Play", "\r"),
        ("The adventure's map", &["play", "--quest", "the-proof"], "Next", "\x1b[D"),
    ];
    for (name, arguments, sign, opening) in screens {
        // They are kept, so that closing them is not timed.
        let mut launched = Vec::new();
        let first = median_ms(11, || {
            let home = tempfile::tempdir()?;
            let mut terminal = Terminal::open(&program, arguments, home.path())?;
            terminal.wait_until("the first frame", |screen| screen.contents().contains(sign))?;
            launched.push((terminal, home));
            Ok(())
        })?;
        launched.truncate(1);
        let terminal = &mut launched[0].0;
        terminal.press(opening)?;
        drain(terminal, 20 * QUIET)?;
        let (time, bytes) = press_keys(terminal)?;
        let (time, still) = (time.as_secs_f64() * 1000.0, drain(terminal, 100 * QUIET)?);
        let memory = terminal.memory("VmHWM");
        println!("| {name} | {first:.1} ms | {time:.2} ms | {bytes} | {still} | {memory} |");
    }
    Ok(())
}
