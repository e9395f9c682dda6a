//! The README's animation, filmed from the real program as it shows a recording.

mod film;
mod glyphs;
mod remote;
mod shots;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use vindication_core::replay::{Recording, Timeline};
use vindication_pty::Terminal;

use crate::program::{Program, checkout};
use film::Film;

const FRAME: Duration = Duration::from_millis(80);
const TITLE_LASTS: Duration = Duration::from_millis(2400);
const MOST_BYTES: usize = 1_500_000;

#[derive(Args)]
pub struct Options {
    /// The recording to film; by default, a new walkthrough of the built-in world
    recording: Option<PathBuf>,
    #[command(flatten)]
    program: Program,
    /// Write here, instead of docs/demo.gif
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let (binary, home) = (options.program.find_or_build()?, tempfile::tempdir()?);
    let path = match &options.recording {
        Some(path) => std::path::absolute(path)?,
        None => walkthrough(&binary, &home.path().join("walkthroughs"))?,
    };
    let recording = Recording::read(&path, None).map_err(|fault| anyhow!("{fault}"))?;
    let mut timeline = Timeline::new(recording);
    if let Some(fault) = timeline.fault() {
        return Err(anyhow!("{} stops early: {fault}", path.display()));
    }
    let shots = shots::choose(&mut timeline);
    ensure!(!shots.is_empty(), "{} has no dialogue and no game to show", path.display());

    let mut film = Film::default();
    let mut title = Terminal::open(&binary, &[] as &[&str], home.path())?;
    title.wait_until("the title screen", |screen| screen.contents().contains('▄'))?;
    roll(&mut film, &mut title, TITLE_LASTS)?;
    drop(title);

    let mut viewer = Terminal::open(&binary, &[Path::new("replay"), &path], home.path())?;
    for shot in &shots {
        println!("Filming {}", shot.subject);
        remote::play_from(&mut viewer, &mut timeline, shot.start, shot.speed)?;
        roll(&mut film, &mut viewer, shot.lasts)?;
    }

    let bytes = film.encode()?;
    ensure!(bytes.len() <= MOST_BYTES, "{} bytes is too much for a README", bytes.len());
    let out = options.out.clone().unwrap_or_else(|| checkout().join("docs/demo.gif"));
    fs::write(&out, &bytes).with_context(|| format!("could not write {}", out.display()))?;
    println!("{}: {:.1?}, {} kB", out.display(), film.length(), bytes.len() / 1000);
    Ok(())
}

/// Has the bots play to every ending, and returns the first recording by name.
fn walkthrough(binary: &Path, folder: &Path) -> anyhow::Result<PathBuf> {
    let check = Command::new(binary).args(["check", "--walkthroughs"]).arg(folder).status();
    ensure!(check.context("could not run the game")?.success(), "the bots could not finish");
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    paths.min().context("the bots wrote no recording")
}

fn roll(film: &mut Film, terminal: &mut Terminal, length: Duration) -> anyhow::Result<()> {
    let began = Instant::now();
    for frame in 0..length.div_duration_f32(FRAME) as u32 {
        terminal.read_until(began + FRAME * frame)?;
        film.add(terminal.screen(), FRAME);
    }
    Ok(())
}
