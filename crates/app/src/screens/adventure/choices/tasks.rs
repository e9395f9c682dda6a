//! The rows for things to do: games, puzzles, shortcuts and the steps of quests.

use vindication_core::adventure::{Adventure, Lead, Task};
use vindication_core::world::{Deed, Form, Puzzle};
use vindication_core::{Command, Contest};

use super::kinds::Choice;
use crate::screens::adventure::map::sign;
use crate::ui::{Ink, Row, text};

pub(super) fn game_row(contest: Contest, adventure: &Adventure) -> Option<Row<Choice>> {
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
pub(super) fn puzzle_row(puzzle: &Puzzle, adventure: &Adventure) -> Option<Row<Choice>> {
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
pub(super) fn tasks_here(adventure: &Adventure) -> Vec<Row<Choice>> {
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

pub(super) fn daily(adventure: &Adventure) -> Vec<Row<Choice>> {
    let streak = format!("daily, streak {}", adventure.progress().streak());
    game_row(Contest::Daily, adventure).map(|row| row.value(streak)).into_iter().collect()
}

pub(super) fn tasks_elsewhere(adventure: &Adventure) -> Vec<Row<Choice>> {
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
