use std::fs;
use std::sync::Arc;

use serde_json::json;
use vindication_core::Play;
use vindication_core::adventure::Adventure;
use vindication_core::games::{Difficulty, GameKind};
use vindication_core::save::{Home, PlayerId, Score, StoreError};
use vindication_core::world::World;

use crate::ferry::{Ferry, Playing};

fn id(name: &str) -> PlayerId {
    name.parse().unwrap()
}

/// A home in which Ada has a save.
fn home(ferry: &Ferry) -> Home {
    let home = Home::new(ferry.root(), ferry.root());
    home.claim(&id("Ada")).unwrap().write(ferry.start().progress()).unwrap();
    home
}

#[test]
fn names_are_people_s_names_and_never_paths() {
    for good in ["Ondřej", "Ada Lovelace", "O'Neill", "李雷"] {
        assert_eq!(id(good).as_str(), good);
    }
    let long = "x".repeat(300);
    let bad = [
        ("../x", "'/'"),
        ("", "empty"),
        ("  ", "empty"),
        ("nul", "reserved"),
        ("COM1.txt", "reserved"),
        ("..", "dot"),
        (&long, "at most 40"),
        ("a\u{1b}b", "cannot hold"),
    ];
    for (name, reason) in bad {
        assert!(name.parse::<PlayerId>().unwrap_err().to_string().contains(reason), "{name}");
    }
}

#[test]
fn names_that_differ_in_case_are_one_player_in_one_process() {
    let ferry = Ferry::new();
    let home = home(&ferry);
    let mut slot = home.claim(&id("ADA")).unwrap();
    assert_eq!(slot.load().unwrap().0.unwrap().player, "Ada");
    assert!(matches!(home.claim(&id("ada")), Err(StoreError::InUse(_))));
    slot.delete().unwrap();
    assert!(!home.has_player(&id("Ada")));
}

#[test]
fn a_damaged_save_gives_way_to_its_backup_and_is_kept() {
    let ferry = Ferry::new();
    let (home, path) = (home(&ferry), ferry.root().join("saves/Ada.json"));
    fs::write(&path, "{\"format\": 1, \"pla").unwrap();
    let mut slot = home.claim(&id("Ada")).unwrap();
    let (progress, notice) = slot.load().unwrap();
    assert!(notice.unwrap().contains("backup was loaded"));
    slot.write(&progress.unwrap()).unwrap();
    assert_eq!(
        fs::read_to_string(path.with_added_extension("damaged-1")).unwrap(),
        "{\"format\": 1, \"pla"
    );
}

#[test]
fn a_newer_save_is_refused_even_with_a_backup() {
    let ferry = Ferry::new();
    let home = home(&ferry);
    fs::write(ferry.root().join("saves/Ada.json"), r#"{"format": 2}"#).unwrap();
    assert!(matches!(
        home.claim(&id("Ada")).unwrap().load(),
        Err(StoreError::Newer { format: 2, .. })
    ));
}

#[test]
fn a_save_holds_a_game_in_progress_and_a_checkpoint_holds_the_past() {
    let ferry = Ferry::new();
    let (home, mut play) = (home(&ferry), ferry.start());
    let mut slot = home.claim(&id("Ada")).unwrap();
    slot.write_checkpoint("The coin", play.progress().clone()).unwrap();
    play.does(json!({"do": "accept", "quest": "open-the-locker"}));
    play.walk_to("boathouse");
    play.does(json!({"do": "begin", "for": {"quest": "open-the-locker"}}));
    play.does(json!({"do": "play", "move": {"guess": "012"}}));
    slot.write(play.progress()).unwrap();
    assert_eq!(slot.load().unwrap(), (Some(play.progress().clone()), None));
    let kept = home.checkpoints(&id("ada"));
    assert_eq!((&*kept[0].before, &*kept[0].progress.location), ("The coin", "landing"));
}

fn enter(home: &Home, points: u32, replay: Option<&str>) -> Option<String> {
    let score = Score::new("Ada", points, jiff::civil::date(2027, 1, 1), replay.map(Into::into));
    home.update_scores(|scores| {
        _ = scores.enter((GameKind::Snake, "endless", Difficulty::Easy), score)
    })
    .unwrap()
}

fn table(home: &Home) -> Vec<u32> {
    home.scores()
        .unwrap()
        .table(GameKind::Snake, "endless", Difficulty::Easy)
        .iter()
        .map(|row| row.score)
        .collect()
}

#[test]
fn scores_entered_at_once_are_all_counted() {
    let ferry = Ferry::new();
    let home = &home(&ferry);
    std::thread::scope(|threads| {
        (1..=8).for_each(|points| _ = threads.spawn(move || enter(home, points, None)))
    });
    assert_eq!(table(home), [8, 7, 6, 5, 4]);
}

#[test]
fn damaged_scores_are_set_aside() {
    let ferry = Ferry::new();
    let home = home(&ferry);
    fs::write(ferry.root().join("scores.json"), "oops").unwrap();
    assert!(enter(&home, 3, None).unwrap().contains("scores.json.damaged-1"));
    assert_eq!(fs::read_to_string(ferry.root().join("scores.json.damaged-1")).unwrap(), "oops");
    assert_eq!(table(&home), [3]);
}

#[test]
fn the_newest_thirty_recordings_stay_and_those_of_high_scores() {
    let ferry = Ferry::new();
    let home = home(&ferry);
    fs::create_dir(ferry.root().join("replays")).unwrap();
    let paths: Vec<_> = (0..33).map(|nth| home.replay_path(&format!("{nth}"))).collect();
    let mine = ferry.root().join("replays/mine.jsonl");
    for (nth, path) in (0..).zip([&mine].into_iter().chain(&paths)) {
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(nth);
        fs::File::create(path).unwrap().set_modified(time).unwrap();
    }
    enter(&home, 1, Some("play-1.jsonl"));
    home.prune_replays();
    let gone: Vec<_> = (0..33).filter(|&nth| !paths[nth].exists()).collect();
    assert_eq!((gone, mine.exists()), (vec![0, 2], true));
}

/// These files are as format 1 wrote them, and are never written again.
#[test]
fn what_format_one_stored_opens_whole() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    let home = Home::new(&folder, &folder);
    let stored: serde_json::Value =
        serde_json::from_str(&fs::read_to_string(folder.join("saves/Bot.json")).unwrap()).unwrap();
    let (world, progress) =
        (Arc::new(World::built_in()), home.players().remove(0).progress.unwrap());
    assert!(progress.quests.keys().all(|quest| world.quests.find(quest).is_some()));
    assert!(progress.visited.iter().all(|place| world.places.find(place).is_some()));
    assert!(progress.items.keys().all(|item| world.items.find(item).is_some()));
    let mut play = Play::from(Adventure::resume(world, progress).unwrap());
    assert_eq!(play.state(), stored);
    play.does(json!({"do": "play", "move": {"fight": {"attack": "head", "guard": "legs"}}}));
    assert_eq!(
        home.scores().unwrap().table(GameKind::Snake, "open", Difficulty::Easy)[0].name,
        "Ondřej"
    );
}
