//! The thread that reads and writes files, so that no key waits for a disk.

mod recordings;
mod store;
mod workshop;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

pub use recordings::{RecordingError, check_replaceable, replace};
pub use store::{Store, Worlds};
use vindication_app::{Message, Request, Write};
pub use workshop::{Folder, check_media};

use crate::mailbox::{Event, Mailbox};

enum Work {
    Ask(Request),
    Write(Write),
    /// Answers with the latest recording, once all earlier work is done.
    Report(Sender<Option<PathBuf>>),
}

pub struct Disk {
    queue: Sender<Work>,
    unstarted: Option<(Store, Receiver<Work>, Mailbox)>,
}

impl Disk {
    pub fn new(store: Store, mailbox: Mailbox) -> Self {
        let (queue, inbox) = mpsc::channel();
        Self { queue, unstarted: Some((store, inbox, mailbox)) }
    }

    /// The store, for as long as no thread has it.
    pub fn unstarted(&mut self) -> Option<&mut Store> {
        self.unstarted.as_mut().map(|(store, ..)| store)
    }

    /// Until then, work only queues up.
    pub fn start(&mut self) {
        if let Some((store, inbox, mailbox)) = self.unstarted.take() {
            std::thread::spawn(move || serve(store, &inbox, &mailbox));
        }
    }

    // The thread ends only in a panic, which the loop hears of.
    pub fn ask(&self, request: Request) {
        self.queue.send(Work::Ask(request)).ok();
    }

    pub fn write(&self, write: Write) {
        self.queue.send(Work::Write(write)).ok();
    }

    /// Waits until all is written, and returns the latest recording.
    pub fn wait(&self) -> Option<PathBuf> {
        let (done, answer) = mpsc::channel();
        self.queue.send(Work::Report(done)).ok();
        answer.recv().ok()?
    }
}

fn serve(mut store: Store, inbox: &Receiver<Work>, mailbox: &Mailbox) {
    let mut is_failing = false;
    let warn = |store: &mut Store| {
        store.warnings.drain(..).for_each(|text| mailbox.tell(Message::Warning(text)));
    };
    warn(&mut store);
    while let Ok(first) = inbox.recv() {
        for work in without_stale_saves([first].into_iter().chain(inbox.try_iter())) {
            match work {
                Work::Ask(request) => mailbox.tell(Message::Answer(store.answer(request))),
                Work::Write(save @ Write::Save { .. }) => {
                    let fault = store.write(save).err().map(|error| error.to_string());
                    if std::mem::replace(&mut is_failing, fault.is_some()) != fault.is_some() {
                        mailbox.send(Event::SaveFault(fault));
                    }
                }
                Work::Write(write) => {
                    if let Err(error) = store.write(write) {
                        store.warnings.push(error.to_string());
                    }
                }
                Work::Report(done) => _ = done.send(store.latest_recording()),
            }
            warn(&mut store);
        }
    }
}

/// Of the saves that have queued up for one player, only the last needs writing.
fn without_stale_saves(queued: impl Iterator<Item = Work>) -> Vec<Work> {
    let mut kept = Vec::new();
    for work in queued {
        let is_stale = |old: &&mut Work| match (&**old, &work) {
            (
                Work::Write(Write::Save { claim: old, .. }),
                Work::Write(Write::Save { claim, .. }),
            ) => Arc::ptr_eq(old, claim),
            _ => false,
        };
        match kept.iter_mut().find(is_stale) {
            Some(old) => *old = work,
            None => kept.push(work),
        }
    }
    kept
}
