//! Turns signals and panics into events for the loop.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::Cell;
use std::panic::{UnwindSafe, catch_unwind};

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

/// Only a game that `holds_terminal` must hear of its being resized, stopped and continued.
#[cfg(unix)]
pub fn listen(mailbox: Mailbox, holds_terminal: bool) -> std::io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    let of_terminal = [SIGCONT, SIGTSTP, SIGWINCH].into_iter().filter(|_| holds_terminal);
    let caught = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().chain(of_terminal);
    let mut signals = signal_hook::iterator::Signals::new(caught)?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            mailbox.send(match signal {
                SIGCONT => Event::Continued,
                SIGTSTP => Event::Suspend,
                SIGWINCH => Event::Resized,
                _ => Event::ForApp(vindication_app::Message::Quit),
            });
        }
    });
    Ok(())
}
