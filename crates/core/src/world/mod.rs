//! A world: its format, its loader, and the lookups that play needs.

mod condition;
mod diversions;
mod files;
pub(crate) mod load;
mod minigame;
mod model;
mod problem;
mod starter;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use condition::{Condition, Facts, Gate};
pub use diversions::{Achievement, Encounter, Response};
pub(crate) use diversions::{Daily, ErrandTemplate};
pub(crate) use files::File;
use files::Parts;
pub use files::Source;
pub use minigame::Minigame;
pub(crate) use model::Line;
pub use model::{Answer, Character, Deed, Dialogue, Ending, Item, Place};
pub use model::{Quest, Reward, Slot, Step, Wager};
pub(crate) use problem::{Finding, locate};
pub use problem::{Problem, Severity};
pub use starter::write_starter;
pub use tree::Tree;

use crate::games::Presets;

/// Things in the order in which they were written, and by id.
#[derive(Debug)]
pub struct Listing<T> {
    all: Vec<T>,
    positions: BTreeMap<String, usize>,
}

impl<T> Listing<T> {
    fn new(all: Vec<T>, id: fn(&T) -> &String) -> Self {
        let positions = all.iter().enumerate().map(|(at, one)| (id(one).clone(), at)).collect();
        Self { all, positions }
    }

    pub fn find(&self, id: &str) -> Option<&T> {
        self.position(id).map(|at| &self.all[at])
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(id).copied()
    }
}

impl<T> std::ops::Deref for Listing<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.all
    }
}

/// A world whose references all hold.
#[derive(Debug)]
#[non_exhaustive]
pub struct World {
    pub id: String,
    pub title: String,
    /// The title screen's picture.
    pub scene: Option<String>,
    pub blurb: Option<String>,
    pub(crate) start: String,
    pub(crate) intro: Vec<Line>,
    pub(crate) opening: Option<String>,
    pub(crate) gold: u32,
    pub endings: Listing<Ending>,
    pub places: Tree,
    pub characters: Listing<Character>,
    pub quests: Listing<Quest>,
    pub dialogues: Listing<Dialogue>,
    pub items: Listing<Item>,
    pub(crate) event_chance: u32,
    pub(crate) events: Listing<Encounter>,
    pub(crate) errands: Listing<ErrandTemplate>,
    pub(crate) daily: Option<Daily>,
    pub achievements: Listing<Achievement>,
    pub(crate) keepsakes: BTreeSet<String>,
    pub(crate) pictures: BTreeSet<String>,
    pub(crate) presets: Presets,
    pub source: Source,
}

impl World {
    /// The campaign. The test suite has checked it, so starting the game need not.
    pub fn built_in() -> World {
        let source = Source::built_in();
        let mut parts = Parts::default();
        for (file, text) in File::ALL.into_iter().filter_map(|f| Some((f, source.text_of(f)?))) {
            serde_json::from_str(text)
                .and_then(|json| parts.fill(file, json))
                .unwrap_or_else(|error| panic!("the built-in {}: {error}", file.name()));
        }
        World::assemble(parts, source, Presets::built_in())
    }

    /// Reads a world, or gives every error in it.
    pub fn load(source: &Source) -> Result<World, Vec<Problem>> {
        World::load_with(source, Presets::built_in())
    }

    pub(crate) fn load_with(source: &Source, presets: Presets) -> Result<World, Vec<Problem>> {
        let load::Loaded { world, mut findings, .. } = load::load(source, presets);
        findings.retain(|finding| finding.severity == Severity::Error);
        world.filter(|_| findings.is_empty()).ok_or_else(|| locate(findings, source))
    }

    fn assemble(parts: Parts, source: Source, presets: Presets) -> World {
        let mut quests = parts.quests.quests;
        quests.iter_mut().for_each(spell_out_steps);
        let mut world = World {
            id: parts.world.id,
            title: parts.world.title,
            scene: parts.world.scene,
            blurb: parts.world.blurb,
            start: parts.world.start,
            intro: parts.world.intro,
            opening: parts.world.opening,
            gold: parts.world.gold,
            endings: Listing::new(parts.world.endings, |ending| &ending.id),
            places: Tree::new(parts.navigations.root),
            characters: Listing::new(parts.characters.characters, |character| &character.id),
            quests: Listing::new(quests, |quest| &quest.id),
            dialogues: Listing::new(parts.dialogues.dialogues, |dialogue| &dialogue.id),
            items: Listing::new(parts.items.items, |item| &item.id),
            event_chance: parts.events.chance,
            events: Listing::new(parts.events.events, |event| &event.id),
            errands: Listing::new(parts.errands.errands, |errand| &errand.id),
            daily: parts.errands.daily,
            achievements: Listing::new(parts.achievements.achievements, |feat| &feat.id),
            keepsakes: BTreeSet::new(),
            pictures: BTreeSet::new(),
            presets,
            source,
        };
        world.keepsakes = world.find_keepsakes();
        world
    }

    fn find_keepsakes(&self) -> BTreeSet<String> {
        let gates = (self.places.iter().map(|place| &place.requires))
            .chain(self.characters.iter().map(|character| &character.requires))
            .chain(self.quests.iter().map(|quest| &quest.requires))
            .chain(self.dialogues.iter().map(|dialogue| &dialogue.requires))
            .flatten()
            .chain(self.endings.iter().map(|ending| &ending.requires));
        let mut keepsakes = BTreeSet::new();
        for gate in gates {
            gate.0.each_leaf(&mut |leaf| {
                if let Condition::Has(item) = leaf {
                    keepsakes.insert(item.clone());
                }
            });
        }
        for (_, deed) in self.quests.iter().flat_map(|quest| &quest.steps).flat_map(Step::ways) {
            if let Deed::Present { item, .. } = deed {
                keepsakes.insert(item.to_owned());
            }
        }
        keepsakes
    }

    /// The names of the pictures that a loaded world uses, so that a host can read its files.
    pub fn pictures(&self) -> impl Iterator<Item = &str> {
        self.pictures.iter().map(String::as_str)
    }

    /// A place's name; its id, if a save names one that the world no longer has.
    pub(crate) fn place_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.places.find(id).map_or(id, |place| &place.name)
    }

    pub fn character_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.characters.find(id).map_or(id, |character| &character.name)
    }

    pub(crate) fn item_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.items.find(id).map_or(id, |item| &item.name)
    }

    pub(crate) fn wager(&self, id: &str) -> Option<(&Character, &Wager)> {
        self.characters.iter().find_map(|character| {
            Some((character, character.wagers.iter().find(|wager| wager.id == id)?))
        })
    }
}

/// Turns the short form into one step, and names each step by what it asks.
fn spell_out_steps(quest: &mut Quest) {
    if quest.steps.is_empty() {
        let (location, minigame) = (quest.location.clone(), quest.minigame.clone());
        quest.steps.push(Step {
            summary: quest.summary.clone(),
            location,
            minigame,
            ..Step::default()
        });
    }
    let mut repeats = BTreeMap::new();
    for step in &mut quest.steps {
        let asks = match step.ways().next().map(|(_, deed)| deed) {
            Some(Deed::Win { place, .. }) => format!("win:{place}"),
            Some(Deed::Talk { character }) => format!("talk:{character}"),
            Some(Deed::Search { place }) => format!("search:{place}"),
            Some(Deed::Present { item, character }) => format!("present:{item}:{character}"),
            None => String::new(),
        };
        let times = *repeats.entry(asks.clone()).and_modify(|times| *times += 1).or_insert(1);
        step.key = if times == 1 { asks } else { format!("{asks}#{times}") };
    }
}
