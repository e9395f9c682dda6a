//! Writes `crates/tui/hot-code.txt`: the functions that the game runs for a cursor key, and then
//! those that it runs to show its first screen, as Valgrind sees them. `build.rs` there says why.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use vindication_pty::Terminal;

use crate::bench::subjects::{GAME, Subject};
use crate::program::{build_with_names, checkout};

const SETTLING: Duration = Duration::from_millis(500);
const KEYS: usize = 4;

/// The Rust functions that a log shows being called, in the order of their first calls.
fn functions_in(log: &str) -> Vec<String> {
    let calls = log.lines().filter_map(|line| line.split_once("> ")?.1.split(['(', '\'']).next());
    let mut seen = BTreeSet::new();
    let is_new = |name: &&str| {
        ["_ZN", "_R"].iter().any(|it| name.starts_with(it)) && seen.insert(name.to_string())
    };
    calls.filter(is_new).map(str::to_owned).collect()
}

/// The functions of its start, and those of its keys.
fn trace(program: &Path, subject: &Subject) -> anyhow::Result<(Vec<String>, Vec<String>)> {
    let home = tempfile::tempdir()?;
    let log = home.path().join("calls.log");
    let mut arguments = vec![
        "--tool=callgrind".into(),
        "--callgrind-out-file=/dev/null".into(),
        "--demangle=no".into(),
        // Logs every call.
        "--ct-verbose=1".into(),
        format!("--log-file={}", log.display()),
        program.display().to_string(),
    ];
    arguments.extend(subject.arguments.iter().map(|it| it.to_string()));
    let mut terminal = Terminal::open(Path::new("valgrind"), &arguments, home.path())
        .context("could not run valgrind")?;
    terminal.wait_until("the first screen", |screen| screen.contents().contains(subject.sign))?;
    let press = |terminal: &mut Terminal, keys: &str| {
        terminal.press(keys)?;
        settle(terminal, &log)
    };
    press(&mut terminal, "")?;
    let started = press(&mut terminal, subject.opening)?;
    for nth in 0..KEYS {
        let key = (subject.key)(nth, terminal.screen()).context("there is no key to press")?;
        press(&mut terminal, key)?;
    }
    let log = fs::read_to_string(log)?;
    let (start, keys) = log.split_at(started.try_into()?);
    Ok((functions_in(start), functions_in(keys)))
}

/// Waits until the log has stopped growing, and gives its length.
fn settle(terminal: &mut Terminal, log: &Path) -> anyhow::Result<u64> {
    loop {
        let length = fs::metadata(log)?.len();
        terminal.read_until(Instant::now() + SETTLING)?;
        if fs::metadata(log)?.len() == length {
            return Ok(length);
        }
    }
}

pub fn run() -> anyhow::Result<()> {
    let program = build_with_names()?;
    let traces = GAME.iter().map(|subject| trace(&program, subject));
    let (starts, keys): (Vec<_>, Vec<_>) = traces.collect::<anyhow::Result<_>>()?;
    // The sooner a path is listed, the more of it runs in a line. Those with least time to spare lead.
    let [title, board, map, whole, jump] = [0, 1, 2, 3, 4];
    let keys = [map, whole, board, title, jump].map(|it| &keys[it]);
    let starts = [board, title, map].map(|it| &starts[it]);
    let compiler = Command::new("rustc").arg("--version").output()?.stdout;
    let (mut text, mut listed) = (format!("# {}", String::from_utf8(compiler)?), BTreeSet::new());
    for name in keys.into_iter().chain(starts).flatten() {
        if listed.insert(name) {
            text.extend([name, "\n"]);
        }
    }
    ensure!(!listed.is_empty(), "the logs name no function of the game");
    let path = checkout().join("crates/tui/hot-code.txt");
    fs::write(&path, text)?;
    println!("Listed {} functions in {}", listed.len(), path.display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rust_function_is_taken_from_a_log_at_its_first_call() {
        let log = "==1== Callgrind\n> _ZN4draw(0x0, ...) [game / 0x1]\n  .> malloc(0x8, ...) [libc]\n\
                   .  .> _RNvC3std'2(0x0, ...) [game / 0x2]\n> _ZN4draw(0x0, ...) [game / 0x1]\n";
        assert_eq!(functions_in(log), ["_ZN4draw", "_RNvC3std"]);
    }
}
