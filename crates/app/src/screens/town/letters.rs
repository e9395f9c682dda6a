//! The page of letters.

use super::commands::perform;
use super::town_in;
use crate::host::town::{Deed, Letter, Line};
use crate::input::Intent;
use crate::screens::crowd::ask;
use crate::screens::picker::Picker;
use crate::screens::{Nav, TownWay};
use crate::town_view::{Address, TownView};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row};

#[derive(Clone, Copy)]
enum Choice {
    Reply,
    Profile,
    Report,
    Burn,
}

#[derive(Default)]
pub struct Letters {
    pub all: Vec<Letter>,
    cursor: Cursor,
}

fn deal_with(Letter { id, line: Line { from, text, .. }, .. }: Letter) -> Nav {
    let rows = vec![
        Row::new(Choice::Reply, "Reply"),
        Row::new(Choice::Profile, format!("See {from}")),
        Row::new(Choice::Burn, "Burn it"),
        Row::new(Choice::Report, "Report it").ink(Ink::Bad),
    ];
    Nav::open(Picker::new("A letter", &format!("From {from}."), rows, move |choice, context| {
        let (name, reason) = (from.clone(), "a letter".into());
        Nav::CloseThen(Box::new(match choice {
            Choice::Reply => {
                town_in(context).begin_line(Address::Letter(name));
                Nav::Stay
            }
            Choice::Profile => Nav::Town(TownWay::Person(name)),
            Choice::Report => perform(Deed::Report { name, reason, lines: vec![text.clone()] }),
            Choice::Burn => return ask::then(Deed::Burn(id), |_| Nav::Close),
        }))
    }))
}

impl Letters {
    fn rows(&self) -> Vec<Row<usize>> {
        let row = |(at, letter): (usize, &Letter)| {
            let row = Row::new(at, &letter.line.from).value(letter.sent.strftime("%-d %b"));
            if letter.is_new { row.value("new").ink(Ink::Good) } else { row }
        };
        self.all.iter().enumerate().map(row).collect()
    }

    pub fn react(&mut self, intent: &Intent) -> Nav {
        let pick = self.cursor.react(intent, &self.rows());
        pick.map_or(Nav::Stay, |pick| deal_with(self.all[pick.choice].clone()))
    }

    pub fn draw(&self, town: &TownView, painter: &mut Painter, area: Rect) {
        let ((list, sheet), rows) = (area.cut_left(34), self.rows());
        let list = painter.panel(list, "Letters", true);
        painter.menu(list, &rows, self.cursor);
        let Some(letter) = self.all.get(self.cursor.at(&rows)) else {
            let words = "You have no letters. To write one, choose someone under People: it waits \
                         for them, however long they are away.";
            let inside = painter.panel(sheet, "", false);
            painter.wrapped(inside, words, Ink::Dim);
            return;
        };
        let inside = painter.panel(sheet, &letter.sent.strftime("%-d %B %Y").to_string(), false);
        let rest = painter.wrapped(inside.cut_top(1).1, town.text_of(&letter.line), Ink::Text);
        painter.right(rest.cut_top(1).1, &letter.line.from, Ink::Accent);
    }
}
