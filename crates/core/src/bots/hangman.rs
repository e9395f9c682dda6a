//! Guesses the letter that is likeliest among the words it knows. It cannot read the clue.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::Played;
use crate::games::hangman::{Hangman, Move, PHRASES, Slot, View, plain};
use crate::rng::Rng;

/// The order for words that it does not know.
const RAREST_FIRST: &str = "zqxjkvbpygfwmucldrhsnioate";

/// Every word of the arcade's phrases and clues stands in for a person's vocabulary.
static VOCABULARY: LazyLock<BTreeSet<Vec<char>>> = LazyLock::new(|| {
    let texts = PHRASES.iter().flat_map(|phrase| [&phrase.text, &phrase.clue]);
    let words = texts.flat_map(|text| text.split_whitespace());
    words.map(|word| word.chars().filter_map(plain).collect()).collect()
});

fn candidates(word: &[Slot], is_new: impl Fn(&char) -> bool) -> Vec<&'static Vec<char>> {
    let pattern: Vec<Option<char>> = (word.iter())
        .filter_map(|&slot| match slot {
            Slot::Shown(sign) => plain(sign).map(Some),
            _ => Some(None),
        })
        .collect();
    let agrees = |(letter, shown): (&char, &Option<char>)| {
        shown.map_or(is_new(letter), |shown| shown == *letter)
    };
    let fits =
        |known: &&Vec<char>| known.len() == pattern.len() && known.iter().zip(&pattern).all(agrees);
    VOCABULARY.iter().filter(fits).collect()
}

impl Played for Hangman {
    type Memory = ();

    fn careful(view: &View, _: &mut (), _: &mut Rng) -> Option<Move> {
        let is_new = |letter: &char| !view.right.contains(letter) && !view.wrong.contains(letter);
        let words: Vec<_> = view.words.iter().map(|word| candidates(word, is_new)).collect();
        let likelihood = |letter: &char| -> usize {
            let share = |fitting: &Vec<&Vec<char>>| {
                let having = fitting.iter().filter(|known| known.contains(letter)).count();
                1000 * having / fitting.len().max(1)
            };
            words.iter().map(share).sum()
        };
        RAREST_FIRST.chars().filter(is_new).max_by_key(likelihood).map(Move::Guess)
    }

    fn random(_: &View, rng: &mut Rng) -> Option<Move> {
        Some(Move::Guess(char::from(b'a' + rng.below(26) as u8)))
    }
}
