//! The proof against a full search through the real `apply`, on small random worlds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::{Value, json};

use super::check;
use crate::adventure::Adventure;
use crate::replay::Recording;
use crate::rng::Rng;
use crate::world::{Facts, Source, World};
use crate::{Command, Play};

fn gate(rng: &mut Rng, depth: u32) -> Value {
    match rng.below(if depth == 0 { 4 } else { 6 }) {
        0 => json!({"done": format!("q{}", rng.below(3))}),
        1 => json!({"has": format!("i{}", rng.below(2))}),
        2 | 3 => json!({"chose": format!("d{}.o{}", rng.below(2), rng.below(2))}),
        4 => json!({"all": [gate(rng, depth - 1), gate(rng, depth - 1)]}),
        _ => json!({"any": [gate(rng, depth - 1), gate(rng, depth - 1)]}),
    }
}

fn gated(mut thing: Value, chance: u32, rng: &mut Rng) -> Value {
    if rng.percent(chance) {
        thing["requires"] = gate(rng, 1);
    }
    thing
}

fn random_world(rng: &mut Rng) -> Value {
    let any = |kind: &str, count: usize, rng: &mut Rng| format!("{kind}{}", rng.below(count));
    let reward =
        |rng: &mut Rng| json!({"items": Vec::from_iter(rng.percent(40).then(|| any("i", 2, rng)))});
    let place = |id: &str| json!({"id": id, "name": "P", "description": "."});
    let mut root = gated(place("p0"), 15, rng);
    root["children"] = json!([place("p1"), gated(place("p2"), 35, rng)]);
    let characters = [0, 1].map(|n| {
        let one = json!({"id": format!("c{n}"), "name": "C", "location": any("p", 3, rng), "description": ".", "greeting": []});
        gated(one, 15, rng)
    });
    let quests = [0, 1, 2].map(|n| {
        let way = |rng: &mut Rng| match rng.below(4) {
            0 => json!({"summary": ".", "talk": any("c", 2, rng)}),
            1 => json!({"summary": ".", "present": any("i", 2, rng), "to": any("c", 2, rng)}),
            _ => json!({"summary": ".", "search": any("p", 3, rng)}),
        };
        let mut step = if rng.percent(25) { json!({"summary": ".", "any": [way(rng), way(rng)]}) } else { way(rng) };
        step["reward"] = reward(rng);
        let one = json!({"id": format!("q{n}"), "title": "Q", "giver": any("c", 2, rng), "summary": ".",
            "offer": [], "thanks": [], "steps": [step], "reward": reward(rng)});
        gated(one, 35, rng)
    });
    let dialogues = [0, 1].map(|n| {
        let options = [0, 1].map(|n| json!({"id": format!("o{n}"), "text": ".", "reply": [], "reward": reward(rng)}));
        let one = json!({"id": format!("d{n}"), "character": any("c", 2, rng), "topic": ".", "lines": [], "options": options});
        gated(one, 30, rng)
    });
    let endings = [0, 1].map(
        |n| json!({"id": format!("e{n}"), "title": ".", "text": [], "requires": gate(rng, 2)}),
    );
    let items = [0, 1].map(|n| json!({"id": format!("i{n}"), "name": "I", "description": "."}));
    json!({
        "world.json": {"format": 1, "id": "w", "title": "W", "start": "p1", "endings": endings},
        "navigations.json": {"root": root},
        "characters.json": {"characters": characters},
        "quests.json": {"quests": quests},
        "dialogues.json": {"dialogues": dialogues},
        "items.json": {"items": items},
    })
}

/// A condition that holds at first, and that the player can spoil.
fn passing(rng: &mut Rng) -> Value {
    json!({"not": gate(rng, 0)})
}

fn clue(rng: &mut Rng) -> &'static str {
    ["i0", "t0", "t1"][rng.below(3)]
}

fn random_puzzle(id: &str, rng: &mut Rng) -> Value {
    let (whom, place) = (format!("c{}", rng.below(2)), format!("p{}", rng.below(3)));
    let statement = json!({"id": "part", "text": ".", "press": [], "refuted_by": [clue(rng)]});
    let details = json!([{"id": "part", "name": ".", "at": {"x": 0, "y": 0}, "lines": []}]);
    let (form, content) = match rng.below(6) {
        0 => ("deduce", json!("[w]")),
        1 => ("deduce", json!(format!("[#{}]", clue(rng)))),
        2 => ("confront", json!({"character": whom, "statements": [statement], "rebuttal": []})),
        3 => ("examine", json!({"place": place, "details": details})),
        4 => ("examine", json!({"item": "i1", "details": details})),
        _ => ("riddle", json!({"character": whom, "answers": ["yes"]})),
    };
    gated(json!({"id": id, "title": ".", "lines": [], form: content}), 15, rng)
}

