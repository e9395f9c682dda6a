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

fn random_world(rng: &mut Rng) -> Source {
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
    Source::from_json(&json!({
        "world.json": {"format": 1, "id": "w", "title": "W", "start": "p1", "endings": endings},
        "navigations.json": {"root": root},
        "characters.json": {"characters": characters},
        "quests.json": {"quests": quests},
        "dialogues.json": {"dialogues": dialogues},
        "items.json": {"items": items},
    }))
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
fn search_every_state(world: &Arc<World>) -> (bool, BTreeSet<String>) {
    let key = |play: &Play| {
        let at = play.adventure().unwrap().progress();
        format!(
            "{:?}",
            (&at.location, &at.quests, &at.choices, at.items.keys().collect::<Vec<_>>())
        )
    };
    let start = Play::from(Adventure::new(Arc::clone(world), "P", 0));
    let mut numbers = BTreeMap::from([(key(&start), 0)]);
    let (mut states, mut sources) = (vec![start], vec![Vec::new()]);
    let (mut met, mut safe, mut at, commands) = (BTreeSet::new(), Vec::new(), 0, every_command());
    while let Some(state) = states.get(at).cloned() {
        let adventure = state.adventure().unwrap();
        let progress = adventure.progress();
        met.insert(progress.location.clone());
        met.extend(progress.endings.iter().cloned());
        met.extend(progress.quests.keys().filter(|quest| progress.done(quest)).cloned());
        for character in adventure.company() {
            met.insert(character.id.clone());
            met.extend(adventure.topics(&character.id).map(|topic| topic.id.clone()));
        }
        safe.extend((!progress.endings.is_empty()).then_some(at));
        let mut next = state.clone();
        for command in &commands {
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

#[test]
fn the_proof_agrees_with_a_search_of_every_state() {
    let (mut rng, mut dead_ends, mut sound) = (Rng::new(1611), 0, 0);
    let all = ["c0", "c1", "d0", "d1", "e0", "e1", "p0", "p1", "p2", "q0", "q1", "q2"];
    for round in 0..150 {
        let source = random_world(&mut rng);
        let report = check(&source, &|_, _| Ok(()));
        let (stuck, met) = search_every_state(report.world.as_ref().unwrap());
        let with_code = |code| report.problems.iter().filter(move |problem| problem.code == code);
        let unreachable: BTreeSet<_> = with_code("unreachable")
            .map(|problem| problem.message.split('"').nth(1).unwrap())
            .collect();
        let unmet: BTreeSet<_> = all.into_iter().filter(|id| !met.contains(*id)).collect();
        assert_eq!(with_code("dead-end").count() > 0, stuck, "world {round}: {}", source.to_json());
        assert_eq!(unreachable, unmet, "world {round}: {}", source.to_json());
        for walkthrough in report.walkthroughs(7) {
            Recording::parse(&walkthrough.unwrap().recording, None)
                .unwrap()
                .run(|_, _| {})
                .unwrap();
        }
        dead_ends += u32::from(stuck);
        sound += u32::from(report.ok);
    }
    assert!((30..120).contains(&dead_ends) && sound >= 5, "{dead_ends} stuck, {sound} sound");
}
