//! A deduction: its sentence, and the words that could go in the selected blank.

use vindication_core::Command;
use vindication_core::adventure::{Gap, Sentence};

use super::{Move, Scene, Work, step};
use crate::input::{CONFIRM, Control, Guide, Intent, LEFT, RIGHT};
use crate::screens::adventure::clue_list::ClueList;
use crate::screens::adventure::plate::Plate;
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, click, text};

const BLANK: &str = "blank";

#[derive(Clone)]
enum Choice<'a> {
    Word(&'a str),
    Clue,
    Submit,
}

/// A word of the sentence, or one of its blanks.
struct Token {
    text: String,
    blank: Option<usize>,
    is_spaced: bool,
}

pub fn guide() -> Guide {
    const CONTROLS: &[Control] = &[
        Control::new(&[LEFT, RIGHT], "blank"),
        Control::CHOOSE,
        Control::new(&[CONFIRM], "fill"),
        Control::PAGE,
    ];
    let about = "Fill each blank from the words and clues that you have found, then give your \
                 answer. It is confirmed only when all of it is right; otherwise you learn only \
                 whether it is close. If no word fits, there is more to find out first.";
    Guide::new("A deduction", about, CONTROLS)
}

/// One past the last blank, the selection is on giving the answer.
fn rows<'a>(work: &Work, sentence: &Sentence<'a>) -> Vec<Row<Choice<'a>>> {
    let Some(gap) = sentence.gaps.get(work.at) else {
        return vec![Row::new(Choice::Submit, "That is my answer").ink(Ink::Accent)];
    };
    if gap.kind.is_none() {
        return vec![Row::new(Choice::Clue, "Pick a clue…")];
    }
    let row = |&word| {
        Row::new(Choice::Word(word), word).value(if gap.filled == Some(word) { "✓" } else { "" })
    };
    gap.choices.iter().map(row).collect()
}

fn words_of(sentence: &Sentence) -> Vec<String> {
    sentence.gaps.iter().map(|gap| gap.filled.unwrap_or_default().to_owned()).collect()
}

fn select(work: &mut Work, at: usize, sentence: &Sentence) {
    let filled = |gap: &Gap| gap.choices.iter().position(|&word| Some(word) == gap.filled);
    (work.at, work.word) = (at, Cursor(sentence.gaps.get(at).and_then(filled).unwrap_or(0)));
}

/// Puts a word in the selected blank, and moves on to the next that is empty.
pub fn fill(work: &mut Work, word: &str, sentence: &Sentence) -> Command {
    let mut words = words_of(sentence);
    if let Some(blank) = words.get_mut(work.at) {
        *blank = word.to_owned();
    }
    let mut onwards = (work.at..words.len()).chain(0..work.at.min(words.len()));
    select(work, onwards.find(|&at| words[at].is_empty()).unwrap_or(words.len()), sentence);
    Command::Draft { puzzle: work.puzzle.clone(), words }
}

pub fn react(work: &mut Work, intent: &Intent, scene: Scene) -> Option<Move> {
    let sentence = scene.adventure.sentence(scene.puzzle);
    match *intent {
        Intent::Act(way @ (LEFT | RIGHT)) => {
            select(work, step(work.at, sentence.gaps.len() + 1, way == RIGHT), &sentence)
        }
        Intent::Click(pointer) if pointer.pane == BLANK => select(work, pointer.index, &sentence),
        _ => {
            let rows = rows(work, &sentence);
            return Some(match work.word.react(intent, &rows)?.choice {
                Choice::Word(word) => Move::Do(fill(work, word, &sentence)),
                Choice::Clue => Move::Pick(ClueList::asking(
                    "Which clue goes here?",
                    with_the_gap(work, &sentence),
                )),
                Choice::Submit => {
                    // So that one more Enter does not give the same wrong answer again.
                    select(work, 0, &sentence);
                    Move::Do(Command::Deduce {
                        puzzle: work.puzzle.clone(),
                        words: words_of(&sentence),
                    })
                }
            });
        }
    }
    Some(Move::Moved)
}

/// The sentence as it stands, with a question mark in the selected blank.
fn with_the_gap(work: &Work, sentence: &Sentence) -> String {
    let gap = |at: usize| match sentence.gaps.get(at) {
        Some(_) if at == work.at => "[ ? ]",
        Some(gap) => gap.label.unwrap_or("____"),
        None => "",
    };
    sentence.texts.iter().enumerate().map(|(at, text)| format!("{text}{}", gap(at))).collect()
}

fn tokens(sentence: &Sentence, columns: u16) -> Vec<Token> {
    let mut tokens = Vec::new();
    for (at, stretch) in sentence.texts.iter().enumerate() {
        for (nth, word) in stretch.split(' ').enumerate().filter(|(_, word)| !word.is_empty()) {
            // A script without spaces makes one long word, which is broken to fit.
            for (piece, text) in text::wrap(word, columns / 4).into_iter().enumerate() {
                tokens.push(Token {
                    text: text.into_owned(),
                    blank: None,
                    is_spaced: nth > 0 && piece == 0,
                });
            }
        }
        if let Some(gap) = sentence.gaps.get(at) {
            let text = match gap.label {
                Some(label) => format!("[{label}]"),
                None => format!("[ {}? ]", gap.kind.unwrap_or("which clue")),
            };
            tokens.push(Token { text, blank: Some(at), is_spaced: stretch.ends_with(' ') });
        }
    }
    tokens
}

