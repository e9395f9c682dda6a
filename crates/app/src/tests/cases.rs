//! Generated cases, played through their screens.

use serde_json::Value;
use vindication_core::cases::{Code, Fact, Investigation};
use vindication_core::games::Difficulty;

use super::driver::{Driver, LEFT_BUTTON, RIGHT_BUTTON, WHEEL_DOWN};
use super::memory::Memory;
use crate::Start;

fn begin(memory: &Memory, difficulty: Difficulty, seed: u64) -> Driver {
    memory.open(Start::Case(Some(Code::new(difficulty, seed)), difficulty))
}

/// The case as the host has stored it.
fn stored(driver: &Driver) -> Investigation {
    driver.memory.stored().cases.open("vindication").next().unwrap().clone()
}

fn name_of(case: &Value, list: &str, part: &str) -> String {
    let found = case[list].as_array().unwrap().iter().find(|it| it["id"] == case["answer"][part]);
    found.unwrap()["name"].as_str().unwrap().to_owned()
}

/// What the three dials of the accusation must read.
fn answer_to(investigation: &Investigation) -> [String; 3] {
    let case = investigation.case().to_json();
    let hour = &case["hour_names"][case["answer"]["hour"].as_u64().unwrap() as usize];
    [
        name_of(&case, "suspects", "culprit"),
        hour.as_str().unwrap().into(),
        name_of(&case, "means", "means"),
    ]
    .map(|name| format!("◄ {name} ►"))
}

fn contradiction(driver: &Driver) -> [usize; 2] {
    serde_json::from_value(stored(driver).case().to_json()["contradiction"].clone()).unwrap()
}

/// Presses a key until these words show.
fn press_until(driver: &mut Driver, key: &str, words: &str) {
    for _ in 0..40 {
        if !driver.shows(words) {
            driver.keys(key);
        }
    }
    driver.sees(words);
}

#[test]
fn a_case_is_solved_by_keys_alone_and_its_recording_replays() {
    let memory = Memory::new();
    let mut driver = begin(&memory, Difficulty::Easy, 1);
    driver.sees("only the culprit may lie. Catch the lie to be told more.");
    press_until(&mut driver, "Enter", "All clues");
    driver.sees("Two statements cannot both be true");
    for clue in contradiction(&driver) {
        let number = stored(&driver).found().iter().position(|&at| at == clue).unwrap() + 1;
        press_until(&mut driver, "Down", &format!("►{number:>2} "));
        driver.keys("Enter");
    }
    driver.sees("One of them is lying");
    press_until(&mut driver, "Enter", "All clues");
    assert_eq!(stored(&driver).found().len(), 15);
    driver.keys("x");
    for dial in answer_to(&stored(&driver)) {
        press_until(&mut driver, "Right", &dial);
        driver.keys("Down");
    }
    driver.keys("Enter").sees("Solved: ");
    press_until(&mut driver, "Enter", "The chain of reasoning");
    press_until(&mut driver, "Enter", "Solved: 10 of 10, merit +10");
    driver.keys("Down Enter");
    assert!(String::from_utf8_lossy(&driver.sent).contains("\x1b]52;c;Q2FzZSBFMS0"), "Case E1-");
    driver.keys("Down Enter").sees("Asker of Questions").sees("Solved 1");
    let memory = driver.close();
    memory.replay(0).keys("End PageDown").wait(3000).sees("Solved: 10 of 10");
}

#[test]
fn a_case_is_solved_by_mouse_alone() {
    let memory = Memory::new();
    let mut driver = memory.title();
    driver.click("Cases").click("A new case").click("Traces are true");
    driver.click("Search the");
    for suspect in &stored(&driver).case().suspects {
        driver.click_spot("room", suspect.room).click(&format!("Question {}", suspect.name));
    }
    driver.click("Open the notebook");
    driver.click_spot("square", 11).click_spot("room", 2);
    let room = driver.area_of("room", 3);
    driver.mouse(RIGHT_BUTTON, room.x, room.y);
    let square = stored(&driver).notes().squares[0][0];
    assert_eq!((square.here, Vec::from_iter(square.not_here.iter())), (Some(2), vec![3]));
    driver.click("undo");
    assert!(stored(&driver).notes().squares[0][0].not_here.is_empty());
    driver.click_spot("tab", 2);
    for clue in contradiction(&driver) {
        let number = stored(&driver).found().iter().position(|&at| at == clue).unwrap() + 1;
        driver.bytes(&"\x1b[<64;5;15M".repeat(20));
        for _ in 0..20 {
            if !driver.shows(&format!("►{number:>2} ")) {
                driver.mouse(WHEEL_DOWN, 5, 15);
            }
        }
        driver.click_spot("clue", clue);
    }
    driver.click("A contradiction!").click("Accuse someone");
    for (row, dial) in answer_to(&stored(&driver)).iter().enumerate() {
        for _ in 0..5 {
            if !driver.shows(dial) {
                let more = driver.area_of("more", row);
                driver.mouse(LEFT_BUTTON, more.right() - 1, more.y);
            }
        }
    }
    driver.click("Make this accusation").sees("Solved: ");
}

