//! Walks a file beside its JSON Schema, reports what does not fit, and mends it.
//!
//! The schema comes from the Rust types, so a new field needs no code here.

use serde_json::{Map, Value, json};

use super::notes::{Mention, Notes};
use super::schema::{Definitions, branches, in_words, list, type_of};
use super::strings::{self, Purpose};
use super::suggest::{did_you_mean, nearest};
use crate::world::problem::Site;
use crate::world::schema::LARGEST_NUMBER;
use crate::world::{File, Finding};

/// Each costs memory, and time in every later stage, so a file of nothing else is cut short.
const MOST_STAND_INS: usize = 500;
const NOT_IN_GATES: [&str; 3] = ["not", "active", "reached"];

/// What the schemas above a value say about it.
#[derive(Clone, Copy, Default)]
struct Marks<'s> {
    purpose: Purpose<'s>,
    in_gate: bool,
    in_setup: bool,
}

struct Walk<'a> {
    file: File,
    definitions: Definitions<'a>,
    pointer: String,
    /// The `id` of each enclosing object that has one, for `DIALOGUE.OPTION`.
    owners: Vec<String>,
    /// The number of stand-ins at which the walk stops.
    patience: usize,
    notes: &'a mut Notes,
}

/// Returns false if the file has so many faults that it was not read to its end.
pub(super) fn mend(file: File, json: &mut Value, notes: &mut Notes) -> bool {
    let schema = file.schema();
    let (definitions, pointer, owners) = (Definitions(&schema["$defs"]), String::new(), Vec::new());
    let patience = notes.stand_ins.len() + MOST_STAND_INS;
    let mut walk = Walk { file, definitions, pointer, owners, patience, notes };
    walk.value(json, &schema, Marks::default());
    if !walk.has_given_up() {
        return true;
    }
    walk.error("limit", format!("the check of this file stops after {MOST_STAND_INS} misfits"));
    notes.stand_ins.truncate(patience - MOST_STAND_INS);
    notes.give_up_on(file);
    false
}

impl<'a> Walk<'a> {
    fn error(&mut self, code: &'static str, message: String) {
        self.notes.report(Finding::error(code, self.file, &self.pointer, message));
    }

    fn has_given_up(&self) -> bool {
        self.notes.stand_ins.len() >= self.patience
    }

    fn inside<T>(&mut self, segment: &str, visit: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.pointer.len();
        self.pointer.push('/');
        for letter in segment.chars() {
            match letter {
                '~' => self.pointer.push_str("~0"),
                '/' => self.pointer.push_str("~1"),
                _ => self.pointer.push(letter),
            }
        }
        let result = visit(self);
        self.pointer.truncate(length);
        result
    }

    fn value(&mut self, value: &mut Value, schema: &'a Value, mut marks: Marks<'a>) {
        for (keyword, mark) in schema.as_object().into_iter().flatten() {
            match keyword.as_str() {
                "x-defines" => marks.purpose.defines = mark.as_str(),
                "x-names" => marks.purpose.names = mark.as_str(),
                "x-media" => marks.purpose.media = mark.as_str(),
                "x-columns" => marks.purpose.columns = mark.as_u64(),
                "x-line" => marks.purpose.is_line = true,
                "x-gate" => marks.in_gate = true,
                "x-tag" if value.is_object() => return self.minigame(value, schema, marks),
                _ => {}
            }
        }
        if let Some(target) = self.definitions.target(schema) {
            return self.value(value, target, marks);
        }
        if !self.definitions.takes(schema, value) && !self.convert(value, schema) {
            return self.stand_in(value, schema);
        }
        let fitting: Vec<_> =
            branches(schema).iter().filter(|b| self.definitions.takes(b, value)).collect();
        match (&mut *value, &fitting[..]) {
            // An object that was written in quotes.
            (_, [_, ..]) if schema["x-tag"].is_string() => self.minigame(value, schema, marks),
            (_, [only]) => self.value(value, only, marks),
            (Value::Object(_), [_, ..]) => self.variant(value, &fitting, marks),
            (Value::String(_), [_, ..]) => {
                let words =
                    fitting.iter().flat_map(|b| list(&b["enum"]).iter().chain(b.get("const")));
                self.word(value, words.filter_map(Value::as_str).collect(), marks);
            }
            (Value::Object(fields), _) => self.object(fields, schema, marks),
            (Value::Array(items), _) => {
                for (at, item) in items.iter_mut().enumerate() {
                    if self.has_given_up() {
                        return;
                    }
                    self.inside(&at.to_string(), |walk| walk.value(item, &schema["items"], marks));
                }
            }
            (Value::String(_), _) if schema["enum"].is_array() => {
                let words = list(&schema["enum"]).iter().filter_map(Value::as_str);
                self.word(value, words.collect(), marks);
            }
            (Value::String(text), _) => {
                let site = (self.file, self.pointer.as_str());
                strings::read(text, marks.purpose, site, &self.owners, self.notes);
            }
            (Value::Number(_), _) => self.number(value, schema, marks),
            _ => {}
        }
    }

