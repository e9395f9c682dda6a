//! The words after `ssh HOST`, or that a page opens with. They only ever choose a screen.

use vindication_app::Start;
use vindication_app::online::{OnlineStart, Seek};
use vindication_core::cases::Code;
use vindication_core::games::Difficulty;
use vindication_core::save::PlayerId;

use crate::db;
use crate::error::Refusal;

const USAGE: Refusal = Refusal::Rule(
    "The commands here are play, case [today or CODE], arcade [GAME], duel [ROOM], watch [MATCH], replay NAME and export. With none you get the title. Put plain before any for ordinary lines.",
);

pub enum Wanted {
    Title,
    Play,
    Export,
    Screen(Start),
}

/// Returns also whether the plain mode is asked for.
pub fn parse(command: &str) -> Result<(Wanted, bool), Refusal> {
    match command.split_whitespace().collect::<Vec<_>>()[..] {
        _ if command.contains('\0') => Err(USAGE),
        ["plain", ref words @ ..] => Ok((wanted(words)?, true)),
        ref words => Ok((wanted(words)?, false)),
    }
}

fn wanted(words: &[&str]) -> Result<Wanted, Refusal> {
    let online = |start| Wanted::Screen(Start::Online(start));
    let arcade = |game| Wanted::Screen(Start::ArcadeAsLeft(game));
    let case = |code| Wanted::Screen(Start::Case(code, Difficulty::Normal));
    Ok(match *words {
        [] => Wanted::Title,
        ["play"] => Wanted::Play,
        ["export"] => Wanted::Export,
        ["case"] => case(None),
        ["case", "today"] => case(Some(Code::daily(db::today(), Difficulty::Normal))),
        ["case", code] => {
            case(Some(code.parse().map_err(|_| Refusal::Rule("That is no case's code."))?))
        }
        ["watch"] => online(OnlineStart::Watch),
        ["watch", id] => online(OnlineStart::Match(id.parse().map_err(|_| USAGE)?)),
        ["replay", name] => online(OnlineStart::Replay(name.into())),
        ["arcade"] => arcade(None),
        ["arcade", game] => {
            let unknown = |_| Refusal::Rule("There is no such game. `arcade` alone lists them.");
            arcade(Some(game.parse().map_err(unknown)?))
        }
        ["duel"] => online(OnlineStart::Duel(Seek::ByRating)),
        ["duel", ref room @ ..] => {
            online(OnlineStart::Duel(Seek::Room(room.join(" ").parse::<PlayerId>()?.to_string())))
        }
        _ => return Err(USAGE),
    })
}
