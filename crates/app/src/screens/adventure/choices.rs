//! What the player can choose in the dialogue pane, made afresh from the state.

use vindication_core::adventure::{Adventure, Marker, QuestStatus};
use vindication_core::world::{Character, Deed, Item};
use vindication_core::{Command, Contest};

use crate::ui::{Ink, Row};

/// What the player is attending to. Each belongs to one of the three modes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Focus {
    Map,
    Company,
    Tasks,
    /// A random event, met on arriving.
    Encounter,
    /// A talk with the character of this id.
    With(String, Subject),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    Anything,
    Offer(String),
    Decision(String),
    Buying,
    Selling,
    Evidence,
}

/// The titles of the three modes, with the focus that each begins in.
pub const MODES: [(&str, Focus); 3] =
    [("Navigate", Focus::Map), ("Talk", Focus::Company), ("Quests", Focus::Tasks)];

impl Focus {
    pub fn mode(&self) -> usize {
        match self {
            Focus::Map | Focus::Encounter => 0,
            Focus::Company | Focus::With(..) => 1,
            Focus::Tasks => 2,
        }
    }

    /// What matters most where the player stands.
    pub fn fitting(adventure: &Adventure) -> Focus {
        let leads = adventure.leads();
        match leads.iter().find(|lead| lead.place == adventure.here()) {
            _ if adventure.encounter().is_some() => Focus::Encounter,
            Some(lead) if lead.character.is_some() => Focus::Company,
            Some(_) => Focus::Tasks,
            None => Focus::Map,
        }
    }
}

#[derive(Debug, Clone)]
pub enum Choice {
    Do(Command),
    Turn(Subject),
    Brief(Contest),
    /// Makes a quest the next step, and goes there.
    Pursue(Option<String>),
    Walk(usize),
    /// Lists the tasks here, for the player to pick a way.
    Weigh,
    Leave,
}

pub fn sign(marker: Marker) -> (&'static str, Ink) {
    match marker {
        Marker::HandIn => ("?", Ink::Good),
        Marker::Task => ("*", Ink::Cool),
        _ => ("!", Ink::Accent),
    }
}

pub fn rows(focus: &Focus, adventure: &Adventure) -> Vec<Row<Choice>> {
    match focus {
        Focus::Map => [tasks_here(adventure), company(adventure)].concat(),
        Focus::Company => company(adventure),
        Focus::Tasks => {
            // The daily challenge follows the most pressing lead, so that it is always in view.
            let mut leads = tasks_elsewhere(adventure);
            let others = leads.split_off(leads.len().min(1));
            [tasks_here(adventure), leads, daily(adventure), others].concat()
        }
        Focus::Encounter => responses(adventure),
        Focus::With(id, subject) => match adventure.world().characters.find(id) {
            Some(character) => talk(character, subject, adventure),
            None => Vec::new(),
        },
    }
}

/// The first thing in a talk that is still to be done or heard, or else its last row.
pub fn first_fresh(rows: &[Row<Choice>], adventure: &Adventure) -> usize {
    let progress = adventure.progress();
    let is_decision =
        |id| adventure.world().dialogues.find(id).is_some_and(|d| !d.options.is_empty());
    let fresh = rows.iter().position(|row| match &row.choice {
        Choice::Do(Command::Ask { quest }) => !progress.quests.contains_key(quest),
        Choice::Do(Command::Topic { dialogue }) => {
            is_decision(dialogue) || !progress.topics.contains(dialogue)
        }
        choice => {
            matches!(choice, Choice::Do(Command::Talk { .. }) | Choice::Turn(Subject::Evidence))
        }
    });
    fresh.unwrap_or(usize::MAX)
}

fn game_row(contest: Contest, adventure: &Adventure) -> Option<Row<Choice>> {
    let offer = adventure.round_offer(&contest).ok()?;
    let (verb, value) = match offer.stake {
        0 => ("Play", offer.game.entry().title.clone()),
        stake => ("Wager", format!("{stake} gold")),
    };
    Some(Row::new(Choice::Brief(contest), format!("{verb}: {}", offer.title)).value(value))
}

fn tasks_here(adventure: &Adventure) -> Vec<Row<Choice>> {
    let here = &adventure.progress().location;
    let tasks = adventure.tasks();
    let quests = tasks.iter().filter_map(|task| match task.deed {
        Deed::Win { .. } => Some(game_row(task.contest(), adventure)?.note(&task.way.summary)),
        Deed::Search { place } if place == here => {
            Some(Row::new(Choice::Do(Command::Search {}), "Search here").value(&task.quest.title))
        }
        _ => None,
    });
    quests.chain(game_row(Contest::Errand, adventure)).map(|row| row.ink(Ink::Cool)).collect()
}

fn daily(adventure: &Adventure) -> Vec<Row<Choice>> {
    let streak = format!("daily, streak {}", adventure.progress().streak());
    game_row(Contest::Daily, adventure).map(|row| row.value(streak)).into_iter().collect()
}

