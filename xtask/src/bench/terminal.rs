//! The real program in a pseudo-terminal, side by side with NetHack: the first text, the answer to
//! a cursor key, and memory. The programs take turns, so that a busy moment slows them all.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Context;
use tempfile::TempDir;
use vindication_pty::Terminal;

use super::nethack;
use crate::program::Program;

const QUIET: Duration = Duration::from_millis(10);
const PATIENCE: Duration = Duration::from_secs(10);
const LAUNCHES: usize = 31;
const KEYS: usize = 400;
const UP_AND_DOWN: [&str; 2] = ["\x1b[A", "\x1b[B"];

type Open<'a> = Box<dyn Fn(&Path) -> anyhow::Result<Terminal> + 'a>;

struct Subject<'a> {
    name: &'a str,
    open: Open<'a>,
    /// Words of the first screen.
    sign: &'a str,
    /// What leads from there to where the keys are pressed.
    opening: &'a str,
    keys: [&'a str; 2],
}

#[derive(Default)]
struct Samples {
    first_text: Vec<Duration>,
    first_screen: Vec<Duration>,
    key: Vec<Duration>,
    bytes: Vec<usize>,
}

fn median<T: Ord + Copy>(samples: &mut [T]) -> T {
    samples.sort();
    samples[samples.len() / 2]
}

/// When the last output came before a pause of `quiet`, and how many bytes did.
fn drain(terminal: &mut Terminal, quiet: Duration) -> anyhow::Result<(Option<Instant>, usize)> {
    let (mut last, mut bytes) = (None, 0);
    while let Some((came, size)) = terminal.read(quiet)? {
        (last, bytes) = (Some(came), bytes + size);
    }
    Ok((last, bytes))
}

impl Subject<'_> {
    fn launch(&self, samples: &mut Samples) -> anyhow::Result<(Terminal, TempDir)> {
        let home = tempfile::tempdir()?;
        let mut terminal = (self.open)(home.path())?;
        let mut came = None;
        while !terminal.screen().contents().contains(self.sign) {
            let (time, _) = terminal.read(PATIENCE)?.context("nothing came")?;
            let has_text = terminal.screen().contents().contains(char::is_alphabetic);
            samples.first_text.extend((has_text && came.is_none()).then(|| time - terminal.began));
            came = has_text.then_some(time);
        }
        let last = drain(&mut terminal, 3 * QUIET)?.0.or(came);
        samples.first_screen.extend(last.map(|time| time - terminal.began));
        Ok((terminal, home))
    }
}

/// Times a key until the last byte of its answer.
fn press(terminal: &mut Terminal, key: &str, samples: &mut Samples) -> anyhow::Result<()> {
    let sent = Instant::now();
    terminal.press(key)?;
    let (first, size) = terminal.read(PATIENCE)?.context("a key had no answer")?;
    let (last, more) = drain(terminal, QUIET)?;
    samples.key.push(last.unwrap_or(first) - sent);
    samples.bytes.push(size + more);
    Ok(())
}

fn subjects(program: &Path) -> Vec<Subject<'_>> {
    let own = |name, arguments: &'static [&'static str], sign, opening| {
        let open = Box::new(move |home: &Path| Terminal::open(program, arguments, home));
        Subject { name, open, sign, opening, keys: UP_AND_DOWN }
    };
    let mut all = vec![
        own("Title", &[], "Quit", ""),
        own("Minesweeper", &["arcade", "minesweeper"], "Play", "\r"),
        own("The campaign's map", &["play", "--quest", "the-proof"], "Next", "\x1b[D"),
    ];
    match nethack::is_installed() {
        true => all.push(Subject {
            name: "NetHack",
            open: Box::new(nethack::open),
            sign: "Dlvl:1",
            opening: nethack::LOOK_AROUND,
            keys: ["h", "l"],
        }),
        false => println!("For NetHack's row, install Debian's package nethack-console.\n"),
    }
    all
}

pub fn run(program: &Program) -> anyhow::Result<()> {
    let program = program.find_or_build()?;
    let subjects = subjects(&program);
    let mut samples: Vec<_> = subjects.iter().map(|_| Samples::default()).collect();
    let mut running = Vec::new();
    for _ in 0..LAUNCHES {
        running.clear();
        for (subject, samples) in subjects.iter().zip(&mut samples) {
            running.push(subject.launch(samples)?);
        }
    }
    for (subject, (terminal, _)) in subjects.iter().zip(&mut running) {
        terminal.press(subject.opening)?;
        drain(terminal, 100 * QUIET)?;
    }
    for nth in 0..KEYS {
        for ((subject, (terminal, _)), samples) in
            subjects.iter().zip(&mut running).zip(&mut samples)
        {
            press(terminal, subject.keys[nth % 2], samples)?;
        }
    }
    println!("At 80×24 in true colour, with sound off; medians\n");
    println!(
        "| Screen | First text | Whole screen | Key to frame | Bytes a key | Bytes in 2 still seconds | Peak memory |"
    );
    println!("|---|---|---|---|---|---|---|");
    for ((subject, (terminal, _)), mut it) in subjects.iter().zip(&mut running).zip(samples) {
        let times = [&mut it.first_text, &mut it.first_screen, &mut it.key];
        let [text, screen, key] = times.map(|times| median(times).as_secs_f64() * 1000.0);
        let (name, bytes, still) =
            (subject.name, median(&mut it.bytes), drain(terminal, 200 * QUIET)?.1);
        let memory = terminal.memory("VmHWM");
        println!(
            "| {name} | {text:.1} ms | {screen:.1} ms | {key:.3} ms | {bytes} | {still} | {memory} |"
        );
    }
    Ok(())
}
