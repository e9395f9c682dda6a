//! Walks a file beside its JSON Schema: reports what does not fit, mends it, and collects ids.
//!
//! The schema comes from the Rust types, so a new field needs no code here.

use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use super::Notes;
use super::suggest::{did_you_mean, nearest};
use crate::is_unprintable;
use crate::world::problem::Site;
use crate::world::{File, Finding};

const LONGEST_ID: usize = 64;
const LARGEST_NUMBER: i64 = 1_000_000_000;
const NOT_IN_GATES: [&str; 3] = ["not", "active", "reached"];

/// A string that the schema marks as an id or a media name, of some kind.
#[derive(Debug, Clone)]
pub(crate) struct Mention {
    pub kind: String,
    pub name: String,
    pub file: File,
    pub pointer: String,
}

/// What the schemas above a value say about it.
#[derive(Clone, Copy, Default)]
struct Marks<'s> {
    defines: Option<&'s str>,
    names: Option<&'s str>,
    media: Option<&'s str>,
    columns: Option<u64>,
    in_gate: bool,
    in_setup: bool,
}

struct Walk<'a> {
    file: File,
    definitions: &'a Value,
    pointer: String,
    /// The `id` of each enclosing object that has one, for `DIALOGUE.OPTION`.
    owners: Vec<String>,
    notes: &'a mut Notes,
}

