//! Hangs an add-on's list of places in the tree of the world that it extends.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::add_on::Merger;
use super::schema::list;
use super::suggest::{did_you_mean, nearest};

const FIELDS: [&str; 4] = ["$schema", "places", "paths", "map"];
/// As deep as a tree can be written in one file.
const DEEPEST: usize = 60;
/// The units between a place that was given no `at` and its neighbours on a drawn map.
const ELBOW_ROOM: i64 = 4;

/// Takes the places out of an add-on's `navigations.json`, and any field that it cannot have.
pub(super) fn take(fields: &mut Map<String, Value>, merger: &mut Merger) -> Vec<Value> {
    fields.retain(|name, _| {
        let is_known = FIELDS.contains(&name.as_str());
        if !is_known {
            let advice = "an add-on has `places`, each with a `parent`, and `paths`";
            merger.fault(
                "unknown-field",
                &format!("/{name}"),
                format!("unknown field {name:?}; {advice}"),
            );
        }
        is_known
    });
    match fields.remove("places").unwrap_or(json!([])) {
        Value::Array(places) => places,
        _ => {
            merger.fault("wrong-type", "/places", "expected a list in [ ]".into());
            Vec::new()
        }
    }
}

/// The places of a tree as it grows.
#[derive(Default)]
struct Index {
    pointers: BTreeMap<String, String>,
    spots: BTreeSet<(i64, i64)>,
}

fn spot_of(place: &Value) -> Option<(i64, i64)> {
    place["at"]["x"]
        .as_i64()
        .zip(place["at"]["y"].as_i64())
        .filter(|(x, y)| x.abs_diff(0).max(y.abs_diff(0)) <= 1000)
}

impl Index {
    fn enter(&mut self, place: &Value, pointer: String) {
        for (nth, child) in list(&place["children"]).iter().enumerate() {
            self.enter(child, format!("{pointer}/children/{nth}"));
        }
        self.spots.extend(spot_of(place));
        self.pointers.extend(place["id"].as_str().map(|id| (id.to_owned(), pointer)));
    }

    /// Gives a place, and those within it, a free spot near `(x, y)` unless they have one.
    fn find_room(&mut self, place: &mut Value, (x, y): (i64, i64)) {
        if place.is_object() && place.get("at").is_none() {
            let ways = [(0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
            let ring = |far: i64| ways.map(|(across, down)| (x + across * far, y + down * far));
            let is_free = |&(x, y): &(i64, i64)| {
                let column =
                    self.spots.range((x + 1 - ELBOW_ROOM, i64::MIN)..(x + ELBOW_ROOM, i64::MIN));
                y >= 0 && column.into_iter().all(|other| (other.1 - y).abs() >= ELBOW_ROOM)
            };
            let (x, y) =
                (ELBOW_ROOM..8 * ELBOW_ROOM).flat_map(ring).find(is_free).unwrap_or((x, y));
            place["at"] = json!({"x": x, "y": y});
            self.spots.insert((x, y));
        }
        let spot = spot_of(place).unwrap_or((x, y));
        for child in place.get_mut("children").and_then(Value::as_array_mut).into_iter().flatten() {
            self.find_room(child, spot);
        }
    }
}

pub(super) fn add(navigations: &mut Value, places: Vec<Value>, merger: &mut Merger) {
    let mut index = Index::default();
    index.enter(&navigations["root"], "/root".into());
    let (mut inherited, mut waiting) = (index.pointers.clone(), Vec::new());
    for (nth, mut place) in places.into_iter().enumerate() {
        let own = format!("/places/{nth}");
        let parent = place.as_object_mut().and_then(|fields| fields.remove("parent"));
        match merger.replaced(&mut place, "id", &mut inherited, &own) {
            Some(pointer) => {
                let holder = pointer.rsplit_once("/children/").map(|(holder, _)| holder);
                let holder = holder.and_then(|holder| navigations.pointer(holder));
                if parent.zip(holder).is_some_and(|(parent, holder)| parent != holder["id"]) {
                    let message = "a place that is replaced keeps its parent; add a path instead";
                    merger.fault("bad-map", &format!("{own}/parent"), message.into());
                }
                replace(navigations, &pointer, place, &own, merger);
            }
            None => waiting.push((own, parent, place)),
        }
    }

    // A parent may come later in the list, so each place brings in those that wait for it.
    let mut by_parent = BTreeMap::<String, Vec<_>>::new();
    for (own, parent, place) in waiting {
        let root = navigations["root"]["id"].as_str().unwrap_or_default();
        let parent = parent.as_ref().and_then(Value::as_str).unwrap_or_else(|| {
            let message =
                "a place in an add-on needs a \"parent\": the id of the place that it lies within";
            merger.fault("missing-field", &own, message.into());
            root
        });
        by_parent.entry(parent.to_owned()).or_default().push((own, place));
    }
    while let Some(first) = by_parent.keys().next().cloned() {
        let known = by_parent.keys().find(|id| index.pointers.contains_key(*id)).cloned();
        let parent = known.unwrap_or(first);
        for (own, place) in by_parent.remove(&parent).unwrap_or_default() {
            let holder = holder_of(&parent, &index).unwrap_or_else(|(code, message)| {
                merger.fault(code, &format!("{own}/parent"), message);
                "/root".into()
            });
            if let Some(pointer) = hang(navigations, &holder, place, &mut index) {
                merger.note(pointer, Some(own));
            }
        }
    }
}

fn holder_of(parent: &str, index: &Index) -> Result<String, (&'static str, String)> {
    match index.pointers.get(parent) {
        Some(pointer) if pointer.matches("/children/").count() < DEEPEST => Ok(pointer.clone()),
        Some(_) => Err(("limit", format!("places lie at most {DEEPEST} deep"))),
        None if parent.is_empty() => {
            Err(("unknown-id", "choose the place that this lies within".into()))
        }
        None => {
            let meant = nearest(parent, index.pointers.keys().map(String::as_str));
            let advice = did_you_mean(parent, meant);
            Err(("unknown-id", format!("no place {parent:?} that this can lie within{advice}")))
        }
    }
}

/// Returns the place's pointer.
fn hang(
    navigations: &mut Value,
    holder: &str,
    mut place: Value,
    index: &mut Index,
) -> Option<String> {
    let is_drawn = navigations["map"].is_string();
    let parent = navigations.pointer_mut(holder)?;
    if let Some(spot) = spot_of(parent).filter(|_| is_drawn) {
        index.find_room(&mut place, spot);
    }
    let children = parent.as_object_mut()?.entry("children").or_insert(json!([])).as_array_mut()?;
    let pointer = format!("{holder}/children/{}", children.len());
    index.enter(&place, pointer.clone());
    children.push(place);
    Some(pointer)
}

/// The new place keeps the old one's children, and its spot on the map unless it has its own.
fn replace(
    navigations: &mut Value,
    pointer: &str,
    mut place: Value,
    own: &str,
    merger: &mut Merger,
) {
    let Some(old) = navigations.pointer_mut(pointer) else { return };
    if !list(&place["children"]).is_empty() {
        let message =
            "a place that is replaced keeps its children; list new ones with it as `parent`";
        merger.fault("bad-map", &format!("{own}/children"), message.into());
    }
    place["children"] = old.get_mut("children").map_or(json!([]), Value::take);
    if let Some(spot) = old.get_mut("at").filter(|_| place.get("at").is_none()) {
        place["at"] = spot.take();
    }
    *old = place;
    merger.note(pointer.to_owned(), Some(own.to_owned()));
    merger.note(format!("{pointer}/children"), None);
}
