//! What must hold for every game, checked by having bots play it.

use serde_json::Value;

use super::{Bot, Skill};
use crate::games::{Difficulty, GameKind, Presets, Round, Setup, Status};
use crate::generated::Generated;
use crate::rng::Rng;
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

/// Changes one number, or shortens one list or text, somewhere in `value`.
fn damage(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Array(items) if !items.is_empty() && rng.percent(70) => {
            let index = rng.below(items.len());
            damage(&mut items[index], rng);
        }
        Value::Object(fields) if !fields.is_empty() => {
            let index = rng.below(fields.len());
            damage(fields.values_mut().nth(index).unwrap(), rng);
        }
        Value::Array(items) => drop(items.pop()),
        Value::String(text) => drop(text.pop()),
        Value::Number(_) => *value = (*rng.pick(&[0, 1, 99, 255, 60_000]).unwrap()).into(),
        _ => {}
    }
}

#[test]
fn a_damaged_round_is_noticed_or_harmless() {
    let mut rng = Rng::new(5);
    for &game in GameKind::ALL {
        let setup = Presets::built_in().setup(game, Difficulty::Easy);
        let mut round = Round::new(game, &setup, 2).unwrap();
        Bot::new(game, Skill::Careful, 2).step(&mut round);
        let mut noticed = 0;
        for seed in 0..200 {
            let mut saved = serde_json::to_value(&round).unwrap();
            damage(&mut saved["game"], &mut rng);
            match serde_json::from_value(saved).ok().filter(Round::is_sound) {
                None => noticed += 1,
                Some(mut round) => {
                    let mut bot = Bot::new(game, Skill::Random, seed);
                    (0..20).for_each(|_| bot.step(&mut round));
                }
            }
        }
        assert!(noticed > 0, "{game} trusts any state");
    }
}
