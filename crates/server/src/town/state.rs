//! One node's picture of the whole town, and how each bulletin changes it and reaches those who
//! are on this node. None costs more for players whom it does not concern.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::Notify;
use tokio::sync::mpsc::UnboundedSender;
use vindication_app::Message;
use vindication_app::online::News;
use vindication_app::town::{Line, TownNews, Week};

use super::bulletin::{Audience, Matter, Presence, Room, Word};
use super::rooms::Rooms;
use crate::db::{AccountId, Login};
use crate::error::TAKEN_OVER;
use crate::limits;

const TOWN_LINES_KEPT: usize = 50;

/// What reaches a connection from outside it.
pub enum Event {
    ForApp(Message),
    /// For an app that will do slow work on hearing it.
    Heavy(Message),
    JobDone(Message),
    /// Ends the connection, with these words.
    Leave(&'static str),
}

pub type Inbox = UnboundedSender<Event>;

impl From<TownNews> for Event {
    fn from(news: TownNews) -> Self {
        Event::ForApp(Message::News(News::Town(news)))
    }
}

/// Says that a player's surroundings have changed. However often it is rung, they look once.
#[derive(Default)]
pub struct Bell {
    pub is_rung: AtomicBool,
    pub ringing: Notify,
}

/// A login on this node.
pub struct Local {
    pub login: Login,
    pub inbox: Inbox,
    pub changes: UnboundedSender<Matter>,
    pub bell: Arc<Bell>,
    pub ignored: HashSet<AccountId>,
    /// Party members, and then friends.
    pub companions: Vec<AccountId>,
    /// How many lines the town channel had had when they last read it.
    pub town_lines_read: usize,
}

impl Local {
    pub fn ring(&self) {
        if !self.bell.is_rung.swap(true, Ordering::Relaxed) {
            self.bell.ringing.notify_one();
        }
    }

    fn hear(&self, from: AccountId, event: impl Into<Event>) {
        if !self.ignored.contains(&from) {
            self.inbox.send(event.into()).ok();
        }
    }
}

#[derive(Default)]
pub struct State {
    pub present: HashMap<AccountId, Presence>,
    pub named: HashMap<String, AccountId>,
    pub rooms: Rooms,
    pub locals: HashMap<AccountId, Local>,
    /// For each account, the locals that have it as a companion.
    watchers: HashMap<AccountId, HashSet<AccountId>>,
    /// The locals who have the town channel open.
    pub readers: HashSet<AccountId>,
    pub town_lines: VecDeque<(AccountId, Arc<Line>)>,
    pub town_lines_said: usize,
    pub week: Option<Week>,
}

impl State {
    pub fn is_crowded(&self) -> bool {
        self.present.len() > limits::CROWD
    }

    fn ring<'a>(&self, accounts: impl IntoIterator<Item = &'a AccountId>) {
        accounts.into_iter().filter_map(|it| self.locals.get(it)).for_each(Local::ring);
    }

    /// In a crowd, the rest learn of it when they next look anyway.
    pub fn ring_town(&self) {
        match self.is_crowded() {
            true => self.ring(&self.readers),
            false => self.locals.values().for_each(Local::ring),
        }
    }

    pub fn send_away(&self, login: Login, reason: &'static str) {
        if let Some(local) = self.locals.get(&login.account).filter(|it| it.login == login) {
            local.inbox.send(Event::Leave(reason)).ok();
        }
    }

    /// Returns what it replaces. Of two logins, the newer stands and the older is sent away.
    pub fn put(&mut self, presence: Presence) -> Option<Presence> {
        let (login, account) = (presence.login, presence.login.account);
        match self.present.get(&account).map(|known| known.login) {
            Some(known) if known.number > login.number => {
                self.send_away(login, TAKEN_OVER);
                return None;
            }
            Some(known) if known != login => self.send_away(known, TAKEN_OVER),
            _ => {}
        }
        let (room, person) = (presence.room.clone(), Arc::clone(&presence.person));
        let old = self.present.insert(account, presence);
        match &old {
            Some(old) if old.room == room && old.person == person => {}
            Some(old) => self.shift(account, old.room.as_ref(), room.as_ref()),
            None => {
                self.named.insert(person.name.clone(), account);
                self.shift(account, None, room.as_ref());
                self.ring_town();
            }
        }
        old
    }

    pub fn remove(&mut self, login: Login) -> Option<Presence> {
        self.present.get(&login.account).filter(|known| known.login == login)?;
        let old = self.present.remove(&login.account)?;
        self.named.remove(&old.person.name);
        self.shift(login.account, old.room.as_ref(), None);
        self.ring_town();
        Some(old)
    }

    fn shift(&mut self, account: AccountId, from: Option<&Room>, to: Option<&Room>) {
        if from != to {
            from.inspect(|room| self.rooms.leave(room, account));
            to.inspect(|room| self.rooms.enter(room, account));
        }
        self.ring(from.into_iter().chain(to).flat_map(|room| self.rooms.members(room)));
        self.ring(self.watchers.get(&account).into_iter().flatten().chain([&account]));
    }

    pub fn set_companions(&mut self, account: AccountId, companions: Vec<AccountId>) {
        let Some(local) = self.locals.get_mut(&account) else { return };
        for old in std::mem::replace(&mut local.companions, companions) {
            if self.watchers.get_mut(&old).is_some_and(|it| it.remove(&account) && it.is_empty()) {
                self.watchers.remove(&old);
            }
        }
        for &new in &local.companions {
            self.watchers.entry(new).or_default().insert(account);
        }
        local.ring();
    }

    pub fn say(&mut self, from: AccountId, to: &Audience, line: &Arc<Line>) {
        let hearers = match to {
            Audience::Room(room) => {
                self.rooms.note(room, from, Arc::clone(line));
                self.rooms.members(room)
            }
            Audience::Town => {
                self.town_lines.push_back((from, Arc::clone(line)));
                self.town_lines.drain(..self.town_lines.len().saturating_sub(TOWN_LINES_KEPT));
                self.town_lines_said += 1;
                self.ring_town();
                &[from]
            }
            Audience::Accounts(accounts) => &accounts[..],
        };
        for local in hearers.iter().filter_map(|account| self.locals.get(account)) {
            local.hear(from, TownNews::Heard(Arc::clone(line)));
        }
    }

    pub fn pass_word(&self, from: AccountId, to: AccountId, word: Word) {
        let Some(local) = self.locals.get(&to) else { return };
        match word {
            Word::Invited(invitation) => local.hear(from, TownNews::Invited(invitation)),
            Word::Rival(progress) => local.hear(from, TownNews::Rival(progress)),
            Word::Challenged(name) => {
                local.hear(from, Event::ForApp(Message::News(News::Challenged(name))))
            }
        }
    }
}
