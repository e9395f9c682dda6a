//! The editor: a world's files as lists and forms, with the checker's verdict above them.

mod chooser;
mod controls;
mod draw;
mod edits;
mod list;
mod pages;
mod preview;
mod sections;
mod sync;
mod typing;

use std::sync::Arc;

use chooser::Chooser;
use controls::*;
use pages::{Act, Line, Page};
use preview::Preview;
use sync::{Disk, Verdict};
use typing::Typist;
use vindication_core::world::World;

use super::picker::Picker;
use super::{Nav, Screen, adventure};
use crate::context::Context;
use crate::editing::{Draft, Site};
use crate::host::workshop::{WorkshopRequest, WorldFolder};
use crate::host::{Answer, Request};
use crate::input::{BACK, CONFIRM, Guide, Intent, LEFT, RIGHT, Typing};
use crate::ui::{Millis, Painter, Rect};
use crate::worlds::LoadedWorld;

const ABOUT: &str = "Each change is checked as you make it, and written to the world's files when you \
    finish it. Play starts at the quest, place, person, conversation or puzzle that you are on, and F5 \
    comes back. Changes made in another program are noticed.";

pub struct Editor {
    draft: Draft,
    disk: Disk,
    verdict: Verdict,
    /// The pages that lead to the one on show, which is last, each with its cursor.
    trail: Vec<(Page, usize)>,
    /// Those of the page on show.
    lines: Vec<Line>,
    preview: Preview,
    typist: Option<Typist>,
    /// Lies over the page, and over any typing.
    chooser: Option<Chooser>,
}

pub fn open(folder: Arc<dyn WorldFolder>) -> Nav {
    let asked = Arc::clone(&folder);
    Nav::ask(
        |reply| Request::Workshop(WorkshopRequest::Open(asked, reply)),
        |(source, shelf, stamps), context| {
            let mut editor = Editor {
                draft: Draft::new(source),
                disk: Disk::new(folder, shelf, stamps, context.now),
                verdict: Verdict::default(),
                trail: vec![(Page::Home, 0)],
                lines: Vec::new(),
                preview: Preview::default(),
                typist: None,
                chooser: None,
            };
            editor.refresh_page(context);
            Ok(Nav::open(editor))
        },
    )
}

impl Editor {
    fn page(&self) -> &Page {
        self.trail.last().map_or(&Page::Home, |(page, _)| page)
    }

    fn cursor(&self) -> usize {
        self.trail.last().map_or(0, |(_, cursor)| *cursor)
    }

    fn move_to(&mut self, line: usize) {
        if let Some((_, cursor)) = self.trail.last_mut() {
            *cursor = line.min(self.lines.len().saturating_sub(1));
        }
    }

    fn line(&self) -> Option<&Line> {
        self.lines.get(self.cursor())
    }

    fn go_to(&mut self, page: Page) {
        self.trail.push((page, 0));
        self.list_lines();
    }

    /// Lists the page afresh, or the one before it if what it showed is gone.
    fn list_lines(&mut self) {
        let is_gone =
            |draft: &Draft, site: &Site| !site.pointer.is_empty() && draft.get(site).is_none();
        while self
            .trail
            .pop_if(|(page, _)| matches!(page, Page::Form(site) if is_gone(&self.draft, site)))
            .is_some()
        {}
        self.lines = self.lines_of(self.page());
        self.move_to(self.cursor());
    }

    /// Brings the page, its preview and the verdict up to date with the draft.
    fn refresh_page(&mut self, context: &mut Context) {
        self.list_lines();
        self.preview = self.preview();
        self.verdict.keep_up(&self.draft, &self.disk, context);
    }

    fn browse(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        let (cursor, is_picked) = list::steer(self.cursor(), self.lines.len(), intent);
        self.move_to(cursor);
        match *intent {
            _ if is_picked => self.activate(context),
            Intent::Act(BACK | LEFT) if self.trail.len() > 1 => {
                self.trail.pop();
                self.list_lines();
            }
            Intent::Act(BACK) => return self.leave(),
            Intent::Act(RIGHT) => self.look_into(context),
            Intent::Act(NEW) => self.add_here(context),
            Intent::Act(DELETE) => self.delete(context),
            Intent::Act(way @ (EARLIER | LATER)) => self.shift(way == LATER, context),
            Intent::Act(way @ (UNDO | REDO)) => {
                match if way == UNDO { self.draft.undo() } else { self.draft.redo() } {
                    Some(site) => self.reveal(&site),
                    None => context.refuse(if way == UNDO {
                        "There is nothing to undo."
                    } else {
                        "There is nothing to redo."
                    }),
                }
            }
            Intent::Act(PROBLEM) => match self.verdict.next_problem() {
                Some(site) => self.reveal(&site),
                None => context.notice = Some("The checker has found nothing wrong.".into()),
            },
            Intent::Act(GRAPH) if *self.page() != Page::Graph => self.show_graph(),
            Intent::Act(FIND) => self.chooser = Some(Chooser::of_lines(&self.lines)),
            Intent::Act(PLAY) => return self.play(context),
            _ => {}
        }
        Nav::Stay
    }

