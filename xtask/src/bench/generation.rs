//! How long a player waits for a generator: minesweeper's first click, and a new prison level.

use std::time::{Duration, Instant};

use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{Difficulty, GameKind, Presets, Round};

pub fn run(seeds: u64) -> anyhow::Result<()> {
    anyhow::ensure!(seeds > 0, "timing needs at least one seed");
    println!("Time to generate, over {seeds} seeds\n");
    println!("| What | Median | 99th percentile | Slowest |\n|---|---|---|---|");
    let hard = |game| Presets::built_in().setup(game, Difficulty::Hard);

    let setup = hard(GameKind::Minesweeper);
    report("minesweeper, 30×16 with 99 mines", seeds, |seed| {
        let mut round = Round::new(GameKind::Minesweeper, &setup, seed)?;
        Bot::new(GameKind::Minesweeper, Skill::Careful, seed).step(&mut round);
        Ok(())
    })?;

    let setup = hard(GameKind::Prison);
    report("prison, hard, with its par", seeds, |seed| {
        Round::new(GameKind::Prison, &setup, seed)?;
        Ok(())
    })
}

fn report(what: &str, seeds: u64, make: impl Fn(u64) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let time = |seed| {
        let began = Instant::now();
        make(seed).map(|()| began.elapsed())
    };
    let mut times = (0..seeds).map(time).collect::<anyhow::Result<Vec<Duration>>>()?;
    times.sort();
    let [median, p99, slowest] = [50, 99, 100]
        .map(|percent| times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1000.0);
    println!("| {what} | {median:.1} ms | {p99:.1} ms | {slowest:.1} ms |");
    Ok(())
}
