use std::time::Duration;

use rustix::process::Signal;

use crate::ferry::{PLAY, accept_the_quest, code_of, reach_the_lock};
use crate::session::{Home, Session, eventually};

#[test]
fn a_quest_is_played_killed_and_continued() {
    let home = Home::new();
    let mut game = home.open(PLAY);
    reach_the_lock(&mut game);
    let code = code_of(&home);
    let wrong = if code == "000" { "111\r" } else { "000\r" };
    game.keys(wrong).sees("Attempts left: 9");
    assert!(eventually(|| home.save().to_string().contains("\"guesses\":[[")));
    game.signal(Signal::KILL).exit_status();

    let mut game = home.open(&["--world", "ferry"]);
    game.sees("Continue")
        .keys("\r")
        .sees("Attempts left: 9")
        .keys(&code)
        .keys("\r")
        .sees("Continue");
    game.keys("\r").sees("Inventory").keys("g").sees("Done: The Iron Locker").keys("\x03");
    assert_eq!(
        (game.exit_status(), &home.save()["quests"]["open-the-locker"]),
        (0, &"done".into())
    );
}

#[test]
fn every_way_out_saves_and_restores_the_terminal_in_play_and_in_the_viewer() {
    type Exit = fn(&mut Session) -> &mut Session;
    let mut exits: Vec<(Exit, u32)> = vec![
        (|session| session.signal(Signal::TERM), 0),
        (|session| session.signal(Signal::HUP), 0),
        (|session| session.signal(Signal::INT), 0),
        (|session| session.keys("\x03"), 0),
    ];
    if cfg!(debug_assertions) {
        exits.push((|session| session.keys("\x10").sees("The game panicked"), 1));
    }
    for (exit, status) in exits {
        let home = Home::new();
        let mut game = home.open(PLAY);
        assert_eq!(exit(accept_the_quest(&mut game)).is_restored().exit_status(), status);
        assert!(status == 0 || game.sees("ada.jsonl").text().contains("This recording"));
        assert_eq!(home.save()["quests"]["open-the-locker"], "active");
        let mut viewer = home.open(&["replay", "ada.jsonl"]);
        assert_eq!(exit(viewer.sees("take over")).is_restored().exit_status(), status);
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_returns_paused() {
    let home = Home::new();
    let script = "set -m; \"$@\"; echo The shell is back; read; fg";
    let mut game = home.open_in_shell(script, &["arcade", "snake"]);
    game.sees("how to play")
        .keys("\r")
        .sees("pause")
        .keys("\x1a")
        .sees("The shell is back")
        .is_restored();
    assert!(!game.text().contains("Snake"));
    game.keys("\r").sees("Paused").sees("Snake").keys("\x03");
    assert_eq!(game.exit_status(), 0);
}

#[test]
fn with_no_shell_to_go_back_to_the_game_does_not_stop() {
    let home = Home::new();
    let mut game = home.open(&[]);
    game.sees("New game").keys("\x1a").sees("no shell").signal(Signal::TSTP).keys("?").sees("Help");
    assert!(!game.text().contains("Ctrl-Z"));
}

#[test]
fn ctrl_l_and_a_stop_from_outside_are_followed_by_a_whole_frame() {
    let home = Home::new();
    let mut game = home.open(&[]);
    game.sees("New game").keys("\x0c");
    assert!(eventually(|| game.bytes().matches("Quit").count() == 2));
    game.signal(Signal::STOP).signal(Signal::CONT);
    assert!(eventually(|| game.bytes().matches("Quit").count() == 3));
    assert_eq!(game.bytes().matches("?1049h").count(), 2);
}

#[test]
fn a_terminal_that_has_stopped_reading_does_not_keep_the_game_from_ending() {
    for exit in [None, Some(Signal::TERM)] {
        let home = Home::new();
        let mut game = home.open(PLAY);
        accept_the_quest(&mut game).0.stop_reading("?").unwrap();
        // One frame of this size is more than the terminal holds.
        game.resize(500, 200).keys("m");
        assert!(eventually(|| home.path("settings.json").exists()));
        match exit {
            Some(signal) => game.signal(signal),
            None => game.keys("\x03"),
        };
        assert_eq!(game.exit_status(), 0);
        assert_eq!(home.save()["quests"]["open-the-locker"], "active");
    }
}

#[test]
fn a_window_that_closes_ends_the_game_with_or_without_a_signal() {
    for signalled in [true, false] {
        let home = Home::new();
        let mut game = home.open_with(PLAY, |command| command.set_controlling_tty(signalled));
        accept_the_quest(&mut game).0.close("j").unwrap();
        game.exit_status();
        assert_eq!(home.save()["quests"]["open-the-locker"], "active");
    }
}

#[test]
fn a_second_process_on_one_player_is_refused() {
    let home = Home::new();
    let mut first = home.open(PLAY);
    first.sees("Landing");
    let mut second = home.open(&["play", "--player", "ADA", "--world", "ferry"]);
    assert_eq!(second.sees("already being played").exit_status(), 1);
}

#[test]
fn a_dumb_terminal_or_a_broken_world_gets_a_plain_message() {
    let home = Home::new();
    let mut dumb = home.open_with(&[], |command| command.env("TERM", "dumb"));
    std::fs::write(home.path("ferry/items.json"), "{").unwrap();
    let mut broken = home.open(PLAY);
    for (session, words) in [(&mut dumb, "TERM is dumb"), (&mut broken, "items.json:1")] {
        assert_eq!(session.sees(words).exit_status(), 1);
        assert!(!session.bytes().contains('\x1b'));
    }
}

#[test]
fn two_hundred_kills_leave_a_save_that_loads() {
    let home = Home::new();
    let mut places = std::collections::BTreeSet::new();
    for kill in 0..200 {
        let mut game = home.open(PLAY);
        assert!(!game.sees("Inventory").text().contains("Backup"));
        // Each walk is saved. The clicks go on past the first write, so the kill falls among writes.
        let mut clicks = (kill..).map(|nth| format!("\x1b[<0;6;{}M", 3 + nth % 4));
        let (mut walk, before) = (|| _ = game.keys(&clicks.next().unwrap()), home.save());
        assert!(eventually(|| {
            walk();
            home.save() != before
        }));
        for _ in 0..kill * 7919 % 37 {
            walk();
            std::thread::sleep(Duration::from_micros(700));
        }
        game.signal(Signal::KILL).exit_status();
        places.insert(home.save()["location"].to_string());
    }
    assert!(places.len() > 2, "the kills should fall at different moments: {places:?}");
}
