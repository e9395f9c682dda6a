//! Nothing that the real program does costs a person a file.

use std::fs;

use serde_json::json;

use crate::ferry::{PLAY, accept_the_quest, reach_the_lock};
use crate::session::{Home, eventually};

const SCRIPT: &str = "{\"format\": 1, \"seed\": 7}\n{\"expect\": {\"place\": \"cell\"}}\n";

#[test]
fn a_recording_replaces_only_an_empty_file_or_another_recording() {
    let home = Home::new();
    let files =
        [("script.jsonl", SCRIPT), ("notes.txt", "Dear diary"), ("empty", ""), ("old", SCRIPT)];
    files.iter().for_each(|(name, text)| home.write(name, text));
    fs::hard_link(home.path("script.jsonl"), home.path("twin.jsonl")).unwrap();
    let pins = |out| home.run(&["replay", "script.jsonl", "--record", out]).status.success();
    assert_eq!(
        ["notes.txt", "./script.jsonl", "twin.jsonl", "ferry/world.json"].map(pins),
        [false; 4]
    );
    assert_eq!(["empty", "old", "new"].map(pins), [true; 3]);
    assert_eq!(home.open(&["--record", "notes.txt"]).sees("is not a recording").exit_status(), 1);

    home.write("round-2.txt", "Dear diary");
    let mut game = home.open(&["arcade", "lockpick", "--record", "round.txt"]);
    game.sees("how to play").keys("\r\x1b[27u\x1b[B\r").sees("The solution");
    assert!(eventually(|| {
        std::thread::sleep(std::time::Duration::from_millis(300));
        game.text().contains("Play again") || game.keys("\r").text().contains("Play again")
    }));
    assert!(eventually(|| {
        std::thread::sleep(std::time::Duration::from_millis(300));
        game.keys("\r").text().contains("Attempts left") && !game.text().contains("Play again")
    }));
    fs::create_dir(home.path("out")).unwrap();
    home.write("out/paid-crossing.jsonl", "Dear diary");
    assert!(!home.run(&["check", "ferry", "--walkthroughs", "out"]).status.success());
    game.keys("\x03").exit_status();
    for name in ["notes.txt", "round-2.txt", "out/paid-crossing.jsonl"] {
        assert_eq!(home.read(name), "Dear diary");
    }
    assert_eq!(home.read("script.jsonl"), SCRIPT);
}

#[test]
fn two_windows_keep_each_other_s_settings() {
    let home = Home::new();
    let [mut first, mut second] = [(); 2].map(|()| home.open(&[]));
    first.sees("New game");
    second
        .sees("New game")
        .keys("\x1b[A\x1b[A\x1b[A\r")
        .sees("Theme")
        .keys("\x1b[C\x03")
        .exit_status();
    first.keys("m\x03").exit_status();
    let settings = home.json("settings.json");
    assert_eq!((&settings["theme"], &settings["muted"]), (&json!("light"), &json!(true)));
}

#[test]
fn settings_that_cannot_be_read_give_a_message_and_the_defaults_and_are_kept() {
    let home = Home::new();
    home.write("settings.json", r#"{"format": 2}"#);
    home.open(&[]).sees("newer release").keys("\rm\x03").exit_status();
    assert_eq!(home.read("settings.json"), r#"{"format": 2}"#);

    home.write("settings.json", r#"{"format": 1, "theme": 7}"#);
    home.open(&[]).sees("cannot be read").keys("\rm\x03").exit_status();
    assert_eq!(home.json("settings.json.damaged-1")["theme"], 7);
    assert_eq!(home.json("settings.json")["muted"], true);
}

#[test]
fn the_first_release_s_settings_open_whole() {
    let home = Home::new();
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/../core/tests/released/settings.json");
    fs::copy(released, home.path("settings.json")).unwrap();
    let before = home.json("settings.json");
    let mut game = home.open(&["arcade"]);
    game.sees("Playing as Ondřej").sees("Y↓ choose").keys("mm\x03").exit_status();
    let after = home.json("settings.json");
    for (name, value) in before.as_object().unwrap() {
        assert_eq!(&after[name], value, "{name}");
    }
}

#[test]
fn a_disk_that_cannot_be_written_warns_and_play_goes_on() {
    let home = Home::new();
    home.write("saves", "a file where the folder should be");
    let mut game = home.open(PLAY);
    reach_the_lock(game.sees("Warning: not saved"));
    fs::remove_file(home.path("saves")).unwrap();
    game.keys("012\r");
    assert!(eventually(|| !game.text().contains("not saved") && home.save()["player"] == "Ada"));
}

#[test]
fn a_limit_on_file_size_is_a_warning_and_leaves_no_cut_off_copies() {
    let home = Home::new();
    accept_the_quest(&mut home.open(PLAY)).keys("\x03").exit_status();
    let damaged = "x".repeat(9000);
    home.write("saves/Ada.json", &damaged);
    let mut game = home.open_in_shell("ulimit -f 4; exec \"$@\"", PLAY);
    game.sees("Backup loaded").keys("\r").sees("Warning: not saved").keys("\r\r\r\x03");
    assert_eq!(game.is_restored().sees("progress is not saved").exit_status(), 1);
    let mut names: Vec<_> =
        home.path("saves").read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["Ada.json", "Ada.json.bak", "locks"]);
    assert_eq!(home.read("saves/Ada.json"), damaged);
}

#[test]
fn an_installed_world_appears_under_new_game_and_continues_whatever_its_id() {
    let home = Home::new();
    home.write(
        "ferry/world.json",
        &home.read("ferry/world.json").replace("\"ferry\"", "\"vindication\""),
    );
    fs::create_dir(home.path("worlds")).unwrap();
    fs::rename(home.path("ferry"), home.path("worlds/ferry")).unwrap();
    let mut game = home.open(&[]);
    game.sees("New game").keys("\r").sees("The Last Ferry").keys("2Ada\r").sees("Landing ◄ you");
    game.keys("\x03").exit_status();
    assert_eq!(home.save()["world"], "vindication");
    home.open(&[]).sees("Continue").keys("\r").sees("Landing ◄ you");
}

#[test]
fn an_arcade_round_goes_on_after_a_kill() {
    let home = Home::new();
    let mut game = home.open(&["arcade", "lockpick", "--seed", "7", "--record", "round.jsonl"]);
    game.sees("how to play").keys("\r0123\r").sees("Attempts left: 7");
    assert!(eventually(
        || home.path("unfinished.json").exists() && home.read("round.jsonl").contains("0123")
    ));
    game.signal(rustix::process::Signal::KILL).exit_status();
    home.open(&["arcade", "lockpick"])
        .sees("the unfinished round")
        .keys("\r")
        .sees("Attempts left: 7");
}
