//! The plain mode's way past a game that runs in real time: a bot plays it, by ordinary commands.

use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{Round, Status};
use vindication_core::{Command, TICKS_PER_SECOND};

const MOST_ATTEMPTS: u64 = 12;
const MOST_TICKS: u32 = 10 * 60 * TICKS_PER_SECOND;

/// Those of the first attempt that wins, or else those that give the round up.
pub fn commands(round: &Round, seed: u64) -> Vec<Command> {
    let won = (0..MOST_ATTEMPTS).find_map(|nth| attempt(round.clone(), seed.wrapping_add(nth)));
    won.unwrap_or_else(|| vec![Command::Concede {}])
}

fn attempt(mut round: Round, seed: u64) -> Option<Vec<Command>> {
    let (mut bot, mut commands) = (Bot::new(round.kind(), Skill::Careful, seed), Vec::new());
    for _ in 0..MOST_TICKS {
        if let Some(action) = bot.choose(&round).filter(|action| round.play(action).is_ok()) {
            commands.push(Command::Play { action });
        }
        if round.status() == Status::Playing {
            round.tick(1);
            match commands.last_mut() {
                Some(Command::Tick { count }) => *count += 1,
                _ => commands.push(Command::Tick { count: 1 }),
            }
        }
        if round.status() != Status::Playing {
            break;
        }
    }
    (round.status() == Status::Won).then_some(commands)
}
