//! Testimony, puzzles, hints, paths and moves, in the starter world with a small mystery added.

use serde_json::{Value, json};
use vindication_core::adventure::{Adventure, ClueKind, Style};
use vindication_core::replay::Recording;
use vindication_core::{Event, Play};

use crate::ferry::{Ferry, Playing};

fn noted(id: &str, text: &str) -> Value {
    json!({"text": text, "testimony": {"id": id, "title": text}})
}

fn push(list: &mut Value, more: Value) {
    list.as_array_mut().unwrap().extend(more.as_array().unwrap().iter().cloned());
}

/// Marta wants to know who took the oars. The boathouse has mud in it, and Pip saw Ondřej's boots.
fn mystery() -> Ferry {
    let ferry = Ferry::new();
    let spot = json!({"x": 0, "y": 9});
    let words = [("Ondřej", "who", "boots"), ("night", "when", "mud")];
    let words = words.map(|(text, kind, from)| json!({"text": text, "kind": kind, "from": [from]}));
    let mut words = json!(words);
    push(&mut words, json!([{"text": "Pip", "kind": "who"}, {"text": "noon", "kind": "when"}]));
    let casebook = json!({"words": words,
        "grid": {"suspects": ["ondrej", "pip"], "tests": [{"id": "mud", "title": "Muddy", "requires": {"solved": "floor"}}]},
        "puzzles": [
        {"id": "floor", "title": "What is on the floor?", "examine": {"place": "boathouse", "details": [
            {"id": "mud", "name": "Mud", "at": spot, "lines": [noted("mud", "Fresh mud.")]},
            {"id": "net", "name": "Net", "at": spot, "lines": ["A net."], "idle": true}]}},
        {"id": "who", "title": "Who took the oars?", "hints": ["Boots.", "Whose?"],
            "deduce": "[Ondřej] took them at [night]: see [#boots]."},
        {"id": "alibi", "title": "Where was he?", "confront": {"character": "ondrej", "patience": 2,
            "rebuttal": ["So?"], "outburst": ["Out!"], "statements": [
            {"id": "inn", "text": "I keep an inn.", "press": [noted("beds", "Six beds.")]},
            {"id": "bed", "text": "I was in bed.", "press": ["Snoring."], "refuted_by": ["boots"]}]}},
        {"id": "name", "title": "What is my name?", "riddle": {"character": "ondrej", "answers": ["Ondřej"]}},
    ]});
    ferry.write("casebook.json", casebook.to_string());
    let steps = json!([
        {"summary": "Look in the boathouse.", "question": "Where are oars kept?", "hints": ["Boats."], "solve": "floor"},
        {"summary": "Think.", "solve": "who"},
        {"summary": "Face him.", "any": [{"summary": "Face him.", "solve": "alibi"},
            {"summary": "Or pay.", "location": "inn", "cost": 3}, {"summary": "Or loom.", "location": "inn", "needs": {"strength": 1}}]},
    ]);
    let quest = json!([{"id": "oars", "title": "Oars", "giver": "marta", "summary": ".", "offer": [],
        "thanks": ["Thank you, {player}."], "steps": steps, "trust": {"marta": 2, "ondrej": -1}}]);
    let topics = json!([
        {"id": "night", "character": "pip", "topic": "Last night", "lines": ["Which part?"]},
        {"id": "late", "character": "pip", "topic": "Late", "after": "night", "lines": [noted("boots", "His boots.")]},
    ]);
    ferry
        .edit("quests.json", |json| push(&mut json["quests"], quest))
        .edit("dialogues.json", |json| push(&mut json["dialogues"], topics))
        .edit("characters.json", |json| {
            json["characters"][0]["reactions"] = json!([{"to": ["mud"], "lines": ["River mud."]}]);
            json["characters"][0]["shrug"] = json!(["And?"]);
        })
}

fn told(events: Vec<Event>) -> Vec<String> {
    let words = |event| match event {
        Event::Said(speech) => Some(speech.text),
        Event::Notice(text) => Some(text),
        _ => None,
    };
    events.into_iter().filter_map(words).collect()
}

fn examined(ferry: &Ferry) -> Play {
    let mut play = ferry.start();
    play.does(json!({"do": "accept", "quest": "oars"}));
    play.walk_to("boathouse");
    play.does(json!({"do": "examine", "puzzle": "floor", "detail": "mud"}));
    play
}

