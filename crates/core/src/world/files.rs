//! The files of a world: their names, their top-level shapes and their text.

use schemars::{JsonSchema, schema_for};
use serde::Deserialize;
use serde_json::Value;

use super::cases::CasesFile;
use super::model::{ItemPicture, format_types};
use super::town::TownFile;
use super::{Achievement, Character, Daily, Dialogue, Encounter, Ending, ErrandTemplate};
use super::{Day, Grid, Item, Line, Place, Puzzle, Quest, Word};

/// The newest world format that this release reads.
pub(crate) const FORMAT: u64 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum File {
    World,
    Navigations,
    Characters,
    Quests,
    Dialogues,
    Items,
    Events,
    Errands,
    Achievements,
    Casebook,
    Cases,
    Town,
}

impl File {
    pub const ALL: [File; 12] = [
        File::World,
        File::Navigations,
        File::Characters,
        File::Quests,
        File::Dialogues,
        File::Items,
        File::Events,
        File::Errands,
        File::Achievements,
        File::Casebook,
        File::Cases,
        File::Town,
    ];

    pub fn name(self) -> String {
        format!("{self:?}.json").to_lowercase()
    }

    pub fn named(name: &str) -> Option<File> {
        File::ALL.into_iter().find(|file| file.name() == name)
    }

    pub fn is_optional(self) -> bool {
        self >= File::Events
    }

    pub fn schema(self) -> Value {
        let mut schema = match self {
            File::World => schema_for!(WorldFile),
            File::Navigations => schema_for!(NavigationsFile),
            File::Characters => schema_for!(CharactersFile),
            File::Quests => schema_for!(QuestsFile),
            File::Dialogues => schema_for!(DialoguesFile),
            File::Items => schema_for!(ItemsFile),
            File::Events => schema_for!(EventsFile),
            File::Errands => schema_for!(ErrandsFile),
            File::Achievements => schema_for!(AchievementsFile),
            File::Casebook => schema_for!(CasebookFile),
            File::Cases => schema_for!(CasesFile),
            File::Town => schema_for!(TownFile),
        }
        .to_value();
        super::schema::add_bounds(&mut schema);
        schema["properties"]["$schema"] =
            serde_json::json!({"type": "string", "description": "Where editors find this schema."});
        schema
    }
}

