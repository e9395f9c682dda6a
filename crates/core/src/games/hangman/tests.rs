use super::*;
use crate::games::testing::{play, with_context};

fn setup(text: &str) -> Setup {
    let phrases = Some(vec![Phrase { text: text.into(), clue: String::new() }]);
    Setup { phrases, misses: 4, hints: 1 }
}

fn after(text: &str, guesses: &str) -> Hangman {
    let mut game = with_context(0, |context| Hangman::start(setup(text), context)).0.unwrap();
    for letter in guesses.chars() {
        play(&mut game, Move::Guess(letter)).unwrap();
    }
    game
}

fn shown(game: &Hangman) -> String {
    let sign = |slot: &Slot| if let Slot::Shown(sign) = slot { *sign } else { '_' };
    let words: Vec<String> =
        game.view().words.iter().map(|word| word.iter().map(sign).collect()).collect();
    words.join(" ")
}

#[test]
fn case_and_accents_are_ignored_and_other_signs_are_free() {
    assert_eq!(shown(&after("Épe\u{301}e, Říp 1611", "Er")), "É_ée, Ř__ 1611");
}

#[test]
fn a_repeat_or_a_non_letter_costs_nothing() {
    let mut game = after("key", "z");
    for sign in ['Z', 'ž', '7', ' '] {
        assert!(play(&mut game, Move::Guess(sign)).is_err());
    }
    assert_eq!(game.view().wrong, ['z']);
}

#[test]
fn the_last_miss_loses_and_shows_the_phrase() {
    let won = after("key", "abckey");
    assert_eq!((won.status(), won.is_fine(), won.score()), (Status::Won, false, 130));
    let lost = after("ox", "oabcd");
    assert_eq!(lost.status(), Status::Lost);
    assert_eq!(lost.view().words, [[Slot::Shown('o'), Slot::Missed('x')]]);
}

#[test]
fn a_hint_gives_the_first_hidden_letter() {
    let mut game = after("clock", "l");
    play(&mut game, Move::Hint).unwrap();
    assert_eq!(shown(&game), "cl_c_");
    assert!(play(&mut game, Move::Hint).is_err());
}

#[test]
fn a_phrase_with_nothing_to_guess_is_refused() {
    let error = Hangman::validate(&setup("1611")).unwrap_err();
    assert_eq!(error.message, "the phrase \"1611\" has no letter to guess");
}

#[test]
fn the_arcade_has_three_hundred_different_phrases_whose_clues_do_not_give_them_away() {
    assert!(PHRASES.iter().map(|phrase| &phrase.text).collect::<BTreeSet<_>>().len() >= 300);
    for phrase in PHRASES.iter() {
        assert_eq!(phrase.check(), Ok(()));
        assert!(!phrase.clue.to_lowercase().contains(&phrase.text.to_lowercase()), "{phrase:?}");
    }
}

#[test]
fn any_alphabet_is_hidden_and_offered_whole() {
    let phrases = [
        ("Žluťoučký kůň", "zluY", "Žlu__u__ý _ů_", 26),
        ("Ο Όμηρος", "οΣ", "Ο Ό___ος", 24),
        ("Ёлка и йод", "еИ", "Ё___ и ___", 32),
        ("Київ", "і", "__ї_", 35),
        ("Łódź", "l", "Ł___", 26),
    ];
    for (text, guesses, expected, letters) in phrases {
        assert!(shown(&after(text, "")).chars().all(|sign| "_ ".contains(sign)), "{text}");
        let game = after(text, guesses);
        assert_eq!((&*shown(&game), game.view().alphabet.len()), (expected, letters));
    }
    assert!(play(&mut after("ключ", ""), Move::Guess('k')).is_err());
    assert_eq!(after("नमक", "नमक").status(), Status::Won);
}

#[test]
fn a_round_of_the_first_revision_still_shows_other_alphabets() {
    let (game, _) = with_context(0, |context| {
        context.revision = 1;
        Hangman::start(setup("key ключ"), context).unwrap()
    });
    assert_eq!(shown(&game), "___ ключ");
}
