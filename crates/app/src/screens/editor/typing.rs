//! Typing a text or a number, which goes into the draft with every key.

use serde_json::{Value, json};

use super::Editor;
use super::chooser::Chooser;
use super::controls::BLANK;
use super::pages::Page;
use crate::context::Context;
use crate::editing::{Draft, Shape, ShapeId, Site};
use crate::input::{BACK, CONFIRM, DOWN, Intent, UP};
use crate::ui::Field;

/// A record without an id gets one made from the first of these that it has.
const NAMING: [&str; 4] = ["name", "title", "topic", "text"];

pub struct Typist {
    site: Site,
    shape: ShapeId,
    pub label: String,
    pub field: Field,
    pub has_blanks: bool,
    /// What was there before.
    before: Value,
    /// The id that is being made from this text, and those that it must differ from.
    naming: Option<(Site, Vec<String>)>,
}

impl Typist {
    /// The value that the text stands for; `None` for none; or why it will not do.
    fn value(&self, draft: &Draft) -> Result<Option<Value>, String> {
        match (&draft.shapes[self.shape], self.field.text().trim()) {
            (&Shape::Number { least, most }, digits) if !digits.is_empty() => {
                let number =
                    digits.parse().ok().filter(|number: &i64| (least..=most).contains(number));
                number
                    .map(|it| Some(json!(it)))
                    .ok_or(format!("This is a whole number from {least} to {most}."))
            }
            (_, text) => Ok(Some(json!(text)).filter(|_| !text.is_empty())),
        }
    }

    /// How much of its room the text takes, or what is wrong with it.
    pub fn remark(&self, draft: &Draft) -> Result<String, String> {
        self.value(draft)?;
        let width = usize::from(crate::ui::text::width(self.field.text()));
        match draft.shapes[self.shape] {
            Shape::Text { columns: Some(room), .. } if width > room => {
                Err(format!("{width} of {room}"))
            }
            Shape::Text { columns: Some(room), .. } => Ok(format!("{width} of {room}")),
            _ => Ok(String::new()),
        }
    }
}

impl Editor {
    pub(super) fn start_typing(&mut self, site: &Site, shape: ShapeId, label: &str) {
        let (draft, before) = (&self.draft, self.draft.value(site).clone());
        let naming = site.parent().and_then(|(record, key)| {
            let (kind, id) = draft.identity(draft.shape_at(&record)?)?;
            let is_name =
                NAMING.iter().find(|it| draft.value(&record).get(it).is_some()) == Some(&&*key);
            let kind = if ["item", "testimony"].contains(&kind) { "clue" } else { kind };
            let bare = |id: String| id.rsplit('.').next().unwrap_or_default().to_owned();
            let taken = || draft.definitions(kind).into_iter().map(|it| bare(it.id)).collect();
            (is_name && key != id && draft.value(&record)[id] == "")
                .then(|| (record.child(id), taken()))
        });
        let field = match &before {
            Value::String(text) => Field::holding(text),
            Value::Number(number) => Field::suggesting(&number.to_string()),
            _ => Field::holding(""),
        };
        let has_blanks = matches!(draft.shapes[shape], Shape::Text { has_blanks: true, .. });
        self.typist = Some(Typist {
            site: site.clone(),
            shape,
            label: label.into(),
            field,
            has_blanks,
            before,
            naming,
        });
    }

    pub(super) fn react_to_typing(&mut self, intent: &Intent, context: &mut Context) {
        let Some(typist) = &mut self.typist else { return };
        match intent {
            Intent::Act(BACK) => {
                self.draft.cancel();
                self.typist = None;
            }
            Intent::Act(BLANK) => self.chooser = Some(Chooser::for_blank(&self.draft)),
            Intent::Act(CONFIRM | UP | DOWN) | Intent::Click(_) => {
                if let Err(reason) = typist.value(&self.draft) {
                    return context.refuse(reason);
                }
                self.finish_typing(context);
                self.list_lines();
                self.move_to(match intent {
                    Intent::Act(CONFIRM) => self.cursor() + 1,
                    _ => super::list::steer(self.cursor(), self.lines.len(), intent).0,
                });
                if *intent == Intent::Act(CONFIRM) && self.is_on_a_bare_step() {
                    self.chooser = Some(Chooser::of_deeds(&self.lines));
                }
            }
            _ => self.type_in(intent),
        }
    }

