//! The page before a game: why it is played, how, and on what terms.

use vindication_core::games::{GameKind, Pace};

use crate::canvases::invaders::steering_line;
use crate::input::{Control, Guide};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, chrome, text};

/// The pane of the lines beside the menu, whose index is the line.
pub const ASIDE: &str = "aside";

pub struct Briefing<'a, T> {
    pub game: GameKind,
    pub title: &'a str,
    pub remark: &'a str,
    /// The story's words, if it is played in one.
    pub story: String,
    /// How to play, in three lines.
    pub how: &'a [String],
    pub rows: &'a [Row<T>],
    pub cursor: Cursor,
    /// The title and the lines of the pane beside the menu.
    pub aside: (&'a str, Vec<(String, Ink)>),
}

impl<T> Briefing<'_, T> {
    /// `has_dials` says whether any row has a value to change.
    pub fn guide(game: GameKind, has_dials: bool) -> Guide {
        let entry = game.entry();
        let about = entry.briefing.iter().map(String::as_str).collect();
        Guide {
            about,
            ..Guide::new(&entry.title, "", if has_dials { Control::DIALS } else { Control::MENU })
        }
    }

    fn tell(&self, painter: &mut Painter, area: Rect) {
        painter.state(&self.story);
        match self.game.pace() {
            Pace::RealTime => painter.state(
                "This game needs sight and quick hands. In the story a friend can play it for you.",
            ),
            _ => painter.once(&self.how.join(" ")),
        }
        for (line, _) in &self.aside.1 {
            painter.answer("look", &format!("{}: {line}", self.aside.0));
        }
        painter.menu(area, self.rows, self.cursor);
    }

    /// `picture` fills whatever room the words leave.
    pub fn draw(
        &self,
        painter: &mut Painter,
        area: Rect,
        picture: impl FnOnce(&mut Painter, Rect),
    ) {
        let (page, note) = chrome::heading(painter, area, self.title, self.remark).cut_bottom(1);
        if painter.is_plain() {
            return self.tell(painter, area);
        }
        let width = page.width.min(120);
        let aside_width = width / 2 - 4;
        let aside: u16 = self.aside.1.iter().map(|(line, _)| text::height(line, aside_width)).sum();
        let most_rows = if self.story.is_empty() { 9 } else { 7 };
        let (page, lower) =
            page.cut_bottom(aside.min(7).max((self.rows.len() as u16).min(most_rows)) + 2);
        let mut lines = self.how.to_vec();
        // How the cannon is steered depends on the terminal, so no briefing can say.
        if self.game == GameKind::Invaders && !lines.is_empty() {
            lines.push(steering_line(painter));
        }
        let (page, how) =
            page.cut_bottom(if lines.is_empty() { 0 } else { lines.len() as u16 + 2 });
        let (art, story) = page.cut_bottom(text::height(&self.story, width - 4).min(page.height));
        picture(painter, art);
        painter.wrapped(story.middle(width - 4, u16::MAX), &self.story, Ink::Text);

        let title = format!("{}: how to play", self.game.entry().title);
        let how = painter.panel(how.middle(width, u16::MAX), &title, false);
        for (y, line) in (0..).zip(&lines) {
            painter.text(how.row(y), line, Ink::Cool);
        }
        let (menu, aside) = lower.middle(width, u16::MAX).cut_left(width / 2);
        let menu = painter.panel(menu, "", true);
        painter.menu(menu, self.rows, self.cursor);
        let mut rest = painter.panel(aside, self.aside.0, false);
        for (nth, (line, ink)) in self.aside.1.iter().enumerate() {
            painter.spot(rest.row(0), ASIDE, nth);
            rest = painter.wrapped(rest, line, *ink);
        }
        if let Some(row) = self.cursor.selected(self.rows) {
            painter.text(note.middle(width - 2, 1), &row.note, Ink::Dim);
        }
    }
}
