//! A play that is recorded, and saved if it belongs to a player.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use vindication_core::games::{Pace, Status};
use vindication_core::replay::Recorder;
use vindication_core::save::SaveSlot;
use vindication_core::{Command, Event, Play, Refusal};

use crate::context::Context;
use crate::job::{Job, SharedSlot};
use crate::ui::Millis;

/// How often a game that runs by the clock is saved.
const SAVE_EVERY: Millis = 1000;

pub struct Sitting {
    recorder: Recorder,
    recording: PathBuf,
    slot: Option<SharedSlot>,
    began: Millis,
    saved: Millis,
    /// Still set after a command that panicked, whose half-changed state must not be saved.
    applying: bool,
}

/// `--record FILE` names the first recording; later ones are numbered beside it.
fn recording_path(label: &str, context: &mut Context) -> PathBuf {
    let numbered = |file: &Path, nth: u64| {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let extension = file.extension().unwrap_or_default();
        file.with_file_name(format!("{stem}-{nth}")).with_added_extension(extension)
    };
    match (context.launch.record.clone(), context.next_recording()) {
        (Some(file), 1) => file,
        (Some(file), nth) => numbered(&file, nth),
        (None, nth) => {
            let (time, process) = (jiff::Zoned::now(), std::process::id());
            let time = time.strftime("%Y-%m-%d-%H%M%S");
            context.home().replay_path(&format!("{time}-{label}-{process}-{nth}"))
        }
    }
}

impl Sitting {
    pub fn begin(play: Play, label: &str, slot: Option<SaveSlot>, context: &mut Context) -> Self {
        Self::sharing(play, label, slot.map(|slot| Arc::new(Mutex::new(slot))), context)
            .recorded_afresh(context)
    }

    fn sharing(play: Play, label: &str, slot: Option<SharedSlot>, context: &mut Context) -> Self {
        let (recorder, recording) = (Recorder::new(play), recording_path(label, context));
        let now = context.now;
        context.recording = Some(recording.clone());
        let mut sitting =
            Self { recorder, recording, slot, began: now, saved: now, applying: false };
        sitting.save(context);
        sitting
    }

    fn recorded_afresh(self, context: &mut Context) -> Self {
        let header = Some(Box::new(self.recorder.header()));
        context.store(Job::Record { path: self.recording.clone(), header });
        self
    }

    /// A play that is under way in a recording, whose text so far begins the new one.
    pub fn continuing(play: Play, recorded: String, label: &str, context: &mut Context) -> Self {
        let sitting = Self::sharing(play, label, None, context);
        context.store(Job::Record { path: sitting.recording.clone(), header: None });
        sitting.append(recorded, context);
        sitting
    }

    /// Goes on with another play, such as one in a reloaded world, in a new recording.
    pub fn replace(&mut self, play: Play, label: &str, context: &mut Context) {
        self.flush(context);
        *self = Self::sharing(play, label, self.slot.take(), context).recorded_afresh(context);
    }

    pub fn play(&self) -> &Play {
        self.recorder.play()
    }

    /// False after a command that panicked.
    pub fn is_intact(&self) -> bool {
        !self.applying
    }

    pub fn recording(&self) -> &Path {
        &self.recording
    }

    /// Applies a command, and asks for its sounds, its save and its line in the recording.
    pub fn apply(
        &mut self,
        command: &Command,
        context: &mut Context,
    ) -> Result<Vec<Event>, Refusal> {
        self.applying = true;
        let events = self.recorder.apply(command, context.now - self.began);
        self.applying = false;
        let events = events?;
        for event in &events {
            if let Event::Cue(cue) = event {
                context.sound(*cue);
            }
        }
        let running = self.play().round().is_some_and(|round| {
            let by_the_clock =
                round.kind().pace() == Pace::RealTime || matches!(command, Command::Tick { .. });
            by_the_clock && round.status() == Status::Playing
        });
        let begins = matches!(command, Command::Begin { .. });
        if !running || begins || context.now >= self.saved + SAVE_EVERY {
            self.save(context);
        }
        let text = self.recorder.take_text();
        self.append(text, context);
        Ok(events)
    }

    /// Keeps the progress as it stands before a decision.
    pub fn checkpoint(&self, before: &str, context: &mut Context) {
        if let Some((slot, adventure)) = self.slot.clone().zip(self.play().adventure()) {
            let progress = Box::new(adventure.progress().clone());
            context.store(Job::Checkpoint { slot, before: before.to_owned(), progress });
        }
    }

    /// Writes all that is not written yet.
    pub fn flush(&mut self, context: &mut Context) {
        if self.is_intact() {
            self.save(context);
        }
        let text = self.recorder.finish();
        self.append(text, context);
    }

    fn save(&mut self, context: &mut Context) {
        self.saved = context.now;
        if let Some((slot, adventure)) = self.slot.clone().zip(self.play().adventure()) {
            context.store(Job::Save { slot, progress: Box::new(adventure.progress().clone()) });
        }
    }

    fn append(&self, text: String, context: &mut Context) {
        if !text.is_empty() {
            context.store(Job::Append { path: self.recording.clone(), text });
        }
    }
}
