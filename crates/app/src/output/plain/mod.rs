//! The plain mode: the same screens in ordinary lines, for a screen reader or a pipe.

mod reading;
mod telling;

use std::collections::VecDeque;

use reading::Meaning;
use telling::Teller;

use crate::input::{CONFIRM, Guide, Hit, Intent};
use crate::stack::Stack;
use crate::ui::{Offer, Transcript, spoken, text};

/// Lines past this many are dropped, as is the rest of a line past this many bytes.
const MOST_WAITING: usize = 100_000;
const LONGEST_LINE: usize = 2000;
/// No screen goes on by itself for more pages than this.
const MOST_PAGES: usize = 500;
/// Ctrl-C and Ctrl-D, by which a host says that the input has ended.
const ENDS: [u8; 2] = [3, 4];
const PROMPT: &str = "> ";

#[derive(Default)]
pub struct Plain {
    partial: Vec<u8>,
    previous: u8,
    lines: VecDeque<String>,
    has_ended: bool,
    /// What is left to do of the line that is being played.
    intents: VecDeque<Intent>,
    /// What is done in the field that those intents open, if they open one.
    in_field: Vec<Intent>,
    /// While a line is being played, what to say if it changes nothing.
    otherwise: Option<String>,
    has_answered: bool,
    shown: Option<(Transcript, Guide)>,
    teller: Teller,
    /// All that has been told since the last prompt, and before it.
    told: Vec<String>,
    told_before: Vec<String>,
    is_prompting: bool,
    output: String,
    sent: String,
}

impl Plain {
    pub fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if (std::mem::replace(&mut self.previous, byte), byte) == (b'\r', b'\n') {
                continue;
            }
            let ends = ENDS.contains(&byte);
            if matches!(byte, b'\r' | b'\n') || ends && !self.partial.is_empty() {
                let line = String::from_utf8_lossy(&std::mem::take(&mut self.partial)).into_owned();
                let is_wanted = self.lines.len() < MOST_WAITING && !self.has_ended;
                self.lines.extend(
                    is_wanted.then(|| line.trim_start_matches('\u{feff}').trim().to_owned()),
                );
            } else if self.partial.len() < LONGEST_LINE && !ends {
                self.partial.push(byte);
            }
            self.has_ended |= ends;
        }
    }

    pub fn has_input(&self) -> bool {
        !self.lines.is_empty() || self.has_ended
    }

    /// Tells what has changed, then plays one line. It stops whenever the screens wait for their
    /// host, so that no line is played against choices that have not been told.
    pub fn converse(&mut self, stack: &mut Stack) {
        if !self.catch_up(stack) {
            return;
        }
        match self.lines.pop_front() {
            Some(line) => self.play(&line, stack),
            None if self.has_ended => return stack.context.quit(),
            None => return,
        }
        self.catch_up(stack);
    }

    /// Returns whether the screens now wait for the player.
    fn catch_up(&mut self, stack: &mut Stack) -> bool {
        for _ in 0..MOST_PAGES {
            if stack.is_busy() || stack.context.is_quitting {
                return false;
            }
            if let Some(intent) = self.intents.pop_front() {
                stack.react(&intent);
                continue;
            }
            let messages = stack.take_messages();
            self.has_answered |= !messages.is_empty();
            self.told.extend(messages.iter().map(|it| spoken(it)));
            let (transcript, guide) = front_of(stack);
            let in_field = std::mem::take(&mut self.in_field);
            if transcript.has_field && !in_field.is_empty() {
                self.intents = in_field.into();
                continue;
            }
            self.has_answered |= self.teller.tell_news(&transcript, &guide, &mut self.told);
            self.intents.extend(transcript.goes_on.map(Intent::Act));
            self.shown = Some((transcript, guide));
            if self.intents.is_empty() {
                break;
            }
        }
        let offers =
            self.shown.as_ref().map(|(transcript, guide)| self.teller.offers(transcript, guide));
        let offers = offers.unwrap_or_default();
        let has_answered = std::mem::take(&mut self.has_answered) || !offers.is_empty();
        self.told.extend(self.otherwise.take().filter(|_| !has_answered).into_iter().chain(offers));
        self.prompt();
        true
    }

    fn prompt(&mut self) {
        if !self.told.is_empty() {
            // News that comes unasked begins on a line of its own.
            self.output += if std::mem::replace(&mut self.is_prompting, true) { "\n" } else { "" };
            self.output += &(self.told.join("\n") + "\n" + PROMPT);
            self.told_before = std::mem::take(&mut self.told);
        }
    }

    fn play(&mut self, line: &str, stack: &mut Stack) {
        let Some((transcript, guide)) = &self.shown else { return };
        self.is_prompting = false;
        match reading::meaning(line, transcript, guide) {
            Meaning::Do { intents, in_field, otherwise } => {
                (self.intents, self.in_field, self.otherwise) =
                    (intents.into(), in_field, Some(otherwise));
                self.teller.forget_speaker();
            }
            Meaning::Say(words) => self.told.push(words),
            Meaning::Again => self.told.clone_from(&self.told_before),
            Meaning::Look => self.told = telling::everything(transcript, guide),
            Meaning::Choices => self.told = telling::all_offers(transcript, guide),
            Meaning::Help => self.told = telling::help(transcript, guide),
            // A screen that lies beneath may know, as the adventure does beneath the settings.
            Meaning::Ask(word) => {
                let answers = stack.transcripts(&word).map(|(it, _)| telling::answer(&it, &word));
                let answer = answers.into_iter().find(|lines| !lines.is_empty());
                self.told = answer.unwrap_or_else(|| vec![format!("There is no {word} here.")]);
            }
            Meaning::Quit => stack.context.quit(),
        }
    }

    /// What there is to print since the last call.
    pub fn frame(&mut self) -> &[u8] {
        self.sent = std::mem::take(&mut self.output);
        self.sent.as_bytes()
    }
}

fn front_of(stack: &mut Stack) -> (Transcript, Guide) {
    let ((mut transcript, drawn), guide) =
        (stack.transcripts("").next().unwrap_or_default(), stack.guide());
    // A page that a click anywhere would turn has that as its one choice.
    let is_turned = drawn.targets.iter().any(|it| matches!(it.hit, Hit::Action(CONFIRM)));
    if is_turned
        && transcript.choices.is_empty()
        && !transcript.has_field
        && transcript.moves.is_none()
    {
        let control = guide.controls.iter().find(|it| it.actions == [CONFIRM]);
        let (label, intents) =
            (text::sentence(control.map_or("go on", |it| it.label)), vec![Intent::Act(CONFIRM)]);
        transcript.choices.push(Offer { label, intents, ..Offer::default() });
    }
    stack.drawn = drawn;
    (transcript, guide)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_however_they_are_ended_and_cut() {
        for end in ["\n", "\r\n", "\r"] {
            let mut plain = Plain::default();
            ["look", "", "2", ""].join(end).bytes().for_each(|byte| plain.feed(&[byte]));
            assert_eq!(plain.lines, ["look", "", "2"], "{end:?}");
        }
    }
}
