use vindication_core::games::hangman::{Hangman, Move, Slot, View};

use super::{Spoken, counted};
use crate::ui::Painter;

/// A whole word is said, and any other spelt.
fn in_words(word: &[Slot]) -> String {
    let letter = |slot: &Slot| match *slot {
        Slot::Shown(letter) | Slot::Missed(letter) => letter.to_string(),
        Slot::Hidden => "blank".into(),
    };
    let hidden = word.iter().filter(|slot| matches!(slot, Slot::Hidden)).count();
    match hidden {
        0 => word.iter().map(letter).collect(),
        _ if hidden == word.len() => counted(hidden, "letter", "letters"),
        _ => word.iter().map(letter).collect::<Vec<_>>().join(" "),
    }
}

impl Spoken for Hangman {
    const MOVES: &str = "Type a letter, or hint. Look gives the whole phrase so far.";

    fn tell(view: &View, painter: &mut Painter) {
        painter.state(view.clue);
        for (nth, word) in (1..).zip(&view.words) {
            painter.item(&format!("Word {nth}: {}", in_words(word)));
        }
        for letter in &view.wrong {
            painter.item(&format!("No {letter}"));
        }
        let left = view.misses_allowed.saturating_sub(view.wrong.len());
        painter.state(&format!("{} left.", counted(left, "miss", "misses")));
        painter.answer("look", &format!("Hints: {}.", view.hints_left));
    }

    fn read(view: &View, words: &[&str]) -> Option<Move> {
        match words {
            ["hint"] => Some(Move::Hint),
            [word] => {
                word.parse().ok().map(|typed| Move::Guess(view.letter(typed).unwrap_or(typed)))
            }
            _ => None,
        }
    }
}
