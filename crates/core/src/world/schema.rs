//! The limits that hold throughout the format, as the JSON Schemas state them.

use serde_json::{Value, json};

pub(super) const LONGEST_ID: usize = 64;
pub(super) const LARGEST_NUMBER: i64 = 1_000_000_000;

/// Bounds every id, and every whole number that has no bound of its own.
pub(super) fn add_bounds(schema: &mut Value) {
    match schema {
        Value::Array(parts) => parts.iter_mut().for_each(add_bounds),
        Value::Object(keywords) => {
            keywords.values_mut().for_each(add_bounds);
            let is_integer = |kind: &Value| kind == "integer";
            let types = keywords.get("type");
            if types.is_some_and(|it| {
                it.as_array().map_or(is_integer(it), |all| all.iter().any(is_integer))
            }) {
                keywords.entry("minimum").or_insert(json!(-LARGEST_NUMBER));
                keywords.entry("maximum").or_insert(json!(LARGEST_NUMBER));
            }
            if keywords.contains_key("x-defines") {
                keywords.insert("minLength".into(), json!(1));
                keywords.insert("maxLength".into(), json!(LONGEST_ID));
            }
        }
        _ => {}
    }
}
