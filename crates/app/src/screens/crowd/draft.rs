//! The line on which the player types to others.

use crate::host::town::Channel;
use crate::input::{Action, BACK, CONFIRM, Control, Guide, Intent, Typing};
use crate::town_view::{Address, Draft, TownView};
use crate::ui::{Cut, Ink, Painter, Rect};

const NEXT_CHANNEL: Action = Action::new("town.next-channel", "Tab");

pub fn guide() -> Guide {
    const CONTROLS: &[Control] = &[
        Control::new(&[CONFIRM], "send"),
        Control::new(&[NEXT_CHANNEL], "to whom"),
        Control::new(&[BACK], "cancel"),
    ];
    let about = vec![
        "/here, /town and /party, or /w NAME, choose who hears the words that follow.",
        "/wave, /bow, /laugh, /shrug, /cheer and /think are gestures.",
        "/trade, /challenge, /invite, /friend, /unfriend, /ignore, /unignore and /who take a NAME; \
         /letter and /report take a NAME and words. Leave out any spaces in the name.",
        "/accept and /decline answer the latest invitation.",
    ];
    Guide { about, typing: Typing::Text, ..Guide::new("Talking", "", CONTROLS) }
}

/// Those that the player can speak on now: whoever last whispered is among them.
fn channels(town: &TownView) -> Vec<Channel> {
    let whisperer = town.lines.iter().rev().find_map(|(line, _)| match &line.channel {
        Channel::Whisper(to) => Some(if line.from == town.name { to } else { &line.from }),
        _ => None,
    });
    let all = [
        town.around.place.as_ref().map(|_| Channel::Place),
        Some(Channel::Town),
        town.party.as_ref().map(|_| Channel::Party),
        whisperer.cloned().map(Channel::Whisper),
    ];
    all.into_iter().flatten().collect()
}

/// Returns what is to be sent. The line stays open until that has been done.
pub fn react(intent: &Intent, town: &mut TownView) -> Option<(Address, String)> {
    let channels = channels(town);
    let Draft { address, field } = town.draft.as_mut()?;
    match (intent, &*address) {
        (Intent::Act(CONFIRM), _) if !field.text().trim().is_empty() => {
            return Some((address.clone(), field.text().trim().to_owned()));
        }
        (Intent::Act(CONFIRM | BACK), _) => town.draft = None,
        (Intent::Act(NEXT_CHANNEL), Address::Channel(now)) => {
            let next = channels.iter().position(|it| it == now).map_or(0, |at| at + 1);
            *address = Address::Channel(channels[next % channels.len()].clone());
        }
        _ => field.react(intent),
    }
    None
}

pub fn draw(draft: &Draft, painter: &mut Painter, row: Rect) {
    let label = match &draft.address {
        Address::Channel(Channel::Whisper(name)) => format!(" Whisper to {name}: "),
        Address::Channel(Channel::Town) => " To the town: ".into(),
        Address::Channel(Channel::Party) => " To the party: ".into(),
        Address::Channel(_) => " Say here: ".into(),
        Address::Letter(name) => format!(" Letter to {name}: "),
        Address::Report(name) => format!(" Report {name}, because: "),
    };
    painter.forget_targets();
    painter.fill(row, Ink::Back);
    let rest = painter.text(row, &label, Ink::Accent.bold());
    painter.button(row.cut_right(rest.width).0, NEXT_CHANNEL);
    draft.field.draw(painter, rest);
}
