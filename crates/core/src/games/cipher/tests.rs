use serde_json::{Value, json};

use super::setup::MESSAGES;
use super::*;
use crate::games::testing::{play, with_context};

/// Each letter's sign is the next letter.
const NEXT: &str = "bcdefghijklmnopqrstuvwxyza";

fn cipher(seed: u64, mut setup: Value) -> Cipher {
    setup["hints"] = 1.into();
    setup["given"] = setup["given"].as_u64().unwrap_or(0).into();
    let setup = serde_json::from_value(setup).unwrap();
    with_context(seed, |context| Cipher::start(setup, context)).0.unwrap()
}

/// The message as the player now reads it.
fn read(game: &Cipher) -> String {
    let view = game.view();
    let shown = |glyph: &Glyph| match *glyph {
        Glyph::Sign(sign) => view.reading(sign).unwrap().letter.unwrap_or('_'),
        Glyph::Plain(character) => character,
    };
    view.words
        .iter()
        .map(|word| word.iter().map(shown).collect())
        .collect::<Vec<String>>()
        .join(" ")
}

fn guess(game: &mut Cipher, sign: char, letter: char) -> Result<Vec<Cue>, Refusal> {
    play(game, Move::Guess { sign, letter })
}

#[test]
fn a_guess_fills_every_copy_and_a_letter_belongs_to_one_sign() {
    let mut game = cipher(0, json!({"text": "Né, 3 eggs", "key": NEXT}));
    guess(&mut game, 'f', 'E').unwrap();
    assert_eq!(read(&game), "_e, 3 e___");
    guess(&mut game, 'h', 'e').unwrap();
    assert_eq!(read(&game), "__, 3 _ee_");
    for (sign, letter) in [('o', 'n'), ('f', 'e'), ('h', 'g'), ('t', 's')] {
        guess(&mut game, sign, letter).unwrap();
    }
    assert_eq!((game.status(), game.is_fine(), game.score()), (Status::Won, true, 166));
}

#[test]
fn a_check_inks_the_right_and_blots_the_wrong() {
    let mut game = cipher(0, json!({"text": "bad", "key": NEXT}));
    guess(&mut game, 'c', 'b').unwrap();
    guess(&mut game, 'b', 'e').unwrap();
    assert_eq!(play(&mut game, Move::Check), Ok(vec![Cue::Wrong]));
    assert_eq!((read(&game).as_str(), game.view().blots), ("b__", 1));
    assert_eq!(guess(&mut game, 'b', 'e'), Err(Refusal::new("A check has ruled that out.")));
    assert_eq!(guess(&mut game, 'c', 'x'), Err(Refusal::new("That one is certain already.")));
    play(&mut game, Move::Hint('e')).unwrap();
    assert_eq!(play(&mut game, Move::Hint('b')), Err(Refusal::new("No hints are left.")));
    assert_eq!(read(&game), "b_d");
}

#[test]
fn a_key_and_its_known_letters_carry_to_the_next_message() {
    let first = cipher(1, json!({"text": "the gate", "key": "Falcon"}));
    let second = cipher(2, json!({"text": "eat at eight", "key": "falcon", "known": "the gate"}));
    assert_eq!(first.alphabet, second.alphabet);
    assert!(first.alphabet.chars().zip('a'..).all(|(sign, letter)| sign != letter));
    assert_ne!(first.alphabet, cipher(1, json!({"text": "the gate"})).alphabet);
    assert_eq!(read(&second), "eat at e_ght");
}

#[test]
fn something_is_always_left_to_solve() {
    assert_eq!(read(&cipher(0, json!({"text": "see", "known": "see", "given": 12}))), "_ee");
    assert_eq!(read(&cipher(0, json!({"text": "see", "given": 12}))), "_ee");
}

#[test]
fn the_arcade_messages_are_valid_and_long_enough_to_solve() {
    for message in MESSAGES.iter() {
        assert_eq!(message.check(), Ok(()), "{}", message.text);
        assert!(letters_of(&message.text).count() >= 65, "{}", message.text);
    }
}
