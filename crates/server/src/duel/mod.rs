//! The matches that are being played. Each has a referee on every node. Any of them may store the
//! next move, and the database lets only one.

mod clocks;
mod referee;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub use referee::Position;
use referee::{Call, Referee};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::timeout_at;
use vindication_app::online::{MatchAct, MatchId, Rated};
use vindication_core::Arcade;
use vindication_core::games::{Difficulty, GameKind, Presets, Seat};
use vindication_core::replay::Recorder;

use crate::db::{AccountId, Database};
use crate::error::Refusal;
use crate::town::{Bulletin, MOST_LISTED, MatchNews, Matter, Town};

const MODE: &str = "two-players";
const OVER: Refusal = Refusal::Rule("The match is over.");
/// The list of matches is read this often, in case word of a move was lost.
const BETWEEN_SURVEYS: Duration = Duration::from_secs(2);

/// The first line of a new match's recording.
pub fn header() -> Result<String, Refusal> {
    let (game, difficulty) = (GameKind::ForestWars, Difficulty::Normal);
    let mode =
        game.entry().modes.iter().find(|mode| mode.id == MODE).expect("a mode's id is permanent");
    let setup = Presets::built_in().setup(game, difficulty).with(&mode.set);
    let arcade = Arcade::new(game, difficulty, MODE, setup, crate::db::random())?;
    Ok(Recorder::new(arcade.into()).header().line())
}

#[derive(Clone)]
pub struct Duel {
    accounts: [Option<AccountId>; 2],
    calls: mpsc::UnboundedSender<Call>,
    pub position: watch::Receiver<Position>,
}

impl Duel {
    pub fn seat_of(&self, account: AccountId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.accounts[seat] == Some(account))
    }
}

pub struct Duels {
    db: Database,
    town: Arc<Town>,
    live: Mutex<BTreeMap<MatchId, Duel>>,
}

impl Duels {
    /// Takes up every match that is unfinished, and then whatever the news tells of.
    pub async fn resume(
        db: Database,
        town: Arc<Town>,
        news: mpsc::UnboundedReceiver<MatchNews>,
    ) -> sqlx::Result<Arc<Self>> {
        let duels = Arc::new(Self { db, town, live: Mutex::default() });
        duels.survey().await?;
        tokio::spawn(Arc::clone(&duels).follow(news));
        Ok(duels)
    }

    async fn follow(self: Arc<Self>, mut news: mpsc::UnboundedReceiver<MatchNews>) {
        let mut survey = Instant::now() + BETWEEN_SURVEYS;
        loop {
            match timeout_at(survey.into(), news.recv()).await.ok().flatten() {
                Some(MatchNews::Attended(id)) => {
                    _ = self.find(id).map(|it| it.calls.send(Call::Attend))
                }
                Some(MatchNews::Stored(id)) => match self.find(id) {
                    Some(duel) => _ = duel.calls.send(Call::Read),
                    None => _ = self.open(id).await,
                },
                None => {}
            }
            if survey <= Instant::now() {
                self.survey().await.ok();
                survey = Instant::now() + BETWEEN_SURVEYS;
            }
        }
    }

    async fn survey(self: &Arc<Self>) -> sqlx::Result<()> {
        let known = self.live.lock().unwrap().clone();
        let stored = self.db.unfinished_matches().await?;
        for (id, duel) in &known {
            if stored.get(id).is_none_or(|&moves| moves > duel.position.borrow().moves.into()) {
                duel.calls.send(Call::Read).ok();
            }
        }
        for &id in stored.keys().filter(|id| !known.contains_key(id)) {
            self.open(id).await.ok();
        }
        Ok(())
    }

    pub async fn begin(self: &Arc<Self>, pair: [AccountId; 2]) -> Result<(), Refusal> {
        let id = self.db.begin_match(pair, header()?).await?;
        self.town.post_elsewhere(Bulletin::Match(id));
        self.open(id).await.map(drop)
    }

    /// Any match, with a referee if it is unfinished.
    pub async fn open(self: &Arc<Self>, id: MatchId) -> Result<Duel, Refusal> {
        if let Some(duel) = self.find(id) {
            return Ok(duel);
        }
        let stored = self.db.stored_match(id).await?.ok_or(OVER)?;
        let (accounts, (calls, inbox)) = (stored.accounts, mpsc::unbounded_channel());
        let referee = Referee::new(stored)?;
        let duel = Duel { accounts, calls, position: referee.position() };
        let mut live = self.live.lock().unwrap();
        if duel.position.borrow().is_over() || live.contains_key(&id) {
            return Ok(live.get(&id).cloned().unwrap_or(duel));
        }
        live.insert(id, duel.clone());
        tokio::spawn(Arc::clone(self).referee(id, accounts, referee, inbox));
        self.town.new_seek.notify_one();
        Ok(duel)
    }

    async fn referee(
        self: Arc<Self>,
        id: MatchId,
        accounts: [Option<AccountId>; 2],
        referee: Referee,
        inbox: mpsc::UnboundedReceiver<Call>,
    ) {
        referee.run(inbox, &self.db, &self.town).await;
        self.live.lock().unwrap().remove(&id);
        let accounts: Vec<_> = accounts.into_iter().flatten().collect();
        self.town.apply(Bulletin::Changed(accounts.clone(), Matter::Deals));
        for account in accounts {
            if let Ok(Some(account)) = self.db.account(account).await {
                self.town.update(&account);
            }
        }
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

    pub async fn act(&self, id: MatchId, account: AccountId, act: MatchAct) -> Result<(), Refusal> {
        let duel = self.find(id).ok_or(OVER)?;
        let seat = duel.seat_of(account).ok_or(Refusal::Rule("You are only watching."))?;
        let (done, outcome) = oneshot::channel();
        duel.calls.send(Call::Act(seat, act, done)).ok();
        outcome.await.unwrap_or(Err(OVER))
    }
}
