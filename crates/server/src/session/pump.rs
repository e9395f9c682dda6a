//! The loop of one app: its messages in, its effects performed, its frames out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep, sleep_until};
use vindication_app::online::News;
use vindication_app::town::TownNews;
use vindication_app::{App, Clock, Effect, Failure, Launch, Medium, Message, Request};

use super::follow::Following;
use super::link::{Ended, Heard, Link};
use super::online;
use super::store::Store;
use crate::db;
use crate::limits::{self, Allowance};
use crate::server::Server;
use crate::town::{Event, Inbox, Resident};

/// An app gives its thread up after this long, however much input is waiting.
const LONGEST_TURN: Duration = Duration::from_millis(4);
const BETWEEN_FRAMES_IN_A_CROWD: Duration = Duration::from_millis(60);
/// Comings and goings are drawn this often, unless a frame is being drawn anyway; and in a crowd.
const BETWEEN_LOOKS: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(2)];
const CLOSING: &str =
    "The server is shutting down. Your game is saved, and any match waits for you.";
const IDLE: &str =
    "Nothing was pressed for an hour, so the connection is closed. Your game is saved.";
const FLOOD: &str = "Far more input came than anyone types, so the connection is closed.";

pub enum Role {
    /// A proved key that has no account yet.
    Newcomer {
        key: String,
        link_tries: i64,
    },
    Player(Box<Store>),
}

pub struct Pump<'a> {
    app: App,
    role: Role,
    following: Following,
    inbox: Inbox,
    server: &'a Arc<Server>,
    began: Instant,
    jobs: usize,
    /// Set when the server ends the app, which then exits as if it had been quit.
    verdict: Option<Ended>,
}

fn clock_since(began: Instant) -> Clock {
    Clock { millis: began.elapsed().as_millis() as u64, today: db::today() }
}

fn resize_for(link: &Link) -> Message {
    let (columns, rows) = link.size().unwrap_or_default();
    Message::Resize(columns, rows)
}

impl<'a> Pump<'a> {
    pub fn new(launch: Launch, role: Role, inbox: Inbox, server: &'a Arc<Server>) -> Self {
        let began = Instant::now();
        Self {
            app: App::new(launch, clock_since(began)),
            role,
            following: Following::default(),
            inbox,
            server,
            began,
            jobs: 0,
            verdict: None,
        }
    }

    fn update(&mut self, message: Message) {
        self.app.update(message, clock_since(self.began));
    }

    fn end(&mut self, verdict: Ended) {
        self.verdict.get_or_insert(verdict);
        self.update(Message::Quit);
    }

    fn due(&self) -> Option<Instant> {
        self.app.deadline().map(|due| self.began + Duration::from_millis(due))
    }

    pub fn stop_following(&mut self) {
        self.following = Following::default();
        if let Role::Player(store) = &self.role {
            store.resident.change(|presence| presence.pursuit = None);
        }
    }

    pub async fn close(self) {
        if let Role::Player(store) = self.role {
            store.close().await;
        }
    }

    fn resident(&self) -> Option<Arc<Resident>> {
        if let Role::Player(store) = &self.role { Some(Arc::clone(&store.resident)) } else { None }
    }

    pub async fn run(&mut self, link: &mut Link, events: &mut UnboundedReceiver<Event>) -> Ended {
        if let Link::Ssh(_) = link {
            self.update(Message::Silence(Some("ssh carries no sound".into())));
        }
        self.update(resize_for(link));
        let ended = self.keep_turning(link, events).await;
        // A frame can be skipped, but no line can.
        if link.medium() == Medium::Plain {
            self.show(link);
        }
        ended
    }

    /// In the plain mode a line waits with the client until the one before has been answered.
    fn listens(&self, link: &Link) -> bool {
        match link.medium() {
            Medium::Plain => self.jobs == 0 && !self.app.is_waiting() && link.is_ready(),
            _ => self.jobs < limits::JOBS,
        }
    }

