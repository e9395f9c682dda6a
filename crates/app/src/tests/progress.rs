//! What brings a player back to the arcade: tables, medals, campaigns, runs and the gauntlet.

use serde_json::Value;
use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{Difficulty, GameKind, Round, Status};

use super::driver::Driver;
use super::memory::Memory;
use crate::Start;

/// The round of the latest recording, as far as that has been written.
pub fn round_in(driver: &Driver) -> Round {
    let stored = driver.memory.stored();
    let play = stored.recording(stored.recordings.len() - 1).run(|_, _| {}).unwrap();
    play.round().unwrap().clone()
}

/// The keys for a move of lockpick, prison or Forest Wars.
pub fn keys_for(action: &Value) -> String {
    match (action["guess"].as_str(), action["step"].as_str(), action["leap"].as_str()) {
        (Some(code), ..) => format!("{code} Enter"),
        (_, Some(way), _) => crate::ui::text::sentence(way),
        (.., Some(way)) => format!("f {}", crate::ui::text::sentence(way)),
        _ if action == "next" => "Enter".into(),
        _ => "Space".into(),
    }
}

/// Lets the careful bot press the keys until the round is over.
pub fn finish(driver: &mut Driver) -> &mut Driver {
    let mut bot = Bot::new(round_in(driver).kind(), Skill::Careful, 1);
    while let Some(round) = Some(round_in(driver)).filter(|it| it.status() == Status::Playing) {
        driver.keys(&keys_for(&bot.choose(&round).unwrap())).wait(300);
    }
    driver.wait(1000)
}

/// Steers to a score, and then into whatever is ahead.
pub fn play_snake(driver: &mut Driver, score: u32) {
    let mut bot = Bot::new(GameKind::Snake, Skill::Careful, 1);
    // Any turn writes the recording up to date, and one that goes straight on does nothing else.
    let mut heading = "Right".to_owned();
    while let Some(round) = Some(round_in(driver.keys(&heading))).filter(|it| it.score() < score) {
        assert_eq!(round.status(), Status::Playing);
        if let Some(way) = bot.choose(&round).and_then(|it| it["turn"].as_str().map(String::from)) {
            heading = crate::ui::text::sentence(&way);
        }
        driver.keys(&heading).wait(100);
    }
    driver.wait(8000);
}

fn as_left(memory: &Memory, game: GameKind) -> Driver {
    memory.open(Start::ArcadeAsLeft(Some(game)))
}

#[test]
fn a_win_earns_a_medal_and_a_row_that_opens_its_replay() {
    let mut driver = Memory::new().arcade(GameKind::Lockpick);
    finish(driver.keys("Enter")).sees("A new medal").sees("►1 Player");
    let score = round_in(&driver).score();
    driver.click("Other settings").click("1 Player").sees("Replay · Lockpick").keys("Esc");
    driver.click("Watch a top score").keys("Enter").sees("Replay · Lockpick").keys("Esc Esc Esc");
    driver.sees(&format!("Best {score} (Classic, normal)")).sees("×1").keys("Esc");
    driver.click("Replays").sees(&format!("won, {score}"));
}

#[test]
fn mode_and_difficulty_are_remembered_unless_one_is_asked_for() {
    let mut driver = as_left(&Memory::new(), GameKind::Lockpick);
    driver.keys("Down Right Down Right Home Enter").sees("Lockpick · hard");
    let memory = driver.close();
    as_left(&memory, GameKind::Lockpick).sees("◄ hard ►").sees("◄ Lock after lock ►");
    memory.open(Start::Arcade(Some(GameKind::Lockpick), Difficulty::Normal)).sees("◄ normal ►");
}

#[test]
fn a_run_goes_from_lock_to_lock_and_speaks_of_no_win() {
    let mut driver = Memory::new().arcade(GameKind::Lockpick);
    assert!(!driver.keys("Down Down Right Home Enter").sees("Stage 1").shows("fine win"));
    let cleared = round_in(finish(&mut driver)).run().unwrap().cleared;
    assert!(cleared > 2);
    driver.sees(&format!("{cleared} cleared")).sees("►1 Player");
}

#[test]
fn a_campaign_goes_on_with_next_and_keeps_its_stars() {
    let mut driver = as_left(&Memory::new(), GameKind::Prison);
    driver.sees("0 of 12 cleared").keys("Enter Enter").sees("1. The Open Cell");
    finish(&mut driver).sees("★★★").click("Next").sees("2. The Turnkey's Round");
    finish(driver.keys("Space z")).sees("★··");
    let mut driver = as_left(&driver.close(), GameKind::Prison);
    driver.sees("2 of 12 cleared, ★ 4 of 36").keys("Enter").sees("Round the Well");
    driver.keys("Up Up").sees("Record 1500");
    as_left(&Memory::new(), GameKind::Combat).keys("Enter Down Enter").sees("Clear the one before");
}

