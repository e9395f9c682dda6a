//! Draws the editor: a list, a preview beside it, the text being typed, and the verdict.

use vindication_core::world::{Problem, Severity};

use super::chooser::Chooser;
use super::controls::PROBLEM;
use super::pages::{Line, Page};
use super::preview::Preview;
use super::typing::Typist;
use super::{Editor, list};
use crate::ui::{Cut, Ink, Painter, Rect, chrome, text};

/// The columns of a form's labels.
const LABELS: u16 = 14;

fn sign_of(problem: &Problem) -> (&'static str, Ink) {
    if problem.severity == Severity::Error { ("✗", Ink::Bad) } else { ("!", Ink::Accent) }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// A label, and at the right as much of a remark as leaves it room.
fn draw_pair(painter: &mut Painter, row: Rect, (label, ink): (&str, Ink), remark: &str) {
    let room = row.width.saturating_sub(text::width(label) + 2);
    painter.text(row, label, ink);
    if room >= text::width(remark).min(8) {
        painter.text(row.cut_right(text::width(remark).min(room)).1, remark, Ink::Dim);
    }
}

impl Editor {
    pub(super) fn draw_all(&self, painter: &mut Painter, area: Rect) {
        let trail: Vec<_> = self.trail.iter().map(|(page, _)| self.title_of(page)).collect();
        let state = match (&self.disk.fault, &self.typist) {
            (Some(_), _) => "NOT SAVED",
            (_, Some(_)) => "",
            _ => "saved",
        };
        let page = chrome::heading(painter, area, &trail.join(" › "), state);
        // At the top, since notices cover the bottom.
        let (verdict, page) = page.cut_top(2);
        let (page, entry) = page.cut_bottom(
            self.typist.as_ref().map_or(0, |it| it.field.rows(page.width - 4).clamp(1, 6) + 2),
        );
        let (main, side) = page.cut_right((page.width * 2 / 5).min(66));
        match &self.chooser {
            Some(chooser) => self.draw_chooser(chooser, painter, main, side),
            None => {
                painter.panel(main, trail.last().map_or("", |title| title), self.typist.is_none());
                let lanes = self
                    .lines
                    .iter()
                    .take(500)
                    .map(|line| text::width(&line.label))
                    .max()
                    .unwrap_or(0);
                let draw = |painter: &mut Painter, row, nth: usize| {
                    self.draw_line(&self.lines[nth], lanes, painter, row)
                };
                list::draw(painter, main, (self.cursor(), self.lines.len()), &draw);
                self.draw_side(painter, side);
            }
        }
        if let Some(typist) = &self.typist {
            self.draw_typing(typist, painter, entry);
        }
        self.draw_verdict(painter, verdict.inset(1, 0));
    }

    fn problem_of(&self, line: &Line) -> Option<&Problem> {
        self.verdict.problem_in(line.site.as_ref()?).map(|(_, problem)| problem)
    }

    /// `lanes` is the width of the graph's lines.
    fn draw_line(&self, line: &Line, lanes: u16, painter: &mut Painter, row: Rect) {
        let (sign, ink) = self.problem_of(line).map_or((" ", Ink::Text), sign_of);
        let row = painter.text(row, sign, ink.bold());
        let (labels, ink) = match self.page() {
            Page::Form(_) if line.row().is_some() => (LABELS, Ink::Cool),
            Page::Graph if !line.value.is_empty() => (lanes, Ink::Accent),
            _ => return draw_pair(painter, row, (&line.label, line.ink), &line.value),
        };
        let (label, value) =
            row.cut_left(labels.max(text::width(&line.label) + 1).min(row.width * 2 / 3));
        painter.text(label, &line.label, ink);
        painter.text(value, &line.value, line.ink);
    }

    fn draw_preview(
        &self,
        preview: &Preview,
        title: &str,
        painter: &mut Painter,
        area: Rect,
    ) -> Rect {
        painter.panel(area, title, false);
        let gallery = self.disk.shelf.gallery.clone().within(self.draft.root_id());
        preview.draw_picture(&gallery, painter, area.inset(1, 1)).inset(1, 0)
    }

    fn draw_side(&self, painter: &mut Painter, area: Rect) {
        let mut rest = self.draw_preview(&self.preview, "", painter, area);
        let Some(line) = self.line() else { return };
        // A text that is too long for its row is read here.
        let is_cut = line.row().is_some() && text::width(&line.value) + LABELS + 5 > area.x;
        let whole = if is_cut && self.typist.is_none() { &*line.value } else { "" };
        let problem =
            self.problem_of(line).map_or(("", Ink::Text), |it| (&it.message, sign_of(it).1));
        for (words, ink) in
            [problem, (whole, Ink::Text), (&line.help, Ink::Dim), (&self.preview.words, Ink::Text)]
        {
            if !words.is_empty() {
                rest = painter.wrapped(rest, words, ink).cut_top(1).1;
            }
        }
    }

    fn draw_chooser(&self, chooser: &Chooser, painter: &mut Painter, main: Rect, side: Rect) {
        let (filter, pane) = main.cut_top(3);
        let inside = painter.panel(filter, &format!("{} · type to find", chooser.title), true);
        chooser.filter.draw(painter, inside);
        let inside = painter.panel(pane, "", true);
        if chooser.count() == 0 {
            painter.text(inside, "There is none.", Ink::Dim);
        }
        list::draw(painter, pane, (chooser.cursor, chooser.count()), &|painter, row, nth| {
            let typed = format!("{:?}", chooser.filter.text().trim());
            match chooser.choice(nth) {
                Some(choice) => draw_pair(
                    painter,
                    row.cut_left(1).1,
                    (&choice.label, Ink::Text),
                    &choice.remark,
                ),
                None => draw_pair(
                    painter,
                    row.cut_left(1).1,
                    (&typed, Ink::Cool),
                    chooser.typed_as.unwrap_or_default(),
                ),
            }
        });
        let choice = chooser.choice(chooser.cursor);
        let preview = choice.map(|it| it.preview.clone()).unwrap_or_default();
        let rest = self.draw_preview(&preview, choice.map_or("", |it| &it.label), painter, side);
        painter.wrapped(rest, &preview.words, Ink::Text);
    }

    fn draw_typing(&self, typist: &Typist, painter: &mut Painter, area: Rect) {
        let title = Some(&*typist.label).filter(|it| !it.is_empty()).unwrap_or("Text");
        let inside = painter.panel(area, title, self.chooser.is_none());
        typist.field.draw_wrapped(painter, inside);
        let (remark, ink) =
            typist.remark(&self.draft).map_or_else(|it| (it, Ink::Bad), |it| (it, Ink::Dim));
        if !remark.is_empty() {
            painter.right(area.cut_bottom(1).1.inset(2, 0), &format!(" {remark} "), ink);
        }
    }

    fn draw_verdict(&self, painter: &mut Painter, area: Rect) {
        let Some(report) = &self.verdict.report else {
            painter.text(area, "Checking…", Ink::Dim);
            return;
        };
        let errors = report.problems.iter().filter(|it| it.severity == Severity::Error).count();
        let mut rest = match errors {
            0 => painter.text(
                area,
                "✓ Sound: no dead end, and nothing out of reach.",
                Ink::Good.bold(),
            ),
            _ => painter.text(area, &format!("✗ {}.", counted(errors, "error")), Ink::Bad.bold()),
        };
        if report.problems.len() > errors {
            rest = painter.text(
                rest,
                &format!(" {}.", counted(report.problems.len() - errors, "warning")),
                Ink::Accent,
            );
        }
        if self.verdict.is_awaited() {
            painter.right(rest, "checking…", Ink::Dim);
        }
        let page =
            if let Page::Form(site) = self.page() { self.verdict.problem_in(site) } else { None };
        let near =
            self.line().and_then(|line| self.problem_of(line)).or(page.map(|(_, problem)| problem));
        if let Some(problem) = near.or(report.problems.first()) {
            painter.text(area.row(1), &problem.message, sign_of(problem).1);
            painter.button(area, PROBLEM);
        }
    }
}
