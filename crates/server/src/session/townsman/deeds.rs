//! Does what a player asks for in town, and reads back what that has changed.

use std::sync::Arc;

use vindication_app::printable;
use vindication_app::town::{
    Challenge, Deed, Invitation, MeetingId, Occasion, Party, PartyAct, Relation, Side, TableAct,
};

use super::Townsman;
use crate::db::AccountId;
use crate::error::Refusal;
use crate::meeting::{party, table};
use crate::town::{Bulletin, Matter, Word};

impl Townsman {
    pub(super) async fn perform(&mut self, deed: Deed) -> Result<(), Refusal> {
        let (server, login) = (&Arc::clone(&self.server), self.resident.login);
        let changed = match deed {
            Deed::Say { channel, text, is_gesture } => {
                return self.say(channel, &text, is_gesture).await;
            }
            Deed::Write { to, text } => return self.write(&to, &text).await,
            Deed::Burn(letter) => return Ok(server.db.burn_letter(login.account, letter).await?),
            Deed::Report { name, reason, lines } => {
                return self.report(&name, &reason, &lines).await;
            }
            Deed::Relate(name, relation) => self.relate(&name, relation).await?,
            Deed::Propose(name, challenge) => self.propose(&name, challenge).await?,
            Deed::Invite(name) => {
                let guest = self.find_online(&name).await?;
                self.may_approach()?;
                let meeting = party::invite(login, &self.name, guest.clone(), server).await?;
                self.send_invitation(guest.0, meeting, Occasion::Party);
                Matter::Party
            }
            Deed::Accept(Invitation { meeting, to: Occasion::Party, .. }) => {
                self.tell_party(
                    party::answer(login, meeting, true, server).await?,
                    "has joined the party",
                );
                Matter::Party
            }
            Deed::Decline(Invitation { meeting, to: Occasion::Party, .. }) => {
                if let Ok(party) = party::answer(login, meeting, false, server).await {
                    self.tell_party(party, "will not join the party");
                }
                Matter::Party
            }
            Deed::Accept(Invitation { meeting, to, .. }) => {
                table::accept(login, meeting, (self.player(), to == Occasion::Trade), server)
                    .await?;
                Matter::Table
            }
            Deed::Decline(invitation) => {
                return table::decline(login.account, invitation.meeting, server).await;
            }
            Deed::Table(act) => {
                let leaves = matches!(act, TableAct::Leave);
                if leaves && self.unreported.is_some() {
                    self.catch_up(Vec::new()).await;
                    self.unreported.map_or(Ok(()), |_| Err(Refusal::Database))?;
                }
                table::act(login, act, server).await?;
                Matter::Table
            }
            Deed::Party(act) => self.act_in_party(act).await?,
        };
        self.read(changed).await
    }

    fn player(&self) -> Option<String> {
        self.adventure.as_ref().map(|open| open.player.clone())
    }

    fn send_invitation(&self, to: AccountId, meeting: MeetingId, occasion: Occasion) {
        let word = Word::Invited(Invitation { from: self.name.clone(), meeting, to: occasion });
        self.server.town.post(Bulletin::Word { from: self.account(), to, word });
    }

    fn tell_party(&self, party: Party, news: &str) {
        let mut others = party::accounts_of(&party);
        others.retain(|&member| member != self.account());
        self.notify(others, format!("{} {news}.", self.name));
    }

    async fn report(&mut self, name: &str, reason: &str, lines: &[String]) -> Result<(), Refusal> {
        let (account, _) = self.find_other(name).await?;
        self.take_turn()?;
        self.server.db.report(account, &self.name, &printable(reason), lines).await?;
        tracing::warn!(account, reporter = self.account(), "a player is reported");
        Ok(())
    }

    async fn relate(&mut self, name: &str, relation: Option<Relation>) -> Result<Matter, Refusal> {
        let (other, _) = self.find_other(name).await?;
        if relation == Some(Relation::Friend) {
            self.may_approach()?;
        }
        self.server.db.relate(self.account(), other, relation).await?;
        self.server.town.post(Bulletin::Changed(vec![other], Matter::Circle));
        Ok(Matter::Circle)
    }

    async fn propose(
        &mut self,
        name: &str,
        challenge: Option<Challenge>,
    ) -> Result<Matter, Refusal> {
        let (account, name) = self.find_online(name).await?;
        self.may_approach()?;
        let (own_name, player) = (self.name.clone(), self.player());
        let own = Side {
            account: self.account(),
            name: own_name,
            player,
            is_seated: true,
            ..Side::default()
        };
        let sides = [own, Side { account, name, ..Side::default() }];
        let meeting = table::propose(self.resident.login, sides, challenge, &self.server).await?;
        self.send_invitation(
            account,
            meeting,
            challenge.map_or(Occasion::Trade, |_| Occasion::Challenge),
        );
        Ok(Matter::Table)
    }

    async fn act_in_party(&mut self, act: PartyAct) -> Result<Matter, Refusal> {
        let (server, login) = (&Arc::clone(&self.server), self.resident.login);
        match act {
            PartyAct::Move(room, action) => {
                party::make_move(login, &self.name, (room, action), server).await?
            }
            PartyAct::Begin(difficulty) => {
                self.take_turn()?;
                let party = party::begin_case(login, difficulty, server).await?;
                self.tell_party(party, "has begun a case: see the town's Party");
            }
            PartyAct::Leave => {
                let rest = party::leave(login, server)
                    .await?
                    .ok_or(Refusal::Rule("You have no party."))?;
                self.tell_party(rest, "has left the party");
            }
        }
        Ok(Matter::Party)
    }
}
