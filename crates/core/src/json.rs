//! Reads JSON: what parsing it would cost, whether it repeats a field, and its typed value.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Error, Value};

/// Saves, recordings and setups all come through here. Each other way of reading them would be
/// compiled again for every game, and most of the program's memory is its code.
pub(crate) fn typed<'a, T: Deserialize<'a>>(
    json: &'a Value,
) -> Result<T, serde_path_to_error::Error<Error>> {
    serde_path_to_error::deserialize(json)
}

/// The most memory that the parsed JSON of one file may take.
pub(crate) const MOST_MEMORY: usize = 256 << 20;

/// An upper estimate of the bytes that `text` takes as a [`Value`], found without parsing it.
pub(crate) fn memory_needed(text: &str) -> usize {
    let cost = |byte| match byte {
        b'{' => 640,
        b'[' => 160,
        b',' => 64,
        b':' | b'"' => 24,
        _ => 1,
    };
    text.bytes().map(cost).sum()
}

/// JSON in which no object has a field twice. A [`Value`] would silently keep only the last.
pub(crate) struct NoRepeats;

impl<'de> Deserialize<'de> for NoRepeats {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(NoRepeats)
    }
}

macro_rules! accept {
    ($($visit:ident($($kind:ty)?),)*) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> Result<Self, E> { Ok(self) })*
    };
}

impl<'de> Visitor<'de> for NoRepeats {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("JSON")
    }

    accept! { visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str), }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        while list.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self, A::Error> {
        let mut names = BTreeSet::new();
        while let Some((name, Self)) = object.next_entry::<String, Self>()? {
            if let Some(name) = names.replace(name) {
                return Err(de::Error::custom(format!("`{name}` is given twice; keep one")));
            }
        }
        Ok(self)
    }
}