    async fn keep_turning(
        &mut self,
        link: &mut Link,
        events: &mut UnboundedReceiver<Event>,
    ) -> Ended {
        let (mut work, mut input) = (Allowance::new(limits::WORK), Allowance::new(limits::INPUT));
        let (mut closing, mut last_input) = (self.server.closing.subscribe(), Instant::now());
        let (mut woke, mut is_changed) = (Instant::now(), true);
        let (resident, mut looked) = (self.resident(), Instant::now());
        loop {
            while self.due().is_some_and(|due| due <= Instant::now())
                && woke.elapsed() < LONGEST_TURN
            {
                self.update(Message::Time);
                is_changed = true;
            }
            // The effects come first, so that a step's frame shows who is in the new place.
            if let Some(ended) = self.perform_effects(link) {
                return ended;
            }
            if let Some(around) = resident.as_ref().and_then(|it| it.look_around()) {
                self.update(Message::News(News::Town(TownNews::Surroundings(around.into()))));
                (looked, is_changed) = (Instant::now(), true);
                if let Some(ended) = self.perform_effects(link) {
                    return ended;
                }
            }
            if link.is_ready() && std::mem::take(&mut is_changed) {
                self.show(link);
                // Drawing can end an app too.
                if let Some(ended) = self.perform_effects(link) {
                    return ended;
                }
            }
            if let Some(rest) = work.spend(woke.elapsed().as_secs_f64(), Instant::now()) {
                self.server.metrics.slowed.add(1);
                sleep(rest).await;
            }
            if let Role::Player(store) = &mut self.role {
                self.following.turn_to(self.app.interest(), store, self.server).await;
            }
            let idle = last_input + limits::IDLE;
            let is_crowded = self.server.gate.connections() > limits::CROWD;
            let stirred = async {
                resident.as_ref()?.changed().await;
                sleep_until((looked + BETWEEN_LOOKS[usize::from(is_crowded)]).into()).await;
                Some(())
            };
            let spaced = |due: Instant| match is_crowded {
                true if due > Instant::now() => due.max(woke + BETWEEN_FRAMES_IN_A_CROWD),
                _ => due,
            };
            let wake = self.due().map_or(idle, |due| spaced(due).min(idle));
            let listens = self.listens(link);
            // News comes before answers, so that a move is on the board before the next key is read.
            let event = tokio::select! {
                biased;
                _ = closing.wait_for(|&is_closing| is_closing) => {
                    self.verdict.get_or_insert(Ended::ForNow(CLOSING.into()));
                    Event::ForApp(Message::Quit)
                }
                news = self.following.next() => Event::ForApp(Message::News(news)),
                Some(event) = events.recv() => event,
                heard = link.hear(listens) => match heard {
                    Heard::Input(bytes) if input.spend(bytes.len() as f64, Instant::now()).is_some() => Event::Leave(FLOOD),
                    Heard::Input(bytes) => {
                        last_input = Instant::now();
                        Event::ForApp(Message::Input(bytes))
                    }
                    Heard::Resized => Event::ForApp(resize_for(link)),
                    Heard::Held(bytes) if input.spend(bytes as f64, Instant::now()).is_some() => Event::Leave(FLOOD),
                    Heard::Ready | Heard::Held(_) => {
                        woke = Instant::now();
                        continue;
                    }
                    Heard::Closed => {
                        self.verdict = Some(Ended::Dropped);
                        Event::ForApp(Message::Quit)
                    }
                },
                Some(()) = stirred => Event::ForApp(Message::Time),
                () = sleep_until(wake.into()) => match wake == idle {
                    true => Event::Leave(IDLE),
                    false => Event::ForApp(Message::Time),
                },
            };
            (woke, is_changed) = (Instant::now(), true);
            match event {
                Event::ForApp(message) => self.update(message),
                Event::Heavy(message) => tokio::task::block_in_place(|| self.update(message)),
                Event::JobDone(message) => {
                    self.jobs -= 1;
                    self.update(message);
                }
                Event::Leave(reason) => self.end(Ended::ByServer(reason.into())),
            }
        }
    }

    fn show(&mut self, link: &mut Link) {
        let bytes = link.show(&mut self.app);
        self.server.metrics.frames.add((bytes > 0).into());
        self.server.metrics.bytes_sent.add(bytes);
    }

    /// Returns how the app has ended, if it has.
    fn perform_effects(&mut self, link: &mut Link) -> Option<Ended> {
        for effect in self.app.take_effects() {
            match (effect, &mut self.role) {
                (Effect::Sound(cue), _) => link.sound(cue),
                (Effect::Ask(request), _) => self.ask(request),
                (Effect::Store(write), Role::Player(store)) => {
                    if let Some(warning) = store.write(write, self.server) {
                        self.inbox.send(Event::ForApp(Message::Warning(warning.into()))).ok();
                    }
                }
                (Effect::Town(act), Role::Player(store)) => {
                    if let Some(news) = store.act_in_town(act, self.server) {
                        self.update(Message::News(News::Town(news)));
                    }
                }
                (Effect::Compute(job), _) => {
                    let (server, inbox) = (Arc::clone(self.server), self.inbox.clone());
                    self.jobs += 1;
                    tokio::spawn(async move {
                        let answer = server.compute(|| job.run()).await;
                        inbox.send(Event::JobDone(Message::Answer(answer))).ok();
                    });
                }
                (Effect::Exit(Ok(())), _) => {
                    return Some(self.verdict.take().unwrap_or(Ended::ByPlayer));
                }
                (Effect::Exit(Err(Failure::Panicked(_))), _) => {
                    self.server.metrics.panics.add(1);
                    let words = "The game has failed, and the operator's log has why. Your progress is saved.";
                    return Some(Ended::Failed(words.into()));
                }
                (Effect::Exit(Err(failure)), _) => return Some(Ended::Failed(failure.to_string())),
                _ => {}
            }
        }
        None
    }

    fn ask(&mut self, request: Request) {
        let (server, inbox) = (Arc::clone(self.server), self.inbox.clone());
        match &mut self.role {
            Role::Player(store) => store.ask(request, server, inbox),
            Role::Newcomer { key, link_tries } => {
                let (key, tries) = (key.clone(), *link_tries);
                *link_tries += i64::from(online::is_link(&request));
                tokio::spawn(async move {
                    let answer = online::answer_newcomer(request, &key, tries, &server).await;
                    inbox.send(Event::ForApp(Message::Answer(answer))).ok();
                });
            }
        }
    }
}
