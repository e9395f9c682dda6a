//! The kinds of thing that have a list of their own on the first page. All else is under its file.

use serde_json::{Value, json};

#[derive(Debug, PartialEq, Eq)]
pub struct Section {
    pub title: &'static str,
    /// The kind of id that its things have.
    pub kind: &'static str,
    /// Where new ones go.
    pub file: &'static str,
    pub list: &'static str,
    /// What can be added: its name, and the fields that it has beyond the required ones.
    pub templates: &'static [(&'static str, &'static str)],
    /// What else its file holds.
    pub more: Option<&'static str>,
    pub help: &'static str,
}

pub fn fields_of(template: &str) -> Value {
    serde_json::from_str(template).unwrap_or(json!({}))
}

pub fn of_kind(kind: &str) -> Option<&'static Section> {
    SECTIONS.iter().find(|section| section.kind == kind)
}

pub static SECTIONS: [Section; 9] = [
    Section {
        title: "Places",
        kind: "place",
        file: "navigations.json",
        list: "/places",
        templates: &[("place", "")],
        more: Some("Paths and the map"),
        help: "Where the player can stand. Each place lies within another.",
    },
    Section {
        title: "People",
        kind: "character",
        file: "characters.json",
        list: "/characters",
        templates: &[("person", "")],
        more: None,
        help: "Whoever can be talked to. People give quests and hold conversations.",
    },
    Section {
        title: "Items",
        kind: "item",
        file: "items.json",
        list: "/items",
        templates: &[("item", "")],
        more: Some("Pictures of items"),
        help: "What can be carried: evidence, gear and things to use up. A reward or a shop gives them.",
    },
    Section {
        title: "Quests",
        kind: "quest",
        file: "quests.json",
        list: "/quests",
        templates: &[
            ("quest with one game", r#"{"location": ""}"#),
            ("quest of steps", r#"{"steps": []}"#),
        ],
        more: None,
        help: "Tasks from people: one game at one place, or steps such as a talk, a search and a deduction.",
    },
    Section {
        title: "Conversations",
        kind: "dialogue",
        file: "dialogues.json",
        list: "/dialogues",
        templates: &[("conversation", "")],
        more: None,
        help: "Topics to ask someone about. With options, one is a decision, made once and for good.",
    },
    Section {
        title: "Testimony",
        kind: "testimony",
        file: "dialogues.json",
        list: "/dialogues",
        templates: &[(
            "testimony, in a conversation of its own",
            r#"{"lines": [{"text": "", "testimony": {"id": "", "title": ""}}]}"#,
        )],
        more: None,
        help: "Lines that the player's casebook keeps as clues. To mark a line that is written already, press → on it.",
    },
    Section {
        title: "Deductions and puzzles",
        kind: "puzzle",
        file: "casebook.json",
        list: "/puzzles",
        templates: &[
            ("deduction", r#"{"deduce": ""}"#),
            ("confrontation, examination or riddle", ""),
        ],
        more: Some("The grid of suspects"),
        help: "Questions for the player. A deduction is a sentence with blanks, to fill with words and clues.",
    },
    Section {
        title: "Words",
        kind: "word",
        file: "casebook.json",
        list: "/words",
        templates: &[("word", "")],
        more: None,
        help: "What can fill a deduction's blank. A blank offers every word of its answer's kind, so add wrong ones too.",
    },
    Section {
        title: "Endings",
        kind: "ending",
        file: "world.json",
        list: "/endings",
        templates: &[("ending", "")],
        more: None,
        help: "The ways in which the story can end. The checker proves that one can always be reached.",
    },
];
