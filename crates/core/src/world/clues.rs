//! Clues are items and testimony. This finds where each testimony is written, and what a puzzle needs.

use super::{Condition, File, Line, Puzzle, World};

/// A marked line, as the casebook keeps it.
#[derive(Debug, Clone)]
pub(crate) struct Testimony {
    pub id: String,
    pub title: String,
    /// None for the narrator: something that the player saw.
    pub speaker: Option<String>,
    pub text: String,
    pub origin: Origin,
    /// Its position among the lines there.
    pub line: usize,
    /// With an `if`, the line may be passed over.
    pub when: Option<Condition>,
}

/// Where a testimony is written, by positions in the world's lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Step { quest: usize, step: usize },
    Thanks { quest: usize },
    Topic { dialogue: usize },
    Reply { dialogue: usize, option: usize },
    Reaction { character: usize, nth: usize },
    Solved { puzzle: usize },
    Pressed { puzzle: usize, statement: usize },
    Detail { puzzle: usize, detail: usize },
}

impl Origin {
    /// The file and the JSON pointer of the lines.
    pub fn site(self) -> (File, String) {
        let in_puzzle = |at, rest: String| (File::Casebook, format!("/puzzles/{at}/{rest}"));
        match self {
            Self::Step { quest, step } => {
                (File::Quests, format!("/quests/{quest}/steps/{step}/lines"))
            }
            Self::Thanks { quest } => (File::Quests, format!("/quests/{quest}/thanks")),
            Self::Topic { dialogue } => (File::Dialogues, format!("/dialogues/{dialogue}/lines")),
            Self::Reply { dialogue, option } => {
                (File::Dialogues, format!("/dialogues/{dialogue}/options/{option}/reply"))
            }
            Self::Reaction { character, nth } => {
                (File::Characters, format!("/characters/{character}/reactions/{nth}/lines"))
            }
            Self::Solved { puzzle } => in_puzzle(puzzle, "lines".into()),
            Self::Pressed { puzzle, statement } => {
                in_puzzle(puzzle, format!("confront/statements/{statement}/press"))
            }
            Self::Detail { puzzle, detail } => {
                in_puzzle(puzzle, format!("examine/details/{detail}/lines"))
            }
        }
    }
}

impl World {
    pub(super) fn find_testimonies(&self) -> Vec<Testimony> {
        let mut found = Vec::new();
        let mut scan = |lines: &[Line], voice: Option<&str>, origin| {
            for (line, written) in lines.iter().enumerate() {
                let Line::Marked { text, speaker, when, testimony: Some(mark) } = written else {
                    continue;
                };
                let speaker = speaker.as_deref().or(voice).filter(|&speaker| speaker != "narrator");
                found.push(Testimony {
                    id: mark.id.clone(),
                    title: mark.title.clone(),
                    speaker: speaker.map(str::to_owned),
                    text: text.clone(),
                    origin,
                    line,
                    when: when.clone(),
                });
            }
        };
        for (quest, written) in self.quests.iter().enumerate() {
            for (step, stage) in written.steps.iter().enumerate() {
                let voice = stage.deed().and_then(|deed| deed.character());
                scan(&stage.lines, voice, Origin::Step { quest, step });
            }
            scan(&written.thanks, Some(&written.giver), Origin::Thanks { quest });
        }
        for (dialogue, topic) in self.dialogues.iter().enumerate() {
            // A decision can be made without hearing its lines.
            if topic.options.is_empty() {
                scan(&topic.lines, Some(&topic.character), Origin::Topic { dialogue });
            }
            for (option, answer) in topic.options.iter().enumerate() {
                scan(&answer.reply, Some(&topic.character), Origin::Reply { dialogue, option });
            }
        }
        for (character, person) in self.characters.iter().enumerate() {
            for (nth, reaction) in person.reactions.iter().enumerate() {
                scan(&reaction.lines, Some(&person.id), Origin::Reaction { character, nth });
            }
        }
        for (puzzle, written) in self.puzzles.iter().enumerate() {
            for (statement, claim) in written.statements().iter().enumerate() {
                scan(&claim.press, written.character(), Origin::Pressed { puzzle, statement });
            }
            for (detail, thing) in written.details().iter().enumerate() {
                scan(&thing.lines, None, Origin::Detail { puzzle, detail });
            }
            scan(&written.lines, written.character(), Origin::Solved { puzzle });
        }
        found
    }

    /// The name of an item, or the title of a testimony.
    pub(crate) fn clue_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.testimonies.find(id).map_or_else(|| self.item_name(id), |testimony| &testimony.title)
    }

    /// The examination in which a testimony is seen, if it is.
    pub fn examination_of(&self, testimony: &str) -> Option<&Puzzle> {
        match self.testimonies.find(testimony)?.origin {
            Origin::Detail { puzzle, .. } => Some(&self.puzzles[puzzle]),
            _ => None,
        }
    }

    /// What solving a puzzle takes: one clue from each of these lists.
    pub(crate) fn needs<'a>(&'a self, puzzle: &'a Puzzle) -> Vec<Vec<&'a str>> {
        let ids = |clues: &'a [String]| clues.iter().map(String::as_str);
        let lies = puzzle.statements().iter().filter(|claim| !claim.refuted_by.is_empty());
        let mut needs: Vec<Vec<_>> = lies.map(|lie| ids(&lie.refuted_by).collect()).collect();
        for blank in puzzle.blanks() {
            let words = blank.answers.iter().filter_map(|word| self.words.find(word));
            if blank.takes_clue {
                needs.push(blank.answers);
            } else if words.clone().all(|word| !word.from.is_empty()) {
                needs.push(words.flat_map(|word| ids(&word.from)).collect());
            }
        }
        needs
    }
}
