//! Checks a world: its files, its games, and that no way of playing it gets stuck.

mod circuit;
mod conditions;
mod counts;
mod coverage;
mod dead_ends;
mod graph;
mod in_time;
#[cfg(test)]
mod properties;
mod random_play;
mod reach;
#[cfg(test)]
mod released;
mod search;
mod solving;
mod walkthrough;
mod winnable;
mod wiring;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use circuit::Circuit;
pub use counts::Counts;
pub use coverage::{Coverage, Covered, Missed};
#[doc(hidden)]
pub use graph::{Stage, stages};
pub use random_play::{Purse, RandomPlay, Spread};
use serde::Serialize;
pub use walkthrough::Walkthrough;

use crate::games::Presets;
use crate::world::load::{Loaded, Mention, load};
use crate::world::{File, Finding, Problem, Severity, Source, World, locate};

/// What a world can name besides its own ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Media {
    Scene,
    Portrait,
    Music,
}

/// The verdict on a world. As JSON it is the output of `check --json`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// False if any problem is an error.
    pub ok: bool,
    pub counts: Counts,
    pub problems: Vec<Problem>,
    #[serde(skip)]
    world: Option<Arc<World>>,
    #[serde(skip)]
    media: BTreeSet<String>,
}

/// `media` says what is wrong with a picture or a piece of music, which the rules cannot know.
pub fn check(source: &Source, media: &dyn Fn(Media, &str) -> Result<(), String>) -> Report {
    Checker::default().check(source, media)
}

/// For checking a world again and again as it is edited. It remembers which games can be won.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Checker {
    proofs: winnable::Proofs,
    /// Whether a picture of the world's own must have a description.
    pub wants_descriptions: bool,
}

impl Checker {
    pub fn check(
        &self,
        source: &Source,
        media: &dyn Fn(Media, &str) -> Result<(), String>,
    ) -> Report {
        let Loaded { world, mut findings, media: mentions, conditions, census, origins, .. } =
            load(source, Presets::built_in());
        findings.extend(bad_media(&mentions, media));
        if let Some(world) = &world {
            let circuit = Circuit::of(world);
            findings.extend(undescribed(&mentions, world).filter(|_| self.wants_descriptions));
            findings.extend(self.proofs.unwinnable_games(world));
            findings.extend(unobtainable_items(world));
            findings.extend(dead_ends::find(world, &circuit));
            findings.extend(reach::unreachable(&circuit));
            findings.extend(in_time::missing_clues(&circuit));
            findings.extend(conditions::never_true(&circuit, &conditions));
        }
        let findings = origins.bring_home(findings);
        Report {
            ok: findings.iter().all(|finding| finding.severity != Severity::Error),
            counts: Counts::of(census, world.as_ref()),
            problems: locate(findings, source),
            world: world.map(Arc::new),
            media: mentions.into_iter().map(|mention| mention.name).collect(),
        }
    }
}

impl Report {
    /// `None` if a fault leaves its structure in doubt.
    pub fn world(&self) -> Option<&Arc<World>> {
        self.world.as_ref()
    }

    /// The name of each picture and piece of music that the world uses.
    pub fn media(&self) -> impl Iterator<Item = &str> {
        self.media.iter().map(String::as_str)
    }

    /// What leads to what, as a Mermaid flowchart; `None` if the world could not be read.
    pub fn graph(&self) -> Option<String> {
        self.world.as_ref().map(|world| graph::mermaid(world, &Circuit::of(world)))
    }

    /// Has the bots play the real game to each ending of a sound world.
    pub fn walkthroughs(&self, seed: u64) -> impl Iterator<Item = Result<Walkthrough, String>> {
        self.world.iter().filter(|_| self.ok).flat_map(move |world| {
            (0..world.endings.len()).map(move |ending| walkthrough::play(world, ending, seed))
        })
    }
}

fn bad_media(
    mentions: &[Mention],
    judge: &dyn Fn(Media, &str) -> Result<(), String>,
) -> Vec<Finding> {
    let mut verdicts = BTreeMap::new();
    let fault = |Mention { kind, name, file, pointer }: &Mention| {
        let kind = match kind.as_str() {
            "scene" => Media::Scene,
            "portrait" => Media::Portrait,
            _ => Media::Music,
        };
        let verdict = verdicts.entry((kind, name.clone())).or_insert_with(|| judge(kind, name));
        verdict.clone().err().map(|reason| Finding::error("bad-media", *file, pointer, reason))
    };
    mentions.iter().filter_map(fault).collect()
}

/// Each file is named once. A built-in picture brings its own description.
fn undescribed(mentions: &[Mention], world: &World) -> impl Iterator<Item = Finding> {
    let mut named = BTreeSet::new();
    let is_own = |it: &&Mention| it.kind != "music" && it.name.contains(['.', '/', '\\']);
    let lacking = mentions.iter().filter(is_own).filter(move |it| {
        world.descriptions.get(&it.name).is_none_or(|text| text.trim().is_empty())
            && named.insert(&it.name)
    });
    lacking.map(|Mention { name, file, pointer, .. }| {
        let message = format!("{name:?} has no sentence under `descriptions` in world.json");
        Finding::error("undescribed", *file, pointer, message)
    })
}

fn unobtainable_items(world: &World) -> Vec<Finding> {
    let steps = world.quests.iter().flat_map(|quest| &quest.steps);
    let rewards = (world.quests.iter().map(|quest| &quest.reward))
        .chain(steps.filter_map(|step| step.reward.as_ref()))
        .chain(world.dialogues.iter().flat_map(|topic| &topic.options).map(|option| &option.reward))
        .chain(world.side_rewards().into_iter().map(|(_, _, reward)| reward));
    let sold = world.characters.iter().flat_map(|character| &character.sells);
    let given: BTreeSet<_> = rewards.flat_map(|reward| &reward.items).chain(sold).collect();
    let lacking = world.items.iter().enumerate().filter(|(_, item)| !given.contains(&item.id));
    let warn = |(at, item): (usize, &crate::world::Item)| {
        let message = format!("nobody gives or sells the item {:?}", item.id);
        Finding::warning("unobtainable", File::Items, &format!("/items/{at}/id"), message)
    };
    lacking.map(warn).collect()
}
