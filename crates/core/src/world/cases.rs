//! The format of `cases.json`: the words from which generated cases are written.

use schemars::JsonSchema;
use serde::Deserialize;

use super::model::format_types;
use super::{Condition, Minigame};

format_types! {
    /// The words from which generated cases are written.
    pub(crate) struct CasesFile {
        /// In the adventure, cases are offered only while this holds.
        #[serde(rename = "if")]
        pub when: Option<Condition>,
        /// Paid for a flawless normal case in the adventure; easy pays half and hard double.
        #[serde(default)]
        pub gold: u32,
        /// Likewise.
        #[serde(default)]
        pub xp: u32,
        /// The five hours of a night, as each is written after "at".
        #[schemars(extend("x-columns" = 8))]
        pub hours: Vec<String>,
        /// What `{count}` becomes for 1, 2 and 3: "one person", and so on.
        pub counts: Vec<String>,
        /// At least one, lowest first.
        pub ranks: Vec<Rank>,
        /// At least three.
        pub traits: Vec<Trait>,
        /// What anyone says who has no words of their own. Every list needs a line.
        pub voice: Voice,
        /// What is found in rooms.
        pub traces: Traces,
        /// Games that sometimes stand between the player and a room's traces.
        #[serde(default)]
        pub locks: Vec<Lock>,
        /// At least six.
        pub suspects: Vec<Suspect>,
        /// At least one.
        pub crimes: Vec<Crime>,
        /// In the adventure, each ties five cases together.
        #[serde(default)]
        pub stories: Vec<Story>,
    }

    /// A title that solving cases earns.
    pub(crate) struct Rank {
        /// What the player is called.
        #[schemars(extend("x-columns" = 24))]
        pub title: String,
        /// The merit at which it begins. A flawless normal case earns 20.
        pub merit: u32,
    }

    /// Something that half of the suspects have on the night.
    pub(crate) struct Trait {
        /// Unique among traits.
        #[schemars(extend("x-defines" = "trait"))]
        pub id: String,
        /// As it is listed: "red cloak".
        #[schemars(extend("x-columns" = 14))]
        pub name: String,
        /// What `{trait}` becomes after "someone": "in a red cloak".
        #[schemars(extend("x-columns" = 24))]
        pub described: String,
        /// The trace which shows that the culprit has it.
        #[schemars(extend("x-columns" = 160))]
        pub trace: String,
    }

    /// Ways of saying each thing. A line must say all of its fact, and nothing else of the night.
    #[serde(default, rename_all = "kebab-case")]
    pub(crate) struct Voice {
        /// The speaker was in `{room}` at `{hour}`.
        pub i_was: Vec<String>,
        /// `{who}` was in `{room}` at `{hour}`.
        pub was: Vec<String>,
        /// `{who}` was not in `{room}` at `{hour}`.
        pub was_not: Vec<String>,
        /// The speaker and `{who}` were in one room at `{hour}`.
        pub with: Vec<String>,
        /// The speaker was alone at `{hour}`.
        pub alone: Vec<String>,
        /// `{who}` was in `{room}` at some hour.
        pub visited: Vec<String>,
        /// The speaker was never in `{room}`.
        pub never: Vec<String>,
        /// Nobody was in `{room}` at `{hour}`.
        pub empty: Vec<String>,
        /// Exactly `{count}`, in all, were in `{room}` at `{hour}`.
        pub count: Vec<String>,
        /// Someone with `{trait}` was in `{room}` at `{hour}`.
        pub glimpse: Vec<String>,
        /// Before their statements.
        pub greeting: Vec<String>,
        /// On being shown the contradiction, whether honest or not.
        pub pressed: Vec<String>,
        /// Before the statement that they held back.
        pub more: Vec<String>,
        /// On being found out.
        pub confession: Vec<String>,
        /// Their greeting after the player has wrongly accused them.
        pub wronged: Vec<String>,
        /// Their greeting after the player has let them off.
        pub spared: Vec<String>,
        /// Their greeting after the player has reported them.
        pub reported: Vec<String>,
    }

    /// Ways of describing each kind of trace. Every list needs a line.
    pub(crate) struct Traces {
        /// `{who}` was in `{room}` at some hour.
        pub visited: Vec<String>,
        /// Nobody was in `{room}` at `{hour}`.
        pub empty: Vec<String>,
        /// Exactly `{count}` were in `{room}` at `{hour}`.
        pub count: Vec<String>,
        /// Someone with `{trait}` was in `{room}` at `{hour}`.
        pub glimpse: Vec<String>,
        /// A search that finds no trace.
        pub nothing: Vec<String>,
    }

    /// A game that opens a room to a search. The player can force it instead, for less merit.
    pub(crate) struct Lock {
        /// What is in the way.
        #[schemars(extend("x-columns" = 160))]
        pub text: String,
        /// A short game that waits for the player.
        pub minigame: Minigame,
    }

    /// Someone who may be suspected.
    pub(crate) struct Suspect {
        /// Unique among suspects. A character of this id lends their portrait, and in the adventure
        /// must have been met.
        #[schemars(extend("x-defines" = "suspect"))]
        pub id: String,
        /// A short name, for the notebook.
        #[schemars(extend("x-columns" = 8))]
        pub name: String,
        /// In the adventure, they are suspected only while this holds.
        #[serde(rename = "if")]
        pub when: Option<Condition>,
        /// Their own ways of saying things.
        #[serde(default)]
        pub voice: Voice,
        /// Greetings for a player who has made some decision.
        #[serde(default)]
        pub memories: Vec<Memory>,
    }

    /// A greeting that recalls the adventure.
    pub(crate) struct Memory {
        /// It is said only while this holds.
        #[serde(rename = "if")]
        pub when: Condition,
        /// What they say.
        #[schemars(extend("x-columns" = 160))]
        pub text: String,
    }

    /// A kind of crime, and the house in which it is done.
    pub(crate) struct Crime {
        /// Unique among crimes.
        #[schemars(extend("x-defines" = "crime"))]
        pub id: String,
        /// It lends its picture, and in the adventure must be within the player's reach.
        #[schemars(extend("x-names" = "place"))]
        pub place: Option<String>,
        /// At least seven names that follow "in the". The first is the scene.
        #[schemars(extend("x-columns" = 7))]
        pub rooms: Vec<String>,
        /// At least three.
        pub means: Vec<Means>,
        /// The trace which shows that it was done from `{from}` to `{to}`, both included.
        #[schemars(extend("x-columns" = 160))]
        pub between: String,
        /// At least one way for it to have happened.
        pub tellings: Vec<Telling>,
    }

    /// Something with which a crime could be done.
    pub(crate) struct Means {
        /// Unique within its crime.
        pub id: String,
        /// It follows "the".
        #[schemars(extend("x-columns" = 11))]
        pub name: String,
        /// The trace which shows that it was not used.
        #[schemars(extend("x-columns" = 160))]
        pub unused: String,
    }

    /// One crime of its kind.
    pub(crate) struct Telling {
        /// Shown above the case.
        #[schemars(extend("x-columns" = 30))]
        pub title: String,
        /// What has happened, and why it matters.
        #[schemars(extend("x-columns" = 300))]
        pub opening: String,
        /// What `{who}` did with the `{means}`.
        #[schemars(extend("x-columns" = 160))]
        pub deed: String,
        /// At least one reason for `{who}` to do it, which must suit any suspect.
        #[schemars(extend("x-columns" = 200))]
        pub motives: Vec<String>,
    }

    /// A thread through five cases, with someone behind it.
    pub(crate) struct Story {
        /// Unique among stories.
        #[schemars(extend("x-defines" = "story"))]
        #[serde(rename = "id")]
        pub _id: String,
        /// Its name.
        #[schemars(extend("x-columns" = 30))]
        pub title: String,
        /// Five, one told after each case. Each says that whoever is behind it was among that
        /// night's suspects, and was someone with `{trait}`.
        #[schemars(extend("x-columns" = 240))]
        pub chapters: Vec<String>,
        /// What `{who}` was about, told once the player has named someone.
        #[schemars(extend("x-columns" = 400))]
        pub ending: String,
    }
}

