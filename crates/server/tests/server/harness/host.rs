//! The server as a process of its own, with its data in a temporary folder.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Host {
    process: Child,
    folder: TempDir,
    per_address: usize,
    pub port: u16,
    web: String,
}

fn command(folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vindication-server"));
    command.env_clear().env("VINDICATION_DATA", folder.path().join("data"));
    command
}

fn launch(folder: &TempDir, per_address: usize) -> (Child, u16, String) {
    let log = File::options().create(true).append(true).open(folder.path().join("log")).unwrap();
    let mut command = command(folder);
    command.args(["--ssh", "127.0.0.1:0", "--web", "127.0.0.1:0", "--per-address"]);
    command.arg(per_address.to_string()).stdout(Stdio::piped()).stderr(log);
    let mut process = command.spawn().unwrap();
    let lines = BufReader::new(process.stdout.take().unwrap()).lines();
    let ready = lines.take(5).map(Result::unwrap).collect::<Vec<_>>().join("\n");
    let after = |mark| Some(ready.split_once(mark)?.1.split_whitespace().next()?.to_owned());
    let (port, web) =
        after("ssh -t -p ").zip(after("http://")).expect("the server says how to join");
    (process, port.parse().unwrap(), web)
}

impl Host {
    pub fn start() -> Self {
        Self::limiting(0)
    }

    pub fn limiting(per_address: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (process, port, web) = launch(&folder, per_address);
        Self { process, folder, per_address, port, web }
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
        (self.process, self.port, self.web) = launch(&self.folder, self.per_address);
        ended.success()
    }

    /// Runs the program a second time, on the same data.
    pub fn run(&self, arguments: &[&str]) -> Output {
        command(&self.folder).args(arguments).output().unwrap()
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.web).unwrap(), String::new());
        stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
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
