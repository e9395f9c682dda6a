//! The only loop, and the only place where effects are performed.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use vindication_app::{App, Effect, Failure, Launch, Medium, Message, Mix, Request};

use crate::clock::Watch;
use crate::disk::{Disk, Store};
use crate::error::Error;
use crate::mailbox::{Event, Mailbox};
use crate::signals;
use crate::sound::Audio;
use crate::terminal::{self, Lines, Terminal};

/// Under a flood of input a frame is still drawn this often.
const LONGEST_BATCH: Duration = Duration::from_millis(16);

struct EventLoop {
    app: App,
    watch: Watch,
    mailbox: Mailbox,
    inbox: Receiver<Event>,
    disk: Disk,
    /// Started after the first frame, and never with `--mute`.
    audio: Option<Audio>,
    /// Effects that wait until the frame is on screen.
    deferred: Vec<Effect>,
    wants_suspend: bool,
    exit: Option<Result<(), Failure>>,
    save_fault: Option<String>,
    panic: Option<String>,
}

/// Runs until the player quits. However it ends, the game is saved and the terminal restored.
pub fn run(launch: Launch, mut store: Store, mute: bool) -> Result<(), Error> {
    let (mailbox, inbox) = Mailbox::new().map_err(Error::Terminal)?;
    let (mut watch, is_plain) = (Watch::start(), launch.medium == Medium::Plain);
    let mut app = App::new(launch, watch.read());
    let unfit = match is_plain {
        true => None,
        false if !terminal::is_attached() => Some(Error::Redirected),
        false => terminal::is_dumb().then_some(Error::DumbTerminal),
    };
    // Worlds are slow to read, so a screen says first that they are on their way.
    let (has_screen, mut deferred) = (!is_plain && unfit.is_none(), Vec::new());
    let can_wait = |request: &Request| has_screen && matches!(request, Request::Worlds(_));
    open_first_screen((&mut app, &mut watch), &mut store, &mut deferred, can_wait);
    if let Some(Effect::Exit(Err(failure))) =
        deferred.pop_if(|it| matches!(it, Effect::Exit(Err(_))))
    {
        return Err(failure.into());
    }
    // Faults in what was asked for have come first, since they would be there in a terminal too.
    unfit.map_or(Ok(()), Err)?;
    signals::catch_panics(mailbox.clone());
    let disk = Disk::new(store, mailbox.clone());
    let (audio, wants_suspend, exit, save_fault, panic) = Default::default();
    let mut event_loop = EventLoop {
        app,
        watch,
        mailbox,
        inbox,
        disk,
        audio,
        deferred,
        wants_suspend,
        exit,
        save_fault,
        panic,
    };
    let turned = catch_unwind(AssertUnwindSafe(|| match is_plain {
        true => event_loop.converse_until_done(mute),
        false => event_loop.turn_until_done(mute),
    }));
    event_loop.shut_down()?;
    turned.unwrap_or(Ok(())).map_err(Error::Terminal)
}

/// Answers the app until its first screen stands or a request `can_wait`, and leaves all other
/// effects undone, in `deferred`.
fn open_first_screen(
    (app, watch): (&mut App, &mut Watch),
    store: &mut Store,
    deferred: &mut Vec<Effect>,
    can_wait: impl Fn(&Request) -> bool,
) {
    loop {
        deferred.extend(app.take_effects());
        let is_due = |effect: &mut Effect| matches!(effect, Effect::Ask(it) if !can_wait(it));
        let Some(Effect::Ask(request)) = deferred.extract_if(.., is_due).next() else { return };
        app.update(Message::Answer(store.answer(request)), watch.read());
    }
}

impl EventLoop {
    fn update(&mut self, message: Message) {
        self.app.update(message, self.watch.read());
    }

    fn turn_until_done(&mut self, mute: bool) -> io::Result<()> {
        #[cfg(unix)]
        let signals = signals::Listener::new(true)?;
        let mut terminal = self.take_terminal()?;
        self.fit(&terminal)?;
        if mute {
            self.update(Message::Silence(Some("--mute was given".into())));
        }
        terminal.write(self.app.frame_of_text())?;
        if let Some(store) = self.disk.unstarted().filter(|_| self.app.is_waiting()) {
            let app = (&mut self.app, &mut self.watch);
            open_first_screen(app, store, &mut self.deferred, |_| false);
            terminal.write(self.app.frame_of_text())?;
        }
        // No thread is started before there is something to read.
        self.disk.start();
        terminal.write(self.app.frame())?;
        #[cfg(unix)]
        signals.start(self.mailbox.clone());
        self.audio = (!mute).then(|| Audio::start(self.mailbox.clone()));
        loop {
            self.perform_effects();
            if self.exit.is_some() {
                return Ok(());
            }
            #[cfg(unix)]
            if std::mem::take(&mut self.wants_suspend) {
                self.set_mix(Mix::default());
                self.disk.wait();
                terminal = terminal.suspend()?;
                self.fit(&terminal)?;
            }
            self.receive(&mut terminal)?;
            if terminal.is_stalled() {
                self.update(Message::Hidden);
            } else if !terminal.is_behind() {
                terminal.write(self.app.frame())?;
                // The system passes a frame on from this core, and should not wait for what follows.
                std::thread::yield_now();
            }
        }
    }

