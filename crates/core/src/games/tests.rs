//! Tests of what the games share: revisions, seats, schemas and default modes.

use schemars::schema_for;
use serde_json::{Value, json};

use super::combat::{Combat, Zone};
use super::forest_wars::ForestWars;
use super::*;
use crate::bots::{Bot, Skill};
use crate::generated::Generated;
use crate::replay::{Recorder, Recording};
use crate::{Arcade, Command, Play, Refusal};

fn preset(game: GameKind, overrides: Value) -> Setup {
    let overrides = serde_json::from_value(overrides).unwrap();
    Presets::built_in().setup(game, Difficulty::Normal).with(&overrides)
}

fn fight(attack: Zone, guard: Zone) -> Value {
    json!({"fight": {"attack": attack, "guard": guard}})
}

/// A fight with the pikeman, who never guards his legs, begun under a given revision.
fn pikeman(revision: u32) -> Play {
    let setup = preset(GameKind::Combat, json!({"opponent": "pikeman", "stamina": 300}));
    let made = Generated::replaying(&[json!({"revision": revision, "setup": setup})]);
    Arcade::new_with(GameKind::Combat, Difficulty::Normal, "pikeman", setup, 1, made)
        .unwrap()
        .into()
}

#[test]
fn a_round_keeps_its_revision_through_a_recording_and_a_save() {
    let action = fight(Zone::Legs, Zone::Body);
    let dealt = |round: &Round| -> Vec<u16> {
        round.view::<Combat>().unwrap().history.iter().map(|blow| blow.dealt).collect()
    };
    for (revision, expected) in [(1, [6, 6, 6, 6, 6]), (2, [6, 6, 6, 0, 0])] {
        let mut recorder = Recorder::new(pikeman(revision));
        let header = recorder.header().line();
        let mut saved = recorder.play().round().unwrap().clone();
        for _ in expected {
            recorder.apply(&Command::Play { action: action.clone() }, 0).unwrap();
            saved = serde_json::from_value(json!(saved)).unwrap();
            saved.play(&action).unwrap();
        }
        let recording = Recording::parse(&(header + &recorder.finish()), None).unwrap();
        let replayed = recording.run(|_, _| {}).unwrap();
        assert_eq!(dealt(replayed.round().unwrap()), expected, "replayed under {revision}");
        assert_eq!(dealt(&saved), expected, "saved under {revision}");
    }
}

#[test]
fn repeating_one_move_beats_no_opponent_but_the_brawler() {
    for mode in &GameKind::Combat.entry().modes {
        let setup = preset(GameKind::Combat, json!(mode.set));
        let wins = (0..45).filter(|&seed| {
            let action = fight(Zone::ALL[seed % 3], Zone::ALL[seed / 3 % 3]);
            let mut round = Round::new(GameKind::Combat, &setup, seed as u64).unwrap();
            while round.play(&action).is_ok() {}
            round.status() == Status::Won
        });
        assert_eq!(wins.count() > 0, mode.id == "brawler", "{}", mode.id);
    }
}

fn duel() -> Round {
    Round::new(GameKind::ForestWars, &preset(GameKind::ForestWars, json!({"players": 2})), 3)
        .unwrap()
}

#[test]
fn two_seats_share_a_round_and_neither_can_move_for_the_other() {
    let (mut round, mut seatless) = (duel(), duel());
    let mut bot = Bot::new(GameKind::ForestWars, Skill::Random, 1);
    while let Some(seat) = round.turn() {
        let action = bot.choose(&round).unwrap();
        let stolen = round.play(&seat.other().plays(action.clone()));
        assert_eq!(stolen, Err(Refusal::new("It is not your turn.")));
        assert_eq!(round.play(&seat.plays(action.clone())), seatless.play(&action));
        assert_eq!(round, seatless);
    }
    let winner = round.view_for::<ForestWars>(None).unwrap().winner.unwrap();
    assert_eq!(round.status_for(winner), Status::Won);
    assert_eq!(round.status_for(winner.other()), Status::Lost);
    for seat in [None, Some(Seat::One), Some(Seat::Two)] {
        assert_eq!(round.view_for::<ForestWars>(seat).unwrap().seat, seat);
    }
}

#[test]
fn a_seat_resigns_in_turn_or_out_of_it() {
    for seat in Seat::BOTH {
        let mut round = duel();
        round.play(&seat.resigns()).unwrap();
        assert_eq!([seat, seat.other()].map(|s| round.status_for(s)), [Status::Lost, Status::Won]);
    }
    let mut alone = pikeman(2).round().unwrap().clone();
    assert_eq!(alone.play(&Seat::Two.resigns()), Err(Refusal::new("This game has one seat.")));
}

#[test]
fn each_number_in_a_schema_has_the_bounds_that_are_enforced() {
    // The bounds of these also depend on other keys.
    let dependent = ["mines", "attempts", "pairs", "top_speed", "speed", "width", "height"];
    for &game in GameKind::ALL {
        let schema = with_kind!(game, G => schema_for!(<G as Rules>::Setup)).to_value();
        let numbers = schema["properties"].as_object().unwrap().iter();
        for (key, property) in numbers.filter(|(_, property)| property["minimum"].is_number()) {
            let [least, most] = ["minimum", "maximum"].map(|end| property[end].as_i64().unwrap());
            let is_valid = |value: i64| preset(game, json!({key: value})).validate(game).is_ok();
            assert!(!is_valid(least - 1) && !is_valid(most + 1), "{game}: {key} is too narrow");
            let is_tight = is_valid(least) && is_valid(most);
            assert!(is_tight || dependent.contains(&&**key), "{game}: {key} is too wide");
        }
    }
}

#[test]
fn the_default_mode_keeps_what_the_difficulty_asks_for() {
    let defaults = |game: GameKind| {
        Difficulty::ALL.map(|level| &*game.entry().modes[game.entry().default_mode(level)].id)
    };
    assert_eq!(defaults(GameKind::Combat), ["brawler", "duellist", "master"]);
    assert_eq!(defaults(GameKind::Snake), ["open", "pillars", "cistern"]);
    assert_eq!(defaults(GameKind::Falconry), ["flights"; 3]);
    assert_eq!(defaults(GameKind::Invaders), ["standard"; 3]);
}
