//! One login's side of its account: the documents that it holds, and what its app writes.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use vindication_app::online::OnlineRequest;
use vindication_app::town::{Avatar, Card, RACE, TownAct, TownNews};
use vindication_app::{Message, RecordingId, Request, Settings, Write};
use vindication_core::cases::{CaseLog, Investigation};
use vindication_core::games::{Difficulty, GameKind};
use vindication_core::save::{ArcadeLog, Score, Scores};

use super::claim::{Noticed, OpenSave};
use super::requests::{self, Asker};
use super::townsman::{Call, Townsman};
use crate::db::{self, Account, Change, Entry, Login};
use crate::error::{Refusal, TAKEN_OVER};
use crate::server::Server;
use crate::town::{Bulletin, Event, Inbox, Resident};
use crate::{limits, week};

/// An account has one login, so that login's copy of a document is the newest there is.
struct Document<T> {
    kind: &'static str,
    value: T,
}

impl<T: Serialize + DeserializeOwned + Default> Document<T> {
    fn among(stored: &[(String, String)], kind: &'static str) -> Result<Self, Refusal> {
        let body = stored.iter().find(|(other, _)| other == kind).map(|(_, body)| body);
        Ok(Self {
            kind,
            value: body.map(|body| serde_json::from_str(body)).transpose()?.unwrap_or_default(),
        })
    }

    fn change<R>(&mut self, login: Login, server: &Server, change: impl FnOnce(&mut T) -> R) -> R {
        let result = change(&mut self.value);
        let body = serde_json::to_string(&self.value).expect("a document is plain JSON");
        server.writer.add(login, |batch| _ = batch.documents.insert(self.kind, body));
        result
    }
}

pub struct Store {
    pub login: Login,
    pub resident: Arc<Resident>,
    /// Its task ends when these are dropped.
    townsman: (mpsc::UnboundedSender<Call>, JoinHandle<()>),
    card: Document<Card>,
    /// A week, and what this login has added to its goal.
    share: (i64, i64),
    is_guest: bool,
    key: Option<String>,
    settings: Document<Settings>,
    scores: Document<Scores>,
    cases: Document<CaseLog>,
    arcade: Document<ArcadeLog>,
    /// The recording of each unfinished round.
    unfinished: Document<BTreeMap<String, String>>,
    /// The bytes so far of each recording that may be added to. An adventure's lies open beneath
    /// that of a race or a party's case.
    recorded: BTreeMap<RecordingId, usize>,
    latest: RecordingId,
    /// Whether the latest is of a round that others can watch.
    is_shown: bool,
}

impl Store {
    /// Takes the account over, and enters the town.
    pub async fn open(
        account: &Account,
        key: Option<String>,
        inbox: &Inbox,
        server: &Arc<Server>,
    ) -> Result<Self, Refusal> {
        server.town.make_way(account.id).await;
        // Whatever an older login wrote is stored before its right to write is taken away.
        server.writer.flush(Some(account.id)).await?;
        let login = server.db.log_in(account.id).await?;
        let stored = server.db.documents(login.account).await?;
        let mut settings = Document::<Settings>::among(&stored, "settings")?;
        settings.value.suggest_name(&account.name);
        let mut card = Document::<Card>::among(&stored, db::CARD)?;
        if card.value == Card::default() {
            // Until they choose, no two newcomers in a row look alike.
            card.value.avatar =
                Avatar { figure: (account.id % 8) as u8, colour: (account.id * 3 / 2 % 8) as u8 };
        }
        let entered = server.town.enter((account, login), card.value, inbox);
        let (resident, changes) =
            entered.map(|it| (Arc::new(it.0), it.1)).ok_or(Refusal::Rule(TAKEN_OVER))?;
        let townsman =
            Townsman::arrive(server, Arc::clone(&resident), inbox.clone(), &account.name).await?;
        let (calls, called) = mpsc::unbounded_channel();
        Ok(Self {
            login,
            resident,
            townsman: (calls, tokio::spawn(townsman.run(called, changes))),
            card,
            share: (0, 0),
            is_guest: account.is_guest,
            key,
            settings,
            scores: Document::among(&stored, "scores")?,
            cases: Document::among(&stored, "cases")?,
            arcade: Document::among(&stored, "arcade")?,
            unfinished: Document::among(&stored, "unfinished")?,
            recorded: BTreeMap::new(),
            latest: 0,
            is_shown: false,
        })
    }

