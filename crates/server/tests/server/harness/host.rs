//! The server as a process of its own, with its data in a temporary folder. If
//! `VINDICATION_TEST_POSTGRES` has a URL, it gets a database of its own there.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tempfile::TempDir;

pub struct Host {
    process: Child,
    folder: TempDir,
    flags: String,
    /// That of its database.
    pub url: String,
    pub port: u16,
    web: String,
    pub host_key: String,
}

pub fn postgres() -> Option<String> {
    std::env::var("VINDICATION_TEST_POSTGRES").ok()
}

pub async fn connect(url: &str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(url).await.unwrap()
}

/// On a thread of its own, so that starting a host need not be awaited.
fn new_database(url: String) -> String {
    let name = format!("town_{}", getrandom::u64().unwrap());
    let own = url.replacen("/postgres?", &format!("/{name}?"), 1);
    let create = async move {
        connect(&url).await.execute(AssertSqlSafe(format!("CREATE DATABASE {name}"))).await
    };
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    std::thread::spawn(move || runtime().block_on(create)).join().unwrap().unwrap();
    own
}

fn command(folder: &TempDir, url: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vindication-server"));
    command.env_clear().env("VINDICATION_DATA", folder.path().join("data"));
    command.envs(url.starts_with("postgres").then_some(("VINDICATION_DATABASE", url)));
    command
}

fn launch(folder: &TempDir, url: &str, flags: &str) -> (Child, u16, String, String) {
    let log = File::options().create(true).append(true).open(folder.path().join("log")).unwrap();
    let mut command = command(folder, url);
    command.args(["--ssh", "127.0.0.1:0", "--web", "127.0.0.1:0"]);
    command.args(flags.split(' ')).stdout(Stdio::piped()).stderr(log);
    let mut process = command.spawn().unwrap();
    let lines = BufReader::new(process.stdout.take().unwrap()).lines();
    let ready = lines.take(5).map(Result::unwrap).collect::<Vec<_>>().join("\n");
    let after = |mark| {
        let word = ready.split_once(mark).and_then(|(_, rest)| rest.split_whitespace().next());
        let log = || std::fs::read_to_string(folder.path().join("log")).unwrap();
        word.unwrap_or_else(|| panic!("the server did not start: {}", log())).to_owned()
    };
    (process, after("ssh -t -p ").parse().unwrap(), after("http://"), after("Host key: "))
}

impl Host {
    pub fn start() -> Self {
        Self::limiting(0)
    }

    pub fn limiting(per_address: usize) -> Self {
        Self::with_flags(&format!("--per-address {per_address}"))
    }

    pub fn with_flags(flags: &str) -> Self {
        Self::new(postgres().map(new_database), flags)
    }

    pub fn on_sqlite() -> Self {
        Self::new(None, "--per-address 0")
    }

    /// `None` on SQLite, which has only one.
    pub fn another_node(&self) -> Option<Self> {
        self.url.starts_with("postgres").then(|| Self::new(Some(self.url.clone()), &self.flags))
    }

    fn new(url: Option<String>, flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let url =
            url.unwrap_or(format!("sqlite:{}/data/vindication.sqlite", folder.path().display()));
        let (process, port, web, host_key) = launch(&folder, &url, flags);
        Self { process, folder, flags: flags.into(), url, port, web, host_key }
    }

    pub async fn database(&self) -> AnyConnection {
        connect(&self.url).await
    }

    pub fn database_name(&self) -> &str {
        self.url.split('?').next().unwrap().rsplit('/').next().unwrap()
    }

    #[allow(dead_code, reason = "the benchmark uses it")]
    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Sends SIGTERM, and does not wait.
    #[cfg(unix)]
    pub fn terminate(&self) {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.process), Signal::TERM).unwrap();
    }

    pub fn kill(&mut self) {
        self.process.kill().unwrap();
    }

    /// Starts it again, once it has ended. Returns whether it ended well.
    pub fn start_again(&mut self) -> bool {
        let ended = self.process.wait().unwrap();
        (self.process, self.port, self.web, self.host_key) =
            launch(&self.folder, &self.url, &self.flags);
        ended.success()
    }

    /// Runs the program a second time, on the same data.
    pub fn run(&self, arguments: &[&str]) -> Output {
        command(&self.folder, &self.url).args(arguments).output().unwrap()
    }

    /// The head of the reply, and what is left to read. `headers` are whole lines.
    pub fn request(&self, path: &str, headers: &str) -> (String, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.web).unwrap();
        let close = if headers.contains("Upgrade") { "" } else { "Connection: close\r\n" };
        write!(stream, "GET {path} HTTP/1.1\r\nHost: game.test\r\n{close}{headers}\r\n").unwrap();
        let mut reply = BufReader::new(stream);
        let lines = reply.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        (lines.collect::<Vec<_>>().join("\n"), reply)
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        let ((head, mut rest), mut body) = (self.request(path, ""), Vec::new());
        rest.read_to_end(&mut body).unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), String::from_utf8_lossy(&body).into())
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.get(path).1).unwrap()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
