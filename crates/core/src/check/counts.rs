//! How much a world holds.

use serde::Serialize;

use crate::world::load::Census;
use crate::world::{Deed, Puzzle, Quest, World};

/// The first six and `words` count what can be read; the rest are 0 unless every file can be.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    pub locations: usize,
    pub characters: usize,
    pub quests: usize,
    pub items: usize,
    pub decisions: usize,
    pub endings: usize,
    /// The levels of the tree of places.
    pub depth: usize,
    pub topics: usize,
    pub quests_of_several_steps: usize,
    pub quests_without_games: usize,
    pub quests_with_alternatives: usize,
    pub events: usize,
    pub errands: usize,
    pub achievements: usize,
    pub testimonies: usize,
    pub deductions: usize,
    pub confrontations: usize,
    pub examinations: usize,
    pub riddles: usize,
    /// In the texts that a player reads.
    pub words: usize,
}

fn has_game(quest: &Quest) -> bool {
    quest
        .steps
        .iter()
        .flat_map(|step| step.ways())
        .any(|(_, deed)| matches!(deed, Deed::Win { .. }))
}

impl Counts {
    pub(super) fn of(census: Census, world: Option<&World>) -> Self {
        let Census { locations, characters, quests, items, decisions, endings, words } = census;
        let read = Self {
            locations,
            characters,
            quests,
            items,
            decisions,
            endings,
            words,
            ..Self::default()
        };
        let Some(world) = world else { return read };
        let quests =
            |fits: fn(&Quest) -> bool| world.quests.iter().filter(|quest| fits(quest)).count();
        let puzzles =
            |fits: fn(&Puzzle) -> bool| world.puzzles.iter().filter(|it| fits(it)).count();
        Self {
            testimonies: world.testimonies.len(),
            deductions: puzzles(|puzzle| puzzle.deduce.is_some()),
            confrontations: puzzles(|puzzle| puzzle.confront.is_some()),
            examinations: puzzles(|puzzle| puzzle.examine.is_some()),
            riddles: puzzles(|puzzle| puzzle.riddle.is_some()),
            depth: (0..world.places.len())
                .map(|at| world.places.lineage(at).count())
                .max()
                .unwrap_or(0),
            topics: world.dialogues.len() - decisions,
            quests_of_several_steps: quests(|quest| quest.steps.len() > 1),
            quests_without_games: quests(|quest| !has_game(quest)),
            quests_with_alternatives: quests(|quest| {
                quest.steps.iter().any(|step| step.any.len() > 1)
            }),
            events: world.events.len(),
            errands: world.errands.len(),
            achievements: world.achievements.len(),
            ..read
        }
    }
}
