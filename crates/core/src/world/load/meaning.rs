//! The rules of the format that a schema cannot state.

use std::collections::BTreeSet;

use super::notes::Notes;
use crate::Stat;
use crate::games::{Difficulty, Presets};
use crate::world::files::Parts;
use crate::world::{Deed, File, Finding, Item, Minigame, Reward, Step, World};

/// Checks how quests, decisions and events are written, before the short forms are spelled out.
pub(super) fn check_forms(parts: &Parts, notes: &mut Notes) {
    for (at, quest) in parts.quests.quests.iter().enumerate() {
        let pointer = format!("/quests/{at}");
        let form = (quest.location.is_some(), quest.minigame.is_some(), quest.steps.is_empty());
        if !matches!(form, (true, true, true) | (false, false, false)) {
            let message =
                "a quest needs `steps`, or else a `location` and a `minigame`, and not both";
            notes.judge("bad-step", File::Quests, &pointer, message);
        }
        for (at, step) in quest.steps.iter().enumerate() {
            check_step(step, &format!("{pointer}/steps/{at}"), false, notes);
        }
    }
    for (at, _) in parts.town.goals.iter().enumerate().filter(|(_, goal)| goal.stages.len() < 2) {
        let message = "a goal has at least two `stages`: how it begins, and how it ends";
        notes.judge("bad-goal", File::Town, &format!("/goals/{at}/stages"), message);
    }
    for (at, dialogue) in parts.dialogues.dialogues.iter().enumerate() {
        if dialogue.when.is_some() && !dialogue.options.is_empty() {
            let message = "a decision cannot have an `if`, which could turn false; use `requires`";
            notes.judge("bad-decision", File::Dialogues, &format!("/dialogues/{at}/if"), message);
        }
        if !dialogue.options.is_empty() && dialogue.options.iter().all(|one| one.when.is_some()) {
            let message =
                "a decision needs an option without an `if`, so that it can always be made";
            notes.judge(
                "bad-decision",
                File::Dialogues,
                &format!("/dialogues/{at}/options"),
                message,
            );
        }
    }
    for (event, encounter) in parts.events.events.iter().enumerate() {
        for (choice, response) in encounter.choices.iter().enumerate() {
            if response.outcomes.iter().all(|outcome| outcome.weight == Some(0)) {
                let pointer = format!("/events/{event}/choices/{choice}/outcomes");
                notes.judge("bad-event", File::Events, &pointer, "a choice needs an outcome");
            }
        }
    }
}

fn check_step(step: &Step, pointer: &str, is_alternative: bool, notes: &mut Notes) {
    let asks = [&step.location, &step.talk, &step.search, &step.present, &step.to, &step.solve];
    let has_terms = step.cost.is_some() || step.needs.is_some() || step.when.is_some();
    let asks_itself =
        step.minigame.is_some() || has_terms || asks.iter().any(|field| field.is_some());
    let fault = if is_alternative && (step.reward.is_some() || !step.any.is_empty()) {
        Some("an alternative has no `reward` or `any` of its own; put them on its step")
    } else if has_terms && !(is_alternative && matches!(step.deed(), Some(Deed::Shortcut { .. }))) {
        Some(
            "`cost`, `needs` and `if` make a shortcut: an alternative in an `any`, with a \
              `location` and no other task",
        )
    } else if if step.any.is_empty() { step.deed().is_none() } else { asks_itself } {
        Some(
            "a step has exactly one of: `location` with `minigame`, `talk`, `search`, \
              `present` with `to`, `solve`, or `any`",
        )
    } else {
        None
    };
    if let Some(message) = fault {
        notes.judge("bad-step", File::Quests, pointer, message);
    }
    for (at, way) in step.any.iter().enumerate() {
        check_step(way, &format!("{pointer}/any/{at}"), true, notes);
    }
}

pub(super) fn check_world(world: &World, notes: &mut Notes) {
    if world.places.find(&world.start).is_some_and(|start| start.requires.is_some()) {
        notes.judge("bad-start", File::World, "/start", "the start cannot have a `requires`");
    }
    let opening = world.opening.as_ref().and_then(|id| world.quests.find(id));
    if opening.is_some_and(|quest| quest.requires.is_some()) {
        notes.judge("bad-start", File::World, "/opening", "the opening cannot have a `requires`");
    }
    check_items(world, notes);
    check_topics(world, notes);
    check_map(world, notes);
    let mut valid = BTreeSet::new();
    for (file, pointer, minigame) in world.minigames() {
        let likeness = (file, minigame.likeness());
        if !valid.contains(&likeness)
            && check_setup(minigame, &world.presets, file, &pointer, notes)
        {
            valid.insert(likeness);
        }
    }
}

fn check_topics(world: &World, notes: &mut Notes) {
    for (at, topic) in world.dialogues.iter().enumerate() {
        let Some(parent) = topic.after.as_ref().and_then(|id| world.dialogues.position(id)) else {
            continue;
        };
        let branched = &world.dialogues[parent];
        if parent >= at || branched.character != topic.character || !branched.options.is_empty() {
            let message =
                "`after` names an earlier topic of the same character, and not a decision";
            notes.judge("bad-topic", File::Dialogues, &format!("/dialogues/{at}/after"), message);
        }
    }
}

fn check_map(world: &World, notes: &mut Notes) {
    for (at, _) in world.paths.iter().enumerate().filter(|(_, path)| path.from == path.to) {
        let message = "a path joins two different places";
        notes.judge("bad-map", File::Navigations, &format!("/paths/{at}/to"), message);
    }
    for at in
        (0..world.places.len()).filter(|&at| world.map.is_some() && world.places[at].at.is_none())
    {
        let message = "on a drawn `map`, every place needs an `at`";
        notes.judge("bad-map", File::Navigations, &world.places.pointer(at), message);
    }
}

