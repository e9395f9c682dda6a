//! The JSON Schemas, boiled down to what a form needs. A new field in the format needs no code here.

use std::collections::BTreeMap;

use serde_json::{Value, json};

/// A value that is written in more columns than this gets a line for each of its parts.
const LONGEST_INLINE: usize = 80;
const NOT_IN_GATES: [&str; 3] = ["not", "active", "reached"];

pub type ShapeId = usize;

#[derive(Debug, Clone)]
pub enum Shape {
    /// `defines` is the kind of id that it is, if it is one.
    Text {
        columns: Option<usize>,
        defines: Option<String>,
        has_blanks: bool,
    },
    /// The id of something of this kind.
    Name(String),
    /// The name of a scene, a portrait or a piece of music.
    Media(String),
    Word(Vec<String>),
    Number {
        least: i64,
        most: i64,
    },
    Flag,
    List(ShapeId),
    /// Its keys are ids of the kind `keys`, or among `known`.
    Map {
        keys: String,
        known: Vec<String>,
        values: ShapeId,
    },
    Record(Vec<Field>),
    /// An object with exactly one of these fields: a condition.
    OneOf(Vec<Field>),
    /// One of these records, as its field `tag` says: a minigame.
    Tagged {
        tag: String,
        records: Vec<Field>,
    },
    /// A text, or a record that holds it as `text` with more beside it.
    Line {
        text: ShapeId,
        record: ShapeId,
    },
    /// Something that no form can edit.
    Other,
}

#[derive(Debug, Clone)]
pub struct Field {
    pub name: String,
    pub shape: ShapeId,
    pub is_required: bool,
    pub help: String,
}

#[derive(Debug)]
pub struct Shapes(Vec<Shape>);

impl Default for Shapes {
    fn default() -> Self {
        Self(vec![Shape::Other])
    }
}

impl std::ops::Index<ShapeId> for Shapes {
    type Output = Shape;

