//! The game in a pseudo-terminal, and the screen that a player would see.

use std::ffi::OsStr;
use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
pub use portable_pty::CommandBuilder;
use portable_pty::{Child, MasterPty, PtySize, native_pty_system};
use vt100::Screen;

pub const COLUMNS: u16 = 80;
pub const ROWS: u16 = 24;

/// Enough for a debug build on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(120);
/// The game puts these round any frame that is long enough to arrive in pieces.
const START_OF_FRAME: &[u8] = b"\x1b[?2026h";
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

/// The game with its files in `home`, in true colour and with sound off.
pub fn game(binary: &Path, arguments: &[impl AsRef<OsStr>], home: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(binary);
    command.args(arguments);
    command.arg("--mute");
    command.env("VINDICATION_HOME", home);
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command.env("LC_ALL", "C.UTF-8");
    command.env_remove("NO_COLOR");
    command
}

/// It answers no query.
pub struct Terminal {
    /// Just before the program was started.
    pub began: Instant,
    game: Box<dyn Child + Send + Sync>,
    /// `None` once it is closed.
    window: Option<(Box<dyn MasterPty + Send>, Box<dyn Write + Send>)>,
    /// Each piece of output, and when it came.
    output: Receiver<(Instant, Vec<u8>)>,
    stops_reading: Arc<AtomicBool>,
    bytes: Vec<u8>,
    /// How many of `bytes` are on the screen, which never shows half a frame.
    shown: usize,
    parser: vt100::Parser,
    first_modes: String,
}

/// The line discipline, where there is one.
fn modes_of(_window: &dyn MasterPty) -> String {
    #[cfg(unix)]
    return format!("{:?}", _window.get_termios());
    #[cfg(not(unix))]
    String::new()
}

impl Terminal {
    pub fn open(
        binary: &Path,
        arguments: &[impl AsRef<OsStr>],
        home: &Path,
    ) -> anyhow::Result<Self> {
        Self::spawn(game(binary, arguments, home))
    }

    pub fn spawn(command: CommandBuilder) -> anyhow::Result<Self> {
        let size = PtySize { rows: ROWS, cols: COLUMNS, ..PtySize::default() };
        let pty = native_pty_system().openpty(size)?;
        let (mut reader, keyboard) = (pty.master.try_clone_reader()?, pty.master.take_writer()?);
        let first_modes = modes_of(&*pty.master);
        let ((chunks, output), stops_reading) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let stops = Arc::clone(&stops_reading);
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut chunk)
                && !stops.load(Ordering::SeqCst)
                && chunks.send((Instant::now(), chunk[..length].to_vec())).is_ok()
            {}
            // Whoever waits for this thread may count on its handle being closed.
            drop(reader);
        });
        let began = Instant::now();
        let game = pty.slave.spawn_command(command)?;
        let (window, parser) = (Some((pty.master, keyboard)), vt100::Parser::new(ROWS, COLUMNS, 0));
        Ok(Self {
            began,
            game,
            window,
            output,
            stops_reading,
            bytes: Vec::new(),
            shown: 0,
            parser,
            first_modes,
        })
    }

    /// All the output that has been read.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn process_id(&self) -> Option<u32> {
        self.game.process_id()
    }

    /// `None` while it runs.
    pub fn exit_status(&mut self) -> Option<u32> {
        Some(self.game.try_wait().ok()??.exit_code())
    }

    /// Whether the line discipline is as it was before the game began.
    pub fn has_first_modes(&self) -> bool {
        self.window.as_ref().is_some_and(|(window, _)| modes_of(&**window) == self.first_modes)
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> anyhow::Result<()> {
        // The emulator only ever grows, since a frame of the old size may be on its way.
        let (tall, wide) = self.screen().size();
        self.parser = vt100::Parser::new(tall.max(rows), wide.max(cols), 0);
        self.window.as_ref().context("closed")?.0.resize(PtySize {
            rows,
            cols,
            ..PtySize::default()
        })
    }

    /// Takes no more output, as a frozen link does. `key` must make the game write once more.
    pub fn stop_reading(&mut self, key: &str) -> anyhow::Result<()> {
        self.stops_reading.store(true, Ordering::SeqCst);
        self.press(key)?;
        while self.output.recv_timeout(PATIENCE).is_ok() {}
        Ok(())
    }

    /// Closes the window. `key` must make the game write once more.
    pub fn close(&mut self, key: &str) -> anyhow::Result<()> {
        self.stop_reading(key).map(|()| self.window = None)
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    pub fn press(&mut self, keys: &str) -> anyhow::Result<()> {
        let (_, keyboard) = self.window.as_mut().context("the window is closed")?;
        keyboard.write_all(keys.as_bytes())?;
        Ok(keyboard.flush()?)
    }

    /// Takes the next piece of output, if it comes in time: when it came, and its size.
    pub fn read(&mut self, patience: Duration) -> anyhow::Result<Option<(Instant, usize)>> {
        let (came, chunk) = match self.output.recv_timeout(patience) {
            Ok(piece) => piece,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                self.show(self.bytes.len());
                bail!("the game has ended:\n{}", self.screen().contents());
            }
        };
        self.bytes.extend(&chunk);
        let unshown = &self.bytes[self.shown..];
        let last = |mark: &[u8]| unshown.windows(mark.len()).rposition(|at| at == mark);
        let whole = match last(START_OF_FRAME) {
            Some(start) if Some(start) > last(END_OF_FRAME) => start,
            _ => unshown.len(),
        };
        self.show(self.shown + whole);
        Ok(Some((came, chunk.len())))
    }

    fn show(&mut self, until: usize) {
        self.parser.process(&self.bytes[self.shown..until]);
        self.shown = until;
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
        if self.exit_status().is_none() {
            self.game.kill().ok();
            self.game.wait().ok();
        }
    }
}