    /// The plain mode's turn of the loop, which leaves the terminal as it is.
    fn converse_until_done(&mut self, mute: bool) -> io::Result<()> {
        #[cfg(unix)]
        signals::Listener::new(false)?.start(self.mailbox.clone());
        self.disk.start();
        let (mailbox, is_heard) = (self.mailbox.clone(), !mute && terminal::is_attached());
        let lines = Lines::read(move |bytes| mailbox.tell(Message::Input(bytes)));
        self.audio = is_heard.then(|| Audio::start(self.mailbox.clone()));
        self.update(Message::Time);
        loop {
            self.perform_effects();
            let mut out = io::stdout();
            match out.write_all(self.app.frame()).and_then(|()| out.flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
                written => written?,
            }
            if self.exit.is_some() {
                writeln!(out).ok();
                return Ok(());
            }
            let time_left = self.time_left().unwrap_or(Duration::MAX);
            if !time_left.is_zero() {
                lines.ask_for_more();
            }
            let event = self.inbox.recv_timeout(time_left);
            self.hear(event.unwrap_or(Event::ForApp(Message::Time)));
        }
    }

    #[cfg(unix)]
    fn take_terminal(&self) -> io::Result<Terminal> {
        Terminal::enter(self.mailbox.alarm.clone())
    }

    #[cfg(windows)]
    fn take_terminal(&self) -> io::Result<Terminal> {
        let mailbox = self.mailbox.clone();
        Terminal::enter(self.mailbox.alarm.clone(), move || mailbox.send(Event::Resized))
    }

    fn fit(&mut self, terminal: &Terminal) -> io::Result<()> {
        terminal.size().map(|(columns, rows)| self.update(Message::Resize(columns, rows)))
    }

    fn time_left(&self) -> Option<Duration> {
        let due = self.app.deadline()?;
        Some(Duration::from_millis(due.saturating_sub(self.watch.millis())))
    }

    /// Sleeps until there is something to do, then takes all that is waiting.
    fn receive(&mut self, terminal: &mut Terminal) -> io::Result<()> {
        let input = terminal.sleep(self.time_left())?;
        // Lets the tests of a debug build see how a crash is handled.
        if cfg!(debug_assertions) && input.as_deref() == Some(b"\x10") {
            assert!(std::env::var_os("VINDICATION_CRASH").is_none(), "Ctrl-P asked for a crash");
        }
        self.update(input.map_or(Message::Quit, Message::Input));
        while let Ok(event) = self.inbox.try_recv() {
            match event {
                Event::Resized => self.fit(terminal)?,
                #[cfg(unix)]
                Event::Suspend => {
                    self.update(Message::Hidden);
                    self.wants_suspend = terminal::can_suspend();
                }
                #[cfg(unix)]
                Event::Continued => {
                    self.update(Message::Hidden);
                    terminal.reclaim()?;
                    self.fit(terminal)?;
                }
                other => self.hear(other),
            }
        }
        let mut began = None;
        while self.time_left() == Some(Duration::ZERO)
            && began.get_or_insert_with(Instant::now).elapsed() < LONGEST_BATCH
        {
            self.update(Message::Time);
        }
        Ok(())
    }

    /// The events that still matter once the terminal is given back.
    fn hear(&mut self, event: Event) {
        match event {
            Event::ForApp(message) => self.update(message),
            Event::SaveFault(fault) => {
                self.save_fault.clone_from(&fault);
                self.update(Message::SaveFault(fault));
            }
            Event::Panicked(report) => {
                self.panic.get_or_insert(report);
                self.update(Message::Quit);
            }
            _ => {}
        }
    }

    fn perform_effects(&mut self) {
        self.set_mix(self.app.mix());
        for effect in std::mem::take(&mut self.deferred).into_iter().chain(self.app.take_effects())
        {
            match effect {
                Effect::Sound(cue) => {
                    if let Some(audio) = &self.audio {
                        audio.play(cue);
                    }
                }
                Effect::Ask(request) => self.disk.ask(request),
                Effect::Store(write) => self.disk.write(write),
                Effect::Compute(job) => {
                    let mailbox = self.mailbox.clone();
                    std::thread::spawn(move || mailbox.tell(Message::Answer(job.run())));
                }
                Effect::Suspend => self.wants_suspend = true,
                Effect::Exit(exit) => self.exit = Some(exit),
                _ => {}
            }
        }
    }

    fn set_mix(&mut self, mix: Mix) {
        if let Some(audio) = &mut self.audio {
            audio.set(mix);
        }
    }

    fn shut_down(mut self) -> Result<(), Error> {
        self.disk.start();
        self.update(Message::Quit);
        self.perform_effects();
        let recording = self.disk.wait();
        while let Ok(event) = self.inbox.try_recv() {
            self.hear(event);
        }
        match (self.panic, self.exit, self.save_fault) {
            (Some(report), ..) => Err(Error::Panicked { report, recording }),
            (None, Some(Err(failure)), _) => Err(failure.into()),
            (None, _, Some(fault)) => Err(Error::Unsaved(fault)),
            (None, _, None) => Ok(()),
        }
    }
}
