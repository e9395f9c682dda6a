//! A frame as words. In the plain mode the painter fills one of these instead of cells: text and
//! menus go in as they are drawn, and a screen adds whatever only its picture would have said.

use super::{Painter, Rect, text};
use crate::input::{Action, Intent, Pointer};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Telling {
    /// How things stand: told when it changes.
    State,
    /// The same, for one of many short things, which are told in one line.
    Item,
    /// Advice or a description: told the first time, and then only by `look`.
    Once,
    /// Likewise, but it is no answer to what the player has just done.
    Picture,
    /// A picture of what has just been described: told only by `look`.
    Illustration,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Told {
    /// Who says it, or the pane that it is in.
    pub heading: String,
    pub text: String,
    pub telling: Telling,
    /// What tells it from other lines, where its text would not.
    pub key: Option<String>,
}

/// Something that can be chosen.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Offer {
    pub label: String,
    pub note: String,
    pub intents: Vec<Intent>,
    /// For a dial, what turns it down.
    pub less: Option<Intent>,
}

#[derive(Debug, Clone, Default)]
pub struct Transcript {
    pub lines: Vec<Told>,
    /// These are numbered.
    pub choices: Vec<Offer>,
    /// These are chosen by name. The first list is read out, and the second would be too long to.
    pub words: Vec<Offer>,
    pub unlisted: Vec<Offer>,
    /// What a word such as `map` is answered with.
    pub answers: Vec<(String, String)>,
    /// What the player has asked, for answers that are too many to make beforehand.
    pub question: String,
    pub has_field: bool,
    /// How moves are typed, if any other line is to go to the screen as [`Intent::Words`].
    pub moves: Option<String>,
    /// There is nothing to decide here, and this goes on.
    pub goes_on: Option<Action>,
    /// Whether a dialog hides what else there is.
    pub is_covered: bool,
    heading: String,
    /// Where the last line was written, if more on its row belongs to it.
    last_piece: Option<Rect>,
    is_hushed: bool,
    has_description: bool,
}

