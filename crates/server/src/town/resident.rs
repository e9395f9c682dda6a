//! One login's place in the town.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;
use vindication_app::town::{Card, Line, Person, Surroundings, TownNews};

use super::state::{Bell, Local, State};
use super::{Bulletin, Inbox, Matter, Presence, Town};
use crate::db::{Account, AccountId, Login};
use crate::error::TAKEN_OVER;

/// How long a new login waits for the old one to save and go. One on a dead node never does.
const TIME_TO_LEAVE: Duration = Duration::from_secs(3);

/// It is in town until this is dropped.
pub struct Resident {
    town: Arc<Town>,
    pub login: Login,
    bell: Arc<Bell>,
}

fn unignored<'a>(
    lines: impl IntoIterator<Item = &'a (AccountId, Arc<Line>)>,
    local: &Local,
) -> Vec<Arc<Line>> {
    let heard = lines.into_iter().filter(|(from, _)| !local.ignored.contains(from));
    heard.map(|(_, line)| Arc::clone(line)).collect()
}

impl Town {
    /// An account has one connection, so any older one is asked to go, on whichever node it is.
    pub async fn make_way(&self, account: AccountId) {
        let (began, login) = (Instant::now(), || self.find(account, |it| it.login));
        let Some(old) = login() else { return };
        self.post(Bulletin::MakeWay(old));
        while login() == Some(old) && began.elapsed() < TIME_TO_LEAVE {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    /// The receiver says what the login should read again. `None` if a newer one has come first.
    pub fn enter(
        self: &Arc<Self>,
        (account, login): (&Account, Login),
        card: Card,
        inbox: &Inbox,
    ) -> Option<(Resident, mpsc::UnboundedReceiver<Matter>)> {
        let state = &mut *self.state();
        if let Some(old) = state.locals.get(&account.id).map(|old| old.login) {
            if old.number > login.number {
                return None;
            }
            state.send_away(old, TAKEN_OVER);
            state.set_companions(account.id, Vec::new());
        }
        let ((changes, changed), bell) = (mpsc::unbounded_channel(), Arc::<Bell>::default());
        let local = Local {
            login,
            inbox: inbox.clone(),
            changes,
            bell: Arc::clone(&bell),
            ignored: HashSet::new(),
            companions: Vec::new(),
            town_lines_read: state.town_lines_said,
        };
        local.ring();
        state.locals.insert(account.id, local);
        let presence = Presence {
            login,
            node: self.node,
            person: Arc::new(Person { name: account.name.clone(), card }),
            rated: account.rated(),
            is_muted: account.is_muted,
            room: None,
            pursuit: None,
            round: None,
        };
        self.post_in(state, Bulletin::Here(presence.into()));
        Some((Resident { town: Arc::clone(self), login, bell }, changed))
    }
}

impl Resident {
    /// Does nothing once a newer login on this node has the account.
    fn with<T>(&self, act: impl FnOnce(&mut State) -> Option<T>) -> Option<T> {
        let state = &mut *self.town.state();
        state.locals.get(&self.login.account).filter(|local| local.login == self.login)?;
        act(state)
    }

    pub fn change(&self, change: impl FnOnce(&mut Presence)) {
        self.town.change(self.login, change);
    }

    /// Joins a group in a place, and returns what has lately been said there.
    pub fn stand(&self, place: Option<String>) -> Option<TownNews> {
        let account = self.login.account;
        let Some(place) = place else {
            self.change(|presence| presence.room = None);
            return None;
        };
        let (room, lines) = self.with(|state| {
            let local = &state.locals[&account];
            let rooms =
                local.companions.iter().filter_map(|it| state.present.get(it)?.room.as_ref());
            let wanted = rooms.filter(|(theirs, _)| *theirs == place).map(|(_, group)| *group);
            let room = (place.clone(), state.rooms.choose(&place, wanted));
            let lines =
                unignored(state.rooms.group(&room).into_iter().flat_map(|it| &it.lines), local);
            Some((room, lines))
        })?;
        self.change(|presence| presence.room = Some(room));
        (!lines.is_empty()).then_some(TownNews::History(lines))
    }

    pub fn town_history(&self) -> TownNews {
        let lines = self
            .with(|state| Some(unignored(&state.town_lines, &state.locals[&self.login.account])));
        TownNews::History(lines.unwrap_or_default())
    }

    pub fn set_circle(&self, companions: Vec<AccountId>, ignored: HashSet<AccountId>) {
        self.with(|state| {
            state.locals.get_mut(&self.login.account)?.ignored = ignored;
            state.set_companions(self.login.account, companions);
            Some(())
        });
    }

    pub fn read_town_channel(&self, is_reading: bool) {
        self.with(|state| match is_reading {
            true => state
                .readers
                .insert(self.login.account)
                .then(|| state.locals[&self.login.account].ring()),
            false => state.readers.remove(&self.login.account).then_some(()),
        });
    }

    /// Waits until the surroundings have changed. Nothing is lost if this is cancelled.
    pub async fn changed(&self) {
        while !self.bell.is_rung.load(Ordering::Relaxed) {
            self.bell.ringing.notified().await;
        }
    }

    /// `None` if nothing has changed since the last look.
    pub fn look_around(&self) -> Option<Surroundings> {
        let account =
            self.bell.is_rung.swap(false, Ordering::Relaxed).then_some(self.login.account)?;
        self.with(|state| {
            let room = state.present.get(&account)?.room.as_ref();
            let others = room.into_iter().flat_map(|room| state.rooms.members(room));
            let others =
                others.filter(|&&other| other != account).filter_map(|it| state.present.get(it));
            let local = &state.locals[&account];
            let friends = local.companions.iter().filter_map(|it| state.present.get(it));
            let placed = |it: &Presence| (Arc::clone(&it.person), it.room.clone().map(|it| it.0));
            // In a crowd the town channel would drown a place's talk, so it has only its own page.
            let reads = !state.is_crowded() || state.readers.contains(&account);
            let unread = if reads { state.town_lines_said - local.town_lines_read } else { 0 };
            let first = state.town_lines.len().saturating_sub(unread);
            let around = Surroundings {
                place: room.map(|(place, _)| place.clone()),
                company: others.map(|it| Arc::clone(&it.person)).collect(),
                friends: friends.map(placed).collect(),
                online: state.present.len(),
                week: state.week,
                town_lines: unignored(state.town_lines.range(first..), local),
            };
            state.locals.get_mut(&account)?.town_lines_read += unread;
            Some(around)
        })
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        self.with(|state| {
            state.set_companions(self.login.account, Vec::new());
            state.readers.remove(&self.login.account);
            state.locals.remove(&self.login.account)
        });
        self.town.post(Bulletin::Gone(self.login));
    }
}
