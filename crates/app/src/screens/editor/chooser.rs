//! A list to pick from, narrowed by typing: ids, pictures, games, conditions and the like.

use serde_json::{Value, json};
use vindication_core::check::Media;
use vindication_core::games::GameKind;

use super::pages::Line;
use super::preview::{Picture, Preview};
use super::sections::Section;
use super::sync::Disk;
use super::{Editor, list};
use crate::art::built_in_names;
use crate::context::Context;
use crate::editing::{Definition, Draft, Shape, ShapeId, Site, caption};
use crate::input::{BACK, Intent};
use crate::ui::{Field, text};

/// What is to be done with the choice.
#[derive(Clone)]
pub enum Purpose {
    /// It is the value at a site, or says which kind of value that is.
    Value(Site, ShapeId),
    /// A new place goes within it.
    Parent,
    Replace(&'static Section),
    /// It goes into the deduction that is being typed.
    Blank,
    /// It is the number of a line of the page.
    Find,
    /// The same, and that line is then opened.
    Open,
    /// It is the kind of a word, at the first of these sites. The rest are asked for next.
    Kind(Vec<Site>),
}

pub struct Choice {
    pub value: String,
    pub label: String,
    pub remark: String,
    pub preview: Preview,
}

pub struct Chooser {
    pub title: String,
    pub filter: Field,
    choices: Vec<Choice>,
    /// The positions of the choices that the filter lets through, the best first.
    shown: Vec<usize>,
    pub cursor: usize,
    purpose: Purpose,
    /// What a text that matches nothing would be taken as, if it can be taken.
    pub typed_as: Option<&'static str>,
}

impl Choice {
    fn plain(value: &str, help: &str) -> Self {
        let preview = Preview { words: help.into(), ..Preview::default() };
        Self { value: value.into(), label: value.into(), remark: String::new(), preview }
    }

    fn of(definition: Definition, draft: &Draft) -> Self {
        let (label, preview) = (caption(definition.record), Preview::of(&definition, draft));
        Self { value: definition.id.clone(), label, remark: definition.id, preview }
    }
}

fn ids(kind: &str, draft: &Draft) -> Vec<Choice> {
    let named = draft.definitions(kind).into_iter().filter(|it| !it.id.is_empty());
    let mut choices: Vec<_> = named.map(|it| Choice::of(it, draft)).collect();
    if kind == "speaker" {
        choices.splice(
            ..0,
            [Choice::plain("you", "The player."), Choice::plain("narrator", "Nobody: it is told.")],
        );
    }
    choices
}

fn media(kind: &str, disk: &Disk) -> Vec<Choice> {
    let (own, built_in): (_, Vec<_>) = match kind {
        "scene" => (&disk.shelf.pictures, built_in_names(Media::Scene).map(Into::into).collect()),
        "portrait" => {
            (&disk.shelf.pictures, built_in_names(Media::Portrait).map(Into::into).collect())
        }
        _ => (&disk.shelf.sounds, disk.folder.built_in_music()),
    };
    let choice = |name: &String, remark: &str| {
        let mut choice = Choice {
            remark: remark.into(),
            ..Choice::plain(name, "Files that you put in the world's folder are listed first.")
        };
        choice.preview.picture = Picture::named(kind, name);
        choice
    };
    own.iter()
        .map(|name| choice(name, "file"))
        .chain(built_in.iter().map(|name| choice(name, "built in")))
        .collect()
}

impl Chooser {
    fn new(title: &str, choices: Vec<Choice>, purpose: Purpose) -> Self {
        let (filter, shown) = (Field::holding(""), (0..choices.len()).collect());
        Self { title: title.into(), filter, choices, shown, cursor: 0, purpose, typed_as: None }
    }

    pub fn of_ids(kind: &str, title: &str, purpose: Purpose, draft: &Draft) -> Self {
        Self::new(title, ids(kind, draft), purpose)
    }

    pub fn of_inherited(section: &'static Section, draft: &Draft) -> Self {
        let inherited = draft.definitions(section.kind).into_iter().filter(|it| it.is_inherited);
        Self::new(
            "Replace which?",
            inherited.map(|it| Choice::of(it, draft)).collect(),
            Purpose::Replace(section),
        )
    }

    pub fn of_lines(lines: &[Line]) -> Self {
        let choice = |(nth, line): (usize, &Line)| Choice {
            label: line.label.trim_matches(|it: char| !it.is_alphanumeric()).into(),
            remark: line.value.clone(),
            ..Choice::plain(&nth.to_string(), "")
        };
        Self::new("Find", lines.iter().enumerate().map(choice).collect(), Purpose::Find)
    }

