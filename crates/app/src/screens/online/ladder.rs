//! Everyone's rating, and each player's past matches.

use super::ask;
use super::duel::DuelScreen;
use crate::host::online::{OnlineRequest, PastMatch, Profile, Seek};
use crate::screens::picker::Picker;
use crate::screens::{Nav, replays};
use crate::ui::{Ink, Row};

#[derive(Clone)]
enum Choice {
    Challenge(String),
    Replay(String),
}

pub fn open() -> Nav {
    ask::server(OnlineRequest::Ladder, |ladder, _| {
        let question = match ladder.is_empty() {
            true => "Nobody has played a rated match yet.",
            false => "Ratings at Forest Wars. One with ? is still provisional.",
        };
        let rows = (1..).zip(ladder).map(|(rank, player)| {
            Row::new(player.name.clone(), format!("{rank:>3}  {}", player.name))
                .value(player.figure())
        });
        Ok(Nav::open(Picker::new("Ladder", question, rows.collect(), |name, _| profile(name))))
    })
}

fn match_row(PastMatch { opponent, has_won, change, date, recording }: PastMatch) -> Row<Choice> {
    let (verb, ink) = match has_won {
        Some(true) => ("Beat", Ink::Good),
        Some(false) => ("Lost to", Ink::Bad),
        None => ("No result with", Ink::Dim),
    };
    let change = change.map_or("unrated".into(), |change| format!("{change:+}"));
    Row::new(Choice::Replay(recording), format!("{date}  {verb} {opponent}")).value(change).ink(ink)
}

pub fn profile(name: String) -> Nav {
    ask::server(
        |reply| OnlineRequest::Profile(name, reply),
        |profile, context| {
            let Profile { player, wins, losses, matches } = profile;
            let words =
                format!("{} ({}) has won {wins} and lost {losses}.", player.name, player.figure());
            let is_own = context.account.as_ref().is_some_and(|own| own.name == player.name);
            let challenge =
                Row::new(Choice::Challenge(player.name), "Challenge them").ink(Ink::Accent);
            let rows = (!is_own)
                .then_some(challenge)
                .into_iter()
                .chain(matches.into_iter().map(match_row));
            Ok(Nav::open(Picker::new(
                "Profile",
                &words,
                rows.collect(),
                |choice, _| match choice {
                    Choice::Challenge(name) => {
                        Nav::Replace(Box::new(DuelScreen::seeking(Seek::Player(name))))
                    }
                    Choice::Replay(recording) => replays::watch(recording),
                },
            )))
        },
    )
}
