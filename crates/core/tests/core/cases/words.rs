use serde_json::{Value, json};
use vindication_core::games::Difficulty;

use super::case;
use crate::ferry::Ferry;

#[test]
fn a_broken_or_too_small_file_gets_one_located_error() {
    let faults = [
        ("/suspects", json!([]), "`suspects` must list at least 6, not 0"),
        ("/crimes", json!([]), "`crimes` must list at least 1, not 0"),
        ("/crimes/0/rooms", json!(["Hall"]), "`rooms` must list at least 7, not 1"),
        (
            "/crimes/0/rooms/2",
            json!("store"),
            "\"store\" is listed twice, so clues could mean either",
        ),
        ("/crimes/0/tellings/0/motives", json!([]), "`motives` must list at least 1, not 0"),
        ("/voice/alone", json!([]), "`alone` must list at least 1, not 0"),
        ("/voice/was/0", json!("{who} was in the {room}."), "this line must say {hour}"),
        (
            "/voice/alone/0",
            json!("Alone in the {room}."),
            "there is no {room} here; its blanks are {hour}",
        ),
    ];
    for (pointer, value, message) in faults {
        let ferry = Ferry::new()
            .edit("cases.json", |json| *json.pointer_mut(pointer).unwrap() = value.clone());
        let problems = ferry.check().problems;
        let [problem] = &problems[..] else { panic!("{pointer}: {problems:#?}") };
        assert_eq!(
            (&*problem.file, problem.code, &*problem.message),
            ("cases.json", "bad-cases", message)
        );
        let line = ferry.text("cases.json").lines().nth(problem.line - 1).unwrap().to_owned();
        assert!(line.contains(value.as_str().unwrap_or("[")), "{pointer}: {line}");
    }
}

#[test]
fn each_clue_names_the_people_room_and_hour_of_its_fact_and_no_others() {
    for seed in 0..16 {
        let json = case(Difficulty::Easy, seed).to_json();
        let list = |key: &str| json[key].as_array().unwrap();
        for clue in list("clues") {
            let (text, fact) = (clue["text"].as_str().unwrap(), &clue["fact"]);
            let words: Vec<_> = text.split(|letter: char| !letter.is_alphabetic()).collect();
            let says = |word: &Value| {
                words.iter().any(|own| own.to_lowercase() == word.as_str().unwrap().to_lowercase())
            };
            for suspect in list("suspects").iter().filter(|suspect| suspect["id"] != clue["by"]) {
                let is_in_fact = fact["who"] == suspect["id"] || fact["whom"] == suspect["id"];
                assert_eq!(says(&suspect["name"]), is_in_fact, "{clue}");
            }
            assert!(fact.get("room").is_none_or(says), "{clue}");
            assert!(
                fact["hour"].as_u64().is_none_or(|hour| says(&list("hour_names")[hour as usize])),
                "{clue}"
            );
            assert!(!text.contains('{') && text.starts_with(char::is_uppercase), "{clue}");
        }
    }
}
