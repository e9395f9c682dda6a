//! The only loop, and the only place where effects are performed.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use vindication_core::bots::{Bot, Skill};

use crate::app::{App, Message};
use crate::context::Effect;
use crate::platform::audio::Audio;
use crate::platform::disk::Disk;
use crate::platform::listeners;
use crate::platform::presenter::Presenter;
use crate::platform::terminal::{self, Terminal};
use crate::sound::Mix;
use crate::ui::Millis;

/// Under a flood of input a frame is still drawn this often.
const LONGEST_BATCH: Millis = 16;

struct EventLoop {
    app: App,
    /// `None` while the terminal is given back.
    terminal: Option<Terminal>,
    presenter: Presenter,
    disk: Disk,
    /// Started after the first frame, and never with `--mute`.
    audio: Option<Audio>,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    began: Instant,
    panic: Option<String>,
    running: bool,
}

/// Runs until the player quits. However it ends, the game is saved and the terminal restored.
pub fn run(app: App) -> Result<(), String> {
    let (sender, messages) = mpsc::channel();
    listeners::catch_panics(&sender);
    let mut event_loop = EventLoop {
        disk: Disk::start(app.context.home().clone(), sender.clone()),
        app,
        terminal: None,
        audio: None,
        presenter: Presenter::default(),
        sender,
        messages,
        began: Instant::now(),
        panic: None,
        running: true,
    };
    let turned = catch_unwind(AssertUnwindSafe(|| event_loop.turn_until_done()));
    event_loop.shut_down()?;
    turned.unwrap_or(Ok(())).map_err(|error| format!("The terminal failed: {error}"))
}

impl EventLoop {
    fn now(&self) -> Millis {
        self.began.elapsed().as_millis() as Millis
    }

    fn turn_until_done(&mut self) -> io::Result<()> {
        listeners::start(&self.sender)?;
        self.take_terminal()?;
        self.show()?;
        self.audio = (!self.app.context.launch.mute).then(|| Audio::start(self.sender.clone()));
        while self.running {
            self.show()?;
            if !self.perform_effects()? {
                self.receive()?;
            }
        }
        Ok(())
    }

    fn take_terminal(&mut self) -> io::Result<()> {
        self.terminal = Some(Terminal::enter()?);
        self.presenter.forget();
        let (columns, rows) = crossterm::terminal::size()?;
        self.update(Message::Terminal(crossterm::event::Event::Resize(columns, rows)));
        Ok(())
    }

    fn show(&mut self) -> io::Result<()> {
        self.app.draw(self.presenter.canvas(self.app.area));
        let Some(terminal) = &mut self.terminal else { return Ok(()) };
        terminal.report_releases(!self.app.is_typing())?;
        terminal.write(self.presenter.present(self.app.context.look()))
    }

    /// Sleeps until there is something to do, then takes all that is waiting.
    fn receive(&mut self) -> io::Result<()> {
        let first = match self.app.deadline() {
            Some(time) => {
                let wait = Duration::from_millis(time).saturating_sub(self.began.elapsed());
                self.messages.recv_timeout(wait).ok()
            }
            None => self.messages.recv().ok(),
        };
        let until = self.now() + LONGEST_BATCH;
        let mut next = Some(first.unwrap_or(Message::Time));
        while let Some(message) = next {
            // A click is aimed at what the keys before it have brought up.
            if self.app.needs_targets_for(&message) {
                self.app.draw(self.presenter.canvas(self.app.area));
            }
            self.update(message);
            let more = self.now() < until && !self.app.awaits_loop();
            next = more.then(|| self.messages.try_recv().ok()).flatten();
        }
        Ok(())
    }

    fn update(&mut self, message: Message) {
        match message {
            Message::Panicked(report) => (self.panic, self.running) = (Some(report), false),
            Message::Terminal(crossterm::event::Event::Resize(..)) => {
                self.presenter.forget();
                self.app.update(message, self.now());
            }
            _ => self.app.update(message, self.now()),
        }
    }

    /// Returns whether the picture may have changed.
    fn perform_effects(&mut self) -> io::Result<bool> {
        let mut changed = false;
        self.audio.iter_mut().for_each(|audio| audio.set(self.app.mix()));
        for effect in std::mem::take(&mut self.app.context.effects) {
            changed |= matches!(effect, Effect::Settle | Effect::Suspend | Effect::Quit);
            match effect {
                Effect::Sound(cue) => self.audio.iter().for_each(|audio| audio.play(cue)),
                Effect::Disk(job) => self.disk.send(job),
                Effect::Settle => {
                    self.disk.wait();
                    self.update(Message::Settled);
                }
                Effect::Think { round, ticket } => {
                    let (sender, seed) = (self.sender.clone(), self.app.context.bot_seed(ticket));
                    std::thread::spawn(move || {
                        let action = Bot::new(round.kind(), Skill::Careful, seed).choose(&round);
                        sender.send(Message::Thought { ticket, action }).ok();
                    });
                }
                Effect::Suspend => {
                    self.hush();
                    self.disk.wait();
                    self.terminal = None;
                    terminal::stop_until_resumed();
                    self.take_terminal()?;
                }
                Effect::Quit => self.running = false,
            }
        }
        Ok(changed)
    }

    fn hush(&mut self) {
        self.audio.iter_mut().for_each(|audio| audio.set(Mix::default()));
    }

    fn shut_down(mut self) -> Result<(), String> {
        self.hush();
        catch_unwind(AssertUnwindSafe(|| self.app.close_all())).ok();
        for effect in std::mem::take(&mut self.app.context.effects) {
            if let Effect::Disk(job) = effect {
                self.disk.send(job);
            }
        }
        self.disk.wait();
        self.terminal = None;
        for message in self.messages.try_iter().collect::<Vec<_>>() {
            if matches!(message, Message::Panicked(_) | Message::SaveFault(_)) {
                self.update(message);
            }
        }
        match (self.panic, &self.app.context.recording, self.app.save_fault) {
            (Some(report), Some(recording), _) => Err(format!(
                "The game {report}\nThis recording shows what led to it: {}",
                recording.display()
            )),
            (Some(report), None, _) => Err(format!("The game {report}")),
            (None, _, Some(fault)) => {
                Err(format!("The last of your progress is not saved. {fault}"))
            }
            (None, _, None) => Ok(()),
        }
    }
}
