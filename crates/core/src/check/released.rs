//! What the first release stored must always open whole. That release wrote every file under
//! `tests/released`, and none is ever written again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::{check, walkthrough};
use crate::Play;
use crate::adventure::{Adventure, Progress};
use crate::replay::Recording;
use crate::save::Home;
use crate::world::{Source, World};

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

fn home() -> Home {
    Home::new(&released(""), &released(""))
}

fn stored(name: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(released(name)).unwrap()).unwrap()
}

/// Later releases may add fields, but must keep every value.
#[track_caller]
fn assert_keeps(opened: &Value, stored: &Value, path: &str) {
    match (opened, stored) {
        (_, Value::Object(fields)) => {
            for (name, value) in fields {
                assert_keeps(&opened[name], value, &format!("{path}/{name}"));
            }
        }
        (Value::Array(opened), Value::Array(stored)) if opened.len() == stored.len() => {
            for (nth, (opened, stored)) in opened.iter().zip(stored).enumerate() {
                assert_keeps(opened, stored, &format!("{path}/{nth}"));
            }
        }
        _ => assert_eq!(opened, stored, "{path}"),
    }
}

fn saves() -> Vec<(String, Progress)> {
    let players = home().players().into_iter();
    let saves: Vec<_> = players.map(|it| (it.id.to_string(), it.progress.unwrap())).collect();
    assert_eq!(saves.len(), 16);
    saves
}

#[test]
fn every_save_opens_whole_and_there_is_one_in_each_game() {
    let (world, mut games) = (Arc::new(World::built_in()), BTreeSet::new());
    for (name, progress) in saves() {
        let stored = stored(&format!("saves/{name}.json"));
        assert_keeps(&json!(progress), &stored, &name);
        assert!(progress.quests.keys().all(|quest| world.quests.find(quest).is_some()));
        assert!(progress.visited.iter().all(|place| world.places.find(place).is_some()));
        assert!(progress.items.keys().all(|item| world.items.find(item).is_some()));
        let play = Play::from(Adventure::resume(world.clone(), progress).unwrap());
        for field in ["location", "gold", "xp", "items", "quests", "choices", "endings", "bout"] {
            assert_keeps(&play.state()[field], &stored[field], &format!("{name}, resumed/{field}"));
        }
        games.extend(play.round().map(|round| round.kind()));
    }
    assert_eq!(games.len(), 10);
}

#[test]
fn the_bots_play_every_save_to_an_ending() {
    let world = Arc::new(World::built_in());
    let checkpoint = home().checkpoints(&"After the ending".parse().unwrap()).remove(0);
    for (name, progress) in saves().into_iter().chain([(checkpoint.before, checkpoint.progress)]) {
        let adventure = Adventure::resume(world.clone(), progress).unwrap();
        let finished = walkthrough::finish(adventure, 1611);
        let finished = finished.unwrap_or_else(|reason| panic!("{name}: {reason}"));
        assert!(world.endings.find(&finished.progress().endings[0]).is_some(), "{name}");
    }
}

#[test]
fn the_recordings_replay_to_their_endings() {
    for ending in ["vindication", "exile", "scapegoat"] {
        let recording = Recording::read(&released(&format!("recordings/{ending}.jsonl")), None);
        let play = recording.unwrap().run(|_, _| {}).unwrap();
        assert_eq!(play.adventure().unwrap().progress().endings, [ending]);
    }
}

#[test]
fn the_scores_open_whole_and_their_recording_replays() {
    let stored = stored("scores.json");
    assert_keeps(&json!(home().scores().unwrap()), &stored, "scores");
    let row = &stored["tables"]["snake/open/normal"][0];
    let path = released("replays").join(row["replay"].as_str().unwrap());
    let state = Recording::read(&path, None).unwrap().run(|_, _| {}).unwrap().state();
    assert_eq!((&state["score"], &state["outcome"]), (&row["score"], &json!("lost")));
}

#[test]
fn the_starter_world_is_sound_and_can_be_finished_both_ways() {
    let report = check(&Source::read(&released("starter")), &|_, _| Ok(()));
    assert!(report.ok, "{:?}", report.problems);
    let endings: Vec<_> = report.walkthroughs(1611).map(|it| it.unwrap().ending).collect();
    assert_eq!(endings, ["honest-crossing", "paid-crossing"]);
}
