//! Writes `crates/tui/hot-code.txt`: the functions that the game runs for a cursor key, for its
//! first screen, and in the campaign, as Valgrind sees them. `build.rs` there says why.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use vindication_pty::{PATIENCE, Terminal};

use crate::bench::sittings::{Open, fidget, hard_duel, open_town};
use crate::bench::subjects::{GAME, Subject};
use crate::program::{build_with_names, checkout};

const SETTLING: Duration = Duration::from_millis(500);
const KEYS: usize = 4;
const FIDGETS: usize = 1000;
const CTRL_C: &str = "\x03";

fn is_rust(name: &str) -> bool {
    ["_ZN", "_R"].iter().any(|it| name.starts_with(it))
}

/// The Rust functions that a log shows being called, in the order of their first calls.
fn functions_in(log: &str) -> Vec<String> {
    let calls = log.lines().filter_map(|line| line.split_once("> ")?.1.split(['(', '\'']).next());
    let mut seen = BTreeSet::new();
    calls.filter(|name| is_rust(name) && seen.insert(*name)).map(str::to_owned).collect()
}

/// The Rust functions in one of Callgrind's profiles.
fn functions_of(profile: &str) -> BTreeSet<String> {
    let names = profile.lines().filter_map(|line| line.strip_prefix("fn=")?.split('\'').next());
    names.filter(|name| is_rust(name)).map(str::to_owned).collect()
}

fn callgrind(options: &[String], command: &[&str], home: &Path) -> anyhow::Result<Terminal> {
    let mut arguments = vec!["--tool=callgrind", "--demangle=no", "--quiet"];
    arguments.extend(options.iter().map(String::as_str).chain(command.iter().copied()));
    Terminal::open(Path::new("valgrind"), &arguments, home).context("could not run valgrind")
}

/// The functions of its start, and those of its keys.
fn trace(program: &str, subject: &Subject) -> anyhow::Result<(Vec<String>, Vec<String>)> {
    let home = tempfile::tempdir()?;
    let log = home.path().join("calls.log");
    let options = [
        "--callgrind-out-file=/dev/null".into(),
        // Logs every call.
        "--ct-verbose=1".into(),
        format!("--log-file={}", log.display()),
    ];
    let mut terminal = callgrind(&options, &[&[program], subject.arguments].concat(), home.path())?;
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

/// The functions of a sitting, in no order: it makes too many calls to log.
fn profile(
    program: &str,
    sitting: fn(Open, &Path) -> anyhow::Result<Terminal>,
) -> anyhow::Result<Vec<String>> {
    let home = tempfile::tempdir()?;
    let file = home.path().join("profile");
    let options =
        [format!("--callgrind-out-file={}", file.display()), "--compress-strings=no".into()];
    let mut terminal = sitting(&|home| callgrind(&options, &[program], home), home.path())?;
    terminal.press(CTRL_C)?;
    let began = Instant::now();
    while terminal.exit_status().is_none() {
        ensure!(began.elapsed() < PATIENCE, "the game did not quit");
        // Reading fails once the game has closed its terminal.
        terminal.read(SETTLING).ok();
    }
    Ok(functions_of(&fs::read_to_string(file)?).into_iter().collect())
}

fn wander(open: Open, home: &Path) -> anyhow::Result<Terminal> {
    // Not the soak's seed, so that the soak measures play that was not traced.
    let (mut terminal, mut rng) = (open_town(open, home)?, Xoshiro256PlusPlus::seed_from_u64(1));
    (0..FIDGETS).try_for_each(|_| fidget(&mut terminal, &mut rng))?;
    Ok(terminal)
}

pub fn run() -> anyhow::Result<()> {
    let program = build_with_names()?;
    let program = program.to_str().context("the program's path is not text")?;
    let traces = GAME.iter().map(|subject| trace(program, subject));
    let (starts, keys): (Vec<_>, Vec<_>) = traces.collect::<anyhow::Result<_>>()?;
    // The sooner a path is listed, the more of it runs in a line. Those with least time to spare lead.
    let [title, board, map, whole, jump] = [0, 1, 2, 3, 4];
    let keys = [map, whole, board, title, jump].map(|it| &keys[it]);
    let starts = [board, title, map].map(|it| &starts[it]);
    let sittings = [profile(program, wander)?, profile(program, hard_duel)?];
    let compiler = Command::new("rustc").arg("--version").output()?.stdout;
    let (mut text, mut listed) = (format!("# {}", String::from_utf8(compiler)?), BTreeSet::new());
    for name in keys.into_iter().chain(starts).chain(&sittings).flatten() {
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

    #[test]
    fn each_rust_function_is_taken_from_a_profile_once() {
        let profile = "fn=_ZN4draw\n0 12\ncfn=_ZN5other\nfn=malloc\nfn=_ZN4draw'2\nfn=_RNvC3std\n";
        assert_eq!(Vec::from_iter(functions_of(profile)), ["_RNvC3std", "_ZN4draw"]);
    }
}