fn tasks_elsewhere(adventure: &Adventure) -> Vec<Row<Choice>> {
    let leads = adventure.leads().iter();
    let away = leads.filter(|lead| lead.place != adventure.here() || lead.character.is_some());
    away.map(|lead| {
        let choice = match &lead.quest {
            Some(quest) => Choice::Pursue(Some(quest.to_owned())),
            None => Choice::Walk(lead.place),
        };
        let place = &adventure.world().places[lead.place].name;
        let label = format!("{} {}", sign(lead.marker).0, lead.text);
        Row::new(choice, label).note(format!("{} ({place})", lead.text))
    })
    .collect()
}

fn company(adventure: &Adventure) -> Vec<Row<Choice>> {
    let leads = adventure.leads();
    let row = |character: &Character| {
        let talk = Choice::Do(Command::Talk { character: character.id.clone() });
        let row =
            Row::new(talk, format!("Talk to {}", character.name)).note(&character.description);
        match leads.iter().find(|lead| lead.character.as_ref() == Some(&character.id)) {
            Some(lead) => row.value(sign(lead.marker).0).ink(sign(lead.marker).1),
            None if character.sells.is_empty() => row,
            None => row.value("shop"),
        }
    };
    adventure.company().map(row).collect()
}

fn responses(adventure: &Adventure) -> Vec<Row<Choice>> {
    let answer = |choice| Choice::Do(Command::Respond { choice });
    let rows = adventure.responses().into_iter().map(|(nth, response)| {
        let cost =
            if response.cost > 0 { format!("{} gold", response.cost) } else { String::new() };
        Row::new(answer(Some(nth)), &response.text).value(cost)
    });
    rows.chain([Row::new(answer(None), "Walk on")]).collect()
}

/// What an item is and does, in a line.
pub fn describe(item: &Item) -> String {
    let kind = match item.slot {
        Some(slot) => format!(" ({slot}: {})", item.buffs),
        None if item.consumable => format!(" (one game: {})", item.buffs),
        None => String::new(),
    };
    format!("{}{kind}", item.description)
}

fn talk(character: &Character, subject: &Subject, adventure: &Adventure) -> Vec<Row<Choice>> {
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
            vec![
                Row::new(accept, format!("Accept: {}", quest.title)).value(pay).ink(Ink::Accent),
                Row::new(Choice::Do(Command::Reject { quest: id.clone() }), "Not now"),
            ]
        }
        Subject::Decision(id) => {
            let options = world.dialogues.find(id).into_iter().flat_map(|found| &found.options);
            let rows = options.map(|option| {
                let choose = Command::Choose { dialogue: id.clone(), option: option.id.clone() };
                Row::new(Choice::Do(choose), &option.text).ink(Ink::Accent)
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
        Subject::Evidence => {
            let mut carried = adventure.carried();
            carried.retain(|(item, _)| item.price.is_none());
            carried.sort_by_key(|(item, _)| !item.evidence);
            let rows = carried.into_iter().map(|(item, _)| {
                item_row(Command::Present { item: item.id.clone(), to: character.id.clone() }, item)
            });
            // It comes first, so that no hurried key solves a puzzle.
            back("Nothing, for now").into_iter().chain(rows).collect()
        }
    }
}

/// The task for which this character waits to be shown something.
pub fn evidence_task<'a>(
    character: &str,
    adventure: &'a Adventure,
) -> Option<vindication_core::adventure::Task<'a>> {
    let asks = |deed| matches!(deed, Deed::Present { character: whom, .. } if whom == character);
    adventure.tasks().into_iter().find(|task| asks(task.deed))
}

/// Whether the player has what this character waits to be shown.
pub fn can_show(character: &str, adventure: &Adventure) -> bool {
    let items = &adventure.progress().items;
    let is_held = |deed| matches!(deed, Deed::Present { item, .. } if items.contains_key(item));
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
    if evidence_task(id, adventure).is_some() {
        rows.push(
            Row::new(Choice::Turn(Subject::Evidence), "Show something").value("*").ink(Ink::Cool),
        );
    }
    let offers = adventure.offers(id);
    rows.extend(
        offers.map(|quest| Row::new(ask(&quest.id), &quest.title).value("!").ink(Ink::Accent)),
    );
    let mut topics: Vec<_> = adventure.topics(id).collect();
    topics.sort_by_key(|topic| topic.options.is_empty());
    rows.extend(topics.into_iter().map(|topic| {
        let row = Row::new(Choice::Do(Command::Topic { dialogue: topic.id.clone() }), &topic.topic);
        match (topic.options.is_empty(), progress.topics.contains(&topic.id)) {
            (false, _) => row.value("decision").ink(Ink::Accent),
            (true, true) => row.value("asked").ink(Ink::Dim),
            (true, false) => row,
        }
    }));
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
    rows.push(Row::new(Choice::Leave, "Goodbye"));
    rows
}
