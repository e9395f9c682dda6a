//! What the player can choose in the dialogue pane, made afresh from the state.

use vindication_core::adventure::{Adventure, Lead, QuestStatus, Task};
use vindication_core::world::{Character, Deed, Dialogue, Form, Item, Puzzle};
use vindication_core::{Command, Contest};

use super::map::{is_placed, sign};
use crate::ui::{Ink, Row, text};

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
    /// The topics that branch from the one with this id.
    Branch(String),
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
        let here = adventure.leads().iter().filter(|lead| lead.place == adventure.here());
        // A deduction is here wherever the player is, so anything else comes before it.
        let is_anywhere = |lead: &&Lead| !is_placed(lead, adventure) && !lead.is_hidden;
        match here.min_by_key(is_anywhere) {
            _ if adventure.encounter().is_some() => Focus::Encounter,
            Some(lead) if lead.character.is_some() => Focus::Company,
            Some(lead) if is_anywhere(&lead) && adventure.company().next().is_some() => {
                Focus::Company
            }
            Some(_) => Focus::Tasks,
            None => Focus::Map,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Choice {
    Do(Command),
    Turn(Subject),
    /// Lists the clues, to show one to whoever the player is with.
    Show,
    /// Asks for a hint on the present step of this quest.
    HintOn(String),
    Brief(Contest),
    /// Makes a quest the next step, and goes there.
    Pursue(Option<String>),
    Walk(usize),
    /// Lists the tasks here, for the player to pick a way.
    Weigh,
    /// Opens the generated cases.
    Cases,
    Leave,
}

pub fn rows(focus: &Focus, adventure: &Adventure) -> Vec<Row<Choice>> {
    match focus {
        Focus::Map => [tasks_here(adventure), company(adventure)].concat(),
        Focus::Company => company(adventure),
        Focus::Tasks => {
            // The daily challenge and the cases follow the most pressing lead, to be always in view.
            let mut leads = tasks_elsewhere(adventure);
            let others = leads.split_off(leads.len().min(1));
            [tasks_here(adventure), leads, daily(adventure), cases(adventure), others].concat()
        }
        Focus::Encounter => responses(adventure),
        Focus::With(id, subject) => match adventure.company().find(|one| one.id == *id) {
            Some(character) => talk(character, subject, adventure),
            // What was just said has sent them elsewhere.
            None => vec![Row::new(Choice::Leave, "Goodbye")],
        },
    }
}

/// Beside a topic that was raised, and has branches that were not.
const MORE: &str = "more";

/// The first thing in a talk that is still to be done or heard, or else its last row.
pub fn first_fresh(rows: &[Row<Choice>], adventure: &Adventure) -> usize {
    let progress = adventure.progress();
    let is_decision =
        |id| adventure.world().dialogues.find(id).is_some_and(|d| !d.options.is_empty());
    let fresh = rows.iter().position(|row| match &row.choice {
        Choice::Do(Command::Ask { quest }) => !progress.quests.contains_key(quest),
        Choice::Do(Command::Topic { dialogue }) => {
            is_decision(dialogue) || !progress.topics.contains(dialogue) || row.value == MORE
        }
        Choice::Show => !row.value.is_empty(),
        choice => matches!(choice, Choice::Do(Command::Talk { .. } | Command::TakeUp { .. })),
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

/// What kind of puzzle it is, in a word.
pub fn kind_of(puzzle: &Puzzle) -> &'static str {
    match puzzle.form() {
        Form::Confrontation(_) => "confront",
        Form::Examination(_) => "examine",
        Form::Riddle(riddle) if riddle.dials().is_some() => "lock",
        Form::Riddle(_) => "riddle",
        _ => "deduce",
    }
}

/// `None` unless it can be taken up here and now.
fn puzzle_row(puzzle: &Puzzle, adventure: &Adventure) -> Option<Row<Choice>> {
    adventure.can_take_up(puzzle).ok()?;
    let take_up = Choice::Do(Command::TakeUp { puzzle: puzzle.id.clone() });
    let row = Row::new(take_up, format!("{}: {}", text::sentence(kind_of(puzzle)), puzzle.title))
        .note(&puzzle.title);
    Some(row.ink(if adventure.is_solved(puzzle) { Ink::Dim } else { Ink::Cool }))
}

/// Whether the present step of a quest is to solve this puzzle.
fn is_awaited(id: &str, adventure: &Adventure) -> bool {
    adventure.tasks().iter().any(|task| matches!(task.deed, Deed::Solve { puzzle } if puzzle == id))
}

fn shortcut_row(task: &Task, adventure: &Adventure) -> Row<Choice> {
    let needs = task
        .way
        .needs
        .iter()
        .flat_map(|needs| needs.iter())
        .map(|(stat, least)| format!("{stat} {least}"));
    let terms: Vec<_> =
        task.way.cost.map(|cost| format!("{cost} gold")).into_iter().chain(needs).collect();
    let take = Choice::Do(Command::Shortcut { quest: task.quest.id.clone(), way: task.nth });
    let label = if terms.is_empty() {
        task.way.summary.clone()
    } else {
        format!("Shortcut: {}", terms.join(", "))
    };
    match adventure.can_afford(task) {
        Ok(()) => Row::new(take, label).note(&task.way.summary).ink(Ink::Cool),
        Err(lack) => {
            Row::new(take, label).note(format!("{} {lack}", task.way.summary)).ink(Ink::Dim)
        }
    }
}

/// `None` unless the task can be begun where the player stands, without a talk.
pub fn task_row(task: &Task, adventure: &Adventure) -> Option<Row<Choice>> {
    let is_same = |other: &Task| other.quest.id == task.quest.id && other.nth == task.nth;
    let row = match task.deed {
        Deed::Win { .. } => game_row(task.contest(), adventure)?,
        Deed::Solve { puzzle } => puzzle_row(adventure.world().puzzles.find(puzzle)?, adventure)?,
        Deed::Shortcut { .. } if adventure.shortcuts().iter().any(is_same) => {
            return Some(shortcut_row(task, adventure));
        }
        Deed::Search { place } if place == adventure.progress().location => {
            let row = Row::new(Choice::Do(Command::Search {}), "Search here");
            return Some(row.value(&task.quest.title).ink(Ink::Cool));
        }
        _ => return None,
    };
    Some(row.note(&task.way.summary).ink(Ink::Cool))
}

/// The followed quest's come first.
fn tasks_here(adventure: &Adventure) -> Vec<Row<Choice>> {
    let followed = adventure.leads().first().and_then(|lead| lead.quest.as_ref());
    let mut tasks = adventure.tasks();
    tasks.sort_by_key(|task| Some(&task.quest.id) != followed);
    let quests = tasks.iter().filter_map(|task| task_row(task, adventure));
    let errand = game_row(Contest::Errand, adventure).map(|row| row.ink(Ink::Cool));
    let loose = adventure
        .puzzles()
        .filter(|puzzle| !adventure.is_solved(puzzle) && puzzle.character().is_none());
    let loose = loose.filter(|puzzle| !is_awaited(&puzzle.id, adventure));
    quests.chain(errand).chain(loose.filter_map(|puzzle| puzzle_row(puzzle, adventure))).collect()
}

fn cases(adventure: &Adventure) -> Vec<Row<Choice>> {
    let open = adventure.progress().cases.current.as_ref().map(|open| &*open.case().title);
    let row = Row::new(Choice::Cases, "Cases").value(open.unwrap_or("small crimes, for a fee"));
    adventure.offers_cases().then_some(row).into_iter().collect()
}

fn daily(adventure: &Adventure) -> Vec<Row<Choice>> {
    let streak = format!("daily, streak {}", adventure.progress().streak());
    game_row(Contest::Daily, adventure).map(|row| row.value(streak)).into_iter().collect()
}

fn tasks_elsewhere(adventure: &Adventure) -> Vec<Row<Choice>> {
    let leads = adventure.leads().iter();
    let is_listed_here = |lead: &Lead| {
        lead.place == adventure.here() && (lead.character.is_none() || lead.puzzle.is_some())
    };
    let away = leads.filter(|lead| !is_listed_here(lead));
    away.map(|lead| {
        let choice = match &lead.quest {
            Some(quest) => Choice::Pursue(Some(quest.to_owned())),
            None => Choice::Walk(lead.place),
        };
        let place =
            if lead.is_hidden { "where?" } else { &adventure.world().places[lead.place].name };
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
        match leads
            .iter()
            .find(|lead| lead.character.as_ref() == Some(&character.id) && !lead.is_hidden)
        {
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
