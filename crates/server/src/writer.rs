//! Stores what players' apps write: coalesced, in groups, and off the path of their keys.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::{Notify, watch};

use crate::db::{AccountId, Batch, Database, Login};
use crate::error::Refusal;

/// A crash loses at most this, and the time that one round of commits takes.
const BETWEEN_ROUNDS: Duration = Duration::from_millis(400);
/// Small enough that a move in a match never waits long behind one.
const LOGINS_A_COMMIT: usize = 32;

#[derive(Default)]
struct Queue {
    waiting: HashMap<Login, Batch>,
    being_written: HashSet<AccountId>,
}

#[derive(Default)]
pub struct Writer {
    queue: Mutex<Queue>,
    hurry: Notify,
    /// Sent after every round: whether it failed.
    failed: watch::Sender<bool>,
}

impl Writer {
    pub fn add(&self, login: Login, add: impl FnOnce(&mut Batch)) {
        add(self.queue.lock().unwrap().waiting.entry(login).or_default());
    }

    pub fn is_failing(&self) -> bool {
        *self.failed.borrow()
    }

    /// Waits until all that one account, or everyone, has written is stored.
    pub async fn flush(&self, account: Option<AccountId>) -> Result<(), Refusal> {
        let is_unwritten = || {
            let queue = self.queue.lock().unwrap();
            let mut unwritten =
                queue.waiting.keys().map(|login| &login.account).chain(&queue.being_written);
            unwritten.any(|&other| account.is_none_or(|account| account == other))
        };
        let mut rounds = self.failed.subscribe();
        while is_unwritten() {
            self.hurry.notify_one();
            if rounds.changed().await.is_err() || *rounds.borrow() {
                return Err(Refusal::Database);
            }
        }
        Ok(())
    }

    /// A round that fails is tried again as it stands, before anything newer. `tell` hears when
    /// rounds begin to fail, and when they stop, and `dismiss` of each login that may write no more.
    pub async fn run(&self, db: &Database, tell: impl Fn(bool), dismiss: impl Fn(Login)) {
        let mut round = Vec::new();
        loop {
            if round.is_empty() {
                tokio::time::timeout(BETWEEN_ROUNDS, self.hurry.notified()).await.ok();
                let mut queue = self.queue.lock().unwrap();
                round.extend(queue.waiting.drain());
                round.sort_by_key(|(login, _)| login.account);
                queue.being_written = round.iter().map(|(login, _)| login.account).collect();
            } else {
                tokio::time::sleep(BETWEEN_ROUNDS).await;
            }
            while !round.is_empty() {
                let group = round.len().saturating_sub(LOGINS_A_COMMIT);
                match db.write_batches(&round[group..]).await {
                    Ok(superseded) => superseded.into_iter().for_each(&dismiss),
                    Err(error) => {
                        tracing::error!(%error, logins = round.len(), "saving failed");
                        break;
                    }
                }
                round.truncate(group);
            }
            let failed = !round.is_empty();
            self.queue.lock().unwrap().being_written =
                round.iter().map(|it| it.0.account).collect();
            if self.failed.send_replace(failed) != failed {
                tell(failed);
            }
        }
    }
}
