use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde_json::json;
use vindication_core::adventure::Adventure;
use vindication_core::bots::{Bot, Skill};
use vindication_core::games::GameKind;
use vindication_core::replay::{Recorder, Recording, Timeline};
use vindication_core::{Command, Play};

use crate::ferry::{Ferry, Playing, command};

fn run(text: &str) -> Result<Play, String> {
    Recording::parse(text, None)
        .and_then(|recording| recording.run(|_, _| {}))
        .map_err(|fault| fault.to_string())
}

/// The first quest of the ferry, and the state at its end.
fn first_quest() -> (String, Play) {
    let mut recorder = Recorder::new(Ferry::new().start());
    let header = recorder.header().line();
    recorder.complete("open-the-locker", "boathouse");
    (header + &recorder.finish(), recorder.play().clone())
}

#[test]
fn the_golden_recordings_replay_and_cover_every_game() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let mut games = std::collections::BTreeSet::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let recording = Recording::read(&path, None).unwrap();
        assert_eq!(recording.warning(), None);
        let played = recording.run(|play, _| games.extend(play.round().map(|round| round.kind())));
        played.unwrap_or_else(|fault| panic!("{}: {fault}", path.display()));
    }
    assert_eq!(Vec::from_iter(games), GameKind::ALL);
}

#[test]
fn marks_line_ends_blank_lines_and_a_cut_last_line_are_taken_in_stride() {
    let ((text, play), ferry) = (first_quest(), Ferry::new());
    let path = ferry.root().join("r.jsonl");
    std::fs::write(&path, format!("\u{feff}{}{{\"do\":\"g", text.replace('\n', "\r\n\r\n")))
        .unwrap();
    let recording = Recording::read(&path, None).unwrap();
    assert!(recording.warning().unwrap().contains("cut short"));
    assert_eq!(recording.run(|_, _| {}).unwrap().state(), play.state());
}