fn hear_pip(play: &mut Play) {
    for dialogue in ["night", "late"] {
        play.does(json!({"do": "topic", "dialogue": dialogue}));
    }
}

fn deduce(words: [&str; 3]) -> Value {
    json!({"do": "deduce", "puzzle": "who", "words": words})
}

fn at_the_inn(ferry: &Ferry) -> Play {
    let mut play = examined(ferry);
    hear_pip(&mut play);
    play.does(deduce(["Ondřej", "night", "boots"]));
    play.walk_to("inn");
    play
}

fn refute(statement: &str, clue: &str) -> Value {
    json!({"do": "refute", "puzzle": "alibi", "statement": statement, "with": clue})
}

fn next(play: &Play) -> (String, bool) {
    let lead = &play.adventure().unwrap().leads()[0];
    (lead.text.clone(), lead.is_hidden)
}

#[test]
fn the_mystery_is_sound_and_counted() {
    let report = mystery().check();
    assert_eq!(report.problems, []);
    let counts = &report.counts;
    let counted = [
        counts.testimonies,
        counts.deductions,
        counts.confrontations,
        counts.examinations,
        counts.riddles,
    ];
    assert_eq!(counted, [3, 1, 1, 1, 1]);
}

#[test]
fn an_examination_waits_for_its_step_and_its_place_and_not_for_idle_details() {
    let mut play = mystery().start();
    let look = |detail| json!({"do": "examine", "puzzle": "floor", "detail": detail});
    assert_eq!(play.cannot(look("mud")), "That is not an open question.");
    play.does(json!({"do": "accept", "quest": "oars"}));
    assert_eq!(play.cannot(look("mud")), "For that, go to Boathouse.");
    play.walk_to("boathouse");
    assert_eq!(told(play.does(look("mud"))), ["Fresh mud.", "Noted: Fresh mud."]);
    assert_eq!(next(&play).0, "Who took the oars?");
    assert_eq!(told(play.does(look("net"))), ["A net."], "it can be gone over again");
    assert_eq!(play.adventure().unwrap().clues()[0].kind, ClueKind::Seen);
}

#[test]
fn a_deduction_takes_only_found_words_and_says_only_whether_it_is_close() {
    let mut play = examined(&mystery());
    assert!(play.cannot(deduce(["Ondřej", "night", "mud"])).contains("found no \"Ondřej\""));
    assert_eq!(
        play.cannot(json!({"do": "topic", "dialogue": "late"})),
        "That has not come up yet."
    );
    hear_pip(&mut play);
    assert!(play.cannot(deduce(["night", "night", "mud"])).contains("found no \"night\""));
    assert_eq!(play.cannot(deduce(["Pip", "", "mud"])), "Fill every blank first.");
    assert_eq!(told(play.does(deduce(["Pip", "noon", "boots"]))), ["No. Much of that is wrong."]);
    let close = told(play.does(deduce(["Pip", "night", "boots"])));
    assert_eq!(close, told(play.does(deduce(["Ondřej", "night", "mud"]))));
    assert!(close[0].starts_with("Close"));
    assert_eq!(
        told(play.does(deduce(["Ondřej", "night", "boots"]))),
        ["Deduced: Who took the oars?"]
    );
    assert_eq!(play.progress().tally("slips.who"), 3);
}

#[test]
fn lost_patience_costs_standing_and_never_the_way_forward() {
    let mut play = at_the_inn(&mystery());
    let patience = |play: &Play| {
        let adventure = play.adventure().unwrap();
        adventure.patience(adventure.world().puzzles.find("alibi").unwrap())
    };
    assert_eq!(told(play.does(refute("inn", "boots"))), ["So?"]);
    assert_eq!(patience(&play), (1, 2));
    assert_eq!(
        told(play.does(refute("bed", "mud"))),
        ["So?", "Out!", "Your standing falls to 4. You may go on."]
    );
    assert_eq!(patience(&play), (2, 2));
    assert_eq!(
        told(play.does(refute("bed", "boots"))),
        ["Noted: Six beds."],
        "unpressed testimony is kept"
    );
    assert_eq!(play.state()["quests"]["oars"], "toSubmit");
}

