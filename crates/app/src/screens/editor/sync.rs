//! Keeps the draft, the disk and the checker's verdict in step.

use std::collections::BTreeSet;
use std::sync::Arc;

use vindication_core::check::{Checker, Report};
use vindication_core::world::{Problem, Source, World};

use super::Editor;
use super::pages::Page;
use crate::context::Context;
use crate::editing::{Draft, Site};
use crate::host::workshop::{Shelf, Stamps, WorkshopRequest, WorldFolder};
use crate::host::{Answer, Effect, Reply, Request, Ticket};
use crate::screens::Nav;
use crate::ui::Millis;

/// How often the folder is looked at for changes made outside.
const LOOK_EVERY: Millis = 700;

/// What a look at the folder has found to be new.
struct News {
    stamps: Stamps,
    source: Option<Source>,
    shelf: Option<Arc<Shelf>>,
}

pub struct Disk {
    pub folder: Arc<dyn WorldFolder>,
    pub shelf: Arc<Shelf>,
    stamps: Stamps,
    look: Option<Ticket<News>>,
    looked: Millis,
    /// Why the last save failed, if it did.
    pub fault: Option<String>,
}

impl Disk {
    pub fn new(
        folder: Arc<dyn WorldFolder>,
        shelf: Arc<Shelf>,
        stamps: Stamps,
        now: Millis,
    ) -> Self {
        Self { folder, shelf, stamps, look: None, looked: now, fault: None }
    }

    pub fn next_look(&self) -> Option<Millis> {
        self.look.is_none().then_some(self.looked + LOOK_EVERY)
    }

    pub fn look_if_due(&mut self, context: &mut Context) {
        if self.next_look().is_some_and(|due| due <= context.now) {
            let (folder, known) = (Arc::clone(&self.folder), self.stamps);
            self.looked = context.now;
            self.look = Some(context.compute(move || {
                let stamps = folder.stamps();
                let source = (stamps.texts != known.texts).then(|| folder.source());
                News {
                    stamps,
                    source,
                    shelf: (stamps.media != known.media).then(|| Shelf::of(&*folder)),
                }
            }));
        }
    }
}

#[derive(Default)]
pub struct Verdict {
    checker: Arc<Checker>,
    /// The latest, which may be of an earlier version of the draft.
    pub report: Option<Report>,
    /// Where each of its problems is, in its order and in order of their sites.
    sites: Vec<Site>,
    sorted: BTreeSet<(Site, usize)>,
    /// The version that was last given to the checker, and its answer if that is awaited.
    version: Option<u64>,
    job: Option<Ticket<Report>>,
    /// The problem that was last jumped to.
    visited: Option<Site>,
}

impl Verdict {
    /// One check runs at a time, and the next takes in all the changes made meanwhile.
    pub fn keep_up(&mut self, draft: &Draft, disk: &Disk, context: &mut Context) {
        if self.job.is_none() && self.version != Some(draft.version()) {
            let (checker, source) = (Arc::clone(&self.checker), draft.source());
            let (folder, shelf) = (Arc::clone(&disk.folder), Arc::clone(&disk.shelf));
            let check =
                move || checker.check(&source, &|kind, name| shelf.judge(kind, name, &*folder));
            (self.job, self.version) = (Some(context.compute(check)), Some(draft.version()));
        }
    }

    pub fn is_awaited(&self) -> bool {
        self.job.is_some()
    }

    pub fn sound_world(&self, draft: &Draft) -> Option<Arc<World>> {
        let is_fresh = self.job.is_none() && self.version == Some(draft.version());
        self.report.as_ref().filter(|report| report.ok && is_fresh)?.world().cloned()
    }

    pub fn problems(&self) -> impl Iterator<Item = (&Site, &Problem)> {
        self.sites.iter().zip(self.report.iter().flat_map(|report| &report.problems))
    }

