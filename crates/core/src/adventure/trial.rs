//! Sets a player down anywhere in the story, for an author to try it.

use std::sync::Arc;

use super::{Adventure, QuestStatus};
use crate::Refusal;
use crate::world::{Condition, Deed, Facts, Gate, Puzzle, Quest, World};

impl Adventure {
    /// A throwaway player who has just accepted `quest`, with every gate that it needs opened.
    pub fn trying(world: Arc<World>, quest: &str, seed: u64) -> Result<Self, Refusal> {
        let quest = super::known(&world.quests, "quest", quest)?;
        let mut adventure = Adventure::new(Arc::clone(&world), "Author", seed);
        adventure.progress.quests.clear();

        let mut earlier = Vec::new();
        let stops = adventure.open_gates_for(&world, quest, &mut earlier);
        adventure.open_gates_before(&world, earlier);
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

    /// A throwaway player who stands before the place, character, dialogue or puzzle with this id.
    /// For any other `kind`, a new one.
    #[doc(hidden)]
    pub fn trying_at(world: Arc<World>, kind: &str, id: &str, seed: u64) -> Result<Self, Refusal> {
        let (place, whom, gate) = match kind {
            "quest" => return Self::trying(Arc::clone(&world), id, seed),
            "place" => (Some(&*super::known(&world.places, kind, id)?.id), None, &None),
            "character" => (None, Some(id), &None),
            "dialogue" => {
                let topic = super::known(&world.dialogues, kind, id)?;
                (None, Some(&*topic.character), &topic.requires)
            }
            "puzzle" => {
                return Self::trying_puzzle(&world, super::known(&world.puzzles, kind, id)?, seed);
            }
            _ => return Ok(Adventure::new(world, "Author", seed)),
        };
        let mut adventure = Adventure::new(Arc::clone(&world), "Author", seed);
        adventure.set_down(&world, (place, whom), gate);
        Ok(adventure)
    }

    fn trying_puzzle(world: &Arc<World>, puzzle: &Puzzle, seed: u64) -> Result<Self, Refusal> {
        let mut adventure = Adventure::new(Arc::clone(world), "Author", seed);
        if let Some((quest, step)) = world.step_for(puzzle) {
            adventure = Self::trying(Arc::clone(world), &quest.id, seed)?;
            let before =
                quest.steps.iter().map(|it| it.key.clone()).take_while(|key| *key != step.key);
            adventure.progress.steps.insert(quest.id.clone(), before.collect());
        }
        adventure.grant_needs_of(world, puzzle);
        adventure.set_down(world, (puzzle.place(), puzzle.character()), &puzzle.requires);
        Ok(adventure)
    }

    /// Opens `gate` and the way to a place or a character, and stands there.
    fn set_down(
        &mut self,
        world: &World,
        (place, whom): (Option<&str>, Option<&str>),
        gate: &Option<Gate>,
    ) {
        let character = whom.and_then(|id| world.characters.find(id));
        let place =
            place.or(character.map(|it| &*it.location)).and_then(|id| world.places.position(id));
        let way = place.map(|to| world.places.path(self.here(), to)).unwrap_or_default();
        let gates = way.into_iter().map(|at| &world.places[at].requires);
        let mut earlier = Vec::new();
        for gate in gates.chain([gate]).chain(character.map(|it| &it.requires)).flatten() {
            self.grant(&gate.0, &mut earlier);
        }
        self.open_gates_before(world, earlier);
        self.derive_keepsakes(world);
        self.take_stock();
        self.progress
            .tracked
            .take_if(|quest| self.progress.quests.get(quest) == Some(&QuestStatus::Done));
        if let Some(at) = place {
            self.progress.location = world.places[at].id.clone();
        }
        if let Some(character) = character {
            self.progress.location = self.whereabouts(character).to_owned();
        }
        self.outlook = Default::default();
    }

    /// A quest that counts as done had gates of its own, which are opened in turn.
    fn open_gates_before(&mut self, world: &World, mut earlier: Vec<String>) {
        while let Some(done) = earlier.pop().and_then(|id| world.quests.find(&id)) {
            self.open_gates_for(world, done, &mut earlier);
        }
    }

    fn grant_needs_of(&mut self, world: &World, puzzle: &Puzzle) {
        let needs = world.needs(puzzle).into_iter().filter_map(|clues| clues.first().copied());
        needs.chain(puzzle.item()).for_each(|clue| self.grant_clue(clue));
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
                self.grant_needs_of(world, puzzle);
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
