//! Lists to choose from, by keys or by pointer.

use super::{Cut, Ink, Offer, Painter, Rect, click, spoken, text};
use crate::input::{CONFIRM, DOWN, Intent, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP};

const ROW: &str = "row";
const LESS: &str = "less";
const MORE: &str = "more";
const SCROLL: &str = "scroll";

/// One line of a menu, and what choosing it means.
#[derive(Debug, Clone)]
pub struct Row<T> {
    pub choice: T,
    pub label: String,
    /// Shown at the right.
    pub value: String,
    /// Explains the row while it is selected, where the screen has room.
    pub note: String,
    ink: Ink,
    dial: bool,
}

impl<T> Row<T> {
    pub fn new(choice: T, label: impl Into<String>) -> Self {
        let (value, note) = Default::default();
        Self { choice, label: label.into(), value, note, ink: Ink::Text, dial: false }
    }

    pub fn value(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }

    /// A value that Left and Right change.
    pub fn dial(self, value: impl ToString) -> Self {
        Self { dial: true, ..self.value(value) }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    fn offer(&self, index: usize) -> Offer {
        let (label, value) = (spoken(&self.label), spoken(&self.value));
        let label = match self.value.as_str() {
            _ if self.dial => format!("{label}: {value}"),
            _ if value.contains(char::is_alphanumeric) => format!("{label} ({value})"),
            "" => label,
            "✓" => format!("{label} (chosen)"),
            _ => format!("{label} (awaits you)"),
        };
        let (intents, less) = (vec![click(ROW, index)], self.dial.then(|| click(LESS, index)));
        Offer { label, note: spoken(&self.note), intents, less }
    }
}

pub fn click_row(index: usize) -> Intent {
    click(ROW, index)
}

/// A row was chosen, or its dial turned.
#[derive(Debug, Clone, Copy)]
pub struct Pick<T> {
    pub choice: T,
    /// -1 for a dial turned down, else 1.
    pub step: isize,
}

impl<T> Pick<T> {
    /// The option before or after `current`, stopping at the ends.
    pub fn slide<V: PartialOrd + Copy>(&self, options: &[V], current: V) -> V {
        let at = options.partition_point(|&option| option < current);
        options[at.saturating_add_signed(self.step).min(options.len() - 1)]
    }

    /// The option before or after `current`, going round.
    pub fn turn<V: PartialEq + Copy>(&self, options: &[V], current: V) -> V {
        let at = options.iter().position(|&option| option == current).unwrap_or(0);
        options[(at + options.len()).wrapping_add_signed(self.step) % options.len()]
    }
}

/// The selected row. Rows are made afresh from the state, so it may be past their end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cursor(pub usize);

impl Cursor {
    pub fn at<T>(self, rows: &[Row<T>]) -> usize {
        self.0.min(rows.len().saturating_sub(1))
    }

    pub fn selected<T>(self, rows: &[Row<T>]) -> Option<&Row<T>> {
        rows.get(self.at(rows))
    }

    /// The row of a menu `height` tall on which the selection shows.
    pub fn shown_at<T>(self, rows: &[Row<T>], height: u16) -> u16 {
        (self.at(rows) % page_size(rows.len(), height)) as u16
    }

    pub fn react<T: Clone>(&mut self, intent: &Intent, rows: &[Row<T>]) -> Option<Pick<T>> {
        let (at, count) = (self.at(rows), rows.len());
        let dial = rows.get(at)?.dial;
        let (at, step) = match *intent {
            Intent::Act(UP) => ((at + count - 1) % count, None),
            Intent::Act(DOWN) => ((at + 1) % count, None),
            Intent::Act(PAGE_UP) => (at.saturating_sub(8), None),
            Intent::Act(PAGE_DOWN) => (at + 8, None),
            Intent::Scroll(rows) => (at.saturating_add_signed(rows), None),
            Intent::Act(CONFIRM) => (at, Some(1)),
            Intent::Act(LEFT) if dial => (at, Some(-1)),
            Intent::Act(RIGHT) if dial => (at, Some(1)),
            Intent::Digit(digit @ 1..) if usize::from(digit) <= count => {
                (usize::from(digit) - 1, Some(1))
            }
            Intent::Hover(pointer) if [ROW, LESS, MORE].contains(&pointer.pane) => {
                (pointer.index, None)
            }
            Intent::Click(pointer) => match pointer.pane {
                ROW | MORE => (pointer.index, Some(1)),
                LESS => (pointer.index, Some(-1)),
                SCROLL => (pointer.index, None),
                _ => return None,
            },
            _ => return None,
        };
        self.0 = at.min(count - 1);
        Some(Pick { choice: rows.get(at)?.choice.clone(), step: step? })
    }
}

/// A long menu shows whole pages, so that rows hold still under the pointer.
fn page_size(rows: usize, height: u16) -> usize {
    usize::from(height).saturating_sub((rows > height.into()).into()).max(1)
}

impl Painter<'_> {
    pub fn menu<T>(&mut self, area: Rect, rows: &[Row<T>], cursor: Cursor) {
        self.list(area, rows, Some(cursor), false);
    }

