//! How long the checker takes, and how a very large world starts and plays.

use std::path::Path;
use std::sync::Arc;

use anyhow::{anyhow, ensure};
use serde_json::{Value, json};
use vindication_core::adventure::Adventure;
use vindication_core::check::check;
use vindication_core::world::{Source, World};
use vindication_core::{Command, Play};

use super::median_ms;

const RUNS: usize = 5;

/// A world with a place for every 20 quests, a person for every 10 and a keepsake for every 5.
/// Each quest needs two earlier ones, and the endings depend on the last quest and four decisions.
pub fn generate(quests: usize, folder: &Path) -> anyhow::Result<()> {
    let (places, people) = (quests / 20, quests / 10);
    fn place(at: usize, count: usize) -> Value {
        let children: Vec<_> =
            (4 * at + 1..count).take(4).map(|child| place(child, count)).collect();
        json!({"id": format!("p{at}"), "name": format!("Place {at}"), "description": "Much like the last.", "children": children})
    }
    let person = |at| json!({"id": format!("c{at}"), "name": format!("Person {at}"), "location": format!("p{}", at % places), "description": "Someone with errands.", "greeting": ["Good day to you."]});
    let quest = |at: usize| {
        let mut quest = json!({"id": format!("q{at}"), "title": format!("Quest {at}"), "giver": format!("c{}", at % people),
            "summary": "Open the lock.", "location": format!("p{}", at * 7 % places), "minigame": {"game": "lockpick", "attempts": 8 + at % 5},
            "offer": ["There is a lock that wants opening."], "thanks": ["That is a weight off."], "reward": {"xp": 1}});
        if at >= 10 {
            let needs =
                [json!({"done": format!("q{}", at - 1)}), json!({"has": format!("i{}", at / 10)})];
            quest["requires"] = json!({"all": needs});
        }
        if at.is_multiple_of(5) {
            quest["reward"]["items"] = json!([format!("i{}", at / 5)]);
        }
        quest
    };
    let options = ["yes", "no"].map(|id| json!({"id": id, "text": id, "reply": ["So be it."]}));
    let decision = |at| json!({"id": format!("d{at}"), "character": format!("c{at}"), "topic": "A choice", "lines": ["Well?"], "requires": {"done": format!("q{}", at * 10)}, "options": options});
    let item = |at| json!({"id": format!("i{at}"), "name": format!("Token {at}"), "description": "Worth keeping."});
    let ending = |option| {
        let settled = (1..4).map(
            |at| json!({"any": [{"chose": format!("d{at}.yes")}, {"chose": format!("d{at}.no")}]}),
        );
        let needs: Vec<_> = settled
            .chain([
                json!({"chose": format!("d0.{option}")}),
                json!({"done": format!("q{}", quests - 1)}),
            ])
            .collect();
        json!({"id": option, "title": option, "text": ["It is over."], "requires": {"all": needs}})
    };
    let files = [
        (
            "world",
            json!({"format": 1, "id": "large", "title": "Large", "start": "p0", "endings": (["yes", "no"].map(ending))}),
        ),
        ("navigations", json!({"root": place(0, places)})),
        ("characters", json!({"characters": Vec::from_iter((0..people).map(person))})),
        ("quests", json!({"quests": Vec::from_iter((0..quests).map(quest))})),
        ("dialogues", json!({"dialogues": Vec::from_iter((0..quests / 100).map(decision))})),
        ("items", json!({"items": Vec::from_iter((0..quests / 5).map(item))})),
    ];
    std::fs::create_dir_all(folder)?;
    for (name, json) in files {
        std::fs::write(folder.join(format!("{name}.json")), format!("{json:#}"))?;
    }
    Ok(())
}

fn time_check(read: impl Fn() -> Source) -> anyhow::Result<f64> {
    median_ms(RUNS, || {
        let report = check(&read(), &|_, _| Ok(()));
        ensure!(report.ok, "the world is not sound: {}", report.problems[0]);
        Ok(())
    })
}

pub fn run() -> anyhow::Result<()> {
    println!("The checker, as the median of {RUNS} runs\n\n| What | Time |\n|---|---|");
    println!("| Check the built-in world | {:.0} ms |", time_check(Source::built_in)?);
    // Left in place, so that it can be played with --world.
    let folder =
        |quests| Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../target/worlds/{quests}"));
    let [small, large] = [1000, 10_000].map(|quests| {
        generate(quests, &folder(quests))?;
        time_check(|| Source::read(&folder(quests)))
    });
    let (small, large) = (small?, large?);
    println!("| Check 1,000 quests | {small:.0} ms |");
    println!("| Check 10,000 quests | {large:.0} ms, {:.1} times as long |", large / small);

    let load =
        || World::load(&Source::read(&folder(10_000))).map_err(|faults| anyhow!("{}", faults[0]));
    println!("| Load 10,000 quests to play | {:.0} ms |", median_ms(RUNS, || load().map(drop))?);
    let mut play = Play::from(Adventure::new(Arc::new(load()?), "Ada", 1));
    let step = median_ms(101, || {
        play.apply(&Command::Talk { character: "c0".into() })?;
        ensure!(play.adventure().is_some_and(|adventure| !adventure.leads().is_empty()));
        Ok(())
    })?;
    println!("| A command there, and the next steps found again | {step:.2} ms |");
    Ok(())
}
