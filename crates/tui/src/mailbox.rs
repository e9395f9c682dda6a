//! How other threads reach the event loop.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};

use vindication_app::Message;

use crate::terminal::Alarm;

#[derive(Debug)]
pub enum Event {
    ForApp(Message),
    /// Why saving has begun to fail; `None` when it works again.
    SaveFault(Option<String>),
    Resized,
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Continued,
    /// The report of a panic on any thread.
    Panicked(String),
}

#[derive(Clone)]
pub struct Mailbox {
    events: Sender<Event>,
    pub alarm: Alarm,
}

impl Mailbox {
    /// Made on the loop's thread, which is the one that it wakes.
    pub fn new() -> io::Result<(Self, Receiver<Event>)> {
        let (events, inbox) = mpsc::channel();
        Ok((Self { events, alarm: Alarm::new()? }, inbox))
    }

    /// Whatever is sent after the loop has ended is dropped.
    pub fn send(&self, event: Event) {
        self.events.send(event).ok();
        self.alarm.ring();
    }

    pub fn tell(&self, message: Message) {
        self.send(Event::ForApp(message));
    }
}
