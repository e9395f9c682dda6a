//! The rows of a talk with a character: topics, offers, decisions and trade.

use vindication_core::adventure::{Adventure, QuestStatus, Task};
use vindication_core::world::{Character, Deed, Dialogue, Item};
use vindication_core::{Command, Contest};

use super::kinds::{Choice, Subject};
use super::tasks::{game_row, puzzle_row};
use crate::ui::{Ink, Row};

/// Beside a topic that was raised, and has branches that were not.
pub(super) const MORE: &str = "more";

/// What an item is and does, in a line.
pub fn describe(item: &Item) -> String {
    let kind = match item.slot {
        Some(slot) => format!(" ({slot}: {})", item.buffs),
        None if item.consumable => format!(" (one game: {})", item.buffs),
        None => String::new(),
    };
    format!("{}{kind}", item.description)
}

pub(super) fn talk(
    character: &Character,
    subject: &Subject,
    adventure: &Adventure,
) -> Vec<Row<Choice>> {
    let world = adventure.world();
    let back = |label| [Row::new(Choice::Turn(Subject::Anything), label)];
    let item_row =
        |command, item: &Item| Row::new(Choice::Do(command), &item.name).note(describe(item));
    match subject {
        Subject::Anything => subjects(character, adventure),
        Subject::Offer(id) => {
            let Some(quest) = world.quests.find(id) else { return back("Back").into() };
            let accept = Choice::Do(Command::Accept { quest: id.clone() });
            let pay = match quest.reward.gold {
                0 => format!("{} xp", quest.reward.xp),
                gold => format!("{gold} gold"),
            };
            let pay = if quest.side { format!("optional, {pay}") } else { pay };
            vec![
                Row::new(accept, format!("Accept: {}", quest.title)).value(pay).ink(Ink::Accent),
                Row::new(Choice::Do(Command::Reject { quest: id.clone() }), "Not now"),
            ]
        }
        Subject::Decision(id) => {
            let options =
                world.dialogues.find(id).into_iter().flat_map(|found| adventure.options(found));
            let rows = options.map(|option| {
                let choose = Command::Choose { dialogue: id.clone(), option: option.id.clone() };
                Row::new(Choice::Do(choose), adventure.personalised(&option.text)).ink(Ink::Accent)
            });
            rows.chain(back("Let me think. (A choice above is final.)")).collect()
        }
        Subject::Buying => {
            let wares = character.sells.iter().filter_map(|id| world.items.find(id));
            let rows = wares.map(|item| {
                let price = item.price.unwrap_or(0);
                let ink = if price > adventure.progress().gold { Ink::Dim } else { Ink::Text };
                let row = item_row(Command::Buy { item: item.id.clone() }, item);
                let held = adventure.progress().items.get(&item.id);
                let held = held.map(|count| format!("have {count}, ")).unwrap_or_default();
                row.value(format!("{held}{price} gold")).ink(ink)
            });
            rows.chain(back("Done")).collect()
        }
        Subject::Selling => {
            let rows = adventure.carried().into_iter().filter_map(|(item, count)| {
                let row = item_row(Command::Sell { item: item.id.clone() }, item);
                Some(row.value(format!("have {count}, {} gold", item.resale()?)))
            });
            let [done] = back("Done");
            rows.chain([done.note("Only things with a price can be sold, for half of it.")])
                .collect()
        }
        Subject::Branch(id) => {
            let branches =
                adventure.topics(&character.id).filter(|topic| topic.after.as_ref() == Some(id));
            let outer = world.dialogues.find(id).and_then(|topic| topic.after.clone());
            let back = Row::new(
                Choice::Turn(outer.map_or(Subject::Anything, Subject::Branch)),
                "Something else",
            );
            branches.map(|topic| topic_row(topic, adventure)).chain([back]).collect()
        }
    }
}

