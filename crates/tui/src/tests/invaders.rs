use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use vindication_core::games::GameKind;

use super::arcade::in_play;
use super::driver::Folder;

#[test]
fn the_invaders_menu_remembers_an_avatar_and_its_exit_ends_the_program() {
    let mut driver = Folder::new().run(&["arcade", "invaders"]);
    driver.click("Leaderboard").sees("N/A").keys("Esc").click("Choose Avatar").keys("Right Enter");
    assert_ne!(
        driver.settle().json("settings.json")["avatar"],
        serde_json::json!(crate::settings::Settings::default().avatar)
    );
    driver.click("Exit");
    assert!(driver.quit);
}

#[test]
fn the_invaders_briefing_names_the_steering_in_force() {
    let mut driver = Folder::new().run(&["arcade", "invaders"]);
    driver.keys("Enter").sees("Steering is latched").sees("For \"step per press\"");
    driver.click("◄ latched").sees("Steering is a step per press").sees("For \"latched\"");
    let release = KeyEventKind::Release;
    driver.event(Event::Key(KeyEvent::new_with_kind(KeyCode::Up, KeyModifiers::NONE, release)));
    assert!(!driver.sees("Steering is by held keys").shows("per press"));
}

#[test]
fn the_invaders_scores_are_reset_only_after_a_yes() {
    let mut driver = in_play(GameKind::Invaders, &[]);
    driver.keys("Space").wait(90_000).sees("►1 Player").keys("Esc");
    for (answer, is_kept) in [("Esc", true), ("Enter", true), ("Down Enter", false)] {
        driver.click("Settings").click("Reset high").sees("Are you sure?").keys(answer);
        driver.sees("Steering").keys("Esc").click("Leaderboard");
        assert_eq!(driver.shows("1 Player"), is_kept, "{answer}");
        driver.keys("Esc");
    }
}
