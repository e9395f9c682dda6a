//! What a script can ask for in one line, and a bot spells out as ordinary commands.

use serde::{Deserialize, Serialize};

use crate::bots::{Bot, Skill, quick_duel_move};
use crate::games::{Pace, Status};
use crate::{Command, Play};

/// How often the bot may start again from the position that it was given.
const MOST_TRIES: u32 = 40;
/// Nor does it start again after this many commands in all, since the game may be endless.
const MOST_COMMANDS: usize = 100_000;
/// A player who mashes keys for this many turns or ticks, and still has not lost, gives up.
const LONGEST_LOSS: u32 = 1200;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Shorthand {
    Win {},
    Lose {},
    /// By the shortest way, and meeting no random event.
    Walk {
        #[serde(skip_serializing_if = "Option::is_none")]
        place: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        character: Option<String>,
    },
}

impl Shorthand {
    pub const NAMES: [&str; 3] = ["win", "lose", "walk"];

    /// The same state always gives the same commands.
    pub fn spell_out(&self, play: &Play) -> Result<Vec<Command>, String> {
        let is_playing = play.round().is_some_and(|round| round.status() == Status::Playing);
        match self {
            Self::Walk { place, character } => walk(play, place.as_deref(), character.as_deref()),
            _ if !is_playing => Err("No game is being played; `begin` one first.".into()),
            Self::Win {} => {
                let mut commands = 0;
                for nth in 0..MOST_TRIES {
                    // Mashing keys at first varies a game in which the careful bot has no choice.
                    match rehearse(play, nth, nth / 4, Bot::PATIENCE) {
                        (moves, Status::Won) => return Ok(moves),
                        (moves, _) if commands + moves.len() > MOST_COMMANDS => break,
                        (moves, _) => commands += moves.len(),
                    }
                }
                Err("The bot could not win this game. It may be endless; if not, try another `seed`.".into())
            }
            Self::Lose {} => Ok(match rehearse(play, 0, LONGEST_LOSS, LONGEST_LOSS) {
                (moves, Status::Lost) => moves,
                _ => vec![Command::Concede {}],
            }),
        }
    }
}

fn walk(play: &Play, place: Option<&str>, character: Option<&str>) -> Result<Vec<Command>, String> {
    let adventure = play.adventure().ok_or("There is nowhere to walk outside an adventure.")?;
    let world = adventure.world();
    let goal = match (place, character) {
        (Some(id), None) => &world.places.find(id).ok_or(format!("There is no place {id:?}."))?.id,
        (None, Some(id)) => adventure.whereabouts(
            world.characters.find(id).ok_or(format!("There is no character {id:?}."))?,
        ),
        _ => return Err("A `walk` has either a `place` or a `character`.".into()),
    };
    let mut steps = adventure.route(goal).map_err(|refusal| refusal.to_string())?;
    if let Some(Command::Go { passing, .. }) = steps.last_mut() {
        *passing = true;
    }
    Ok(steps)
}

/// Plays a copy of the round for at most `steps` turns or ticks, of which the first `careless` are
/// played at random. Returns the commands that were accepted, and how the round then stands.
fn rehearse(play: &Play, seed: u32, careless: u32, steps: u32) -> (Vec<Command>, Status) {
    let (mut play, mut given) = (play.clone(), Vec::new());
    let Some(game) = play.round().map(|round| round.kind()) else { return (given, Status::Lost) };
    let mut bots = [Skill::Random, Skill::Careful].map(|skill| Bot::new(game, skill, seed.into()));
    for step in 0..steps {
        let Some(round) = play.round().filter(|round| round.status() == Status::Playing) else {
            break;
        };
        let is_careful = step >= careless;
        let quick = quick_duel_move(round, (seed + step).into()).filter(|_| is_careful);
        let action = quick.or_else(|| bots[usize::from(is_careful)].choose(round));
        let tick = (game.pace() == Pace::RealTime).then_some(Command::Tick { count: 1 });
        for command in action.map(|action| Command::Play { action }).into_iter().chain(tick) {
            let is_on = play.round().is_some_and(|round| round.status() == Status::Playing);
            if is_on && play.apply(&command).is_ok() {
                given.push(command);
            }
        }
    }
    (given, play.round().map_or(Status::Lost, |round| round.status()))
}

/// How long a viewer dwells on a command that was spelled out, in milliseconds.
pub(super) fn pause_after(command: &Command, play: &Play) -> u64 {
    match command {
        Command::Tick { count } => super::ticks_to_ms(*count) + 1,
        _ if play.round().is_some_and(|round| round.kind().pace() == Pace::RealTime) => 0,
        _ => 300,
    }
}
