use vindication_core::games::{Difficulty, GameKind, Pace};

use super::driver::Driver;
use super::memory::Memory;
use crate::Start;

/// Presses Enter until the game is in play.
pub fn in_play(game: GameKind) -> Driver {
    let mut driver = Memory::new().open(Start::Arcade(Some(game), Difficulty::Easy));
    for _ in 0..3 {
        if driver.recordings.is_empty() {
            driver.keys("Enter");
        }
    }
    assert!(!driver.recordings.is_empty(), "{game} has not begun:\n{}", driver.text());
    driver
}

#[test]
fn a_game_in_real_time_pauses_and_stands_still() {
    for &game in GameKind::ALL.iter().filter(|game| game.pace() == Pace::RealTime) {
        let mut driver = in_play(game);
        driver.wait(1500).keys("p").sees("Paused").wait(500);
        let paused = driver.text();
        assert_eq!(driver.app.deadline(), None);
        driver.resize(79, 24);
        driver.sees("79x24").sees("80x24").keys("r").resize(80, 24);
        assert_eq!(driver.text(), paused);
        assert!(!driver.keys("r").shows("Paused"));
        driver.bytes("\x1b[O");
        driver.sees("Paused");
    }
}

#[test]
fn a_score_is_kept_with_its_name_and_its_recording() {
    let mut driver = Memory::new().arcade(GameKind::Snake);
    driver.sees("5 N/A").click("Name").keys("Ada Enter").click("► Name").keys("Esc").click("Play");
    driver.wait(20_000).sees("Score: 0").sees("1 N/A").click("Play again");
    super::progress::play_snake(&mut driver, 20);
    driver.sees("►1 Ada").click("Other settings").sees("1 Ada").sees("2 N/A");
    let (memory, entry) = (driver.close(), GameKind::Snake.entry());
    let mode = &entry.modes[entry.default_mode(Difficulty::Normal)];
    let row =
        memory.stored().scores.table(GameKind::Snake, &mode.id, Difficulty::Normal)[0].clone();
    assert_eq!((&*row.name, row.replay.as_deref()), ("Ada", Some("1")));
}

#[test]
fn a_release_is_no_second_press_and_caps_lock_and_cyrillic_change_nothing() {
    let mut driver = Memory::new().arcade(None);
    driver.keys("Down").bytes("\x1b[1;1:3B");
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
    let mut driver = in_play(GameKind::Invaders);
    driver.wait(1500).keys("?").sees("Space ↑ W    fire").keys("Esc Space").sees("Paused");
}

#[test]
fn two_players_are_offered_no_difficulty() {
    let mut driver = Memory::new().arcade(GameKind::ForestWars);
    driver.sees("Difficulty").keys("Down Down Right").sees("► Mode").sees("Two players");
    assert!(!driver.shows("Difficulty"));
    driver.keys("Up Enter").sees("Forest Wars · two players");
}

#[test]
fn a_story_briefing_offers_change_only_with_a_dial() {
    let mut driver = Memory::new().ferry("Ada");
    driver.reach_the_lock().keys("Esc Down Enter").wait(1000).click("Change items");
    assert!(!driver.sees("how to play").shows("←→ change"));
    driver.keys("Enter Esc Down Enter").wait(1000).click("An easier try").sees("←→ change");
}

#[test]
fn previews_show_whole_boards_and_no_pieces_of_panes() {
    let mut driver = Memory::new().arcade(None);
    for game in GameKind::ALL {
        let text = driver.text();
        assert_eq!(text.matches('╭').count(), text.matches('╮').count(), "{game}:\n{text}");
        if *game == GameKind::Snake {
            assert!(text.contains(&"┬─┴─".repeat(15)), "{text}");
        }
        driver.keys("Down");
    }
}

#[test]
fn a_round_that_is_left_in_the_middle_goes_on_as_it_stood_and_replays_whole() {
    let mut driver = Memory::new().arcade(GameKind::ForestWars);
    let board = driver.keys("Down Down Right Up Enter d j s i").wait(1000).text();
    let mut driver = driver.close().arcade(GameKind::ForestWars);
    driver.sees("the unfinished round").keys("Enter").sees("Forest Wars · two players");
    assert_eq!(driver.text(), board);
    driver.keys("Esc").click("Give up");
    let memory = driver.close();
    let [left, continued] = [0, 1].map(|index| memory.stored().recording(index).commands());
    assert!(left >= 2 && continued == left + 1, "{left} {continued}");
    assert!(!memory.arcade(GameKind::ForestWars).shows("unfinished"));
}

#[test]
fn an_unfinished_round_that_a_new_one_replaces_keeps_its_score() {
    let mut driver = in_play(GameKind::Invaders);
    (0..8).for_each(|_| _ = driver.keys("Space").wait(700));
    let memory = driver.close();
    let scores =
        || memory.stored().scores.table(GameKind::Invaders, "standard", Difficulty::Easy).len();
    assert_eq!(scores(), 0);
    memory
        .arcade(GameKind::Invaders)
        .keys("Enter")
        .sees("unfinished")
        .keys("Down Enter")
        .sees("normal");
    assert_eq!(scores(), 1);
}

#[test]
fn a_difficulty_brings_its_own_opponent() {
    let mut easy = Memory::new().open(Start::Arcade(Some(GameKind::Combat), Difficulty::Easy));
    let mut hard = Memory::new().open(Start::Arcade(Some(GameKind::Combat), Difficulty::Hard));
    let mode =
        |driver: &Driver| driver.text().lines().find(|it| it.contains("Mode")).unwrap().to_owned();
    assert_ne!(mode(&easy), mode(&hard));
    assert_eq!(mode(easy.keys("Down Right Right")), mode(hard.keys("Down")));
}
