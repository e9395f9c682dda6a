//! Asks once more before a final decision that a stray click or digit could have picked.

use super::choices::Choice;
use crate::input::{Control, Guide, Intent};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, text};

const COLUMNS: u16 = 60;

pub struct Resolve {
    option: Row<Choice>,
    cursor: Cursor,
}

pub enum Answer {
    Decide(Choice),
    Think,
}

fn rows() -> [Row<bool>; 2] {
    [Row::new(true, "Decide it").ink(Ink::Accent), Row::new(false, "Let me think")]
}

impl Resolve {
    pub fn new(option: Row<Choice>) -> Self {
        Self { option, cursor: Cursor(0) }
    }

    pub fn guide() -> Guide {
        let about = "A decision cannot be taken back. Load can branch a new player from before it.";
        Guide::new("A final decision", about, Control::MENU)
    }

    pub fn react(&mut self, intent: &Intent) -> Option<Answer> {
        // The digit that picked the option may still be held down.
        if matches!(intent, Intent::Digit(_)) {
            return None;
        }
        let pick = self.cursor.react(intent, &rows())?;
        Some(if pick.choice { Answer::Decide(self.option.choice.clone()) } else { Answer::Think })
    }

    /// Drawn in the upper half, away from a pointer that is still clicking on the options.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let height = text::height(&self.option.label, COLUMNS - 4) + 5;
        let place = area.cut_top(area.height / 2).0.middle(COLUMNS, height);
        painter.fade(area);
        let (words, list) = painter.dialog(place, "This is for good.").cut_bottom(2);
        painter.wrapped(words, &self.option.label, Ink::Text);
        painter.menu(list, &rows(), self.cursor);
    }
}
