//! One login's dealings with the town. They have a task of their own and are done one at a time,
//! so the app hears of things in the order in which they were read.

mod deeds;
mod talk;

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::sleep_until;
use vindication_app::Message;
use vindication_app::town::{Party, Person, RaceResult, Table, TownAct, TownNews, TownRequest};
use vindication_app::town::{Townsman as Profile, Whereabouts};

use crate::db::{AccountId, Ties};
use crate::error::Refusal;
use crate::limits::{self, Allowance};
use crate::meeting::{party, table};
use crate::server::Server;
use crate::town::{Bulletin, Event, Inbox, Matter, Resident, Word};

/// A meeting is read again this often, in case word of a change was lost or a member has gone.
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);

pub enum Call {
    Act(TownAct),
    Ask(TownRequest),
}

pub struct Townsman {
    server: Arc<Server>,
    resident: Arc<Resident>,
    inbox: Inbox,
    name: String,
    /// The open adventure, with the number of the latest deal that it has been given.
    adventure: Option<Whereabouts>,
    ties: Ties,
    table: Option<Table>,
    party: Option<Party>,
    talk: Allowance,
    /// What could not be read or written while the database was away.
    unread: Vec<Matter>,
    unreported: Option<RaceResult>,
}

impl Townsman {
    /// Gets up from any table that an earlier login was at, before anything can be spent.
    pub async fn arrive(
        server: &Arc<Server>,
        resident: Arc<Resident>,
        inbox: Inbox,
        name: &str,
    ) -> Result<Self, Refusal> {
        let (adventure, ties, table, party, unread, unreported) = Default::default();
        let (server, name, talk) =
            (Arc::clone(server), name.to_owned(), Allowance::new(limits::TALK));
        let mut own = Self {
            server,
            resident,
            inbox,
            name,
            adventure,
            ties,
            table,
            party,
            talk,
            unread,
            unreported,
        };
        if own.server.db.meeting_of::<Table>(own.account()).await?.is_some() {
            table::leave(own.resident.login, false, &own.server).await?;
            own.read(Matter::Table).await?;
        }
        own.read(Matter::Circle).await?;
        own.read(Matter::Party).await?;
        own.tell(own.resident.town_history());
        if own.table.is_some() {
            own.notify(vec![own.account()], "Your race goes on: see the town's People.".into());
        }
        Ok(own)
    }

    fn account(&self) -> AccountId {
        self.resident.login.account
    }

    fn tell(&self, news: TownNews) {
        self.inbox.send(news.into()).ok();
    }

    /// Runs until the calls end.
    pub async fn run(
        mut self,
        mut calls: UnboundedReceiver<Call>,
        mut changes: UnboundedReceiver<Matter>,
    ) {
        let mut look = Instant::now();
        loop {
            let is_busy = self.table.is_some() || self.party.is_some() || !self.unread.is_empty();
            // Boxed, since they are large, and most townsmen are idle.
            tokio::select! {
                call = calls.recv() => match call {
                    Some(call) => Box::pin(self.answer(call)).await,
                    None => break,
                },
                Some(matter) = changes.recv() => {
                    let mut matters = vec![matter];
                    matters.extend(std::iter::from_fn(|| changes.try_recv().ok()));
                    Box::pin(self.catch_up(matters)).await;
                }
                () = sleep_until(look.into()), if is_busy => {
                    let open = [self.table.as_ref().map(|_| Matter::Table), self.party.as_ref().map(|_| Matter::Party)];
                    Box::pin(self.catch_up(open.into_iter().flatten().collect())).await;
                    look = Instant::now() + BETWEEN_LOOKS;
                }
            }
        }
        if self.table.is_some() {
            Box::pin(table::leave(self.resident.login, false, &self.server)).await.ok();
        }
    }

    async fn catch_up(&mut self, mut matters: Vec<Matter>) {
        if let Some(result) = self.unreported
            && table::report_race(self.resident.login, result, &self.server).await.is_ok()
        {
            self.unreported = None;
        }
        matters.append(&mut self.unread);
        for matter in Matter::ALL.into_iter().filter(|it| matters.contains(it)) {
            if !self.unread.is_empty() || self.read(matter).await.is_err() {
                self.unread.push(matter);
            }
        }
    }

