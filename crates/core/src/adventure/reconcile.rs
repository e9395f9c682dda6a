//! Fits progress to a world that may have been edited since it was saved.

use std::sync::Arc;

use super::{Adventure, Progress, QuestStatus};
use crate::Refusal;
use crate::world::{Facts, Reward, World};

impl Adventure {
    /// Takes up saved progress. Ids that the world does not know are kept, in case they return.
    /// So an add-on is taken up by resuming in it, and put down by resuming in its base.
    pub fn resume(world: Arc<World>, mut progress: Progress) -> Result<Self, Refusal> {
        if progress.world != world.root_id() {
            let advice = match world.source.folder() {
                Some(_) => "Leave out --world, or give that world's folder.",
                None => "Give that world's folder with --world.",
            };
            return Err(Refusal::new(format!(
                "{} was saved in the world {:?}, not in {:?}. {advice}",
                progress.player,
                progress.world,
                world.root_id()
            )));
        }
        progress.add_on = world.add_on_id().map(str::to_owned);
        let mut adventure = Self::as_recorded(Arc::clone(&world), progress);
        for quest in adventure.quests_in(&world, QuestStatus::Active) {
            adventure.close_if_finished(quest);
        }
        adventure.derive_keepsakes(&world);
        adventure.take_stock();
        // A round that is over can be neither played nor left, so its result is taken now.
        adventure.settle_if_over();
        (adventure.finished, adventure.events) = Default::default();
        let here = world.places.find(&adventure.progress.location);
        let stands = here.is_some_and(|place| adventure.progress.passes(&place.requires));
        if !stands || adventure.route(&world.start).is_err() {
            adventure.progress.location = world.start.clone();
        }
        Ok(adventure)
    }

    pub(super) fn derive_keepsakes(&mut self, world: &World) {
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
}
