//! Deductions: sentences whose blanks are filled from the words and clues that were found.

use super::{Adventure, ClueKind};
use crate::refusal::require;
use crate::world::{Blank, Facts, Piece, Puzzle, World};
use crate::{Cue, Event, Refusal};

/// A deduction as it stands.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sentence<'a> {
    /// The text before each blank, and then the text after the last.
    pub texts: Vec<&'a str>,
    pub gaps: Vec<Gap<'a>>,
}

/// One blank of a deduction.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap<'a> {
    /// The kind of word that it takes; `None` if it takes a clue.
    pub kind: Option<&'a str>,
    /// What could go in it: words, or the ids of clues.
    pub choices: Vec<&'a str>,
    pub filled: Option<&'a str>,
    /// How what is in it reads.
    pub label: Option<&'a str>,
}

impl Adventure {
    /// A deduction with the player's draft in it, or its answers once it is solved.
    pub fn sentence<'a>(&'a self, puzzle: &'a Puzzle) -> Sentence<'a> {
        let draft = self.progress.casebook.drafts.get(&puzzle.id);
        let mut sentence = Sentence { texts: Vec::new(), gaps: Vec::new() };
        for piece in puzzle.pieces() {
            let blank = match piece {
                Piece::Text(text) => {
                    sentence.texts.push(text);
                    continue;
                }
                Piece::Blank(blank) => blank,
            };
            let choices = self.choices_for(&blank);
            let drafted = draft.and_then(|words| words.get(sentence.gaps.len()));
            let filled = match self.is_solved(puzzle) {
                true => Some(self.best_answer(&blank)),
                false => drafted.map(String::as_str).filter(|word| choices.contains(word)),
            };
            let label =
                filled.map(|it| if blank.takes_clue { self.world.clue_name(it) } else { it });
            sentence.gaps.push(Gap { kind: self.kind_of(&blank), choices, filled, label });
        }
        sentence
    }

    fn kind_of(&self, blank: &Blank) -> Option<&str> {
        let word = self.world.words.find(blank.answers.first()?).filter(|_| !blank.takes_clue);
        word.map(|word| word.kind.as_str())
    }

    /// In the world's order, which says nothing of the answer.
    fn choices_for(&self, blank: &Blank) -> Vec<&str> {
        let Some(kind) = self.kind_of(blank) else {
            let fits = |clue: &super::Clue| {
                clue.kind != ClueKind::Belonging || self.world.keepsakes.contains(clue.id)
            };
            return self.clues().into_iter().filter(fits).map(|clue| clue.id).collect();
        };
        let words = self.world.words.iter().filter(|word| word.kind == kind);
        let found =
            words.filter(|it| it.from.is_empty() || it.from.iter().any(|id| self.progress.has(id)));
        found.map(|word| word.text.as_str()).collect()
    }

    /// A right answer; one that the player has, if they have any.
    pub(crate) fn best_answer<'a>(&self, blank: &Blank<'a>) -> &'a str {
        let choices = self.choices_for(blank);
        let held = blank.answers.iter().find(|answer| choices.contains(answer));
        held.or(blank.answers.first()).copied().unwrap_or_default()
    }

    /// Keeps what stands in the blanks, without judging it.
    pub(super) fn draft(&mut self, puzzle: &Puzzle, words: &[String]) -> Result<(), Refusal> {
        self.can_take_up(puzzle)?;
        let blanks = puzzle.blanks();
        require(!blanks.is_empty(), "That is not a deduction.")?;
        require(
            words.len() == blanks.len(),
            &format!("That deduction has {} blanks.", blanks.len()),
        )?;
        for (word, blank) in words.iter().zip(&blanks) {
            let fits = word.is_empty() || self.choices_for(blank).contains(&word.as_str());
            if !fits {
                let meant = self.clues().into_iter().find(|clue| clue.name == word);
                let advice = meant
                    .map(|clue| format!(" A script names it {:?}.", clue.id))
                    .unwrap_or_default();
                return require(
                    false,
                    &format!("You have found no {word:?} that could go there.{advice}"),
                );
            }
        }
        self.progress.casebook.drafts.insert(puzzle.id.clone(), words.to_vec());
        Ok(())
    }

    pub(super) fn deduce(
        &mut self,
        world: &World,
        puzzle: &Puzzle,
        words: &[String],
    ) -> Result<(), Refusal> {
        require(words.iter().all(|word| !word.is_empty()), "Fill every blank first.")?;
        self.draft(puzzle, words)?;
        let blanks = puzzle.blanks();
        let is_wrong = |(word, blank): &(&String, &Blank)| !blank.answers.contains(&word.as_str());
        let wrong = words.iter().zip(&blanks).filter(is_wrong).count();
        if wrong == 0 {
            self.notice(Cue::Right, format!("Deduced: {}", puzzle.title));
            self.solve(world, puzzle);
            return Ok(());
        }
        self.count_slip(puzzle);
        // Never which blanks, or how many exactly: that could be searched without thought.
        let verdict = match wrong <= 2 && 2 * wrong <= blanks.len() {
            true => "Close, but no. One or two blanks are wrong.",
            false => "No. Much of that is wrong.",
        };
        self.events.push(Event::Notice(verdict.into()));
        Ok(())
    }
}