#[test]
fn a_fault_names_its_line_with_what_was_expected_and_found() {
    let (text, _) = first_quest();
    let header = text.lines().next().unwrap();
    let fault = |line: &str| run(&format!("{header}\n{line}\n")).unwrap_err();
    assert_eq!(fault(r#"{"expect": {"gold": 3}}"#), r#"line 2: expected "gold" to be 3, found 0"#);
    assert!(
        fault(r#"{"do": "go", "place": "inn"}"#)
            .ends_with("found it refused: Inn is not one step from Landing.")
    );
    assert!(
        fault(r#"{"do": "go", "place": "village", "check": "0"}"#)
            .starts_with("line 2: desync: expected the check value \"0\", found")
    );
    assert!(fault(r#"{"do": "tick", "count": 4000000000}"#).contains("more than the limit"));
    assert!(run(r#"{"format": 2, "seed": 1}"#).unwrap_err().contains("newer release"));
    assert!(run("Dear diary").unwrap_err().starts_with("line 1: this is no recording"));
}

#[test]
fn a_script_typed_by_hand_can_be_pinned() {
    let script = r#"{"format": 1, "seed": 7, "game": "lockpick", "setup": {"attempts": 1}}
        {"do": "play", "move": {"guess": "0000"}}
        {"expect": {"outcome": "lost", "score": 0}}"#;
    let pinned = Recording::parse(script, None).unwrap().pinned().unwrap();
    assert!(
        pinned.contains("\"check\"")
            && pinned.contains("\"made\"")
            && pinned.contains("\"expect\"")
    );
    assert_eq!(run(&pinned).unwrap().state(), run(script).unwrap().state());
}

#[test]
fn against_an_edited_world_only_commands_and_expectations_are_judged() {
    let richer = Ferry::new().replace(
        "quests.json",
        r#""xp": 10, "items": ["belfry-key"]"#,
        r#""gold": 100, "items": ["belfry-key"]"#,
    );
    let (text, play) = first_quest();
    let replayed = Recording::parse(&text, Some(richer.world())).unwrap().run(|_, _| {}).unwrap();
    // The bonus for the fine win grows with the reward, by a quarter of it.
    assert_eq!((play.progress().gold, replayed.progress().gold), (3, 128));
}

#[test]
fn a_seek_finds_the_state_that_stepping_does() {
    let script = r#"{"format": 1, "seed": 7, "game": "minesweeper"}
        {"do": "play", "move": {"reveal": [4, 4]}}
        {"do": "tick", "count": 2500}"#;
    let mut timeline = Timeline::new(Recording::parse(script, None).unwrap());
    assert_eq!((timeline.fault(), timeline.steps()), (None, 2501));
    for position in [2501, 0, 1024, 1025, 1, 2048] {
        timeline.seek(0);
        (0..position).for_each(|_| _ = timeline.step());
        let stepped = timeline.play().state();
        timeline.seek(position);
        assert_eq!(timeline.play().state(), stepped);
        assert_eq!(run(&timeline.so_far()).unwrap().state(), stepped);
    }
}

fn random_command(play: &Play, rng: &mut Xoshiro256PlusPlus) -> Command {
    let adventure = play.adventure().unwrap();
    if let Some(round) = play.round().filter(|_| adventure.contest().is_some()) {
        let skill = if rng.next_u32().is_multiple_of(9) { Skill::Random } else { Skill::Careful };
        let action = Bot::new(round.kind(), skill, rng.next_u64()).choose(round);
        let tick = Command::Tick { count: 1 + rng.next_u32() % 90 };
        return action
            .filter(|_| !rng.next_u32().is_multiple_of(5))
            .map_or(tick, |action| Command::Play { action });
    }
    let (world, nth) = (adventure.world(), rng.next_u32() as usize);
    let (quest, item) = (&world.quests[nth % 3].id, &world.items[nth % 3].id);
    command(match rng.next_u32() % 9 {
        0..=2 => json!({"do": "go", "place": world.places[nth % 5].id}),
        3 => json!({"do": "talk", "character": world.characters[nth % 3].id}),
        4 => json!({"do": "accept", "quest": quest}),
        5 => json!({"do": "begin", "for": {"quest": quest}}),
        6 => json!({"do": "equip", "item": item}),
        7 => json!({"do": "buy", "item": item}),
        _ => {
            json!({"do": "choose", "dialogue": "the-spare-coin", "option": (["keep", "return"][nth % 2])})
        }
    })
}

#[test]
fn random_play_with_saves_and_loads_ends_as_its_recording_does() {
    let (ferry, mut quests_done) = (Ferry::new(), 0);
    let world = ferry.world();
    for seed in 0..6 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut reloaded = Play::from(Adventure::new(world.clone(), "Ada", seed));
        let mut recorder = Recorder::new(reloaded.clone());
        let header = recorder.header().line();
        for at in 0..1500 {
            let command = random_command(&reloaded, &mut rng);
            assert_eq!(recorder.apply(&command, at), reloaded.apply(&command));
            if rng.next_u32().is_multiple_of(10) {
                let save = serde_json::from_str(&reloaded.state().to_string()).unwrap();
                reloaded = Adventure::resume(world.clone(), save).unwrap().into();
            }
        }
        assert_eq!(run(&(header + &recorder.finish())).unwrap().state(), reloaded.state());
        quests_done += reloaded.progress().tally("quests");
    }
    assert!(quests_done >= 6, "the random player should get somewhere: {quests_done}");
}

#[test]
fn a_script_cannot_pass_with_a_line_that_was_not_judged() {
    let fault = |lines: &str| run(&format!("{{\"format\": 1, \"seed\": 7}}\n{lines}")).unwrap_err();
    let twice = [
        (r#"{"expect": {"gold": 999}, "expect": {"place": "cell"}}"#, "expect"),
        (r#"{"expect": {"place": "inn", "place": "cell"}}"#, "place"),
        (r#"{"do": "concede", "do": "search"}"#, "do"),
    ];
    for (line, field) in twice {
        assert_eq!(fault(line), format!("line 2: `{field}` is given twice; keep one"));
    }
    for cut in ["{\"do\": \"search\"\n", "{\"do\": \"search\"\r\n\n", r#"{"expect": {"gold": 9}"#] {
        assert!(fault(cut).starts_with("line 2: the text stops too soon"), "{cut}");
    }
    assert!(run(r#"{"format": 1, "seed": 7, "seed": 8}"#).unwrap_err().contains("given twice"));
}

#[test]
fn a_fault_of_the_whole_file_names_no_line() {
    let missing = Recording::read(Path::new("absent.jsonl"), None).unwrap_err();
    assert_eq!(missing.to_string(), "absent.jsonl: there is no such file");
    let huge = format!("{{\"format\": 1, \"seed\": 7, \"made\": [{}0]}}", "{},".repeat(500_000));
    assert!(run(&huge).unwrap_err().starts_with("reading it would take more than the limit"));
}

#[test]
fn a_world_nested_as_deeply_as_can_be_loaded_can_be_replayed() {
    let nest = |inner: String, nth| {
        format!(r#"{{"id": "p{nth}", "name": "P", "description": "Deep.", "children": [{inner}]}}"#)
    };
    let bottom = r#"{"id": "bottom", "name": "P", "description": "Deep."}"#.to_owned();
    let places = (0..61).fold(bottom, nest);
    let inn = r#"{ "id": "inn""#;
    let ferry = Ferry::new().replace("navigations.json", inn, &format!("{places}, {inn}"));
    let header = Recorder::new(ferry.start()).header().line();
    assert!(serde_json::from_str::<serde_json::Value>(&header).is_err(), "it is not deep enough");
    assert_eq!(run(&header).unwrap().state(), ferry.start().state());
}