#[test]
fn a_shortcut_takes_gold_or_a_total_and_closes_the_other_ways() {
    let mut play = at_the_inn(&mystery().edit("world.json", |json| json["gold"] = json!(4)));
    let shortcut = |way| json!({"do": "shortcut", "quest": "oars", "way": way});
    assert!(play.cannot(shortcut(3)).starts_with("That takes strength 1, and you have 0."));
    assert_eq!(play.cannot(shortcut(1)), "There is no such shortcut here.");
    play.does(shortcut(2));
    assert_eq!(play.progress().gold, 1);
    assert_eq!(play.cannot(refute("bed", "boots")), "That is not an open question.");
    assert_eq!(at_the_inn(&mystery()).cannot(shortcut(2)), "That takes 3 gold, and you have 0.");
}

#[test]
fn a_riddle_ignores_case_accents_and_punctuation() {
    let mut play = mystery().start();
    play.walk_to("inn");
    let answer = |text| json!({"do": "answer", "puzzle": "name", "text": text});
    assert_eq!(play.cannot(answer(" ?")), "Give an answer first.");
    assert_eq!(told(play.does(answer("Andrej"))), ["That is not it."]);
    play.does(answer(" ONDREJ! "));
    assert_eq!(play.cannot(answer("Ondřej")), "That is settled.");
}

#[test]
fn anything_can_be_shown_to_anyone() {
    let mut play = examined(&mystery());
    let show = |clue, to| json!({"do": "present", "item": clue, "to": to});
    assert_eq!(play.cannot(show("boots", "pip")), "You have not heard that.");
    hear_pip(&mut play);
    assert_eq!(told(play.does(show("mud", "pip"))), ["Pip has nothing to say about that."]);
    play.walk_to("landing");
    assert_eq!(told(play.does(show("mud", "marta"))), ["River mud."]);
    assert_eq!(told(play.does(show("boots", "marta"))), ["And?"]);
    assert_eq!(play.progress().tally("rebuffs"), 0);
}

#[test]
fn a_detective_is_asked_and_a_guided_player_is_told() {
    let mut play = mystery().start();
    assert_eq!(play.adventure().unwrap().style(), Style::Detective);
    play.does(json!({"do": "accept", "quest": "oars"}));
    assert_eq!(next(&play), ("Where are oars kept?".into(), true));
    play.does(json!({"do": "style", "style": "guided"}));
    assert_eq!(next(&play), ("Look in the boathouse.".into(), false));
    play.walk_to("boathouse");
    play.does(json!({"do": "examine", "puzzle": "floor", "detail": "mud"}));
    assert_eq!(next(&play).0, "Ask Pip: Last night", "the missing word is fetched first");
    play.does(json!({"do": "topic", "dialogue": "night"}));
    assert_eq!(next(&play).0, "Ask Pip: Last night > Late");
}

#[test]
fn hints_come_in_grades_and_the_last_is_the_answer() {
    let mut play = mystery().start();
    let hint = |play: &mut Play| told(play.does(json!({"do": "hint"}))).remove(0);
    play.does(json!({"do": "accept", "quest": "oars"}));
    assert_eq!(hint(&mut play), "Hint 1: Boats. (The next hint is the answer.)");
    assert_eq!(hint(&mut play), "The answer: Look in the boathouse.");
    assert!(!next(&play).1, "and then the way is known");
    let mut play = examined(&mystery());
    let lacking = [(); 3].map(|()| hint(&mut play));
    assert!(lacking[0].contains("not yet found all") && lacking[1].contains("Pip has something"));
    assert_eq!(lacking[2], "The answer: Ask Pip: Last night (Boathouse)");
    hear_pip(&mut play);
    let [first, _, last, again] = [(); 4].map(|()| hint(&mut play));
    assert_eq!(first, "Hint 1: Boots.");
    assert_eq!(last, "The answer: [Ondřej] took them at [night]: see [His boots.].");
    assert_eq!((again, play.progress().tally("hints")), (last, 6));
}

#[test]
fn deeds_earn_trust_and_the_grid_keeps_the_players_notes_across_a_save() {
    let ferry = mystery();
    let mark = json!({"do": "mark", "suspect": "pip", "test": "mud", "verdict": "cleared"});
    assert_eq!(ferry.start().cannot(mark.clone()), "You have yet to find that test.");
    let mut play = at_the_inn(&ferry);
    play.does(refute("bed", "boots"));
    play.does(mark);
    play.does(json!({"do": "pin", "suspect": "pip", "test": "mud", "clue": "boots"}));
    play.walk_to("landing");
    let thanks = told(play.does(json!({"do": "talk", "character": "marta"})));
    assert_eq!(
        thanks,
        ["Thank you, Ada.", "Done: Oars", "Marta trusts you more", "Ondřej trusts you less"]
    );
    let loaded =
        Adventure::resume(ferry.world(), serde_json::from_value(play.state()).unwrap()).unwrap();
    assert_eq!((loaded.trust("ondrej"), loaded.progress().tally("trust.marta")), (-1, 2));
    assert_eq!(loaded.cell("pip", "mud").unwrap().pins, ["boots"]);
}

