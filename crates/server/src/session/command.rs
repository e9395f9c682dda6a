//! The words after `ssh HOST`. They only ever choose a screen.

use vindication_app::Start;
use vindication_app::online::{OnlineStart, Seek};
use vindication_core::games::Difficulty;
use vindication_core::save::PlayerId;

use crate::error::Refusal;

const USAGE: Refusal = Refusal::Rule(
    "The commands here are play, case, arcade [GAME], duel [ROOM], watch and export. With none you get the title.",
);

pub enum Wanted {
    Title,
    Play,
    Export,
    Screen(Start),
}

pub fn parse(command: &str) -> Result<Wanted, Refusal> {
    let duel = |seek| Wanted::Screen(Start::Online(OnlineStart::Duel(seek)));
    let arcade = |game| Wanted::Screen(Start::ArcadeAsLeft(game));
    Ok(match command.split_whitespace().collect::<Vec<_>>()[..] {
        [] => Wanted::Title,
        ["play"] => Wanted::Play,
        ["export"] => Wanted::Export,
        ["case"] => Wanted::Screen(Start::Case(None, Difficulty::Normal)),
        ["watch"] => Wanted::Screen(Start::Online(OnlineStart::Watch)),
        ["arcade"] => arcade(None),
        ["arcade", game] => {
            let unknown = |_| Refusal::Rule("There is no such game. `arcade` alone lists them.");
            arcade(Some(game.parse().map_err(unknown)?))
        }
        ["duel"] => duel(Seek::ByRating),
        ["duel", ref room @ ..] => {
            duel(Seek::Room(room.join(" ").parse::<PlayerId>()?.to_string()))
        }
        _ => return Err(USAGE),
    })
}