    /// Reports a value of the wrong type, and converts it if its meaning is plain.
    fn convert(&mut self, value: &mut Value, schema: &'a Value) -> bool {
        let mut types = self.definitions.types(schema);
        types.retain(|&kind| kind != "null");
        types.dedup();
        let wanted: Vec<_> = types.iter().map(|kind| in_words(kind)).collect();
        let unquoted = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
        let (meant, advice) = match (unquoted, &*value) {
            (Some(bare), _) if self.definitions.takes(schema, &bare) && !bare.is_null() => {
                let advice = format!("; write {bare} without the quotes");
                (Some(bare), advice)
            }
            (_, Value::Number(number)) if types == ["string"] => {
                (Some(json!(number.to_string())), format!("; write \"{number}\", in quotes"))
            }
            (_, Value::String(_))
                if types == ["array"] && self.definitions.takes(&schema["items"], value) =>
            {
                (Some(json!([value])), "; put [ ] around it".into())
            }
            _ => (None, String::new()),
        };
        let found = in_words(type_of(value));
        self.error(
            "wrong-type",
            format!("expected {}, found {found}{advice}", wanted.join(" or ")),
        );
        meant.map(|meant| *value = meant).is_some()
    }

    /// Replaces a value that was reported with one that lets the rest be read.
    fn stand_in(&mut self, value: &mut Value, schema: &'a Value) {
        let holds_ids = ["/id", "/children", "/options", "/testimony"]
            .iter()
            .any(|end| self.pointer.ends_with(end));
        if holds_ids || self.pointer.matches('/').count() <= 2 {
            self.notes.incomplete.insert(self.file);
        }
        self.notes.stand_ins.push((self.file, self.pointer.clone()));
        *value = self.definitions.blank(schema);
    }

    fn object(&mut self, fields: &mut Map<String, Value>, schema: &'a Value, marks: Marks<'a>) {
        let known = &schema["properties"];
        let others = &schema["additionalProperties"];
        if *others == false && fields.keys().any(|name| known.get(name).is_none()) {
            let names = known.as_object().into_iter().flat_map(Map::keys).map(String::as_str);
            self.drop_unknown(fields, &names.collect::<Vec<_>>());
        }
        let id = fields.get("id").and_then(Value::as_str).map(str::to_owned);
        let depth = self.owners.len();
        self.owners.extend(id);
        let inherited =
            Marks { in_gate: marks.in_gate, in_setup: marks.in_setup, ..Marks::default() };
        let keys_name = schema["x-keys"].as_str();
        for (name, value) in fields.iter_mut() {
            if self.has_given_up() {
                return;
            }
            let field = known.get(name).unwrap_or(others);
            self.inside(name, |walk| {
                if let Some(kind) = keys_name {
                    let mention = Mention::new(kind, name.clone(), (walk.file, &walk.pointer));
                    walk.notes.references.push(mention);
                }
                walk.value(value, field, inherited);
                if name == "if" && !walk.has_given_up() {
                    walk.notes.conditions.push((walk.file, walk.pointer.clone(), value.clone()));
                }
            });
        }
        self.owners.truncate(depth);
        for name in list(&schema["required"]).iter().filter_map(Value::as_str) {
            if !fields.contains_key(name) {
                self.error("missing-field", format!("the field {name:?} is missing here"));
                let value = fields.entry(name).or_insert(Value::Null);
                self.inside(name, |walk| walk.stand_in(value, &known[name]));
            }
        }
    }

