//! The page from which cases are chosen, within an adventure and outside one.

use vindication_core::cases::Standing;
use vindication_core::games::Difficulty;
use vindication_core::world::World;

use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, chrome};

pub const ABOUT: &str = "Each case is a new crime with exactly one answer, which reasoning alone can \
    reach. Solving one earns merit, and merit earns rank.";

pub fn length(difficulty: Difficulty) -> &'static str {
    match difficulty {
        Difficulty::Easy => "Four suspects and a plain lie. The place to learn.",
        Difficulty::Normal => "Five suspects, and a longer chain of reasoning.",
        Difficulty::Hard => {
            "Six suspects. You will have to suppose one guilty, and see what follows."
        }
    }
}

pub struct Front<'a, T> {
    pub title: &'a str,
    pub world: &'a World,
    pub merit: u32,
    pub tally: String,
    pub rows: &'a [Row<T>],
    pub cursor: Cursor,
}

impl<T> Front<'_, T> {
    /// Returns the room that is left at the side.
    pub fn draw(&self, painter: &mut Painter, area: Rect) -> Rect {
        let (page, note) =
            chrome::heading(painter, area, self.title, &self.world.title).cut_bottom(1);
        let (left, side) = page.cut_left((page.width / 4).max(36));
        let (menu, record) = left.cut_bottom(6);
        let menu = painter.panel(menu, "", true);
        painter.menu(menu, self.rows, self.cursor);
        let selected = self.cursor.selected(self.rows).map_or("", |row| &row.note);
        painter.text(note.inset(1, 0), selected, Ink::Cool);

        let record = painter.panel(record, "Your record", false);
        painter.text(record.row(3), &self.tally, Ink::Text);
        if let Some(Standing { title, next, .. }) = Standing::of(self.merit, self.world) {
            painter.text(record, title, Ink::Accent.bold());
            let goal = next.map_or(self.merit, |(_, merit)| merit).max(1);
            let bar =
                painter.right(record.row(1), &format!(" {}/{goal} merit", self.merit), Ink::Dim);
            let filled = u64::from(bar.width) * u64::from(self.merit) / u64::from(goal);
            let rest = painter.text(bar, &"━".repeat(filled as usize), Ink::Accent);
            painter.text(rest, &"─".repeat(rest.width.into()), Ink::Border);
            painter.text(
                record.row(2),
                &next.map_or(String::new(), |(title, _)| format!("Next: {title}")),
                Ink::Dim,
            );
        }
        side
    }
}