pub(super) fn mend(file: File, json: &mut Value, notes: &mut Notes) {
    let schema = file.schema();
    let (definitions, pointer, owners) = (&schema["$defs"], String::new(), Vec::new());
    Walk { file, definitions, pointer, owners, notes }.value(json, &schema, Marks::default());
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn branches(schema: &Value) -> &[Value] {
    list(schema.get("oneOf").unwrap_or(&schema["anyOf"]))
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

fn in_words(kind: &str) -> &str {
    match kind {
        "boolean" => "true or false",
        "integer" => "a whole number",
        "number" => "a number with a fraction or an exponent",
        "string" => "text in quotes",
        "array" => "a list in [ ]",
        "object" => "an object in { }",
        other => other,
    }
}

impl<'a> Walk<'a> {
    fn error(&mut self, code: &'static str, message: String) {
        self.notes.findings.push(Finding::error(code, self.file, &self.pointer, message));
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

    fn target(&self, schema: &'a Value) -> Option<&'a Value> {
        self.definitions.get(schema.get("$ref")?.as_str()?.rsplit('/').next()?)
    }

    /// The JSON types that a schema takes; none if it takes anything.
    fn types(&self, schema: &'a Value) -> Vec<&'a str> {
        match (self.target(schema), &schema["type"]) {
            (Some(target), _) => self.types(target),
            (_, Value::String(kind)) => vec![kind],
            (_, Value::Array(kinds)) => kinds.iter().filter_map(Value::as_str).collect(),
            _ => branches(schema).iter().flat_map(|branch| self.types(branch)).collect(),
        }
    }

    fn takes(&self, schema: &'a Value, value: &Value) -> bool {
        if let Some(only) = schema["type"].as_str() {
            return only == type_of(value);
        }
        let types = self.types(schema);
        types.is_empty() || types.contains(&type_of(value))
    }

    fn value(&mut self, value: &mut Value, schema: &'a Value, mut marks: Marks<'a>) {
        for (keyword, mark) in schema.as_object().into_iter().flatten() {
            match keyword.as_str() {
                "x-defines" => marks.defines = mark.as_str(),
                "x-names" => marks.names = mark.as_str(),
                "x-media" => marks.media = mark.as_str(),
                "x-columns" => marks.columns = mark.as_u64(),
                "x-gate" => marks.in_gate = true,
                "x-tag" if value.is_object() => return self.minigame(value, schema, marks),
                _ => {}
            }
        }
        if let Some(target) = self.target(schema) {
            return self.value(value, target, marks);
        }
        if !self.takes(schema, value) && !self.convert(value, schema) {
            return self.stand_in(value, schema);
        }
        let fitting: Vec<_> = branches(schema).iter().filter(|b| self.takes(b, value)).collect();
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
                    self.inside(&at.to_string(), |walk| walk.value(item, &schema["items"], marks));
                }
            }
            (Value::String(_), _) if schema["enum"].is_array() => {
                let words = list(&schema["enum"]).iter().filter_map(Value::as_str);
                self.word(value, words.collect(), marks);
            }
            (Value::String(text), _) => self.text(text, marks),
            (Value::Number(_), _) => self.number(value, schema, marks),
            _ => {}
        }
    }

    /// Reports a value of the wrong type, and converts it if its meaning is plain.
    fn convert(&mut self, value: &mut Value, schema: &'a Value) -> bool {
        let mut types = self.types(schema);
        types.retain(|&kind| kind != "null");
        types.dedup();
        let wanted: Vec<_> = types.iter().map(|kind| in_words(kind)).collect();
        let unquoted = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
        let (meant, advice) = match (unquoted, &*value) {
            (Some(bare), _) if self.takes(schema, &bare) && !bare.is_null() => {
                let advice = format!("; write {bare} without the quotes");
                (Some(bare), advice)
            }
            (_, Value::Number(number)) if types == ["string"] => {
                (Some(json!(number.to_string())), format!("; write \"{number}\", in quotes"))
            }
            (_, Value::String(_)) if types == ["array"] && self.takes(&schema["items"], value) => {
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
        let holds_ids =
            ["/id", "/children", "/options"].iter().any(|end| self.pointer.ends_with(end));
        if holds_ids || self.pointer.matches('/').count() <= 2 {
            self.notes.incomplete.insert(self.file);
        }
        self.notes.stand_ins.push((self.file, self.pointer.clone()));
        *value = self.blank(schema);
    }

    fn blank(&self, schema: &'a Value) -> Value {
        if let Some(inner) = self.target(schema).or(branches(schema).first()) {
            return self.blank(inner);
        }
        if let Some(word) = schema.get("const").or(list(&schema["enum"]).first()) {
            return word.clone();
        }
        match self.types(schema).first().copied() {
            Some("string") => json!(""),
            Some("integer") => schema.get("minimum").cloned().unwrap_or(json!(0)),
            Some("boolean") => json!(false),
            Some("array") => json!([]),
            _ => (list(&schema["required"]).iter().filter_map(Value::as_str))
                .map(|name| (name, self.blank(&schema["properties"][name])))
                .collect(),
        }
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
            let field = known.get(name).unwrap_or(others);
            self.inside(name, |walk| {
                if let Some(kind) = keys_name {
                    let mention = walk.mention(kind, name.clone());
                    walk.notes.references.push(mention);
                }
                walk.value(value, field, inherited);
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
        for name in unknown.cloned().collect::<Vec<_>>() {
            let free = known.iter().copied().filter(|known| !fields.contains_key(*known));
            let meant = nearest(&name, free);
            let advice = match meant {
                None => format!("; the fields here are {}", known.join(", ")),
                meant => did_you_mean(&name, meant),
            };
            self.inside(&name, |walk| {
                let message = format!("unknown field {name:?}{advice}");
                let finding = Finding::error("unknown-field", walk.file, "", message);
                walk.notes.findings.push(finding.at(Site::Key(walk.pointer.clone())));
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
                self.notes.findings.push(finding.at(site));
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

    fn mention(&self, kind: &str, name: String) -> Mention {
        Mention { kind: kind.to_owned(), name, file: self.file, pointer: self.pointer.clone() }
    }

    fn text(&mut self, text: &str, marks: Marks) {
        if marks.columns.is_some() {
            self.notes.words += text.split_whitespace().count();
        }
        if let Some(letter) = text.chars().find(|&letter| is_unprintable(letter)) {
            let what = match letter {
                '\n' | '\r' => "a line break; start a new line in the list instead",
                _ if letter.is_control() => "a control character",
                _ => "a direction override or separator",
            };
            self.error("bad-text", format!("this text holds U+{:04X}, {what}", letter as u32));
        }
        if let Some(room) =
            marks.columns.filter(|&room| text.len() as u64 > room && text.width() as u64 > room)
        {
            let message = format!("this takes {} columns, and {room} fit at 80x24", text.width());
            self.notes.findings.push(Finding::warning(
                "too-long",
                self.file,
                &self.pointer,
                message,
            ));
        }
        if let Some(kind) = marks.defines {
            if text.is_empty() || text.chars().count() > LONGEST_ID {
                self.error("bad-id", format!("an id has 1 to {LONGEST_ID} characters"));
            } else if text.contains('.') && ["dialogue", "option"].contains(&kind) {
                self.error(
                    "bad-id",
                    "this id cannot hold a dot, which `chose` puts after it".into(),
                );
            }
            let name = if kind == "option" { self.owners.join(".") } else { text.to_owned() };
            let mention = self.mention(kind, name);
            self.notes.definitions.push(mention);
        }
        if let Some(kind) = marks.names {
            let mention = self.mention(kind, text.to_owned());
            self.notes.references.push(mention);
        }
        if let Some(kind) = marks.media {
            let mention = self.mention(kind, text.to_owned());
            self.notes.media.push(mention);
        }
    }
}