fn topic_row(topic: &Dialogue, adventure: &Adventure) -> Row<Choice> {
    let raised = &adventure.progress().topics;
    let is_fresh_branch =
        |other: &Dialogue| other.after.as_ref() == Some(&topic.id) && !raised.contains(&other.id);
    let row = Row::new(Choice::Do(Command::Topic { dialogue: topic.id.clone() }), &topic.topic);
    match (topic.options.is_empty(), raised.contains(&topic.id)) {
        (false, _) => row.value("decision").ink(Ink::Accent),
        (true, true) if adventure.topics(&topic.character).any(is_fresh_branch) => row.value(MORE),
        (true, true) => row.value("asked").ink(Ink::Dim),
        (true, false) => row,
    }
}

/// The task for which this character waits to be shown something.
pub fn evidence_task<'a>(character: &str, adventure: &'a Adventure) -> Option<Task<'a>> {
    let asks = |deed| matches!(deed, Deed::Present { character: whom, .. } if whom == character);
    adventure.tasks().into_iter().find(|task| asks(task.deed))
}

/// Whether the player has what this character waits to be shown.
pub fn can_show(character: &str, adventure: &Adventure) -> bool {
    let is_held = |deed| matches!(deed, Deed::Present { item, .. } if adventure.clues().iter().any(|clue| clue.id == item));
    evidence_task(character, adventure).is_some_and(|task| is_held(task.deed))
}

/// Whether a step of a quest is a talk with this character.
fn awaits_talk(character: &str, adventure: &Adventure) -> bool {
    let asks = |deed| matches!(deed, Deed::Talk { character: whom } if whom == character);
    adventure.tasks().iter().any(|task| asks(task.deed))
}

fn subjects(character: &Character, adventure: &Adventure) -> Vec<Row<Choice>> {
    let (id, progress) = (&character.id, adventure.progress());
    let ask = |quest: &str| Choice::Do(Command::Ask { quest: quest.to_owned() });
    let mut rows = Vec::new();
    if awaits_talk(id, adventure) {
        let talk = Choice::Do(Command::Talk { character: id.clone() });
        rows.push(Row::new(talk, "Go on").value("*").ink(Ink::Cool));
    }
    let is_asking = evidence_task(id, adventure).is_some();
    if is_asking {
        rows.push(Row::new(Choice::Show, "Show something").value("*").ink(Ink::Cool));
    }
    let puzzles = adventure.puzzles().filter(|puzzle| puzzle.character() == Some(id));
    rows.extend(puzzles.filter_map(|puzzle| puzzle_row(puzzle, adventure)));
    let offers = adventure.offers(id);
    rows.extend(
        offers.map(|quest| Row::new(ask(&quest.id), &quest.title).value("!").ink(Ink::Accent)),
    );
    let mut topics: Vec<_> = adventure.topics(id).collect();
    // A branch is reached through its topic, unless that has retired.
    let is_listed = |id: &String| adventure.topics(&character.id).any(|topic| topic.id == *id);
    topics
        .retain(|topic| !topic.options.is_empty() || !topic.after.as_ref().is_some_and(is_listed));
    topics.sort_by_key(|topic| topic.options.is_empty());
    rows.extend(topics.into_iter().map(|topic| topic_row(topic, adventure)));
    let active = progress.quests.iter().filter(|(_, status)| **status == QuestStatus::Active);
    let theirs = active.filter_map(|(quest, _)| adventure.world().quests.find(quest));
    rows.extend(
        theirs
            .filter(|quest| quest.giver == *id)
            .map(|q| Row::new(ask(&q.id), &q.title).value("remind")),
    );
    if !character.sells.is_empty() {
        rows.push(Row::new(Choice::Turn(Subject::Buying), "Buy"));
        rows.push(Row::new(Choice::Turn(Subject::Selling), "Sell"));
    }
    let wagers = adventure.wagers(character);
    rows.extend(wagers.filter_map(|wager| game_row(Contest::Wager(wager.id.clone()), adventure)));
    if adventure.has_errand(character) {
        rows.push(Row::new(Choice::Do(Command::Errand { character: id.clone() }), "Any errands?"));
    } else if adventure.errand().is_some_and(|errand| errand.giver.id == *id) {
        rows.push(Row::new(Choice::Do(Command::DropErrand {}), "Give up the errand"));
    }
    if !is_asking && !adventure.clues().is_empty() {
        rows.push(Row::new(Choice::Show, "Show something"));
    }
    rows.push(Row::new(Choice::Leave, "Goodbye"));
    rows
}
