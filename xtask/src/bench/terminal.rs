//! The real program in a pseudo-terminal, side by side with NetHack: the first text, the answer to
//! a cursor key, and memory. The programs take turns, so that a busy moment slows them all.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Context;
use tempfile::TempDir;
use vindication_pty::Terminal;

use super::nethack;
use super::subjects::{GAME, Subject};
use crate::program::Program;

const QUIET: Duration = Duration::from_millis(10);
const PATIENCE: Duration = Duration::from_secs(10);
const LAUNCHES: usize = 101;
const KEYS: usize = 400;

type Open<'a> = &'a dyn Fn(&Subject, &Path) -> anyhow::Result<Terminal>;

#[derive(Default)]
struct Samples {
    first_text: Vec<Duration>,
    /// Until the sign of the first screen, and until the last of its pictures.
    sign: Vec<Duration>,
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

/// One subject being timed.
struct Trial<'a> {
    subject: &'a Subject,
    open: Open<'a>,
    running: Option<(Terminal, TempDir)>,
    samples: Samples,
}

impl Trial<'_> {
    fn launch(&mut self) -> anyhow::Result<&mut Terminal> {
        self.running = None;
        let (home, samples) = (tempfile::tempdir()?, &mut self.samples);
        let mut terminal = (self.open)(self.subject, home.path())?;
        let mut came = None;
        while !terminal.screen().contents().contains(self.subject.sign) {
            let (time, _) = terminal.read(PATIENCE)?.context("nothing came")?;
            let has_text = terminal.screen().contents().contains(char::is_alphabetic);
            samples.first_text.extend((has_text && came.is_none()).then(|| time - terminal.began));
            came = has_text.then_some(time);
        }
        samples.sign.extend(came.map(|time| time - terminal.began));
        let last = drain(&mut terminal, 3 * QUIET)?.0.or(came);
        samples.first_screen.extend(last.map(|time| time - terminal.began));
        Ok(&mut self.running.insert((terminal, home)).0)
    }

    /// Starts it afresh, and goes to where the keys are pressed.
    fn prepare(&mut self) -> anyhow::Result<()> {
        let (opening, terminal) = (self.subject.opening, self.launch()?);
        terminal.press(opening)?;
        drain(terminal, 50 * QUIET).map(drop)
    }

    /// Times a key until the last byte of its answer.
    fn press(&mut self, nth: usize) -> anyhow::Result<()> {
        let (terminal, _) = self.running.as_mut().context("it is not running")?;
        let Some(key) = (self.subject.key)(nth, terminal.screen()) else { return self.prepare() };
        let sent = Instant::now();
        terminal.press(key)?;
        let (first, size) = terminal.read(PATIENCE)?.context("a key had no answer")?;
        let (last, more) = drain(terminal, QUIET)?;
        self.samples.key.push(last.unwrap_or(first) - sent);
        self.samples.bytes.push(size + more);
        Ok(())
    }

    /// In milliseconds, and in the order of the table.
    fn medians(&mut self) -> [f64; 4] {
        let Samples { first_text, sign, first_screen, key, .. } = &mut self.samples;
        [first_text, sign, first_screen, key].map(|times| median(times).as_secs_f64() * 1000.0)
    }

    /// With each time also as a share of that in `measure`.
    fn row(&mut self, measure: Option<[f64; 4]>) -> anyhow::Result<String> {
        let times = self.medians();
        let [text, words, screen, key] = [(0, 2), (1, 1), (2, 1), (3, 3)].map(|(nth, digits)| {
            let share = measure.map(|it| format!(" ({:.2}×)", times[nth] / it[nth]));
            format!("{:.digits$} ms{}", times[nth], share.unwrap_or_default())
        });
        let (terminal, _) = self.running.as_mut().context("it is not running")?;
        let (still, memory) = (drain(terminal, 200 * QUIET)?.1, terminal.memory("VmHWM"));
        let (name, bytes) = (self.subject.name, median(&mut self.samples.bytes));
        Ok(format!(
            "| {name} | {text} | {words} | {screen} | {key} | {bytes} | {still} | {memory} |"
        ))
    }
}

pub fn run(program: &Program) -> anyhow::Result<()> {
    let program = program.find_or_build()?;
    let game: Open = &|subject, home| Terminal::open(&program, subject.arguments, home);
    let peer: Open = &|_, home| nethack::open(home);
    let peers: &[Subject] = match nethack::is_installed() {
        true => &[nethack::WALKING, nethack::LOOKING],
        false => {
            println!("For NetHack's rows, install Debian's package nethack-console.\n");
            &[]
        }
    };
    let all = GAME.iter().map(|it| (it, game)).chain(peers.iter().map(|it| (it, peer)));
    let trial =
        |(subject, open)| Trial { subject, open, running: None, samples: Samples::default() };
    let mut trials: Vec<_> = all.map(trial).collect();
    for _ in 1..LAUNCHES {
        trials.iter_mut().try_for_each(|trial| trial.launch().map(drop))?;
    }
    trials.iter_mut().try_for_each(Trial::prepare)?;
    for nth in 0..KEYS {
        trials.iter_mut().try_for_each(|trial| trial.press(nth))?;
    }
    println!("At 80×24 in true colour, with sound off; medians, and their shares of NetHack's\n");
    println!(
        "| Screen | First text | The screen's words | With its pictures | Key to frame | Bytes a key | Bytes in 2 still seconds | Peak memory |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let measure = trials.get_mut(GAME.len()).map(Trial::medians);
    for (nth, trial) in trials.iter_mut().enumerate() {
        println!("{}", trial.row(measure.filter(|_| nth < GAME.len()))?);
    }
    Ok(())
}
