use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use vindication_pty::{CommandBuilder, PATIENCE, Terminal};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_vindication");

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

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// Null while there is no such file.
    pub fn json(&self, name: &str) -> serde_json::Value {
        let text = std::fs::read_to_string(self.path(name));
        text.map(|text| serde_json::from_str(&text).unwrap()).unwrap_or_default()
    }

    /// Ada's save, or null while there is none.
    pub fn save(&self) -> serde_json::Value {
        self.json("saves/Ada.json")
    }

    /// The program, with no terminal.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(arguments).current_dir(&self.0).env("VINDICATION_HOME", self.0.path());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    pub fn open(&self, arguments: &[&str]) -> Session {
        self.open_with(arguments, |_| {})
    }

    pub fn open_with(
        &self,
        arguments: &[&str],
        adjust: impl FnOnce(&mut CommandBuilder),
    ) -> Session {
        let mut command = vindication_pty::game(PROGRAM.as_ref(), arguments, self.0.path());
        command.cwd(self.0.path());
        command.env("VINDICATION_CRASH", "1");
        command.env("RUST_BACKTRACE", "0");
        command.env_remove("COLORTERM");
        adjust(&mut command);
        Session(Terminal::spawn(command).unwrap())
    }

    /// Runs a shell's script, in which `"$@"` is the game with these arguments.
    pub fn open_in_shell(&self, script: &str, arguments: &[&str]) -> Session {
        self.open_with(arguments, |command| {
            command.get_argv_mut().splice(..0, ["bash", "-c", script, "bash"].map(Into::into));
        })
    }
}

/// A [`Terminal`] whose every fault fails the test.
pub struct Session(pub Terminal);

/// Whether `holds` came true in time. Nothing here measures speed.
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
        self.0.press(keys).unwrap();
        self
    }

    /// Takes the output so far. A game that has ended still has its last words.
    fn caught_up(&mut self) -> &Terminal {
        self.0.read_until(Instant::now()).ok();
        &self.0
    }

    pub fn text(&mut self) -> String {
        self.caught_up().screen().contents()
    }

    pub fn bytes(&mut self) -> String {
        String::from_utf8_lossy(self.caught_up().bytes()).into_owned()
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        assert!(eventually(|| self.text().contains(words)), "no {words:?} on:\n{}", self.text());
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.0.resize(columns, rows).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.0.process_id().unwrap() as i32).unwrap(), signal).unwrap();
        self
    }

    pub fn exit_status(&mut self) -> u32 {
        assert!(eventually(|| self.0.exit_status().is_some()), "still running:\n{}", self.text());
        self.0.exit_status().unwrap()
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
        assert!(eventually(|| self.0.has_first_modes()));
        self
    }
}
