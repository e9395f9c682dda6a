//! Cursor keys. The app itself compares each retouch with a whole frame; these make sure that it
//! has retouches to compare.

use vindication_core::games::GameKind;

use super::arcade::in_play;
use super::driver::Driver;
use super::memory::Memory;
use crate::Message;
use crate::ui::{Depth, scatter};

const SIZES: [(u16, u16); 3] = [(80, 24), (131, 43), (220, 70)];

/// Only a whole frame notes click targets.
fn was_retouched(driver: &Driver) -> bool {
    driver.app.stack.is_stale()
}

fn wander(driver: &mut Driver, keys: &[&str], steps: u32) {
    for size in SIZES {
        driver.resize(size.0, size.1);
        for step in 0..steps {
            let key = keys[scatter(step + u32::from(size.0)) as usize % keys.len()];
            assert!(was_retouched(driver.keys(key)), "{key} at {size:?}:\n{}", driver.text());
            driver.assert_shown_as_drawn(key);
            let rest = driver.app.stack.drawn.cursor.map(|(x, y)| (y, x));
            assert!(rest.is_none_or(|it| it == driver.terminal.screen().cursor_position()));
        }
    }
}

fn on_the_map() -> Driver {
    let mut driver = Memory::new().quest("the-proof");
    driver.keys("Left").wait(1000);
    driver
}

#[test]
fn the_title_the_dialogue_and_every_map_are_retouched() {
    wander(&mut Memory::new().title(), &["Up", "Down"], 12);
    wander(Memory::new().quest("the-proof").keys("Left Tab").wait(1000), &["Up", "Down"], 12);
    // Right would leave the pane at its edge.
    wander(&mut on_the_map(), &["Up", "Down", "Left", "PageUp", "PageDown", "PageDown"], 40);
    wander(on_the_map().keys("t"), &["Up", "Down", "Down", "PageDown"], 20);
    wander(on_the_map().keys("v"), &["Up", "Down", "Left", "Right"], 30);
    wander(Memory::new().ferry("Ada").keys("Left v").wait(1000), &["Down", "Left", "Right"], 10);
}

#[test]
fn a_board_is_retouched_with_its_hint_and_without_colour() {
    for depth in [Depth::True, Depth::None] {
        let mut driver = in_play(GameKind::Minesweeper);
        driver.app.stack.context.terminal.depth = depth;
        wander(driver.keys("Space h"), &["Up", "Down", "Left", "Right"], 20);
    }
}

#[test]
fn the_clock_of_a_board_runs_while_an_arrow_is_held() {
    let mut driver = in_play(GameKind::Minesweeper);
    driver.keys("Space");
    for step in 0..65 {
        driver.clock.millis += 33;
        assert!(was_retouched(driver.keys(["Up", "Down"][step % 2])));
    }
    assert!(driver.shows("0:02"), "{}", driver.text());
}

#[test]
fn keys_that_come_together_make_one_retouch_unless_one_does_more() {
    let mut driver = Memory::new().title();
    assert!(was_retouched(driver.bytes("\x1b[B\x1b[B\x1b[B")) && driver.shows("► Arcade"));
    assert!(!was_retouched(driver.bytes("m\x1b[B")) && !driver.shows("Sound off"));
    assert!(!was_retouched(driver.keys("m Down")) && !driver.shows("Sound on"));
}

#[test]
fn the_scene_holds_still_while_the_map_is_browsed_and_so_does_the_map_for_a_short_step() {
    let mut driver = on_the_map();
    let scene = |driver: &Driver| {
        let sheet = driver.app.cells();
        Vec::from_iter(sheet.rows().take(10).map(|row| row[30..].to_vec()))
    };
    let before = scene(&driver);
    for key in ["Up", "Down", "Up", "Down"] {
        assert!(driver.keys(key).sent.len() < 2000, "{key}: {}", driver.sent.len());
    }
    for _ in 0..30 {
        assert!(scene(driver.keys("PageUp")) == before, "{}", driver.text());
    }
}

#[test]
fn a_click_finds_the_name_that_a_retouch_has_brought_up() {
    let mut driver = on_the_map();
    assert!(!driver.shows("The Great Clock") && was_retouched(driver.keys("Up")));
    driver.click("The Great Clock").wait(2000);
    assert!(driver.shows("╭ The Great Clock"), "{}", driver.text());
}

#[test]
fn a_hurried_frame_says_what_is_opening_until_the_host_has_answered() {
    let mut seeds = 0..;
    let start = crate::Start::Player("Ada".parse().unwrap());
    let launch = crate::Launch::new(start, crate::Cover::built_in(), move || seeds.next().unwrap());
    let mut app = crate::App::new(launch, Driver::START);
    app.update(Message::Resize(80, 24), Driver::START);
    assert!(app.is_waiting() && app.frame().is_empty());
    let text = String::from_utf8_lossy(app.frame_of_text()).into_owned();
    assert!(text.contains("One moment") && !text.contains("Continue"), "{text}");
}
