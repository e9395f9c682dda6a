//! A world: its format, its loader, and the lookups that play needs.

pub(crate) mod cases;
mod clues;
mod condition;
mod diversions;
mod files;
pub(crate) mod load;
mod minigame;
mod model;
mod problem;
mod puzzles;
mod quests;
mod schema;
mod source;
mod starter;
mod town;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::UnwindSafe;
use std::sync::LazyLock;

pub(crate) use clues::{Origin, Testimony};
pub(crate) use condition::{Condition, Facts, Gate};
pub use diversions::{Achievement, Encounter, Response};
pub(crate) use diversions::{Daily, ErrandTemplate};
pub(crate) use files::File;
use files::Parts;
pub use minigame::Minigame;
pub use model::{Answer, Character, Dialogue, Ending, Item, Place};
pub(crate) use model::{Day, Line, Path};
pub use model::{Reward, Slot, Spot, Wager};
pub(crate) use problem::{Finding, locate};
pub use problem::{Problem, Severity};
pub(crate) use puzzles::{Blank, Grid, Piece, Word, bare_letters};
pub use puzzles::{Confrontation, Detail, Examination, Form, Puzzle, Riddle, Statement, Test};
pub use quests::{Deed, Dress, Quest, Step};
#[doc(hidden)]
pub use schema::schema_of;
pub use source::Source;
pub use starter::{Template, write_starter, write_template};
pub use town::{Goal, GoalStage};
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

/// Made when it is first wanted.
type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send + UnwindSafe>>;

/// A world whose references all hold.
#[derive(Debug)]
#[non_exhaustive]
pub struct World {
    pub id: String,
    pub title: String,
    root_id: String,
    /// The title screen's picture.
    pub scene: Option<String>,
    pub blurb: Option<String>,
    /// What pictures show, by their names.
    pub descriptions: BTreeMap<String, String>,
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
    /// What the players of a server work towards, a week each.
    pub goals: Listing<Goal>,
    /// The drawn map's picture.
    pub map: Option<String>,
    pub(crate) paths: Vec<Path>,
    /// For each end of a path, the path's position and its other end.
    path_ends: BTreeMap<usize, Vec<(usize, usize)>>,
    pub(crate) days: Vec<Day>,
    pub puzzles: Listing<Puzzle>,
    pub(crate) words: Listing<Word>,
    pub(crate) grid: Grid,
    pub(crate) testimonies: Listing<Testimony>,
    item_pictures: BTreeMap<String, String>,
    /// For each puzzle that a step names, the positions of that quest and step.
    puzzle_steps: BTreeMap<String, (usize, usize)>,
    /// For each id that a quest's gate reads, the positions of those quests.
    pub(crate) awaited: BTreeMap<String, Vec<usize>>,
    pub(crate) cases: Lazy<Option<cases::CasesFile>>,
    pub(crate) keepsakes: BTreeSet<String>,
    pub(crate) pictures: BTreeSet<String>,
    pub(crate) presets: Presets,
    pub source: Source,
}

impl World {
    /// The campaign. The test suite has checked it, so starting the game need not.
    pub fn built_in() -> World {
        let read = |source: &Source, is_wanted: fn(File) -> bool| {
            let (mut parts, files) = (Parts::default(), File::ALL.into_iter());
            for (file, text) in files.filter_map(|it| Some((it, source.text_of(it)?))) {
                if is_wanted(file) {
                    parts
                        .read(file, &mut serde_json::Deserializer::from_str(text))
                        .unwrap_or_else(|error| panic!("the built-in {}: {error}", file.name()));
                }
            }
            parts
        };
        let source = Source::built_in();
        let (parts, again) = (read(&source, |file| file != File::Cases), source.clone());
        // The cases are a fifth of the text, and no first screen needs them.
        let cases = Lazy::new(Box::new(move || read(&again, |file| file == File::Cases).cases));
        World { cases, ..World::assemble(parts, source, Presets::built_in()) }
    }

    /// Reads a world, or gives every error in it.
    pub fn load(source: &Source) -> Result<World, Vec<Problem>> {
        World::load_with(source, Presets::built_in())
    }

    pub(crate) fn load_with(source: &Source, presets: Presets) -> Result<World, Vec<Problem>> {
        let load::Loaded { world, findings, origins, .. } = load::load(source, presets);
        let mut findings = origins.bring_home(findings);
        findings.retain(|finding| finding.severity == Severity::Error);
        world.filter(|_| findings.is_empty()).ok_or_else(|| locate(findings, source))
    }

    fn assemble(parts: Parts, source: Source, presets: Presets) -> World {
        let mut quests = parts.quests.quests;
        quests.iter_mut().for_each(quests::spell_out_steps);
        let mut world = World {
            root_id: (source.layers().skip(1).last().and_then(Source::id))
                .unwrap_or_else(|| parts.world.id.clone()),
            id: parts.world.id,
            title: parts.world.title,
            scene: parts.world.scene,
            blurb: parts.world.blurb,
            descriptions: parts
                .world
                .descriptions
                .into_iter()
                .map(|it| (it.picture, it.text))
                .collect(),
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
            goals: Listing::new(parts.town.goals, |goal| &goal.id),
            map: parts.navigations.map,
            paths: parts.navigations.paths,
            path_ends: BTreeMap::new(),
            days: parts.world.days,
            puzzles: Listing::new(parts.casebook.puzzles, |puzzle| &puzzle.id),
            words: Listing::new(parts.casebook.words, |word| &word.text),
            grid: parts.casebook.grid.unwrap_or_default(),
            testimonies: Listing::new(Vec::new(), |testimony| &testimony.id),
            item_pictures: parts.items.pictures.into_iter().map(|it| (it.item, it.scene)).collect(),
            puzzle_steps: BTreeMap::new(),
            awaited: BTreeMap::new(),
            cases: Lazy::new(Box::new(|| parts.cases)),
            keepsakes: BTreeSet::new(),
            pictures: BTreeSet::new(),
            presets,
            source,
        };
        world.testimonies = Listing::new(world.find_testimonies(), |testimony| &testimony.id);
        world.keepsakes = world.find_keepsakes();
        world.index_quests();
        world.index_paths();
        world
    }

