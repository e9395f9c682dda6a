use serde_json::json;
use vindication_core::adventure::{Adventure, Marker};
use vindication_core::{Cue, Event, Play};

use crate::ferry::{Ferry, Playing};

#[test]
fn a_move_goes_only_to_the_parent_or_a_child() {
    let mut play = Ferry::new().start();
    assert_eq!(
        play.cannot(json!({"do": "go", "place": "inn"})),
        "Inn is not one step from Landing."
    );
    play.does(json!({"do": "go", "place": "village"}));
    assert_eq!(
        play.cannot(json!({"do": "go", "place": "belfry"})),
        "Belfry is barred. To enter, have Belfry key."
    );
}

#[test]
fn a_quest_goes_from_active_to_submit_to_done_and_pays_once() {
    let mut play = Ferry::new().start();
    let status = |play: &Play| play.state()["quests"]["open-the-locker"].clone();
    play.does(json!({"do": "reject", "quest": "open-the-locker"}));
    assert_eq!(status(&play), json!(null));
    play.does(json!({"do": "accept", "quest": "open-the-locker"}));
    assert_eq!(status(&play), "active");
    play.cannot(json!({"do": "begin", "for": {"quest": "open-the-locker"}}));
    play.walk_to("boathouse");
    play.does(json!({"do": "begin", "for": {"quest": "open-the-locker"}}));
    play.cannot(json!({"do": "go", "place": "landing"}));
    play.win();
    assert_eq!(status(&play), "toSubmit");
    assert_eq!(play.adventure().unwrap().leads()[0].marker, Marker::HandIn);
    play.walk_to("landing");
    let xp = play.progress().xp;
    play.does(json!({"do": "talk", "character": "marta"}));
    play.does(json!({"do": "talk", "character": "marta"}));
    assert_eq!((status(&play), play.progress().xp - xp), (json!("done"), 10));
    assert_eq!(play.state()["items"], json!({"belfry-key": 1}));
}

#[test]
fn two_losses_cost_nothing_and_bring_an_easier_try_without_a_bonus() {
    let mut play = Ferry::new().start();
    play.does(json!({"do": "accept", "quest": "open-the-locker"}));
    play.walk_to("boathouse");
    let begin =
        |easier| json!({"do": "begin", "for": {"quest": "open-the-locker"}, "easier": easier});
    for _ in 0..2 {
        assert_eq!(play.cannot(begin(true)), "An easier try comes after two losses.");
        play.does(begin(false));
        play.does(json!({"do": "concede"}));
    }
    assert_eq!(play.state()["quests"], json!({"open-the-locker": "active"}));
    play.does(begin(true));
    play.win();
    assert!(play.round().unwrap().is_fine());
    assert_eq!((play.progress().gold, play.progress().xp), (0, 0));
}

#[test]
fn a_decision_is_made_once_and_settles_the_ending() {
    for (option, ending) in [("return", "honest-crossing"), ("keep", "paid-crossing")] {
        let mut play = Ferry::new().start();
        let choose = json!({"do": "choose", "dialogue": "the-spare-coin", "option": option});
        assert_eq!(play.cannot(choose.clone()), "That has not come up yet.");
        play.complete("open-the-locker", "boathouse");
        play.does(choose.clone());
        assert_eq!(play.cannot(choose), "That is decided, for good.");
        assert!(play.complete("ring-the-bell", "belfry").contains(&Event::Cue(Cue::Ending)));
        assert_eq!(play.progress().endings, [ending]);
    }
}

#[test]
fn a_topic_retires_when_its_condition_fails() {
    let topic = json!({"id": "worry", "character": "marta", "topic": "The locker", "lines": ["Shut."],
        "if": {"not": {"done": "open-the-locker"}}});
    let add = |file: &mut serde_json::Value| file["dialogues"].as_array_mut().unwrap().push(topic);
    let mut play = Ferry::new().edit("dialogues.json", add).start();
    let raise = json!({"do": "topic", "dialogue": "worry"});
    play.does(raise.clone());
    play.complete("open-the-locker", "boathouse");
    assert_eq!(play.cannot(raise), "This is not the time for that.");
    assert!(play.adventure().unwrap().topics("marta").all(|topic| topic.id != "worry"));
}

