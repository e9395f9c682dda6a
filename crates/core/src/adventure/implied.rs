//! What follows from a player's progress, and so is worked out again instead of being saved.
//!
//! This is how a save from before a line was marked as testimony comes to hold that testimony.

use std::collections::{BTreeMap, BTreeSet};

use super::{Adventure, QuestStatus};
use crate::world::{Deed, Facts, Origin, Quest, Step, Testimony};

#[derive(Debug, Clone, Default)]
pub(crate) struct Implied {
    pub testimony: BTreeSet<String>,
    /// The puzzles of steps that are behind the player.
    pub solved: BTreeSet<String>,
    pub trust: BTreeMap<String, i32>,
    /// The positions of the quests that are accepted and not yet handed in.
    pub under_way: BTreeSet<usize>,
    /// The positions of the quests that could be accepted.
    pub on_offer: BTreeSet<usize>,
}

/// Progress is equal when what is saved is equal.
impl PartialEq for Implied {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Implied {
    pub fn add_trust(&mut self, trust: &BTreeMap<String, i32>) {
        for (character, amount) in trust {
            let total = self.trust.entry(character.clone()).or_default();
            *total = total.saturating_add(*amount);
        }
    }
}

impl Adventure {
    /// Works everything out from the beginning. Commands keep it up to date after that.
    pub(super) fn take_stock(&mut self) {
        let (world, mut implied) = (std::sync::Arc::clone(&self.world), Implied::default());
        for (at, quest) in world.quests.iter().enumerate() {
            if self.progress.done(&quest.id) {
                implied.add_trust(&quest.trust);
            } else if self.progress.active(&quest.id) {
                implied.under_way.insert(at);
            }
            for step in quest.steps.iter().filter(|step| self.has_passed(quest, step)) {
                if let Some(Deed::Solve { puzzle }) = step.deed() {
                    implied.solved.insert(puzzle.to_owned());
                }
            }
        }
        for answer in world.dialogues.iter().filter_map(|dialogue| self.answer_to(dialogue)) {
            implied.add_trust(&answer.trust);
        }
        self.progress.implied = implied;
        let heard = world.testimonies.iter().filter(|it| it.when.is_none() && self.is_behind(it));
        self.progress.implied.testimony = heard.map(|testimony| testimony.id.clone()).collect();
        let offered = (0..world.quests.len()).filter(|&at| self.is_on_offer(&world.quests[at]));
        self.progress.implied.on_offer = offered.collect();
    }

    /// Offers the quests whose gates `id`, which has just come to hold, has opened.
    pub(super) fn open_quests_awaiting(&mut self, id: &str) {
        for &at in self.world.awaited.get(id).into_iter().flatten() {
            if self.is_on_offer(&self.world.quests[at]) {
                self.progress.implied.on_offer.insert(at);
            }
        }
    }

    pub(super) fn has_passed(&self, quest: &Quest, step: &Step) -> bool {
        match self.progress.quests.get(&quest.id) {
            Some(QuestStatus::Active) => {
                self.progress.steps.get(&quest.id).is_some_and(|done| done.contains(&step.key))
            }
            status => status.is_some(),
        }
    }

    /// Whether the player has been through the place where a testimony is written.
    fn is_behind(&self, testimony: &Testimony) -> bool {
        let (world, progress) = (&self.world, &self.progress);
        match testimony.origin {
            Origin::Step { quest, step } => {
                self.has_passed(&world.quests[quest], &world.quests[quest].steps[step])
            }
            Origin::Thanks { quest } => progress.done(&world.quests[quest].id),
            Origin::Topic { dialogue } => progress.topics.contains(&world.dialogues[dialogue].id),
            Origin::Reply { dialogue, option } => {
                let decision = &world.dialogues[dialogue];
                progress.choices.get(&decision.id) == Some(&decision.options[option].id)
            }
            Origin::Solved { puzzle } | Origin::Pressed { puzzle, .. } => {
                progress.solved(&world.puzzles[puzzle].id)
            }
            Origin::Detail { puzzle, detail } => {
                let puzzle = &world.puzzles[puzzle];
                progress.solved(&puzzle.id) && !puzzle.details()[detail].idle
            }
            Origin::Reaction { .. } => false,
        }
    }
}
