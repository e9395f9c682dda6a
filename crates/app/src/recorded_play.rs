//! A play that is recorded, and saved if it belongs to a player.

use vindication_core::games::{Pace, Status};
use vindication_core::replay::Recorder;
use vindication_core::{Arcade, Command, Event, Play, Refusal};

use crate::context::Context;
use crate::host::{Claim, Opening, RecordingId, RecordingStart, Write, arcade_game};
use crate::ui::Millis;

/// How often a game that runs by the clock is saved.
const SAVE_EVERY: Millis = 1000;

pub struct RecordedPlay {
    recorder: Recorder,
    recording: RecordingId,
    claim: Option<Claim>,
    began: Millis,
    /// How long the recording that this one goes on from lasted.
    earlier: Millis,
    saved: Millis,
    /// Still set after a command that panicked, whose half-changed state must not be saved.
    applying: bool,
    /// If it is wanted, a copy of the lines that are recorded.
    pub lines: Option<String>,
}

impl RecordedPlay {
    pub fn begin(play: Play, label: &str, claim: Option<Claim>, context: &mut Context) -> Self {
        let recorder = Recorder::new(play);
        let header = Opening::Header(Box::new(recorder.header()));
        let mut recorded = Self { claim, ..Self::new(recorder, header, label, context) };
        recorded.save(context);
        recorded
    }

    /// A play that is under way in a recording. `text`, which lasts `earlier`, begins the new one.
    pub fn continuing(
        play: Play,
        (text, earlier): (String, Millis),
        label: &str,
        context: &mut Context,
    ) -> Self {
        let opening = Opening::Text(text, arcade_game(&play));
        Self { earlier, ..Self::new(Recorder::new(play), opening, label, context) }
    }

    fn new(recorder: Recorder, opening: Opening, label: &str, context: &mut Context) -> Self {
        let (id, now) = (context.next_recording(), context.now);
        let (label, start) = (label.to_owned(), RecordingStart(opening));
        context.store(Write::BeginRecording { id, label, start });
        let (claim, earlier, applying) = (None, 0, false);
        Self {
            recorder,
            recording: id,
            claim,
            began: now,
            earlier,
            saved: now,
            applying,
            lines: None,
        }
    }

    /// Goes on with another play, such as one in a reloaded world, in a new recording.
    pub fn replace(&mut self, play: Play, label: &str, context: &mut Context) {
        self.flush(context);
        *self = Self::begin(play, label, self.claim.take(), context);
    }

    pub fn play(&self) -> &Play {
        self.recorder.play()
    }

    /// How long it has lasted, with any recording that it goes on from.
    pub fn elapsed(&self, now: Millis) -> Millis {
        self.earlier + now - self.began
    }

    pub fn arcade(&self) -> Option<&Arcade> {
        if let Play::Arcade(arcade) = self.play() { Some(arcade) } else { None }
    }

    pub fn recording(&self) -> RecordingId {
        self.recording
    }

    /// Applies a command, and asks for its sounds, its save and its line in the recording.
    pub fn apply(
        &mut self,
        command: &Command,
        context: &mut Context,
    ) -> Result<Vec<Event>, Refusal> {
        self.applying = true;
        let events = self.recorder.apply(command, self.elapsed(context.now));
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
        if let Some((claim, adventure)) = self.claim.clone().zip(self.play().adventure()) {
            let progress = Box::new(adventure.progress().clone());
            context.store(Write::Checkpoint { claim, before: before.to_owned(), progress });
        }
    }

    /// Writes all that is not written yet.
    pub fn flush(&mut self, context: &mut Context) {
        if !self.applying {
            self.save(context);
        }
        let text = self.recorder.finish();
        self.append(text, context);
    }

    fn save(&mut self, context: &mut Context) {
        self.saved = context.now;
        if let Some((claim, adventure)) = self.claim.clone().zip(self.play().adventure()) {
            context.store(Write::Save { claim, progress: Box::new(adventure.progress().clone()) });
        }
    }

    fn append(&mut self, text: String, context: &mut Context) {
        if let Some(lines) = &mut self.lines {
            *lines += &text;
        }
        if !text.is_empty() {
            context.store(Write::Record { id: self.recording, text });
        }
    }
}
