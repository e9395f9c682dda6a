//! `vindication test`, and `replay --shrink`.

use serde_json::{Value, json};

use crate::command_line::examples;
use crate::session::Home;
use crate::sharing::EXAMPLE;

const SCRIPT: &str = r#"{"format": 1, "seed": 7}
{"do": "walk", "place": "inn"}
{"do": "talk", "character": "ondrej"}
{"do": "talk", "character": "ondrej"}
{"expect": {"said": "Beds are dry"}}
"#;

#[test]
fn tests_are_found_run_and_reported() {
    let home = Home::new();
    home.answers(&["test", "ferry"], 1, "No test was found");
    home.answers(&["test", "absent"], 1, "absent cannot be read");
    std::fs::create_dir_all(home.path("ferry/tests/inn")).unwrap();
    home.write("ferry/tests/inn/dry.jsonl", SCRIPT);
    home.answers(
        &["test", "ferry"],
        0,
        "test ferry/tests/inn/dry.jsonl ... ok\n\ntest result: ok. 1 passed; 0 failed",
    );
    home.answers(
        &["test", "ferry", "--coverage"],
        0,
        "quests: 0 of 3 reached\n    quests.json:5: open-the-locker",
    );
    home.answers(&["test", "ferry", "--require", "quests"], 1, "all are required");

    home.write("wet.jsonl", &SCRIPT.replace("dry", "wet"));
    let arguments = ["test", "ferry/tests", "wet.jsonl", "--world", "ferry", "--json"];
    home.answers(
        &arguments[..5],
        1,
        "---- wet.jsonl ----\nline 5: expected \"Beds are wet\" to be said",
    );
    let (status, printed) = home.says(&arguments);
    let results: Value = serde_json::from_str(&printed).unwrap();
    let found = json!([
        status,
        results["ok"],
        results["passed"],
        results["failed"],
        results["tests"][1]["line"]
    ]);
    assert_eq!(found, json!([1, false, 1, 1, 5]));
}

#[test]
fn a_failing_script_is_shrunk_and_a_passing_one_is_not() {
    let home = Home::new();
    let shrink = ["replay", "long.jsonl", "--world", "ferry", "--shrink", "short.jsonl"];
    home.write("long.jsonl", SCRIPT);
    home.answers(&shrink, 1, "nothing to shrink");
    home.write("long.jsonl", &SCRIPT.replace("dry", "wet"));
    home.answers(&shrink, 0, "4 lines");
    home.answers(&["test", "short.jsonl", "--world", "ferry"], 1, "Beds are wet");
}

#[test]
fn random_play_tells_the_purse_at_each_quest() {
    Home::new().answers(
        &["test", "--random", "2", "--world", "ferry"],
        0,
        "ring-the-bell          2",
    );
}

#[test]
fn the_example_add_on_passes_its_test() {
    Home::new().answers(&["test", EXAMPLE, "--require", "quests"], 0, "quests: 1 of 1 reached");
}

#[test]
fn the_manuals_test_passes() {
    let home = Home::new();
    home.write("ferry/locker.jsonl", &examples("testing")[0]);
    home.answers(&["test", "ferry"], 0, "1 passed");
}

#[test]
fn the_manuals_add_on_is_built_by_hand_tested_packed_and_installed() {
    let home = Home::new();
    home.answers(&["new", "bakery", "--add-on"], 0, "");
    std::fs::copy(format!("{EXAMPLE}/art/bakehouse.png"), home.path("bakery/bakehouse.png"))
        .unwrap();
    let names = [
        "world.json",
        "navigations.json",
        "characters.json",
        "dialogues.json",
        "casebook.json",
        "quests.json",
        "loaves.jsonl",
    ];
    for (name, text) in names.iter().zip(examples("add-ons")) {
        home.write(&format!("bakery/{name}"), &text);
    }
    home.answers(&["test", "bakery", "--require", "quests"], 0, "1 passed");
    home.answers(&["pack", "bakery", "bakery.zip"], 0, "sound");
    home.answers(&["install", "bakery.zip"], 0, "under New game");
}