    fn index(&self, id: ShapeId) -> &Shape {
        &self.0[id]
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn words(value: &Value) -> Vec<String> {
    list(value).iter().filter_map(|word| Some(word.as_str()?.to_owned())).collect()
}

struct Compiler<'a> {
    shapes: &'a mut Shapes,
    root: &'a Value,
    /// By reference, and by whether it is within a gate.
    compiled: BTreeMap<(&'a str, bool), ShapeId>,
}

impl<'a> Compiler<'a> {
    /// `outer` is the schema of the list that holds it, whose marks are meant for its strings.
    fn compile(&mut self, schema: &'a Value, outer: &'a Value, in_gate: bool) -> ShapeId {
        let in_gate = in_gate || schema["x-gate"] == true;
        let branches = list(schema.get("oneOf").unwrap_or(&schema["anyOf"]));
        if let [only, nothing] = branches
            && nothing["type"] == "null"
        {
            return self.compile(only, schema, in_gate);
        }
        let reference = schema["$ref"].as_str();
        let target = reference.and_then(|it| self.root.pointer(it.strip_prefix('#')?));
        if let Some(alias) = target.filter(|target| target.get("$ref").is_some()) {
            return self.compile(alias, outer, in_gate);
        } else if let Some(&id) = reference.and_then(|it| self.compiled.get(&(it, in_gate))) {
            return id;
        }
        // Its place is taken first, since a shape may hold itself.
        let id = self.shapes.0.len();
        self.shapes.0.push(Shape::Other);
        self.compiled.extend(reference.map(|it| ((it, in_gate), id)));
        self.shapes.0[id] = self.shape(target.unwrap_or(schema), outer, in_gate);
        id
    }

    fn shape(&mut self, schema: &'a Value, outer: &'a Value, in_gate: bool) -> Shape {
        let mark = |name: &str| schema.get(name).unwrap_or(&outer[name]);
        let word = |name: &str| mark(name).as_str().map(str::to_owned);
        let kind = list(&schema["type"]).first().unwrap_or(&schema["type"]).as_str();
        match (kind, list(schema.get("oneOf").unwrap_or(&schema["anyOf"]))) {
            (_, branches @ [_, ..]) => self.choice(word("x-tag"), branches, in_gate),
            (Some("string"), _) if schema["enum"].is_array() => Shape::Word(words(&schema["enum"])),
            (Some("string"), _) => word("x-names")
                .map(Shape::Name)
                .or(word("x-media").map(Shape::Media))
                .unwrap_or(Shape::Text {
                    columns: mark("x-columns").as_u64().map(|columns| columns as usize),
                    defines: word("x-defines"),
                    has_blanks: *mark("x-blanks") == true,
                }),
            (Some("integer"), _) => {
                let [least, most] =
                    ["minimum", "maximum"].map(|it| schema[it].as_i64().unwrap_or(0));
                Shape::Number { least, most }
            }
            (Some("boolean"), _) => Shape::Flag,
            (Some("array"), _) => Shape::List(self.compile(&schema["items"], schema, in_gate)),
            (Some("object"), _) if schema["additionalProperties"].is_object() => Shape::Map {
                keys: word("x-keys").unwrap_or_default(),
                known: words(&schema["x-known"]),
                values: self.compile(&schema["additionalProperties"], &Value::Null, in_gate),
            },
            (Some("object"), _) => Shape::Record(self.fields(schema, in_gate)),
            _ => Shape::Other,
        }
    }

    fn choice(&mut self, tag: Option<String>, branches: &'a [Value], in_gate: bool) -> Shape {
        let mut compile = |branch| self.compile(branch, &Value::Null, in_gate);
        if let Some(tag) = tag {
            let record = |branch: &'a Value| {
                let name = branch["properties"][&tag]["const"].as_str().unwrap_or_default().into();
                Field { name, shape: compile(branch), is_required: true, help: String::new() }
            };
            return Shape::Tagged { records: branches.iter().map(record).collect(), tag };
        }
        match branches {
            _ if branches.iter().all(|branch| branch["type"] == "string") => {
                let each = |it: &Value| [words(&it["enum"]), words(&json!([it["const"]]))].concat();
                Shape::Word(branches.iter().flat_map(each).collect())
            }
            [text, record] if text["x-line"] == true => {
                Shape::Line { text: compile(text), record: compile(record) }
            }
            _ if branches.iter().all(|branch| list(&branch["required"]).len() == 1) => {
                let field = |it: &'a Value| {
                    Some(Field { help: help_of(it), ..self.fields(it, in_gate).pop()? })
                };
                let is_allowed = |it: &Field| !in_gate || !NOT_IN_GATES.contains(&&*it.name);
                Shape::OneOf(branches.iter().filter_map(field).filter(is_allowed).collect())
            }
            _ => Shape::Other,
        }
    }

    /// As they are declared, where the schema tells; otherwise the required ones first.
    fn fields(&mut self, schema: &'a Value, in_gate: bool) -> Vec<Field> {
        let (required, declared) = (words(&schema["required"]), words(&schema["x-order"]));
        let properties = schema["properties"].as_object().into_iter().flatten();
        let field = |(name, schema): (&String, &'a Value)| Field {
            name: name.clone(),
            shape: self.compile(schema, &Value::Null, in_gate),
            is_required: required.contains(name),
            help: help_of(schema),
        };
        let mut fields: Vec<_> = properties.map(field).collect();
        let rank = |it: &Field| declared.iter().chain(&required).position(|name| *name == it.name);
        fields.sort_by_key(|it| (it.name != "$schema", rank(it).unwrap_or(usize::MAX)));
        fields
    }
}

fn help_of(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ").replace('`', "")
}

impl Shapes {
    /// That of a field that the format does not have.
    pub const UNKNOWN: ShapeId = 0;

    /// Returns the shape of the whole file.
    pub fn add(&mut self, schema: &Value) -> ShapeId {
        Compiler { shapes: self, root: schema, compiled: BTreeMap::new() }.compile(
            schema,
            &Value::Null,
            false,
        )
    }

