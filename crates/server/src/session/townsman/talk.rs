//! Words for other players: who may send them, how often, and to whom they go.

use std::sync::Arc;
use std::time::Instant;

use vindication_app::printable;
use vindication_app::town::{Channel, Line};

use super::Townsman;
use crate::db::{self, AccountId};
use crate::error::Refusal;
use crate::limits;
use crate::meeting::party;
use crate::town::{Audience, Bulletin, Matter};

pub const NOBODY: Refusal = Refusal::Rule("There is no player of that name.");
const TOO_LONG: Refusal = Refusal::Rule("That is too long. Speech has at most 200 characters.");

impl Townsman {
    /// An account, and its name as it is written.
    pub(super) async fn find(&self, name: &str) -> Result<(AccountId, String), Refusal> {
        match self.server.town.named(name) {
            Some(account) => Ok((account, name.into())),
            None => {
                self.server.db.account_named(name).await?.map(|it| (it.id, it.name)).ok_or(NOBODY)
            }
        }
    }

    pub(super) async fn find_other(&self, name: &str) -> Result<(AccountId, String), Refusal> {
        Some(self.find(name).await?)
            .filter(|it| it.0 != self.account())
            .ok_or(Refusal::Rule("That is you."))
    }

    pub(super) async fn find_online(&self, name: &str) -> Result<(AccountId, String), Refusal> {
        let away = Refusal::Rule("They are not online now. A letter would wait for them.");
        Some(self.find_other(name).await?).filter(|it| self.server.town.has(it.0)).ok_or(away)
    }

    pub(super) fn take_turn(&mut self) -> Result<(), Refusal> {
        let now = Instant::now();
        if self.talk.spend(1.0, now).is_some() {
            self.talk.spend(-1.0, now);
            return Err(Refusal::Rule("Not so fast. Try again in a second."));
        }
        Ok(())
    }

    /// For whatever another player would be shown.
    pub(super) fn may_approach(&mut self) -> Result<(), Refusal> {
        match self.server.town.find(self.account(), |it| it.is_muted) {
            Some(false) => self.take_turn(),
            _ => Err(Refusal::Rule("The host has muted you.")),
        }
    }

    fn line(&self, channel: Channel, text: &str, is_gesture: bool) -> Line {
        let chapter =
            self.server.town.find(self.account(), |it| it.person.card.chapter).unwrap_or(0);
        let (from, text) = (self.name.clone(), printable(text).trim().to_owned());
        Line { id: db::random() | 1, from, channel, text, is_gesture, chapter }
    }

    /// Tells of something that this player has done.
    pub(super) fn notify(&self, accounts: Vec<AccountId>, text: String) {
        let (to, line) =
            (Audience::Accounts(accounts), Arc::new(self.line(Channel::Notice, &text, true)));
        self.server.town.post(Bulletin::Said { from: self.account(), to, line });
    }

    pub(super) async fn say(
        &mut self,
        mut channel: Channel,
        text: &str,
        is_gesture: bool,
    ) -> Result<(), Refusal> {
        let (from, town) = (self.account(), Arc::clone(&self.server.town));
        let to = match &mut channel {
            _ if text.chars().count() > limits::SPEECH => return Err(TOO_LONG),
            Channel::Place | Channel::Notice => {
                let room = town.find(from, |it| it.room.clone()).flatten();
                Audience::Room(
                    room.ok_or(Refusal::Rule("You are in no place. Open the adventure."))?,
                )
            }
            Channel::Town => Audience::Town,
            Channel::Party => {
                let party = self.party.as_ref().ok_or(Refusal::Rule("You have no party."))?;
                Audience::Accounts(party::accounts_of(party))
            }
            Channel::Whisper(name) => {
                let other;
                (other, *name) = self.find_online(name).await?;
                Audience::Accounts(vec![from, other])
            }
        };
        self.may_approach()?;
        town.post(Bulletin::Said {
            from,
            to,
            line: Arc::new(self.line(channel, text, is_gesture)),
        });
        Ok(())
    }

    pub(super) async fn write(&mut self, to: &str, text: &str) -> Result<(), Refusal> {
        let (to, _) = self.find_other(to).await?;
        self.may_approach()?;
        self.server
            .db
            .send_letter(self.account(), to, &self.line(Channel::Town, text, false))
            .await?;
        self.server.town.post(Bulletin::Changed(vec![to], Matter::Circle));
        Ok(())
    }
}
