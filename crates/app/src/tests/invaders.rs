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
    driver.keys("Enter").sees("Steering is latched");
    driver.click("◄ latched").sees("Steering is a step per press");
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

#[test]
fn left_alone_the_cabinet_attracts_and_two_can_take_it_up() {
    let mut driver = Memory::new().arcade(GameKind::Invaders);
    driver.wait(15_500).sees("SCORE ADVANCE TABLE").sees("30 points").wait(5000).sees("1 N/A");
    let demo = driver.wait(5000).sees("High").sees("Wave 1").text();
    assert_ne!(driver.wait(500).text(), demo);
    driver.keys("2").sees("Two players share the keys").keys("Enter").sees("►1UP 0");
    assert!(!driver.wait(2000).shows("fine win"));
    assert_eq!(driver.memory.stored().recordings.len(), 1, "the demonstration is not recorded");
}
