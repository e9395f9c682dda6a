//! One login's side of its account: the documents that it holds, and what its app writes.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::watch;
use vindication_app::{Claim, Message, RecordingId, Request, Settings, Write};
use vindication_core::cases::{CaseLog, Investigation};
use vindication_core::games::{Difficulty, GameKind, Ranking};
use vindication_core::save::{PlayerId, Score, Scores};

use super::requests::{self, Asker};
use crate::db::{self, Account, Change, Entry, Login};
use crate::error::Refusal;
use crate::limits;
use crate::server::Server;
use crate::town::{Event, Inbox, Resident};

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

/// The recording that is being written.
struct Recording {
    id: String,
    bytes: usize,
    /// For a round that others can watch: its text so far.
    live: Option<watch::Sender<String>>,
}

pub struct Store {
    pub login: Login,
    pub resident: Resident,
    is_guest: bool,
    key: Option<String>,
    settings: Document<Settings>,
    scores: Document<Scores>,
    cases: Document<CaseLog>,
    /// The recording of each unfinished round.
    unfinished: Document<BTreeMap<String, String>>,
    recording: Option<Recording>,
}

fn player_of(claim: &Claim) -> String {
    claim.downcast_ref::<PlayerId>().expect("every claim is this server's").to_string()
}

impl Store {
    pub async fn open(
        login: Login,
        account: &Account,
        resident: Resident,
        key: Option<String>,
        server: &Server,
    ) -> Result<Self, Refusal> {
        let stored = server.db.documents(login.account).await?;
        let mut settings = Document::<Settings>::among(&stored, "settings")?;
        settings.value.suggest_name(&account.name);
        Ok(Self {
            login,
            resident,
            is_guest: account.is_guest,
            key,
            settings,
            scores: Document::among(&stored, "scores")?,
            cases: Document::among(&stored, "cases")?,
            unfinished: Document::among(&stored, "unfinished")?,
            recording: None,
        })
    }

    pub fn settings(&self) -> Settings {
        self.settings.value.clone()
    }

    pub fn ask(&self, request: Request, server: Arc<Server>, inbox: Inbox) {
        let answer = match request {
            Request::Scores(reply) => reply.ok(self.scores.value.clone()),
            Request::Cases(reply) => reply.ok(self.cases.value.clone()),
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
                server.writer.add(login, |batch| batch.save(player_of(&claim), progress))
            }
            Write::Checkpoint { claim, before: topic, progress } => {
                self.push(Change::Checkpoint { player: player_of(&claim), topic, progress }, server)
            }
            Write::BeginRecording { id, label, start } => {
                self.stop_showing_round();
                let live = start.game().map(|game| {
                    let (live, watched) = watch::channel(start.text());
                    self.resident.show_round(Some((game, watched)));
                    live
                });
                let bytes = live.as_ref().map_or(0, |text| text.borrow().len());
                let id = self.name_of(id);
                self.recording = Some(Recording { id: id.clone(), bytes, live });
                self.push(Change::BeginRecording { id, label, began: db::now(), start }, server);
            }
            Write::Record { text, .. } => return self.record(text, server),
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
            Write::Case { investigation, today } => self.enter_case(&investigation, today, server),
            _ => {}
        }
        None
    }

    pub fn stop_showing_round(&mut self) {
        if self.recording.as_mut().and_then(|recording| recording.live.take()).is_some() {
            self.resident.show_round(None);
        }
    }

    fn record(&mut self, text: String, server: &Server) -> Option<&'static str> {
        let recording = self.recording.as_mut()?;
        if recording.bytes + text.len() > limits::RECORDING_BYTES {
            self.stop_showing_round();
            self.recording = None;
            return Some(
                "This recording is as long as the server keeps, so the rest is not recorded or ranked.",
            );
        }
        if let Some(live) = &recording.live {
            live.send_modify(|so_far| *so_far += &text);
        }
        let (id, position) = (recording.id.clone(), recording.bytes);
        recording.bytes += text.len();
        self.push(Change::Record { id, position, text }, server);
        None
    }

    /// Guests are not ranked, and nor is anything without its whole recording.
    fn rank(&self, board: String, (score, merit): (u32, i64), is_daily: bool, server: &Server) {
        if let Some(recording) = self.recording.as_ref().filter(|_| !self.is_guest) {
            let (day, recording) = (db::today(), recording.id.clone());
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
        let is_timed = game.ranking() == Ranking::Seconds;
        let merit = i64::from(score.score) * if is_timed { -1 } else { 1 };
        if is_timed || score.score > 0 {
            self.rank(format!("{game}/{mode}/{difficulty}"), (score.score, merit), false, server);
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