    fn leave(&self) -> Nav {
        let question = match self.draft.is_saved() {
            true => "Leave the editor? Every change is saved.",
            false => "Leave the editor? The last changes could not be saved, and will be lost.",
        };
        Nav::open(Picker::confirm(question, "Leave", |context| {
            context.quit();
            Nav::Stay
        }))
    }

    fn activate(&mut self, context: &mut Context) {
        match self.line().map(|line| line.act.clone()) {
            Some(Act::Open(page)) => self.go_to(page),
            Some(Act::Reveal(site)) => self.reveal(&site),
            Some(Act::Edit(row)) => self.edit(&row, context),
            Some(Act::Create(section, template)) => self.create(section, template, context),
            Some(Act::Replace(section)) => {
                self.chooser = Some(Chooser::of_inherited(section, &self.draft))
            }
            Some(Act::Tell) | None => {}
        }
    }

    /// The kind and the id of the innermost thing at the cursor that can be played.
    fn subject(&self) -> Option<(&str, &str)> {
        let page = if let Page::Form(site) = self.page() { Some(site) } else { None };
        self.line().and_then(|line| line.site.as_ref()).or(page)?.lineage().find_map(|site| {
            let (kind, field) = self.draft.identity(self.draft.shape_at(&site)?)?;
            let is_playable = ["quest", "place", "character", "dialogue", "puzzle"].contains(&kind);
            Some((kind, self.draft.value(&site)[field].as_str()?)).filter(|_| is_playable)
        })
    }

    fn play(&self, context: &mut Context) -> Nav {
        // A large world may still be with the checker, which takes no less time than loading it.
        let loaded = || World::load(&self.draft.source()).ok().map(Arc::new);
        let Some(world) = self.verdict.sound_world(&self.draft).or_else(loaded) else {
            let key = context.settings.keymap.label(PROBLEM);
            context.refuse(format!(
                "The world cannot be played until its errors are mended. {key} goes to the next."
            ));
            return Nav::Stay;
        };
        let gallery = self.disk.shelf.gallery.clone().within(world.root_id()).described_by(&world);
        let subject = self.subject().unwrap_or_default();
        adventure::playtest(
            LoadedWorld { world, gallery },
            Arc::clone(&self.disk.folder),
            subject,
            context,
        )
        .unwrap_or_else(Nav::Fail)
    }
}

impl Screen for Editor {
    fn guide(&self) -> Guide {
        let typing = |about, controls: &[_]| Guide {
            typing: Typing::Text,
            ..Guide::new("The editor", about, controls)
        };
        match (&self.chooser, &self.typist) {
            (Some(_), _) => typing("Type to narrow the list.", CHOOSING),
            (_, Some(typist)) => {
                let blank = typist.has_blanks.then_some(INSERT_A_BLANK);
                typing("The checker follows as you type.", &[blank.as_slice(), TYPING].concat())
            }
            _ => Guide::new("The editor", ABOUT, BROWSING),
        }
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if intent.is_passive() {
            return Nav::Stay;
        }
        let (version, mut nav) = (self.draft.version(), Nav::Stay);
        let was_typing = self.typist.is_some();
        if self.chooser.is_some() {
            self.react_to_chooser(intent, context);
        } else if was_typing {
            self.react_to_typing(intent, context);
        } else {
            nav = self.browse(intent, context);
        }
        let has_changed = version != self.draft.version();
        match has_changed {
            true => self.refresh_page(context),
            false => self.preview = self.preview(),
        }
        let is_finished =
            self.typist.is_none() && (has_changed || was_typing || *intent == Intent::Act(CONFIRM));
        if is_finished && matches!(nav, Nav::Stay) { self.save() } else { nav }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: &Context) {
        self.draw_all(painter, area);
    }

    fn deadline(&self) -> Option<Millis> {
        self.disk.next_look()
    }

    fn advance(&mut self, context: &mut Context) {
        self.disk.look_if_due(context);
    }

    fn receive(&mut self, answer: &mut Answer, context: &mut Context) {
        self.hear_from_jobs(answer, context);
    }

    fn close(&mut self, context: &mut Context) {
        self.save_at_once(context);
    }
}
