//! Does what a typed line or a menu asks of the town, and leads to wherever that goes.

use vindication_core::games::{Difficulty, GameKind};

use super::table::TableScreen;
use super::{town_in, town_of};
use crate::context::Context;
use crate::host::town::{Challenge, Channel, Deed, Occasion, Relation};
use crate::screens::crowd::ask;
use crate::screens::{Nav, TownWay};
use crate::town_view::{Address, TownView};

pub const GESTURES: [(&str, &str); 6] = [
    ("wave", "waves"),
    ("bow", "bows"),
    ("laugh", "laughs"),
    ("shrug", "shrugs"),
    ("cheer", "cheers"),
    ("think", "is thinking"),
];
pub const FIRST_TERMS: Challenge =
    Challenge { game: GameKind::ForestWars, difficulty: Difficulty::Normal, stake: 0 };
/// How many of someone's latest lines go with a report.
const LINES_REPORTED: usize = 10;

/// Has a deed done. The line that was typed for it is kept until then, in case it is refused.
pub fn perform(deed: Deed) -> Nav {
    ask::then(deed.clone(), move |context| {
        let town = town_in(context);
        town.draft = None;
        if let Deed::Accept(answered) | Deed::Decline(answered) = &deed {
            town.invitations.retain(|invitation| invitation != answered);
        }
        let is_friend = |name| town.circle.friends.contains(name);
        context.notice = Some(match &deed {
            Deed::Accept(invitation) if invitation.to == Occasion::Party => {
                format!("You are in {}'s party.", invitation.from)
            }
            Deed::Accept(_) | Deed::Propose(..) => return Nav::open(TableScreen::default()),
            Deed::Invite(name) => format!("{name} is invited to your party."),
            Deed::Write { to, .. } => format!("Your letter to {to} is sent."),
            Deed::Report { name, .. } => format!("Your report of {name} has gone to the host."),
            Deed::Relate(name, Some(Relation::Ignore)) => format!("You will not hear from {name}."),
            Deed::Relate(name, Some(_)) if is_friend(name) => {
                format!("You and {name} are friends.")
            }
            Deed::Relate(name, Some(_)) => format!("{name} has been asked."),
            Deed::Relate(..) => "Done.".into(),
            _ => return Nav::Stay,
        });
        Nav::Stay
    })
}

pub fn send(address: Address, text: &str, context: &mut Context) -> Nav {
    if let (Address::Channel(_), Some(name)) = (&address, text.strip_prefix("/who ")) {
        town_in(context).draft = None;
        return Nav::Town(TownWay::Person(name.trim().into()));
    }
    match deed_of(address, text, town_of(context)) {
        Ok(deed) => perform(deed),
        Err(reason) => {
            context.refuse(reason);
            Nav::Stay
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn deed_of(address: Address, text: &str, town: &TownView) -> Result<Deed, &'static str> {
    let (channel, command) = match (address, text.strip_prefix('/')) {
        (_, _) if text.is_empty() => return Err("The words are missing."),
        (Address::Channel(channel), Some(command)) => (channel, command),
        (address, _) => return Ok(worded(address, text, town)),
    };
    let (verb, rest) = first_word(command);
    let (verb, (name, words)) = (verb.to_lowercase(), first_word(rest));
    let to = |address, words: &str| match words {
        "" => Err("The words are missing."),
        _ => Ok(worded(address, words, town)),
    };
    let whom = || Some(rest.to_owned()).filter(|it| !it.is_empty()).ok_or("The name is missing.");
    let latest = || town.invitations.first().cloned().ok_or("Nobody has invited you.");
    match &*verb {
        "here" | "say" => to(Address::Channel(Channel::Place), rest),
        "town" | "t" => to(Address::Channel(Channel::Town), rest),
        "party" | "p" => to(Address::Channel(Channel::Party), rest),
        "whisper" | "w" => to(Address::Channel(Channel::Whisper(name.into())), words),
        "letter" => to(Address::Letter(name.into()), words),
        "report" => to(Address::Report(name.into()), words),
        "trade" => Ok(Deed::Propose(whom()?, None)),
        "challenge" => Ok(Deed::Propose(whom()?, Some(FIRST_TERMS))),
        "invite" => Ok(Deed::Invite(whom()?)),
        "friend" => Ok(Deed::Relate(whom()?, Some(Relation::Friend))),
        "ignore" => Ok(Deed::Relate(whom()?, Some(Relation::Ignore))),
        "unfriend" | "unignore" => Ok(Deed::Relate(whom()?, None)),
        "accept" => Ok(Deed::Accept(latest()?)),
        "decline" => Ok(Deed::Decline(latest()?)),
        _ => {
            let gesture = GESTURES.iter().find(|(name, _)| *name == verb);
            let (_, text) = gesture.ok_or("There is no such command. F1 lists them.")?;
            Ok(Deed::Say { channel, text: (*text).into(), is_gesture: true })
        }
    }
}

fn worded(address: Address, words: &str, town: &TownView) -> Deed {
    let text = words.to_owned();
    match address {
        Address::Channel(channel) => Deed::Say { channel, text, is_gesture: false },
        Address::Letter(to) => Deed::Write { to, text },
        Address::Report(name) => {
            let bare = |name: &str| name.to_lowercase().replace(' ', "");
            let theirs = town.lines.iter().rev().map(|(line, _)| line);
            let theirs = theirs.filter(|line| !line.is_gesture && bare(&line.from) == bare(&name));
            let mut lines: Vec<_> = theirs.take(LINES_REPORTED).map(|it| it.text.clone()).collect();
            lines.reverse();
            Deed::Report { name, reason: text, lines }
        }
    }
}