/// Adds a path, a move, branching topics, a reaction, two puzzles and two testimonies.
/// With `can_miss`, some of them have an `if` or are alternatives.
fn add_casework(files: &mut Value, can_miss: bool, rng: &mut Rng) {
    let maybe = |mut thing: Value, rng: &mut Rng| {
        if can_miss && rng.percent(35) {
            thing["if"] = passing(rng);
        }
        thing
    };
    let puzzles = ["z0", "z1"].map(|id| maybe(random_puzzle(id, rng), rng));
    let word = json!({"text": "w", "kind": "k", "from": [clue(rng)]});
    files["casebook.json"] = json!({"puzzles": puzzles, "words": [word]});
    files["navigations.json"]["paths"] = json!([gated(json!({"from": "p1", "to": "p2"}), 60, rng)]);
    let person = &mut files["characters.json"]["characters"][rng.below(2)];
    person["moves"] = json!([{"to": format!("p{}", rng.below(3)), "requires": gate(rng, 0)}]);
    files["characters.json"]["characters"][0]["reactions"] =
        json!([gated(json!({"to": [clue(rng)], "lines": []}), 20, rng)]);
    let parent = json!({"id": "s0", "character": "c1", "topic": ".", "lines": []});
    let branch = json!({"id": "s1", "character": "c1", "topic": ".", "lines": [], "after": "s0"});
    let topics = files["dialogues.json"]["dialogues"].as_array_mut().unwrap();
    topics.extend([maybe(gated(parent, 20, rng), rng), branch]);
    topics[0]["options"][1] = maybe(topics[0]["options"][1].take(), rng);
    let step = &mut files["quests.json"]["quests"][0]["steps"][0];
    let (solve, shortcut) = (
        json!({"summary": ".", "solve": "z0"}),
        json!({"summary": ".", "location": "p1", "if": passing(rng)}),
    );
    match rng.below(if can_miss { 5 } else { 3 }) {
        0 => *step = json!({"summary": ".", "present": clue(rng), "to": "c1"}),
        1 => *step = solve,
        3 => *step = json!({"summary": ".", "any": [solve, {"summary": ".", "search": "p2"}]}),
        4 => *step = json!({"summary": ".", "any": [{"summary": ".", "search": "p2"}, shortcut]}),
        _ => {}
    }
    files["quests.json"]["quests"][1]["steps"][0]["lines"] = json!([]);
    let homes = [
        "/quests.json/quests/1/steps/0/lines",
        "/quests.json/quests/2/thanks",
        "/dialogues.json/dialogues/1/options/0/reply",
        "/dialogues.json/dialogues/3/lines",
        "/characters.json/characters/0/reactions/0/lines",
        "/casebook.json/puzzles/0/lines",
        "/casebook.json/puzzles/0/confront/statements/0/press",
        "/casebook.json/puzzles/1/confront/statements/0/press",
        "/casebook.json/puzzles/0/examine/details/0/lines",
        "/casebook.json/puzzles/1/examine/details/0/lines",
    ];
    let homes: Vec<_> = homes.into_iter().filter(|home| files.pointer(home).is_some()).collect();
    for id in ["t0", "t1"] {
        let line = maybe(json!({"text": ".", "testimony": {"id": id, "title": "."}}), rng);
        files
            .pointer_mut(homes[rng.below(homes.len())])
            .unwrap()
            .as_array_mut()
            .unwrap()
            .push(line);
    }
    let new_gate = |rng: &mut Rng| match rng.below(4) {
        at @ (0 | 1) => json!({"solved": format!("z{at}")}),
        _ => json!({"has": clue(rng)}),
    };
    let endings = &mut files["world.json"]["endings"];
    endings[0]["requires"] = json!({"any": [new_gate(rng), gate(rng, 0)]});
    endings[1]["requires"] = new_gate(rng);
    if rng.percent(40) {
        files["quests.json"]["quests"][2]["requires"] = new_gate(rng);
    }
}

