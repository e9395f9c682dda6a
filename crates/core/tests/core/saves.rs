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

fn with_gold(ferry: &Ferry, gold: u32) -> vindication_core::adventure::Progress {
    let mut progress = ferry.start().progress().clone();
    progress.gold = gold;
    progress
}

fn gold_in(path: &std::path::Path) -> u64 {
    let save: serde_json::Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    save["gold"].as_u64().unwrap()
}

#[test]
fn a_backup_without_its_save_is_still_a_player() {
    let ferry = Ferry::new();
    let home = Home::new(ferry.root(), ferry.root());
    home.claim(&id("Ann")).unwrap().write(&with_gold(&ferry, 7)).unwrap();
    fs::remove_file(ferry.root().join("saves/Ann.json")).unwrap();
    assert_eq!(home.player_ids(), [id("Ann")]);
    let mut slot = home.claim(&id("ANN")).unwrap();
    let (progress, notice) = slot.load().unwrap();
    assert_eq!(progress.unwrap().gold, 7);
    assert!(notice.unwrap().starts_with("The save was missing, so its backup was loaded"));
    slot.delete().unwrap();
    assert_eq!(home.player_ids(), []);

    fs::write(ferry.root().join("saves/Bob.json.bak"), "{").unwrap();
    assert!(matches!(home.claim(&id("Bob")).unwrap().load(), Err(StoreError::Damaged { .. })));
}

#[test]
fn the_backup_is_an_earlier_state_and_never_far_behind() {
    let ferry = Ferry::new();
    let (home, backup) = (home(&ferry), ferry.root().join("saves/Ada.json.bak"));
    let mut slot = home.claim(&id("Ada")).unwrap();
    for gold in 1..=40 {
        slot.write(&with_gold(&ferry, gold)).unwrap();
        assert!((1..=16).contains(&(u64::from(gold) - gold_in(&backup))), "{gold}");
    }
    drop(slot);
    home.claim(&id("Ada")).unwrap().write(&with_gold(&ferry, 40)).unwrap();
    assert_eq!(gold_in(&backup), 32, "opening and leaving changes nothing");
}

#[cfg(unix)]
#[test]
fn a_file_that_is_a_link_stays_one() {
    let ferry = Ferry::new();
    let (home, synced) = (home(&ferry), ferry.root().join("synced"));
    fs::create_dir(&synced).unwrap();
    fs::rename(ferry.root().join("saves/Ada.json"), synced.join("Ada.json")).unwrap();
    let links = [("saves/Ada.json", "../synced/Ada.json"), ("scores.json", "synced/scores.json")];
    for (link, target) in links {
        std::os::unix::fs::symlink(target, ferry.root().join(link)).unwrap();
    }
    home.claim(&id("Ada")).unwrap().write(&with_gold(&ferry, 9)).unwrap();
    enter(&home, 3, None);
    assert!(links.iter().all(|(link, _)| ferry.root().join(link).is_symlink()));
    assert_eq!((gold_in(&synced.join("Ada.json")), table(&home)), (9, vec![3]));
}

#[test]
fn without_a_lock_nothing_is_written_and_a_late_lock_undoes_nobody() {
    let ferry = Ferry::new();
    let (home, locks) = (home(&ferry), ferry.root().join("saves/locks"));
    fs::remove_dir_all(&locks).unwrap();
    fs::write(&locks, "a file where the folder should be").unwrap();
    let [mut first, mut second] = [(); 2].map(|()| home.claim(&id("Ada")).unwrap());
    assert!(matches!(first.write(&with_gold(&ferry, 1)), Err(StoreError::Write { .. })));
    fs::remove_file(&locks).unwrap();
    first.write(&with_gold(&ferry, 1)).unwrap();
    assert!(matches!(second.write(&with_gold(&ferry, 2)), Err(StoreError::InUse(_))));
    drop(first);
    assert!(matches!(second.write(&with_gold(&ferry, 2)), Err(StoreError::InUse(_))));
    assert_eq!(gold_in(&ferry.root().join("saves/Ada.json")), 1);
}

#[test]
fn a_damaged_file_is_set_aside_once_however_often_the_write_is_tried() {
    let ferry = Ferry::new();
    let home = home(&ferry);
    for _ in 0..3 {
        fs::write(ferry.root().join("scores.json"), "oops").unwrap();
        assert!(enter(&home, 3, None).unwrap().contains("scores.json.damaged-1"));
    }
    assert!(!ferry.root().join("scores.json.damaged-2").exists());
}

#[test]
fn settings_from_a_newer_release_are_never_overwritten() {
    let ferry = Ferry::new();
    let (home, path) = (home(&ferry), ferry.root().join("settings.json"));
    fs::write(&path, r#"{"format": 2}"#).unwrap();
    let written = home.write_settings(&json!({"muted": true}));
    assert!(matches!(written, Err(StoreError::Newer { format: 2, .. })));
    assert_eq!(fs::read_to_string(path).unwrap(), r#"{"format": 2}"#);
}

#[test]
fn a_file_of_countless_values_is_refused_unparsed() {
    let ferry = Ferry::new();
    let home = home(&ferry);
    let text = format!(r#"{{"format": 1, "tables": {{}}, "x": [{}0]}}"#, "{},".repeat(500_000));
    fs::write(ferry.root().join("scores.json"), text).unwrap();
    assert!(home.scores().unwrap_err().to_string().contains("far more values"));
}

#[test]
fn pruning_spares_whatever_may_still_be_wanted() {
    use std::time::{Duration, UNIX_EPOCH};
    let ferry = Ferry::new();
    let home = home(&ferry);
    fs::create_dir(ferry.root().join("replays")).unwrap();
    let make = |label: &str, seconds: u64| {
        let path = home.replay_path(label);
        let file = fs::File::create(&path).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
        (path, file)
    };
    let [stale, open, scored, unfinished] =
        ["stale", "open", "scored", "unfinished"].map(|label| make(label, 1));
    open.1.lock_shared().unwrap();
    home.set_unfinished("snake", Some(&unfinished.0)).unwrap();
    let recent: Vec<_> = (0..30).map(|nth| make(&format!("recent{nth}"), 100 + nth).0).collect();
    let ahead: Vec<_> = (0..31).map(|nth| make(&format!("ahead{nth}"), 9_000_000_000).0).collect();
    fs::write(ferry.root().join("scores.json"), r#"{"replay": "play-scored.jsonl", "#).unwrap();
    enter(&home, 1, None);
    home.prune_replays();
    assert!(!stale.0.exists());
    let spared = [&open.0, &scored.0, &unfinished.0].into_iter().chain(&recent).chain(&ahead);
    assert_eq!(spared.filter(|path| !path.exists()).count(), 0);
    assert_eq!(home.replays()[0], recent[29]);
    assert_eq!(home.unfinished("snake").unwrap(), Some(unfinished.0));
}
