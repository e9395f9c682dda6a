//! The thread that writes files, so that no key waits for a disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, MutexGuard};

use vindication_core::save::{Home, SaveSlot};

use crate::app::Message;
use crate::job::{Job, SharedSlot};

pub struct Disk {
    jobs: Sender<Job>,
}

impl Disk {
    pub fn start(home: Home, messages: Sender<Message>) -> Self {
        let (jobs, inbox) = mpsc::channel();
        std::thread::spawn(move || {
            Writer { home, messages, failing: false, recording: None }.run(&inbox)
        });
        Self { jobs }
    }

    pub fn send(&self, job: Job) {
        // The thread ends only in a panic, which the loop hears of.
        self.jobs.send(job).ok();
    }

    pub fn wait(&self) {
        let (done, answer) = mpsc::channel();
        self.send(Job::Report(done));
        answer.recv().ok();
    }
}

struct Writer {
    home: Home,
    messages: Sender<Message>,
    /// Whether the last save failed.
    failing: bool,
    /// Dropped at the first failed write, since a recording with a gap would mislead.
    recording: Option<(PathBuf, File)>,
}

fn claim(slot: &SharedSlot) -> MutexGuard<'_, SaveSlot> {
    slot.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

impl Writer {
    fn run(mut self, inbox: &Receiver<Job>) {
        while let Ok(first) = inbox.recv() {
            for job in without_stale_saves([first].into_iter().chain(inbox.try_iter())) {
                if let Err(warning) = self.perform(job) {
                    self.messages.send(Message::Warning(warning.to_string())).ok();
                }
            }
        }
    }

    fn perform(&mut self, job: Job) -> Result<(), Box<dyn std::error::Error>> {
        match job {
            Job::Save { slot, progress } => {
                let fault = claim(&slot).write(&progress).err().map(|error| error.to_string());
                if std::mem::replace(&mut self.failing, fault.is_some()) != fault.is_some() {
                    self.messages.send(Message::SaveFault(fault)).ok();
                }
            }
            Job::Checkpoint { slot, before, progress } => {
                claim(&slot).write_checkpoint(&before, *progress)?;
            }
            Job::Record { path, header } => {
                let file = create(&path).map_err(|error| unrecorded(&path, &error))?;
                self.recording = Some((path.clone(), file));
                let text = header.map(|header| header.line()).unwrap_or_default();
                self.perform(Job::Append { path, text })?;
                self.home.prune_replays();
            }
            Job::Append { path, text } => {
                if let Some((path, mut file)) = self.recording.take_if(|(open, _)| *open == path) {
                    file.write_all(text.as_bytes()).map_err(|error| unrecorded(&path, &error))?;
                    self.recording = Some((path, file));
                }
            }
            Job::Settings(settings) => self.home.write_settings(&*settings)?,
            Job::Score { game, mode, difficulty, score } => {
                let notice = self.home.update_scores(|scores| {
                    scores.enter((game, &mode, difficulty), score);
                });
                notice?.map_or(Ok(()), Err)?;
            }
            Job::ResetScores(game) => {
                self.home.update_scores(|scores| scores.reset(game))?.map_or(Ok(()), Err)?;
            }
            Job::Report(done) => _ = done.send(()),
        }
        Ok(())
    }
}

/// Of the saves that have queued up for one player, only the last needs writing.
fn without_stale_saves(jobs: impl Iterator<Item = Job>) -> Vec<Job> {
    let mut kept = Vec::new();
    for job in jobs {
        let stale = |old: &&mut Job| match (&**old, &job) {
            (Job::Save { slot: old, .. }, Job::Save { slot, .. }) => Arc::ptr_eq(old, slot),
            _ => false,
        };
        match kept.iter_mut().find(stale) {
            Some(old) => *old = job,
            None => kept.push(job),
        }
    }
    kept
}

fn create(path: &Path) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    File::create(path)
}

fn unrecorded(path: &Path, error: &io::Error) -> String {
    format!("Could not write the recording {}: {error}", path.display())
}