#[test]
fn undo_a_known_board_and_a_typed_seed_each_give_up_the_table() {
    let mut driver = Memory::new().arcade(GameKind::Lockpick);
    driver.keys("Enter 0000 Enter").sees("Attempts left: 7").keys("z").sees("Attempts left: 8");
    let first = round_in(finish(driver.sees("Unranked")));
    let text = driver.text();
    let seed: String =
        text.split("Seed ").nth(1).unwrap().chars().take_while(char::is_ascii_digit).collect();
    assert_eq!(round_in(finish(driver.click("Same board again"))), first);
    driver.click("Other settings").click("Type a seed").keys("x Enter").sees("whole number");
    driver.keys("Backspace").paste(&seed).keys("Enter");
    assert_eq!(round_in(finish(&mut driver)), first);
    driver.click("Other settings").sees("1 N/A");
}

#[test]
fn giving_up_shows_the_solution_in_the_arcade_and_not_in_the_story() {
    let mut driver = Memory::new().arcade(GameKind::Lockpick);
    driver.keys("Enter Esc").click("Give up").wait(1000).sees("The solution").sees("2 2 2 2");
    driver.keys("Enter").sees("Play again");
    let mut driver = Memory::new().ferry("Ada");
    driver.reach_the_lock().keys("1 2 3 Enter z").sees("Attempts left: 9").keys("Esc");
    assert!(!driver.click("Give up").wait(1000).shows("solution"));
}

#[test]
fn the_result_leaves_the_fatal_keg_in_view_and_the_step_can_be_undone() {
    for row in [0, 15] {
        let mut driver = Memory::new().arcade(GameKind::Minesweeper);
        driver.keys("Enter Space").keys(&["Up"; 16].join(" ")).keys(&["Left"; 16].join(" "));
        (0..row).for_each(|_| _ = driver.keys("Down"));
        for _ in 0..16 {
            if round_in(&driver).status() == Status::Playing {
                driver.keys("Space Right");
            }
        }
        driver.wait(1500).sees("Play again").sees("**").keys("z").sees("Unranked");
        assert!(!driver.shows("**"));
    }
}

#[test]
fn a_custom_board_takes_its_mines_down_with_it() {
    let mut driver = Memory::new().arcade(GameKind::Minesweeper);
    let less = ["Left"; 12].join(" ");
    driver.keys(&format!("Down Down Right Down {less} Down {less}")).sees("◄ 6 ►");
    driver.click("Play").sees("Flags left");
}

#[test]
fn a_best_round_is_raced_as_a_ghost_from_the_briefing_or_the_viewer() {
    let mut driver = Memory::new().arcade(GameKind::Snake);
    play_snake(driver.keys("Enter"), 20);
    let best = round_in(&driver).score();
    driver.click("Other settings").click("Race your best").keys("Up").wait(500);
    driver.sees(&format!("of {best}: you are")).sees("░░").wait(9000).sees("The ghost made");
    let mut viewer = driver.close().replay(0);
    viewer.keys("g").wait(1500).sees("Ghost 0 of");
    let scores = viewer.memory.stored().scores.clone();
    assert_eq!(scores.table(GameKind::Snake, "pillars", Difficulty::Normal).len(), 1);
}

#[test]
fn the_gauntlet_is_the_same_for_all_is_played_once_and_ends_in_a_line_to_copy() {
    let boards = [1, 2].map(|seed| {
        let start = Start::Arcade(None, Difficulty::Hard);
        let mut driver = Memory::new().open_with(start, |it| it.seeds = Box::new(move || seed));
        let board = round_in(driver.click("Daily gauntlet").keys("Enter").sees("Gauntlet 1 of 5"));
        let mut driver = driver.close().arcade(None);
        driver.click("Daily gauntlet");
        for nth in 2..=5 {
            driver.keys("Enter").sees(&format!("Gauntlet {nth} of 5")).keys("Esc");
            assert!(!driver.click("Give up").wait(1000).shows("solution"));
            driver.click("Continue");
        }
        driver.click("Copy the result").sees("gauntlet 2027-01-01: ----- 0/15, streak 1");
        board
    });
    assert_eq!(boards[0], boards[1]);
}
