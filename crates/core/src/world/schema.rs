//! What the JSON Schemas say beyond the Rust types: limits, the order of fields, and add-ons.

use serde::de::{self, DeserializeOwned, Visitor};
use serde_json::{Value, json};

use super::File;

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

/// A struct's fields as they are declared, which a schema's sorted `properties` forgets.
pub(crate) fn field_names<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Listener<'a>(&'a mut &'static [&'static str]);

    impl<'de> de::Deserializer<'de> for Listener<'_> {
        type Error = serde_json::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom("only the names are wanted"))
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &'static str,
            fields: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = fields;
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut names = &[][..];
    T::deserialize(Listener(&mut names)).ok();
    names
}

/// The JSON Schema of the file with this name, in a whole world or in an add-on.
pub fn schema_of(name: &str, is_add_on: bool) -> Option<Value> {
    let file = File::named(name)?;
    Some(if is_add_on { for_add_on(file) } else { file.schema() })
}

fn for_add_on(file: File) -> Value {
    let mut schema = file.schema();
    let required: &[_] =
        if file == File::World { &["format", "id", "title", "extends"] } else { &[] };
    schema["required"] = json!(required);
    if file == File::Navigations {
        list_places(&mut schema);
    }
    let replaces = json!({"type": "boolean", "description":
        "It takes the place of the one with its id in the world that this extends."});
    let lists = schema["properties"].as_object().cloned().unwrap_or_default();
    for (name, list) in lists {
        let kind = list["items"]["$ref"].as_str().and_then(|target| target.strip_prefix('#'));
        let fields = kind.and_then(|kind| schema.pointer_mut(&format!("{kind}/properties")));
        if let Some(fields) = fields.filter(|fields| fields.get(identity_in(&name)).is_some()) {
            fields["replaces"] = replaces.clone();
        }
    }
    schema
}

/// An add-on has no tree of its own: each of its places names its parent.
fn list_places(schema: &mut Value) {
    let mut place = schema["$defs"]["Place"].clone();
    place["properties"]["parent"] = json!({"type": "string", "x-names": "place", "description": "The place that it lies within."});
    for list in ["required", "x-order"] {
        if let Some(names) = place[list].as_array_mut() {
            names.insert(2, json!("parent"));
        }
    }
    schema["$defs"]["AddedPlace"] = place;
    schema["x-order"][0] = json!("places");
    schema["properties"]["places"] = json!({"type": "array", "items": {"$ref": "#/$defs/AddedPlace"},
        "description": "New places, each within its parent."});
    schema["properties"].as_object_mut().map(|fields| fields.remove("root"));
}

/// The field that tells the entries of a list apart.
pub(super) fn identity_in(list: &str) -> &'static str {
    match list {
        "words" => "text",
        "pictures" => "item",
        "descriptions" => "picture",
        _ => "id",
    }
}
