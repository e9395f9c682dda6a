//! The threads that turn input, signals and panics into messages for the loop.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode};

use crate::app::Message;

/// How long the rest of an escape sequence may lag behind its first byte.
const SEQUENCE_GAP: Duration = Duration::from_millis(25);

pub fn start(messages: &Sender<Message>) -> io::Result<()> {
    #[cfg(unix)]
    unix::listen(messages)?;
    let input = messages.clone();
    // crossterm can block past its timeout, or spin on a closed terminal, so it gets a thread.
    thread::spawn(move || {
        while let Ok(events) = read() {
            events.into_iter().for_each(|event| _ = input.send(Message::Terminal(event)));
        }
        input.send(Message::Quit).ok();
    });
    Ok(())
}

/// The next events. A sequence that a slow link splits after its first byte would arrive as Esc
/// and stray characters; an arrow is put together again, and anything else is dropped.
fn read() -> io::Result<Vec<Event>> {
    let soon = || event::poll(SEQUENCE_GAP)?.then(event::read).transpose();
    let first = event::read()?;
    if first != Event::Key(KeyCode::Esc.into()) {
        return Ok(vec![first]);
    }
    let second = soon()?;
    if second != Some(Event::Key(KeyCode::Char('[').into())) {
        return Ok([first].into_iter().chain(second).collect());
    }
    while let Some(event) = soon()? {
        let arrow = match event.as_key_event().and_then(|key| key.code.as_char()) {
            Some('A') => KeyCode::Up,
            Some('B') => KeyCode::Down,
            Some('C') => KeyCode::Right,
            Some('D') => KeyCode::Left,
            Some('0'..='?') => continue,
            Some(_) => break,
            None => return Ok(vec![event]),
        };
        return Ok(vec![Event::Key(arrow.into())]);
    }
    Ok(Vec::new())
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
