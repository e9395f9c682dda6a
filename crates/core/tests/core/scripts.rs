//! What a script can do that a recording does not, and what is made of tests' results.

use vindication_core::check::RandomPlay;
use vindication_core::games::GameKind;
use vindication_core::replay::{Fault, Recording, Timeline};

use crate::ferry::{Ferry, Playing};

const LOCKER: &str = r#"{"format": 1, "seed": 7, "quest": "open-the-locker"}
{"do": "begin", "for": {"quest": "open-the-locker"}}
{"do": "lose"}
{"expect": {"outcome": "lost", "tallies": {"losses.lockpick": 1}}}
{"do": "begin", "for": {"quest": "open-the-locker"}}
{"do": "win"}
{"do": "talk", "character": "marta"}
{"expect": {"refused": "Marta is not here"}}
{"do": "walk", "character": "marta"}
{"do": "talk", "character": "marta"}
{"expect": {"said": ["His own birthday", "Done: The Iron Locker"], "refused": false}}
{"do": "choose", "dialogue": "the-spare-coin", "option": "keep"}
{"expect": {"chose": {"the-spare-coin": "keep"}, "style": "guided", "day": null}}
"#;

fn read(script: &str) -> Result<Recording, Fault> {
    Recording::parse(script, Some(Ferry::new().world()))
}

fn fault_of(script: &str) -> Fault {
    read(script).and_then(|recording| recording.test()).unwrap_err()
}

