//! The matches that are being played. Each has a task of its own, its referee.

mod clocks;
mod referee;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

pub use referee::Position;
use referee::{Call, Referee};
use tokio::sync::{mpsc, oneshot, watch};
use vindication_app::online::{MatchAct, MatchId, Rated};
use vindication_core::Arcade;
use vindication_core::games::{Difficulty, GameKind, Presets, Seat};
use vindication_core::replay::Recorder;

use crate::db::{Account, AccountId, Database, StoredMatch};
use crate::error::Refusal;
use crate::town::{MOST_LISTED, Town};

const MODE: &str = "two-players";
const OVER: Refusal = Refusal::Rule("The match is over.");

#[derive(Clone)]
struct Duel {
    accounts: [Option<AccountId>; 2],
    calls: mpsc::UnboundedSender<Call>,
    position: watch::Receiver<Position>,
}

impl Duel {
    fn seat_of(&self, account: AccountId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.accounts[seat] == Some(account))
    }
}

/// Someone at a board. A player counts as present until this is dropped.
pub struct Attendance {
    pub seat: Option<Seat>,
    pub position: watch::Receiver<Position>,
    calls: Option<mpsc::UnboundedSender<Call>>,
}

impl Drop for Attendance {
    fn drop(&mut self) {
        if let Some((calls, seat)) = self.calls.as_ref().zip(self.seat) {
            calls.send(Call::Leave(seat)).ok();
        }
    }
}

pub struct Duels {
    db: Database,
    town: Arc<Town>,
    live: Mutex<BTreeMap<MatchId, Duel>>,
}

impl Duels {
    /// Takes up every match that was unfinished when the server last stopped.
    pub async fn resume(db: Database, town: Arc<Town>) -> sqlx::Result<Arc<Self>> {
        let duels = Arc::new(Self { db, town, live: Mutex::default() });
        for id in duels.db.unfinished_matches().await? {
            if let Some(Err(error)) = duels.db.stored_match(id).await?.map(|it| duels.referee(it)) {
                tracing::error!(id, %error, "a match cannot be resumed");
            }
        }
        Ok(duels)
    }

    /// Two who have met before change seats.
    pub async fn begin(self: &Arc<Self>, mut pair: [&Account; 2]) -> Result<MatchId, Refusal> {
        if self.db.last_first_mover(pair.map(|account| account.id)).await? == Some(pair[0].id) {
            pair.reverse();
        }
        let (game, difficulty) = (GameKind::ForestWars, Difficulty::Normal);
        let mode = game
            .entry()
            .modes
            .iter()
            .find(|mode| mode.id == MODE)
            .expect("a mode's id is permanent");
        let setup = Presets::built_in().setup(game, difficulty).with(&mode.set);
        let arcade = Arcade::new(game, difficulty, MODE, setup, crate::db::random())?;
        let stored =
            self.db.begin_match(pair, Recorder::new(arcade.into()).header().line()).await?;
        tracing::info!(id = stored.id, one = pair[0].id, two = pair[1].id, "a match begins");
        self.referee(stored)
    }

    fn referee(self: &Arc<Self>, stored: StoredMatch) -> Result<MatchId, Refusal> {
        let (id, accounts, duels) = (stored.id, stored.accounts, Arc::clone(self));
        let (referee, (calls, inbox)) = (Referee::new(stored)?, mpsc::unbounded_channel());
        self.live
            .lock()
            .unwrap()
            .insert(id, Duel { accounts, calls, position: referee.position() });
        tokio::spawn(async move {
            referee.run(inbox, &duels.db).await;
            duels.live.lock().unwrap().remove(&id);
            for account in accounts.into_iter().flatten() {
                if let Ok(Some(account)) = duels.db.account(account).await {
                    duels.town.update(account);
                }
            }
        });
        Ok(id)
    }

    fn find(&self, id: MatchId) -> Option<Duel> {
        self.live.lock().unwrap().get(&id).cloned()
    }

    /// The account's unfinished match.
    pub fn of_account(&self, account: AccountId) -> Option<MatchId> {
        let is_theirs =
            |duel: &Duel| duel.seat_of(account).is_some() && !duel.position.borrow().is_over();
        self.live.lock().unwrap().iter().find(|(_, duel)| is_theirs(duel)).map(|(id, _)| *id)
    }

    pub fn count(&self) -> usize {
        self.live.lock().unwrap().len()
    }

    /// Newest first.
    pub fn live(&self) -> Vec<(MatchId, [Rated; 2])> {
        let live = self.live.lock().unwrap();
        let listed = live.iter().rev().take(MOST_LISTED);
        listed.map(|(id, duel)| (*id, duel.position.borrow().players())).collect()
    }

    pub async fn attend(&self, id: MatchId, account: AccountId) -> Result<Attendance, Refusal> {
        let Some(duel) = self.find(id) else {
            let stored = self.db.stored_match(id).await?.ok_or(OVER)?;
            let seat = Seat::BOTH.into_iter().find(|&seat| stored.accounts[seat] == Some(account));
            return Ok(Attendance {
                seat,
                position: Referee::new(stored)?.position(),
                calls: None,
            });
        };
        let seat = duel.seat_of(account);
        if let Some(seat) = seat {
            duel.calls.send(Call::Arrive(seat)).ok();
        }
        Ok(Attendance { seat, position: duel.position, calls: Some(duel.calls) })
    }

    pub async fn act(&self, id: MatchId, account: AccountId, act: MatchAct) -> Result<(), Refusal> {
        let duel = self.find(id).ok_or(OVER)?;
        let seat = duel.seat_of(account).ok_or(Refusal::Rule("You are only watching."))?;
        let (done, outcome) = oneshot::channel();
        duel.calls.send(Call::Act(seat, act, done)).ok();
        outcome.await.unwrap_or(Err(OVER))
    }
}
