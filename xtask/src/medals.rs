//! Sets the arcade's medals from the careful bot's results, in `content/games/medals.json`.

use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{Difficulty, GameKind, Mode, Pace, Ranking, Round, Setup, Status};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../content/games/medals.json");
const SEEDS: u64 = 21;
/// Bronze, silver and gold, in percent of the bot's median score.
const SHARES: [u32; 3] = [30, 65, 100];
/// Less where a bot that never tires or forgets can go on and on.
const ENDLESS_SHARES: [u32; 3] = [12, 30, 60];
/// An endless mode asks at most this many times what its next harder difficulty does.
const MOST_EASIER: u32 = 3;
/// The bot takes no time, so in a race it is given this many tenths of a second for each move.
const PACES: [u32; 3] = [25, 14, 8];

/// A loss counts only where there is no winning.
fn result(game: GameKind, mode: &Mode, difficulty: Difficulty, seed: u64) -> Option<u32> {
    // Against the strongest opponents the bot seldom wins, and a win is worth the same.
    let (mode, difficulty) = match game {
        GameKind::ForestWars => (&game.entry().modes[0], Difficulty::Easy),
        _ => (mode, difficulty),
    };
    let mut round =
        Round::new(game, &mode.setup(game, difficulty, &Setup::default()), seed).ok()?;
    let mut bot = Bot::new(game, Skill::Careful, seed);
    if game.ranking() == Ranking::Seconds {
        let play = || bot.choose(&round).filter(|action| round.play(action).is_ok());
        return Some(std::iter::from_fn(play).count() as u32);
    }
    (bot.finish(&mut round) == Status::Won || mode.endless).then(|| round.score())
}

fn marks(game: GameKind, mode: &Mode, difficulty: Difficulty) -> [u32; 3] {
    let seeds = if mode.endless && game.pace() == Pace::RealTime { SEEDS / 3 } else { SEEDS };
    let mut results: Vec<u32> =
        (0..seeds).filter_map(|it| result(game, mode, difficulty, it)).collect();
    results.sort_unstable();
    let median = results[results.len() / 2];
    match game.ranking() {
        Ranking::Seconds => PACES.map(|pace| median * pace / 10),
        _ if mode.endless => ENDLESS_SHARES.map(|share| (median * share / 1000).max(1) * 10),
        _ => SHARES.map(|share| median * share / 1000 * 10),
    }
}

pub fn run() -> anyhow::Result<()> {
    let mut lines = Vec::new();
    for &game in GameKind::ALL {
        for mode in game.entry().modes.iter().filter(|mode| !mode.unranked) {
            let mut all: Vec<_> =
                mode.difficulties().iter().map(|&it| marks(game, mode, it)).collect();
            // Where the bot never loses at all, its score measures only its patience.
            for harder in (1..all.len()).rev().filter(|_| mode.endless) {
                all[harder - 1] = all[harder - 1].min(all[harder].map(|mark| MOST_EASIER * mark));
            }
            for (difficulty, marks) in mode.difficulties().iter().zip(all) {
                lines.push(format!("  \"{game}/{}/{difficulty}\": {marks:?}", mode.id));
            }
        }
    }
    Ok(std::fs::write(FILE, format!("{{\n{}\n}}\n", lines.join(",\n")))?)
}
