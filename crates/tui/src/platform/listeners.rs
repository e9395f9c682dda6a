//! The threads that turn input, signals and panics into messages for the loop.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use crate::app::Message;

pub fn start(messages: &Sender<Message>) -> io::Result<()> {
    #[cfg(unix)]
    unix::listen(messages)?;
    let input = messages.clone();
    // crossterm can block past its timeout, or spin on a closed terminal, so it gets a thread.
    thread::spawn(move || {
        while let Ok(event) = crossterm::event::read() {
            input.send(Message::Terminal(event)).ok();
        }
        input.send(Message::Quit).ok();
    });
    Ok(())
}

/// Reports a panic on any thread to the loop, instead of printing over the game.
pub fn catch_panics(messages: &Sender<Message>) {
    let messages = messages.clone();
    std::panic::set_hook(Box::new(move |panic| {
        let trace = std::backtrace::Backtrace::capture();
        let mut report = panic.to_string();
        if trace.status() == std::backtrace::BacktraceStatus::Captured {
            report += &format!("\n{trace}");
        }
        messages.send(Message::Panicked(report)).ok();
    }));
}

#[cfg(unix)]
mod unix {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;

    use super::*;

    pub fn listen(messages: &Sender<Message>) -> io::Result<()> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
        let (signalled, hung_up) = (messages.clone(), messages.clone());
        thread::spawn(move || {
            for signal in &mut signals {
                signalled
                    .send(if signal == SIGTSTP { Message::Suspend } else { Message::Quit })
                    .ok();
            }
        });
        // A terminal can close without a signal. Asking for no events waits for a hang-up alone.
        thread::spawn(move || {
            let stdin = io::stdin();
            let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                hung_up.send(Message::Quit).ok();
            }
        });
        Ok(())
    }
}