/// Without the marks that only guide an eye.
pub fn spoken(words: &str) -> String {
    const SAID_AS: [(&str, &str); 5] =
        [(" · ", ", "), ("[x]", "yes:"), ("[ ]", "no:"), (" (!)", ""), (" (?)", "")];
    let words = SAID_AS
        .iter()
        .fold(text::printable(words).into_owned(), |words, (mark, said)| words.replace(mark, said));
    const MARKS: [(&str, &str); 3] = [("! ", "New: "), ("? ", "Hand in: "), ("* ", "")];
    let marked =
        MARKS.iter().find_map(|(mark, said)| Some([said, words.strip_prefix(mark)?].concat()));
    let words = marked.unwrap_or(words);
    let is_ornament =
        |it: char| matches!(it, '←'..='⇿' | '─'..='◿' | '☀'..='➿' | '⠀'..='⣿' | '·' | '[' | ']');
    words.replace(is_ornament, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn pointer(pane: &'static str, index: usize) -> Pointer {
    Pointer { pane, index, x: 0, y: 0, width: 1, height: 1 }
}

/// What a click on a spot would be.
pub fn click(pane: &'static str, index: usize) -> Intent {
    Intent::Click(pointer(pane, index))
}

pub fn other_click(pane: &'static str, index: usize) -> Intent {
    Intent::OtherClick(pointer(pane, index))
}

impl Transcript {
    pub fn asking(question: &str) -> Self {
        Self { question: question.into(), ..Self::default() }
    }

    fn add(&mut self, words: &str, telling: Telling, key: Option<String>) {
        let text = spoken(words);
        self.last_piece = None;
        if text.contains(char::is_alphanumeric) {
            self.lines.push(Told { heading: self.heading.clone(), text, telling, key });
        }
    }

    /// Pieces that are written on one row make one line, from left to right.
    pub(super) fn add_piece(&mut self, words: &str, area: Rect) {
        // A button does what some word does too, and an empty row of a table says nothing.
        if words.trim_start().starts_with("[ ") || words.ends_with(" N/A") {
            return;
        }
        let (last, count) = (self.last_piece, self.lines.len());
        self.add(words, Telling::State, None);
        if self.lines.len() == count {
            return self.last_piece = last;
        }
        self.last_piece = Some(area);
        if let Some(last) = last.filter(|last| last.y == area.y)
            && let [.., earlier, piece] = &mut self.lines[..]
        {
            let (left, right) = if last.x <= area.x {
                (&earlier.text, &piece.text)
            } else {
                (&piece.text, &earlier.text)
            };
            let touches =
                last.right() == area.x || area.right() == last.x || left.ends_with([':', ',', '.']);
            earlier.text = format!("{left}{} {right}", if touches { "" } else { "," });
            self.lines.pop();
            self.last_piece = Some(last.union(area));
        }
    }

    pub(super) fn add_paragraph(&mut self, words: &str, is_advice: bool) {
        self.add(words, if is_advice { Telling::Once } else { Telling::State }, None);
    }

    pub(super) fn begin_pane(&mut self, title: &str) {
        (self.heading, self.last_piece) = (spoken(title), None);
    }

    /// What is under a dialog can be neither read nor chosen, but can still be asked about.
    pub(super) fn cover(&mut self) {
        *self = Self {
            answers: std::mem::take(&mut self.answers),
            is_covered: true,
            ..Self::asking(&self.question)
        };
    }

    pub(super) fn add_choice(&mut self, offer: Offer) {
        // A pane that holds only a menu is known by its title.
        if self.lines.last().is_none_or(|last| last.heading != self.heading) {
            let title = std::mem::take(&mut self.heading);
            self.add(&title, Telling::State, None);
        }
        self.choices.push(offer);
    }
}

/// None of these does anything in the full-screen mode.
impl Painter<'_> {
    pub fn is_plain(&self) -> bool {
        self.transcript.is_some()
    }

    pub(super) fn transcribe(&mut self, add: impl FnOnce(&mut Transcript)) {
        if let Some(transcript) = self.transcript.as_deref_mut().filter(|it| !it.is_hushed) {
            add(transcript);
        }
    }

    /// Draws something that is only for the eye, or that is said in other words.
    pub fn hushed<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let hush = |painter: &mut Self, is_hushed| {
            painter
                .transcript
                .as_mut()
                .is_some_and(|it| std::mem::replace(&mut it.is_hushed, is_hushed))
        };
        let was_hushed = hush(self, true);
        let drawn = draw(self);
        hush(self, was_hushed);
        drawn
    }

    /// Names whoever says the lines that follow.
    pub fn speaker(&mut self, name: &str) {
        self.transcribe(|it| it.begin_pane(name));
    }

    pub fn state(&mut self, words: &str) {
        self.transcribe(|it| it.add(words, Telling::State, None));
    }

    pub fn item(&mut self, words: &str) {
        self.transcribe(|it| it.add(words, Telling::Item, None));
    }

    pub fn picture(&mut self, description: &str) {
        self.transcribe(|it| {
            it.add(
                description,
                if it.has_description { Telling::Illustration } else { Telling::Picture },
                None,
            )
        });
    }

    /// A world's own words for a place or a person, which the pictures after it would repeat.
    pub fn description(&mut self, words: &str) {
        self.once(words);
        self.transcribe(|it| it.has_description = true);
    }

    pub fn once(&mut self, words: &str) {
        self.transcribe(|it| it.add(words, Telling::Once, None));
    }

    /// Told whenever `key` is new, whatever the words are.
    pub fn keyed(&mut self, key: impl ToString, words: &str) {
        self.transcribe(|it| it.add(words, Telling::State, Some(key.to_string())));
    }

    pub fn choice(&mut self, label: &str, note: &str, intents: Vec<Intent>) {
        let offer = Offer { label: spoken(label), note: spoken(note), intents, less: None };
        self.transcribe(|it| it.choices.push(offer));
    }

    pub fn word(&mut self, label: &str, intents: Vec<Intent>) {
        self.transcribe(|it| {
            it.words.push(Offer { label: spoken(label), intents, ..Offer::default() })
        });
    }

    pub fn unlisted_word(&mut self, label: &str, intents: Vec<Intent>) {
        self.transcribe(|it| {
            it.unlisted.push(Offer { label: spoken(label), intents, ..Offer::default() })
        });
    }

    /// Adds a line to what `word` is answered with.
    pub fn answer(&mut self, word: &str, words: &str) {
        self.transcribe(|it| it.answers.push((word.to_owned(), spoken(words))));
    }

    pub fn takes_moves(&mut self, how: &str) {
        self.transcribe(|it| it.moves = Some(how.to_owned()));
    }

    pub fn goes_on(&mut self, action: Action) {
        self.transcribe(|it| it.goes_on = Some(action));
    }

    /// The frame is only watched, so nothing in it can be chosen.
    pub fn withdraw_offers(&mut self) {
        self.transcribe(|it| {
            (it.choices, it.words, it.unlisted, it.moves, it.goes_on) = Default::default()
        });
    }

    /// Each tab is a word.
    pub fn tab_words<'a>(
        &mut self,
        pane: &'static str,
        titles: impl IntoIterator<Item = &'a str>,
        current: usize,
    ) {
        for (index, title) in titles.into_iter().enumerate() {
            if index == current {
                self.state(&format!("{title} page."));
            }
            self.word(title, vec![click(pane, index)]);
        }
    }

    pub fn question(&self) -> &str {
        self.transcript.as_ref().map_or("", |it| &it.question)
    }
}
