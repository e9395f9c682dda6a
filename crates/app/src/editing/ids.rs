//! The ids in a draft: where each is defined, and what names it.

use serde_json::Value;

use super::draft::Draft;
use super::shape::{Shape, ShapeId};
use super::site::Site;

/// Something that has an id.
#[derive(Debug, Clone)]
pub struct Definition<'a> {
    pub kind: &'a str,
    /// As it is named elsewhere, which for an option is `DIALOGUE.OPTION`.
    pub id: String,
    pub record: &'a Value,
    /// Where the record is; for one that is inherited, in its own world's file.
    pub site: Site,
    pub is_inherited: bool,
}

/// Whether a field that names something of the kind `named` can name one of the kind `defined`.
fn can_name(named: &str, defined: &str) -> bool {
    named == defined
        || matches!((named, defined), ("clue", "item" | "testimony") | ("speaker", "character"))
}

/// Visits the values that have, or can hold, a shape that is wanted.
struct Walk<'a, 'v> {
    draft: &'a Draft,
    leads: Vec<bool>,
    visit: &'v mut dyn FnMut(&Site, ShapeId, &'a Value),
}

impl<'a> Walk<'a, '_> {
    fn value(&mut self, site: &Site, shape: ShapeId, value: &'a Value) {
        (self.visit)(site, shape, value);
        let shapes = &self.draft.shapes;
        for (nth, entry) in value.as_array().into_iter().flatten().enumerate() {
            if let Shape::List(inner) = shapes[shape]
                && self.leads[inner]
            {
                self.value(&site.child(nth), inner, entry);
            }
        }
        for field in shapes.fields(shape, value) {
            if let Some(inner) = value.get(&field.name).filter(|_| self.leads[field.shape]) {
                self.value(&site.child(&field.name), field.shape, inner);
            }
        }
    }
}

/// A deduction's text, and what stands in each of its blanks, by turns.
fn pieces(sentence: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    sentence.split_inclusive(']').map(|piece| {
        match piece.strip_suffix(']').and_then(|it| it.split_once('[')) {
            Some((text, blank)) => (text, Some(blank)),
            None => (piece, None),
        }
    })
}

fn with_answer_renamed(sentence: &str, is_clue: bool, old: &str, new: &str) -> String {
    let answer = |it: &str| match it.trim().trim_start_matches('#') == old {
        true => it.replace(old, new),
        false => it.to_owned(),
    };
    let piece = |(text, blank): (&str, Option<&str>)| match blank {
        Some(blank) if blank.starts_with('#') == is_clue => {
            format!("{text}[{}]", blank.split('|').map(answer).collect::<Vec<_>>().join("|"))
        }
        Some(blank) => format!("{text}[{blank}]"),
        None => text.to_owned(),
    };
    pieces(sentence).map(piece).collect()
}

impl Draft {
    /// Walks the draft's own files if `layer` is 0, and otherwise those of its nth base.
    fn walk<'a>(
        &'a self,
        layer: usize,
        is_wanted: &dyn Fn(&Shape) -> bool,
        visit: &mut dyn FnMut(&Site, ShapeId, &'a Value),
    ) {
        let json = |file: usize| match layer.checked_sub(1) {
            Some(base) => &self.files[file].inherited[base],
            None => self.files[file].document.json(),
        };
        let is_add_on = usize::from(!json(0)["extends"].is_null());
        let mut walk = Walk { draft: self, leads: self.shapes.leading_to(is_wanted), visit };
        for root in self.roots() {
            walk.value(&root, self.files[root.file].shapes[is_add_on], json(root.file));
        }
    }

    /// The kind of id that a record of this shape has, and the field that holds it.
    pub fn identity(&self, shape: ShapeId) -> Option<(&str, &str)> {
        self.shapes.fields(shape, &Value::Null).iter().find_map(|field| {
            match &self.shapes[field.shape] {
                Shape::Text { defines: Some(kind), .. } => Some((&**kind, &*field.name)),
                _ => None,
            }
        })
    }

