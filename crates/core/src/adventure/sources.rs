//! Where a clue that the player lacks can be had now. Hints, the Next line and the bots all ask.

use super::Adventure;
use crate::world::{Character, Dialogue, Facts, Origin, Puzzle};

/// A clue may wait on another, which waits on another. This many are followed.
const LONGEST_CHAIN: usize = 32;

/// The next thing to do towards a clue.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Source<'a> {
    Ask(&'a Dialogue),
    Show { clue: &'a str, to: &'a Character },
    Press { puzzle: &'a Puzzle, statement: &'a str },
    Look { puzzle: &'a Puzzle, detail: usize },
    Solve(&'a Puzzle),
}

impl<'a> Source<'a> {
    pub fn puzzle(self) -> Option<&'a Puzzle> {
        match self {
            Self::Press { puzzle, .. } | Self::Look { puzzle, .. } | Self::Solve(puzzle) => {
                Some(puzzle)
            }
            Self::Ask(_) | Self::Show { .. } => None,
        }
    }
}

/// Where something is done, and with whom.
pub(crate) type Site<'a> = (usize, Option<&'a Character>);

impl Adventure {
    /// The first need of a puzzle that the player cannot meet: any one of these clues would do.
    pub(crate) fn lack<'a>(&'a self, puzzle: &'a Puzzle) -> Option<Vec<&'a str>> {
        let mut needs = self.world.needs(puzzle).into_iter();
        needs.find(|clues| !clues.iter().any(|clue| self.progress.has(clue)))
    }

    /// `None` if each of these clues waits for a quest or a decision, or is out of reach.
    pub(crate) fn source_of(&self, clues: &[&str]) -> Option<Source<'_>> {
        self.follow(clues, &mut Vec::new())
    }

    fn follow(&self, clues: &[&str], tried: &mut Vec<usize>) -> Option<Source<'_>> {
        let world = &*self.world;
        clues.iter().filter_map(|clue| world.testimonies.position(clue)).find_map(|at| {
            if tried.len() == LONGEST_CHAIN || tried.contains(&at) {
                return None;
            }
            tried.push(at);
            let testimony = &world.testimonies[at];
            let source = self.source_at(testimony.origin, tried)?;
            (self.progress.allows(&testimony.when) && self.site_of_source(source).is_some())
                .then_some(source)
        })
    }

    fn source_at(&self, origin: Origin, tried: &mut Vec<usize>) -> Option<Source<'_>> {
        let world = &*self.world;
        let open = |at: usize| Some(&world.puzzles[at]).filter(|puzzle| self.is_open(puzzle));
        let unsolved = |at| open(at).filter(|puzzle| !self.is_solved(puzzle));
        match origin {
            Origin::Topic { dialogue } => {
                let topic = self.first_unraised(&world.dialogues[dialogue])?;
                self.can_raise(topic).then_some(Source::Ask(topic))
            }
            Origin::Reaction { character, nth } => {
                let to = &world.characters[character];
                let reaction =
                    Some(&to.reactions[nth]).filter(|it| self.progress.passes(&it.requires))?;
                let clues: Vec<_> = reaction.to.iter().map(String::as_str).collect();
                match clues.iter().find(|clue| self.progress.has(clue)) {
                    Some(clue) => Some(Source::Show { clue, to }),
                    None => self.follow(&clues, tried),
                }
            }
            Origin::Pressed { puzzle, statement } => unsolved(puzzle).map(|puzzle| Source::Press {
                puzzle,
                statement: &puzzle.statements()[statement].id,
            }),
            Origin::Detail { puzzle, detail } => {
                open(puzzle).map(|puzzle| Source::Look { puzzle, detail })
            }
            Origin::Solved { puzzle } => match self.lack(unsolved(puzzle)?) {
                Some(clues) => self.follow(&clues, tried),
                None => Some(Source::Solve(&world.puzzles[puzzle])),
            },
            Origin::Step { .. } | Origin::Thanks { .. } | Origin::Reply { .. } => None,
        }
    }

    /// What to do next towards solving an open puzzle.
    pub(crate) fn way_to_solve<'a>(&'a self, puzzle: &'a Puzzle) -> Option<Source<'a>> {
        if self.is_solved(puzzle) || !self.is_open(puzzle) {
            return None;
        }
        match self.lack(puzzle) {
            Some(clues) => self.source_of(&clues),
            None => self.site_of(puzzle).map(|_| Source::Solve(puzzle)),
        }
    }

    /// `None` if the character is absent, or out of reach.
    pub(crate) fn site_of_character(&self, id: &str) -> Option<Site<'_>> {
        let character =
            self.world.characters.find(id).filter(|it| self.progress.passes(&it.requires))?;
        let place = self.world.places.position(self.whereabouts(character))?;
        self.within_reach()[place].then_some((place, Some(character)))
    }

    pub(crate) fn site_of(&self, puzzle: &Puzzle) -> Option<Site<'_>> {
        match (puzzle.character(), puzzle.place()) {
            (Some(character), _) => self.site_of_character(character),
            (_, Some(place)) => {
                let place = self.world.places.position(place)?;
                self.within_reach()[place].then_some((place, None))
            }
            _ => Some((self.here(), None)),
        }
    }

    pub(crate) fn site_of_source(&self, source: Source) -> Option<Site<'_>> {
        match source {
            Source::Ask(topic) => self.site_of_character(&topic.character),
            Source::Show { to, .. } => self.site_of_character(&to.id),
            Source::Press { puzzle, .. } | Source::Look { puzzle, .. } | Source::Solve(puzzle) => {
                self.site_of(puzzle)
            }
        }
    }

    /// A source as an instruction.
    pub(super) fn describe_source(&self, source: Source) -> String {
        let world = &*self.world;
        match source {
            Source::Ask(topic) => {
                // A follow-up is listed only under the topic that it follows.
                let before = topic.after.as_ref().and_then(|id| world.dialogues.find(id));
                let way = before.map(|it| format!("{} > ", it.topic)).unwrap_or_default();
                format!("Ask {}: {way}{}", world.character_name(&topic.character), topic.topic)
            }
            Source::Show { clue, to } => {
                format!("Show {} this: {}", to.name, world.clue_name(clue))
            }
            Source::Press { puzzle, .. } => {
                format!(
                    "Press {} on each statement",
                    world.character_name(puzzle.character().unwrap_or_default())
                )
            }
            Source::Look { puzzle, detail } => {
                format!("{} Look at: {}", puzzle.title, puzzle.details()[detail].name)
            }
            Source::Solve(puzzle) => puzzle.title.clone(),
        }
    }
}
