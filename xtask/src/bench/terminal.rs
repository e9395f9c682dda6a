//! The real program in a pseudo-terminal: its first frame, its answer to a key, and its memory.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Context;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use super::median_ms;
use crate::program::Program;

const QUIET: Duration = Duration::from_millis(20);
const PATIENCE: Duration = Duration::from_secs(10);

struct Running {
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    /// When each piece of output came, and the piece.
    output: Receiver<(Instant, Vec<u8>)>,
    _kept: (Box<dyn MasterPty + Send>, tempfile::TempDir),
}

impl Running {
    /// A first launch, at 80×24, that has shown `sign`.
    fn start(program: &Path, arguments: &[&str], sign: &str) -> anyhow::Result<Self> {
        let (home, pty) =
            (tempfile::tempdir()?, portable_pty::native_pty_system().openpty(PtySize::default())?);
        let mut command = CommandBuilder::new(program);
        command.args([arguments, &["--mute"]].concat());
        command.env("VINDICATION_HOME", home.path());
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        let (child, keys) = (pty.slave.spawn_command(command)?, pty.master.take_writer()?);
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader()?, mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send((Instant::now(), bytes[..count].to_vec())).ok();
            }
        });
        let running = Self { child, keys, output, _kept: (pty.master, home) };
        let mut terminal = vt100::Parser::default();
        while !terminal.screen().contents().contains(sign) {
            terminal.process(&running.output.recv_timeout(PATIENCE).context("no first frame")?.1);
        }
        Ok(running)
    }

    /// The bytes that come until there is a pause of `quiet`.
    fn drain(&self, quiet: Duration) -> usize {
        std::iter::from_fn(|| self.output.recv_timeout(quiet).ok())
            .map(|(_, bytes)| bytes.len())
            .sum()
    }

    /// The median time to the answer, and the median size of it, for Down and Up in turn.
    fn press_keys(&mut self) -> anyhow::Result<(Duration, usize)> {
        let (mut times, mut sizes) = (Vec::new(), Vec::new());
        for key in [b"\x1b[A", b"\x1b[B"].iter().cycle().take(200) {
            let sent = Instant::now();
            self.keys.write_all(*key)?;
            let (came, bytes) =
                self.output.recv_timeout(PATIENCE).context("a key had no answer")?;
            times.push(came - sent);
            sizes.push(bytes.len() + self.drain(QUIET));
        }
        times.sort();
        sizes.sort();
        Ok((times[100], sizes[100]))
    }

    /// Only Linux tells.
    fn peak_memory(&self) -> Option<String> {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.child.process_id()?)).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(format!("{:.1} MiB", line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.keys.write_all(b"\x03").ok();
        self.child.wait().ok();
    }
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
        let mut launched = Vec::new();
        let first = median_ms(11, || {
            Running::start(&program, arguments, sign).map(|one| launched.push(one))
        })?;
        let mut running = launched.swap_remove(0);
        drop(launched);
        running.keys.write_all(opening.as_bytes())?;
        running.drain(20 * QUIET);
        let (time, bytes) = running.press_keys()?;
        let (time, still) = (time.as_secs_f64() * 1000.0, running.drain(100 * QUIET));
        let memory = running.peak_memory().unwrap_or("unknown".into());
        println!("| {name} | {first:.1} ms | {time:.2} ms | {bytes} | {still} | {memory} |");
    }
    Ok(())
}