    /// The rows of a step that say what is to be done in it.
    pub fn of_deeds(lines: &[Line]) -> Self {
        const DEEDS: [(&str, &str); 5] = [
            ("Solve", "a deduction or a puzzle"),
            ("Talk", "to someone"),
            ("Search", "a place"),
            ("Present", "a clue to someone"),
            ("Minigame", "win one, at a place"),
        ];
        let choice = |(label, remark): (&str, &str)| {
            let nth = lines.iter().position(|line| line.label == label)?;
            Some(Choice {
                label: label.into(),
                remark: remark.into(),
                ..Choice::plain(&nth.to_string(), &lines[nth].help)
            })
        };
        Self::new(
            "What must the player do?",
            DEEDS.into_iter().filter_map(choice).collect(),
            Purpose::Open,
        )
    }

    /// `None` when no site is left. The kind of the latest word comes first.
    pub fn for_kinds(sites: Vec<Site>, draft: &Draft) -> Option<Self> {
        let word = caption(draft.value(&sites.first()?.parent()?.0));
        let (own, inherited): (Vec<_>, Vec<_>) =
            draft.definitions("word").into_iter().partition(|it| !it.is_inherited);
        let others = own
            .iter()
            .rev()
            .chain(&inherited)
            .filter(|it| it.is_inherited || !sites.iter().any(|site| it.site.holds(site)));
        let mut choices: Vec<Choice> = Vec::new();
        for (kind, example) in others.filter_map(|it| Some((it.record["kind"].as_str()?, &it.id))) {
            if !kind.is_empty() && choices.iter().all(|it| it.value != kind) {
                let help =
                    "The player sees the kind in the blank, and is offered every word of it.";
                choices
                    .push(Choice { remark: format!("as {example}"), ..Choice::plain(kind, help) });
            }
        }
        let chooser =
            Self::new(&format!("What sort of thing is {word}?"), choices, Purpose::Kind(sites));
        Some(Self { typed_as: Some("a new kind, such as person or place"), ..chooser })
    }

    /// Clues and words, with an add-on's own before those that it inherits.
    pub fn for_blank(draft: &Draft) -> Self {
        let mut all: Vec<_> =
            ["clue", "word"].into_iter().flat_map(|kind| draft.definitions(kind)).collect();
        all.sort_by_key(|it| it.is_inherited);
        let choice = |it: Definition| {
            let value = if it.kind == "word" { it.id.clone() } else { format!("#{}", it.id) };
            Choice { value, remark: it.kind.into(), ..Choice::of(it, draft) }
        };
        let chooser =
            Self::new("The blank's answer", all.into_iter().map(choice).collect(), Purpose::Blank);
        Self { typed_as: Some("a new word"), ..chooser }
    }

    pub fn for_value(site: &Site, shape: ShapeId, label: &str, draft: &Draft, disk: &Disk) -> Self {
        let now = draft.value(site);
        let (choices, typed_as, chosen) = match &draft.shapes[shape] {
            Shape::Name(kind) => {
                (ids(kind, draft), Some("an id that is yet to be made"), now.as_str())
            }
            Shape::Media(kind) => (media(kind, disk), Some("a file's name"), now.as_str()),
            Shape::Word(words) => {
                (words.iter().map(|word| Choice::plain(word, "")).collect(), None, now.as_str())
            }
            Shape::Map { keys, known, .. } => (
                known.iter().map(|key| Choice::plain(key, "")).chain(ids(keys, draft)).collect(),
                Some("a name"),
                None,
            ),
            Shape::OneOf(ways) => {
                let ways = ways.iter().map(|it| Choice {
                    remark: it.help.clone(),
                    ..Choice::plain(&it.name, &it.help)
                });
                (
                    ways.collect(),
                    None,
                    now.as_object().and_then(|it| it.keys().next()).map(|it| &**it),
                )
            }
            Shape::Tagged { tag, records } => {
                let game = |name: &str| match name.parse::<GameKind>() {
                    Ok(game) => Choice {
                        label: game.entry().title.clone(),
                        remark: name.into(),
                        value: name.into(),
                        preview: Preview::of_game(game),
                    },
                    Err(_) => Choice::plain(name, ""),
                };
                (records.iter().map(|it| game(&it.name)).collect(), None, now[tag].as_str())
            }
            _ => (Vec::new(), None, None),
        };
        let cursor = choices.iter().position(|it: &Choice| Some(&*it.value) == chosen).unwrap_or(0);
        let title = if label.is_empty() { "Choose" } else { label };
        Self { cursor, typed_as, ..Self::new(title, choices, Purpose::Value(site.clone(), shape)) }
    }

    /// How many lines it has, with the one that takes the typed text.
    pub fn count(&self) -> usize {
        self.shown.len()
            + usize::from(self.typed_as.is_some() && !self.filter.text().trim().is_empty())
    }

