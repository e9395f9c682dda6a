//! Chooses what of a frame is worth saying: only what is new, in the screen's own order.

use std::collections::HashSet;

use crate::input::{
    BACK, CONFIRM, Control, DOWN, Guide, Intent, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP,
};
use crate::ui::{Offer, Telling, Told, Transcript, spoken};

const FIRST_WORDS: &str = "Type a number or a few words of a choice. Help lists the other words.";
/// Of a longer list of choices only so many are read out unasked.
const MOST_CHOICES: usize = 14;
const WORDS: &str = "Everywhere: look, again, choices, map, journal, back, help and quit. About 2 \
    explains choice 2. Where a choice has a value, 2 turns it up, 2 less turns it down, and 2 more 10 \
    turns it ten times.";

/// What has been told of one kind of screen.
struct Seen {
    title: &'static str,
    states: HashSet<String>,
    /// What was there before a dialog covered it.
    beneath: HashSet<String>,
}

#[derive(Default)]
struct Last {
    /// It is not said again while the same speaker goes on.
    heading: String,
    was_item: bool,
}

#[derive(Default)]
pub struct Teller {
    /// Each lies beneath the next, so that going back tells only what has changed meanwhile.
    seen: Vec<Seen>,
    told_once: HashSet<String>,
    last: Last,
    choices: Vec<String>,
}

fn identity(line: &Told) -> String {
    line.key.clone().unwrap_or_else(|| format!("{}: {}", line.heading, line.text))
}

/// A choice's note is read when it is asked for, not because a cursor happens to rest on it.
fn lines_of(transcript: &Transcript) -> impl Iterator<Item = &Told> {
    let is_note = |line: &Told| transcript.choices.iter().any(|it| it.note == line.text);
    transcript.lines.iter().filter(move |line| !is_note(line))
}

/// As "Nine. He is…" does "At nine".
fn repeats(heading: &str, text: &str) -> bool {
    let last = heading.rsplit(' ').next().unwrap_or_default().to_lowercase();
    text.starts_with(heading) || text.to_lowercase().starts_with(&format!("{last}."))
}

/// Adds a line, under its heading if that is new. Items under one heading share a line.
fn word(line: &Told, last: &mut Last, told: &mut Vec<String>) {
    let is_new = std::mem::replace(&mut last.heading, line.heading.clone()) != line.heading;
    let is_item = line.telling == Telling::Item;
    let follows = std::mem::replace(&mut last.was_item, is_item) && is_item && !is_new;
    match (&*line.heading, told.last_mut().filter(|_| follows)) {
        (_, Some(earlier)) => *earlier += &format!("; {}", line.text),
        (heading, _) if !is_new || heading.is_empty() || repeats(heading, &line.text) => {
            told.push(line.text.clone())
        }
        (heading, _) if heading.ends_with(['?', '.', '!']) => {
            told.push(format!("{heading} {}", line.text))
        }
        (heading, _) => told.push(format!("{heading}: {}", line.text)),
    }
}

fn numbered(transcript: &Transcript) -> Vec<String> {
    (1..).zip(&transcript.choices).map(|(nth, offer)| format!("{nth}. {}", offer.label)).collect()
}

/// The screen's keys as words, but for those that only move a cursor. The footer's come first.
pub fn key_words(transcript: &Transcript, guide: &Guide) -> Vec<(Offer, bool)> {
    let is_word = |control: &&Control| {
        let moves = [UP, DOWN, LEFT, RIGHT, PAGE_UP, PAGE_DOWN, CONFIRM, BACK];
        matches!(control.actions, [action] if !moves.contains(action))
            && transcript.moves.is_none()
            && !transcript.choices.iter().any(|it| it.label.eq_ignore_ascii_case(control.label))
            && !transcript.unlisted.iter().any(|it| it.intents == [Intent::Act(control.actions[0])])
    };
    let word = |control: &Control| {
        let (label, intents) = (control.label.to_owned(), vec![Intent::Act(control.actions[0])]);
        (Offer { label, intents, ..Offer::default() }, control.in_footer)
    };
    guide.controls.iter().filter(is_word).map(word).collect()
}

fn also(transcript: &Transcript, guide: &Guide) -> Option<String> {
    let keys = key_words(transcript, guide).into_iter().filter(|it| it.1).map(|it| it.0.label);
    let words: Vec<_> =
        transcript.words.iter().map(|it| it.label.to_lowercase()).chain(keys).collect();
    (!words.is_empty()).then(|| format!("Also: {}.", words.join(", ")))
}

