//! Careful play should win every game, and careless play should not.

use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{Difficulty, GameKind, Presets, Round, Status};

pub fn run(seeds: u64, only: Option<GameKind>) -> anyhow::Result<()> {
    println!("Wins in {seeds} rounds, careful bot / random player\n");
    println!("| Game | Easy | Normal | Hard |\n|---|---|---|---|");
    for &game in GameKind::ALL.iter().filter(|&&game| only.is_none_or(|only| only == game)) {
        print!("| {game} |");
        for difficulty in Difficulty::ALL {
            let rate = |skill| win_rate(game, difficulty, skill, seeds);
            print!(" {:.1}% / {:.1}% |", rate(Skill::Careful)?, rate(Skill::Random)?);
        }
        println!();
    }
    Ok(())
}

fn win_rate(game: GameKind, level: Difficulty, skill: Skill, seeds: u64) -> anyhow::Result<f64> {
    let setup = Presets::built_in().setup(game, level);
    let mut wins = 0;
    for seed in 0..seeds {
        let mut round = Round::new(game, &setup, seed)?;
        wins += u32::from(Bot::new(game, skill, seed).finish(&mut round) == Status::Won);
    }
    Ok(100.0 * f64::from(wins) / seeds as f64)
}