/// Each right move in the casework. Wrong ones change nothing that a gate reads.
fn casework_commands() -> Vec<Command> {
    let mut commands = vec![json!({"do": "shortcut", "quest": "q0", "way": 2})];
    commands.extend(["s0", "s1"].map(|topic| json!({"do": "topic", "dialogue": topic})));
    for puzzle in ["z0", "z1"] {
        commands.extend([
            json!({"do": "press", "puzzle": puzzle, "statement": "part"}),
            json!({"do": "examine", "puzzle": puzzle, "detail": "part"}),
            json!({"do": "answer", "puzzle": puzzle, "text": "Yes!"}),
            json!({"do": "deduce", "puzzle": puzzle, "words": ["w"]}),
        ]);
        for clue in ["i0", "t0", "t1"] {
            commands.push(json!({"do": "deduce", "puzzle": puzzle, "words": [clue]}));
            commands
                .push(json!({"do": "refute", "puzzle": puzzle, "statement": "part", "with": clue}));
        }
    }
    for (clue, whom) in [("t0", "c0"), ("t0", "c1"), ("t1", "c0"), ("t1", "c1")] {
        commands.push(json!({"do": "present", "item": clue, "to": whom}));
    }
    commands.into_iter().map(|json| serde_json::from_value(json).unwrap()).collect()
}

fn every_command() -> Vec<Command> {
    let ids =
        |kind: &str, count: usize| (0..count).map(|n| format!("{kind}{n}")).collect::<Vec<_>>();
    let mut commands = vec![Command::Search {}];
    commands.extend(ids("p", 3).into_iter().map(|place| Command::Go { place, passing: true }));
    commands.extend(ids("q", 3).into_iter().map(|quest| Command::Accept { quest }));
    for (character, dialogue) in ids("c", 2).into_iter().zip(ids("d", 2)) {
        commands.extend(
            ids("i", 2).into_iter().map(|item| Command::Present { item, to: character.clone() }),
        );
        commands.extend(
            ids("o", 2)
                .into_iter()
                .map(|option| Command::Choose { dialogue: dialogue.clone(), option }),
        );
        commands.push(Command::Talk { character });
    }
    commands
}

/// Whether some state can reach no ending, and everything that some state meets.
fn search_every_state(world: &Arc<World>, commands: &[Command]) -> (bool, BTreeSet<String>) {
    let key = |play: &Play| {
        let at = play.adventure().unwrap().progress();
        let casework = (&at.casebook.testimony, &at.casebook.solved, at.topics.contains("s0"));
        format!(
            "{:?}",
            (&at.location, &at.quests, &at.choices, at.items.keys().collect::<Vec<_>>(), casework)
        )
    };
    let start = Play::from(Adventure::new(Arc::clone(world), "P", 0));
    let mut numbers = BTreeMap::from([(key(&start), 0)]);
    let (mut states, mut sources) = (vec![start], vec![Vec::new()]);
    let (mut met, mut safe, mut at) = (BTreeSet::new(), Vec::new(), 0);
    while let Some(state) = states.get(at).cloned() {
        let adventure = state.adventure().unwrap();
        let progress = adventure.progress();
        met.insert(progress.location.clone());
        met.extend(progress.endings.iter().cloned());
        met.extend(progress.quests.keys().filter(|quest| progress.done(quest)).cloned());
        met.extend(progress.casebook.testimony.iter().chain(&progress.casebook.solved).cloned());
        for character in adventure.company() {
            met.insert(character.id.clone());
            met.extend(adventure.topics(&character.id).map(|topic| topic.id.clone()));
        }
        safe.extend((!progress.endings.is_empty()).then_some(at));
        let mut next = state.clone();
        for command in commands {
            if next.apply(command).is_ok() {
                let number = *numbers.entry(key(&next)).or_insert(states.len());
                if number == states.len() {
                    states.push(next);
                    sources.push(Vec::new());
                }
                sources[number].push(at);
                next = state.clone();
            }
        }
        at += 1;
    }
    let mut can_end = BTreeSet::new();
    while let Some(state) = safe.pop() {
        if can_end.insert(state) {
            safe.extend(&sources[state]);
        }
    }
    (can_end.len() < states.len(), met)
}

