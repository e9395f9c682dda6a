//! A recording that is still being written, for someone who watches it.

use std::collections::VecDeque;

use super::{Entry, Fault, header};
use crate::{Command, Event, Play};

#[derive(Debug)]
pub struct Live {
    play: Play,
    lines: usize,
    /// What has been received and not yet played, and the ticks that are done of the first.
    waiting: VecDeque<Entry>,
    ticks_done: u32,
}

impl Live {
    /// From the start of a recording: its header, and any whole lines after it.
    pub fn new(text: &str) -> Result<Self, Fault> {
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        let play = header::start(first, None, None).map_err(|error| Fault { line: 1, error })?;
        let mut live = Self { play, lines: 1, waiting: VecDeque::new(), ticks_done: 0 };
        live.receive(rest).map(|()| live)
    }

    /// Takes more whole lines.
    pub fn receive(&mut self, text: &str) -> Result<(), Fault> {
        for source in text.lines() {
            self.lines += 1;
            let entry = Entry::parse(self.lines, source, true, &mut 0);
            self.waiting.push_back(entry.map_err(|error| Fault { line: self.lines, error })?);
        }
        Ok(())
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    /// The ticks that have been received and not yet played.
    pub fn ticks_behind(&self) -> u64 {
        let ticks = self.waiting.iter().map(|entry| u64::from(entry.ticks()));
        ticks.sum::<u64>() - u64::from(self.ticks_done)
    }

    /// Plays on for at most `ticks`, with every move that comes before or just after them.
    pub fn advance(&mut self, mut ticks: u64) -> Result<Vec<Event>, Fault> {
        let mut events = Vec::new();
        while let Some(entry) = self.waiting.front() {
            if entry.ticks() == 0 {
                events.extend(entry.run(&mut self.play)?);
            } else {
                let count = ticks.min((entry.ticks() - self.ticks_done).into()) as u32;
                events.extend(self.play.apply(&Command::Tick { count }).unwrap_or_default());
                (self.ticks_done, ticks) = (self.ticks_done + count, ticks - u64::from(count));
                if self.ticks_done < entry.ticks() {
                    break;
                }
            }
            self.waiting.pop_front();
            self.ticks_done = 0;
        }
        Ok(events)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::Recording;

    #[test]
    fn a_watcher_ends_where_the_recording_does_at_any_pace() {
        let text = include_str!("../../tests/golden/snake.jsonl");
        let commands: String =
            text.split_inclusive('\n').filter(|it| !it.contains("expect")).collect();
        let whole = Recording::parse(text, None).unwrap().run(|_, _| {}).unwrap();
        for pace in [1, 7, 10_000] {
            let mut lines = commands.split_inclusive('\n');
            let mut live = Live::new(lines.next().unwrap()).unwrap();
            for line in lines {
                live.receive(line).unwrap();
                live.advance(pace).unwrap();
            }
            live.advance(live.ticks_behind()).unwrap();
            assert_eq!(live.play().state(), whole.state(), "{pace}");
        }
    }
}
