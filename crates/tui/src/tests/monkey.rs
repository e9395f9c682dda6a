//! Seeded keys, clicks and resizes, through every screen. `MONKEY_EVENTS` sets how many in all.

use std::collections::BTreeSet;

use crossterm::event::{Event, MouseButton, MouseEventKind};
use vindication_core::games::GameKind;
use vindication_core::replay::Recording;

use super::driver::{Driver, Folder};
use crate::ui::scatter;

const KEYS: &str = "Enter Enter Enter Enter Enter Enter g g g Esc Tab Up Down Down Left Right Space \
                    Backspace PageUp PageDown F5 ? 1 2 3 7 a b c e f h i j k l p r s t w x é 字";
const SIZES: [(u16, u16); 9] =
    [(0, 0), (1, 1), (79, 50), (200, 23), (80, 24), (81, 25), (80, 61), (213, 24), (131, 43)];
const SITTING: u32 = 250;

fn act(driver: &mut Driver, roll: &mut impl FnMut(usize) -> usize) {
    let area = driver.app.area;
    let (x, y) =
        (roll(usize::from(area.width) + 1) as u16, roll(usize::from(area.height) + 1) as u16);
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    match roll(100) {
        _ if area != crate::ui::Rect::new(0, 0, 80, 24) && roll(3) == 0 => driver.resize(80, 24),
        0 if roll(20) == 0 => driver.resize(500, 200),
        0 => driver.resize(roll(140) as u16, roll(50) as u16),
        1..3 => {
            let (columns, rows) = SIZES[roll(SIZES.len())];
            driver.resize(columns, rows);
        }
        3 => driver.event([Event::FocusLost, Event::Paste("pasted\n".into())][roll(2)].clone()),
        4..14 => _ = driver.wait(roll(900) as u64),
        14..22 => {
            let kinds = [
                MouseEventKind::Moved,
                MouseEventKind::ScrollDown,
                MouseEventKind::Down(MouseButton::Right),
            ];
            driver.mouse(kinds[roll(3)], x, y);
        }
        22..45 => {
            let targets = &driver.app.drawn.targets;
            let aimed = targets.get(roll(targets.len() + 1)).map(|target| target.area);
            let (x, y) = aimed.map_or((x, y), |area| {
                (area.x + x % area.width.max(1), area.y + y % area.height.max(1))
            });
            driver.mouse(MouseEventKind::Down(MouseButton::Left), x, y);
        }
        _ => _ = driver.keys(keys[roll(keys.len())]),
    }
}

#[test]
fn a_monkey_meets_every_screen_and_all_that_it_does_replays() {
    let events = std::env::var("MONKEY_EVENTS").map_or(7000, |count| count.parse().unwrap());
    let (mut rolls, mut seen) = (0, BTreeSet::new());
    let mut roll = |limit: usize| {
        rolls += 1;
        scatter(rolls) as usize % limit
    };
    let world = vindication_core::world::World::built_in();
    let (mut folder, mut recordings) = (Folder::new(), Vec::<std::path::PathBuf>::new());
    for sitting in 0..events / SITTING {
        let (ferry, games) = (folder.file("ferry"), GameKind::ALL);
        let (arguments, opening) = match sitting as usize % 28 {
            nth if nth < games.len() => {
                (vec!["arcade", games[nth].name(), "--difficulty", "easy"], "Enter")
            }
            10 | 11 => (vec!["play", "--player", "Ada", "--world", &ferry], "j"),
            12 => (vec!["play", "--player", "Bob"], "Esc i"),
            nth @ 13..20 => (vec![], ["2", "3", "4", "5", "6", "6 Up", "6 Up Up Enter"][nth - 13]),
            20 | 21 => (vec!["replay", recordings[roll(recordings.len())].to_str().unwrap()], "Up"),
            _ => (vec!["play", "--quest", &world.quests[roll(world.quests.len())].id], "g"),
        };
        let mut driver = folder.run(&arguments);
        driver.keys(opening);
        for _ in 0..SITTING {
            seen.insert(driver.app.guide().title);
            act(&mut driver, &mut roll);
        }
        recordings = driver.close();
        if sitting % 28 == 27 {
            for path in &recordings {
                let played =
                    Recording::read(path, None).and_then(|recording| recording.run(|_, _| {}));
                played.unwrap_or_else(|fault| {
                    panic!("sitting {sitting}: {}: {fault}", path.display())
                });
            }
            folder = Folder::new();
        }
    }
    let fixed = [
        "The Vindication",
        "The adventure",
        "Journal",
        "Items",
        "Menu",
        "Load",
        "Arcade",
        "Replays",
        "Replay",
        "Settings",
        "Keys",
        "New game",
    ];
    let titles = fixed.into_iter().chain(GameKind::ALL.iter().map(|game| &*game.entry().title));
    assert_eq!(titles.filter(|title| !seen.contains(title)).collect::<Vec<_>>(), [""; 0]);
}