#[test]
fn a_quest_of_talk_search_and_evidence_is_done_in_order() {
    let ferry = Ferry::new().edit("quests.json", |json| {
        let quest = json["quests"][0].as_object_mut().unwrap();
        quest.retain(|key, _| key != "location" && key != "minigame");
        quest.insert("steps".into(), json!([
            {"summary": "Ask", "talk": "ondrej"},
            {"summary": "Look", "search": "boathouse", "reward": {"items": ["belfry-key", "hares-foot"]}},
            {"summary": "Show", "present": "belfry-key", "to": "marta"},
        ]));
    });
    let mut play = ferry.start();
    play.does(json!({"do": "accept", "quest": "open-the-locker"}));
    play.walk_to("boathouse");
    play.cannot(json!({"do": "search"}));
    play.walk_to("inn");
    play.does(json!({"do": "talk", "character": "ondrej"}));
    play.walk_to("boathouse");
    play.does(json!({"do": "search"}));
    play.walk_to("landing");
    for (item, status) in [("hares-foot", "active"), ("belfry-key", "done")] {
        play.does(json!({"do": "present", "item": item, "to": "marta"}));
        assert_eq!(play.state()["quests"]["open-the-locker"], status);
    }
}

#[test]
fn a_shop_sells_at_the_price_and_buys_at_half_and_a_consumable_is_used_up() {
    let ferry = Ferry::new()
        .edit("world.json", |json| json["gold"] = json!(25))
        .edit("characters.json", |json| json["characters"][0]["sells"] = json!(["tea"]))
        .edit("items.json", |json| {
            let tea = json!({"id": "tea", "name": "Tea", "description": ".", "price": 10, "consumable": true, "buffs": {"wits": 2}});
            json["items"].as_array_mut().unwrap().push(tea);
        });
    let mut play = ferry.start();
    play.does(json!({"do": "buy", "item": "tea"}));
    play.does(json!({"do": "buy", "item": "tea"}));
    assert_eq!(
        play.cannot(json!({"do": "buy", "item": "tea"})),
        "That takes 10 gold, and you have 5."
    );
    play.does(json!({"do": "sell", "item": "tea"}));
    assert_eq!(play.progress().gold, 10);
    play.does(json!({"do": "accept", "quest": "open-the-locker"}));
    play.walk_to("boathouse");
    play.does(json!({"do": "begin", "for": {"quest": "open-the-locker"}, "use": ["tea"]}));
    assert_eq!(play.round().unwrap().effects()[0].1, "attempts +2");
    assert!(play.progress().items.is_empty());
}

#[test]
fn a_save_outlives_edits_to_its_world() {
    let mut play = Ferry::new().start();
    play.complete("open-the-locker", "boathouse");
    play.walk_to("boathouse");
    let mut save = play.state();
    save["quests"]["long-gone"] = json!("done");
    save["later"] = json!("a field from a later release");
    // The key has a new id, and the boathouse is now behind a gate.
    let edited = Ferry::new()
        .replace("items.json", "belfry-key", "iron-key")
        .replace("quests.json", "belfry-key", "iron-key")
        .replace("navigations.json", "belfry-key", "iron-key")
        .replace(
            "navigations.json",
            r#""id": "boathouse","#,
            r#""id": "boathouse", "requires": {"done": "count-the-fares"},"#,
        );
    let resumed = Adventure::resume(edited.world(), serde_json::from_value(save).unwrap());
    let mut play = Play::from(resumed.unwrap());
    let state = play.state();
    assert_eq!(
        (&state["location"], &state["quests"]["long-gone"]),
        (&json!("landing"), &json!("done"))
    );
    assert_eq!(state["items"], json!({"belfry-key": 1, "iron-key": 1}));
    assert_eq!(state["later"], "a field from a later release");
    play.complete("ring-the-bell", "belfry");
}

#[test]
fn a_save_names_the_world_that_it_needs() {
    let other = Ferry::new().replace("world.json", r#""id": "ferry""#, r#""id": "other""#);
    let refusal =
        Adventure::resume(other.world(), Ferry::new().start().progress().clone()).unwrap_err();
    assert!(refusal.to_string().starts_with(r#"Ada was saved in the world "ferry""#), "{refusal}");
}

#[test]
fn trying_a_quest_opens_the_gates_before_it() {
    let mut play = Play::from(Adventure::trying(Ferry::new().world(), "ring-the-bell", 1).unwrap());
    assert_eq!(play.progress().location, "belfry");
    play.does(json!({"do": "begin", "for": {"quest": "ring-the-bell"}}));
    play.win();
    play.walk_to("landing");
}
