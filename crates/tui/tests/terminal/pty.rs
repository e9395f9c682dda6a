use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use rustix::process::{Pid, Signal, kill_process};

const PROGRAM: &str = env!("CARGO_BIN_EXE_vindication");
/// Only so that a failing test ends. Nothing here measures speed.
const PATIENCE: Duration = Duration::from_secs(60);

/// A folder for a player's files, with the starter world in `ferry`.
pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        assert!(home.run(&["new", "ferry"]).status.success());
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Ada's save, or null while there is none.
    pub fn save(&self) -> serde_json::Value {
        let text = std::fs::read_to_string(self.path("saves/Ada.json"));
        text.map(|text| serde_json::from_str(&text).unwrap()).unwrap_or_default()
    }

    /// Runs the program with no terminal.
    pub fn run(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new(PROGRAM);
        command.args(arguments).current_dir(&self.0).env("VINDICATION_HOME", self.0.path());
        command.output().unwrap()
    }

    pub fn open(&self, arguments: &[&str]) -> Session {
        self.open_with(arguments, |_| {})
    }

    pub fn open_with(
        &self,
        arguments: &[&str],
        adjust: impl FnOnce(&mut CommandBuilder),
    ) -> Session {
        let pty = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(PROGRAM);
        command.args([arguments, &["--mute"]].concat());
        command.cwd(self.0.path());
        command.env("VINDICATION_HOME", self.0.path());
        command.env("VINDICATION_CRASH", "1");
        command.env("RUST_BACKTRACE", "0");
        command.env("TERM", "xterm-256color");
        adjust(&mut command);
        let modes = format!("{:?}", pty.master.get_termios());
        let child = pty.slave.spawn_command(command).unwrap();
        let (shown, closing) =
            (Arc::new(Mutex::new(Shown::default())), Arc::new(AtomicBool::new(false)));
        let (mut reader, seen, stop) =
            (pty.master.try_clone_reader().unwrap(), shown.clone(), closing.clone());
        // This terminal answers no query.
        let reading = std::thread::spawn(move || {
            let mut bytes = [0; 16384];
            while let (Ok(count @ 1..), false) =
                (reader.read(&mut bytes), stop.load(Ordering::SeqCst))
            {
                let mut seen = seen.lock().unwrap();
                seen.terminal.process(&bytes[..count]);
                seen.bytes.extend(&bytes[..count]);
                let last = |mark: &[u8]| seen.bytes.windows(mark.len()).rposition(|at| at == mark);
                if last(b"?2026h") <= last(b"?2026l") {
                    seen.text = seen.terminal.screen().contents();
                }
            }
        });
        let keys = pty.master.take_writer().unwrap();
        Session { child, window: Some((pty.master, keys, reading)), shown, closing, modes }
    }
}

#[derive(Default)]
struct Shown {
    terminal: vt100::Parser,
    bytes: Vec<u8>,
    /// The screen after the last whole frame.
    text: String,
}

type Window = (Box<dyn MasterPty + Send>, Box<dyn Write + Send>, JoinHandle<()>);

pub struct Session {
    child: Box<dyn Child + Send + Sync>,
    window: Option<Window>,
    shown: Arc<Mutex<Shown>>,
    closing: Arc<AtomicBool>,
    /// The line discipline before the program began.
    modes: String,
}

/// Whether `holds` came true in time.
pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while !holds() {
        if began.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(3));
    }
    true
}

impl Session {
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.window.as_mut().unwrap().1.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn text(&self) -> String {
        self.shown.lock().unwrap().text.clone()
    }

    pub fn bytes(&self) -> String {
        String::from_utf8_lossy(&self.shown.lock().unwrap().bytes).into_owned()
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        assert!(eventually(|| self.text().contains(words)), "no {words:?} on:\n{}", self.text());
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        // The emulator only ever grows, since a frame of the old size may be on its way.
        let mut shown = self.shown.lock().unwrap();
        let (tall, wide) = shown.terminal.screen().size();
        shown.terminal = vt100::Parser::new(tall.max(rows), wide.max(cols), 0);
        drop(shown);
        self.window
            .as_ref()
            .unwrap()
            .0
            .resize(PtySize { rows, cols, ..PtySize::default() })
            .unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal)
            .unwrap();
        self
    }

    pub fn is_stopped(&self) -> bool {
        let id = Pid::from_raw(self.child.process_id().unwrap() as i32);
        let options = rustix::process::WaitOptions::UNTRACED | rustix::process::WaitOptions::NOHANG;
        rustix::process::waitpid(id, options).unwrap().is_some_and(|(_, status)| status.stopped())
    }

    /// Closes the window. `key` must make the program write, which lets the reader go.
    pub fn close_window(&mut self, key: &str) -> &mut Self {
        self.closing.store(true, Ordering::SeqCst);
        self.keys(key);
        self.window.take().unwrap().2.join().unwrap();
        self
    }

    pub fn exit_status(&mut self) -> u32 {
        assert!(
            eventually(|| self.child.try_wait().unwrap().is_some()),
            "still running:\n{}",
            self.text()
        );
        self.child.wait().unwrap().exit_code()
    }

    /// Asserts that every mode that the program set is as it was.
    #[track_caller]
    pub fn is_restored(&mut self) -> &mut Self {
        let pairs = [
            ("?1049h", "?1049l"),
            ("?25l", "?25h"),
            ("?7l", "?7h"),
            ("?1003h", "?1003l"),
            ("?1006h", "?1006l"),
            ("?1004h", "?1004l"),
            ("?2004h", "?2004l"),
            (">15u", "<1u"),
        ];
        let undone = |bytes: &str, (set, unset): (&str, &str)| {
            bytes.rfind(set).is_some_and(|at| bytes[at..].contains(unset))
        };
        assert!(eventually(|| pairs.iter().all(|&pair| undone(&self.bytes(), pair))));
        assert!(eventually(
            || format!("{:?}", self.window.as_ref().unwrap().0.get_termios()) == self.modes
        ));
        self
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal(Signal::KILL).exit_status();
        }
    }
}
