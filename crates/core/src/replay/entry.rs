//! One line of a recording after its header: how it is read, and how it is run.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::expect::Expectation;
use super::shorthand::Shorthand;
use super::{Fault, parse_object, ticks_to_ms};
use crate::generated::Generated;
use crate::json::typed;
use crate::{Command, Event, Play};

/// How long a command with no time of its own is on show.
const SCRIPT_PACE_MS: u64 = 700;

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub line: usize,
    /// When it was done, in milliseconds; for ticks, when they began.
    pub at: u64,
    pub act: Act,
    /// An `expect` after it says whether it is refused, so that is no fault in itself.
    pub may_be_refused: bool,
}

#[derive(Debug, Clone)]
pub(super) enum Act {
    Command { command: Command, made: Vec<Value>, check: Option<String> },
    Shorthand(Shorthand),
    Expect(Expectation),
}

/// Is told of each command that is accepted: the state after it, and what it caused.
pub(super) type Witness<'a> = dyn FnMut(&Play, &Command, &[Event]) + 'a;

/// A play, and what came of the last line that gave it a command.
#[derive(Debug, Clone)]
pub(super) struct Run {
    pub play: Play,
    pub shown: Vec<String>,
    pub refusal: Option<String>,
}

/// The words that a command has put before the player.
pub(crate) fn shown_by(command: &Command, events: &[Event], play: &Play) -> Vec<String> {
    let mut shown = Vec::new();
    if let (Command::Begin { contest, .. }, Some(adventure)) = (command, play.adventure()) {
        let prompt = adventure.round_offer(contest).into_iter().flat_map(|offer| offer.prompt);
        shown.extend(prompt.map(|speech| speech.text));
    }
    for event in events {
        match event {
            Event::Said(speech) => shown.push(speech.text.clone()),
            Event::Notice(text) | Event::Achieved { title: text } => shown.push(text.clone()),
            Event::Ending { text, .. } => shown.extend(text.iter().map(|it| it.text.clone())),
            Event::Cue(_) | Event::LevelReached(_) => {}
        }
    }
    shown
}

impl Run {
    /// For a new player, what was last shown is the intro.
    pub fn new(play: Play) -> Self {
        let is_new =
            |adventure: &&crate::adventure::Adventure| adventure.progress().tally("quests") == 0;
        let intro = play.adventure().filter(is_new).into_iter().flat_map(|it| it.intro());
        Self { shown: intro.map(|speech| speech.text).collect(), play, refusal: None }
    }

    fn give(
        &mut self,
        command: &Command,
        made: &[Value],
        witness: &mut Witness,
    ) -> Result<(), String> {
        let events = self.play.apply_with(command, &mut Generated::replaying(made));
        let events = events.map_err(|refusal| refusal.to_string())?;
        self.shown.extend(shown_by(command, &events, &self.play));
        witness(&self.play, command, &events);
        Ok(())
    }

    pub fn perform(&mut self, entry: &Entry, witness: &mut Witness) -> Result<(), Fault> {
        let fault = |error| Fault { line: entry.line, error };
        if let Act::Expect(expected) = &entry.act {
            return expected.judge(self).map_err(fault);
        }
        self.shown.clear();
        self.refusal = match &entry.act {
            Act::Command { command, made, .. } => self.give(command, made, witness).err(),
            Act::Shorthand(shorthand) => (shorthand.spell_out(&self.play))
                .and_then(|all| all.iter().try_for_each(|command| self.give(command, &[], witness)))
                .err(),
            Act::Expect(_) => None,
        };
        match &self.refusal {
            Some(reason) if !entry.may_be_refused => Err(fault(entry.refused(reason))),
            _ => entry.check(&self.play),
        }
    }
}