#[test]
fn a_case_is_stored_at_every_move_and_todays_is_the_same_for_everyone() {
    let memory = Memory::new();
    let mut driver = memory.title();
    driver.click("Cases").click("Today's case").keys("Enter 2 Tab Tab 3");
    let (room, title) =
        (stored(&driver).case().rooms[2].clone(), stored(&driver).case().title.clone());
    // No chance to store anything more, as in a crash.
    drop(driver);
    let mut driver = memory.title();
    driver.click("Cases").sees("open").click("Today's case").keys("Enter Tab Tab");
    driver.sees(&format!(" {room}")).keys("u");
    assert_eq!(stored(&driver).notes().squares[0][0].here, None);
    Memory::new().title().click("Cases").click("Today's case").sees(&title);
}

#[test]
fn an_accusation_that_a_found_trace_rules_out_is_pointed_out() {
    let memory = Memory::new();
    let rules_out_an_hour = |driver: &Driver| {
        let clues = stored(driver).case().puzzle.clues.clone();
        let is_narrow = |fact| matches!(fact, Fact::Between { from, to } if from > 1 || to < 3);
        stored(driver).found().iter().any(|&at| is_narrow(clues[at].fact))
    };
    let swept = |seed| {
        let mut driver = begin(&memory, Difficulty::Easy, seed);
        press_until(&mut driver, "Enter", "All clues");
        driver
    };
    let mut driver = (1..30).map(swept).find(rules_out_an_hour).unwrap();
    driver.keys("x Down");
    press_until(&mut driver, "Right", "rules out that hour");
    assert!((0..4).all(|_| !driver.keys("Right").shows("◄ eight ►")));
}

#[test]
fn a_friends_code_opens_their_case_and_a_slip_in_it_is_pointed_out() {
    let mut driver = Memory::new().title();
    driver.click("Cases").click("A friend's code").keys("e1-1jb9 Enter").sees("has a slip in it");
    driver.keys("Backspace 8 Enter").sees("E1-1JB8 · 10 points");
}

#[test]
fn all_that_is_said_and_every_opening_fits_the_least_window() {
    let last_words = |text: &str| text.split(' ').next_back().unwrap().to_owned();
    let memory = Memory::new();
    for seed in 0..32 {
        let difficulty = if seed % 16 == 0 { Difficulty::Hard } else { Difficulty::Easy };
        let mut driver = begin(&memory, difficulty, seed);
        let opening = driver.text();
        driver.keys("Enter 1 2");
        let case = stored(&driver).case().clone();
        assert!(opening.contains(&last_words(&case.opening)), "{opening}");
        assert!(case.traits.iter().all(|each| opening.contains(&each.name)), "{opening}");
        for suspect in case.suspects.iter().filter(|_| seed % 8 == 0) {
            driver.keys(&format!("{} Enter", suspect.room + 1));
            for remark in stored(&driver).latest() {
                driver.sees(&last_words(&remark.text));
            }
        }
    }
}

#[test]
fn a_case_in_the_adventure_is_in_the_save_and_pays_when_it_is_closed() {
    let memory = Memory::new();
    let mut driver = memory.ferry("Ada");
    press_until(&mut driver, "Tab", "small crimes");
    driver.click("Cases").click("Take a case").sees("The Spare Rope").keys("Enter Enter");
    drop(driver);
    let saved: Investigation =
        serde_json::from_value(memory.save("Ada")["cases"]["current"].clone()).unwrap();
    let mut driver = memory.ferry("Ada");
    press_until(&mut driver, "Tab", "The Spare Rope");
    driver.click("Cases").keys("x");
    for dial in answer_to(&saved) {
        press_until(&mut driver, "Right", &dial);
        driver.keys("Down");
    }
    driver.keys("Enter Esc").sees("Solved: 10 of 10").click("Report ").sees("Solved 1 · gold 2");
    driver.keys("Esc").sees("small crimes");
    let memory = driver.close();
    assert_eq!(memory.save("Ada")["cases"]["merit"], 10);
    let recordings = memory.stored().recordings.len();
    let replayed = memory.stored().recording(recordings - 1).run(|_, _| {}).unwrap();
    assert_eq!(replayed.state(), memory.save("Ada"));
}
