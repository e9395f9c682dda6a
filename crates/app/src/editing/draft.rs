//! A world's files as the author has changed them, with every change kept for undoing.

use serde_json::{Value, json};
use vindication_core::world::{Source, schema_of};

use super::document::{Document, Splice};
use super::shape::{Shape, ShapeId, Shapes};
use super::site::{Site, keys};
use crate::host::workshop::FileChange;

pub(super) struct File {
    name: String,
    /// Without text, there is no such file.
    pub document: Document,
    /// The text on the disk, when that was last seen.
    stored: String,
    /// Its shape in a whole world, and in an add-on.
    pub shapes: [ShapeId; 2],
    /// The same file in each world beneath an add-on, nearest first. Null where there is none.
    pub inherited: Vec<Value>,
}

/// What one undo takes back, and where to look to see it.
struct Step {
    splices: Vec<(usize, Splice)>,
    site: Site,
}

pub struct Draft {
    pub shapes: Shapes,
    pub(super) files: Vec<File>,
    /// As it was last read.
    source: Source,
    /// The changes since the last commit.
    pending: Vec<(usize, Splice)>,
    undos: Vec<Step>,
    redos: Vec<Step>,
    /// Counts every change.
    version: u64,
}

impl Draft {
    pub fn new(source: Source) -> Self {
        let mut shapes = Shapes::default();
        let file = |name: String| {
            let shapes =
                [false, true].map(|it| shapes.add(&schema_of(&name, it).unwrap_or_default()));
            let stored = source.text(&name).unwrap_or_default().to_owned();
            File {
                document: Document::new(stored.clone()),
                stored,
                name,
                shapes,
                inherited: Vec::new(),
            }
        };
        let files = Source::file_names().map(file).collect();
        let (pending, undos, redos) = Default::default();
        let mut draft = Self { shapes, files, source, pending, undos, redos, version: 0 };
        draft.read_bases();
        draft
    }