/// The column and line of each token. Two columns are kept for the punctuation after a blank.
fn lay_out(tokens: &[Token], columns: u16) -> Vec<(u16, u16)> {
    let (mut x, mut line) = (0u16, 0);
    let place = |token: &Token| {
        let width = text::width(&token.text);
        let spare = if token.is_spaced { 2 } else { 0 };
        x += u16::from(token.is_spaced && x > 0);
        if x > 0 && x.saturating_add(width).saturating_add(spare) > columns {
            (x, line) = (0, line + 1);
        }
        let at = (x, line);
        x = x.saturating_add(width).min(columns);
        at
    };
    tokens.iter().map(place).collect()
}

/// The sentence is read out with its blanks at first, and again once they are all filled.
pub fn tell(work: &Work, scene: Scene, painter: &mut Painter, area: Rect) {
    let sentence = scene.adventure.sentence(scene.puzzle);
    let count = sentence.gaps.len();
    let with = |word: &dyn Fn(usize, &Gap) -> String| -> String {
        let gap = |at| sentence.gaps.get(at).map(|gap| word(at, gap)).unwrap_or_default();
        sentence.texts.iter().enumerate().map(|(at, text)| format!("{text}{}", gap(at))).collect()
    };
    painter.state(&with(&|at, _| format!("(blank {})", at + 1)));
    painter.once("Blank with a number goes to that blank, and answer gives your answer.");
    painter.state(&match sentence.gaps.get(work.at) {
        Some(gap) => format!("Blank {} of {count}: {}.", work.at + 1, gap.kind.unwrap_or("a clue")),
        None => format!("You have: {}", with(&|_, gap| gap.label.unwrap_or("(blank)").into())),
    });
    let rows = rows(work, &sentence);
    painter.state(if rows.is_empty() { "You have found no word of this kind yet." } else { "" });
    painter.menu(area, &rows, work.word);
    for at in 0..count {
        painter.unlisted_word(&format!("blank {}", at + 1), vec![click(BLANK, at)]);
    }
    painter.unlisted_word("answer", vec![click(BLANK, count), Intent::Act(CONFIRM)]);
}

/// Returns the advice to show while nothing is being told.
pub fn draw(work: &Work, scene: Scene, painter: &mut Painter, area: Rect) -> String {
    let Scene { adventure, gallery, puzzle, .. } = scene;
    let (sentence, is_solved) = (adventure.sentence(puzzle), adventure.is_solved(puzzle));
    let columns = (area.width - 4).min(110);
    let tokens = tokens(&sentence, columns);
    let places = lay_out(&tokens, columns);
    let (lines, pitch) =
        (places.last().map_or(1, |&(_, line)| line + 1), if area.height >= 28 { 2 } else { 1 });
    let (top, below) =
        area.cut_top(lines.saturating_mul(pitch).saturating_add(pitch + 1).min(area.height - 5));
    let inside = painter.panel(top, "", false);
    let inside = inside.middle(columns, inside.height).cut_top(pitch - 1).1;
    for (token, (x, line)) in tokens.iter().zip(places) {
        let spot = inside.part(x, line.saturating_mul(pitch), text::width(&token.text), 1);
        let pen = match token.blank {
            None => Ink::Text.into(),
            Some(_) if is_solved => Ink::Good.bold(),
            Some(at) if at == work.at => Ink::Accent.bold(),
            Some(at) if sentence.gaps[at].filled.is_some() => Ink::Cool.bold(),
            Some(_) => Ink::Dim.into(),
        };
        painter.text(spot, &token.text, pen);
        if let Some(at) = token.blank.filter(|_| !is_solved) {
            painter.spot(spot, BLANK, at);
            if at == work.at {
                painter.highlight(spot, Ink::Raised);
            }
        }
    }
    let plate = Plate::here(adventure, gallery);
    if is_solved {
        plate.draw(painter, below, plate.title);
        return String::new();
    }
    let count = sentence.gaps.len();
    let rest = painter.right(
        top.cut_bottom(1).1.inset(2, 0),
        "[ give my answer ]",
        if work.at == count { Ink::Accent } else { Ink::Dim },
    );
    painter.spot(top.cut_bottom(1).1.cut_left(rest.width + 2).1, BLANK, count);
    let (list, picture) = below.cut_left((below.width / 3).max(40));
    let title = match sentence.gaps.get(work.at) {
        Some(gap) => format!("Blank {} of {count}: {}", work.at + 1, gap.kind.unwrap_or("a clue")),
        None => "Is that what happened?".into(),
    };
    let (rows, list) = (rows(work, &sentence), painter.panel(list, &title, true));
    if rows.is_empty() {
        painter.wrapped(list, "You have found no word of this kind yet.", Ink::Dim);
    }
    painter.numbered_menu(list, &rows, Some(work.word));
    plate.draw(painter, picture, plate.title);
    "Fill every blank, then give your answer. Your casebook has all that you have heard and seen. \
     If no word fits, somebody has yet to tell you something; what you have filled in is kept."
        .into()
}
