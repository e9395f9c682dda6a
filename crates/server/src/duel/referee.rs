//! Judges one match. Nothing is shown to anyone until the database has it.

use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot, watch};
use vindication_app::online::{MatchAct, MatchEnd, MatchResult, MatchState, Rated};
use vindication_core::games::{Round, Seat, Status};
use vindication_core::replay::{Recorder, Recording};
use vindication_core::{Command, Cue, Event, Play};

use super::clocks::Clocks;
use crate::db::{AccountId, Database, Ply, StoredMatch};
use crate::error::Refusal;
use crate::town::{Bulletin, Pursuit, Town};

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

pub enum Call {
    /// A player may have come or gone.
    Attend,
    /// Another node may have stored something.
    Read,
    Act(Seat, MatchAct, oneshot::Sender<Result<(), Refusal>>),
}

/// All that players and watchers are told of a match.
#[derive(Clone)]
pub struct Position {
    players: [Rated; 2],
    play: Play,
    pub moves: u32,
    cues: Vec<Cue>,
    clocks: Clocks,
    result: Option<MatchResult>,
}

impl Position {
    fn round(&self) -> &Round {
        self.play.round().expect("a match is a round")
    }

    pub fn players(&self) -> [Rated; 2] {
        self.players.clone()
    }

    pub fn is_over(&self) -> bool {
        self.result.is_some()
    }

    pub fn seen_from(&self, seat: Option<Seat>) -> MatchState {
        let now = Instant::now();
        MatchState {
            players: self.players(),
            seat,
            round: self.round().clone(),
            moves: self.moves,
            cues: self.cues.clone(),
            clocks: self.clocks.left_at(now),
            running: self.clocks.running(),
            claim_in: Seat::BOTH.map(|seat| self.clocks.claim_in(seat, now)),
            result: self.result,
        }
    }
}

/// The cues of a win or a loss are seat one's, so each screen sounds its own.
fn shared_cues(events: &[Event]) -> Vec<Cue> {
    let cue = |event: &Event| match event {
        Event::Cue(Cue::Win | Cue::FineWin | Cue::Loss) => None,
        Event::Cue(cue) => Some(*cue),
        _ => None,
    };
    events.iter().filter_map(cue).collect()
}

pub struct Referee {
    id: i64,
    accounts: [Option<AccountId>; 2],
    position: Position,
    /// How long the moves so far took, in milliseconds.
    elapsed: u64,
    /// A commit that failed may yet have been made, so the database is read again first.
    is_in_doubt: bool,
    shown: watch::Sender<Position>,
}

impl Referee {
    pub fn new(stored: StoredMatch) -> Result<Self, Refusal> {
        let recording = Recording::parse(&stored.recording, None)?;
        let mut cues = Vec::new();
        let position = Position {
            players: stored.players,
            play: recording.run(|_, events| cues = shared_cues(events))?,
            moves: stored.moves,
            cues,
            clocks: Clocks::new(stored.clocks),
            result: stored.result,
        };
        let (shown, elapsed) = (watch::Sender::new(position.clone()), recording.duration());
        Ok(Self {
            id: stored.id,
            accounts: stored.accounts,
            position,
            elapsed,
            is_in_doubt: false,
            shown,
        })
    }

    pub fn position(&self) -> watch::Receiver<Position> {
        self.shown.subscribe()
    }

    pub async fn run(
        mut self,
        mut calls: mpsc::UnboundedReceiver<Call>,
        db: &Database,
        town: &Town,
    ) {
        self.take_attendance(town);
        while !self.position.is_over() {
            let look = Instant::now() + BETWEEN_LOOKS;
            let wake = self.position.clocks.flag_falls().map_or(look, |(_, falls)| falls.min(look));
            let call = tokio::time::timeout_at(wake.into(), calls.recv()).await.ok().flatten();
            let (now, mut answer) = (Instant::now(), None);
            let is_news = self.take_attendance(town)
                | match call {
                    Some(Call::Attend) => false,
                    Some(Call::Read) => {
                        self.is_in_doubt = true;
                        self.step(None, now, (db, town)).await.unwrap_or(true)
                    }
                    Some(Call::Act(seat, act, done)) => {
                        answer = Some((done, self.step(Some((seat, act)), now, (db, town)).await));
                        true
                    }
                    None => {
                        self.position.clocks.note_absence(now)
                            | self.step(None, now, (db, town)).await.unwrap_or(true)
                    }
                };
            if is_news {
                self.shown.send_replace(self.position.clone());
            }
            if let Some((done, outcome)) = answer {
                done.send(outcome.map(drop)).ok();
            }
        }
    }

