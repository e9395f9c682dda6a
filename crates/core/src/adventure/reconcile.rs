//! Fits progress to a world that may have been edited since it was saved.

use std::sync::Arc;

use super::{Adventure, Progress, QuestStatus};
use crate::Refusal;
use crate::world::{Condition, Deed, Facts, Quest, Reward, World};

impl Adventure {
    /// Takes up saved progress. Ids that the world does not know are kept, in case they return.
    pub fn resume(world: Arc<World>, progress: Progress) -> Result<Self, Refusal> {
        if progress.world != world.id {
            return Err(Refusal::new(format!(
                "{} was saved in the world {:?}, not in {:?}. Give that world's folder with --world.",
                progress.player, progress.world, world.id
            )));
        }
        let mut adventure = Self::as_recorded(Arc::clone(&world), progress);
        for quest in adventure.quests_in(&world, QuestStatus::Active) {
            adventure.close_if_finished(quest);
        }
        adventure.derive_keepsakes(&world);
        let here = world.places.find(&adventure.progress.location);
        let stands = here.is_some_and(|place| adventure.progress.passes(&place.requires));
        if !stands || adventure.route(&world.start).is_err() {
            adventure.progress.location = world.start.clone();
        }
        Ok(adventure)
    }

    fn derive_keepsakes(&mut self, world: &World) {
        let mut earned: Vec<&Reward> = Vec::new();
        for (id, status) in &self.progress.quests {
            let Some(quest) = world.quests.find(id) else { continue };
            let done = self.progress.steps.get(id);
            let steps = quest.steps.iter().filter(|step| {
                *status != QuestStatus::Active || done.is_some_and(|done| done.contains(&step.key))
            });
            earned.extend(steps.filter_map(|step| step.reward.as_ref()));
            earned.extend((*status == QuestStatus::Done).then_some(&quest.reward));
        }
        earned.extend(world.dialogues.iter().filter_map(|d| Some(&self.answer_to(d)?.reward)));
        for item in earned.iter().flat_map(|reward| &reward.items) {
            if world.keepsakes.contains(item) && !self.progress.has(item) {
                self.progress.items.insert(item.clone(), 1);
            }
        }
    }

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
            if let Deed::Win { place, .. } | Deed::Search { place } = deed {
                stops.push(place);
            }
            if let Some(character) = deed.character().and_then(|id| world.characters.find(id)) {
                stops.push(&character.location);
                gates.push(&character.requires);
            }
            if let Deed::Present { item, .. } = deed {
                self.progress.items.insert(item.to_owned(), 1);
            }
        }
        for stop in stops.iter().filter_map(|id| world.places.position(id)) {
            let path = world.places.path(self.here(), stop);
            gates.extend(path.into_iter().map(|at| &world.places[at].requires));
        }
        gates.into_iter().flatten().for_each(|gate| self.grant(&gate.0, granted));
        stops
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
            Condition::Has(item) => {
                progress.items.insert(item.clone(), 1);
            }
            Condition::Chose(option) => {
                let (dialogue, option) = option.split_once('.').unwrap_or_default();
                progress.choices.insert(dialogue.to_owned(), option.to_owned());
            }
            Condition::All(parts) => parts.iter().for_each(|part| self.grant(part, granted)),
            Condition::Any(parts) => {
                parts.iter().take(1).for_each(|part| self.grant(part, granted))
            }
            Condition::Not(_) | Condition::Active(_) | Condition::Reached(_) => {}
        }
    }
}