    /// Moves the cursor of a menu that is drawn in `area`, unless that turns its page.
    pub fn retouch_menu<T>(
        &mut self,
        area: Rect,
        rows: &[Row<T>],
        (from, to): (Cursor, Cursor),
        numbered: bool,
    ) -> Option<()> {
        let (page, from, to) = (page_size(rows.len(), area.height), from.at(rows), to.at(rows));
        (from / page == to / page && !rows.is_empty()).then(|| {
            for index in [from, to] {
                let line = area.row((index % page) as u16);
                self.fill(line, Ink::Back);
                self.menu_line(line, &rows[index], index, index == to, numbered);
            }
        })
    }

    /// A menu whose first nine rows show their digit. Without a cursor it is out of focus.
    pub fn numbered_menu<T>(&mut self, area: Rect, rows: &[Row<T>], cursor: Option<Cursor>) {
        self.list(area, rows, cursor, true);
    }

    /// One menu in a pane, running down its left half and then its right.
    pub fn two_column_menu<T>(&mut self, area: Rect, rows: &[Row<T>], cursor: Cursor) {
        let (inside, tall) = (self.panel(area, "", true), rows.len().div_ceil(2) as u16);
        let wide = inside.width / 2;
        for (nth, row) in (0..).zip(rows) {
            let line = inside.part(nth / tall * (wide + 1), nth % tall, wide - 1, 1);
            self.menu_line(line, row, nth.into(), usize::from(nth) == cursor.at(rows), false);
        }
    }

    /// One menu in a stack of panes, each with a title and a number of rows. They share `area`.
    pub fn grouped_menu<T>(
        &mut self,
        area: Rect,
        groups: &[(&str, usize)],
        rows: &[Row<T>],
        cursor: Cursor,
    ) {
        let needed = rows.len() + 2 * groups.len();
        let pitch =
            if usize::from(area.height) >= needed + rows.len() + groups.len() { 2 } else { 1 };
        let (selected, mut rest, mut first) = (cursor.at(rows), area, 0);
        for (nth, &(title, count)) in groups.iter().enumerate() {
            let (members, tall) = (first..first + count, (count as u16 - 1) * pitch + 1);
            let pane;
            (pane, rest) = match nth + 1 == groups.len() {
                true => (rest, rest),
                false => rest.cut_top(area.height * (count as u16 + 2) / needed as u16),
            };
            let inside = self.panel(pane, title, members.contains(&selected));
            let inside = inside.middle(inside.width, tall);
            for (y, index) in (0..).zip(members) {
                self.menu_line(
                    inside.row(y * pitch),
                    &rows[index],
                    index,
                    index == selected,
                    false,
                );
            }
            first += count;
        }
    }

    fn list<T>(&mut self, area: Rect, rows: &[Row<T>], cursor: Option<Cursor>, numbered: bool) {
        let selected = cursor.map(|cursor| cursor.at(rows));
        let area = if self.is_plain() { Rect { y: 0, height: u16::MAX, ..area } } else { area };
        let paged = rows.len() > area.height.into();
        let page = page_size(rows.len(), area.height);
        let first = selected.unwrap_or(0) / page * page;
        for (y, (index, row)) in (0..).zip(rows.iter().enumerate().skip(first).take(page)) {
            self.menu_line(area.row(y), row, index, selected == Some(index), numbered);
        }
        if paged {
            let line = area.cut_bottom(1).1;
            let last = (first + page).min(rows.len());
            let arrow = if last < rows.len() { "▼" } else { "▲" };
            let words = format!("  {arrow} more ({}-{last} of {})", first + 1, rows.len());
            self.text(line, &words, Ink::Dim);
            self.spot(line, SCROLL, last % rows.len());
        }
    }

    fn menu_line<T>(
        &mut self,
        line: Rect,
        row: &Row<T>,
        index: usize,
        chosen: bool,
        numbered: bool,
    ) {
        if self.is_plain() {
            return self.transcribe(|it| it.add_choice(row.offer(index)));
        }
        let mut rest = self.text(line, if chosen { "► " } else { "  " }, Ink::Accent);
        if numbered {
            let digit = "1 2 3 4 5 6 7 8 9 ".get(2 * index..2 * index + 2);
            rest = self.text(rest, digit.unwrap_or("  "), Ink::Dim);
        }
        self.spot(line, ROW, index);
        self.menu_row(rest, row, index);
        if chosen {
            self.highlight(line, Ink::Raised);
        }
    }

    fn menu_row<T>(&mut self, line: Rect, row: &Row<T>, index: usize) {
        let mut rest = line;
        if row.dial {
            let words = format!("◄ {} ►", row.value);
            let dial = line.cut_right(text::width(&words)).1;
            rest = self.right(line, &words, Ink::Cool);
            self.spot(dial, MORE, index);
            self.spot(dial.cut_left(2).0, LESS, index);
        } else if !row.value.is_empty() {
            // The label matters more, so the value gets what the label leaves, or a third.
            let room = line.width.saturating_sub(text::width(&row.label) + 1).max(line.width / 3);
            let (left, right) = line.cut_right(text::width(&row.value).min(room));
            self.text(right, &row.value, Ink::Dim);
            rest = left.cut_right(1).0;
        }
        self.text(rest, &row.label, row.ink);
    }
}
