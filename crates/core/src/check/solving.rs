//! How the bots fetch clues and solve puzzles. They read the answers, and give ordinary commands.

use crate::Command;
use crate::adventure::{Adventure, Source};
use crate::world::{Facts, Form, Puzzle};

/// The walk to a source, and what to do there.
pub(super) fn commands_for(source: Source, adventure: &Adventure) -> Result<Vec<Command>, String> {
    let (place, _) = adventure.site_of_source(source).ok_or("a clue is out of reach")?;
    let mut commands =
        adventure.route(&adventure.world().places[place].id).map_err(|why| why.to_string())?;
    commands.extend(source.puzzle().map(|puzzle| Command::TakeUp { puzzle: puzzle.id.clone() }));
    commands.extend(match source {
        Source::Ask(topic) => vec![Command::Topic { dialogue: topic.id.clone() }],
        Source::Show { clue, to } => {
            vec![Command::Present { item: clue.to_owned(), to: to.id.clone() }]
        }
        Source::Press { puzzle, statement } => {
            vec![Command::Press { puzzle: puzzle.id.clone(), statement: statement.to_owned() }]
        }
        Source::Look { puzzle, detail } => vec![look(puzzle, &puzzle.details()[detail].id)],
        Source::Solve(puzzle) => solution(puzzle, adventure),
    });
    Ok(commands)
}

fn look(puzzle: &Puzzle, detail: &str) -> Command {
    Command::Examine { puzzle: puzzle.id.clone(), detail: detail.to_owned() }
}

fn solution(puzzle: &Puzzle, adventure: &Adventure) -> Vec<Command> {
    let id = || puzzle.id.clone();
    match puzzle.form() {
        Form::Deduction => {
            let blanks = puzzle.blanks();
            let words =
                blanks.iter().map(|blank| adventure.best_answer(blank).to_owned()).collect();
            vec![Command::Deduce { puzzle: id(), words }]
        }
        Form::Confrontation(_) => (adventure.lies(puzzle).into_iter())
            .filter_map(|lie| {
                let clue = lie.refuted_by.iter().find(|clue| adventure.progress().has(clue))?;
                Some(Command::Refute {
                    puzzle: id(),
                    statement: lie.id.clone(),
                    with: clue.clone(),
                })
            })
            .collect(),
        Form::Examination(_) => {
            adventure.unseen(puzzle).iter().map(|it| look(puzzle, &it.id)).collect()
        }
        Form::Riddle(riddle) => {
            let text = riddle.solutions().next().unwrap_or_default().to_owned();
            vec![Command::Answer { puzzle: id(), text }]
        }
    }
}