impl Teller {
    /// After a line from the player, whoever speaks is named again.
    pub fn forget_speaker(&mut self) {
        self.last = Last::default();
    }

    /// Returns whether there was anything but pictures to tell.
    pub fn tell_news(
        &mut self,
        transcript: &Transcript,
        guide: &Guide,
        told: &mut Vec<String>,
    ) -> bool {
        match self.seen.iter().position(|seen| seen.title == guide.title) {
            Some(at) => self.seen.truncate(at + 1),
            None => self.seen.push(Seen {
                title: guide.title,
                states: HashSet::new(),
                beneath: HashSet::new(),
            }),
        }
        let seen = self.seen.last_mut().expect("this screen has just been put there");
        match transcript.is_covered {
            true if seen.beneath.is_empty() => seen.beneath.clone_from(&seen.states),
            true => {}
            false => seen.states.extend(seen.beneath.drain()),
        }
        let (mut states, mut has_news) = (HashSet::new(), false);
        for line in lines_of(transcript) {
            let is_new = match line.telling {
                Telling::Illustration => false,
                Telling::Once | Telling::Picture => self.told_once.insert(line.text.clone()),
                _ => states.insert(identity(line)) && !seen.states.contains(&identity(line)),
            };
            if is_new {
                word(line, &mut self.last, told);
                has_news |= line.telling != Telling::Picture;
            }
        }
        // A page that is only passed through leaves out much that has not changed.
        match transcript.goes_on {
            Some(_) => seen.states.extend(states),
            None => seen.states = states,
        }
        has_news
    }

    /// The choices, if they have changed; of a menu with dials, only those that have.
    pub fn offers(&mut self, transcript: &Transcript, guide: &Guide) -> Vec<String> {
        let (now, mut told) = (numbered(transcript), Vec::new());
        let before = std::mem::replace(&mut self.choices, now.clone());
        let changed: Vec<_> = now.iter().filter(|line| !before.contains(line)).cloned().collect();
        let is_same_menu = now.len() == before.len() && changed.len() <= now.len() / 3;
        told.extend(if is_same_menu { changed } else { now });
        if told.len() > MOST_CHOICES + 2 {
            let more = told.split_off(MOST_CHOICES).len();
            told.push(format!("And {more} more. Choices lists them all."));
        }
        let advice = [also(transcript, guide), transcript.moves.clone(), Some(FIRST_WORDS.into())];
        told.extend(
            advice.into_iter().flatten().filter(|words| self.told_once.insert(words.clone())),
        );
        told
    }
}

pub fn answer(transcript: &Transcript, word: &str) -> Vec<String> {
    transcript
        .answers
        .iter()
        .filter(|(own, _)| own == word)
        .map(|(_, words)| words.clone())
        .collect()
}

pub fn all_offers(transcript: &Transcript, guide: &Guide) -> Vec<String> {
    let all: Vec<_> = numbered(transcript)
        .into_iter()
        .chain(also(transcript, guide))
        .chain(transcript.moves.clone())
        .collect();
    if all.is_empty() {
        vec!["There is nothing to choose here. Back goes back.".into()]
    } else {
        all
    }
}

pub fn everything(transcript: &Transcript, guide: &Guide) -> Vec<String> {
    let (mut last, mut lines) = Default::default();
    lines_of(transcript).for_each(|line| word(line, &mut last, &mut lines));
    [lines, answer(transcript, "look"), all_offers(transcript, guide)].concat()
}

pub fn help(transcript: &Transcript, guide: &Guide) -> Vec<String> {
    let own = answer(transcript, "help");
    // A screen's own help speaks of keys, so what it has put in words takes its place.
    let about = guide.about.iter().filter(|_| own.is_empty() && transcript.moves.is_none());
    let about =
        guide.blurb.as_deref().into_iter().chain(about.copied()).filter(|it| !it.is_empty());
    let rest = [transcript.moves.clone(), also(transcript, guide), Some(WORDS.into())];
    about
        .map(spoken)
        .collect::<Vec<_>>()
        .into_iter()
        .chain(own.clone())
        .chain(rest.into_iter().flatten())
        .collect()
}
