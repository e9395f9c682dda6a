//! What the keys do to the draft.

use serde_json::{Value, json};

use super::Editor;
use super::chooser::{Chooser, Purpose};
use super::pages::{Act, Page};
use super::sections::{self, Section};
use crate::context::Context;
use crate::editing::{FormRow, Role, Shape, ShapeId, Site};

impl Editor {
    /// Sets a value as one step, and goes on to the row after its own.
    pub(super) fn set(&mut self, site: &Site, value: Value) {
        self.draft.put(site, value);
        self.draft.commit(site);
        self.step_past(site);
    }

    pub(super) fn step_past(&mut self, site: &Site) {
        self.list_lines();
        self.move_to(self.nearest_line(site) + 1);
    }

    pub(super) fn edit(&mut self, row: &FormRow, context: &mut Context) {
        match (row.role, &self.draft.shapes[row.shape]) {
            (Role::Entry, _) => self.go_to(Page::Form(row.site.clone())),
            (Role::Add, Shape::Record(_)) => self.add_record(&row.site, json!({}), context),
            _ => self.ask_for(&row.site, row.shape, &row.label, context),
        }
    }

    /// Has the author give the value at `site`, in whatever way suits its shape.
    pub(super) fn ask_for(
        &mut self,
        site: &Site,
        shape: ShapeId,
        label: &str,
        context: &mut Context,
    ) {
        match self.draft.shapes[shape] {
            Shape::Text { .. } if site.pointer.starts_with("/words/") && label == "Kind" => {
                self.chooser = Chooser::for_kinds(vec![site.clone()], &self.draft)
            }
            Shape::Text { .. } | Shape::Number { .. } => self.start_typing(site, shape, label),
            Shape::Line { text, .. } => self.start_typing(site, text, label),
            Shape::Flag if *self.draft.value(site) == true && self.draft.is_optional(site) => {
                self.draft.remove(site);
                self.draft.commit(site);
            }
            Shape::Flag => {
                self.draft.put(site, json!(*self.draft.value(site) != true));
                self.draft.commit(site);
            }
            Shape::Record(_) if self.draft.value(site).is_object() => self.step_past(site),
            // A list is asked for only where something else stands in its place.
            Shape::Record(_) | Shape::List(_) => self.set(site, self.draft.shapes.blank(shape)),
            Shape::Other => {
                context.refuse("This can be deleted here, and changed only in the file.")
            }
            _ => {
                self.chooser = Some(Chooser::for_value(site, shape, label, &self.draft, &self.disk))
            }
        }
    }

    /// Adds a record with its required fields and `fields`, opens it, and asks for its first text.
    pub(super) fn add_record(&mut self, site: &Site, fields: Value, context: &mut Context) {
        let Some(shape) = self.draft.shape_at(site) else { return };
        let mut record = self.draft.shapes.blank(shape);
        for (name, value) in fields.as_object().into_iter().flatten() {
            record[name] = value.clone();
        }
        self.draft.put(site, record);
        self.draft.commit(site);
        self.reveal(site);
        let is_empty = |row: &&FormRow| row.label != "Id" && *self.draft.value(&row.site) == "";
        let first = self
            .lines
            .iter()
            .enumerate()
            .find_map(|(nth, line)| Some((nth, line.row().filter(is_empty)?.clone())));
        if let Some((nth, row)) = first {
            self.move_to(nth);
            self.edit(&row, context);
        }
    }

    pub(super) fn create(
        &mut self,
        section: &'static Section,
        template: &str,
        context: &mut Context,
    ) {
        if section.kind == "place" && !self.draft.is_add_on() {
            self.chooser =
                Some(Chooser::of_ids("place", "Within which place?", Purpose::Parent, &self.draft));
        } else {
            let end = self.draft.end_of(&self.draft.site(section.file, section.list));
            let way_here = self.trail.clone();
            self.add_record(&end, sections::fields_of(template), context);
            // Testimony is made within a conversation, and Esc would lead back to those.
            if section.kind == "testimony" && self.trail.len() > way_here.len() {
                self.trail.splice(..way_here.len(), way_here);
            }
        }
    }

