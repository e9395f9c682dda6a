use std::process::Output;

use serde_json::{Value, json};

use crate::session::Home;

fn printed(output: &Output) -> (Option<i32>, Value) {
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

/// The contents of each fenced block of JSON on a page of the manual.
pub fn examples(page: &str) -> Vec<String> {
    let path = format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    text.split("```json\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

#[test]
fn no_terminal_is_a_fault_and_wrong_usage_is_another() {
    let home = Home::new();
    let redirected = home.run(&[]);
    assert_eq!((redirected.status.code(), redirected.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&redirected.stderr).contains("needs a terminal"));
    assert_eq!(home.run(&["arcade", "chess"]).status.code(), Some(2));
    assert_eq!(home.run(&["new", "ferry"]).status.code(), Some(1));
}

#[test]
fn the_campaign_is_sound_with_its_art_and_music() {
    let (status, report) = printed(&Home::new().run(&["check", "--json"]));
    assert_eq!((status, &report["problems"]), (Some(0), &json!([])));
}

#[test]
fn walkthroughs_are_written_and_replay() {
    let home = Home::new();
    let (status, report) =
        printed(&home.run(&["check", "ferry", "--json", "--walkthroughs", "out"]));
    assert_eq!((status, &report["counts"]["locations"]), (Some(0), &json!(5)));
    for ending in ["honest-crossing", "paid-crossing"] {
        let (status, verdict) =
            printed(&home.run(&["replay", &format!("out/{ending}.jsonl"), "--headless"]));
        assert_eq!((status, &verdict["state"]["endings"]), (Some(0), &json!([ending])));
    }
}

#[test]
fn the_manual_s_script_runs_is_pinned_and_fails_where_it_is_wrong() {
    let (home, script) = (Home::new(), examples("recordings").remove(0));
    std::fs::write(home.path("script.jsonl"), &script).unwrap();
    let (status, verdict) =
        printed(&home.run(&["replay", "script.jsonl", "--record", "pinned.jsonl"]));
    assert_eq!((status, &verdict["commands"]), (Some(0), &json!(3)));
    assert_eq!(printed(&home.run(&["replay", "pinned.jsonl", "--headless"])).1, verdict);
    std::fs::write(home.path("script.jsonl"), script.replace("lost", "won")).unwrap();
    let failure = json!({"ok": false, "line": 5, "error": "expected \"outcome\" to be \"won\", found \"lost\""});
    assert_eq!(printed(&home.run(&["replay", "script.jsonl", "--headless"])), (Some(1), failure));
}

#[test]
fn the_tutorial_works_to_the_letter() {
    let home = Home::new();
    let edit = |file: &str, old: &str, new: &str| {
        let path = home.path(&format!("ferry/{file}.json"));
        std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replacen(old, new, 1))
            .unwrap();
    };
    let [place, person, quest] = examples("making-worlds").try_into().unwrap();
    edit("navigations", r#"{ "id": "inn""#, &format!(r#"{place}{{ "id": "inn""#));
    edit("characters", "\"characters\": [", &format!("\"characters\": [{person}"));
    edit("quests", "\"quests\": [", &format!("\"quests\": [{quest}"));
    let report = String::from_utf8(home.run(&["check", "ferry"]).stdout).unwrap();
    for words in [
        r#"error[unknown-id]: no character "verra"; did you mean "vera"?"#,
        "quests.json:6:12",
        r#""giver": "verra","#,
        "^^^^^^^",
    ] {
        assert!(report.contains(words), "no {words} in:\n{report}");
    }
    edit("quests", "verra", "vera");
    assert!(home.run(&["check", "ferry"]).status.success());
    let mut game = home.open(&["play", "--world", "ferry", "--quest", "the-password"]);
    game.sees("Play: The Password")
        .keys("\r")
        .sees("how to play")
        .keys("\r")
        .sees("It is in the sacks.");
    game.keys("barley")
        .sees("Continue")
        .keys("\r")
        .sees("Inventory")
        .keys("g")
        .sees("much imagination");
    edit("characters", "Mind the sacks.", "Mind the cat.");
    game.keys("\x1b[15~")
        .sees("reloaded")
        .keys("\r\r")
        .sees("Mind the cat.")
        .keys("\x03")
        .exit_status();
    assert!(!home.path("saves").exists());
}

#[test]
fn output_that_cannot_be_written_is_a_fault() {
    let home = Home::new();
    home.write("script.jsonl", r#"{"format": 1, "seed": 7, "game": "snake"}"#);
    let commands: [&[&str]; 4] = [
        &["check", "ferry", "--json"],
        &["check", "ferry"],
        &["replay", "script.jsonl", "--headless"],
        &["new", "other"],
    ];
    // Only Linux has a file that is always full.
    for arguments in commands.iter().filter(|_| cfg!(target_os = "linux")) {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = home.command(arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("Could not write the output"));
    }
}

#[test]
fn nothing_from_a_file_reaches_the_terminal_as_a_control() {
    let (home, odd) = (Home::new(), "a\u{9b}2J\u{202e}b");
    let start = json!({"format": 1, "player": odd, "world": "vindication", "location": "cell", "quests": {}, "endings": []});
    home.write("script.jsonl", &json!({"format": 1, "seed": 7, "start": start}).to_string());
    let output = home.run(&["replay", "script.jsonl", "--headless"]);
    assert_eq!(printed(&output).1["state"]["player"], odd);
    home.write("ferry/items.json", &json!({"items": [], odd: 1}).to_string());
    let checks = [&["check", "ferry", "--json"][..], &["check", "ferry"]].map(|it| home.run(it));
    for output in checks.into_iter().chain([output]) {
        assert!(!String::from_utf8_lossy(&output.stdout).contains(['\u{9b}', '\u{202e}']));
    }
}

#[test]
fn damaged_or_outlying_media_and_a_missing_recording_are_named() {
    let home = Home::new();
    let silent = b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\0\0\0\0\0\0\0\0\x02\0\x10\0data\x04\0\0\0\0\0\0\0";
    std::fs::write(home.path("ferry/hum.wav"), silent).unwrap();
    let media = r#""id": "inn", "music": "hum.wav", "scene": "../outside.txt""#;
    home.write(
        "ferry/navigations.json",
        &home.read("ferry/navigations.json").replace(r#""id": "inn""#, media),
    );
    let output = home.run(&["check", "ferry"]);
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        report.contains("its header is damaged") && report.contains("leaves the world's folder"),
        "{report}"
    );
    assert_eq!((output.status.code(), output.stderr.len()), (Some(1), 0));
    assert_eq!(
        home.run(&["replay", "absent.jsonl"]).stderr,
        b"absent.jsonl: there is no such file\n"
    );
}

#[test]
fn a_case_is_printed_alike_by_its_seed_and_by_its_code() {
    let home = Home::new();
    let (status, case) =
        printed(&home.run(&["case", "--seed", "7", "--difficulty", "easy", "--json"]));
    assert_eq!((status, case["suspects"].as_array().unwrap().len()), (Some(0), 4));
    let code = case["code"].as_str().unwrap().to_lowercase();
    assert_eq!(printed(&home.run(&["case", &code, "--json"])).1, case);
    assert_eq!(home.run(&["case", "E1-77", "--json"]).status.code(), Some(2));
    assert_eq!(home.run(&["case", "--daily", "--seed", "7", "--json"]).status.code(), Some(2));
}
