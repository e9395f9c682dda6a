//! Reads a JSON Schema: which types it takes, and what its emptiest value is.

use serde_json::{Value, json};

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn branches(schema: &Value) -> &[Value] {
    list(schema.get("oneOf").unwrap_or(&schema["anyOf"]))
}

pub(super) fn type_of(value: &Value) -> &'static str {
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

pub(super) fn in_words(kind: &str) -> &str {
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

/// The `$defs` of a schema, which its references point into.
#[derive(Clone, Copy)]
pub(super) struct Definitions<'a>(pub &'a Value);

impl<'a> Definitions<'a> {
    pub fn target(&self, schema: &'a Value) -> Option<&'a Value> {
        self.0.get(schema.get("$ref")?.as_str()?.rsplit('/').next()?)
    }

    /// The JSON types that a schema takes; none if it takes anything.
    pub fn types(&self, schema: &'a Value) -> Vec<&'a str> {
        match (self.target(schema), &schema["type"]) {
            (Some(target), _) => self.types(target),
            (_, Value::String(kind)) => vec![kind],
            (_, Value::Array(kinds)) => kinds.iter().filter_map(Value::as_str).collect(),
            _ => branches(schema).iter().flat_map(|branch| self.types(branch)).collect(),
        }
    }

    pub fn takes(&self, schema: &'a Value, value: &Value) -> bool {
        if let Some(only) = schema["type"].as_str() {
            return only == type_of(value);
        }
        let types = self.types(schema);
        types.is_empty() || types.contains(&type_of(value))
    }

    pub fn blank(&self, schema: &'a Value) -> Value {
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
}
