//! What must hold for every game, checked by having bots play it.

use serde_json::{Value, json};

use super::{Bot, Skill};
use crate::games::{Difficulty, GameKind, Presets, Round, Setup, Status};
use crate::generated::Generated;
use crate::{Buffs, Stat};

const STEPS: usize = 300;

/// Every preset in every arcade mode.
fn setups() -> Vec<(GameKind, Setup)> {
    let presets = Presets::built_in();
    let mut setups = Vec::new();
    for &game in GameKind::ALL {
        for difficulty in Difficulty::ALL {
            let preset = presets.setup(game, difficulty);
            let modes = game.entry().modes.iter().map(|mode| preset.clone().with(&mode.set));
            for setup in modes.chain([preset.clone()]).map(|setup| (game, setup)) {
                if !setups.contains(&setup) {
                    setups.push(setup);
                }
            }
        }
    }
    setups
}

#[test]
fn saving_and_loading_at_any_step_changes_nothing() {
    for (seed, (game, setup)) in (0..).zip(setups()) {
        let mut live = Round::new(game, &setup, seed).unwrap();
        let mut reloaded = live.clone();
        let mut bot = Bot::new(game, Skill::Random, seed);
        for _ in 0..STEPS {
            reloaded = serde_json::from_str(&serde_json::to_string(&reloaded).unwrap()).unwrap();
            assert!(reloaded.is_sound(), "{game}: {reloaded:?}");
            if live.status() != Status::Playing {
                break;
            }
            if let Some(action) = bot.choose(&live) {
                let before = live.clone();
                let result = live.play(&action);
                assert!(result.is_ok() || live == before, "{game}: refused {action} left a mark");
                assert_eq!(reloaded.play(&action), result, "{game}");
            }
            assert_eq!(live.tick(3), reloaded.tick(3), "{game}");
            assert_eq!(live, reloaded, "{game}");
        }
    }
}

#[test]
fn the_careful_bot_wins() {
    for &game in GameKind::ALL {
        let setup = Presets::built_in().setup(game, Difficulty::Easy);
        let wins = (0..4).filter(|&seed| {
            let mut round = Round::new(game, &setup, seed).unwrap();
            Bot::new(game, Skill::Careful, seed).finish(&mut round) == Status::Won
        });
        assert!(wins.count() >= 3, "{game}");
    }
}

#[test]
fn buffs_and_easing_change_every_game_and_keep_it_valid() {
    let best: Buffs = Stat::ALL.iter().map(|&stat| (stat, Stat::MAX.into())).collect();
    for (game, setup) in setups() {
        Round::begin(game, &setup, &best, true, 1, &mut Generated::default()).unwrap();
    }
    for &game in GameKind::ALL {
        let setup = Presets::built_in().setup(game, Difficulty::Normal);
        let tuned = |buffs: &Buffs, easier| setup.tuned(game, buffs, easier).unwrap().0;
        let plain = tuned(&Buffs::default(), false);
        assert!(!setup.effects(game, &best).is_empty(), "{game} names no buff");
        assert_ne!(tuned(&best, false), plain, "{game} ignores buffs");
        assert_ne!(tuned(&Buffs::default(), true), plain, "{game} has no easier try");
    }
}

/// Each way to damage one number, text or list within `value`, as a JSON pointer and what to put
/// there. Of a list's items only the first is damaged.
fn damages(value: &Value, pointer: &str) -> Vec<(String, Value)> {
    let here = |damaged: Value| (pointer.to_owned(), damaged);
    match value {
        Value::Number(_) => [0, 99, 255, 60_000].map(|number| here(number.into())).into(),
        Value::String(_) => vec![here("".into())],
        Value::Array(items) if !items.is_empty() => {
            let mut found = damages(&items[0], &format!("{pointer}/0"));
            found.extend([here(items[1..].into()), here(json!([]))]);
            found
        }
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, field)| damages(field, &format!("{pointer}/{key}")))
            .collect(),
        _ => Vec::new(),
    }
}

/// A saved easy round, a few moves in.
fn saved_round(game: GameKind) -> Value {
    let mut round =
        Round::new(game, &Presets::built_in().setup(game, Difficulty::Easy), 2).unwrap();
    let mut bot = Bot::new(game, Skill::Careful, 2);
    (0..2).for_each(|_| bot.step(&mut round));
    serde_json::to_value(round).unwrap()
}

fn load_damaged(saved: &Value, pointer: &str, damage: &Value) -> Option<Round> {
    let mut saved = saved.clone();
    *saved.pointer_mut(pointer).unwrap_or_else(|| panic!("no {pointer}")) = damage.clone();
    serde_json::from_value(saved).ok().filter(Round::is_sound)
}

#[test]
fn every_damaged_round_that_is_trusted_has_a_valid_setup_and_plays_on_soundly() {
    for &game in GameKind::ALL {
        let saved = saved_round(game);
        for (pointer, damage) in damages(&saved["game"], "/game") {
            let Some(mut round) = load_damaged(&saved, &pointer, &damage) else { continue };
            let what = format!("{pointer} = {damage}");
            if let Some(setup) = json!(round)["game"][game.name()].get("setup") {
                let setup: Setup = serde_json::from_value(setup.clone()).unwrap();
                assert_eq!(setup.validate(game), Ok(()), "{what}");
            }
            let mut bot = Bot::new(game, Skill::Random, 1);
            for _ in 0..12 {
                bot.step(&mut round);
                assert!(round.is_sound(), "{what} was trusted, and play made it unsound");
            }
        }
    }
}

#[test]
fn a_round_that_could_not_have_come_about_is_not_trusted() {
    let impossible = [
        (GameKind::Minesweeper, "setup/width", json!(10)),
        (GameKind::Memory, "faces/0", json!(99)),
        (GameKind::Prison, "position/guards", json!([])),
        (GameKind::Lockpick, "code/0", json!(10)),
        (GameKind::Combat, "setup/strength", json!(60_000)),
        (GameKind::Falconry, "flight/falcon/velocity/0", json!(0)),
        (GameKind::Hangman, "misses_allowed", json!(0)),
        (GameKind::Snake, "body", json!([])),
        (GameKind::ForestWars, "planters/0/lives", json!(99)),
        (GameKind::Invaders, "setup/mode", json!("1978")),
        (GameKind::Cipher, "alphabet", json!("abc")),
    ];
    assert_eq!(impossible.each_ref().map(|(game, ..)| *game), GameKind::ALL);
    for (game, pointer, damage) in impossible {
        let saved = saved_round(game);
        assert!(load_damaged(&saved, "/ticks", &saved["ticks"]).is_some(), "{game}, undamaged");
        assert_eq!(load_damaged(&saved, "/revision", &json!(99)), None, "{game}, from the future");
        assert_eq!(
            load_damaged(&saved, &format!("/game/{game}/{pointer}"), &damage),
            None,
            "{game}"
        );
    }
}