    /// Reports unknown fields. A near miss takes the name that was meant; the others go.
    fn drop_unknown(&mut self, fields: &mut Map<String, Value>, known: &[&str]) {
        let unknown = fields.keys().filter(|name| !known.contains(&name.as_str()));
        for name in unknown.take(MOST_STAND_INS + known.len()).cloned().collect::<Vec<_>>() {
            let free = known.iter().copied().filter(|known| !fields.contains_key(*known));
            let meant = nearest(&name, free);
            let advice = match meant {
                None => format!("; the fields here are {}", known.join(", ")),
                meant => did_you_mean(&name, meant),
            };
            self.inside(&name, |walk| {
                let message = format!("unknown field {name:?}{advice}");
                let finding = Finding::error("unknown-field", walk.file, "", message);
                walk.notes.report(finding.at(Site::Key(walk.pointer.clone())));
                if meant.is_none() {
                    walk.notes.stand_ins.push((walk.file, walk.pointer.clone()));
                }
            });
            if let (Some(value), Some(meant)) = (fields.remove(&name), meant) {
                fields.insert(meant.to_owned(), value);
            }
        }
    }

    /// An object with one key, which says what it is: a condition.
    fn variant(&mut self, value: &mut Value, variants: &[&'a Value], marks: Marks<'a>) {
        let names: Vec<_> = variants.iter().filter_map(|one| one["required"][0].as_str()).collect();
        let Some(fields) = value.as_object_mut() else { return };
        let written = fields.len();
        self.drop_unknown(fields, &names);
        match names.iter().position(|&name| fields.len() == 1 && fields.contains_key(name)) {
            Some(at) if marks.in_gate && NOT_IN_GATES.contains(&names[at]) => {
                let message = format!(
                    "`{}` is not allowed in a `requires`: a gate must never shut again",
                    names[at]
                );
                let finding = Finding::error("bad-gate", self.file, "", message);
                let site = Site::Key(format!("{}/{}", self.pointer, names[at]));
                self.notes.report(finding.at(site));
            }
            Some(at) => return self.value(value, variants[at], marks),
            None if fields.len() < written.min(1) => {}
            None => {
                let choices = names.join(", ");
                let message = format!("expected exactly one of {choices}; join several with `all`");
                self.error("wrong-type", message);
            }
        }
        self.stand_in(value, variants[0]);
    }

    fn minigame(&mut self, value: &mut Value, schema: &'a Value, marks: Marks<'a>) {
        let marks = Marks { in_setup: true, ..marks };
        let game_of = |branch: &'a Value| branch["properties"]["game"]["const"].as_str();
        let named = value["game"].as_str();
        if let Some(branch) = branches(schema).iter().find(|&branch| game_of(branch) == named) {
            return self.value(value, branch, marks);
        }
        let games: Vec<_> = branches(schema).iter().filter_map(game_of).collect();
        let typed = value["game"].as_str().unwrap_or_default().to_owned();
        let meant = nearest(&typed, games.iter().copied());
        if value.get("game").is_none() {
            self.error("missing-field", "the field \"game\" is missing here".into());
        } else {
            let advice = match meant {
                None => format!("; the games are {}", games.join(", ")),
                meant => did_you_mean(&typed, meant),
            };
            let message = format!("no game {}{advice}", value["game"]);
            self.inside("game", |walk| walk.error("bad-setup", message));
        }
        match branches(schema).iter().find(|&branch| game_of(branch) == meant) {
            Some(branch) => {
                value["game"] = json!(meant);
                self.value(value, branch, marks);
            }
            None => self.stand_in(value, schema),
        }
    }

    /// A string that must be one of `words`.
    fn word(&mut self, value: &mut Value, words: Vec<&str>, marks: Marks) {
        let typed = value.as_str().unwrap_or_default();
        if words.is_empty() || words.contains(&typed) {
            return;
        }
        let meant = nearest(typed, words.iter().copied());
        let message = format!("{typed:?} is not one of {}", words.join(", "));
        let code = if marks.in_setup { "bad-setup" } else { "wrong-type" };
        self.error(code, message + &did_you_mean(typed, meant));
        *value = json!(meant.unwrap_or(words[0]));
    }

    fn number(&mut self, value: &mut Value, schema: &'a Value, marks: Marks) {
        let least = schema["minimum"].as_i64().unwrap_or(-LARGEST_NUMBER);
        let most = schema["maximum"].as_i64().unwrap_or(LARGEST_NUMBER);
        if !value.as_i64().is_some_and(|number| (least..=most).contains(&number)) {
            let code = if marks.in_setup { "bad-setup" } else { "wrong-type" };
            let side = if value.as_i64().is_some_and(|n| n < least) { "small" } else { "large" };
            let advice = schema["description"].as_str().unwrap_or_default();
            self.error(code, format!("{value} is too {side}. {advice}").trim_end().to_owned());
            self.stand_in(value, schema);
        }
    }
}
