//! What the player can choose in the dialogue pane, made afresh from the state.

mod kinds;
mod talk;
mod tasks;

use vindication_core::Command;
use vindication_core::adventure::Adventure;
use vindication_core::world::Character;

pub use self::kinds::{Choice, Focus, MODES, Subject};
use self::talk::{MORE, talk};
pub use self::talk::{can_show, describe, evidence_task};
use self::tasks::{daily, tasks_elsewhere, tasks_here};
pub use self::tasks::{kind_of, task_row};
use super::map::sign;
use crate::ui::Row;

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

fn cases(adventure: &Adventure) -> Vec<Row<Choice>> {
    let open = adventure.progress().cases.current.as_ref().map(|open| &*open.case().title);
    let row = Row::new(Choice::Cases, "Cases").value(open.unwrap_or("small crimes, for a fee"));
    adventure.offers_cases().then_some(row).into_iter().collect()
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