    /// The fields that `value` can have, in their order.
    pub fn fields(&self, id: ShapeId, value: &Value) -> &[Field] {
        match &self[id] {
            Shape::Record(fields) | Shape::OneOf(fields) => fields,
            Shape::Line { record, .. } => self.fields(*record, value),
            Shape::Tagged { tag, records } => records
                .iter()
                .find(|it| value[tag] == it.name)
                .map_or(&[], |it| self.fields(it.shape, value)),
            _ => &[],
        }
    }

    /// The shape of what `value` has, or could have, under `key`.
    pub fn child(&self, id: ShapeId, value: &Value, key: &str) -> Option<ShapeId> {
        match self[id] {
            Shape::List(inner) | Shape::Map { values: inner, .. } => Some(inner),
            _ => self
                .fields(id, value)
                .iter()
                .find(|field| field.name == key)
                .map(|field| field.shape),
        }
    }

    /// For each shape, whether it is wanted or can hold one that is.
    pub fn leading_to(&self, is_wanted: &dyn Fn(&Shape) -> bool) -> Vec<bool> {
        let mut leads: Vec<_> = self.0.iter().map(is_wanted).collect();
        loop {
            let holds_one = |shape: &Shape| match shape {
                Shape::List(inner)
                | Shape::Map { values: inner, .. }
                | Shape::Line { record: inner, .. } => leads[*inner],
                Shape::Record(fields)
                | Shape::OneOf(fields)
                | Shape::Tagged { records: fields, .. } => {
                    fields.iter().any(|field| leads[field.shape])
                }
                _ => false,
            };
            let more: Vec<_> =
                self.0.iter().zip(&leads).map(|(shape, &it)| it || holds_one(shape)).collect();
            if more == leads {
                return leads;
            }
            leads = more;
        }
    }

    /// The emptiest value that has the shape.
    pub fn blank(&self, id: ShapeId) -> Value {
        let filled = |field: &Field| (field.name.clone(), self.blank(field.shape));
        match &self[id] {
            Shape::Word(words) => json!(words.first()),
            Shape::Number { least, .. } => json!(least.max(&0)),
            Shape::Flag => json!(false),
            Shape::List(_) => json!([]),
            Shape::Map { .. } => json!({}),
            Shape::Record(fields) => {
                fields.iter().filter(|it| it.is_required).map(filled).collect()
            }
            Shape::OneOf(fields) => fields.iter().take(1).map(filled).collect(),
            Shape::Tagged { tag, records } => json!({ tag: records.first().map(|it| &it.name) }),
            _ => json!(""),
        }
    }

    /// A value as a person would write it, with its fields in their order.
    pub fn write(&self, id: Option<ShapeId>, value: &Value) -> String {
        let inner = |key: &str, part: &Value| {
            self.write(id.and_then(|id| self.child(id, value, key)), part)
        };
        let (parts, [open, close, pad]): (Vec<_>, _) = match value {
            Value::Array(entries) => {
                (entries.iter().map(|it| inner("", it)).collect(), ["[", "]", ""])
            }
            Value::Object(fields) => {
                let (order, mut fields) =
                    (id.map_or(&[][..], |id| self.fields(id, value)), Vec::from_iter(fields));
                fields.sort_by_key(|(name, _)| order.iter().position(|field| field.name == **name));
                let field =
                    |(name, it): (&String, &Value)| format!("{}: {}", json!(name), inner(name, it));
                (fields.into_iter().map(field).collect(), ["{", "}", " "])
            }
            other => return other.to_string(),
        };
        let inline = parts.join(", ");
        // What has an id will grow, so it gets its lines at once.
        let will_grow = value.get("id").is_some() && parts.len() > 2;
        match inline.len() > LONGEST_INLINE || inline.contains('\n') || will_grow {
            true => format!("{open}\n\t{}\n{close}", parts.join(",\n").replace('\n', "\n\t")),
            false if parts.is_empty() => format!("{open}{close}"),
            false => format!("{open}{pad}{inline}{pad}{close}"),
        }
    }
}
