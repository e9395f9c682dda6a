//! Lays an add-on's files over those of the world that it extends.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::notes::Notes;
use super::origins::Origins;
use super::suggest::{did_you_mean, nearest};
use super::{added_places, syntax};
use crate::world::schema::identity_in;
use crate::world::{File, Finding, Source};

pub(super) type Files = BTreeMap<File, Value>;

/// Those of a source's own files that are JSON.
pub(super) fn parse(source: &Source, is_add_on: bool, notes: &mut Notes) -> Files {
    let is_wanted = |file: &File| !is_add_on || source.texts.contains_key(file);
    let parsed = |file| Some((file, syntax::parse(source, file, notes)?));
    File::ALL.into_iter().filter(is_wanted).filter_map(parsed).collect()
}

/// Whether it is meant as one, even if its `world.json` cannot be read.
pub(super) fn is_add_on(source: &Source) -> bool {
    let text = source.text_of(File::World).unwrap_or_default();
    match serde_json::from_str::<Value>(text) {
        Ok(json) => !json["extends"].is_null(),
        Err(_) => text.contains("extends"),
    }
}

/// The whole world, of which `own` is the add-on's part; or why there is no base to lay it on.
pub(super) fn merge(source: &Source, own: Files) -> Result<(Files, Origins), String> {
    let wanted = source.extends().ok_or("`extends` is the id of a world, in quotes")?;
    let Some(base) = source.base().filter(|base| base.id().as_ref() == Some(&wanted)) else {
        return Err(match nearest(&wanted, [Source::BUILT_IN_ID]) {
            None => format!("no world {wanted:?} is installed; `vindication install` it first"),
            meant => format!("no world {wanted:?}{}", did_you_mean(&wanted, meant)),
        });
    };
    let broken = || format!("the world {wanted:?} has errors of its own; check it first");
    let (mut notes, extends_another) = (Notes::default(), is_add_on(base));
    let mut files = parse(base, extends_another, &mut notes);
    if extends_another {
        let (merged, origins) = merge(base, files)?;
        files = Some(merged).filter(|_| origins.faults.is_empty()).ok_or_else(broken)?;
    }
    if !notes.findings.is_empty() {
        return Err(broken());
    }

    let mut origins = Origins::default();
    origins.is_add_on = true;
    for (file, json) in own {
        let mut merger = Merger { file, origins: &mut origins };
        if file == File::World {
            merger.check_identity(&json, source);
        }
        merger.file(files.entry(file).or_default(), json);
    }
    Ok((files, origins))
}

pub(super) struct Merger<'a> {
    file: File,
    origins: &'a mut Origins,
}

impl Merger<'_> {
    /// `own` points into the add-on's file.
    pub fn fault(&mut self, code: &'static str, own: &str, message: String) {
        self.origins.faults.push(Finding::error(code, self.file, own, message));
    }

    pub fn note(&mut self, merged: String, own: Option<String>) {
        self.origins.note(self.file, merged, own);
    }

    /// An add-on inherits anything but its name.
    fn check_identity(&mut self, json: &Value, source: &Source) {
        for field in ["format", "id", "title"].into_iter().filter(|&it| json.get(it).is_none()) {
            self.fault("missing-field", "", format!("the field {field:?} is missing here"));
        }
        let mut ids = source.layers().skip(1).filter_map(Source::id);
        if let Some(id) = ids.find(|id| json["id"] == *id) {
            let message =
                format!("{id:?} is the world that this extends; give it an id of its own");
            self.fault("bad-id", "/id", message);
        }
    }

    fn file(&mut self, base: &mut Value, own: Value) {
        let Value::Object(mut fields) = own else {
            return self.take_over(base, own, String::new());
        };
        if !base.is_object() {
            *base = Value::Object(Map::new());
            self.note(String::new(), Some(String::new()));
        }
        let places =
            (self.file == File::Navigations).then(|| added_places::take(&mut fields, self));
        self.fields(base, fields, "");
        if let Some(places) = places {
            added_places::add(base, places, self);
        }
    }

    fn take_over(&mut self, base: &mut Value, own: Value, pointer: String) {
        *base = own;
        self.note(pointer.clone(), Some(pointer));
    }

    /// Lists add to the base's, as do those within a group such as `grid`. The rest takes over.
    fn fields(&mut self, base: &mut Value, own: Map<String, Value>, at: &str) {
        for (name, value) in own {
            let pointer = format!("{at}/{}", name.replace('~', "~0").replace('/', "~1"));
            let is_group = at.is_empty() && name != "daily";
            match (&mut base[&name], value) {
                (Value::Array(entries), Value::Array(more)) => {
                    self.list(entries, more, identity_in(&name), &pointer);
                }
                (absent @ Value::Null, Value::Array(more)) => {
                    let mut entries = Vec::new();
                    self.list(&mut entries, more, identity_in(&name), &pointer);
                    self.take_over(absent, entries.into(), pointer);
                }
                (group @ Value::Object(_), Value::Object(more)) if is_group => {
                    self.fields(group, more, &pointer);
                }
                (old, value) => self.take_over(old, value, pointer),
            }
        }
    }

    fn list(&mut self, entries: &mut Vec<Value>, more: Vec<Value>, identity: &str, at: &str) {
        let id_of = |entry: &Value| entry[identity].as_str().map(str::to_owned);
        let positions = entries.iter().enumerate();
        let mut inherited: BTreeMap<_, _> =
            positions.filter_map(|(nth, entry)| Some((id_of(entry)?, nth))).collect();
        for (nth, mut entry) in more.into_iter().enumerate() {
            let own = format!("{at}/{nth}");
            let replaced = self.replaced(&mut entry, identity, &mut inherited, &own);
            self.note(format!("{at}/{}", replaced.unwrap_or(entries.len())), Some(own));
            match replaced {
                Some(position) => entries[position] = entry,
                None => entries.push(entry),
            }
        }
    }

    /// Takes what an entry replaces out of `inherited`, and checks that the entry says so.
    pub fn replaced<T>(
        &mut self,
        entry: &mut Value,
        identity: &str,
        inherited: &mut BTreeMap<String, T>,
        own: &str,
    ) -> Option<T> {
        let id = entry[identity].as_str()?.to_owned();
        let said = entry.as_object_mut()?.remove("replaces").unwrap_or(false.into());
        let replaced = inherited.remove(&id);
        match (said.as_bool(), &replaced) {
            (None, _) => {
                let message = "expected true or false, without quotes".into();
                self.fault("wrong-type", &format!("{own}/replaces"), message);
            }
            (Some(false), Some(_)) => {
                let message = format!(
                    "the world that this extends already has {id:?}; choose another, or add \
                     \"replaces\": true to take its place"
                );
                self.fault("duplicate-id", &format!("{own}/{identity}"), message);
            }
            (Some(true), None) => {
                let advice = did_you_mean(&id, nearest(&id, inherited.keys().map(String::as_str)));
                let message =
                    format!("the world that this extends has no {id:?} to replace{advice}");
                self.fault("unknown-id", &format!("{own}/{identity}"), message);
            }
            _ => {}
        }
        replaced
    }
}
