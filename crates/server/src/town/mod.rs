//! Who is in town, on this node or another, and the way by which they reach each other.

mod bulletin;
mod lobby;
mod resident;
mod rooms;
mod state;

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

pub use bulletin::{Audience, Bulletin, Matter, NodeId, Presence, Pursuit, Wish, Word};
pub use lobby::{MOST_LISTED, Seeker};
pub use resident::Resident;
use state::State;
pub use state::{Event, Inbox};
use tokio::sync::{Notify, mpsc, watch};
use vindication_app::Message;
use vindication_app::online::{Lobby, MatchId, News};
use vindication_app::town::Week;

use crate::db::{self, Account, AccountId, Login};
use crate::error::TAKEN_OVER;

/// What a match's referee needs to know.
pub enum MatchNews {
    /// It has begun, or another node has stored a move.
    Stored(MatchId),
    /// A player has come to its board, or left it.
    Attended(MatchId),
}

pub struct Town {
    pub node: NodeId,
    state: Mutex<State>,
    /// What the other nodes have yet to be told; `None` if there can be no others.
    outbox: Option<Mutex<Vec<Bulletin>>>,
    pub posted: Notify,
    /// Whether this is the one node that pairs players.
    pub leads: AtomicBool,
    matches: mpsc::UnboundedSender<MatchNews>,
    pub lobby: watch::Sender<Arc<Lobby>>,
    pub new_seek: Notify,
    pub new_reader: Notify,
    pub new_share: Notify,
}

