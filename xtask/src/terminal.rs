//! The game in a pseudo-terminal, and the screen that a player would see.

use std::ffi::OsStr;
use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::Screen;

pub const COLUMNS: u16 = 80;
pub const ROWS: u16 = 24;

/// Enough for a debug build on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);
/// The game puts these round any frame that is long enough to arrive in pieces.
const START_OF_FRAME: &[u8] = b"\x1b[?2026h";
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

pub struct Terminal {
    game: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    /// Each piece of output, and when it came.
    output: Receiver<(Instant, Vec<u8>)>,
    /// Held back, so that the screen never shows half a frame.
    unfinished: Vec<u8>,
    parser: vt100::Parser,
    _pty: Box<dyn MasterPty + Send>,
}

impl Terminal {
    pub fn open(
        binary: &Path,
        arguments: &[impl AsRef<OsStr>],
        home: &Path,
    ) -> anyhow::Result<Self> {
        let size = PtySize { rows: ROWS, cols: COLUMNS, ..PtySize::default() };
        let pty = native_pty_system().openpty(size)?;
        let mut command = CommandBuilder::new(binary);
        command.args(arguments);
        command.arg("--mute");
        command.env("VINDICATION_HOME", home);
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        command.env("LC_ALL", "C.UTF-8");
        command.env_remove("NO_COLOR");

        let (mut reader, keyboard) = (pty.master.try_clone_reader()?, pty.master.take_writer()?);
        let game = pty.slave.spawn_command(command)?;
        let (chunks, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut chunk)
                && chunks.send((Instant::now(), chunk[..length].to_vec())).is_ok()
            {}
        });
        let parser = vt100::Parser::new(ROWS, COLUMNS, 0);
        Ok(Self { game, keyboard, output, unfinished: Vec::new(), parser, _pty: pty.master })
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    pub fn press(&mut self, keys: &str) -> anyhow::Result<()> {
        self.keyboard.write_all(keys.as_bytes())?;
        Ok(self.keyboard.flush()?)
    }

    /// Takes the next piece of output, if it comes in time: when it came, and its size.
    pub fn read(&mut self, patience: Duration) -> anyhow::Result<Option<(Instant, usize)>> {
        let (came, chunk) = match self.output.recv_timeout(patience) {
            Ok(piece) => piece,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                self.parser.process(&self.unfinished);
                bail!("the game has ended:\n{}", self.screen().contents());
            }
        };
        self.unfinished.extend(&chunk);
        let last = |mark: &[u8]| self.unfinished.windows(mark.len()).rposition(|at| at == mark);
        let whole = match last(START_OF_FRAME) {
            Some(start) if Some(start) > last(END_OF_FRAME) => start,
            _ => self.unfinished.len(),
        };
        self.parser.process(self.unfinished.drain(..whole).as_slice());
        Ok(Some((came, chunk.len())))
    }

    /// Waits, and then brings the screen up to the last whole frame.
    pub fn read_until(&mut self, deadline: Instant) -> anyhow::Result<()> {
        while self.read(deadline.saturating_duration_since(Instant::now()))?.is_some() {}
        Ok(())
    }

    /// One figure of the system's account of the game's memory. Only Linux keeps one.
    pub fn memory(&self, field: &str) -> String {
        let kibibytes = || {
            let status = fs::read_to_string(format!("/proc/{}/status", self.game.process_id()?));
            let line = status.ok()?.lines().find(|line| line.starts_with(field))?.to_owned();
            line.split_whitespace().nth(1)?.parse::<f64>().ok()
        };
        kibibytes().map_or("unknown".into(), |size| format!("{:.2} MiB", size / 1024.0))
    }

    pub fn wait_until(
        &mut self,
        awaited: &str,
        has_come: impl Fn(&Screen) -> bool,
    ) -> anyhow::Result<()> {
        let began = Instant::now();
        while !has_come(self.screen()) {
            let screen = self.screen();
            ensure!(began.elapsed() < PATIENCE, "{awaited} never came:\n{}", screen.contents());
            self.read(PATIENCE)?;
        }
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.game.kill().ok();
        self.game.wait().ok();
    }
}