impl Entry {
    /// `clock` is the time at which the entries so far have ended.
    pub fn parse(line: usize, source: &str, judged: bool, clock: &mut u64) -> Result<Self, String> {
        fn take<T: for<'a> Deserialize<'a>>(
            fields: &mut Map<String, Value>,
            name: &str,
        ) -> Result<Option<T>, String> {
            let value = fields.remove(name).map(|json| typed(&json));
            value
                .transpose()
                .map_err(|error| format!("in `{name}`: {error}").replace(": .: ", ": "))
        }
        let entry = |at, act| Entry { line, at, act, may_be_refused: false };
        let mut fields = parse_object(source)?;
        fields.remove("note");
        if let Some(expectation) = take(&mut fields, "expect")? {
            return match fields.keys().next() {
                Some(extra) => Err(format!("an `expect` line holds nothing else; found `{extra}`")),
                None => Ok(entry(*clock, Act::Expect(expectation))),
            };
        }
        let stamp: Option<u32> = take(&mut fields, "at")?;
        let made = take(&mut fields, "made")?.filter(|_| judged).unwrap_or_default();
        let check = take(&mut fields, "check")?.filter(|_| judged);
        let fields = Value::Object(fields);
        let act = match Shorthand::NAMES.iter().any(|name| fields["do"] == *name) {
            true => Shorthand::deserialize(fields).map(Act::Shorthand),
            false => {
                Command::deserialize(fields).map(|command| Act::Command { command, made, check })
            }
        };
        let mut entry = entry(0, act.map_err(|error| format!("this is no command: {error}"))?);
        let lasts = ticks_to_ms(entry.ticks());
        let unstamped = *clock + if lasts == 0 { SCRIPT_PACE_MS } else { 0 };
        entry.at = stamp.map_or(unstamped, |end| u64::from(end).saturating_sub(lasts).max(*clock));
        *clock = entry.at + lasts;
        Ok(entry)
    }

    pub fn ticks(&self) -> u32 {
        match self.act {
            Act::Command { command: Command::Tick { count }, .. } => count,
            _ => 0,
        }
    }

    pub fn is_expectation(&self) -> bool {
        matches!(self.act, Act::Expect(_))
    }

    /// As a script would have it, without its time.
    pub fn text(&self) -> String {
        let written = match &self.act {
            Act::Command { command, .. } => serde_json::to_string(command),
            Act::Shorthand(shorthand) => serde_json::to_string(shorthand),
            Act::Expect(expected) => serde_json::to_string(&json!({ "expect": expected })),
        };
        let mut text = written.expect("an entry is plain JSON");
        if let Act::Command { made, check, .. } = &self.act {
            let made = Some(("made", json!(made))).filter(|_| !made.is_empty());
            for (name, value) in
                made.into_iter().chain(check.as_ref().map(|it| ("check", json!(it))))
            {
                text.insert_str(text.len() - 1, &format!(",\"{name}\":{value}"));
            }
        }
        text
    }

    fn refused(&self, reason: &str) -> String {
        let asked = match &self.act {
            Act::Command { command, .. } => json!(command).to_string(),
            _ => self.text(),
        };
        format!("expected {asked} to be allowed, found it refused: {reason}")
    }

    fn check(&self, play: &Play) -> Result<(), Fault> {
        let Act::Command { check: Some(expected), .. } = &self.act else { return Ok(()) };
        let found = play.check_value();
        let error = || format!("desync: expected the check value {expected:?}, found {found:?}");
        (*expected == found).then_some(()).ok_or_else(|| Fault { line: self.line, error: error() })
    }

    /// Runs a plain command, for a viewer. Any other entry does nothing.
    pub fn run(&self, play: &mut Play) -> Result<Vec<Event>, Fault> {
        let Act::Command { command, made, .. } = &self.act else { return Ok(Vec::new()) };
        let events = play.apply_with(command, &mut Generated::replaying(made));
        let events = events
            .map_err(|why| Fault { line: self.line, error: self.refused(&why.to_string()) })?;
        self.check(play).map(|()| events)
    }
}
