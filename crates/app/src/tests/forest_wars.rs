use serde_json::{Value, json};
use vindication_core::games::forest_wars::ForestWars;
use vindication_core::games::{GameKind, Seat};
use vindication_core::replay::Recording;

use super::driver::Driver;
use super::memory::Memory;
use super::progress::{finish, round_in};
use crate::Start;

/// A game against easy, taken over in a forest that is all rock but for these rows.
fn in_forest(rows: &[&str], uses: Value) -> Driver {
    let row = |y: usize| format!("{:#<29}", rows.get(y).unwrap_or(&""));
    let terrain: Vec<String> = (0..14).map(row).collect();
    let site = |mark| (0..14).find_map(|y| Some(terrain[y].find(mark)? * 14 + y));
    let planters = [
        json!({"site": site('1'), "lives": 1, "uses": uses}),
        json!({"site": site('2'), "lives": 1, "uses": {}}),
    ];
    let from = json!({"terrain": terrain, "stack": [[], []], "planters": planters});
    let setup = json!({"from": from, "lives": 1, "level": "easy"});
    let header = json!({"format": 1, "seed": 1, "game": "forest-wars", "setup": setup});
    let recording = Recording::parse(&header.to_string(), None).unwrap();
    let mut driver = Memory::new().open(Start::Replay(Box::new(recording), None));
    driver.keys("t");
    driver
}

fn trees(driver: &Driver) -> usize {
    round_in(driver).view::<ForestWars>().unwrap().stack.height(Seat::One)
}

const CORRIDOR: &str = "2............................";

#[test]
fn one_key_fills_all_that_can_be_filled_and_stops_short_of_a_dead_end() {
    let mut driver =
        in_forest(&["1....", ".....", ".....", ".....", "", CORRIDOR], json!({"waits": 1}));
    driver.sees("Walled apart").sees("Ground").keys("Space").sees("Dead end! E wait");
    assert_eq!(trees(&driver), 18);
    let mut driver = in_forest(&["1....", ".....", ".....", ".....", "", CORRIDOR], json!({}));
    assert_eq!(trees(driver.keys("Space")), 19);
    let mut driver = in_forest(&["1....", CORRIDOR], json!({}));
    assert_eq!(trees(driver.keys("Space").sees("walled apart")), 0);
}

#[test]
fn a_run_follows_a_passage_to_the_next_choice() {
    let mut driver = in_forest(&["1...", "###.", "##...", "", CORRIDOR], json!({}));
    assert_eq!(trees(driver.keys("r")), 5);
}

#[test]
fn a_fatal_step_is_taken_only_when_asked_for_again_and_not_by_a_held_key() {
    let mut driver = in_forest(&["1.", "", CORRIDOR], json!({"waits": 2}));
    assert_eq!(trees(driver.keys("d d d").sees("Dead end!")), 0);
    assert_eq!(trees(driver.wait(400).keys("d")), 1);
}

#[test]
fn the_review_finds_the_losing_move_and_plays_on_from_it() {
    let mut driver = in_forest(&["..1..........", "", "2......"], json!({}));
    driver.keys("a a").wait(1000).click("Review the game");
    driver.sees("move 0 of").sees("This lost it").sees("Better: a step right");
    driver.keys("Right").sees("The computer played").keys("Tab Enter").sees("practice");
    driver.keys("d Space").wait(1000).sees("win");
}

#[test]
fn hints_take_back_and_territory_are_there_against_the_computer() {
    let mut driver = Memory::new().arcade(GameKind::ForestWars);
    driver.keys("Enter").sees("Q axe").sees("Tab hint").sees("Ground");
    assert!(!driver.keys("t").shows("Ground") && !driver.shows("Unranked"));
    assert!(driver.memory.stored().settings.hides_territory);
    driver.keys("Tab").sees("The master would play").sees("!!").sees("Unranked");
    let before = round_in(&driver);
    assert_eq!(round_in(driver.keys("e z")), before);
    let help = driver.keys("?").text();
    assert!(!help.contains("player 2") && !help.contains('…'), "{help}");
}

#[test]
fn a_match_is_tallied_and_the_first_move_alternates() {
    let mut driver = Memory::new().arcade(GameKind::ForestWars);
    driver.keys("Down Down Right").click("Play").sees("Player 1 to move").keys("Esc");
    driver.click("Give up").wait(1000).sees("Match 0–1").click("Play again");
    let help = driver.sees("match 0–1").sees("Player 2 to move").keys("?").text();
    assert!(help.contains("player 2") && !help.contains('…'), "{help}");
}

#[test]
fn changed_rules_are_played_and_keep_no_scores() {
    let mut driver = Memory::new().arcade(GameKind::ForestWars);
    driver.click("Map, lives").keys("Right Down Right").sees("The Ford").keys("Esc");
    driver.sees("Only the usual rules").keys("Enter").sees("● ● ●").sees("~~");
}

#[test]
fn a_puzzle_is_solved_and_the_ladder_opens_rung_by_rung() {
    let mut driver = Memory::new().arcade(GameKind::ForestWars);
    driver
        .keys("Down Down Left")
        .sees("0 of 64")
        .click("Play")
        .keys("Enter")
        .sees("within 2 moves");
    finish(&mut driver).sees("Solved").click("Next").sees("2. Close him in");
    let mut driver = Memory::new().arcade(GameKind::ForestWars);
    driver.keys("Down Down Left Left").click("Play").sees("locked").keys("Enter").sees("Kuba");
}
