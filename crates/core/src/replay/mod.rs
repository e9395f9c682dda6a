//! Recordings: JSON Lines with a header, then one command or expectation a line.

mod expect;
mod header;
mod live;
mod recorder;
mod timeline;

use std::path::Path;
use std::sync::Arc;

use expect::Expectation;
pub use header::Header;
pub use live::Live;
pub use recorder::Recorder;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};
pub use timeline::Timeline;

use crate::generated::Generated;
use crate::json::{self, NoRepeats, typed};
use crate::syntax_error::SyntaxError;
use crate::world::World;
use crate::{Command, Event, Play, TICKS_PER_SECOND, text_file};

const LARGEST_FILE: u64 = 64 << 20;
/// A day of play.
const MOST_TICKS: u64 = 24 * 60 * 60 * TICKS_PER_SECOND as u64;
/// How long a command with no time of its own is on show.
const SCRIPT_PACE_MS: u64 = 700;

/// Why a recording cannot be read or does not hold.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Fault {
    /// From 1; 0 for a fault of the whole file.
    pub line: usize,
    pub error: String,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.line {
            0 => f.write_str(&self.error),
            line => write!(f, "line {line}: {}", self.error),
        }
    }
}

#[derive(Debug)]
struct Entry {
    line: usize,
    /// When it was done, in milliseconds; for ticks, when they began.
    at: u64,
    act: Act,
}

#[derive(Debug)]
enum Act {
    Command { command: Command, made: Vec<Value>, check: Option<String> },
    Expect(Expectation),
}

/// A recording or a hand-written script, read and ready to run.
#[derive(Debug)]
pub struct Recording {
    start: Play,
    entries: Vec<Entry>,
    warning: Option<String>,
}

fn ticks_to_ms(ticks: u32) -> u64 {
    u64::from(ticks) * 1000 / u64::from(TICKS_PER_SECOND)
}

fn parse_object(text: &str) -> Result<Map<String, Value>, String> {
    match serde_json::from_str::<NoRepeats>(text).and_then(|_| serde_json::from_str(text)) {
        Ok(Value::Object(fields)) => Ok(fields),
        Ok(_) => Err("each line is one JSON object, in { }".into()),
        Err(error) => Err(SyntaxError::explain(&error, text).cause),
    }
}

/// Whether the last line is what a crash leaves: a command without its end or its line break.
/// An `expect` never is, since skipping one would let a script pass that should fail.
fn is_cut_short(last_line: &str, text: &str) -> bool {
    text.ends_with(last_line)
        && !last_line.contains("\"expect\"")
        && serde_json::from_str::<IgnoredAny>(last_line).is_err_and(|error| error.is_eof())
}

/// Refuses text that would take too much memory, before any of it is parsed.
fn check_size(text: &str) -> Result<(), Fault> {
    // A line's own object and its usual fields are dropped once it is read.
    const DROPPED: usize = 1000;
    const ENTRY: usize = 2 * size_of::<Entry>();
    let kept = |line: &str| ENTRY + json::memory_needed(line).saturating_sub(DROPPED);
    let needed: usize = text.lines().filter(|line| !line.is_empty()).map(kept).sum();
    if needed > json::MOST_MEMORY {
        let limit = json::MOST_MEMORY >> 20;
        let error = format!("reading it would take more than the limit of {limit} MiB of memory");
        return Err(Fault { line: 0, error });
    }
    Ok(())
}

impl Recording {
    /// With `edited`, the inputs run against that world, and check values are not judged.
    pub fn read(path: &Path, edited: Option<Arc<World>>) -> Result<Self, Fault> {
        // A crash can cut the last line in the middle of a character, so bad bytes may be there.
        let (text, bad_line) = text_file::read_lossy(path, LARGEST_FILE)
            .map_err(|error| Fault { line: 0, error: format!("{}: {error}", path.display()) })?;
        match bad_line.filter(|&line| line < text.lines().count() || text.ends_with('\n')) {
            Some(line) if text.trim_start().starts_with('{') => {
                Err(Fault { line, error: text_file::TextError::Encoding { line }.to_string() })
            }
            _ => Self::parse(&text, edited),
        }
    }