/// What the checker and the search each say of one world.
struct Verdicts {
    is_sound: bool,
    reports_dead_end: bool,
    is_stuck: bool,
    unreachable: BTreeSet<String>,
    unmet: BTreeSet<String>,
}

/// With `walk`, the bots must also reach every ending of a sound world, and their recordings replay.
fn judge(files: &Value, ids: &[&str], commands: &[Command], walk: bool) -> Verdicts {
    let report = check(&Source::from_json(files), &|_, _| Ok(()));
    let world = report.world.as_ref().unwrap_or_else(|| panic!("{:?}", report.problems));
    let (is_stuck, met) = search_every_state(world, commands);
    let with_code = |code| report.problems.iter().filter(move |problem| problem.code == code);
    for walkthrough in report.walkthroughs(7).take(if walk { usize::MAX } else { 0 }) {
        let walkthrough = walkthrough.unwrap_or_else(|why| panic!("{why}: {files}"));
        Recording::parse(&walkthrough.recording, None).unwrap().run(|_, _| {}).unwrap();
    }
    let named = with_code("unreachable").map(|problem| problem.message.split('"').nth(1).unwrap());
    Verdicts {
        is_sound: report.ok,
        reports_dead_end: with_code("dead-end").count() > 0,
        is_stuck,
        unreachable: named.map(str::to_owned).collect(),
        unmet: ids.iter().map(|&id| id.to_owned()).filter(|id| !met.contains(id)).collect(),
    }
}

/// Each has some hundreds of states.
const WORLDS: u32 = 24;
const IDS: [&str; 12] = ["c0", "c1", "d0", "d1", "e0", "e1", "p0", "p1", "p2", "q0", "q1", "q2"];

/// Compares the verdicts on `count` worlds, and returns how many were stuck and how many sound.
fn compare(count: u32, mut verdicts_on_next: impl FnMut() -> (Value, Verdicts)) -> (u32, u32) {
    let (mut stuck, mut sound) = (0, 0);
    for round in 0..count {
        let (files, verdicts) = verdicts_on_next();
        assert_eq!(verdicts.reports_dead_end, verdicts.is_stuck, "world {round}: {files}");
        assert_eq!(verdicts.unreachable, verdicts.unmet, "world {round}: {files}");
        stuck += u32::from(verdicts.is_stuck);
        sound += u32::from(verdicts.is_sound);
    }
    (stuck, sound)
}

fn casework_world(can_miss: bool, rng: &mut Rng) -> (Value, Verdicts) {
    let mut files = random_world(rng);
    add_casework(&mut files, can_miss, rng);
    let ids = [&IDS[..], &["s0", "s1", "t0", "t1", "z0", "z1"]].concat();
    let verdicts = judge(&files, &ids, &[every_command(), casework_commands()].concat(), !can_miss);
    (files, verdicts)
}

#[test]
fn the_proof_agrees_with_a_search_of_every_state() {
    let mut rng = Rng::new(1611);
    let (stuck, sound) = compare(150, || {
        let files = random_world(&mut rng);
        let verdicts = judge(&files, &IDS, &every_command(), true);
        (files, verdicts)
    });
    assert!((30..120).contains(&stuck) && sound >= 5, "{stuck} stuck, {sound} sound");
}

#[test]
fn it_agrees_too_with_testimony_puzzles_paths_and_moves() {
    let mut rng = Rng::new(1611);
    let (stuck, sound) = compare(WORLDS, || casework_world(false, &mut rng));
    assert!(stuck >= 3 && WORLDS - stuck >= 3 && sound >= 1, "{stuck} stuck, {sound} sound");
}

/// An `if` may or may not hold, so here the proof may be too careful, but never too trusting.
#[test]
fn what_can_be_missed_is_never_relied_on_and_never_called_unreachable() {
    let (mut rng, mut stuck) = (Rng::new(1611), 0);
    for round in 0..WORLDS {
        let (files, verdicts) = casework_world(true, &mut rng);
        assert!(verdicts.reports_dead_end || !verdicts.is_stuck, "world {round}: {files}");
        assert!(verdicts.unreachable.is_subset(&verdicts.unmet), "world {round}: {files}");
        stuck += u32::from(verdicts.is_stuck);
    }
    assert!(stuck >= 3 && WORLDS - stuck >= 3, "{stuck} stuck");
}
