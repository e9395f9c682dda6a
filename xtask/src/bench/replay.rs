//! How fast recordings replay, and how long a seek takes.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use vindication_core::adventure::Adventure;
use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{Difficulty, GameKind, Mode, Pace, Presets, Status};
use vindication_core::replay::{Recorder, Recording, Timeline};
use vindication_core::world::World;
use vindication_core::{Arcade, Command, Contest, TICKS_PER_SECOND};

use super::median_ms;

const INVADERS_QUEST: &str = "the-other-cabinet";
const MINUTE: u32 = 60 * TICKS_PER_SECOND;

/// Has the careful bot play up to `ticks` of the round that has begun, and says how many passed.
fn play(recorder: &mut Recorder, ticks: u32) -> anyhow::Result<u32> {
    let game = recorder.play().round().context("no round has begun")?.kind();
    let mut bot = Bot::new(game, Skill::Careful, 1611);
    loop {
        let round = recorder.play().round().context("the round has gone")?;
        if round.status() != Status::Playing || round.ticks() == ticks {
            return Ok(round.ticks());
        }
        if let Some(action) = bot.choose(round) {
            recorder.apply(&Command::Play { action }, 0).ok();
        }
        recorder.apply(&Command::Tick { count: 1 }, 0)?;
    }
}

/// A recording of up to ten minutes, and its ticks.
fn arcade_round(game: GameKind, mode: &Mode) -> anyhow::Result<(String, u32)> {
    let setup = Presets::built_in().setup(game, Difficulty::Normal).with(&mode.set);
    let mut recorder =
        Recorder::new(Arcade::new(game, Difficulty::Normal, &mode.id, setup, 1611)?.into());
    let (header, ticks) = (recorder.header().line(), play(&mut recorder, 10 * MINUTE)?);
    Ok((header + &recorder.finish(), ticks))
}

/// A recording of the campaign that tries the 1978 invaders for half a minute, again and again.
fn long_sitting(minutes: u32) -> anyhow::Result<(String, u32)> {
    let adventure = Adventure::trying(Arc::new(World::built_in()), INVADERS_QUEST, 1611)?;
    let mut recorder = Recorder::new(adventure.into());
    let (header, mut ticks) = (recorder.header().line(), 0);
    while ticks < minutes * MINUTE {
        let contest = Contest::Quest(INVADERS_QUEST.into());
        recorder.apply(&Command::Begin { contest, using: Vec::new(), easier: false }, 0)?;
        ticks += play(&mut recorder, MINUTE / 2)?;
        recorder.apply(&Command::Concede {}, 0).ok();
    }
    Ok((header + &recorder.finish(), ticks))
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
        for mode in game.entry().modes.iter().take(count) {
            row(format!("{game}, {}", mode.title), &arcade_round(game, mode)?)?;
        }
    }
    let hour = long_sitting(60)?;
    row("the campaign, at invaders".into(), &long_sitting(6)?)?;
    row("the same, for an hour".into(), &hour)?;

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