    fn read_bases(&mut self) {
        for file in &mut self.files {
            let texts =
                self.source.layers().skip(1).map(|base| base.text(&file.name).unwrap_or_default());
            file.inherited =
                texts.map(|text| serde_json::from_str(text).unwrap_or_default()).collect();
        }
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    /// The top of each file.
    pub fn roots(&self) -> impl Iterator<Item = Site> + use<> {
        (0..self.files.len()).map(|file| Site { file, pointer: String::new() })
    }

    /// The first file is `world.json`, which also stands for any name that is none of a file.
    pub fn site(&self, name: &str, pointer: &str) -> Site {
        Site {
            file: self.files.iter().position(|file| file.name == name).unwrap_or(0),
            pointer: pointer.into(),
        }
    }

    pub fn file_name(&self, site: &Site) -> &str {
        &self.files[site.file].name
    }

    pub fn is_add_on(&self) -> bool {
        self.get(&self.site("world.json", "/extends")).is_some()
    }

    /// The id of the world beneath all add-ons, or else its own.
    pub fn root_id(&self) -> &str {
        let world = &self.files[0];
        world.inherited.last().unwrap_or(world.document.json())["id"].as_str().unwrap_or_default()
    }

    /// Whether the file is there but is no JSON object. Only a text editor can mend that.
    pub fn is_broken(&self, site: &Site) -> bool {
        let File { name, document, .. } = &self.files[site.file];
        let is_unreadable = self.source.has(name) && self.source.text(name).is_none();
        is_unreadable || !document.text().is_empty() && !document.json().is_object()
    }

    /// `None` for a null too, which the format reads as absent.
    pub fn get(&self, site: &Site) -> Option<&Value> {
        self.files[site.file]
            .document
            .json()
            .pointer(&site.pointer)
            .filter(|value| !value.is_null())
    }

    pub fn value(&self, site: &Site) -> &Value {
        self.get(site).unwrap_or(&Value::Null)
    }

    /// The site just past the end of a list.
    pub fn end_of(&self, list: &Site) -> Site {
        list.child(self.value(list).as_array().map_or(0, Vec::len))
    }

    /// The shape of what is, or could be, there.
    pub fn shape_at(&self, site: &Site) -> Option<ShapeId> {
        let file = &self.files[site.file];
        let (mut shape, mut value) =
            (file.shapes[usize::from(self.is_add_on())], file.document.json());
        for key in keys(&site.pointer) {
            shape = self.shapes.child(shape, value, &key)?;
            value = key.parse().ok().and_then(|nth: usize| value.get(nth)).unwrap_or(&value[&key]);
        }
        Some(shape)
    }

    fn change(&mut self, file: usize, edit: impl FnOnce(&mut Document) -> Option<Splice>) {
        if !self.is_broken(&Site { file, pointer: String::new() }) {
            self.pending
                .extend(edit(&mut self.files[file].document).map(|undoing| (file, undoing)));
            self.version += 1;
        }
    }

    /// Sets a value, and makes whatever must hold it: a list, a record, or the file itself.
    pub fn put(&mut self, site: &Site, value: Value) {
        let written = self.shapes.write(self.shape_at(site), &value);
        let Some((parent, key)) = site.parent() else {
            let path = self.file_name(site).replace(".json", ".schema.json");
            let is_linked = self.get(&self.site("world.json", "/$schema")).is_some();
            self.change(site.file, |file| Some(file.replace_all("{}\n".into())));
            let link = is_linked.then(|| ("$schema".to_owned(), json!(format!("schemas/{path}"))));
            for (name, value) in
                link.into_iter().chain(value.as_object().cloned().into_iter().flatten())
            {
                self.put(&site.child(name), value);
            }
            return;
        };
        let Some(shape) = self.shape_at(&parent) else { return };
        let (holder, is_list) = (self.value(&parent), matches!(self.shapes[shape], Shape::List(_)));
        if self.is_broken(site) || self.get(site) == Some(&value) {
            return;
        }
        if self.files[site.file].document.json().pointer(&site.pointer).is_some() {
            self.change(site.file, |file| file.replace(&site.pointer, &written));
        } else if is_list && holder.is_array() {
            self.change(site.file, |file| file.insert(&parent.pointer, &|_| true, &written));
        } else if is_list {
            self.put(&parent, json!([value]));
        } else if holder.is_object() {
            // It goes after the fields that the format lists before it, wherever the author put those.
            let fields = self.shapes.fields(shape, holder).iter().map(|field| field.name.clone());
            let later: Vec<_> = fields.skip_while(|name| *name != key).collect();
            let follows = |name: &str| !later.iter().any(|it| it == name);
            self.change(site.file, |file| {
                file.insert(&parent.pointer, &follows, &format!("{}: {written}", json!(key)))
            });
        } else {
            let mut made = match self.shapes[shape] {
                Shape::Line { .. } => json!({"text": holder.as_str().unwrap_or_default()}),
                Shape::Record(_) => self.shapes.blank(shape),
                _ => json!({}),
            };
            made[&key] = value;
            self.put(&parent, made);
        }
    }

    /// Whether the format can do without the value.
    pub fn is_optional(&self, site: &Site) -> bool {
        let Some((parent, key)) = site.parent() else { return false };
        let fields =
            self.shape_at(&parent).map(|shape| self.shapes.fields(shape, self.value(&parent)));
        !fields.unwrap_or_default().iter().any(|field| field.name == key && field.is_required)
    }

    /// Also removes an optional list or record that this leaves empty, unless it is a file's own.
    pub fn remove(&mut self, site: &Site) {
        let Some((parent, _)) = site.parent().filter(|_| self.get(site).is_some()) else { return };
        let holder = self.value(&parent);
        let count =
            holder.as_array().map(Vec::len).or(holder.as_object().map(|fields| fields.len()));
        let is_inner_field = parent
            .parent()
            .is_some_and(|(outer, _)| !outer.pointer.is_empty() && self.value(&outer).is_object());
        match count == Some(1) && is_inner_field && self.is_optional(&parent) {
            true => self.remove(&parent),
            false => self.change(site.file, |file| file.remove(&site.pointer)),
        }
    }

    pub fn swap_with_next(&mut self, site: &Site) {
        self.change(site.file, |file| file.swap_with_next(&site.pointer));
    }

    pub(super) fn rename_field(&mut self, site: &Site, name: &str) {
        self.change(site.file, |file| file.rename_field(&site.pointer, name));
    }

    /// Makes the changes since the last commit one step, which was taken at `site`.
    pub fn commit(&mut self, site: &Site) {
        if !self.pending.is_empty() {
            self.undos
                .push(Step { splices: std::mem::take(&mut self.pending), site: site.clone() });
            self.redos.clear();
        }
    }

    /// Takes back the changes since the last commit.
    pub fn cancel(&mut self) {
        let pending = std::mem::take(&mut self.pending);
        self.reverse(pending);
    }

    fn reverse(&mut self, splices: Vec<(usize, Splice)>) -> Vec<(usize, Splice)> {
        let mut reversing = Vec::new();
        for (nth, file) in self.files.iter_mut().enumerate() {
            let own: Vec<_> =
                splices.iter().filter(|it| it.0 == nth).map(|it| it.1.clone()).collect();
            if !own.is_empty() {
                reversing.extend(file.document.splice(own).into_iter().map(|splice| (nth, splice)));
                self.version += 1;
            }
        }
        reversing
    }

    /// Returns where the step was taken, if there was one.
    pub fn undo(&mut self) -> Option<Site> {
        let Step { splices, site } = self.undos.pop()?;
        let splices = self.reverse(splices);
        self.redos.push(Step { splices, site: site.clone() });
        Some(site)
    }

    pub fn redo(&mut self) -> Option<Site> {
        let Step { splices, site } = self.redos.pop()?;
        let splices = self.reverse(splices);
        self.undos.push(Step { splices, site: site.clone() });
        Some(site)
    }

    fn unsaved_files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| file.document.text() != file.stored)
    }

    pub fn is_saved(&self) -> bool {
        self.unsaved_files().next().is_none()
    }

    pub fn unsaved(&self) -> Vec<FileChange> {
        let change = |it: &File| FileChange {
            name: it.name.clone(),
            old: it.stored.clone(),
            new: it.document.text().into(),
        };
        self.unsaved_files().map(change).collect()
    }

    /// The world as it now stands, for the checker.
    pub fn source(&self) -> Source {
        let mut source = self.source.clone();
        self.unsaved_files()
            .for_each(|file| source.set_text(&file.name, file.document.text().into()));
        source
    }

    /// Learns what is on the disk. A file that someone else has changed takes the place of ours, as
    /// a step that can be undone. Returns each such file, and whether ours had unsaved changes.
    pub fn take_in(&mut self, source: Source) -> Vec<(String, bool)> {
        let mut changed = Vec::new();
        for root in self.roots() {
            let file = &mut self.files[root.file];
            let found = source.text(&file.name).unwrap_or_default();
            self.version += u64::from(source.has(&file.name) != self.source.has(&file.name));
            if found != file.stored {
                let (ours, was_saved) =
                    (found == file.document.text(), file.document.text() == file.stored);
                file.stored = found.to_owned();
                if !ours {
                    changed.push((file.name.clone(), !was_saved));
                    self.pending.push((root.file, file.document.replace_all(found.to_owned())));
                    self.version += 1;
                    self.commit(&root);
                }
            }
        }
        let bases = |it: &Source| it.layers().skip(1).map(Source::id).collect::<Vec<_>>();
        let has_new_base = bases(&source) != bases(&self.source);
        self.source = source;
        if has_new_base {
            self.read_bases();
            self.version += 1;
        }
        changed
    }
}