impl Town {
    pub fn new(has_others: bool) -> (Arc<Self>, mpsc::UnboundedReceiver<MatchNews>) {
        let (matches, news) = mpsc::unbounded_channel();
        let (state, posted, lobby, new_seek, new_reader, new_share) = Default::default();
        let (node, outbox) = ((db::random() >> 1) as NodeId, has_others.then(Mutex::default));
        let leads = AtomicBool::new(!has_others);
        let town = Self {
            node,
            state,
            outbox,
            posted,
            leads,
            matches,
            lobby,
            new_seek,
            new_reader,
            new_share,
        };
        (Arc::new(town), news)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// Makes something happen here at once, and on the other nodes shortly.
    pub fn post(&self, bulletin: Bulletin) {
        self.post_in(&mut self.state(), bulletin);
    }

    /// Under the one lock, so that other nodes get bulletins in the order in which this one did.
    fn post_in(&self, state: &mut State, bulletin: Bulletin) {
        if self.outbox.is_some() {
            self.post_elsewhere(bulletin.clone());
        }
        self.apply_in(state, bulletin);
    }

    pub fn post_elsewhere(&self, bulletin: Bulletin) {
        if let Some(outbox) = &self.outbox {
            outbox.lock().unwrap().push(bulletin);
            self.posted.notify_one();
        }
    }

    pub fn take_outbox(&self) -> Vec<Bulletin> {
        self.outbox.as_ref().map(|it| std::mem::take(&mut *it.lock().unwrap())).unwrap_or_default()
    }

    /// Takes what has happened on another node.
    pub fn apply(&self, bulletin: Bulletin) {
        self.apply_in(&mut self.state(), bulletin);
    }

    fn apply_in(&self, state: &mut State, bulletin: Bulletin) {
        match bulletin {
            Bulletin::Here(presence) => {
                let pursuit = presence.pursuit.clone();
                let before = state.put(*presence).and_then(|old| old.pursuit);
                if before != pursuit {
                    [before, pursuit].into_iter().for_each(|it| self.note_pursuit(it));
                }
            }
            Bulletin::Gone(login) => {
                self.note_pursuit(state.remove(login).and_then(|old| old.pursuit))
            }
            Bulletin::MakeWay(login) => state.send_away(login, TAKEN_OVER),
            Bulletin::Said { from, to, line } => state.say(from, &to, &line),
            Bulletin::Word { from, to, word } => state.pass_word(from, to, word),
            Bulletin::Changed(accounts, matter) => {
                for local in accounts.iter().filter_map(|account| state.locals.get(account)) {
                    local.changes.send(matter).ok();
                }
            }
            Bulletin::Match(id) => _ = self.matches.send(MatchNews::Stored(id)),
            Bulletin::Week => self.new_share.notify_one(),
        }
    }

    fn note_pursuit(&self, pursuit: Option<Pursuit>) {
        match pursuit {
            Some(Pursuit::Seek(..)) => self.new_seek.notify_one(),
            Some(Pursuit::Match(id)) => _ = self.matches.send(MatchNews::Attended(id)),
            _ => {}
        }
    }

    /// Everyone on this node.
    pub fn roster(&self) -> Vec<Presence> {
        self.state().present.values().filter(|it| it.node == self.node).cloned().collect()
    }

    /// Takes a list of everyone on another node, whose bulletins may have been missed.
    pub fn replace_roster(&self, node: NodeId, roster: Vec<Presence>) {
        let (state, kept) =
            (&mut *self.state(), roster.iter().map(|it| it.login).collect::<HashSet<_>>());
        let theirs =
            state.present.values().filter(|it| it.node == node && !kept.contains(&it.login));
        for login in theirs.map(|it| it.login).collect::<Vec<_>>() {
            self.apply_in(state, Bulletin::Gone(login));
        }
        roster.into_iter().for_each(|it| self.apply_in(state, Bulletin::Here(it.into())));
    }

    /// Has everyone here read their rows again, after word of changes may have been lost.
    pub fn doubt_everything(&self) {
        for local in self.state().locals.values() {
            Matter::ALL.into_iter().for_each(|matter| _ = local.changes.send(matter));
        }
    }

    pub fn count(&self) -> usize {
        self.state().present.len()
    }

    pub fn count_here(&self) -> usize {
        self.state().locals.len()
    }

    pub fn find<T>(&self, account: AccountId, read: impl FnOnce(&Presence) -> T) -> Option<T> {
        self.state().present.get(&account).map(read)
    }

    pub fn has(&self, account: AccountId) -> bool {
        self.find(account, |_| ()).is_some()
    }

    pub fn pursues(&self, account: AccountId, pursuit: Pursuit) -> bool {
        self.find(account, |it| it.pursuit == Some(pursuit)).unwrap_or(false)
    }

    /// Whoever is on under exactly this name.
    pub fn named(&self, name: &str) -> Option<AccountId> {
        self.state().named.get(name).copied()
    }

    pub fn is_leader(&self) -> bool {
        self.leads.load(Ordering::Relaxed)
    }

    pub fn set_week(&self, week: Option<Week>) {
        let state = &mut *self.state();
        if std::mem::replace(&mut state.week, week) != week {
            state.ring_town();
        }
    }

    /// These reach only those on this node.
    pub fn tell(&self, account: AccountId, news: News) {
        if let Some(local) = self.state().locals.get(&account) {
            local.inbox.send(Event::ForApp(Message::News(news))).ok();
        }
    }

    pub fn tell_all(&self, message: impl Fn() -> Message) {
        for local in self.state().locals.values() {
            local.inbox.send(Event::ForApp(message())).ok();
        }
    }

    pub fn send_away(&self, login: Login, reason: &'static str) {
        self.state().send_away(login, reason);
    }

    /// Takes a new rating or a mute of someone on this node.
    pub fn update(&self, account: &Account) {
        let login = self.state().locals.get(&account.id).map(|local| local.login);
        if let Some(login) = login {
            self.change(login, |it| (it.rated, it.is_muted) = (account.rated(), account.is_muted));
        }
    }

    /// Does nothing once a newer login has the account.
    fn change(&self, login: Login, change: impl FnOnce(&mut Presence)) {
        let state = &mut *self.state();
        let Some(old) = state.present.get(&login.account).filter(|it| it.login == login) else {
            return;
        };
        let mut new = old.clone();
        change(&mut new);
        if new != *old {
            self.post_in(state, Bulletin::Here(new.into()));
        }
    }
}
