//! A question with a list of answers.

use super::{Nav, Screen};
use crate::context::Context;
use crate::input::{BACK, Control, Guide, Intent};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, text};

/// Where an answer leads.
type Answer<T> = Box<dyn Fn(T, &mut Context) -> Nav + Send>;

pub struct Picker<T> {
    title: &'static str,
    question: String,
    rows: Vec<Row<T>>,
    cursor: Cursor,
    answer: Answer<T>,
}

impl<T> Picker<T> {
    pub fn new(
        title: &'static str,
        question: &str,
        rows: Vec<Row<T>>,
        answer: impl Fn(T, &mut Context) -> Nav + Send + 'static,
    ) -> Self {
        Self { title, question: question.into(), rows, cursor: Cursor(0), answer: Box::new(answer) }
    }
}

impl Picker<bool> {
    /// Asks before doing something, with "no" selected.
    pub fn confirm(
        question: &str,
        yes: &str,
        act: impl Fn(&mut Context) -> Nav + Send + 'static,
    ) -> Self {
        let rows = vec![Row::new(false, "No"), Row::new(true, yes).ink(Ink::Bad)];
        Self::new(
            "Are you sure?",
            question,
            rows,
            move |sure, context| {
                if sure { act(context) } else { Nav::Close }
            },
        )
    }
}

impl<T: Clone + Send + 'static> Screen for Picker<T> {
    fn guide(&self) -> Guide {
        Guide::new(self.title, "Choose a line, or go back and nothing changes.", Control::MENU)
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if *intent == Intent::Act(BACK) {
            return Nav::Close;
        }
        let Some(pick) = self.cursor.react(intent, &self.rows) else { return Nav::Stay };
        (self.answer)(pick.choice, context)
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let row_width =
            |row: &Row<T>| text::width(&row.label).saturating_add(text::width(&row.value));
        let widest = self.rows.iter().map(row_width).max().unwrap_or(0).clamp(36, 68);
        let asked = text::height(&self.question, widest + 4);
        let list = if self.rows.is_empty() { 0 } else { self.rows.len().min(100) as u16 + 1 };
        let height = asked + list + 2;
        // Low enough to leave the game's name in view, if the list is short.
        let below = area.cut_bottom((area.height / 2).max(height + 2)).1;
        let card = below.inset(0, 1).middle(widest + 8, height);
        context.cover.draw(painter, area, card);
        let inside = painter.dialog(card, self.title);
        let list = painter.wrapped(inside, &self.question, Ink::Text).cut_top(1).1;
        painter.menu(list, &self.rows, self.cursor);
    }
}
