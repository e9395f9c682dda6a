//! The rows of the form for any record, made from its shape.

use serde_json::Value;

use super::draft::Draft;
use super::shape::{Field, Shape, ShapeId, Shapes};
use super::site::Site;
use crate::ui::text::sentence;

/// The fields that say best what a record is.
const CAPTIONS: [&str; 6] = ["name", "title", "topic", "summary", "text", "id"];
/// Fields that are for programs, and never for an author to change.
const HIDDEN: [&str; 2] = ["$schema", "format"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A value to set, or a group of them that follows.
    Value,
    /// A record in a list, which has a form of its own.
    Entry,
    /// The place just past the end of a list, or a map to add a key to.
    Add,
}

#[derive(Debug, Clone)]
pub struct FormRow {
    pub site: Site,
    /// What the row stands for when it is deleted or moved: for a line's text, the whole line.
    pub whole: Site,
    pub shape: ShapeId,
    pub role: Role,
    pub depth: u16,
    pub label: String,
    /// `None` if it is not set.
    pub value: Option<String>,
    pub help: String,
}

/// A record in a few words.
pub fn caption(record: &Value) -> String {
    let named =
        CAPTIONS.iter().filter_map(|field| record[field].as_str()).find(|it| !it.is_empty());
    let words =
        |value: &Value| value.as_str().map(str::to_owned).or(value[0].as_str().map(Into::into));
    let all = || {
        record
            .as_object()
            .into_iter()
            .flatten()
            .filter_map(|(_, it)| words(it))
            .filter(|it| !it.is_empty())
    };
    named
        .map(str::to_owned)
        .or_else(|| Some(all().collect::<Vec<_>>().join(", ")))
        .filter(|it| !it.is_empty())
        .unwrap_or("(unnamed)".into())
}

fn shown(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        Value::Bool(flag) => Some(if *flag { "yes" } else { "no" }.into()),
        other => Some(other.to_string()),
    }
}

/// The rows for the record, or the line, at `site`.
pub fn rows_of(draft: &Draft, site: &Site) -> Vec<FormRow> {
    let mut form = Form { draft, rows: Vec::new() };
    if let Some(shape) = draft.shape_at(site) {
        form.fields(site, shape, 0, &|_| true);
        // A line that is only a text has it as itself, and not as a field.
        if let Some(row) = form.rows.first_mut().filter(|_| draft.value(site).is_string()) {
            (row.site, row.value) = (site.clone(), shown(draft.value(site)));
        }
    }
    form.rows
}

struct Form<'a> {
    draft: &'a Draft,
    rows: Vec<FormRow>,
}

impl Form<'_> {
    fn fields(&mut self, site: &Site, shape: ShapeId, depth: u16, is_shown: &dyn Fn(&str) -> bool) {
        let (draft, record) = (self.draft, self.draft.value(site));
        let fields = draft.shapes.fields(shape, record);
        let row = |name: &str, shape, help: &str| {
            let (site, label) = (site.child(name), sentence(&name.replace('_', " ")));
            let (whole, value) = (site.clone(), shown(&record[name]));
            FormRow {
                site,
                whole,
                shape,
                role: Role::Value,
                depth,
                label,
                value,
                help: help.into(),
            }
        };
        for Field { name, shape, help, .. } in fields {
            if is_shown(name) && !HIDDEN.contains(&&**name) {
                self.add(row(name, *shape, help));
            }
        }
        // A field that the format does not know is shown so that it can be deleted.
        let names = record.as_object().into_iter().flat_map(|fields| fields.keys());
        for name in
            names.filter(|name| is_shown(name) && !fields.iter().any(|it| it.name == **name))
        {
            self.rows.push(row(name, Shapes::UNKNOWN, "The format has no such field."));
        }
    }

    /// Adds a row, as its shape has it shown, and the rows of its parts.
    fn add(&mut self, row: FormRow) {
        let (draft, site, depth) = (self.draft, row.site.clone(), row.depth + 1);
        let value = draft.value(&site);
        let part = |site: Site, shape, label: &str| {
            let (whole, value) = (site.clone(), shown(draft.value(&site)));
            FormRow { site, whole, shape, label: label.into(), value, ..row.clone() }
        };
        match (&draft.shapes[row.shape], value) {
            (&Shape::List(inner), Value::Array(_) | Value::Null) => {
                let count = value.as_array().map_or(0, Vec::len);
                let label = |nth: usize| if nth == 0 { &*row.label } else { "" };
                for nth in 0..count {
                    let entry = part(site.child(nth), inner, label(nth));
                    match draft.shapes[inner] {
                        Shape::Record(_) => self.rows.push(FormRow {
                            role: Role::Entry,
                            value: Some(caption(&value[nth])),
                            ..entry
                        }),
                        _ => self.add(entry),
                    }
                }
                self.rows.push(FormRow {
                    role: Role::Add,
                    ..part(site.child(count), inner, label(count))
                });
            }
            (&Shape::Map { values, .. }, Value::Object(_) | Value::Null) => {
                self.rows.push(FormRow { role: Role::Add, value: None, ..row.clone() });
                for key in value.as_object().into_iter().flat_map(|map| map.keys()) {
                    self.add(FormRow { depth, ..part(site.child(key), values, key) });
                }
            }
            (Shape::Record(_), Value::Object(_)) => {
                self.rows.push(FormRow { value: Some(String::new()), ..row.clone() });
                self.fields(&site, row.shape, depth, &|_| true);
            }
            (Shape::Tagged { tag, .. }, Value::Object(_)) => {
                self.rows.push(FormRow { value: shown(&value[tag]), ..row.clone() });
                self.fields(&site, row.shape, depth, &|name| name != tag);
            }
            (&Shape::Line { text, .. }, Value::Object(fields)) => {
                self.rows.push(FormRow {
                    whole: site.clone(),
                    ..part(site.child("text"), text, &row.label)
                });
                self.fields(&site, row.shape, depth, &|name| {
                    name != "text" && fields.contains_key(name)
                });
            }
            (Shape::OneOf(ways), Value::Object(fields)) if fields.len() == 1 => {
                let Some(way) = ways.iter().find(|way| fields.contains_key(&way.name)) else {
                    return self.rows.push(row);
                };
                let id = value[&way.name].as_str();
                let words = id.map_or(way.name.clone(), |id| format!("{}: {id}", way.name));
                self.rows.push(FormRow { value: Some(words), ..row.clone() });
                if id.is_none() {
                    self.add(FormRow {
                        depth,
                        help: way.help.clone(),
                        ..part(site.child(&way.name), way.shape, "")
                    });
                }
            }
            _ => self.rows.push(row),
        }
    }
}
