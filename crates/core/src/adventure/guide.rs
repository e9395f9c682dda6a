//! What is worth doing, and where: the map's markers and the "Next" line.

use super::{Adventure, QuestStatus, Task};
use crate::world::{Character, Deed, Facts, Quest};

/// Why a place is worth a visit, most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Marker {
    HandIn,
    Task,
    Decision,
    Offer,
}

/// Something that can be done now.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lead {
    pub marker: Marker,
    /// Where to go, in the world's list of places.
    pub place: usize,
    /// Whom to speak to there.
    pub character: Option<String>,
    pub quest: Option<String>,
    pub text: String,
}

/// What every frame asks, and only a command can change.
#[derive(Debug, Clone)]
pub(super) struct Outlook {
    reach: Vec<bool>,
    leads: Vec<Lead>,
}

impl Adventure {
    /// Everything that can be done now: the followed quest first, then the most pressing.
    pub fn leads(&self) -> &[Lead] {
        &self.outlook().leads
    }

    /// For each place, whether the player could walk there now.
    pub fn within_reach(&self) -> &[bool] {
        &self.outlook().reach
    }

    fn outlook(&self) -> &Outlook {
        self.outlook.get_or_init(|| {
            let reach = self.find_reach();
            Outlook { leads: self.find_leads(&reach), reach }
        })
    }

    fn find_leads(&self, reach: &[bool]) -> Vec<Lead> {
        let world = &*self.world;
        let mut leads = Vec::new();
        let giver = |quest: &Quest| world.characters.find(&quest.giver);
        for quest in self.quests_in(world, QuestStatus::ToSubmit) {
            let lead =
                giver(quest).and_then(|giver| self.visit(Marker::HandIn, giver, "Return to"));
            leads.extend(lead.map(|lead| Lead { quest: Some(quest.id.clone()), ..lead }));
        }
        leads.extend(self.errand_lead());
        leads.extend(self.tasks().iter().filter_map(|task| self.task_lead(task)));
        let decisions =
            world.dialogues.iter().filter(|d| !d.options.is_empty() && self.can_raise(d));
        for host in decisions.filter_map(|dialogue| world.characters.find(&dialogue.character)) {
            leads.extend(self.visit(Marker::Decision, host, "Give your answer to"));
        }
        let mut givers: Vec<_> =
            world.quests.iter().filter(|q| self.is_on_offer(q)).map(|q| &q.giver).collect();
        let mut seen = std::collections::BTreeSet::new();
        givers.retain(|giver| seen.insert(*giver));
        for giver in givers.into_iter().filter_map(|id| world.characters.find(id)) {
            leads.extend(self.visit(Marker::Offer, giver, "Talk to"));
        }
        leads.retain(|lead| reach[lead.place]);
        let tracked = &self.progress.tracked;
        leads.sort_by_key(|lead| (tracked.is_none() || lead.quest != *tracked, lead.marker));
        leads
    }

    fn visit(&self, marker: Marker, whom: &Character, verb: &str) -> Option<Lead> {
        let place = self.world.places.position(&whom.location)?;
        let text = format!("{verb} {}", whom.name);
        let lead = Lead { marker, place, character: Some(whom.id.clone()), quest: None, text };
        self.progress.passes(&whom.requires).then_some(lead)
    }

    fn task_lead(&self, task: &Task) -> Option<Lead> {
        let (quest, text) = (Some(task.quest.id.clone()), task.way.summary.clone());
        match task.deed {
            Deed::Win { place, .. } | Deed::Search { place } => {
                let place = self.world.places.position(place)?;
                Some(Lead { marker: Marker::Task, place, character: None, quest, text })
            }
            // Without the item, this step waits on another quest; that one is the lead.
            Deed::Present { item, .. } if !self.progress.has(item) => None,
            Deed::Talk { character } | Deed::Present { character, .. } => {
                let lead = self.visit(Marker::Task, self.world.characters.find(character)?, "")?;
                Some(Lead { quest, text, ..lead })
            }
        }
    }

    fn errand_lead(&self) -> Option<Lead> {
        let errand = self.errand()?;
        if errand.won {
            return self.visit(Marker::HandIn, errand.giver, "Return to");
        }
        let place = self.world.places.position(&errand.place)?;
        Some(Lead {
            marker: Marker::Task,
            place,
            character: None,
            quest: None,
            text: errand.summary,
        })
    }
}
