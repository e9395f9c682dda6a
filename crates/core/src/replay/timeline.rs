//! A recording that can be stepped through and sought in, for the viewer.

use super::{Act, Fault, Recorder, Recording, ticks_to_ms};
use crate::generated::Generated;
use crate::{Command, Event, Play};

/// The most steps that a seek must replay.
const SNAPSHOT_EVERY: usize = 1024;

/// Counts in steps: each is one command, or one tick of a run.
#[derive(Debug)]
pub struct Timeline {
    recording: Recording,
    /// For each entry that holds, the number of steps up to its end.
    ends: Vec<usize>,
    /// The state after every `SNAPSHOT_EVERY` steps.
    snapshots: Vec<Play>,
    fault: Option<Fault>,
    play: Play,
    position: usize,
}

impl Timeline {
    /// Runs the recording once. If a line fails, the timeline ends just before it.
    pub fn new(mut recording: Recording) -> Self {
        let fault;
        (recording.entries, fault) = recording.spelled_out();
        recording.entries.retain(|it| matches!(it.act, Act::Command { .. }) && !it.may_be_refused);
        let ends = recording.entries.iter().scan(0, |steps, entry| {
            *steps += entry.ticks().max(1) as usize;
            Some(*steps)
        });
        let (ends, play) = (ends.collect(), recording.start.clone());
        let mut timeline =
            Self { recording, ends, snapshots: vec![play.clone()], fault, play, position: 0 };
        while timeline.step().is_some() {
            if timeline.position.is_multiple_of(SNAPSHOT_EVERY) {
                timeline.snapshots.push(timeline.play.clone());
            }
        }
        timeline.seek(0);
        timeline
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn steps(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// The entry that the nth step, from 1, belongs to.
    fn entry_of(&self, step: usize) -> usize {
        self.ends.partition_point(|&end| end < step)
    }

    /// The milliseconds into the recording at which `position` steps are done.
    pub fn time_of(&self, position: usize) -> u64 {
        let at = self.entry_of(position);
        let Some(entry) = self.recording.entries.get(at).filter(|_| position > 0) else { return 0 };
        entry.at + ticks_to_ms(entry.ticks().saturating_sub((self.ends[at] - position) as u32))
    }

    /// How many steps are done by `time`.
    pub fn position_at(&self, time: u64) -> usize {
        let (mut done, mut undone) = (0, self.steps() + 1);
        while undone - done > 1 {
            let middle = done.midpoint(undone);
            if self.time_of(middle) <= time { done = middle } else { undone = middle }
        }
        done
    }

    /// The command of the last step, and its line in the file.
    pub fn current(&self) -> Option<(usize, &Command)> {
        let entry = self.recording.entries.get(self.entry_of(self.position))?;
        match &entry.act {
            Act::Command { command, .. } if self.position > 0 => Some((entry.line, command)),
            _ => None,
        }
    }

    /// The text of a recording that ends here, all at time 0, for play to go on from.
    pub fn so_far(&self) -> String {
        let mut recorder = Recorder::new(self.recording.start.clone());
        let header = recorder.header().line();
        for step in 1..=self.position {
            if let Act::Command { command, made, .. } =
                &self.recording.entries[self.entry_of(step)].act
            {
                let one_step = match *command {
                    Command::Tick { count } => &Command::Tick { count: count.min(1) },
                    _ => command,
                };
                recorder.apply_with(one_step, 0, Generated::replaying(made)).ok();
            }
        }
        header + &recorder.finish()
    }

    /// Takes one step; `None` at the end.
    pub fn step(&mut self) -> Option<Vec<Event>> {
        let entry = self.recording.entries.get(self.entry_of(self.position + 1))?;
        self.position += 1;
        // Every entry held when the timeline was built.
        match entry.ticks() {
            0 => entry.run(&mut self.play).ok(),
            _ => self.play.apply(&Command::Tick { count: 1 }).ok(),
        }
    }

    /// Goes to a position, and returns what the last step before it caused.
    pub fn seek(&mut self, position: usize) -> Vec<Event> {
        let position = position.min(self.steps());
        let snapshot = position.saturating_sub(1) / SNAPSHOT_EVERY;
        self.play = self.snapshots[snapshot].clone();
        self.position = snapshot * SNAPSHOT_EVERY;
        (self.position..position).filter_map(|_| self.step()).last().unwrap_or_default()
    }
}
