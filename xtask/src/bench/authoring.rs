//! The real editor in a pseudo-terminal, from a key to its echo and to its verdict; and the test runner.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::ensure;
use vindication_core::world::{Template, write_template};
use vindication_pty::Terminal;

use super::{checking, median_ms};
use crate::program::{Program, checkout};

const EDITS: usize = 21;

/// The milliseconds from `since` until the screen shows these words, and is no longer checking if
/// the verdict is what is waited for.
fn until(
    terminal: &mut Terminal,
    words: &str,
    is_verdict: bool,
    since: Instant,
) -> anyhow::Result<f64> {
    terminal.wait_until(words, |screen| {
        let shown = screen.contents();
        shown.contains(words) && !(is_verdict && shown.contains("checking"))
    })?;
    Ok(since.elapsed().as_secs_f64() * 1000.0)
}

fn time(terminal: &mut Terminal, keys: &str, words: &str) -> anyhow::Result<f64> {
    let since = Instant::now();
    terminal.press(keys)?;
    until(terminal, words, false, since)
}

/// Makes the last quest's title one letter too long and short enough again, by turns, so that every
/// key changes the verdict.
fn edit(program: &Path, name: &str, folder: &Path) -> anyhow::Result<()> {
    let (home, began) = (tempfile::tempdir()?, Instant::now());
    let terminal =
        &mut Terminal::open(program, &["edit".as_ref(), folder.as_os_str()], home.path())?;
    let opened = until(terminal, "Places", false, began)?;
    until(terminal, "✓ Sound", true, began)?;
    let listed = time(terminal, "\x1b[B\x1b[B\x1b[B\r", "+ New quest")?;
    time(
        terminal,
        &format!("\x1b[F\r\x1b[B\r\x15\x1b[200~{}\x1b[201~", "x".repeat(40)),
        "40 of 40",
    )?;
    until(terminal, "✓ Sound", true, began)?;

    let (mut echoes, mut verdicts) = (Vec::new(), Vec::new());
    for (key, echo, verdict) in [("x", "41 of 40", "1 warning"), ("\x7f", "40 of 40", "✓ Sound")]
        .into_iter()
        .cycle()
        .take(EDITS)
    {
        let since = Instant::now();
        echoes.push(time(terminal, key, echo)?);
        verdicts.push(until(terminal, verdict, true, since)?);
    }
    let saved = time(terminal, "\r", "saved")?;
    let [echo, verdict] = [echoes, verdicts].map(|mut times| {
        times.sort_by(f64::total_cmp);
        format!("{:.0} ms, at most {:.0}", times[EDITS / 2], times[EDITS - 1])
    });
    let memory = terminal.memory("VmHWM");
    println!(
        "| {name} | {opened:.0} ms | {listed:.0} ms | {echo} | {verdict} | {saved:.0} ms | {memory} |"
    );
    Ok(())
}

pub fn run(program: &Program) -> anyhow::Result<()> {
    let (program, worlds) = (program.find_or_build()?, tempfile::tempdir()?);
    let [campaign, large] = ["campaign", "large"].map(|name| worlds.path().join(name));
    write_template(&campaign, Template::Campaign)?;
    checking::generate(10_000, &large)?;
    println!("The editor at 80×24; the median and the slowest of {EDITS} keys\n");
    println!(
        "| World | Open | List the quests | Key to echo | Key to verdict | Save | Peak memory |"
    );
    println!("|---|---|---|---|---|---|---|");
    edit(&program, "The campaign", &campaign)?;
    edit(&program, "10,000 quests", &large)?;

    let test = |runs: usize, arguments: &[&str]| {
        median_ms(runs, || {
            let output = Command::new(&program)
                .arg("test")
                .args(arguments)
                .current_dir(checkout())
                .output()?;
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
            Ok(())
        })
    };
    println!("\n| The test runner | Time |\n|---|---|");
    println!(
        "| The campaign's tests, with coverage | {:.0} ms |",
        test(5, &["content/tests", "--coverage"])?
    );
    println!("| 20 random playings of the campaign | {:.0} ms |", test(1, &["--random", "20"])?);
    Ok(())
}