format_types! {
    /// What a world is called, where it starts and how it can end.
    pub(crate) struct WorldFile {
        /// The version of the world format: 1.
        #[schemars(range(min = 1, max = 1))]
        #[serde(rename = "format")]
        pub _format: u32,
        /// Saves name their world by this, so it never changes.
        #[schemars(extend("x-defines" = "world"))]
        pub id: String,
        /// Shown under New game.
        #[schemars(extend("x-columns" = 40))]
        pub title: String,
        /// Makes this an add-on to the world with this id: `vindication`, or one that is installed.
        #[serde(rename = "extends")]
        pub _extends: Option<String>,
        /// The title screen's picture: a built-in scene's name, or a PNG or scene file in the world's folder.
        #[schemars(extend("x-media" = "scene"))]
        pub scene: Option<String>,
        /// What the world is about, in a sentence or two, for the title screen.
        #[schemars(extend("x-columns" = 160))]
        pub blurb: Option<String>,
        /// The place where a new player stands. It has no `requires`.
        #[schemars(extend("x-names" = "place"))]
        pub start: String,
        /// Told to a new player.
        #[serde(default)]
        pub intro: Vec<Line>,
        /// A quest, without `requires`, that a new player has already accepted.
        #[schemars(extend("x-names" = "quest"))]
        pub opening: Option<String>,
        /// A new player's gold.
        #[serde(default)]
        pub gold: u32,
        /// The days through which the story moves.
        #[serde(default)]
        pub days: Vec<Day>,
        /// The ways in which the story can end.
        pub endings: Vec<Ending>,
        /// What the world's own pictures show, for the plain mode. The built-in ones need none.
        #[serde(default)]
        pub descriptions: Vec<super::model::Description>,
    }

    /// The tree of places.
    pub(crate) struct NavigationsFile {
        /// The place that holds all the others.
        pub root: Place,
        /// Short cuts, which make loops.
        #[serde(default)]
        pub paths: Vec<super::Path>,
        /// The drawn map: a scene on which each place has its `at`.
        #[schemars(extend("x-media" = "scene"))]
        pub map: Option<String>,
    }

    /// The people of a world.
    pub(crate) struct CharactersFile {
        /// Everyone who can be talked to.
        pub characters: Vec<Character>,
    }

    /// The quests of a world.
    pub(crate) struct QuestsFile {
        /// A character offers theirs in this order.
        pub quests: Vec<Quest>,
    }

    /// The topics and decisions of a world.
    pub(crate) struct DialoguesFile {
        /// A character's topics are listed in this order.
        pub dialogues: Vec<Dialogue>,
    }

    /// The items of a world.
    pub(crate) struct ItemsFile {
        /// Everything that can be carried.
        pub items: Vec<Item>,
        /// What they look like.
        #[serde(default)]
        pub pictures: Vec<ItemPicture>,
    }

    /// What may happen while travelling.
    pub(crate) struct EventsFile {
        /// The percentage of arrivals that meet an event.
        #[schemars(range(max = 100))]
        pub chance: u32,
        /// The same one never comes twice running.
        pub events: Vec<Encounter>,
    }

    /// Repeatable quests.
    pub(crate) struct ErrandsFile {
        /// The templates from which errands are made.
        #[serde(default)]
        pub errands: Vec<ErrandTemplate>,
        /// The daily challenge.
        pub daily: Option<Daily>,
    }

    /// What the player must work out.
    pub(crate) struct CasebookFile {
        /// The suspects, and the tests to mark them against.
        pub grid: Option<Grid>,
        /// What can fill the blanks of deductions.
        #[serde(default)]
        pub words: Vec<Word>,
        /// Deductions, confrontations, examinations and riddles.
        #[serde(default)]
        pub puzzles: Vec<Puzzle>,
    }

    /// Feats worth telling of.
    pub(crate) struct AchievementsFile {
        /// Listed in the journal in this order.
        pub achievements: Vec<Achievement>,
    }
}

/// Every file, parsed.
#[derive(Debug, Default)]
pub(crate) struct Parts {
    pub world: WorldFile,
    pub navigations: NavigationsFile,
    pub characters: CharactersFile,
    pub quests: QuestsFile,
    pub dialogues: DialoguesFile,
    pub items: ItemsFile,
    pub events: EventsFile,
    pub errands: ErrandsFile,
    pub achievements: AchievementsFile,
    pub casebook: CasebookFile,
    pub cases: Option<CasesFile>,
    pub town: TownFile,
}

impl Parts {
    pub fn fill(&mut self, file: File, mut json: Value) -> serde_json::Result<()> {
        if let Some(fields) = json.as_object_mut() {
            fields.remove("$schema");
        }
        self.read(file, json)
    }

    pub fn read<'a, D: serde::Deserializer<'a>>(
        &mut self,
        file: File,
        json: D,
    ) -> Result<(), D::Error> {
        match file {
            File::World => self.world = Deserialize::deserialize(json)?,
            File::Navigations => self.navigations = Deserialize::deserialize(json)?,
            File::Characters => self.characters = Deserialize::deserialize(json)?,
            File::Quests => self.quests = Deserialize::deserialize(json)?,
            File::Dialogues => self.dialogues = Deserialize::deserialize(json)?,
            File::Items => self.items = Deserialize::deserialize(json)?,
            File::Events => self.events = Deserialize::deserialize(json)?,
            File::Errands => self.errands = Deserialize::deserialize(json)?,
            File::Achievements => self.achievements = Deserialize::deserialize(json)?,
            File::Casebook => self.casebook = Deserialize::deserialize(json)?,
            File::Cases => self.cases = Some(Deserialize::deserialize(json)?),
            File::Town => self.town = Deserialize::deserialize(json)?,
        }
        Ok(())
    }
}
