//! The wait for an opponent.

use crate::art::Gallery;
use crate::host::online::Seek;
use crate::input::Intent;
use crate::ui::{Cursor, Cut, Ink, Millis, Painter, Rect, Row, chrome, text};

/// After this long with nobody, the computer is offered.
const COMPUTER_AFTER: Millis = 10_000;

#[derive(Clone, Copy)]
pub enum Instead {
    Leave,
    Computer,
}

pub struct Waiting {
    pub seek: Seek,
    /// `None` until the screen is first shown.
    pub since: Option<Millis>,
    /// Why nobody will come.
    pub refusal: Option<String>,
    cursor: Cursor,
}

impl Waiting {
    pub fn new(seek: Seek) -> Self {
        Self { seek, since: None, refusal: None, cursor: Cursor(0) }
    }

    fn waited(&self, now: Millis) -> Millis {
        now - self.since.unwrap_or(now)
    }

    fn rows(&self, now: Millis) -> Vec<Row<Instead>> {
        let computer = Row::new(Instead::Computer, "Play the computer").value("unrated");
        let is_offered = self.waited(now) >= COMPUTER_AFTER || self.refusal.is_some();
        [Row::new(Instead::Leave, "Stop waiting")]
            .into_iter()
            .chain(is_offered.then_some(computer))
            .collect()
    }

    pub fn react(&mut self, intent: &Intent, now: Millis) -> Option<Instead> {
        self.cursor.react(intent, &self.rows(now)).map(|pick| pick.choice)
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect, has_link: bool) {
        let page = chrome::heading(painter, area, "Forest Wars", "Online");
        Gallery::default().scene(painter, page, Some("game-forest-wars"), "");
        let waited = self.waited(painter.now);
        let title = if painter.is_plain() {
            String::new()
        } else {
            format!("Waiting {}", text::clock(waited / 1000))
        };
        let (words, menu) =
            painter.dialog(page.cut_bottom(9).1.middle(64, 7), &title).cut_bottom(2);
        match (&self.refusal, &self.seek) {
            (Some(reason), _) => painter.wrapped(words, reason, Ink::Bad),
            (_, Seek::ByRating) => {
                painter.wrapped(words, "Looking for an opponent near your rating.", Ink::Text)
            }
            (_, Seek::Room(room)) if has_link => painter.wrapped(
                words,
                &format!(
                    "Copy the link and send it to a friend, or have them name the room {room}."
                ),
                Ink::Text,
            ),
            (_, Seek::Room(room)) => painter.wrapped(
                words,
                &format!("Waiting for someone else to name the room {room}."),
                Ink::Text,
            ),
            (_, Seek::Player(name)) => {
                painter.wrapped(words, &format!("Waiting for {name} to accept."), Ink::Text)
            }
        };
        painter.menu(menu, &self.rows(painter.now), self.cursor);
        painter.wake_at(painter.now + 1000 - waited % 1000);
    }
}
