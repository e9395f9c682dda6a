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
    let modes = &GameKind::Combat.entry().modes;
    let bouts = modes.iter().filter(|mode| mode.stages.is_empty()).map(|mode| &mode.set);
    let bouts = bouts.flat_map(|set| Difficulty::ALL.map(|difficulty| (difficulty, set)));
    let campaign =
        modes.iter().flat_map(|mode| &mode.stages).map(|it| (Difficulty::Normal, &it.set));
    for (difficulty, set) in bouts.chain(campaign) {
        let setup = Presets::built_in().setup(GameKind::Combat, difficulty).with(set);
        let wins = (0..45).filter(|&seed| {
            let action = fight(Zone::ALL[seed % 3], Zone::ALL[seed / 3 % 3]);
            let mut round = Round::new(GameKind::Combat, &setup, seed as u64).unwrap();
            while round.play(&action).is_ok() {}
            round.status() == Status::Won
        });
        assert!(wins.count() == 0 || set.0["opponent"] == "brawler", "{difficulty} {set:?}");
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

fn arcade(game: GameKind, mode: &str, seed: u64) -> Play {
    let setup = game.entry().mode(mode).unwrap().setup(game, Difficulty::Easy, &Setup::default());
    Arcade::new(game, Difficulty::Easy, mode, setup, seed).unwrap().into()
}

#[test]
fn a_run_goes_on_until_even_the_careful_bot_loses_and_replays_whole() {
    for game in [GameKind::Lockpick, GameKind::Hangman, GameKind::Memory, GameKind::Cipher] {
        let mut recorder = Recorder::new(arcade(game, "run", 1));
        let (header, mut bot) = (recorder.header().line(), Bot::new(game, Skill::Careful, 1));
        let mut scores = vec![0];
        while let Some(round) = recorder.play().round().filter(|it| it.status() == Status::Playing)
        {
            scores.extend(round.is_between_stages().then(|| round.score()));
            recorder.apply(&Command::Play { action: bot.choose(round).unwrap() }, 0).unwrap();
        }
        let round = recorder.play().round().unwrap().clone();
        assert_eq!(round.status(), Status::Lost);
        assert!(scores.len() > 3 && scores.is_sorted_by(|a, b| a < b), "{game}: {scores:?}");
        assert_eq!(usize::from(round.run().unwrap().cleared), scores.len() - 1);
        let recording = Recording::parse(&(header + &recorder.finish()), None).unwrap();
        assert_eq!(recording.run(|_, _| {}).unwrap().round(), Some(&round));
    }
}

#[test]
fn undo_goes_back_to_the_players_last_move_even_from_a_loss_and_unranks_the_round() {
    let undo = Command::Play { action: Arcade::UNDO.into() };
    for &game in GameKind::ALL {
        let mut play = arcade(game, &game.entry().modes[0].id, 5);
        assert!(play.apply(&undo).is_err(), "{game} has nothing to undo yet");
        let (mut bot, mut own_turns) = (Bot::new(game, Skill::Random, 5), Vec::new());
        for _ in 0..60 {
            let before = play.round().unwrap().clone();
            let action = bot.choose(&before).unwrap_or_default();
            if play.apply(&Command::Play { action }).is_ok() && !before.awaits_computer() {
                own_turns.push(before);
            }
        }
        if !game.has_undo() || play.round().unwrap().status() == Status::Won {
            assert!(play.apply(&undo).is_err(), "{game}");
            continue;
        }
        for before in own_turns.iter().rev() {
            play.apply(&undo).unwrap();
            assert_eq!(play.round(), Some(before), "{game}");
        }
        assert!(matches!(play, Play::Arcade(arcade) if arcade.is_unranked() && !arcade.can_undo()));
    }
}

#[test]
fn the_solution_of_a_puzzle_that_is_given_up_wins_it() {
    use GameKind::*;
    let puzzles = [Minesweeper, Memory, Prison, Lockpick, Hangman, Cipher];
    let puzzles = puzzles.map(|game| (game, &*game.entry().modes[0].id));
    for (game, mode) in puzzles.into_iter().chain([(ForestWars, "puzzles")]) {
        let (mut play, mut bot) = (arcade(game, mode, 3), Bot::new(game, Skill::Careful, 3));
        let action = bot.choose(play.round().unwrap()).unwrap();
        play.apply(&Command::Play { action }).unwrap();
        play.apply(&Command::Concede {}).unwrap();
        let Play::Arcade(arcade) = play else { unreachable!() };
        let (mut round, moves) = crate::bots::solution(&arcade).unwrap();
        moves.iter().for_each(|action| drop(round.play(action)));
        assert_eq!(round.status(), Status::Won, "{game}");
    }
}

#[test]
fn every_ranked_table_has_medals_in_order_and_every_gauntlet_leg_is_one() {
    for &game in GameKind::ALL {
        for mode in game.entry().modes.iter().filter(|mode| !mode.unranked) {
            for &difficulty in mode.difficulties() {
                let table = (game, &*mode.id, difficulty);
                let marks = Medal::marks(table).unwrap_or_else(|| panic!("{table:?} has none"));
                assert_eq!(
                    marks.map(|mark| Medal::of(table, mark)),
                    Medal::ALL.map(Some),
                    "{table:?}"
                );
            }
        }
    }
    for leg in (1..=20).flat_map(|day| Leg::all_of(jiff::civil::date(2027, 1, day))) {
        assert!(Medal::marks(leg.table()).is_some() && leg.setup().validate(leg.game).is_ok());
    }
}

#[test]
fn the_mines_follow_the_size_of_a_custom_board() {
    let (game, dialled) = (GameKind::Minesweeper, json!({"width": 5, "height": 5}));
    let dialled = serde_json::from_value(dialled).unwrap();
    let setup = game.entry().mode("custom").unwrap().setup(game, Difficulty::Normal, &dialled);
    assert_eq!(setup.number("mines"), Some(6));
}