    /// Returns whether anyone has come or gone, on any node.
    fn take_attendance(&mut self, town: &Town) -> bool {
        let (now, turn, mut is_news) = (Instant::now(), self.position.round().turn(), false);
        let clocks = &mut self.position.clocks;
        for seat in Seat::BOTH {
            let is_there =
                self.accounts[seat].is_some_and(|it| town.pursues(it, Pursuit::Match(self.id)));
            is_news |= is_there != clocks.is_present(seat);
            match (is_there, clocks.is_present(seat)) {
                (true, false) => clocks.arrive(seat, turn, now),
                (false, true) => clocks.leave(seat, now),
                _ => {}
            }
        }
        is_news
    }

    /// Takes whatever the database has that this referee has not.
    async fn read(&mut self, db: &Database) -> Result<(), Refusal> {
        let stored = db.stored_match(self.id).await?.ok_or(Refusal::Unreadable)?;
        if (stored.moves, stored.result) != (self.position.moves, self.position.result) {
            let (left, mut clocks) = (stored.clocks, self.position.clocks.clone());
            let Self { position, elapsed, .. } = Self::new(stored)?;
            clocks.set(
                left,
                position.round().turn().filter(|_| !position.is_over()),
                Instant::now(),
            );
            (self.position, self.elapsed) = (Position { clocks, ..position }, elapsed);
        }
        self.is_in_doubt = false;
        Ok(())
    }

    /// Returns whether anything changed.
    async fn step(
        &mut self,
        act: Option<(Seat, MatchAct)>,
        now: Instant,
        (db, town): (&Database, &Town),
    ) -> Result<bool, Refusal> {
        let was_in_doubt = self.is_in_doubt;
        let outcome = self.judge(act, now, db).await;
        if matches!(outcome, Ok(true)) {
            town.post_elsewhere(Bulletin::Match(self.id));
        }
        if matches!(outcome, Err(Refusal::Database)) {
            self.is_in_doubt = true;
            self.position.clocks.restart_turn(Instant::now());
        }
        outcome.map(|changed| changed || was_in_doubt)
    }

    async fn judge(
        &mut self,
        act: Option<(Seat, MatchAct)>,
        now: Instant,
        db: &Database,
    ) -> Result<bool, Refusal> {
        if self.is_in_doubt {
            self.read(db).await?;
        }
        let clocks = &self.position.clocks;
        let (seat, action, end) = match (act, clocks.flag_falls()) {
            _ if self.position.is_over() => return Ok(false),
            (_, Some((seat, falls))) if falls <= now => (seat, seat.resigns(), MatchEnd::OutOfTime),
            (Some((seat, MatchAct::Move(action))), _) => {
                (seat, seat.plays(action), MatchEnd::ClosedIn)
            }
            (Some((seat, MatchAct::Resign)), _) => (seat, seat.resigns(), MatchEnd::Resigned),
            (Some((seat, MatchAct::Claim)), _) => match clocks.claim_in(seat.other(), now) {
                Some(0) => (seat.other(), seat.other().resigns(), MatchEnd::Left),
                _ => return Err(Refusal::Rule("Your opponent may still return.")),
            },
            (None, _) if clocks.is_abandoned(now) => {
                self.position.result =
                    db.store_ply(self.id, None, Some((None, MatchEnd::Left))).await?;
                return Ok(true);
            }
            (None, _) => return Ok(false),
        };
        let elapsed = self.elapsed + clocks.turn_has_taken(now).as_millis() as u64;
        let mut recorder = Recorder::new(self.position.play.clone());
        let events = recorder.apply(&Command::Play { action }, elapsed)?;
        let is_move = end == MatchEnd::ClosedIn;
        let left = if is_move { clocks.after_move_by(seat, now) } else { clocks.left_at(now) };
        let ply =
            Ply { number: self.position.moves + 1, is_move, line: recorder.finish(), clocks: left };
        let round = recorder.play().round().expect("a match is a round");
        let winner = Seat::BOTH.into_iter().find(|&seat| round.status_for(seat) == Status::Won);

        let result = db.store_ply(self.id, Some(ply), winner.map(|_| (winner, end))).await?;
        if result.is_some() {
            tracing::info!(id = self.id, ?winner, ?end, "a match ends");
        }
        let position = &mut self.position;
        position.clocks.set(Some(left), round.turn(), Instant::now());
        position.cues = shared_cues(&events);
        (position.play, position.result) = (recorder.play().clone(), result);
        (position.moves, self.elapsed) = (position.moves + u32::from(is_move), elapsed);
        Ok(true)
    }
}