#[test]
fn a_script_with_shorthand_runs_is_pinned_and_is_watched_to_the_same_end() {
    let end = read(LOCKER).unwrap().run(|_, _| {}).unwrap().state();
    let pinned = read(LOCKER).unwrap().pinned().unwrap();
    assert!(!pinned.contains(r#""do":"win""#) && pinned.contains("Marta is not here"));
    assert_eq!(Recording::parse(&pinned, None).unwrap().run(|_, _| {}).unwrap().state(), end);
    let mut timeline = Timeline::new(read(LOCKER).unwrap());
    timeline.seek(usize::MAX);
    assert_eq!((timeline.fault(), timeline.play().state()), (None, end));
}

#[test]
fn each_new_expectation_can_fail() {
    let slips = [
        ("His own birthday", "Her own birthday", 11, "to be said"),
        (r#"["His own birthday", "Done: The Iron Locker"]"#, r#""""#, 11, "takes some words"),
        ("Marta is not here", "Pip is not here", 8, "found \"Marta is not here.\""),
        (r#""refused": "Marta is not here""#, r#""refused": false"#, 8, "to be false"),
        (r#""refused": "Marta is not here""#, r#""gold": 0"#, 7, "to be allowed"),
        (r#""refused": false"#, r#""refused": true"#, 11, "found false"),
        ("losses.lockpick", "losses.chess", 4, "no tally"),
        (r#""the-spare-coin": "keep""#, r#""the-spare-coin": null"#, 13, "found {"),
        (r#""guided""#, r#""detective""#, 13, "found \"guided\""),
        (
            r#"{"do": "walk", "character": "marta"}"#,
            r#"{"do": "walk", "place": "belfry"}"#,
            9,
            "barred",
        ),
        (
            r#"{"do": "walk", "character": "marta"}"#,
            r#"{"do": "win"}"#,
            9,
            "No game is being played",
        ),
        (
            r#""quest": "open-the-locker"}"#,
            r#""quest": "open", "game": "snake"}"#,
            1,
            "only one of",
        ),
    ];
    for (right, wrong, line, words) in slips {
        let fault = fault_of(&LOCKER.replacen(right, wrong, 1));
        assert!(fault.line == line && fault.error.contains(words), "{wrong}: {fault}");
    }
}

#[test]
fn a_script_sees_how_far_the_detective_has_got() {
    let script = r#"{"format": 1, "seed": 7, "quest": "the-unicorn"}
{"expect": {"open": {"the-unicorn-case": true, "ferrantes-horn": false}, "style": "detective"}}
{"do": "examine", "puzzle": "the-unicorn-case", "detail": "dust"}
{"expect": {"seen": {"the-unicorn-case.dust": true, "the-unicorn-case.tip": false}, "refuted": {"ferrantes-horn.real": false}}}
"#;
    let run =
        |script: &str| Recording::parse(script, None).unwrap().test().err().map(|it| it.error);
    assert_eq!(run(script), None);
    assert!(run(&script.replace(".tip", ".top")).unwrap().contains("there is no"));
}

#[test]
fn the_bot_wins_and_loses_every_game_when_it_is_told_to() {
    for (game, (order, outcome)) in
        GameKind::ALL.iter().flat_map(|it| [(it, ("win", "won")), (it, ("lose", "lost"))])
    {
        // The first modes of these two are endless.
        let mode = match game {
            GameKind::Falconry => r#", "mode": "single""#,
            GameKind::Snake => r#", "setup": {"target": 10}"#,
            _ => "",
        };
        let header =
            format!(r#"{{"format": 1, "seed": 3, "game": "{game}", "difficulty": "easy"{mode}}}"#);
        let script = format!(
            "{header}\n{{\"do\": \"{order}\"}}\n{{\"expect\": {{\"outcome\": \"{outcome}\"}}}}\n"
        );
        assert_eq!(Recording::parse(&script, None).unwrap().test().err(), None, "{game}");
    }
}

#[test]
fn a_script_starts_from_a_save_beside_it() {
    let ferry = Ferry::new();
    let mut play = ferry.start();
    play.complete("open-the-locker", "boathouse");
    ferry.write("Ada.json", play.state().to_string());
    let run = |save: &str| {
        let header = format!(r#"{{"format": 1, "seed": 7, "save": "{save}"}}"#);
        ferry.write("test.jsonl", header + "\n" + r#"{"expect": {"items": {"belfry-key": 1}}}"#);
        Recording::read(&ferry.folder().join("test.jsonl"), Some(ferry.world()))?.test()
    };
    let summary = run("Ada.json").unwrap().unwrap().summary();
    assert_eq!(summary[0].1.missed.len(), 3, "a quest that the save had done is not reached");
    assert!(run("Eve.json").unwrap_err().error.contains("there is no save"));
}

#[test]
fn coverage_lists_what_was_missed_with_its_line() {
    let ferry = Ferry::new().replace("quests.json", "Take the key.", "Take it, {player}.");
    let summary =
        Recording::parse(LOCKER, Some(ferry.world())).unwrap().test().unwrap().unwrap().summary();
    let missed = |nth: usize| summary[nth].1.missed.iter().map(|it| &*it.name).collect::<Vec<_>>();
    assert_eq!(missed(0), ["count-the-fares", "ring-the-bell"]);
    assert_eq!(missed(1), ["the-spare-coin.return"]);
    assert!(missed(2).contains(&"There's his lantern.") && !missed(2).contains(&"Hm."));
    assert!(!missed(2).iter().any(|line| line.contains("birthday")));
    assert_eq!((summary[3].1.total, missed(3).len()), (2, 2));
    let first = &summary[0].1.missed[0];
    assert!(
        ferry.text(&first.file).lines().nth(first.line - 1).unwrap().contains("count-the-fares")
    );
}

#[test]
fn a_failing_recording_shrinks_to_a_few_lines_that_fail_alike() {
    let ferry = Ferry::new();
    let whole = ferry.check().walkthroughs(1).next().unwrap().unwrap().recording;
    assert_eq!(Recording::parse(&whole, None).unwrap().shrunk(), None);
    let last_check = whole.rfind("\"check\":\"").unwrap() + 9;
    let failing = [
        (format!("{whole}{}\n", r#"{"expect": {"xp": 1}}"#), 5),
        (format!("{whole}{}\n", r#"{"do": "go", "place": "inn"}"#), 2),
        (format!("{}x{}", &whole[..last_check], &whole[last_check..]), 5),
    ];
    for (text, lines) in failing {
        let recording = Recording::parse(&text, None).unwrap();
        let shrunk = recording.shrunk().unwrap();
        assert_eq!(shrunk.lines().count(), lines, "{shrunk}");
        let again = Recording::parse(&shrunk, None).unwrap().test().unwrap_err();
        assert_eq!(again.error, recording.test().unwrap_err().error);
    }
    let script = LOCKER.replace("Marta is not here", "Pip is not here");
    let shrunk = read(&script).unwrap().shrunk().unwrap();
    assert_eq!((shrunk.lines().count(), fault_of(&shrunk).error), (3, fault_of(&script).error));
}

#[test]
fn random_play_finds_a_line_that_is_never_seen_and_tells_the_purse() {
    let never = r#"[{"text": "Rich!", "if": {"reached": {"gold": 900}}}, "If you want"#;
    let world = Ferry::new().replace("characters.json", r#"["If you want"#, never).world();
    let played = RandomPlay::of(&world, 1, 40);
    let missed: Vec<_> = played.coverage.summary().into_iter().flat_map(|it| it.1.missed).collect();
    assert_eq!(
        (missed.iter().map(|it| &*it.name).collect(), &played.failures),
        (vec!["Rich!"], &vec![])
    );
    let bell = &played.purses()[2];
    assert_eq!((&*bell.quest, bell.players, bell.level.least), ("ring-the-bell", 40, 1));
    assert!(bell.gold.least < bell.gold.most);

    let stuck = Ferry::new().replace("world.json", "the-spare-coin.keep", "the-spare-coin.return");
    let failures = RandomPlay::of(&stuck.world(), 1, 10).failures;
    assert!(
        (1..10).contains(&failures.len()) && failures[0].1.contains("no ending"),
        "{failures:?}"
    );
}
