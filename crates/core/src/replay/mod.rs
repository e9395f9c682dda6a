//! Recordings: JSON Lines with a header, then one command or expectation a line.

mod entry;
mod expect;
mod header;
mod live;
mod recorder;
mod shorthand;
mod shrink;
mod timeline;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

pub(crate) use entry::shown_by;
use entry::{Act, Entry, Run, Witness};
pub use header::Header;
pub use live::Live;
pub use recorder::Recorder;

use serde::de::IgnoredAny;
use serde_json::{Map, Value};
pub use timeline::Timeline;

use crate::check::Coverage;
use crate::generated::Generated;
use crate::json::{self, NoRepeats};
use crate::syntax_error::SyntaxError;
use crate::world::World;
use crate::{Event, Play, TICKS_PER_SECOND, text_file};

const LARGEST_FILE: u64 = 64 << 20;
const LONGEST_SHORT_HEADER: usize = 1000;
/// A day of play.
const MOST_TICKS: u64 = 24 * 60 * 60 * TICKS_PER_SECOND as u64;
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

/// A recording or a hand-written script, read and ready to run.
#[derive(Debug)]
pub struct Recording {
    start: Play,
    entries: Vec<Entry>,
    warning: Option<String>,
    /// The header as it was written, if it is a script's short one and names no other file.
    short_header: Option<String>,
    /// Whether it was read against an edited world.
    is_edited: bool,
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
            _ => Self::parse_in(path.parent(), &text, edited),
        }
    }

    pub fn parse(text: &str, edited: Option<Arc<World>>) -> Result<Self, Fault> {
        Self::parse_in(None, text, edited)
    }

    /// `folder` is where a save that the header names is looked for.
    fn parse_in(
        folder: Option<&Path>,
        text: &str,
        edited: Option<Arc<World>>,
    ) -> Result<Self, Fault> {
        check_size(text)?;
        let mut lines =
            (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
        let (line, first) = lines.next().unwrap_or((1, ""));
        let is_edited = edited.is_some();
        let start = header::start(first, edited, folder).map_err(|error| Fault { line, error })?;
        let judged = !is_edited || start.adventure().is_none();
        let is_short = first.len() <= LONGEST_SHORT_HEADER && !first.contains("\"save\"");
        let short_header = is_short.then(|| first.to_owned());
        let mut recording =
            Self { start, entries: Vec::new(), warning: None, short_header, is_edited };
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
            if matches!(&entry.act, Act::Expect(expected) if expected.speaks_of_refusal())
                && let Some(last) = recording.entries.iter_mut().rfind(|it| !it.is_expectation())
            {
                last.may_be_refused = true;
            }
            recording.entries.push(entry);
        }
        Ok(recording)
    }

    /// The world in which it is played, if it is of an adventure.
    pub fn world(&self) -> Option<&Arc<World>> {
        self.start.adventure().map(|adventure| adventure.world())
    }

    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// How long it lasts, in milliseconds.
    pub fn duration(&self) -> u64 {
        self.entries.last().map_or(0, |entry| entry.at + ticks_to_ms(entry.ticks()))
    }

    pub fn commands(&self) -> usize {
        self.entries.iter().filter(|entry| !entry.is_expectation()).count()
    }

    /// Runs it to the end, telling `witness` what each command causes.
    pub fn run(&self, mut witness: impl FnMut(&Play, &[Event])) -> Result<Play, Fault> {
        let mut run = Run::new(self.start.clone());
        for entry in &self.entries {
            run.perform(entry, &mut |play, _, events| witness(play, events))?;
            if entry.is_expectation() {
                witness(&run.play, &[]);
            }
        }
        Ok(run.play)
    }

    /// Runs it as a test, in which a panic is a fault like any other. Returns what it reached, if
    /// it is of an adventure.
    pub fn test(&self) -> Result<Option<Coverage>, Fault> {
        let mut run = Run::new(self.start.clone());
        let mut coverage = self.start.adventure().map(|it| Coverage::new(Arc::clone(it.world())));
        coverage.iter_mut().for_each(|coverage| coverage.hear(run.shown.clone()));
        for entry in &self.entries {
            attempt(&mut run, entry, &mut |play, command, events| {
                coverage.iter_mut().for_each(|coverage| coverage.witness(play, command, events));
            })?;
        }
        if let Some((coverage, (start, end))) =
            coverage.as_mut().zip(self.start.adventure().zip(run.play.adventure()))
        {
            coverage.compare(start.progress(), end.progress());
        }
        Ok(coverage)
    }

    /// The same inputs as a self-contained recording, with check values.
    pub fn pinned(&self) -> Result<String, Fault> {
        let mut recorder = Recorder::new(self.start.clone());
        let header = recorder.header().line();
        let (entries, fault) = self.spelled_out();
        for entry in &entries {
            let is_recorded = match &entry.act {
                Act::Command { command, made, .. } => {
                    let at = entry.at + ticks_to_ms(entry.ticks());
                    recorder.apply_with(command, at, Generated::replaying(made)).is_ok()
                }
                _ => false,
            };
            // An expectation stays as it is, and so does what it expects to be refused.
            if !is_recorded {
                recorder.write_as_it_is(&entry.text());
            }
        }
        fault.map_or(Ok(header + &recorder.finish()), Err)
    }

    /// The entries that hold, with each shorthand as its commands, and the fault that ends them.
    /// Only those that were refused are left with `may_be_refused`.
    fn spelled_out(&self) -> (Vec<Entry>, Option<Fault>) {
        let (mut run, mut entries, mut delay) = (Run::new(self.start.clone()), Vec::new(), 0);
        for entry in &self.entries {
            let mut given = Vec::new();
            let is_shorthand = matches!(entry.act, Act::Shorthand(_));
            let done = run.perform(entry, &mut |play, command, _| {
                given.extend(
                    is_shorthand.then(|| (command.clone(), shorthand::pause_after(command, play))),
                );
            });
            if let Err(fault) = done {
                return (entries, Some(fault));
            }
            let may_be_refused = !entry.is_expectation() && run.refusal.is_some();
            if !is_shorthand || may_be_refused {
                entries.push(Entry { at: entry.at + delay, may_be_refused, ..entry.clone() });
            }
            for (command, pause) in given {
                let act = Act::Command { command, made: Vec::new(), check: None };
                entries.push(Entry {
                    line: entry.line,
                    at: entry.at + delay,
                    act,
                    may_be_refused: false,
                });
                delay += pause;
            }
        }
        (entries, None)
    }
}

/// Performs an entry, and takes a panic for its fault.
fn attempt(run: &mut Run, entry: &Entry, witness: &mut Witness) -> Result<(), Fault> {
    catch_unwind(AssertUnwindSafe(|| run.perform(entry, witness))).unwrap_or_else(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str);
        let words =
            words.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason was given");
        Err(Fault { line: entry.line, error: format!("the game panicked: {words}") })
    })
}