    /// The first problem at or within a site.
    pub fn problem_in(&self, site: &Site) -> Option<(&Site, &Problem)> {
        let (found, nth) =
            self.sorted.range((site.clone(), 0)..).next().filter(|it| site.holds(&it.0))?;
        Some((found, self.report.as_ref()?.problems.get(*nth)?))
    }

    /// The one after that which was last jumped to or, if that is mended, the first.
    pub fn next_problem(&mut self) -> Option<Site> {
        let last = self.sites.iter().rposition(|site| Some(site) == self.visited.as_ref());
        self.visited = last.and_then(|nth| self.sites.get(nth + 1)).or(self.sites.first()).cloned();
        self.visited.clone()
    }
}

impl Editor {
    pub(super) fn hear_from_jobs(&mut self, answer: &mut Answer, context: &mut Context) {
        if let Some(report) = answer.take(&mut self.verdict.job) {
            let verdict = &mut self.verdict;
            verdict.sites =
                report.problems.iter().map(|it| self.draft.site(&it.file, &it.pointer)).collect();
            verdict.sorted = verdict.sites.iter().cloned().zip(0..).collect();
            verdict.report = Some(report);
            match self.page() {
                Page::Home | Page::Problems | Page::Graph => self.refresh_page(context),
                _ => self.verdict.keep_up(&self.draft, &self.disk, context),
            }
        }
        // While a value is being typed or chosen, its file stays as it is. The next look finds the same.
        let is_free = self.typist.is_none() && self.chooser.is_none();
        let Some(News { stamps, source, shelf }) =
            answer.take(&mut self.disk.look).filter(|_| is_free)
        else {
            return;
        };
        if let Some(shelf) = shelf {
            (self.disk.shelf, self.verdict.version) = (shelf, None);
        }
        if let Some(source) = source {
            self.take_in(source, context);
        }
        if std::mem::replace(&mut self.disk.stamps, stamps) != stamps {
            self.refresh_page(context);
        }
    }

    fn take_in(&mut self, source: Source, context: &mut Context) {
        let undo = context.settings.keymap.label(super::UNDO);
        for (name, had_changes) in self.draft.take_in(source) {
            match had_changes {
                true => context.alert("Changed outside", format!(
                    "{name} was changed in another program, so your last change to it was not written, \
                     and the other version is shown. {undo} puts yours back in its place."
                )),
                false => context.notice = Some(format!("{name} was changed outside, and has been read again.")),
            }
        }
    }

    pub(super) fn save(&mut self) -> Nav {
        if self.draft.is_saved() {
            return Nav::Stay;
        }
        // What a look that is under way has read may be older than this.
        self.disk.look = None;
        let (folder, changes) = (Arc::clone(&self.disk.folder), self.draft.unsaved());
        Nav::fetch(
            |reply| Request::Workshop(WorkshopRequest::Save(folder, changes, reply)),
            |editor: &mut Editor, (source, stamps, fault), context| {
                let version = editor.draft.version();
                editor.take_in(source, context);
                editor.disk.stamps.texts = stamps.texts;
                if let Some(fault) = fault.as_ref().filter(|_| editor.disk.fault.is_none()) {
                    context.alert(
                        "Not saved",
                        format!(
                            "{fault} Your changes are kept here, and each next one tries again."
                        ),
                    );
                }
                editor.disk.fault = fault;
                if version != editor.draft.version() {
                    editor.refresh_page(context);
                }
                Nav::Stay
            },
        )
    }

    /// For the end, when nothing can wait for an answer. What is being typed is saved too.
    pub(super) fn save_at_once(&mut self, context: &mut Context) {
        self.finish_typing(context);
        if !self.draft.is_saved() {
            let save = WorkshopRequest::Save(
                Arc::clone(&self.disk.folder),
                self.draft.unsaved(),
                Reply::new(),
            );
            context.effects.push(Effect::Ask(Request::Workshop(save)));
        }
    }
}
