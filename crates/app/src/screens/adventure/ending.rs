//! An ending: its picture and epilogue, then a page of the player's own record.

use vindication_core::adventure::{Adventure, Speech};

use super::journal::draw_record;
use crate::art::Gallery;
use crate::input::{CONFIRM, Control, Guide};
use crate::ui::{Cut, Ink, Painter, Rect, chrome, text};

#[derive(Debug)]
pub struct Epilogue {
    pub id: String,
    paragraphs: Vec<String>,
    /// Past the last paragraph comes the record.
    page: usize,
}

impl Epilogue {
    pub fn new(id: &str, text: &[Speech]) -> Self {
        let paragraphs = text.iter().map(|speech| speech.text.clone()).collect();
        Self { id: id.to_owned(), paragraphs, page: 0 }
    }

    pub fn guide() -> Guide {
        const CONTROLS: &[Control] = &[Control::new(&[CONFIRM], "read on")];
        Guide::new("An ending", "The story has ended, and the world goes on afterwards.", CONTROLS)
    }

    /// Returns whether there is still a page to show.
    pub fn turn(&mut self) -> bool {
        self.page += 1;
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
        if painter.is_plain() {
            painter.state(&format!("Ending: {}", ending.title));
            gallery.scene(painter, area, ending.scene.as_deref(), &ending.id);
            match self.paragraphs.get(self.page) {
                Some(paragraph) => painter.state(paragraph),
                None => draw_record(adventure, painter, area),
            }
            return painter.goes_on(CONFIRM);
        }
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
        }
        painter.button(area, CONFIRM);
    }
}
