//! Guesses from the words and spellings that it knows. It cannot read the clue.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::Played;
use crate::games::hangman::{Hangman, Move, PHRASES, Slot, View, plain};
use crate::rng::Rng;

/// A word between two spaces, with `None` for each hidden letter.
type Pattern = Vec<Option<char>>;
/// What stands before and after a letter, as far as is known.
type Neighbours = (Option<char>, Option<char>);

/// Every word of the arcade's phrases and clues stands in for a person's vocabulary.
static VOCABULARY: LazyLock<BTreeSet<Vec<char>>> = LazyLock::new(|| {
    let texts = PHRASES.iter().flat_map(|phrase| [&phrase.text, &phrase.clue]);
    let words = texts.flat_map(|text| text.split_whitespace());
    words
        .map(|word| [' '].into_iter().chain(word.chars().filter_map(plain)).chain([' ']).collect())
        .collect()
});

/// How often each letter stands between each pair of neighbours in the vocabulary.
static SPELLING: LazyLock<BTreeMap<(Neighbours, char), usize>> = LazyLock::new(|| {
    let mut counts = BTreeMap::new();
    for &[before, letter, after] in VOCABULARY.iter().flat_map(|word| word.array_windows()) {
        for before in [None, Some(before)] {
            for after in [None, Some(after)] {
                *counts.entry(((before, after), letter)).or_default() += 1;
            }
        }
    }
    counts
});

fn pattern_of(word: &[Slot]) -> Pattern {
    let letters = word.iter().filter_map(|&slot| match slot {
        Slot::Shown(sign) => plain(sign).map(Some),
        _ => Some(None),
    });
    [Some(' ')].into_iter().chain(letters).chain([Some(' ')]).collect()
}

/// For each untried letter, the share in a thousand of the fitting words that have it.
fn by_vocabulary(pattern: &Pattern, untried: &[char]) -> Vec<usize> {
    let agrees = |(letter, shown): (&char, &Option<char>)| {
        shown.map_or_else(|| untried.contains(letter), |shown| shown == *letter)
    };
    let fitting: Vec<_> = (VOCABULARY.iter())
        .filter(|known| known.len() == pattern.len() && known.iter().zip(pattern).all(agrees))
        .collect();
    let having = |letter| fitting.iter().filter(|known| known.contains(letter)).count();
    untried.iter().map(|letter| 1000 * having(letter) / fitting.len().max(1)).collect()
}

/// For each untried letter, its chance in a thousand of standing between these neighbours.
fn by_spelling(neighbours: Neighbours, untried: &[char]) -> Vec<usize> {
    let count = |&letter| SPELLING.get(&(neighbours, letter)).copied().unwrap_or(0);
    let whole = untried.iter().map(count).sum::<usize>().max(1);
    untried.iter().map(|letter| 1000 * count(letter) / whole).collect()
}

/// All that it knows of a language in another script is which letters are common.
fn by_frequency(letter: char) -> usize {
    const COMMONEST: [&str; 2] = ["αοιετσνηυρπκμλω", "оеаинтсрвлкмдпуяы"];
    let rank = COMMONEST.iter().find_map(|letters| letters.chars().position(|it| it == letter));
    rank.map_or(0, |rank| 1000 / (rank + 2))
}

impl Played for Hangman {
    type Memory = ();

    fn careful(view: &View, _: &mut (), rng: &mut Rng) -> Option<Move> {
        if view.hints_left > 0 && view.wrong.len() + 1 == view.misses_allowed {
            return Some(Move::Hint);
        }
        let is_new = |letter: &char| !view.right.contains(letter) && !view.wrong.contains(letter);
        let untried: Vec<char> = view.alphabet.iter().copied().filter(is_new).collect();
        let mut opinions = Vec::new();
        for pattern in view.words.iter().map(|word| pattern_of(word)) {
            opinions.push((4, by_vocabulary(&pattern, &untried)));
            let gaps = pattern.array_windows().filter(|[_, letter, _]| letter.is_none());
            opinions.extend(
                gaps.map(|&[before, _, after]| (1, by_spelling((before, after), &untried))),
            );
        }
        opinions.push((1, untried.iter().map(|&letter| by_frequency(letter)).collect()));
        // A little chance, so that a second try at one phrase does not repeat the first.
        let promise = |&nth: &usize| {
            let evidence: usize =
                opinions.iter().map(|(weight, shares)| weight * shares[nth]).sum();
            (evidence + 1) * (100 + rng.below(50))
        };
        (0..untried.len()).max_by_key(promise).map(|nth| Move::Guess(untried[nth]))
    }

    fn random(view: &View, rng: &mut Rng) -> Option<Move> {
        rng.pick(&view.alphabet).copied().map(Move::Guess)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::bots::{Bot, Skill};
    use crate::games::{Difficulty, GameKind, Presets, Round, Status};

    #[test]
    fn it_can_spell_out_words_that_it_does_not_know() {
        let mut setup = Presets::built_in().setup(GameKind::Hangman, Difficulty::Normal);
        for text in ["Submarines radioed Greenland", "Старинные вокзалы", "Το καλοκαίρι περνά"]
        {
            setup.set("phrases", json!([{"text": text, "clue": ""}]));
            let wins = (0..20).filter(|&seed| {
                let mut round = Round::new(GameKind::Hangman, &setup, seed).unwrap();
                Bot::new(GameKind::Hangman, Skill::Careful, seed).finish(&mut round) == Status::Won
            });
            assert!(wins.count() >= 15, "{text}");
        }
    }
}
