//! Hints on request, in three grades. The last is the answer.

use super::sources::Source;
use super::{Adventure, Task};
use crate::world::{Deed, Facts, Form, Piece, Puzzle, Quest, Step, World};
use crate::{Cue, Event, Refusal};

const LAST_GRADE: usize = 3;

/// The hints on one matter.
struct Ladder {
    /// What the save calls the matter.
    key: String,
    nudges: Vec<String>,
    answer: String,
}

fn step_key(quest: &Quest, step: &Step) -> String {
    format!("{}/{}", quest.id, step.key)
}

impl Adventure {
    /// Whether a step's last hint has been given, and with it where to go.
    pub(super) fn is_given_away(&self, quest: &Quest, step: &Step) -> bool {
        self.progress.casebook.hints.get(&step_key(quest, step)) == Some(&LAST_GRADE)
    }

    /// On a puzzle, or else on what the Next line says.
    pub(super) fn hint(&mut self, world: &World, puzzle: Option<&Puzzle>) -> Result<(), Refusal> {
        let ladder = match puzzle {
            Some(puzzle) if self.is_open(puzzle) && !self.is_solved(puzzle) => {
                self.puzzle_ladder(puzzle)
            }
            Some(_) => return Err(Refusal::new("That is not an open question.")),
            None => {
                self.next_ladder(world).ok_or_else(|| Refusal::new("Nothing presses just now."))?
            }
        };
        let Ladder { key, nudges, answer } = ladder;
        let given = self.progress.casebook.hints.get(&key).copied().unwrap_or(0);
        let (grade, text) = match nudges.get(given) {
            Some(nudge) if given + 1 == nudges.len() => {
                (given + 1, format!("Hint {}: {nudge} (The next hint is the answer.)", given + 1))
            }
            Some(nudge) => (given + 1, format!("Hint {}: {nudge}", given + 1)),
            None => (LAST_GRADE, format!("The answer: {answer}")),
        };
        if grade > given {
            self.progress.casebook.hints.insert(key, grade);
            self.progress.count("hints");
        }
        self.events.push(Event::Cue(Cue::Hint));
        self.narrate(text);
        Ok(())
    }

    fn next_ladder(&self, world: &World) -> Option<Ladder> {
        let lead = self.leads().first()?;
        let answer = format!("{} ({})", lead.text, world.places[lead.place].name);
        let plain = Ladder { key: lead.text.clone(), nudges: Vec::new(), answer };
        let quest = lead.quest.as_ref().and_then(|id| world.quests.find(id));
        let mut tasks = quest.into_iter().flat_map(|quest| self.tasks_of(quest));
        Some(match (tasks.find(|task| self.task_lead(task).is_some()), &lead.puzzle) {
            (Some(task), _) => self.task_ladder(&task, lead.is_hidden && lead.place != self.here()),
            (None, Some(puzzle)) => self.puzzle_ladder(world.puzzles.find(puzzle)?),
            (None, None) => plain,
        })
    }

    fn task_ladder(&self, task: &Task, is_lost: bool) -> Ladder {
        let (world, key) = (&*self.world, step_key(task.quest, task.step));
        let puzzle =
            if let Deed::Solve { puzzle } = task.deed { world.puzzles.find(puzzle) } else { None };
        let answer = match (task.deed, puzzle) {
            (_, Some(puzzle)) if !is_lost => return self.puzzle_ladder(puzzle),
            (Deed::Present { item, .. }, _) if !self.progress.has(item) => {
                return self.lack_ladder(&key, &[item]);
            }
            (Deed::Present { item, character }, _) => {
                format!("Show {} this: {}", world.character_name(character), world.clue_name(item))
            }
            _ => {
                let ways = self.tasks_of(task.quest).map(|task| task.way.summary.as_str());
                ways.collect::<Vec<_>>().join(" ")
            }
        };
        Ladder { key, nudges: task.step.hints.clone(), answer }
    }

    /// The player cannot think their way past a clue that they have not got, so that comes first.
    fn lack_ladder(&self, matter: &str, clues: &[&str]) -> Ladder {
        let key = format!("{matter}?{}", clues.first().unwrap_or(&""));
        let source = self.source_of(clues);
        let Some((source, (place, whom))) =
            source.and_then(|it| Some((it, self.site_of_source(it)?)))
        else {
            let answer =
                "what this needs will come from other business. Follow another lead.".into();
            return Ladder { key, nudges: Vec::new(), answer };
        };
        let place = &self.world.places[place].name;
        let nearer = match (source, whom) {
            (Source::Show { .. }, Some(whom)) => {
                format!("{} could tell you more, if shown the right thing.", whom.name)
            }
            (_, Some(whom)) => format!("{} has something to tell you.", whom.name),
            (Source::Look { .. }, None) => "There is a detail that you have not looked at.".into(),
            (_, None) => "Another open question comes first.".into(),
        };
        let first = "You have not yet found all that this needs. Who else could know?".into();
        let answer = format!("{} ({place})", self.describe_source(source));
        Ladder { key, nudges: vec![first, nearer], answer }
    }

    fn puzzle_ladder(&self, puzzle: &Puzzle) -> Ladder {
        match self.lack(puzzle) {
            Some(clues) => self.lack_ladder(&puzzle.id, &clues),
            None => Ladder {
                key: puzzle.id.clone(),
                nudges: puzzle.hints.clone(),
                answer: self.answer_in_words(puzzle),
            },
        }
    }

    fn answer_in_words(&self, puzzle: &Puzzle) -> String {
        match puzzle.form() {
            Form::Deduction => (puzzle.pieces().iter())
                .map(|piece| match piece {
                    Piece::Text(text) => (*text).to_owned(),
                    Piece::Blank(blank) if blank.takes_clue => {
                        format!("[{}]", self.world.clue_name(self.best_answer(blank)))
                    }
                    Piece::Blank(blank) => format!("[{}]", self.best_answer(blank)),
                })
                .collect(),
            Form::Confrontation(_) => (self.lies(puzzle).first())
                .and_then(|lie| {
                    Some((lie, lie.refuted_by.iter().find(|id| self.progress.has(id))?))
                })
                .map(|(lie, clue)| {
                    format!("set \"{}\" against \"{}\"", self.world.clue_name(clue), lie.text)
                })
                .unwrap_or("set any clue against any statement.".into()),
            Form::Examination(_) => {
                let names: Vec<_> = self.unseen(puzzle).iter().map(|it| it.name.as_str()).collect();
                format!("look at {}.", names.join("; "))
            }
            Form::Riddle(riddle) => riddle.solutions().next().unwrap_or_default().to_owned(),
        }
    }
}
