use vindication_core::games::GameKind;

use super::arcade::in_play;
use super::memory::Memory;

#[test]
fn the_invaders_menu_remembers_an_avatar_and_its_exit_ends_the_program() {
    let mut driver = Memory::new().arcade(GameKind::Invaders);
    driver.click("Leaderboard").sees("N/A").keys("Esc").click("Choose Avatar").keys("Right Enter");
    assert_eq!(driver.memory.stored().settings.avatar, crate::settings::Avatar::Firebird);
    driver.click("Exit");
    assert!(matches!(driver.exit, Some(Ok(()))));
}

#[test]
fn the_invaders_briefing_names_the_steering_in_force() {
    let mut driver = Memory::new().arcade(GameKind::Invaders);
    driver.keys("Enter").sees("Steering is latched").sees("For \"step per press\"");
    driver.click("◄ latched").sees("Steering is a step per press").sees("For \"latched\"");
    driver.bytes("\x1b[1;1:3A");
    assert!(!driver.sees("Steering is by held keys").shows("per press"));
}

#[test]
fn the_invaders_scores_are_reset_only_after_a_yes() {
    let mut driver = in_play(GameKind::Invaders);
    driver.keys("Space").wait(90_000).sees("►1 Player").keys("Esc");
    for (answer, is_kept) in [("Esc", true), ("Enter", true), ("Down Enter", false)] {
        driver.click("Settings").click("Reset high").sees("Are you sure?").keys(answer);
        driver.sees("Steering").keys("Esc").click("Leaderboard");
        assert_eq!(driver.shows("1 Player"), is_kept, "{answer}");
        driver.keys("Esc");
    }
}