    /// Gets up from any table, and then leaves the town.
    pub async fn close(self) {
        let (calls, task) = self.townsman;
        drop(calls);
        task.await.ok();
    }

    pub fn card(&self) -> Card {
        self.card.value
    }

    /// Returns what the app should hear at once.
    pub fn act_in_town(&mut self, act: TownAct, server: &Server) -> Option<TownNews> {
        let mut news = None;
        match &act {
            TownAct::Stand(adventure) => {
                news = self.resident.stand(adventure.as_ref().map(|it| it.place.clone()))
            }
            &TownAct::Show(card) => {
                self.card.change(self.login, server, |stored| *stored = card);
                self.resident.change(|presence| Arc::make_mut(&mut presence.person).card = card);
            }
            _ => {}
        }
        self.townsman.0.send(Call::Act(act)).ok();
        news
    }

    fn add_share(&mut self, points: i64, server: &Server) {
        let week = db::this_week();
        self.share = (week, points + if self.share.0 == week { self.share.1 } else { 0 });
        self.push(Change::Share { week, points: self.share.1 }, server);
        server.town.post(Bulletin::Week);
    }

    pub fn settings(&self) -> Settings {
        self.settings.value.clone()
    }

    pub fn ask(&self, request: Request, server: Arc<Server>, inbox: Inbox) {
        let answer = match request {
            Request::Scores(reply) => reply.ok(self.scores.value.clone()),
            Request::Arcade(reply) => reply.ok(self.arcade.value.clone()),
            Request::Cases(reply) => reply.ok(self.cases.value.clone()),
            Request::Online(OnlineRequest::Town(request)) => {
                self.townsman.0.send(Call::Ask(request)).ok();
                return;
            }
            request => {
                let is_heavy = matches!(request, Request::Recording(..) | Request::Unfinished(..));
                let (key, unfinished) = (self.key.clone(), self.unfinished.value.clone());
                let asker = Asker { account: self.login.account, key, unfinished };
                tokio::spawn(async move {
                    let answer = Message::Answer(requests::answer(request, &asker, &server).await);
                    inbox
                        .send(if is_heavy { Event::Heavy(answer) } else { Event::ForApp(answer) })
                        .ok();
                });
                return;
            }
        };
        inbox.send(Event::ForApp(Message::Answer(answer))).ok();
    }

    fn name_of(&self, id: RecordingId) -> String {
        format!("{}-{}-{id}", self.login.account, self.login.number)
    }

    fn push(&self, change: Change, server: &Server) {
        server.writer.add(self.login, |batch| batch.push(change));
    }