/// Why an item's buffs would not do what they say.
fn idle_buffs(item: &Item) -> Option<String> {
    let most = i32::from(Stat::MAX);
    if item.slot.is_none() && !item.consumable && item.buffs.iter().next().is_some() {
        return Some(
            "these buffs never count: the item has no `slot` and is not `consumable`".into(),
        );
    }
    let (stat, amount) = item.buffs.iter().find(|(_, amount)| amount.abs() > most)?;
    Some(format!("{stat} {amount} is more than can count: each total is kept between 0 and {most}"))
}

/// Returns whether it is valid.
fn check_setup(
    minigame: &Minigame,
    presets: &Presets,
    file: File,
    at: &str,
    notes: &mut Notes,
) -> bool {
    let written = [minigame.difficulty];
    // An errand is played at whichever difficulty suits the player.
    let levels = if file == File::Errands { &Difficulty::ALL[..] } else { &written };
    let fault = |&level| minigame.setup_at(level, presets).validate(minigame.game).err();
    let Some(error) = levels.iter().find_map(fault) else { return true };
    if !notes.stand_ins.iter().any(|(_, inner)| inner.starts_with(&format!("{at}/"))) {
        notes.judge("bad-setup", file, &format!("{at}/{}", error.key), error.message);
    }
    false
}

fn check_items(world: &World, notes: &mut Notes) {
    for (at, item) in world.items.iter().enumerate() {
        let mut forbid = |present: bool, code, field, why: &str| {
            if present {
                let message = format!("{:?} {why}", item.id);
                notes.judge(code, File::Items, &format!("/items/{at}/{field}"), message);
            }
        };
        let keepsake = world.keepsakes.contains(&item.id);
        let named = "is a keepsake, since a gate, a step or a puzzle names it, so it cannot";
        forbid(
            keepsake && item.price.is_some(),
            "keepsake",
            "price",
            &format!("{named} have a price"),
        );
        forbid(
            keepsake && item.consumable,
            "keepsake",
            "consumable",
            &format!("{named} be used up"),
        );
        let both = item.consumable && item.slot.is_some();
        forbid(both, "bad-item", "slot", "is consumable, so it cannot be worn too");
        if let Some(message) = idle_buffs(item) {
            let pointer = format!("/items/{at}/buffs");
            notes.report(Finding::warning("idle-buffs", File::Items, &pointer, message));
        }
    }
    for (seller, character) in world.characters.iter().enumerate() {
        for (at, id) in character.sells.iter().enumerate() {
            let priceless = world.items.find(id).is_some_and(|item| item.price.is_none());
            if priceless && !notes.stand_ins.iter().any(|(file, _)| *file == File::Items) {
                let pointer = format!("/characters/{seller}/sells/{at}");
                let message = format!("{id:?} has no price, so it cannot be sold");
                notes.judge("bad-item", File::Characters, &pointer, message);
            }
        }
    }
    for (file, pointer, reward) in world.side_rewards() {
        if let Some(at) = reward.items.iter().position(|id| world.keepsakes.contains(id)) {
            let message = format!(
                "{:?} is a keepsake, which only quests and decisions can give",
                reward.items[at]
            );
            notes.judge("keepsake", file, &format!("{pointer}/reward/items/{at}"), message);
        }
    }
}

impl World {
    /// Every minigame, and where it is written.
    pub(crate) fn minigames(&self) -> Vec<(File, String, &Minigame)> {
        let mut found = Vec::new();
        for (at, quest) in self.quests.iter().enumerate() {
            for (nth, step) in quest.steps.iter().enumerate() {
                let pointer = match quest.minigame {
                    Some(_) => format!("/quests/{at}"),
                    None => format!("/quests/{at}/steps/{nth}"),
                };
                let ways = step.any.iter().enumerate().map(|(n, way)| (format!("/any/{n}"), way));
                for (within, way) in ways.chain([(String::new(), step)]) {
                    let pointer = format!("{pointer}{within}/minigame");
                    found.extend(way.minigame.as_ref().map(|game| (File::Quests, pointer, game)));
                }
            }
        }
        for (at, character) in self.characters.iter().enumerate() {
            for (nth, wager) in character.wagers.iter().enumerate() {
                let pointer = format!("/characters/{at}/wagers/{nth}/minigame");
                found.push((File::Characters, pointer, &wager.minigame));
            }
        }
        for (at, errand) in self.errands.iter().enumerate() {
            found.push((File::Errands, format!("/errands/{at}/minigame"), &errand.minigame));
        }
        for (at, lock) in self.cases.iter().flat_map(|cases| &cases.locks).enumerate() {
            found.push((File::Cases, format!("/locks/{at}/minigame"), &lock.minigame));
        }
        found
    }

    /// The rewards of events, errands and the daily challenge, and whose they are.
    pub(crate) fn side_rewards(&self) -> Vec<(File, String, &Reward)> {
        let mut found = Vec::new();
        for (event, encounter) in self.events.iter().enumerate() {
            for (choice, response) in encounter.choices.iter().enumerate() {
                for (at, outcome) in response.outcomes.iter().enumerate() {
                    let pointer = format!("/events/{event}/choices/{choice}/outcomes/{at}");
                    found.push((File::Events, pointer, &outcome.reward));
                }
            }
        }
        for (at, errand) in self.errands.iter().enumerate() {
            found.push((File::Errands, format!("/errands/{at}"), &errand.reward));
        }
        found
            .extend(self.daily.iter().map(|daily| (File::Errands, "/daily".into(), &daily.reward)));
        found
    }
}
