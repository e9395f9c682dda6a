//! Matches of Forest Wars between the computer's levels, or against an outside program.

mod outsider;

use std::time::{Duration, Instant};

use anyhow::Context;
use outsider::Outsider;
use serde_json::json;
use vindication_core::bots::{Forester, Style};
use vindication_core::games::forest_wars::{ForestWars, Move, Player, View};
use vindication_core::games::{Difficulty, GameKind, Presets, Round, Setup};

#[derive(clap::Args)]
pub struct Options {
    /// The player whose wins are counted
    #[arg(long, value_enum, default_value = "hard")]
    level: Level,
    /// Games to play; each start is played from both seats
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The seed of the first start
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, value_enum, default_value = "normal", value_name = "LEVEL")]
    opponent: Level,
    /// A shell command that speaks the 2010 light-cycle contest's protocol; implies --plain
    #[arg(long, conflicts_with = "opponent", value_name = "PROGRAM")]
    opponent_cmd: Option<String>,
    /// Play with one life and no powers
    #[arg(long)]
    plain: bool,
    /// Count the wins of the hard level on this many nodes a move, for quicker matches
    #[arg(long, conflicts_with = "level", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    nodes: Option<u32>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Level {
    Easy,
    Normal,
    Hard,
    /// A one-move territory maximiser
    Yardstick,
}

impl Level {
    fn forester(self, seed: u64) -> Forester {
        let style = match self {
            Level::Easy => Style::Level(Difficulty::Easy),
            Level::Normal => Style::Level(Difficulty::Normal),
            Level::Hard => Style::Level(Difficulty::Hard),
            Level::Yardstick => Style::Yardstick,
        };
        Forester::new(style, seed)
    }
}

trait Opponent {
    /// A legal move. An error forfeits the game.
    fn answer(&mut self, view: &View) -> anyhow::Result<Move>;
}

impl Opponent for Forester {
    fn answer(&mut self, view: &View) -> anyhow::Result<Move> {
        self.choose(view).context("the computer found no move")
    }
}

#[derive(Default)]
struct Tally {
    wins: u32,
    losses: u32,
    moves: u32,
    thinking: Duration,
    slowest: Duration,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let tally = play_match(options)?;
    let millis = |time: Duration| time.as_micros() as f64 / 1000.0;
    let ms_per_move = millis(tally.thinking / tally.moves.max(1));
    eprintln!("{} moves, of which the slowest took {} ms", tally.moves, millis(tally.slowest));
    println!(
        r#"{{"wins": {}, "losses": {}, "ms_per_move": {ms_per_move}}}"#,
        tally.wins, tally.losses
    );
    Ok(())
}

fn setup(is_plain: bool) -> Setup {
    let mut setup = Presets::built_in().setup(GameKind::ForestWars, Difficulty::Normal);
    setup.set("players", 2);
    if is_plain {
        for (key, value) in [("lives", 1), ("axes", 0), ("waits", 0), ("leaps", 0)] {
            setup.set(key, value);
        }
    }
    setup
}

fn play_match(options: &Options) -> anyhow::Result<Tally> {
    let setup = setup(options.plain || options.opponent_cmd.is_some());
    let mut tally = Tally::default();
    for game in 0..options.games {
        let (seed, seat) = (options.seed.wrapping_add(game / 2), Player::BOTH[game as usize % 2]);
        let round = Round::new(GameKind::ForestWars, &setup, seed)?;
        let mut opponent: Box<dyn Opponent> = match &options.opponent_cmd {
            Some(command) => Box::new(Outsider::start(command, outsider::PATIENCE)?),
            None => Box::new(options.opponent.forester(!seed)),
        };
        let own = match options.nodes {
            Some(nodes) => Forester::new(Style::Budget(nodes), seed),
            None => options.level.forester(seed),
        };
        let result = play_game(round, seat, own, opponent.as_mut(), &mut tally)?;
        eprintln!("game {}, seed {seed}, as player {}: {result}", game + 1, seat as u8 + 1);
    }
    Ok(tally)
}

/// Adds a game to the tally, and says how it ended.
fn play_game(
    mut round: Round,
    seat: Player,
    mut own: Forester,
    opponent: &mut dyn Opponent,
    tally: &mut Tally,
) -> anyhow::Result<String> {
    loop {
        let view = round.view::<ForestWars>().context("not a round of Forest Wars")?;
        let action = match view.winner {
            Some(winner) if winner == seat => {
                tally.wins += 1;
                return Ok("won".into());
            }
            Some(_) => {
                tally.losses += 1;
                return Ok("lost".into());
            }
            None if view.turn == seat => {
                let began = Instant::now();
                let action = own.answer(&view)?;
                let took = began.elapsed();
                (tally.moves, tally.thinking) = (tally.moves + 1, tally.thinking + took);
                tally.slowest = tally.slowest.max(took);
                action
            }
            None => match opponent.answer(&view) {
                Ok(action) => action,
                Err(fault) => {
                    tally.wins += 1;
                    return Ok(format!("won, as the opponent forfeits: {fault}"));
                }
            },
        };
        round.play(&json!(action))?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_splits_a_match_with_itself_because_seats_swap() {
        let (level, opponent) = (Level::Yardstick, Level::Yardstick);
        let options = Options {
            level,
            opponent,
            games: 4,
            seed: 3,
            opponent_cmd: None,
            plain: true,
            nodes: None,
        };
        let tally = play_match(&options).unwrap();
        assert_eq!((tally.wins, tally.losses), (2, 2));
    }
}