    fn is_on_a_bare_step(&self) -> bool {
        let Page::Form(site) = self.page() else { return false };
        let fields = self.draft.value(site).as_object();
        site.pointer.contains("/steps/") && fields.is_some_and(|it| it.keys().eq(["summary"]))
    }

    pub(super) fn type_in(&mut self, intent: &Intent) {
        let Some(typist) = &mut self.typist else { return };
        let before = typist.field.text().to_owned();
        typist.field.react(intent);
        let is_text = matches!(self.draft.shapes[typist.shape], Shape::Text { .. });
        let value = typist.value(&self.draft).ok().and_then(|it| it.or(is_text.then(|| json!(""))));
        if let Some(value) = value.filter(|_| typist.field.text() != before) {
            self.draft.put(&typist.site, value);
            if let Some((id, taken)) = &typist.naming {
                self.draft.put(id, Draft::free_id(typist.field.text(), taken).into());
            }
        }
    }

    /// Makes what was typed one step, with all that follows from it.
    pub(super) fn finish_typing(&mut self, context: &mut Context) {
        let Some(typist) = self.typist.take() else { return };
        let (site, is_untouched) = (&typist.site, *self.draft.value(&typist.site) == typist.before);
        match (typist.value(&self.draft), self.draft.shapes[typist.shape].clone()) {
            (Ok(None), _) if typist.before.is_null() => self.draft.cancel(),
            (Ok(None), _) if self.draft.is_optional(site) && typist.before != "" => {
                self.draft.remove(site)
            }
            _ if is_untouched => self.draft.cancel(),
            (Ok(Some(Value::String(new))), Shape::Text { defines: Some(kind), .. }) => {
                self.follow_rename(
                    site,
                    &kind,
                    typist.before.as_str().unwrap_or_default(),
                    &new,
                    context,
                );
            }
            (Ok(Some(Value::String(sentence))), _) if typist.has_blanks => {
                self.add_words(&sentence, context)
            }
            _ => {}
        }
        self.draft.commit(site);
    }

    fn follow_rename(
        &mut self,
        site: &Site,
        kind: &str,
        old: &str,
        new: &str,
        context: &mut Context,
    ) {
        let dialogue = site.lineage().nth(3).filter(|_| kind == "option");
        let owner =
            dialogue.and_then(|it| Some(format!("{}.", self.draft.value(&it)["id"].as_str()?)));
        let [old, new] =
            [old, new].map(|id| format!("{}{id}", owner.as_deref().unwrap_or_default()));
        // Where either id is shared, there is no telling which of the two a name meant.
        let sharers =
            self.draft.definitions(kind).iter().filter(|it| it.id == old || it.id == new).count();
        let count = if sharers == 1 && !old.is_empty() {
            self.draft.follow_rename(kind, &old, &new)
        } else {
            0
        };
        if count > 0 {
            context.notice =
                Some(format!("Renamed here, and in {count} more. Older saves know it as {old:?}."));
        }
    }

    /// Defines the words that a deduction's blanks ask for and the world lacks.
    fn add_words(&mut self, sentence: &str, context: &mut Context) {
        let mut known: Vec<_> =
            self.draft.definitions("word").into_iter().map(|it| it.id).collect();
        let (list, mut kinds) = (self.draft.site("casebook.json", "/words"), Vec::new());
        for word in Draft::words_in(sentence) {
            if !known.iter().any(|it| it == word) {
                let end = self.draft.end_of(&list);
                self.draft.put(&end, json!({"text": word, "kind": "answer"}));
                known.push(word.into());
                kinds.push(end.child("kind"));
            }
        }
        if !kinds.is_empty() {
            let added = known[known.len() - kinds.len()..].join(", ");
            context.notice =
                Some(format!("Added under Words: {added}. Add wrong ones of the same kind there."));
            self.chooser = Chooser::for_kinds(kinds, &self.draft);
        }
    }
}