    /// The id by which saves name it: its own, or for an add-on that of the world beneath them all.
    pub fn root_id(&self) -> &str {
        &self.root_id
    }

    /// Its id, if it is an add-on.
    pub fn add_on_id(&self) -> Option<&str> {
        self.source.base().map(|_| &*self.id)
    }

    /// For an add-on with a quest, where a player should look for it.
    pub fn way_to_add_on(&self) -> Option<String> {
        let own: serde_json::Value = serde_json::from_str(self.source.text("quests.json")?).ok()?;
        let quest = self
            .quests
            .find(own["quests"][0]["id"].as_str()?)
            .filter(|_| self.add_on_id().is_some())?;
        let giver = self.characters.find(&quest.giver)?;
        let at = self.places.position(&giver.location)?;
        let within = self
            .places
            .parent(at)
            .map(|it| format!(", {}", self.places[it].name))
            .unwrap_or_default();
        Some(format!(
            "{} begins with {} ({}{within}), when the story takes you there.",
            self.title, giver.name, self.places[at].name
        ))
    }

    /// The id of the place where a new player stands.
    pub fn start(&self) -> &str {
        &self.start
    }

    fn index_paths(&mut self) {
        for (at, path) in self.paths.iter().enumerate() {
            if let Some((from, to)) =
                self.places.position(&path.from).zip(self.places.position(&path.to))
            {
                self.path_ends.entry(from).or_default().push((at, to));
                self.path_ends.entry(to).or_default().push((at, from));
            }
        }
    }

    /// The position of each path from a place, and of the place where it leads.
    pub(crate) fn paths_from(&self, place: usize) -> &[(usize, usize)] {
        self.path_ends.get(&place).map_or(&[], Vec::as_slice)
    }

    fn index_quests(&mut self) {
        for (at, quest) in self.quests.iter().enumerate() {
            for id in
                quest.requires.iter().flat_map(|gate| gate.0.leaves()).filter_map(Condition::id)
            {
                self.awaited.entry(id.to_owned()).or_default().push(at);
            }
            for (nth, step) in quest.steps.iter().enumerate() {
                for (_, deed) in step.ways() {
                    if let Deed::Solve { puzzle } = deed {
                        self.puzzle_steps.entry(puzzle.to_owned()).or_insert((at, nth));
                    }
                }
            }
        }
    }

    /// The quest and the step that name a puzzle, if any do.
    pub(crate) fn step_for(&self, puzzle: &Puzzle) -> Option<(&Quest, &Step)> {
        let &(quest, step) = self.puzzle_steps.get(&puzzle.id)?;
        Some((&self.quests[quest], &self.quests[quest].steps[step]))
    }

    /// The scene that shows an item, if it has one.
    pub fn picture_of(&self, item: &str) -> Option<&str> {
        self.item_pictures.get(item).map(String::as_str)
    }

    /// The items that something waits for, which must therefore never be lost.
    fn find_keepsakes(&self) -> BTreeSet<String> {
        let reactions = || self.characters.iter().flat_map(|character| &character.reactions);
        let gates = (self.places.iter().map(|place| &place.requires))
            .chain(self.characters.iter().map(|character| &character.requires))
            .chain(self.quests.iter().map(|quest| &quest.requires))
            .chain(self.dialogues.iter().map(|dialogue| &dialogue.requires))
            .chain(self.paths.iter().map(|path| &path.requires))
            .chain(self.days.iter().map(|day| &day.requires))
            .chain(self.puzzles.iter().map(|puzzle| &puzzle.requires))
            .chain(self.grid.tests.iter().map(|test| &test.requires))
            .chain([&self.grid.requires])
            .chain(reactions().map(|reaction| &reaction.requires))
            .flatten()
            .chain(self.characters.iter().flat_map(|one| &one.moves).map(|step| &step.requires))
            .chain(self.endings.iter().map(|ending| &ending.requires));
        let mut named = BTreeSet::new();
        for leaf in gates.flat_map(|gate| gate.0.leaves()) {
            if let Condition::Has(item) = leaf {
                named.insert(item.as_str());
            }
        }
        for (_, deed) in self.quests.iter().flat_map(|quest| &quest.steps).flat_map(Step::ways) {
            if let Deed::Present { item, .. } = deed {
                named.insert(item);
            }
        }
        for puzzle in self.puzzles.iter() {
            named.extend(self.needs(puzzle).into_iter().flatten().chain(puzzle.item()));
        }
        for testimony in self.testimonies.iter() {
            if let Origin::Reaction { character, nth } = testimony.origin {
                named.extend(
                    self.characters[character].reactions[nth].to.iter().map(String::as_str),
                );
            }
        }
        named.into_iter().map(str::to_owned).collect()
    }

    /// The names of the pictures that a loaded world uses, so that a host can read its files.
    pub fn pictures(&self) -> impl Iterator<Item = &str> {
        self.pictures.iter().map(String::as_str)
    }

    /// The names of the music that it uses.
    pub fn tunes(&self) -> impl Iterator<Item = &str> {
        let of_endings = self.endings.iter().map(|ending| &ending.music);
        self.places.iter().map(|place| &place.music).chain(of_endings).filter_map(Option::as_deref)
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
