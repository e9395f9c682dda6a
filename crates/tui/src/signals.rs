//! Turns signals and panics into events for the loop.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::Cell;
use std::panic::{UnwindSafe, catch_unwind};

#[cfg(unix)]
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

use crate::mailbox::{Event, Mailbox};

thread_local! {
    static EXPECTS_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// Runs a library that panics on some bad files. `None` if it did; nothing is reported.
pub fn surviving<T>(act: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    quietly(|| catch_unwind(act).ok())
}

/// Runs something that catches its own panics. They print nothing.
pub fn quietly<T>(act: impl FnOnce() -> T) -> T {
    EXPECTS_PANIC.set(true);
    let result = act();
    EXPECTS_PANIC.set(false);
    result
}

/// For every command: a file that grows past `ulimit -f` is an error like a full disk, and a
/// panic that is expected prints nothing.
pub fn prepare() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default()).ok();
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !EXPECTS_PANIC.get() {
            report(panic);
        }
    }));
}

/// Reports a panic on any thread to the loop, instead of printing over the game.
pub fn catch_panics(mailbox: Mailbox) {
    std::panic::set_hook(Box::new(move |panic| {
        if EXPECTS_PANIC.get() {
            return;
        }
        let (mut report, trace) = (panic.to_string(), Backtrace::capture());
        if trace.status() == BacktraceStatus::Captured {
            report += &format!("\n{trace}");
        }
        mailbox.send(Event::Panicked(report));
    }));
}

/// Catches signals from the moment it is made, and holds them until it is started.
#[cfg(unix)]
pub struct Listener(signal_hook::iterator::Signals);

#[cfg(unix)]
impl Listener {
    /// Only a game that `holds_terminal` must hear of its being resized, stopped and continued.
    pub fn new(holds_terminal: bool) -> std::io::Result<Self> {
        let of_terminal = [SIGCONT, SIGTSTP, SIGWINCH].into_iter().filter(|_| holds_terminal);
        let caught = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().chain(of_terminal);
        signal_hook::iterator::Signals::new(caught).map(Self)
    }

    pub fn start(mut self, mailbox: Mailbox) {
        std::thread::spawn(move || {
            for signal in &mut self.0 {
                mailbox.send(match signal {
                    SIGCONT => Event::Continued,
                    SIGTSTP => Event::Suspend,
                    SIGWINCH => Event::Resized,
                    _ => Event::ForApp(vindication_app::Message::Quit),
                });
            }
        });
    }
}
