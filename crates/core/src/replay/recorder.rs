//! Writes down each command that a play accepts.

use serde::Serialize;
use serde_json::Value;

use super::Header;
use crate::games::Status;
use crate::generated::Generated;
use crate::{Command, Event, Play, Refusal, TICKS_PER_SECOND};

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    command: &'a Command,
    at: u64,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    made: &'a [Value],
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<String>,
}

/// A play that yields the text of its own recording as it goes.
#[derive(Debug)]
pub struct Recorder {
    play: Play,
    text: String,
    /// Ticks that are applied but not written yet, and when the last one was.
    ticks: Option<(u32, u64)>,
    /// The command being applied: still here only if it panicked, when it matters most.
    attempt: Option<(Command, u64)>,
}

impl Recorder {
    pub fn new(play: Play) -> Self {
        Self { play, text: String::new(), ticks: None, attempt: None }
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    /// The header for a recording that begins now.
    pub fn header(&self) -> Header {
        Header(self.play.clone())
    }

    /// Applies a command given `at` milliseconds into the recording.
    pub fn apply(&mut self, command: &Command, at: u64) -> Result<Vec<Event>, Refusal> {
        self.apply_with(command, at, Generated::default())
    }

    pub(super) fn apply_with(
        &mut self,
        command: &Command,
        at: u64,
        mut generated: Generated,
    ) -> Result<Vec<Event>, Refusal> {
        if !matches!(command, Command::Tick { .. }) {
            self.write_ticks();
        }
        self.attempt = Some((command.clone(), at));
        let events = self.play.apply_with(command, &mut generated);
        self.attempt = None;
        let events = events?;
        if let Command::Tick { count } = command {
            let run = self.ticks.map_or(0, |(run, _)| run).saturating_add(*count);
            self.ticks = Some((run, at));
            let over = self.play.round().is_some_and(|round| round.status() != Status::Playing);
            if run >= TICKS_PER_SECOND || over {
                self.write_ticks();
            }
        } else {
            self.write(&Line {
                command,
                at,
                made: &generated.made,
                check: Some(self.play.check_value()),
            });
        }
        Ok(events)
    }

    /// The lines that were finished since the last call.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    /// All that is left to write.
    pub fn finish(&mut self) -> String {
        self.write_ticks();
        if let Some((command, at)) = self.attempt.take() {
            self.write(&Line { command: &command, at, made: &[], check: None });
        }
        self.take_text()
    }

    pub(super) fn write_as_it_is(&mut self, line: &str) {
        self.write_ticks();
        self.text.extend([line, "\n"]);
    }

    fn write_ticks(&mut self) {
        if let Some((count, at)) = self.ticks.take() {
            let check = self.attempt.is_none().then(|| self.play.check_value());
            self.write(&Line { command: &Command::Tick { count }, at, made: &[], check });
        }
    }

    fn write(&mut self, line: &impl Serialize) {
        self.text += &serde_json::to_string(line).expect("a command is plain JSON");
        self.text.push('\n');
    }
}
