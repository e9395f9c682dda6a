//! Who is on this server now, and what each is waiting for or showing.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::{Notify, watch};
use vindication_app::Message;
use vindication_app::online::{Lobby, News};
use vindication_core::games::GameKind;

use crate::db::{Account, AccountId};

const TAKEN_OVER: &str = "This account has been opened somewhere else, and goes on there.";
/// How long a new login waits for the old one to save and go.
const TIME_TO_LEAVE: Duration = Duration::from_secs(5);
/// One player's challenges are announced to another no more often than this.
const BETWEEN_CHALLENGES: Duration = Duration::from_secs(10);
/// Of each list in the lobby.
pub const MOST_LISTED: usize = 200;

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

#[derive(Debug, Clone, PartialEq)]
pub enum Wish {
    ByRating,
    Room(String),
    Player(AccountId),
}

#[derive(Clone)]
pub struct Seeker {
    pub account: Account,
    pub wish: Wish,
    pub since: Instant,
}

struct Presence {
    account: Account,
    inbox: Inbox,
    seek: Option<(Wish, Instant)>,
    last_challenge: Option<(AccountId, Instant)>,
    /// The recording so far of an arcade round in play.
    round: Option<(GameKind, watch::Receiver<String>)>,
}

#[derive(Default)]
pub struct Town {
    present: Mutex<HashMap<AccountId, Presence>>,
    pub lobby: watch::Sender<Arc<Lobby>>,
    pub new_seek: Notify,
    pub new_reader: Notify,
}

/// An account's place in the town, until it is dropped.
pub struct Resident {
    town: Arc<Town>,
    account: AccountId,
    inbox: Inbox,
}

impl Town {
    fn present(&self) -> MutexGuard<'_, HashMap<AccountId, Presence>> {
        self.present.lock().unwrap()
    }

    /// An account has one connection, so any older one is sent away first.
    pub async fn enter(self: &Arc<Self>, account: &Account, inbox: &Inbox) -> Resident {
        let began = Instant::now();
        loop {
            {
                let mut present = self.present();
                let old = present.get(&account.id);
                if old.is_none_or(|old| old.inbox.send(Event::Leave(TAKEN_OVER)).is_err())
                    || began.elapsed() > TIME_TO_LEAVE
                {
                    let (seek, last_challenge, round) = Default::default();
                    let presence = Presence {
                        account: account.clone(),
                        inbox: inbox.clone(),
                        seek,
                        last_challenge,
                        round,
                    };
                    present.insert(account.id, presence);
                    return Resident {
                        town: Arc::clone(self),
                        account: account.id,
                        inbox: inbox.clone(),
                    };
                }
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    pub fn count(&self) -> usize {
        self.present().len()
    }

    pub fn has(&self, account: AccountId) -> bool {
        self.present().contains_key(&account)
    }

    fn send(&self, account: AccountId, event: Event) {
        if let Some(presence) = self.present().get(&account) {
            presence.inbox.send(event).ok();
        }
    }

    pub fn tell(&self, account: AccountId, news: News) {
        self.send(account, Event::ForApp(Message::News(news)));
    }

    pub fn tell_all(&self, message: impl Fn() -> Message) {
        for presence in self.present().values() {
            presence.inbox.send(Event::ForApp(message())).ok();
        }
    }

    pub fn send_away(&self, account: AccountId, reason: &'static str) {
        self.send(account, Event::Leave(reason));
    }

    /// Takes a new rating, or a mute.
    pub fn update(&self, account: Account) {
        if let Some(presence) = self.present().get_mut(&account.id) {
            presence.account = account;
        }
    }

    /// The longest waiting first.
    pub fn seekers(&self) -> Vec<Seeker> {
        let seeker = |presence: &Presence| {
            let (wish, since) = presence.seek.clone()?;
            Some(Seeker { account: presence.account.clone(), wish, since })
        };
        let mut seekers: Vec<_> = self.present().values().filter_map(seeker).collect();
        seekers.sort_by_key(|seeker| seeker.since);
        seekers
    }

    /// Takes two out of the queue, if both still wait as they did.
    pub fn take_pair(&self, pair: [&Seeker; 2]) -> bool {
        let mut present = self.present();
        let still_waits = |seeker: &&Seeker| {
            let seek = present.get(&seeker.account.id).and_then(|presence| presence.seek.as_ref());
            seek.is_some_and(|(_, since)| *since == seeker.since)
        };
        let both_wait = pair.iter().all(still_waits);
        for seeker in pair.into_iter().filter(|_| both_wait) {
            present.entry(seeker.account.id).and_modify(|presence| presence.seek = None);
        }
        both_wait
    }

    pub fn round_of(&self, name: &str) -> Option<watch::Receiver<String>> {
        let present = self.present();
        let presence = present.values().find(|presence| presence.account.name == name)?;
        presence.round.as_ref().map(|(_, recording)| recording.clone())
    }

    /// All of the lobby but its matches.
    pub fn survey(&self) -> Lobby {
        let present = self.present();
        let mut ranked: Vec<_> = present.values().collect();
        ranked.sort_unstable_by_key(|it| {
            (it.account.is_guest, Reverse(it.account.rating.rating as i64), it.account.id)
        });
        let challenge = |from: &&Presence| match from.seek {
            Some((Wish::Player(to), _)) if !from.account.is_muted => {
                Some((from.account.name.clone(), present.get(&to)?.account.name.clone()))
            }
            _ => None,
        };
        let round = |it: &&Presence| Some((it.account.name.clone(), it.round.as_ref()?.0));
        Lobby {
            online: present.len(),
            players: ranked.iter().take(MOST_LISTED).map(|it| it.account.rated()).collect(),
            seeking: ranked
                .iter()
                .filter(|it| matches!(it.seek, Some((Wish::ByRating, _))))
                .count(),
            challenges: ranked.iter().filter_map(challenge).collect(),
            rounds: ranked.iter().filter_map(round).take(MOST_LISTED).collect(),
            matches: Vec::new(),
        }
    }
}

impl Resident {
    /// Does nothing once a newer login has the account.
    fn with<T>(&self, change: impl FnOnce(&mut Presence) -> T) -> Option<T> {
        let mut present = self.town.present();
        present.get_mut(&self.account).filter(|it| it.inbox.same_channel(&self.inbox)).map(change)
    }

    pub fn seek(&self, wish: Option<Wish>) {
        let now = Instant::now();
        let challenged = self.with(|presence| {
            presence.seek = wish.clone().map(|wish| (wish, now));
            let Some(Wish::Player(other)) = wish else { return None };
            let is_repeat = presence
                .last_challenge
                .is_some_and(|(to, at)| to == other && now < at + BETWEEN_CHALLENGES);
            if is_repeat || presence.account.is_muted {
                return None;
            }
            presence.last_challenge = Some((other, now));
            Some((other, presence.account.name.clone()))
        });
        if let Some((other, name)) = challenged.flatten() {
            self.town.tell(other, News::Challenged(name));
        }
        if wish.is_some() {
            self.town.new_seek.notify_one();
        }
    }

    pub fn show_round(&self, round: Option<(GameKind, watch::Receiver<String>)>) {
        self.with(|presence| presence.round = round);
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        let mut present = self.town.present();
        if present.get(&self.account).is_some_and(|it| it.inbox.same_channel(&self.inbox)) {
            present.remove(&self.account);
        }
    }
}