    /// `None` for the line that takes the typed text.
    pub fn choice(&self, line: usize) -> Option<&Choice> {
        self.shown.get(line).map(|&nth| &self.choices[nth])
    }

    /// Whatever its case and accents. What is named exactly comes first, then what begins so.
    fn narrow(&mut self) {
        let wanted = text::folded(self.filter.text());
        let rank = |choice: &Choice| {
            let names = [&choice.label, &choice.remark].map(|name| text::folded(name));
            let tests: [fn(&str, &str) -> bool; 3] =
                [|a, b| a == b, |a, b| a.starts_with(b), |a, b| a.contains(b)];
            tests
                .iter()
                .position(|test| wanted.is_empty() || names.iter().any(|name| test(name, &wanted)))
        };
        let mut ranked: Vec<_> = self
            .choices
            .iter()
            .enumerate()
            .filter_map(|(nth, it)| Some((rank(it)?, nth)))
            .collect();
        ranked.sort_unstable();
        (self.shown, self.cursor) = (ranked.into_iter().map(|(_, nth)| nth).collect(), 0);
    }
}

impl Editor {
    pub(super) fn react_to_chooser(&mut self, intent: &Intent, context: &mut Context) {
        let Some(mut chooser) = self.chooser.take().filter(|_| *intent != Intent::Act(BACK)) else {
            return;
        };
        let is_picked;
        (chooser.cursor, is_picked) = list::steer(chooser.cursor, chooser.count(), intent);
        if is_picked {
            let value =
                chooser.choice(chooser.cursor).map_or(chooser.filter.text().trim(), |it| &it.value);
            return self.take(value, chooser.purpose.clone(), context);
        }
        let before = chooser.filter.text().to_owned();
        chooser.filter.react(intent);
        if chooser.filter.text() != before {
            chooser.narrow();
        }
        self.chooser = Some(chooser);
    }

    fn take(&mut self, choice: &str, purpose: Purpose, context: &mut Context) {
        match purpose {
            Purpose::Value(site, shape) => self.take_value(choice, &site, shape, context),
            Purpose::Parent => {
                let parent =
                    self.draft.own_definitions("place").into_iter().find(|it| it.id == choice);
                if let Some(end) = parent.map(|it| self.draft.end_of(&it.site.child("children"))) {
                    self.add_record(&end, json!({}), context);
                }
            }
            Purpose::Replace(section) => self.replace_inherited(section, choice),
            Purpose::Blank => self.type_in(&Intent::Paste(format!("[{choice}]"))),
            Purpose::Find => self.move_to(choice.parse().unwrap_or(0)),
            Purpose::Open => {
                self.move_to(choice.parse().unwrap_or(0));
                self.activate(context);
            }
            Purpose::Kind(mut sites) => {
                let site = sites.remove(0);
                self.draft.put(&site, json!(choice));
                self.draft.commit(&site);
                self.chooser = Chooser::for_kinds(sites, &self.draft);
            }
        }
    }

    fn take_value(&mut self, choice: &str, site: &Site, shape: ShapeId, context: &mut Context) {
        let now = self.draft.value(site).clone();
        match self.draft.shapes[shape].clone() {
            Shape::Tagged { tag, .. } if now[&tag] == choice => self.step_past(site),
            Shape::Tagged { tag, .. } => self.set(site, json!({ tag: choice })),
            Shape::Map { values, .. } => {
                let entry = site.child(choice);
                self.set(
                    &entry,
                    Some(now[choice].clone()).filter(Value::is_number).unwrap_or(json!(1)),
                );
                self.move_to(self.nearest_line(&entry));
                self.ask_for(&entry, values, choice, context);
            }
            Shape::OneOf(ways) => {
                let Some(way) = ways.iter().find(|way| way.name == choice) else { return };
                let old = now.as_object().and_then(|fields| fields.values().next());
                // A condition that was there already becomes a part of the new one.
                let inner = match (&self.draft.shapes[way.shape], old) {
                    (_, Some(same)) if now.get(choice).is_some() => same.clone(),
                    (Shape::List(_), Some(parts @ Value::Array(_))) => parts.clone(),
                    (Shape::List(_), Some(_)) => json!([now]),
                    (Shape::OneOf(_), Some(_)) => now.clone(),
                    _ => self.draft.shapes.blank(way.shape),
                };
                self.set(site, json!({ choice: inner }));
                if let Shape::Name(_) = self.draft.shapes[way.shape] {
                    self.move_to(self.nearest_line(site));
                    self.ask_for(&site.child(choice), way.shape, &text::sentence(choice), context);
                }
            }
            _ => self.set(site, json!(choice)),
        }
    }
}
