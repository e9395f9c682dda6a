//! Seeded keys, clicks and resizes, through every screen. `MONKEY_EVENTS` sets how many in all.

use std::collections::BTreeSet;

use vindication_core::games::{Difficulty, GameKind};

use super::driver::{Driver, LEFT_BUTTON, MOVE, RIGHT_BUTTON, WHEEL_DOWN};
use super::memory::Memory;
use crate::ui::scatter;
use crate::{Medium, Start};

const KEYS: &str = "Enter Enter Enter Enter Enter Enter g g g Esc Tab Up Down Down Left Right Space \
                    Backspace PageUp PageDown Home End F5 ? 1 2 3 7 a b c e f h i j k l p r s t w x é 字";
const SIZES: [(u16, u16); 9] =
    [(0, 0), (1, 1), (79, 50), (200, 23), (80, 24), (81, 25), (80, 61), (213, 24), (131, 43)];
const EVENTS_A_RUN: usize = 250;

fn act(driver: &mut Driver, roll: &mut impl FnMut(usize) -> usize) {
    let area = driver.app.stack.area();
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
        3 => _ = driver.bytes(["\x1b[O", "\x1b[200~pasted\n\x1b[201~"][roll(2)]),
        4..14 => _ = driver.wait(roll(900) as u64),
        14..22 => driver.mouse([MOVE, WHEEL_DOWN, RIGHT_BUTTON][roll(3)], x, y),
        22..45 => {
            let targets = &driver.app.stack.drawn.targets;
            let aimed = targets.get(roll(targets.len() + 1)).map(|target| target.area);
            let (x, y) = aimed.map_or((x, y), |area| {
                (area.x + x % area.width.max(1), area.y + y % area.height.max(1))
            });
            driver.mouse(LEFT_BUTTON, x, y);
        }
        _ => _ = driver.keys(keys[roll(keys.len())]),
    }
}

fn opened(mut driver: Driver, keys: &str) -> Driver {
    driver.keys(keys);
    driver
}

#[test]
fn a_monkey_meets_every_screen_and_all_that_it_does_replays() {
    #[expect(clippy::disallowed_methods, reason = "here the test is the host")]
    let events = std::env::var("MONKEY_EVENTS").map_or(7000, |count| count.parse().unwrap());
    let (mut rolls, mut seen) = (0, BTreeSet::new());
    let mut roll = |limit: usize| {
        rolls += 1;
        scatter(rolls) as usize % limit
    };
    let world = vindication_core::world::World::built_in();
    let (mut memory, games) = (Memory::new(), GameKind::ALL);
    let menu = ["New game", "Load", "Arcade", "Replays", "Settings"];
    let cycle = games.len() + 26;
    for run in 0..usize::max(events / EVENTS_A_RUN, cycle) {
        if run % cycle == 0 {
            memory = Memory::new();
        }
        memory.stored().worlds = vec![""];
        let mut driver = match (run % cycle).checked_sub(games.len()) {
            None => opened(
                memory.open(Start::Arcade(Some(games[run % cycle]), Difficulty::Easy)),
                "Enter",
            ),
            Some(0 | 1) => opened(memory.ferry("Ada"), "j"),
            Some(2) => opened(memory.play("Bob"), "Esc i"),
            Some(nth @ 3..10) => {
                let mut driver = memory.title();
                driver.click(menu[(nth - 3).min(4)]);
                opened(driver, ["", "Up", "Up Up Enter"][nth.saturating_sub(7)])
            }
            Some(18) => {
                opened(memory.open(Start::Case(None, Difficulty::Easy)), &"Enter ".repeat(16))
            }
            Some(19) => {
                opened(memory.open(Start::Case(None, Difficulty::Hard)), "x Up Enter Enter")
            }
            Some(20) => {
                let mut driver = memory.arcade(None);
                driver.click("Daily gauntlet");
                opened(driver, "Enter")
            }
            // Their campaigns, and the puzzles and the ladder.
            Some(nth @ 21..25) => {
                let game =
                    [GameKind::Prison, GameKind::Combat, GameKind::ForestWars][(nth - 21).min(2)];
                let keys = if nth == 24 { "Down Down Left Left" } else { "Down Down Left" };
                let mut driver = opened(Memory::new().arcade(game), keys);
                driver.click("Play");
                driver
            }
            Some(25) => {
                let mut driver = opened(Memory::new().arcade(GameKind::ForestWars), "Enter Esc");
                driver.click("Give up").wait(1000).click("Review the game");
                driver
            }
            Some(10 | 11) => {
                let recorded = memory.stored().recordings.len();
                opened(memory.replay(roll(recorded)), "Up")
            }
            Some(_) => opened(memory.quest(&world.quests[roll(world.quests.len())].id), "g"),
        };
        for _ in 0..EVENTS_A_RUN {
            seen.insert(driver.app.stack.guide().title);
            act(&mut driver, &mut roll);
            if driver.exit.is_some() {
                break;
            }
        }
        let own: Vec<_> = driver.recordings.values().copied().collect();
        let kept = driver.close();
        for index in own {
            let played = kept.stored().recording(index).run(|_, _| {});
            played.unwrap_or_else(|fault| panic!("run {run}, recording {index}: {fault}"));
        }
    }
    let fixed = [
        "The Vindication",
        "The adventure",
        "Journal",
        "Items",
        "Menu",
        "Load",
        "A case",
        "Arcade",
        "Replays",
        "Replay",
        "Settings",
        "Keys",
        "New game",
        "Daily gauntlet",
        "Review",
    ];
    let titles = fixed.into_iter().chain(GameKind::ALL.iter().map(|game| &*game.entry().title));
    assert_eq!(titles.filter(|title| !seen.contains(title)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_monkey_that_types_lines_is_always_answered_in_plain_text() {
    const LINES: &str = "1|1|1|1|2|2|3|5|99|0|next|next|next|back|look|map|journal|again|help||choices|talk|\
        casebook|items|hint|menu|about 1|2 less|2 more 999|3 4|flag 0 0|around 255 1|row 0|row 3|up|leap left|\
        fill|head legs|e|1 e|123|refute 1|blank 9|answer|find é|go to|type|say 字|\x1b[31m|accuse|grid";
    let (lines, world) =
        (Vec::from_iter(LINES.split('|')), vindication_core::world::World::built_in());
    let games = GameKind::ALL.iter().map(|&game| Start::Arcade(Some(game), Difficulty::Easy));
    let quests = world.quests.iter().step_by(4).map(|quest| Start::Quest(quest.id.clone()));
    let starts = games.chain(quests).chain([Start::Title, Start::Case(None, Difficulty::Easy)]);
    for (run, start) in (0..).zip(starts) {
        let mut driver = Memory::new().open_with(start, |launch| launch.medium = Medium::Plain);
        for nth in 0..120 {
            let line = lines[scatter(1000 * run + nth) as usize % lines.len()];
            let told = String::from_utf8(driver.bytes(&format!("{line}\n")).sent.clone()).unwrap();
            if let Some(exit) = &driver.exit {
                assert!(exit.is_ok(), "run {run}, {line:?}: {exit:?}");
                break;
            }
            let is_for_eyes = |it: char| it.is_control() && it != '\n' || ('←'..='⣿').contains(&it);
            assert!(
                told.ends_with("\n> ") && !told.contains(is_for_eyes),
                "run {run}, {line:?}: {told}"
            );
        }
    }
}
