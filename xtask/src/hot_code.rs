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

/// Long enough for any frame under Valgrind.
const SETTLING: Duration = Duration::from_secs(2);
const KEYS: usize = 4;

type Names = BTreeSet<String>;

/// The game's own functions in the profiles that are in `folder`, which are then removed.
fn take_names(folder: &Path) -> anyhow::Result<Names> {
    let mut names = Names::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        names.extend(functions_in(&fs::read_to_string(&path)?).map(str::to_owned));
        fs::remove_file(path)?;
    }
    Ok(names)
}

fn functions_in(profile: &str) -> impl Iterator<Item = &str> {
    let names = profile.lines().filter_map(|line| line.strip_prefix("fn="));
    // A mark and a number after a name tell the depth of a recursion.
    let names = names.filter_map(|name| name.split('\'').next());
    names.filter(|name| name.starts_with("_ZN") || name.starts_with("_R"))
}

/// The functions of its start, and those of its keys.
fn trace(program: &Path, subject: &Subject) -> anyhow::Result<(Names, Names)> {
    let (home, profiles) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let mut arguments = vec![
        "--quiet".into(),
        "--tool=callgrind".into(),
        "--demangle=no".into(),
        "--compress-strings=no".into(),
        // One profile for each turn of the event loop.
        "--dump-before=poll".into(),
        format!("--callgrind-out-file={}", profiles.path().join("turn").display()),
        program.display().to_string(),
    ];
    arguments.extend(subject.arguments.iter().map(|it| it.to_string()));
    let mut terminal = Terminal::open(Path::new("valgrind"), &arguments, home.path())
        .context("could not run valgrind")?;
    terminal.wait_until("the first screen", |screen| screen.contents().contains(subject.sign))?;
    let press = |terminal: &mut Terminal, keys: &str| {
        terminal.press(keys)?;
        terminal.read_until(Instant::now() + SETTLING)
    };
    press(&mut terminal, subject.opening)?;
    let start = take_names(profiles.path())?;
    for nth in 0..KEYS {
        let key = (subject.key)(nth, terminal.screen()).context("there is no key to press")?;
        press(&mut terminal, key)?;
    }
    Ok((start, take_names(profiles.path())?))
}

pub fn run() -> anyhow::Result<()> {
    let program = build_with_names()?;
    let traces = GAME.iter().map(|subject| trace(&program, subject));
    let (starts, keys): (Vec<_>, Vec<_>) = traces.collect::<anyhow::Result<_>>()?;
    let compiler = Command::new("rustc").arg("--version").output()?.stdout;
    let (mut text, mut listed) = (format!("# {}", String::from_utf8(compiler)?), Names::new());
    for name in keys.into_iter().chain(starts).flatten() {
        if listed.insert(name.clone()) {
            text += &(name + "\n");
        }
    }
    ensure!(!listed.is_empty(), "the profiles name no function of the game");
    let path = checkout().join("crates/tui/hot-code.txt");
    fs::write(&path, text)?;
    println!("Listed {} functions in {}", listed.len(), path.display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rust_s_functions_are_taken_from_a_profile() {
        let profile = "fn=_ZN3app4draw17h0E'2\n0 5\ncfn=_ZN6callee17h1E\nfn=malloc\nfn=_RNvC3std\n";
        assert_eq!(Vec::from_iter(functions_in(profile)), ["_ZN3app4draw17h0E", "_RNvC3std"]);
    }
}