    fn definitions_in(&self, layer: usize, named: &str) -> Vec<Definition<'_>> {
        let is_wanted = |it: &Shape| matches!(it, Shape::Text { defines: Some(kind), .. } if can_name(named, kind));
        let (mut found, mut owner) = (Vec::new(), "");
        self.walk(layer, &is_wanted, &mut |site, shape, record| {
            let Some((kind, field)) = self.identity(shape) else { return };
            let id = record[field].as_str().unwrap_or_default();
            if can_name(named, kind) {
                let id = if kind == "option" { format!("{owner}.{id}") } else { id.to_owned() };
                found.push(Definition {
                    kind,
                    id,
                    record,
                    site: site.clone(),
                    is_inherited: layer > 0,
                });
            } else {
                owner = id;
            }
        });
        found
    }

    /// What the draft itself defines, of all that a field of the kind `named` can name.
    pub fn own_definitions(&self, named: &str) -> Vec<Definition<'_>> {
        self.definitions_in(0, named)
    }

    /// The draft's own, and then those that it inherits and has not replaced.
    pub fn definitions(&self, named: &str) -> Vec<Definition<'_>> {
        let layers =
            (0..=self.files[0].inherited.len()).flat_map(|it| self.definitions_in(it, named));
        let mut seen = std::collections::BTreeSet::new();
        layers.filter(|it| seen.insert(it.id.clone()) || !it.is_inherited).collect()
    }

    /// The value at a site, in the draft or else in the nearest world that it extends.
    pub fn get_or_inherited(&self, site: &Site) -> Option<&Value> {
        self.get(site).or_else(|| {
            self.files[site.file].inherited.iter().find_map(|it| it.pointer(&site.pointer))
        })
    }

    /// An id made from a name, that nothing among `taken` has.
    pub fn free_id(name: &str, taken: &[String]) -> String {
        let id = crate::ui::text::id_from(name);
        let numbered = (2..).map(|nth| format!("{id}-{nth}"));
        [id.clone()]
            .into_iter()
            .chain(numbered)
            .find(|it| it.is_empty() || !taken.contains(it))
            .unwrap_or_default()
    }

    /// The words that a deduction's blanks ask for.
    pub fn words_in(sentence: &str) -> impl Iterator<Item = &str> {
        let blanks =
            pieces(sentence).filter_map(|(_, blank)| blank).filter(|blank| !blank.starts_with('#'));
        blanks.flat_map(|blank| blank.split('|')).map(str::trim).filter(|word| !word.is_empty())
    }

    /// Makes all that names `old`, an id of this kind, name `new`. Returns how many did.
    pub fn follow_rename(&mut self, kind: &str, old: &str, new: &str) -> usize {
        let (is_clue, tally) =
            (can_name("clue", kind), if kind == "puzzle" { "slips" } else { "trust" });
        let is_wanted = |shape: &Shape| match shape {
            Shape::Name(named) => can_name(named, kind) || named == "option" && kind == "dialogue",
            Shape::Map { .. } => ["character", "puzzle"].contains(&kind),
            Shape::Text { has_blanks, .. } => *has_blanks && (is_clue || kind == "word"),
            _ => false,
        };
        let (mut values, mut keys) = (Vec::new(), Vec::new());
        self.walk(0, &is_wanted, &mut |site, shape, value| {
            let (shape, text) = (&self.shapes[shape], value.as_str().unwrap_or_default());
            let renamed = match shape {
                _ if !is_wanted(shape) => None,
                Shape::Name(named) if can_name(named, kind) => {
                    (text == old).then(|| new.to_owned())
                }
                Shape::Name(_) => {
                    text.strip_prefix(&format!("{old}.")).map(|option| format!("{new}.{option}"))
                }
                Shape::Map { keys: named, .. } => {
                    let prefix = if named == kind { String::new() } else { format!("{tally}.") };
                    let key = format!("{prefix}{old}");
                    keys.extend(
                        value.get(&key).map(|_| (site.child(key), format!("{prefix}{new}"))),
                    );
                    None
                }
                _ => Some(with_answer_renamed(text, is_clue, old, new)).filter(|it| it != text),
            };
            values.extend(renamed.map(|it| (site.clone(), it)));
        });
        let count = values.len() + keys.len();
        values.into_iter().for_each(|(site, text)| self.put(&site, text.into()));
        keys.into_iter().for_each(|(site, key)| self.rename_field(&site, &key));
        count
    }
}