#[test]
fn someone_moves_only_once_the_player_can_follow_and_a_path_shortens_the_way() {
    let ferry = Ferry::new()
        .edit("characters.json", |json| json["characters"][2]["moves"] = json!([{"to": "belfry", "requires": {"all": []}}]))
        .edit("navigations.json", |json| {
            json["paths"] = json!([{"from": "inn", "to": "boathouse", "requires": {"done": "open-the-locker"}}]);
        });
    let mut play = ferry.start();
    let pip = |play: &Play| {
        let adventure = play.adventure().unwrap();
        adventure.whereabouts(adventure.world().characters.find("pip").unwrap()).to_owned()
    };
    play.walk_to("boathouse");
    play.cannot(json!({"do": "go", "place": "inn"}));
    assert_eq!(pip(&play), "boathouse");
    play.walk_to("landing");
    play.complete("open-the-locker", "boathouse");
    play.walk_to("boathouse");
    assert_eq!(
        (pip(&play), play.adventure().unwrap().route("inn").unwrap().len()),
        ("belfry".into(), 1)
    );
}

#[test]
fn a_script_can_expect_the_detectives_state() {
    let script = |clue: bool| {
        let lines = [
            json!({"format": 1, "seed": 1}),
            json!({"do": "accept", "quest": "oars"}),
            json!({"do": "go", "place": "boathouse"}),
            json!({"do": "examine", "puzzle": "floor", "detail": "mud"}),
            json!({"expect": {"clues": {"mud": clue}, "solved": {"floor": true, "who": false}, "standing": 5, "trust": {"pip": 0}}}),
        ];
        let text = lines.map(|line| format!("{line}\n")).concat();
        Recording::parse(&text, Some(mystery().world())).unwrap().run(|_, _| {}).map(drop)
    };
    assert_eq!(script(true), Ok(()));
    assert_eq!(script(false).unwrap_err().line, 5);
}

#[test]
fn one_slip_in_a_mystery_gets_one_message_that_names_it() {
    let slips = [
        ("casebook.json", "[night]", "[nigth]", "unknown-id", r#"did you mean "night""#),
        ("casebook.json", "[#boots]", "[#boot]", "unknown-id", r#"did you mean "boots""#),
        ("casebook.json", "[night]", "[night", "unknown-id", "no word"),
        ("casebook.json", "[#boots].", "[#boots]].", "bad-puzzle", "no partner"),
        ("casebook.json", "[night]", "[night|Pip]", "bad-puzzle", "not of one kind"),
        (
            "casebook.json",
            r#""refuted_by":["boots"]"#,
            r#""refuted_by":[]"#,
            "bad-puzzle",
            "`refuted_by`",
        ),
        (
            "casebook.json",
            r#""answers":["Ondřej"]"#,
            r#""code":"12a""#,
            "bad-puzzle",
            "1 to 8 digits",
        ),
        ("casebook.json", r#""id":"beds""#, r#""id":"candle""#, "duplicate-id", "cannot share"),
        (
            "quests.json",
            r#""offer": []"#,
            r#""offer": [{"text": ".", "testimony": {"id": "t", "title": "."}}]"#,
            "bad-testimony",
            "could go unheard",
        ),
        ("quests.json", r#""solve": "who""#, r#""solve": "floor""#, "bad-step", "another step"),
        (
            "dialogues.json",
            r#""after": "night""#,
            r#""after": "late""#,
            "bad-topic",
            "earlier topic",
        ),
        (
            "dialogues.json",
            r#""after": "night""#,
            r#""if": {"reached": {"gold": 1}}"#,
            "missing-clue",
            r#"needs testimony "boots", which can be missed"#,
        ),
        (
            "dialogues.json",
            r#""after": "night""#,
            r#""requires": {"chose": "the-spare-coin.keep"}"#,
            "missing-clue",
            r#"after choice "the-spare-coin.return""#,
        ),
    ];
    for (file, old, new, code, words) in slips {
        let found = mystery().replace(file, old, new).check().problems;
        assert!(
            matches!(&found[..], [only] if only.code == code && only.message.contains(words)),
            "{new}: {found:#?}"
        );
    }
}