/// A list of lines in the file: its field, its lines, and the blanks that each must have.
pub(crate) type Wordings<'a> = (&'static str, &'a [String], &'static [&'static str]);

impl Voice {
    pub fn wordings(&self) -> [Wordings<'_>; 17] {
        [
            ("i-was", &self.i_was, &["room", "hour"]),
            ("was", &self.was, &["who", "room", "hour"]),
            ("was-not", &self.was_not, &["who", "room", "hour"]),
            ("with", &self.with, &["who", "hour"]),
            ("alone", &self.alone, &["hour"]),
            ("visited", &self.visited, &["who", "room"]),
            ("never", &self.never, &["room"]),
            ("empty", &self.empty, &["room", "hour"]),
            ("count", &self.count, &["count", "room", "hour"]),
            ("glimpse", &self.glimpse, &["trait", "room", "hour"]),
            ("greeting", &self.greeting, &[]),
            ("pressed", &self.pressed, &[]),
            ("more", &self.more, &[]),
            ("confession", &self.confession, &[]),
            ("wronged", &self.wronged, &[]),
            ("spared", &self.spared, &[]),
            ("reported", &self.reported, &[]),
        ]
    }
}

impl Traces {
    pub fn wordings(&self) -> [Wordings<'_>; 5] {
        [
            ("visited", &self.visited, &["who", "room"]),
            ("empty", &self.empty, &["room", "hour"]),
            ("count", &self.count, &["count", "room", "hour"]),
            ("glimpse", &self.glimpse, &["trait", "room", "hour"]),
            ("nothing", &self.nothing, &[]),
        ]
    }
}

impl CasesFile {
    /// What the largest case needs.
    pub const SUSPECTS: usize = 6;
    pub const ROOMS: usize = 7;
    pub const HOURS: usize = 5;
    pub const MEANS: usize = 3;
    pub const TRAITS: usize = 3;
    pub const COUNTS: usize = 3;
    pub const CHAPTERS: usize = 5;
}