    async fn read(&mut self, matter: Matter) -> Result<(), Refusal> {
        let (db, account) = (&self.server.db, self.account());
        match matter {
            Matter::Deals => return self.read_deals().await,
            Matter::Table => {
                let table = db.meeting_of::<Table>(account).await?;
                if table != self.table {
                    // The purse is put right before the table can be seen to be settled.
                    if table.as_ref().is_none_or(|it| it.outcome.is_some() || it.race.is_some()) {
                        self.read_deals().await?;
                    }
                    self.tell(TownNews::Table(table.clone().map(Box::new)));
                    self.table = table;
                }
                return Ok(());
            }
            Matter::Circle => {
                self.ties = db.ties(account).await?;
                self.tell(TownNews::Circle(self.ties.circle.clone()));
            }
            Matter::Party => {
                let mut party = db.meeting_of::<Party>(account).await?;
                let questioners =
                    party.as_ref().map(|it| party::questioners(it, account, &self.server.town));
                if let Some(case) = party.as_mut().and_then(|party| party.case.as_mut()) {
                    case.questioners = questioners.unwrap_or_default();
                }
                if party == self.party {
                    return Ok(());
                }
                self.tell(TownNews::Party(party.clone().map(Box::new)));
                self.party = party;
            }
        }
        let mut companions = self.party.as_ref().map(party::accounts_of).unwrap_or_default();
        companions.retain(|member| *member != account && !self.ties.friends.contains(member));
        self.resident
            .set_circle([&companions[..], &self.ties.friends].concat(), self.ties.ignored.clone());
        Ok(())
    }

    async fn read_deals(&mut self) -> Result<(), Refusal> {
        let account = self.account();
        let Some(Whereabouts { player, deals: given, .. }) = &mut self.adventure else {
            return Ok(());
        };
        let deals = self.server.db.deals_after(account, player, *given).await?;
        if let Some(latest) = deals.last() {
            *given = latest.number;
            self.inbox.send(TownNews::Deals(player.clone(), deals).into()).ok();
        }
        Ok(())
    }

    async fn answer(&mut self, call: Call) {
        let (server, account) = (Arc::clone(&self.server), self.account());
        let answer = match call {
            Call::Act(act) => return self.act(act).await,
            Call::Ask(TownRequest::Do(deed, reply)) => reply.with(self.perform(deed).await),
            Call::Ask(TownRequest::Profile(name, reply)) => reply.with(self.profile(&name).await),
            Call::Ask(TownRequest::Board(reply)) => {
                reply.with(server.db.board(account).await.map_err(Refusal::from))
            }
            Call::Ask(TownRequest::Letters(reply)) => {
                let letters = server.db.read_letters(account).await.map_err(Refusal::from);
                self.catch_up(vec![Matter::Circle]).await;
                reply.with(letters)
            }
        };
        self.inbox.send(Event::ForApp(Message::Answer(answer))).ok();
    }

    async fn act(&mut self, act: TownAct) {
        match act {
            TownAct::Stand(adventure) => {
                let player = |it: &Option<Whereabouts>| it.as_ref().map(|it| it.player.clone());
                if player(&adventure) != player(&self.adventure) {
                    self.adventure = adventure;
                    self.catch_up(vec![Matter::Deals]).await;
                }
            }
            TownAct::Progress(progress) => {
                let sides = self.table.iter().flat_map(|table| &table.sides);
                for to in sides.map(|side| side.account).filter(|&other| other != self.account()) {
                    let word = Word::Rival(progress.clone());
                    self.server.town.post(Bulletin::Word { from: self.account(), to, word });
                }
            }
            TownAct::Finish(result) => {
                self.unreported = Some(result);
                self.catch_up(Vec::new()).await;
            }
            TownAct::Show(_) => {}
        }
    }

    async fn profile(&self, name: &str) -> Result<Profile, Refusal> {
        let (db, (id, name)) = (&self.server.db, self.find(name).await?);
        let account = db.account(id).await?.ok_or(talk::NOBODY)?;
        let (record, card) =
            (db.profile(&account).await?, self.server.town.find(id, |it| it.person.card));
        let stored = db.document(id, crate::db::CARD).await?;
        let stored = stored.map(|body| serde_json::from_str(&body)).transpose()?;
        Ok(Profile {
            person: Person { name, card: card.or(stored).unwrap_or_default() },
            is_online: card.is_some(),
            rating: record.player.figure(),
            wins: record.wins,
            losses: record.losses,
            share_of_week: db.share_of(id).await?,
        })
    }
}
