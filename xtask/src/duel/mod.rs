//! Matches of Forest Wars between the computer's levels, or against an outside program.

pub mod learn;
mod outsider;

use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use cpu_time::ThreadTime;
use outsider::Outsider;
use serde_json::json;
use vindication_core::bots::{Forester, Style};
use vindication_core::games::forest_wars::{self, ForestWars, Move, Player, View};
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
    /// The nodes a move of --level, if that is hard or master
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    nodes: Option<u32>,
    /// The same for --opponent
    #[arg(long, value_name = "NODES", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    opponent_nodes: Option<u32>,
    /// 0 for the open field, or a map with rocks and streams
    #[arg(long, default_value_t = 0, conflicts_with = "opponent_cmd")]
    map: u8,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Level {
    Easy,
    Normal,
    Hard,
    Master,
    /// A one-move territory maximiser
    Yardstick,
    Hunter,
    Hedger,
    Tumbler,
    Mimic,
}

impl Level {
    fn forester(self, nodes: Option<u32>, seed: u64) -> anyhow::Result<Forester> {
        let style = match (self, nodes) {
            (Level::Hard, Some(nodes)) => Style::Budget(nodes),
            (Level::Master, Some(nodes)) => Style::MasterBudget(nodes),
            (_, Some(_)) => bail!("only hard and master take a number of nodes"),
            (Level::Easy, None) => Style::Level(Difficulty::Easy),
            (Level::Normal, None) => Style::Level(Difficulty::Normal),
            (Level::Hard, None) => Style::Level(Difficulty::Hard),
            (Level::Yardstick, None) => Style::Yardstick,
            (Level::Master, None) => Style::Rival(forest_wars::Level::Master),
            (Level::Hunter, None) => Style::Rival(forest_wars::Level::Hunter),
            (Level::Hedger, None) => Style::Rival(forest_wars::Level::Hedger),
            (Level::Tumbler, None) => Style::Rival(forest_wars::Level::Tumbler),
            (Level::Mimic, None) => Style::Rival(forest_wars::Level::Mimic),
        };
        Ok(Forester::new(style, seed))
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
    /// Of the player whose wins are counted, and of the opponent.
    clocks: [Clock; 2],
    /// In wall time.
    thinking: Duration,
    nodes: u64,
}

/// Processor time, which is fair to both players on a busy machine.
#[derive(Default)]
struct Clock {
    moves: u32,
    spent: Duration,
    slowest: Duration,
}

impl Clock {
    fn time<T>(&mut self, think: impl FnOnce() -> T) -> T {
        let began = ThreadTime::now();
        let answer = think();
        let took = began.elapsed();
        (self.moves, self.spent) = (self.moves + 1, self.spent + took);
        self.slowest = self.slowest.max(took);
        answer
    }
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let tally = play_match(options)?;
    let millis = |time: Duration| time.as_micros() as f64 / 1000.0;
    let timed = if options.opponent_cmd.is_some() { 1 } else { 2 };
    for (who, clock) in ["level", "opponent"].into_iter().zip(&tally.clocks).take(timed) {
        let (mean, slowest) = (millis(clock.spent / clock.moves.max(1)), millis(clock.slowest));
        eprintln!(
            "{who}: {} moves, {mean} ms of processor time each, {slowest} at most",
            clock.moves
        );
    }
    if tally.nodes > 0 {
        eprintln!("{:.0} nodes a second", tally.nodes as f64 / tally.clocks[0].spent.as_secs_f64());
    }
    let ms_per_move = millis(tally.thinking / tally.clocks[0].moves.max(1));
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
    let mut setup = setup(options.plain || options.opponent_cmd.is_some());
    setup.set("map", options.map);
    let mut tally = Tally::default();
    for game in 0..options.games {
        let (seed, seat) = (options.seed.wrapping_add(game / 2), Player::BOTH[game as usize % 2]);
        let round = Round::new(GameKind::ForestWars, &setup, seed)?;
        let mut opponent: Box<dyn Opponent> = match &options.opponent_cmd {
            Some(command) => Box::new(Outsider::start(command, outsider::PATIENCE)?),
            None => Box::new(options.opponent.forester(options.opponent_nodes, !seed)?),
        };
        let mut own = options.level.forester(options.nodes, seed)?;
        let result = play_game(round, seat, &mut own, opponent.as_mut(), &mut tally)?;
        tally.nodes += own.nodes();
        eprintln!("game {}, seed {seed}, as player {}: {result}", game + 1, seat as u8 + 1);
    }
    Ok(tally)
}

/// Adds a game to the tally, and says how it ended.
fn play_game(
    mut round: Round,
    seat: Player,
    own: &mut Forester,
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
                let action = tally.clocks[0].time(|| own.answer(&view))?;
                tally.thinking += began.elapsed();
                action
            }
            None => match tally.clocks[1].time(|| opponent.answer(&view)) {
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
            opponent_nodes: None,
            map: 0,
        };
        let tally = play_match(&options).unwrap();
        assert_eq!((tally.wins, tally.losses), (2, 2));
    }
}
