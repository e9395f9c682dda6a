use crate::ferry::{PLAY, code_of, reach_the_lock};
use crate::session::Home;

#[test]
fn neither_a_paste_nor_a_flood_gets_in_the_way() {
    let home = Home::new();
    let mut game = home.open(PLAY);
    reach_the_lock(&mut game);
    game.keys("\x1b[200~123\r456\r\x1b[201~").keys(&"\x1b[<35;20;10M\x1b[<35;21;10M".repeat(5000));
    game.keys("?").sees("Help: Lockpick").keys("\x03").exit_status();
    assert!(home.save().to_string().contains("\"guesses\":[]"));
}

#[test]
fn a_lone_esc_acts_without_another_key() {
    Home::new().open(&["arcade"]).sees("► Minesweeper").keys("\x1b").sees("New game");
}

#[test]
fn a_release_is_no_second_press_and_caps_lock_changes_nothing() {
    let home = Home::new();
    let mut game = home.open(&["arcade"]);
    // As the kitty protocol has them: Down and its release, then S under Caps Lock and its release.
    game.sees("► Minesweeper").keys("\x1b[B\x1b[1;1:3B\x1b[115;65u\x1b[115;65:3uS");
    game.keys("\r").sees("Lockpick: how to play");
}

#[test]
fn keys_and_clicks_left_over_from_a_game_leave_its_result_standing() {
    let home = Home::new();
    let mut game = home.open(PLAY);
    reach_the_lock(&mut game);
    let clicks: String = (17..23).map(|row| format!("\x1b[<0;8;{row}M\x1b[<0;8;{row}m")).collect();
    game.keys(&format!("{}\r\r\r1 g{clicks}\r", code_of(&home))).sees("► Continue");
    game.keys("\x03").exit_status();
    let save = home.save();
    assert_eq!(save["quests"]["open-the-locker"], "toSubmit");
    assert_eq!(save["location"], "boathouse");
}

#[test]
fn ctrl_c_ends_the_game_behind_a_broken_paste_or_a_flood_of_keys() {
    for before in ["\x1b[200~no end mark".into(), "\x1b[B".repeat(5000)] {
        let home = Home::new();
        let mut game = home.open(&["arcade"]);
        assert_eq!(
            game.sees("Minesweeper").keys(&before).keys("\x03").is_restored().exit_status(),
            0
        );
    }
}
