use serde_json::json;
use vindication_core::check::check;
use vindication_core::world::Source;

use crate::ferry::Ferry;

fn problems(ferry: &Ferry) -> Vec<String> {
    ferry.check().problems.iter().map(|problem| format!("{} {problem}", problem.code)).collect()
}

#[test]
fn the_campaign_and_the_starter_have_no_problem() {
    assert_eq!(check(&Source::built_in(), &|_, _| Ok(())).problems, []);
    assert_eq!(Ferry::new().check().problems, []);
}

#[test]
fn one_slip_gets_one_message_that_names_it() {
    let slips = [
        (
            "quests.json",
            r#""boathouse""#,
            r#""boathose""#,
            "unknown-id quests.json:8:19",
            r#"did you mean "boathouse""#,
        ),
        (
            "quests.json",
            r#""boathouse""#,
            r#""Boathouse""#,
            "unknown-id quests.json:8:19",
            "letter case",
        ),
        ("quests.json", r#""giver""#, r#""givre""#, "unknown-field quests.json:7:7", "giver"),
        ("quests.json", r#""giver": "marta","#, "", "missing-field quests.json:4:5", "giver"),
        (
            "quests.json",
            r#""giver": "marta","#,
            r#""giver": "marta", "giver": "marta","#,
            "duplicate-field quests.json:7",
            "giver",
        ),
        (
            "quests.json",
            r#""digits": 3"#,
            r#""digits": "3""#,
            "wrong-type quests.json:10",
            "quotes",
        ),
        (
            "dialogues.json",
            r#""options""#,
            r#""if": {"active": "ring-the-bell"}, "options""#,
            "bad-decision dialogues.json",
            "use `requires`",
        ),
        ("quests.json", r#""digits": 3"#, r#""digits": 9"#, "bad-setup quests.json:10", "3 to 6"),
        ("quests.json", r#""lockpick""#, r#""lockpik""#, "bad-setup quests.json:10", "lockpick"),
        ("quests.json", r#""mines": 8"#, r#""mines": 63"#, "bad-setup quests.json", "mines"),
        (
            "quests.json",
            r#""attempts": 10 }"#,
            r#""attempts": 10, }"#,
            "syntax quests.json:10",
            "trailing comma",
        ),
        ("quests.json", r#""giver""#, r#"// who "giver""#, "syntax quests.json:7:7", "comment"),
        ("quests.json", r#""marta""#, "“marta”", "syntax quests.json:7:16", "curly quote"),
        ("quests.json", "subtle", r"\u001b[2J", "bad-text quests.json:12", "U+001B"),
        ("quests.json", "subtle", "\u{202e}", "bad-text quests.json:12", "U+202E"),
        (
            "quests.json",
            r#""count-the-fares""#,
            r#""open-the-locker""#,
            "duplicate-id quests.json:17",
            "already",
        ),
        (
            "quests.json",
            r#"{ "done": "open-the-locker" }"#,
            r#"{ "not": { "done": "open-the-locker" } }"#,
            "bad-gate quests.json",
            "not",
        ),
        (
            "items.json",
            r#""id": "belfry-key","#,
            r#""id": "belfry-key", "price": 3,"#,
            "keepsake items.json",
            "price",
        ),
        (
            "world.json",
            r#""format": 1"#,
            r#""format": 2"#,
            "newer-format world.json:3",
            "newer release",
        ),
    ];
    let mut wrong = Vec::new();
    for (file, old, new, start, words) in slips {
        let found = problems(&Ferry::new().replace(file, old, new));
        if !matches!(&found[..], [only] if only.starts_with(start) && only.contains(words)) {
            wrong.push((new, found));
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn independent_problems_come_in_one_run() {
    let ferry = Ferry::new()
        .replace("quests.json", r#""digits": 3"#, r#""digits": 9"#)
        .replace("quests.json", r#""inn""#, r#""in""#)
        .replace("items.json", "[", "[,");
    let codes: Vec<_> = ferry.check().problems.iter().map(|problem| problem.code).collect();
    assert_eq!(codes, ["bad-setup", "unknown-id", "syntax"]);
}

#[test]
fn files_as_people_save_them_give_the_same_report() {
    let ferry =
        Ferry::new().replace("characters.json", r#""location": "inn""#, r#""location": "ínn""#);
    let (clean, text) = (problems(&ferry), ferry.text("characters.json"));
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
    };
    let saved: [Vec<u8>; 4] = [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    assert_eq!(clean.len(), 1);
    for bytes in saved {
        ferry.write("characters.json", bytes);
        assert_eq!(problems(&ferry), clean);
    }
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let ferry = Ferry::new();
    ferry.write("items.json", "[".repeat(100_000));
    assert!(problems(&ferry)[0].contains("deeper than the limit of 127"));
}

#[test]
fn a_dead_end_names_its_choice_and_what_each_ending_lacks() {
    let ferry = Ferry::new().replace("world.json", "the-spare-coin.keep", "the-spare-coin.return");
    let [only] = &ferry.check().problems[..] else { panic!("{:?}", problems(&ferry)) };
    assert_eq!((only.code, &*only.file), ("dead-end", "dialogues.json"));
    assert_eq!(
        only.message,
        r#"no ending can be reached after choice "the-spare-coin.keep"; "honest-crossing" lacks choice "the-spare-coin.return"; "paid-crossing" lacks choice "the-spare-coin.return""#
    );
}

#[test]
fn a_key_behind_its_own_door_is_a_cycle() {
    let found = problems(&Ferry::new().replace("quests.json", r#""boathouse""#, r#""belfry""#));
    let cycle = r#"place "belfry" can never be reached: it needs item "belfry-key", which needs quest "open-the-locker", which needs place "belfry" again: a cycle"#;
    assert!(found.iter().any(|problem| problem.ends_with(cycle)), "{found:#?}");
    let count = |code: &str| found.iter().filter(|problem| problem.starts_with(code)).count();
    assert_eq!((count("dead-end"), count("unreachable")), (1, 6));
}

#[test]
fn a_quest_that_needs_both_options_of_a_decision_is_unreachable() {
    let both =
        json!({"all": [{"chose": "the-spare-coin.keep"}, {"chose": "the-spare-coin.return"}]});
    let found =
        problems(&Ferry::new().edit("quests.json", |json| json["quests"][1]["requires"] = both));
    assert!(
        matches!(&found[..], [only] if only.contains(r#"quest "count-the-fares" can never be finished"#) && only.ends_with("no way of deciding gives all that")),
        "{found:#?}"
    );
}

fn with_decisions(count: usize, gated: bool) -> Ferry {
    let options = ["a", "b"].map(|id| json!({"id": id, "text": ".", "reply": []}));
    let decision = |n| json!({"id": format!("d{n}"), "character": "marta", "topic": ".", "lines": [], "options": options});
    let settled = |n| json!({"any": [{"chose": format!("d{n}.a")}, {"chose": format!("d{n}.b")}]});
    let needs: Vec<_> = (0..count)
        .filter(|_| gated)
        .map(settled)
        .chain([json!({"done": "ring-the-bell"})])
        .collect();
    Ferry::new()
        .edit("dialogues.json", |json| {
            json["dialogues"].as_array_mut().unwrap().extend((0..count).map(decision))
        })
        .edit("world.json", |json| {
            json["endings"] =
                json!([{"id": "e", "title": ".", "text": [], "requires": {"all": needs}}])
        })
}

#[test]
fn idle_decisions_cost_nothing_and_too_many_others_are_not_proved() {
    assert_eq!(problems(&with_decisions(200, false)), [""; 0]);
    assert_eq!(problems(&with_decisions(16, true)), [""; 0]);
    let report = with_decisions(30, true).check();
    assert!(!report.ok && report.problems[0].message.starts_with("not proved"));
}

#[test]
fn warnings_do_not_fail_a_world() {
    let ferry = Ferry::new().replace("quests.json", r#", "items": ["hares-foot"]"#, "").replace(
        "quests.json",
        "Tallies",
        &"Tallies ".repeat(9),
    );
    let report = ferry.check();
    let codes: Vec<_> = report.problems.iter().map(|problem| problem.code).collect();
    assert_eq!((report.ok, codes), (true, vec!["too-long", "unobtainable"]));
}

#[test]
fn the_graph_looks_through_keys_and_doors() {
    let graph = Ferry::new()
        .replace("quests.json", r#""requires": { "done": "open-the-locker" },"#, "")
        .check()
        .graph()
        .unwrap();
    assert!(graph.starts_with("flowchart TD\n"));
    assert!(graph.contains("quest_open_the_locker_8 --> quest_ring_the_bell_10\n"), "{graph}");
}

#[test]
fn a_prison_level_with_no_way_out_is_a_bad_setup() {
    let with_rows = |rows: [&str; 3]| {
        let level = json!({"game": "prison", "rows": rows});
        problems(&Ferry::new().edit("quests.json", |json| json["quests"][0]["minigame"] = level))
    };
    assert_eq!(with_rows(["#######", "#@...E#", "#######"]), [""; 0]);
    let found = with_rows(["#######", "#@.#.E#", "#######"]);
    assert!(
        matches!(&found[..], [only] if only.starts_with("bad-setup") && only.contains("no way out")),
        "{found:?}"
    );
}