    /// Returns anything that the player should be warned of.
    pub fn write(&mut self, write: Write, server: &Server) -> Option<&'static str> {
        let login = self.login;
        match write {
            Write::Save { claim, progress } => {
                let open = OpenSave::of(&claim);
                match open.notice(&progress, server.world.world()) {
                    Some(Noticed::Copy) => self.push(Change::Copy(open.player.clone()), server),
                    Some(Noticed::Earned(points)) => self.add_share(points, server),
                    None => {}
                }
                server.writer.add(login, |batch| batch.save(open.player.clone(), progress))
            }
            Write::Checkpoint { claim, before: topic, progress } => self.push(
                Change::Checkpoint { player: OpenSave::of(&claim).player.clone(), topic, progress },
                server,
            ),
            Write::BeginRecording { id, label, start } => {
                let game = start.game().filter(|_| label != RACE);
                self.recorded.insert(id, start.game().map_or(0, |_| start.text().len()));
                (self.latest, self.is_shown) = (id, game.is_some());
                let id = self.name_of(id);
                self.resident
                    .change(|presence| presence.round = game.map(|game| (game, id.clone())));
                self.push(Change::BeginRecording { id, label, began: db::now(), start }, server);
            }
            Write::Record { id, text } => return self.record(id, text, server),
            Write::EndRound => self.stop_showing_round(),
            Write::Unfinished { key, recording } => {
                let id = recording.map(|id| self.name_of(id));
                let earlier = self.unfinished.change(login, server, |all| match id {
                    Some(id) => all.insert(key, id),
                    None => all.remove(&key).and(None),
                });
                // It could be taken over in the viewer, to learn what the ranked round hides.
                if let Some(earlier) = earlier {
                    self.push(Change::DeleteRecording(earlier), server);
                }
            }
            Write::Settings(change) => {
                self.settings.change(login, server, |it| change.apply_to(it))
            }
            Write::Score { table, score, recording } => {
                self.enter_score(table, score, recording, server)
            }
            Write::ResetScores(game) => {
                self.scores.change(login, server, |scores| scores.reset(game))
            }
            Write::Arcade { note, recording } => {
                let name = self.name_of(recording);
                self.arcade.change(login, server, |log| log.enter(note, &name))
            }
            Write::Case { investigation, today } => self.enter_case(&investigation, today, server),
            _ => {}
        }
        None
    }

    pub fn stop_showing_round(&mut self) {
        if std::mem::take(&mut self.is_shown) {
            self.resident.change(|presence| presence.round = None);
        }
    }

    fn record(&mut self, id: RecordingId, text: String, server: &Server) -> Option<&'static str> {
        let position = self.recorded.remove(&id)?;
        if position + text.len() > limits::RECORDING_BYTES {
            self.stop_showing_round();
            return Some(
                "This recording is as long as the server keeps, so the rest is not recorded or ranked.",
            );
        }
        self.recorded.insert(id, position + text.len());
        self.push(Change::Record { id: self.name_of(id), position, text }, server);
        None
    }

    /// Guests are not ranked, and nor is anything without its whole recording.
    fn rank(&self, board: String, (score, merit): (u32, i64), is_daily: bool, server: &Server) {
        if self.recorded.contains_key(&self.latest) && !self.is_guest {
            let (day, recording) = (db::today(), self.name_of(self.latest));
            self.push(
                Change::Rank(Entry { board, score, merit, is_daily, day, recording }),
                server,
            );
        }
    }

    fn enter_score(
        &mut self,
        (game, mode, difficulty): (GameKind, String, Difficulty),
        mut score: Score,
        recording: RecordingId,
        server: &Server,
    ) {
        if score.score > 0 {
            let board = format!("{game}/{mode}/{difficulty}");
            self.rank(board, (score.score, score.merit(game)), false, server);
        }
        score.replay = Some(self.name_of(recording));
        self.scores
            .change(self.login, server, |scores| scores.enter((game, &mode, difficulty), score));
    }

    /// The log keeps only how a case ended the first time, and so does the ranking.
    fn enter_case(
        &mut self,
        investigation: &Investigation,
        today: jiff::civil::Date,
        server: &Server,
    ) {
        let case = investigation.case();
        let points_in = |log: &CaseLog| Some(log.closed(&case.world, case.code?)?.points);
        let was_closed = points_in(&self.cases.value).is_some();
        self.cases.change(self.login, server, |log| log.enter(investigation, today));
        if !was_closed && points_in(&self.cases.value) > Some(0) {
            self.add_share(week::FOR_A_CASE, server);
        }
        let todays = case.code.filter(|code| code.date() == Some(today) && !was_closed);
        if let Some((code, points @ 1..)) = todays.zip(points_in(&self.cases.value)) {
            self.rank(
                format!("case/daily/{}", code.difficulty),
                (points, points.into()),
                true,
                server,
            );
        }
    }
}
