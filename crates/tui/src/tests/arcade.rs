use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use vindication_core::games::{GameKind, Pace};

use super::driver::{Driver, Folder};

/// Presses Enter until the game is in play.
pub fn in_play(game: GameKind, options: &[&str]) -> Driver {
    let mut driver =
        Folder::new().run(&[&["arcade", game.name(), "--difficulty", "easy"], options].concat());
    for _ in 0..3 {
        if driver.app.context.recording.is_none() {
            driver.keys("Enter");
        }
    }
    assert!(driver.app.context.recording.is_some(), "{game} has not begun:\n{}", driver.text());
    driver
}

#[test]
fn a_game_in_real_time_pauses_and_stands_still() {
    for &game in GameKind::ALL.iter().filter(|game| game.pace() == Pace::RealTime) {
        let mut driver = in_play(game, &[]);
        driver.wait(1500).keys("p").sees("Paused").wait(500);
        let paused = driver.text();
        assert_eq!(driver.app.deadline(), None);
        driver.resize(79, 24);
        driver.sees("79x24").sees("80x24").keys("r").resize(80, 24);
        assert_eq!(driver.text(), paused);
        assert!(!driver.keys("r").shows("Paused"));
        driver.event(Event::FocusLost);
        driver.sees("Paused");
    }
}

#[test]
fn a_score_is_kept_with_its_name_and_its_recording() {
    let mut driver = Folder::new().run(&["arcade", "snake"]);
    driver.sees("5 N/A").click("Name").keys("Ada Enter").click("► Name").keys("Esc").click("Play");
    driver.wait(20_000).sees("►1 Ada").click("Other settings").sees("1 Ada").sees("2 N/A");
    let row = driver.settle().json("scores.json")["tables"]["snake/open/normal"][0].take();
    assert_eq!(row["name"], "Ada");
    assert!(driver.close()[0].ends_with(row["replay"].as_str().unwrap()));
}

#[test]
fn a_release_is_no_second_press_and_caps_lock_and_cyrillic_change_nothing() {
    let mut driver = Folder::new().run(&["arcade"]);
    driver.keys("Down").event(Event::Key(KeyEvent::new_with_kind(
        KeyCode::Down,
        KeyModifiers::NONE,
        KeyEventKind::Release,
    )));
    driver
        .sees("► Memory")
        .keys("S")
        .sees("► Prison")
        .keys("ы")
        .sees("► Lockpick")
        .keys("Ц")
        .sees("► Prison");
}

#[test]
fn every_briefing_fits_the_least_window() {
    for entry in GameKind::ALL.iter().map(|game| game.entry()) {
        let own = entry.modes.iter().filter_map(|mode| mode.briefing.as_ref());
        for line in own.chain([&entry.briefing]).flatten() {
            assert!(crate::ui::text::width(line) <= 76, "{line}");
        }
    }
}

#[test]
fn help_in_real_time_pauses_and_lists_the_keys_of_the_game() {
    let mut driver = in_play(GameKind::Invaders, &[]);
    driver.wait(1500).keys("?").sees("Space ↑ W    fire").keys("Esc Space").sees("Paused");
}

#[test]
fn two_players_are_offered_no_difficulty() {
    let mut driver = Folder::new().run(&["arcade", "forest-wars"]);
    driver.sees("Difficulty").keys("Down Down Right").sees("► Mode").sees("Two players");
    assert!(!driver.shows("Difficulty"));
    driver.keys("Up Enter").sees("Forest Wars · two players");
}

#[test]
fn a_story_briefing_offers_change_only_with_a_dial() {
    let mut driver = Folder::new().ferry("Ada");
    driver.reach_the_lock().keys("Esc Down Enter").wait(1000).click("Change items");
    assert!(!driver.sees("how to play").shows("←→ change"));
    driver.keys("Enter Esc Down Enter").wait(1000).click("An easier try").sees("←→ change");
}

#[test]
fn previews_show_whole_boards_and_no_pieces_of_panes() {
    let mut driver = Folder::new().run(&["arcade"]);
    for game in GameKind::ALL {
        let text = driver.text();
        assert_eq!(text.matches('╭').count(), text.matches('╮').count(), "{game}:\n{text}");
        if *game == GameKind::Snake {
            assert!(text.contains(&"┬─┴─".repeat(15)), "{text}");
        }
        driver.keys("Down");
    }
}
