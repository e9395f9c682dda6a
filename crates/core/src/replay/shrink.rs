//! Cuts a failing recording down to a few lines that fail in the same way.

use serde_json::json;

use super::{Act, Entry, Fault, Header, Recording, Run, attempt};

/// With more commands left than this, the earlier ones are folded into the header.
const FEW: usize = 8;
const KEPT_AFTER_FOLDING: usize = 3;
/// The search stops once it has run this many commands, and gives the best that it has.
const MOST_COMMANDS: usize = 200_000;

struct Search<'a> {
    /// The line that fails, and whatever must stay with it.
    tail: &'a [Entry],
    fault: Fault,
    commands: usize,
}

impl Search<'_> {
    /// Runs `entries`, and returns the first fault.
    fn run(&mut self, run: &mut Run, entries: &[Entry]) -> Option<Fault> {
        entries
            .iter()
            .find_map(|entry| attempt(run, entry, &mut |_, _, _| self.commands += 1).err())
    }

    fn fails_alike(&mut self, mut run: Run, entries: &[Entry]) -> bool {
        let fault = self.run(&mut run, entries).or_else(|| self.run(&mut run, self.tail));
        fault.as_ref() == Some(&self.fault)
    }

    /// Leaves out ever shorter stretches, until no single line can go.
    fn cut(&mut self, start: &Run, kept: &mut Vec<Entry>) {
        let mut stretch = kept.len();
        while stretch > 0 && self.commands < MOST_COMMANDS {
            let (before, mut run, mut at) = (kept.len(), start.clone(), 0);
            while at < kept.len() && self.commands < MOST_COMMANDS {
                let end = kept.len().min(at + stretch);
                if self.fails_alike(run.clone(), &kept[end..]) {
                    kept.drain(at..end);
                } else {
                    // A detour is as long as it is, so in a short list every start is tried.
                    let next = if kept.len() <= 8 * FEW { at + 1 } else { end };
                    self.run(&mut run, &kept[at..next]);
                    at = next;
                }
            }
            stretch = match stretch {
                1 if kept.len() < before => 1,
                ..=FEW => stretch - 1,
                _ => stretch / 2,
            };
        }
    }
}

fn text_of(header: &str, entries: &[Entry], tail: &[Entry]) -> String {
    let lines = entries.iter().chain(tail).map(|entry| entry.text() + "\n");
    [header.trim_end().to_owned() + "\n"].into_iter().chain(lines).collect()
}

impl Recording {
    /// The text of a short recording with the same fault; `None` if this one has none.
    pub fn shrunk(&self) -> Option<String> {
        let (start, mut kept) = (Run::new(self.start.clone()), Vec::new());
        let mut run = start.clone();
        let (failing, fault) = self.entries.iter().enumerate().find_map(|(at, entry)| {
            let fault = attempt(&mut run, entry, &mut |_, _, _| {}).err();
            if fault.is_none() && !entry.is_expectation() && run.refusal.is_none() {
                kept.push(entry.clone());
            }
            fault.map(|fault| (at, fault))
        })?;
        // A command that may be refused cannot be parted from the `expect` that says so.
        let last = self.entries[..=failing].iter().rposition(|entry| !entry.is_expectation());
        let tail = &self.entries
            [last.filter(|&at| self.entries[at].may_be_refused).unwrap_or(failing)..=failing];
        kept.retain(|entry| entry.line < tail[0].line);
        for entry in &mut kept {
            entry.may_be_refused = false;
            if let Act::Command { check, .. } = &mut entry.act {
                *check = None;
            }
        }

        let mut search = Search { tail, fault, commands: 0 };
        search.cut(&start, &mut kept);
        let header = self.short_header.clone().unwrap_or_else(|| Header(self.start.clone()).line());
        Some(self.folded(&kept, &mut search).unwrap_or_else(|| text_of(&header, &kept, tail)))
    }

    /// Where a fault needs a long way to it, an adventure can start from a save made on that way.
    fn folded(&self, kept: &[Entry], search: &mut Search) -> Option<String> {
        let (way, last) =
            kept.split_at(Some(kept.len()).filter(|&it| it > FEW)? - KEPT_AFTER_FOLDING);
        let mut run = Run::new(self.start.clone());
        search.run(&mut run, way);
        let progress = run.play.adventure()?.progress();
        let header = match self.short_header {
            Some(_) => format!(
                r#"{{"format":1,"seed":{},"start":{}}}"#,
                json!(progress.dice.seed),
                json!(progress)
            ),
            None => Header(run.play.clone()).line(),
        };
        let text = text_of(&header, last, search.tail);
        let folded =
            Recording::parse(&text, self.world().filter(|_| self.is_edited).cloned()).ok()?;
        (folded.test().err()?.error == search.fault.error).then_some(text)
    }
}
