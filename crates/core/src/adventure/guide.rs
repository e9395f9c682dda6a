//! What is worth doing, and where: the map's markers and the "Next" line.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::sources::{Site, Source};
use super::{Adventure, QuestStatus, Task};
use crate::command::Style;
use crate::world::{Deed, Facts, Puzzle};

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
    /// The puzzle to take up there.
    pub puzzle: Option<String>,
    /// In Detective: `text` is a question, and the place is for the player to work out.
    pub is_hidden: bool,
    /// The story does not wait for it.
    is_side: bool,
}

/// What every frame asks, and only a command can change.
#[derive(Debug, Clone, Default)]
pub(super) struct Outlook {
    reach: OnceLock<Vec<bool>>,
    leads: OnceLock<Vec<Lead>>,
}

fn lead_to((place, whom): Site, marker: Marker, text: String) -> Lead {
    let character = whom.map(|whom| whom.id.clone());
    Lead {
        marker,
        place,
        character,
        quest: None,
        text,
        puzzle: None,
        is_hidden: false,
        is_side: false,
    }
}

impl Adventure {
    /// Everything that can be done now: the followed quest first, then the most pressing.
    pub fn leads(&self) -> &[Lead] {
        self.outlook.leads.get_or_init(|| self.find_leads())
    }

    /// For each place, whether the player could walk there now.
    pub fn within_reach(&self) -> &[bool] {
        self.outlook.reach.get_or_init(|| self.find_reach())
    }

    fn find_leads(&self) -> Vec<Lead> {
        let world = &*self.world;
        let mut leads = Vec::new();
        for quest in self.quests_in(world, QuestStatus::ToSubmit) {
            let lead = self.visit(Marker::HandIn, &quest.giver, "Return to");
            leads.extend(lead.map(|lead| Lead {
                quest: Some(quest.id.clone()),
                is_side: quest.side,
                ..lead
            }));
        }
        leads.extend(self.errand_lead());
        leads.extend(self.tasks().iter().filter_map(|task| self.task_lead(task)));
        for decision in world.dialogues.iter().filter(|it| !it.options.is_empty()) {
            let topic = self.first_unraised(decision).filter(|topic| self.can_raise(topic));
            leads.extend(
                topic.and_then(|it| {
                    self.visit(Marker::Decision, &it.character, "Give your answer to")
                }),
            );
        }
        leads.extend(self.offer_leads());
        // One that can be missed is left for the player to come upon.
        let loose =
            world.puzzles.iter().filter(|it| it.when.is_none() && world.step_for(it).is_none());
        let loose = loose.filter_map(|puzzle| self.puzzle_lead(puzzle, &puzzle.title));
        leads.extend(loose.map(|lead| Lead { is_side: true, ..lead }));
        let (tracked, here) = (&self.progress.tracked, self.here());
        leads.sort_by_key(|lead| {
            let is_far_decision = lead.marker == Marker::Decision && lead.place != here;
            (
                tracked.is_none() || lead.quest != *tracked,
                lead.is_side,
                lead.marker,
                is_far_decision,
            )
        });
        leads
    }

    /// One for each giver. A detective is not told of side quests in places yet unseen.
    fn offer_leads(&self) -> Vec<Lead> {
        let mut offers: Vec<_> = self.offered().collect();
        offers.sort_by_key(|quest| quest.side);
        let mut givers = BTreeSet::new();
        let leads =
            offers.into_iter().filter(|quest| givers.insert(&quest.giver)).filter_map(|quest| {
                Some(Lead {
                    is_side: quest.side,
                    ..self.visit(Marker::Offer, &quest.giver, "Talk to")?
                })
            });
        let is_known =
            |lead: &Lead| self.progress.visited.contains(&self.world.places[lead.place].id);
        leads
            .filter(|lead| self.style() == Style::Guided || !lead.is_side || is_known(lead))
            .collect()
    }

    fn visit(&self, marker: Marker, whom: &str, verb: &str) -> Option<Lead> {
        let text = format!("{verb} {}", self.world.character_name(whom));
        Some(lead_to(self.site_of_character(whom)?, marker, text))
    }

    fn lead_at(&self, place: &str, text: String) -> Option<Lead> {
        let place = self.world.places.position(place).filter(|&at| self.within_reach()[at])?;
        Some(lead_to((place, None), Marker::Task, text))
    }

    /// `None` if the task waits on another quest, which is then the lead.
    pub(crate) fn task_lead(&self, task: &Task) -> Option<Lead> {
        let (summary, is_guided) = (&task.way.summary, self.style() == Style::Guided);
        let with =
            |whom| Some(lead_to(self.site_of_character(whom)?, Marker::Task, summary.clone()));
        let mut lead = match task.deed {
            Deed::Win { place, .. } | Deed::Search { place } => {
                self.lead_at(place, summary.clone())?
            }
            Deed::Shortcut { .. } => return None,
            Deed::Present { item, character } if !self.progress.has(item) => {
                let source = self.source_of(&[item])?;
                if is_guided { self.source_lead(source)? } else { with(character)? }
            }
            Deed::Talk { character } | Deed::Present { character, .. } => with(character)?,
            Deed::Solve { puzzle } => {
                let puzzle = self.world.puzzles.find(puzzle)?;
                self.puzzle_lead(puzzle, if is_guided { summary } else { &puzzle.title })?
            }
        };
        let is_asked = !is_guided && !self.is_given_away(task.quest, task.step);
        if let Some(question) = task.step.question.as_ref().filter(|_| is_asked) {
            (lead.text, lead.is_hidden) = (question.clone(), true);
        }
        Some(Lead { quest: Some(task.quest.id.clone()), is_side: task.quest.side, ..lead })
    }

    /// A guided player is sent for whatever the puzzle lacks. A detective must notice the lack.
    fn puzzle_lead(&self, puzzle: &Puzzle, text: &str) -> Option<Lead> {
        let source = self.way_to_solve(puzzle)?;
        let is_ready = matches!(source, Source::Solve(next) if next.id == puzzle.id);
        if !is_ready && self.style() == Style::Guided {
            return self.source_lead(source);
        }
        let lead = lead_to(self.site_of(puzzle)?, Marker::Task, text.to_owned());
        Some(Lead { puzzle: Some(puzzle.id.clone()), ..lead })
    }

    fn source_lead(&self, source: Source) -> Option<Lead> {
        let lead =
            lead_to(self.site_of_source(source)?, Marker::Task, self.describe_source(source));
        Some(Lead { puzzle: source.puzzle().map(|puzzle| puzzle.id.clone()), ..lead })
    }

    fn errand_lead(&self) -> Option<Lead> {
        let errand = self.errand()?;
        match errand.won {
            true => self.visit(Marker::HandIn, &errand.giver.id, "Return to"),
            false => self.lead_at(&errand.place, errand.summary),
        }
    }
}
