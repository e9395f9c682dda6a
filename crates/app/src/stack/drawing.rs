//! Draws the screen in front with what lies over it: whole, or only where its cursor has moved.

use super::Stack;
use crate::host::Clock;
use crate::screens::crowd::draft;
use crate::ui::{Cut, Drawn, FRAME, Ink, Painter, Pictures, Rect, Sheet, Transcript, chrome};

/// The plain mode lays the screens out in a window that is tall enough for all that they say.
const PLAIN_WINDOW: Rect = Rect::new(0, 0, 100, 90);

impl Stack {
    /// Draws a whole frame, and keeps its click targets.
    pub fn draw(&mut self, sheet: &mut Sheet, pictures: &mut Pictures) {
        (self.drawn, self.stale) = (self.draw_whole(sheet, pictures), false);
    }

    fn draw_whole(&self, sheet: &mut Sheet, pictures: &mut Pictures) -> Drawn {
        sheet.reuse(self.area);
        pictures.drawing(|rendered| {
            let mut painter = self.painter(sheet);
            painter.pictures = rendered;
            self.paint(&mut painter);
            painter.finish()
        })
    }

    fn painter<'a>(&'a self, sheet: &'a mut Sheet) -> Painter<'a> {
        let context = &self.context;
        let mut painter = Painter::new(sheet, context.look(), &context.settings, context.now);
        (painter.key_releases, painter.earlier) = (context.key_releases, Some(&self.drawn.notes));
        painter
    }

    /// Whether the last frame is still true at this time, as far as time alone goes.
    pub fn holds_still_until(&self, clock: Clock) -> bool {
        let due = self.screens.last().and_then(|screen| screen.deadline());
        clock.today == self.context.today
            && due.is_none_or(|due| due > clock.millis)
            && self.drawn.wake.is_none_or(|wake| wake > clock.millis + FRAME)
    }

    /// Whether the first screen waits for the host.
    fn is_opening(&self) -> bool {
        self.is_starting && self.waiting.is_some()
    }

    /// Whether nothing lies over the screen in front.
    pub(super) fn is_bare(&self) -> bool {
        let has_message = self.context.notice.is_some() || self.banner.is_some() || self.is_unsaved;
        !(has_message || self.is_covered() || self.draft().is_some() || self.waiting.is_some())
    }

    /// Brings the last frame up to date, after nothing but its cursor has moved on `from`.
    /// Returns whether that could be done. The click targets stay stale.
    pub fn retouch(&mut self, from: usize, sheet: &mut Sheet, pictures: &mut Pictures) -> bool {
        let Some(screen) = self.screens.last() else { return false };
        let mut painter = self.painter(sheet);
        painter.pictures = pictures.shown();
        let is_done = screen.retouch(from, &mut painter, &self.context).is_some();
        let (drawn, wanted) = painter.finish();
        if !is_done || wanted.iter().any(|(_, lacking)| lacking.is_some()) {
            return false;
        }
        // So every test of a screen also tests its retouching.
        if cfg!(debug_assertions) {
            let mut whole = Sheet::default();
            let cursor = self.draw_whole(&mut whole, pictures).cursor;
            assert_eq!(sheet.first_difference(&whole), None, "a retouch left this cell wrong");
            assert_eq!(drawn.cursor, cursor, "a retouch left the cursor wrong");
        }
        self.drawn.cursor = drawn.cursor;
        self.drawn.notes.take_over(drawn.notes);
        true
    }

    /// The screens as words, from the front one back.
    pub fn transcripts(&self, question: &str) -> impl Iterator<Item = (Transcript, Drawn)> {
        let context = &self.context;
        self.screens.iter().rev().map(move |screen| {
            let (mut sheet, mut transcript) =
                (Sheet::without_cells(PLAIN_WINDOW), Transcript::asking(question));
            let mut painter =
                Painter::new(&mut sheet, context.look(), &context.settings, context.now);
            painter.transcript = Some(&mut transcript);
            screen.draw(&mut painter, PLAIN_WINDOW, context);
            if let Some(typed) = self.draft() {
                painter.cover();
                draft::draw(typed, &mut painter, PLAIN_WINDOW.row(0));
            }
            let drawn = painter.finish().0;
            (transcript, drawn)
        })
    }

    fn paint(&self, painter: &mut Painter) {
        painter.fill(self.area, Ink::Back);
        if self.is_too_small() {
            return chrome::too_small(painter, self.area);
        }
        let Some(screen) = self.screens.last().filter(|_| !self.is_opening()) else {
            return chrome::opening(painter, self.area, &self.context.cover.title);
        };
        let (body, footer) = self.area.cut_bottom(1);
        screen.draw(painter, body, &self.context);
        // Notices make way for the line that is being typed.
        let (above, line) = body.cut_bottom(self.draft().is_some().into());
        if let Some(typed) = self.draft() {
            draft::draw(typed, painter, line);
        }
        if self.waiting.is_some() {
            chrome::notice(painter, above, "One moment…", Ink::Accent);
        } else if let Some(text) = &self.context.notice {
            chrome::notice(painter, above, text, Ink::Accent);
        } else if let Some(banner) = self.banner.as_ref().filter(|_| !self.is_banner_held()) {
            chrome::notice(painter, above, &banner.text, banner.ink);
            painter.wake_at(banner.until);
        }
        if self.is_unsaved {
            painter.centred(body, " Warning: not saved ", Ink::Back.on(Ink::Bad).bold());
        }
        if self.helping {
            let guide = self.draft().map_or_else(|| screen.guide(), |_| draft::guide());
            chrome::help(painter, body, &guide, self.context.can_suspend);
        } else if let Some(alert) = self.context.alerts.front() {
            chrome::alert(painter, body, alert.title, &alert.text);
        }
        let guide = self.guide();
        chrome::footer(painter, footer, &guide);
        painter.note(guide);
    }
}
