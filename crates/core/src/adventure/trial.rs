//! Sets a player down at the start of any quest, for an author to try it.

use std::sync::Arc;

use super::{Adventure, QuestStatus};
use crate::Refusal;
use crate::world::{Condition, Deed, Facts, Puzzle, Quest, World};

impl Adventure {
    /// A throwaway player who has just accepted `quest`, with every gate that it needs opened.
    pub fn trying(world: Arc<World>, quest: &str, seed: u64) -> Result<Self, Refusal> {
        let quest = super::known(&world.quests, "quest", quest)?;
        let mut adventure = Adventure::new(Arc::clone(&world), "Author", seed);
        adventure.progress.quests.clear();
        // A quest that counts as done had gates of its own, which are opened in turn.
        let mut earlier = Vec::new();
        let stops = adventure.open_gates_for(&world, quest, &mut earlier);
        while let Some(done) = earlier.pop().and_then(|id| world.quests.find(&id)) {
            adventure.open_gates_for(&world, done, &mut earlier);
        }
        adventure.progress.location = stops.first().map_or(&*world.start, |stop| stop).to_owned();
        adventure.progress.quests.insert(quest.id.clone(), QuestStatus::Active);
        adventure.progress.tracked = Some(quest.id.clone());
        adventure.derive_keepsakes(&world);
        adventure.take_stock();
        // Whoever the first step is with may have moved by this point of the story.
        let lead = adventure.tasks_of(quest).find_map(|task| adventure.task_lead(&task));
        if let Some(lead) = lead.filter(|lead| lead.character.is_some()) {
            adventure.progress.location = world.places[lead.place].id.clone();
        }
        adventure.outlook = Default::default();
        Ok(adventure)
    }

    /// Returns the places of the quest's steps, then its giver's.
    fn open_gates_for<'a>(
        &mut self,
        world: &'a World,
        quest: &'a Quest,
        granted: &mut Vec<String>,
    ) -> Vec<&'a str> {
        let deeds = quest.steps.iter().flat_map(|step| step.ways()).map(|(_, deed)| deed);
        let (mut stops, mut gates) = (Vec::new(), vec![&quest.requires]);
        for deed in deeds.chain([Deed::Talk { character: &quest.giver }]) {
            let puzzle =
                if let Deed::Solve { puzzle } = deed { world.puzzles.find(puzzle) } else { None };
            stops.extend(deed.place().or(puzzle.and_then(Puzzle::place)));
            if let Some(puzzle) = puzzle {
                gates.push(&puzzle.requires);
                let needs =
                    world.needs(puzzle).into_iter().filter_map(|clues| clues.first().copied());
                needs.chain(puzzle.item()).for_each(|clue| self.grant_clue(clue));
            }
            let character = deed.character().or(puzzle.and_then(Puzzle::character));
            if let Some(character) = character.and_then(|id| world.characters.find(id)) {
                stops.push(&character.location);
                gates.push(&character.requires);
            }
            if let Deed::Present { item, .. } = deed {
                self.grant_clue(item);
            }
        }
        for stop in stops.iter().filter_map(|id| world.places.position(id)) {
            let path = world.places.path(self.here(), stop);
            gates.extend(path.into_iter().map(|at| &world.places[at].requires));
        }
        gates.into_iter().flatten().for_each(|gate| self.grant(&gate.0, granted));
        stops
    }

    fn grant_clue(&mut self, id: &str) {
        if self.world.testimonies.find(id).is_some() {
            self.progress.casebook.testimony.insert(id.to_owned());
        } else {
            self.progress.items.insert(id.to_owned(), 1);
        }
    }

    /// Adds each quest that it marks as done to `granted`.
    fn grant(&mut self, need: &Condition, granted: &mut Vec<String>) {
        let progress = &mut self.progress;
        match need {
            _ if progress.holds(need) => {}
            Condition::Done(quest) => {
                progress.quests.insert(quest.clone(), QuestStatus::Done);
                granted.push(quest.clone());
            }
            Condition::Has(clue) => self.grant_clue(clue),
            Condition::Solved(puzzle) => {
                progress.casebook.solved.insert(puzzle.clone());
            }
            Condition::Chose(option) => {
                let (dialogue, option) = option.split_once('.').unwrap_or_default();
                progress.choices.insert(dialogue.to_owned(), option.to_owned());
            }
            Condition::All(parts) => parts.iter().for_each(|part| self.grant(part, granted)),
            Condition::Any(parts) => {
                if let Some(first) = parts.first() {
                    self.grant(first, granted);
                }
            }
            Condition::Not(_) | Condition::Active(_) | Condition::Reached(_) => {}
        }
    }
}