    pub fn parse(text: &str, edited: Option<Arc<World>>) -> Result<Self, Fault> {
        check_size(text)?;
        let mut lines =
            (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
        let (line, first) = lines.next().unwrap_or((1, ""));
        let judged = edited.is_none();
        let start = header::start(first, edited).map_err(|error| Fault { line, error })?;
        let judged = judged || start.adventure().is_none();
        let mut recording = Self { start, entries: Vec::new(), warning: None };
        let (mut clock, mut ticks) = (0, 0);
        while let Some((line, source)) = lines.next() {
            if lines.peek().is_none() && is_cut_short(source, text) {
                recording.warning = Some(format!("line {line} is cut short; played up to there"));
                break;
            }
            let entry = Entry::parse(line, source, judged, &mut clock);
            let entry = entry.map_err(|error| Fault { line, error })?;
            ticks += u64::from(entry.ticks());
            if ticks > MOST_TICKS {
                let error = format!("the ticks add up to more than the limit of {MOST_TICKS}");
                return Err(Fault { line, error });
            }
            recording.entries.push(entry);
        }
        Ok(recording)
    }

    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// How long it lasts, in milliseconds.
    pub fn duration(&self) -> u64 {
        self.entries.last().map_or(0, |entry| entry.at + ticks_to_ms(entry.ticks()))
    }

    pub fn commands(&self) -> usize {
        self.entries.iter().filter(|entry| matches!(entry.act, Act::Command { .. })).count()
    }

    /// Runs it to the end, telling `witness` what each command causes.
    pub fn run(&self, mut witness: impl FnMut(&Play, &[Event])) -> Result<Play, Fault> {
        let mut play = self.start.clone();
        for entry in &self.entries {
            let events = entry.run(&mut play)?;
            witness(&play, &events);
        }
        Ok(play)
    }

    /// The same inputs as a self-contained recording, with check values.
    pub fn pinned(&self) -> Result<String, Fault> {
        let mut recorder = Recorder::new(self.start.clone());
        let header = recorder.header().line();
        for entry in &self.entries {
            let result = match &entry.act {
                Act::Command { command, made, .. } => {
                    let at = entry.at + ticks_to_ms(entry.ticks());
                    let applied = recorder.apply_with(command, at, Generated::replaying(made));
                    applied.map(drop).map_err(|refusal| refused(command, &refusal))
                }
                Act::Expect(expectation) => {
                    recorder.write_expectation(expectation);
                    expectation.judge(recorder.play())
                }
            };
            result.map_err(|error| Fault { line: entry.line, error })?;
        }
        Ok(header + &recorder.finish())
    }
}

fn refused(command: &Command, refusal: &crate::Refusal) -> String {
    format!("expected {} to be allowed, found it refused: {refusal}", serde_json::json!(command))
}

impl Entry {
    /// `clock` is the time at which the entries so far have ended.
    fn parse(line: usize, source: &str, judged: bool, clock: &mut u64) -> Result<Self, String> {
        fn take<T: for<'a> Deserialize<'a>>(
            fields: &mut Map<String, Value>,
            name: &str,
        ) -> Result<Option<T>, String> {
            let value = fields.remove(name).map(|json| typed(&json));
            value
                .transpose()
                .map_err(|error| format!("in `{name}`: {error}").replace(": .: ", ": "))
        }
        let mut fields = parse_object(source)?;
        fields.remove("note");
        if let Some(expectation) = take(&mut fields, "expect")? {
            return match fields.keys().next() {
                Some(extra) => Err(format!("an `expect` line holds nothing else; found `{extra}`")),
                None => Ok(Entry { line, at: *clock, act: Act::Expect(expectation) }),
            };
        }
        let stamp: Option<u32> = take(&mut fields, "at")?;
        let made = take(&mut fields, "made")?.filter(|_| judged).unwrap_or_default();
        let check = take(&mut fields, "check")?.filter(|_| judged);
        let command = Command::deserialize(Value::Object(fields))
            .map_err(|error| format!("this is no command: {error}"))?;
        let mut entry = Entry { line, at: 0, act: Act::Command { command, made, check } };
        let lasts = ticks_to_ms(entry.ticks());
        let unstamped = *clock + if lasts == 0 { SCRIPT_PACE_MS } else { 0 };
        entry.at = stamp.map_or(unstamped, |end| u64::from(end).saturating_sub(lasts).max(*clock));
        *clock = entry.at + lasts;
        Ok(entry)
    }

    fn ticks(&self) -> u32 {
        match self.act {
            Act::Command { command: Command::Tick { count }, .. } => count,
            _ => 0,
        }
    }

    fn run(&self, play: &mut Play) -> Result<Vec<Event>, Fault> {
        let fault = |error| Fault { line: self.line, error };
        let (command, made, check) = match &self.act {
            Act::Expect(expected) => {
                return expected.judge(play).map(|()| Vec::new()).map_err(fault);
            }
            Act::Command { command, made, check } => (command, made, check),
        };
        let events = play.apply_with(command, &mut Generated::replaying(made));
        let events = events.map_err(|refusal| fault(refused(command, &refusal)))?;
        match check.as_ref().map(|expected| (expected, play.check_value())) {
            Some((expected, found)) if *expected != found => Err(fault(format!(
                "desync: expected the check value {expected:?}, found {found:?}"
            ))),
            _ => Ok(events),
        }
    }
}
