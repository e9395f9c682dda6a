//! The quest state machine: offered, `active`, `toSubmit`, `done`.

use super::{Adventure, QuestStatus, Speech, Style};
use crate::refusal::require;
use crate::world::{Character, Deed, Facts, Quest, Step, World};
use crate::{Contest, Cue, Event, Refusal};

/// One way to do the present step of an active quest.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Task<'a> {
    pub quest: &'a Quest,
    pub(super) step: &'a Step,
    /// The step itself, or one of its alternatives.
    pub way: &'a Step,
    /// Which alternative it is, from 1.
    pub nth: usize,
    pub deed: Deed<'a>,
}

impl Task<'_> {
    /// What to begin, if the deed is a minigame.
    pub fn contest(&self) -> Contest {
        let quest = self.quest.id.clone();
        if self.step.any.is_empty() {
            Contest::Quest(quest)
        } else {
            Contest::Alternative(quest, self.nth)
        }
    }
}

fn tasks_at<'a>(quest: &'a Quest, step: &'a Step) -> impl Iterator<Item = Task<'a>> {
    (1..).zip(step.ways()).map(move |(nth, (way, deed))| Task { quest, step, way, nth, deed })
}

impl Adventure {
    /// The first step of an active quest that is not done.
    pub fn step_of<'a>(&self, quest: &'a Quest) -> Option<&'a Step> {
        let active = self.progress.quests.get(&quest.id) == Some(&QuestStatus::Active);
        let done = self.progress.steps.get(&quest.id);
        let is_open = |step: &&Step| !done.is_some_and(|done| done.contains(&step.key));
        quest.steps.iter().find(is_open).filter(|_| active)
    }

    pub fn tasks_of<'a>(&self, quest: &'a Quest) -> impl Iterator<Item = Task<'a>> + use<'a> {
        self.step_of(quest).into_iter().flat_map(move |step| tasks_at(quest, step))
    }

    /// A game here in a step that is still to come. An edit to the world may have put new steps
    /// before one that a saved player was in the middle of, and their win must still count.
    pub(super) fn later_game<'a>(&self, quest: &'a Quest) -> Option<Task<'a>> {
        self.step_of(quest)?;
        let steps = quest.steps.iter().filter(|step| !self.has_passed(quest, step));
        let mut tasks = steps.flat_map(|step| tasks_at(quest, step));
        tasks.find(
            |task| matches!(task.deed, Deed::Win { place, .. } if place == self.progress.location),
        )
    }

    /// Every task of every active quest.
    pub fn tasks(&self) -> Vec<Task<'_>> {
        self.tasks_in(&self.world)
    }

    pub(super) fn tasks_in<'a>(&self, world: &'a World) -> Vec<Task<'a>> {
        self.quests_in(world, QuestStatus::Active).flat_map(|quest| self.tasks_of(quest)).collect()
    }

    /// The quests under way that have one status, in the world's order.
    pub(super) fn quests_in<'a>(
        &self,
        world: &'a World,
        wanted: QuestStatus,
    ) -> impl Iterator<Item = &'a Quest> + use<'a> {
        let under_way = self.progress.implied.under_way.iter().map(|&at| &world.quests[at]);
        let found = under_way.filter(|quest| self.progress.quests.get(&quest.id) == Some(&wanted));
        found.collect::<Vec<_>>().into_iter()
    }

    pub(crate) fn is_on_offer(&self, quest: &Quest) -> bool {
        !self.progress.quests.contains_key(&quest.id) && self.progress.passes(&quest.requires)
    }

    pub fn offers(&self, character: &str) -> impl Iterator<Item = &Quest> {
        self.offered().filter(move |quest| quest.giver == character)
    }

    pub(super) fn offered(&self) -> impl Iterator<Item = &Quest> {
        self.progress.implied.on_offer.iter().map(|&at| &self.world.quests[at])
    }

    /// What the player is to do now, as the journal and a reminder put it.
    pub fn step_in_words<'a>(&self, quest: &Quest, step: &'a Step) -> &'a str {
        let is_asked = self.style() == Style::Detective && !self.is_given_away(quest, step);
        step.question.as_ref().filter(|_| is_asked).unwrap_or(&step.summary)
    }

    pub(super) fn require_offer(&self, quest: &Quest) -> Result<(), Refusal> {
        self.require_here(&quest.giver)?;
        require(self.is_on_offer(quest), &format!("\"{}\" is not on offer.", quest.title))
    }

    pub(super) fn ask(&mut self, quest: &Quest) -> Result<(), Refusal> {
        if let Some(step) = self.step_of(quest) {
            self.require_here(&quest.giver)?;
            self.say(&quest.reminder, Some(&quest.giver));
            self.notice(Cue::Page, self.step_in_words(quest, step).to_owned());
        } else {
            self.require_offer(quest)?;
            self.say(&quest.offer, Some(&quest.giver));
        }
        Ok(())
    }

    pub(super) fn accept(&mut self, quest: &Quest) -> Result<(), Refusal> {
        self.require_offer(quest)?;
        self.progress.quests.insert(quest.id.clone(), QuestStatus::Active);
        if let Some(at) = self.world.quests.position(&quest.id) {
            self.progress.implied.on_offer.remove(&at);
            self.progress.implied.under_way.insert(at);
        }
        self.progress.tracked = Some(quest.id.clone());
        self.notice(Cue::QuestAccepted, format!("Accepted: {}", quest.title));
        Ok(())
    }

    pub(super) fn track(&mut self, quest: &Quest) -> Result<(), Refusal> {
        require(self.progress.active(&quest.id), "Only a quest under way can be followed.")?;
        self.progress.tracked = Some(quest.id.clone());
        Ok(())
    }

    pub(super) fn search(&mut self, world: &World) -> Result<(), Refusal> {
        let here = self.progress.location.clone();
        let found =
            self.do_steps(world, |deed| matches!(deed, Deed::Search { place } if place == here));
        require(found, "There is nothing to search for here.")
    }

    /// Does the present step of each quest that `fits` answers; says whether there was any.
    pub(super) fn do_steps(&mut self, world: &World, fits: impl Fn(Deed) -> bool) -> bool {
        let mut tasks = self.tasks_in(world);
        tasks.retain(|task| fits(task.deed));
        tasks.dedup_by_key(|task| &task.quest.id);
        tasks.iter().for_each(|task| self.finish_step(task));
        !tasks.is_empty()
    }

    pub(super) fn finish_step(&mut self, task: &Task) {
        let Task { quest, step, way, deed, .. } = *task;
        // The other deeds show their prompt before the player acts.
        if matches!(deed, Deed::Talk { .. } | Deed::Search { .. } | Deed::Shortcut { .. }) {
            self.prompt_of(task).into_iter().for_each(|speech| self.utter(speech));
        }
        self.say(&way.lines, deed.character());
        if !step.any.is_empty() {
            self.say(&step.lines, None);
        }
        if let Some(reward) = &step.reward {
            self.pay(reward);
        }
        self.progress.steps.entry(quest.id.clone()).or_default().insert(step.key.clone());
        self.progress.setbacks.remove(&quest.id);
        self.progress.tracked = Some(quest.id.clone());
        self.close_if_finished(quest);
        self.events.push(Event::Cue(Cue::Right));
    }

    /// What the player is told before doing a task.
    pub fn prompt_of(&self, task: &Task) -> Vec<Speech> {
        match &task.way.prompt[..] {
            [] => self.spoken(&task.step.prompt, None),
            prompt => self.spoken(prompt, task.deed.character()),
        }
    }

    pub(super) fn close_if_finished(&mut self, quest: &Quest) {
        if self.step_of(quest).is_none() {
            self.progress.quests.insert(quest.id.clone(), QuestStatus::ToSubmit);
            self.progress.steps.remove(&quest.id);
        }
    }

    pub(super) fn hand_in(&mut self, world: &World, giver: &Character) {
        for quest in self.quests_in(world, QuestStatus::ToSubmit).filter(|q| q.giver == giver.id) {
            self.say(&quest.thanks, Some(&giver.id));
            self.progress.quests.insert(quest.id.clone(), QuestStatus::Done);
            if let Some(at) = world.quests.position(&quest.id) {
                self.progress.implied.under_way.remove(&at);
            }
            self.open_quests_awaiting(&quest.id);
            self.progress.tracked.take_if(|tracked| *tracked == quest.id);
            self.notice(Cue::QuestDone, format!("Done: {}", quest.title));
            self.pay(&quest.reward);
            self.earn_trust(&quest.trust);
        }
        self.hand_in_errand(world, giver);
    }
}
