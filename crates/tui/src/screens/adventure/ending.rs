//! An ending: its picture and epilogue, then a page of the player's own record.

use vindication_core::adventure::{Adventure, Speech};

use super::journal::draw_record;
use crate::art::Gallery;
use crate::input::{CONFIRM, Control, Guide};
use crate::screens::shell::sparks;
use crate::ui::{Cut, Ink, Millis, Painter, Rect, chrome, text};

#[derive(Debug)]
pub struct Epilogue {
    pub id: String,
    paragraphs: Vec<String>,
    /// Past the last paragraph comes the record.
    page: usize,
    closed_at: Option<Millis>,
}

impl Epilogue {
    pub fn new(id: &str, text: &[Speech]) -> Self {
        let paragraphs = text.iter().map(|speech| speech.text.clone()).collect();
        Self { id: id.to_owned(), paragraphs, page: 0, closed_at: None }
    }

    pub fn guide() -> Guide {
        const CONTROLS: &[Control] = &[Control::new(&[CONFIRM], "read on")];
        Guide::new("An ending", "The story has ended, and the world goes on afterwards.", CONTROLS)
    }

    /// Returns whether there is still a page to show.
    pub fn turn(&mut self, now: Millis) -> bool {
        self.page += 1;
        self.closed_at = (self.page == self.paragraphs.len()).then_some(now);
        self.page <= self.paragraphs.len()
    }

    pub fn draw(
        &self,
        adventure: &Adventure,
        gallery: &Gallery,
        painter: &mut Painter,
        area: Rect,
    ) {
        let Some(ending) = adventure.world().endings.find(&self.id) else { return };
        let count = format!("{} of {}", self.page + 1, self.paragraphs.len() + 1);
        let page = chrome::heading(painter, area, &format!("Ending: {}", ending.title), &count);
        gallery.scene(painter, page, ending.scene.as_deref(), &ending.id);
        if let Some(paragraph) = self.paragraphs.get(self.page) {
            let height = text::height(paragraph, 72).max(3) + 2;
            let inside = painter.dialog(page.cut_bottom(height).1.middle(76, height), "");
            painter.wrapped(inside, paragraph, Ink::Text);
        } else {
            let title = format!("The record of {}", adventure.progress().player);
            let inside = painter.dialog(page.middle(76, 17), &title);
            draw_record(adventure, painter, inside);
            self.closed_at.into_iter().for_each(|since| sparks(painter, area, since));
        }
        painter.button(area, CONFIRM);
    }
}