    /// Copies something from the world that an add-on extends, to take its place.
    pub(super) fn replace_inherited(&mut self, section: &Section, id: &str) {
        let all = self.draft.definitions(section.kind);
        let Some(found) = all.iter().find(|it| it.id == id) else { return };
        let (mut copy, holder) = (found.record.clone(), found.site.lineage().nth(2));
        if let Some(parent) =
            all.iter().find(|it| it.is_inherited && Some(&it.site) == holder.as_ref())
        {
            copy["parent"] = json!(parent.id);
        }
        copy.as_object_mut().map(|fields| fields.remove("children"));
        copy["replaces"] = json!(true);
        let end = self.draft.end_of(&self.draft.site(section.file, section.list));
        self.draft.put(&end, copy);
        self.draft.commit(&end);
        self.reveal(&end);
    }

    /// Adds to the list that the cursor is in, or to the section that it is on.
    pub(super) fn add_here(&mut self, context: &mut Context) {
        if let Some(Act::Open(page @ Page::Section(_))) = self.line().map(|line| line.act.clone()) {
            self.go_to(page);
        }
        let list = self.line().and_then(|line| {
            line.site.as_ref()?.lineage().find(|it| self.draft.value(it).is_array())
        });
        let adds = |(nth, line): &(usize, &super::Line)| match &line.act {
            Act::Create(..) => true,
            Act::Edit(row) => {
                row.role == Role::Add
                    && (*nth == self.cursor()
                        || list.as_ref().is_some_and(|it| row.site == self.draft.end_of(it)))
            }
            _ => false,
        };
        let lines = self.lines.iter().enumerate();
        match lines.clone().skip(self.cursor()).chain(lines).find(adds).map(|(nth, _)| nth) {
            Some(nth) => {
                self.move_to(nth);
                self.activate(context);
            }
            None => context.refuse("There is no list here to add to."),
        }
    }

    /// Opens what the cursor is on, if that has a page.
    pub(super) fn look_into(&mut self, context: &mut Context) {
        let Some(line) = self.line() else { return };
        match (line.row(), &line.act) {
            (Some(row), _) if self.is_line(&row.whole) && self.draft.get(&row.whole).is_some() => {
                self.go_to(Page::Form(row.whole.clone()));
            }
            (Some(FormRow { role: Role::Entry, .. }), _) | (_, Act::Open(_)) => {
                self.activate(context)
            }
            _ => {}
        }
    }

    /// What the cursor is on, if that is a part of a file that this page can change.
    fn selected_part(&self) -> Option<Site> {
        let is_changeable = matches!(self.page(), Page::Form(_) | Page::Section(_));
        self.line()?.site.clone().filter(|site| {
            is_changeable && !site.pointer.is_empty() && self.draft.get(site).is_some()
        })
    }

    pub(super) fn delete(&mut self, context: &mut Context) {
        let Some(site) = self.selected_part() else {
            return context.refuse("There is nothing here to delete.");
        };
        if !self.draft.is_optional(&site) {
            return context.refuse("This is needed, so it can only be changed.");
        }
        self.draft.remove(&site);
        self.draft.commit(&site);
        context.notice = Some(format!(
            "Deleted. {} brings it back.",
            context.settings.keymap.label(super::UNDO)
        ));
    }

    /// Moves an entry of a list one place up or down.
    pub(super) fn shift(&mut self, is_down: bool, context: &mut Context) {
        let moved = self.selected_part().and_then(|site| {
            let (list, nth) =
                site.parent().filter(|(list, _)| self.draft.value(list).is_array())?;
            let to = list.child(nth.parse::<usize>().ok()?.checked_add_signed(if is_down {
                1
            } else {
                -1
            })?);
            self.draft.get(&to).map(|_| (site, to))
        });
        let Some((from, to)) = moved else {
            return context.refuse("It can go no further that way.");
        };
        self.draft.swap_with_next(if is_down { &from } else { &to });
        self.draft.commit(&to);
        self.list_lines();
        self.move_to(self.nearest_line(&to));
    }
}
