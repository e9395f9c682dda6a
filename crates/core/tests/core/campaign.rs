//! The built-in campaign, and what becomes of saves and recordings from before its casebook.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use vindication_core::adventure::{Adventure, Style};
use vindication_core::check::check;
use vindication_core::replay::Recording;
use vindication_core::world::{Source, World};
use vindication_core::{Contest, Play};

use crate::ferry::{Ferry, Playing};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

/// A save of the first release, in the fight that ends the hearing.
fn released_save() -> Value {
    serde_json::from_str(&std::fs::read_to_string(fixture("stored/saves/Bot.json")).unwrap())
        .unwrap()
}

fn resume(world: Arc<World>, save: Value) -> Adventure {
    Adventure::resume(world, serde_json::from_value(save).unwrap()).unwrap()
}

#[test]
fn the_campaign_has_its_casework_and_a_picture_for_every_item() {
    let counts = check(&Source::built_in(), &|_, _| Ok(())).counts;
    assert!(counts.testimonies >= 30 && counts.deductions >= 8, "{counts:?}");
    assert!(counts.confrontations >= 8 && counts.examinations >= 10, "{counts:?}");
    let world = World::built_in();
    assert!(world.items.iter().all(|item| world.picture_of(&item.id).is_some()));
}

#[test]
fn each_suspect_has_something_to_say_about_each_piece_of_evidence() {
    let read = |name: &str| -> Value {
        let campaign = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content/vindication");
        serde_json::from_slice(&std::fs::read(campaign.join(name)).unwrap()).unwrap()
    };
    let (casebook, characters) = (read("casebook.json"), read("characters.json"));
    let suspects = casebook["grid"]["suspects"].as_array().unwrap();
    assert_eq!(suspects.len(), 4);
    let world = World::built_in();
    for id in suspects {
        let suspect =
            characters["characters"].as_array().unwrap().iter().find(|it| it["id"] == *id);
        let reactions = suspect.unwrap()["reactions"].as_array().unwrap();
        let known: Vec<_> = reactions.iter().flat_map(|it| it["to"].as_array().unwrap()).collect();
        for item in world.items.iter().filter(|item| item.evidence) {
            assert!(known.contains(&&json!(item.id)), "{id} says nothing of {}", item.id);
        }
    }
}

#[test]
fn an_old_save_holds_the_testimony_that_it_would_have_gathered() {
    let adventure = resume(Arc::new(World::built_in()), released_save());
    let clues: Vec<_> = adventure.clues().iter().map(|clue| clue.id).collect();
    // From a step, a hand-in, a topic, an examination and a confrontation that it never played.
    for clue in ["dornau-box", "krauss-cloves", "dornau-key", "book-january", "anezka-yellow"] {
        assert!(clues.contains(&clue), "{clue}");
    }
    assert!(!clues.contains(&"lindner-drafting"), "nobody was shown anything then");
    assert!(adventure.tests().iter().all(Option::is_some));
    assert_eq!(adventure.style(), Style::Guided);
}

#[test]
fn a_fine_bonus_is_shared_in_revision_two_and_whole_in_revision_one() {
    let game = json!({"summary": ".", "location": "landing", "minigame": {"game": "lockpick"}});
    let quest = json!({"id": "two", "title": ".", "giver": "marta", "summary": ".", "offer": [], "thanks": [],
        "steps": [game, game], "reward": {"gold": 20}});
    let world = Ferry::new()
        .edit("quests.json", |json| json["quests"].as_array_mut().unwrap().push(quest))
        .world();
    let bonus = |header: Value| {
        let script = format!("{header}\n{}\n", json!({"do": "accept", "quest": "two"}));
        let play = Recording::parse(&script, Some(world.clone()))?.run(|_, _| {})?;
        let offer = play.adventure().unwrap().round_offer(&Contest::Quest("two".into())).unwrap();
        Ok::<_, vindication_core::replay::Fault>((
            offer.bonus.unwrap().gold,
            play.state()["revision"].clone(),
        ))
    };
    assert_eq!(bonus(json!({"format": 1, "seed": 1})), Ok((8, json!(null))));
    assert_eq!(bonus(json!({"format": 1, "seed": 1, "revision": 2})), Ok((4, json!(2))));
    assert!(bonus(json!({"format": 1, "seed": 1, "revision": 3})).is_err());
    assert_eq!(json!(Adventure::new(world, "Ada", 1).progress())["revision"], 2);
}

#[test]
fn a_released_recording_would_go_astray_under_the_new_revision() {
    let text = std::fs::read_to_string(fixture("released/recordings/scapegoat.jsonl")).unwrap();
    let raised = text.replacen(r#""start":{"#, r#""start":{"revision":2,"#, 1);
    let fault = Recording::parse(&raised, None).unwrap().run(|_, _| {}).unwrap_err();
    assert!(fault.error.starts_with("desync"), "{fault}");
}

#[test]
fn a_saved_game_that_is_already_over_is_settled_on_loading() {
    let ferry = Ferry::new();
    let mut play = ferry.start();
    play.walk_to("inn");
    play.does(json!({"do": "accept", "quest": "count-the-fares"}));
    let begin = json!({"do": "begin", "for": {"quest": "count-the-fares"}});
    play.does(begin.clone());
    let mut save = play.state();
    save["bout"]["round"]["game"]["memory"]["misses"] = json!(99);
    let mut play = Play::from(resume(ferry.world(), save));
    assert_eq!((play.round(), play.progress().tally("losses")), (None, 1));
    play.does(begin);
}

#[test]
fn an_ending_waits_in_the_save_until_it_has_been_shown() {
    let ferry = Ferry::new();
    let mut play = ferry.start();
    play.complete("open-the-locker", "boathouse");
    play.does(json!({"do": "choose", "dialogue": "the-spare-coin", "option": "keep"}));
    play.complete("ring-the-bell", "belfry");
    let untold = |play: &Play| resume(ferry.world(), play.state()).untold_endings().len();
    assert_eq!(untold(&play), 1);
    play.does(json!({"do": "ending-shown", "ending": "paid-crossing"}));
    assert_eq!(untold(&play), 0);
}

#[test]
fn a_side_quest_does_not_take_the_next_line_from_the_hearing() {
    let mut save = released_save();
    (save["bout"], save["tracked"]) = (json!(null), json!(null));
    save["quests"]["the-other-cabinet"] = json!("active");
    save["quests"].as_object_mut().unwrap().remove("the-proof");
    save["choices"].as_object_mut().unwrap().remove("the-name");
    let adventure = resume(Arc::new(World::built_in()), save);
    assert_eq!(adventure.leads()[0].text, "Give your answer to Justice Olbram");
}
