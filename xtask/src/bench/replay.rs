//! How fast recordings replay, and how long a seek takes.

use std::time::Instant;

use anyhow::Context;
use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{Difficulty, GameKind, Pace, Presets, Setup, Status};
use vindication_core::replay::{Recorder, Recording, Timeline};
use vindication_core::{Arcade, Command, TICKS_PER_SECOND};

use super::median_ms;

const MINUTE: u32 = 60 * TICKS_PER_SECOND;

/// The careful bot's recording of up to `ticks`, and how many it lasts.
fn record(game: GameKind, mode: usize, extra: &Setup, ticks: u32) -> anyhow::Result<(String, u32)> {
    let (mode, level) = (&game.entry().modes[mode], Difficulty::Normal);
    let setup = Presets::built_in().setup(game, level).with(&mode.set).with(extra);
    let mut recorder = Recorder::new(Arcade::new(game, level, &mode.id, setup, 1611)?.into());
    let (header, mut bot) = (recorder.header().line(), Bot::new(game, Skill::Careful, 1611));
    loop {
        let round = recorder.play().round().context("an arcade play has a round")?;
        let (passed, at) =
            (round.ticks(), u64::from(round.ticks()) * 1000 / u64::from(TICKS_PER_SECOND));
        if round.status() != Status::Playing || passed == ticks {
            return Ok((header + &recorder.finish(), passed));
        }
        if let Some(action) = bot.choose(round) {
            recorder.apply(&Command::Play { action }, at).ok();
        }
        recorder.apply(&Command::Tick { count: 1 }, at)?;
    }
}

fn time_replay(text: &str) -> anyhow::Result<f64> {
    median_ms(5, || Ok(Recording::parse(text, None)?.run(|_, _| {}).map(drop)?))
}

pub fn run() -> anyhow::Result<()> {
    println!("Headless replay of the careful bot's rounds, reading included\n");
    println!("| Recording | Lasts | Replays in | Times real time |\n|---|---|---|---|");
    let row = |name: String, (text, ticks): &(String, u32)| {
        let (lasts, time) = (f64::from(*ticks) / f64::from(TICKS_PER_SECOND), time_replay(text)?);
        println!("| {name} | {lasts:.0} s | {time:.1} ms | {:.0} |", lasts * 1000.0 / time);
        anyhow::Ok(())
    };
    for &game in GameKind::ALL.iter().filter(|game| game.pace() == Pace::RealTime) {
        let count = if game == GameKind::Invaders { 2 } else { 1 };
        for (nth, mode) in game.entry().modes.iter().enumerate().take(count) {
            row(
                format!("{game}, {}", mode.title),
                &record(game, nth, &Setup::default(), 10 * MINUTE)?,
            )?;
        }
    }
    // With lives to spare, the bot holds the endless 1978 game for a long time.
    let spare: Setup = serde_json::from_str(r#"{"lives": 9}"#)?;
    let [tenth, hour] =
        [6, 60].map(|minutes| record(GameKind::Invaders, 1, &spare, minutes * MINUTE));
    let (tenth, hour) = (tenth?, hour?);
    row("invaders, 1978, nine lives".into(), &tenth)?;
    row("the same, for longer".into(), &hour)?;

    let mut timeline = Timeline::new(Recording::parse(&hour.0, None)?);
    let steps = timeline.steps();
    let seek = |nth: usize| {
        let began = Instant::now();
        timeline.seek(nth * 7919 * 13 % steps);
        began.elapsed().as_secs_f64() * 1000.0
    };
    let slowest = (1..=1000).map(seek).fold(0.0, f64::max);
    println!("\nThe slowest of 1,000 seeks in that last recording: {slowest:.1} ms");
    Ok(())
}
