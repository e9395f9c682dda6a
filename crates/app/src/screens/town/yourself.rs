//! The page on which players choose their figure, and what they hear.

use super::{person, town_of};
use crate::context::Context;
use crate::input::Intent;
use crate::screens::crowd::avatar::{COLOURS, FIGURES};
use crate::town_view::TownView;
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row};

#[derive(Clone, Copy)]
enum Dial {
    Figure,
    Colour,
    Spoilers,
}

fn rows(town: &TownView) -> [Row<Dial>; 3] {
    let (avatar, seen) = (town.card.avatar, "This is how others see you, in the scene.");
    [
        Row::new(Dial::Figure, "Figure").dial(avatar.figure()).note(seen),
        Row::new(Dial::Colour, "Colour").dial(avatar.colour().0).note(seen),
        Row::new(Dial::Spoilers, "Talk of those further on")
            .dial(if town.card.hides_spoilers { "hidden" } else { "shown" })
            .note(
                "Hidden, you do not see the words or letters of anyone who is further on in the \
                 story than you. Your party is always heard.",
            ),
    ]
}

pub fn react(cursor: &mut Cursor, intent: &Intent, context: &mut Context) {
    let Some(pick) = cursor.react(intent, &rows(town_of(context))) else { return };
    let turn = |at: &mut u8, count: usize| *at = pick.turn(&Vec::from_iter(0..count as u8), *at);
    context.change_card(|card| match pick.choice {
        Dial::Figure => turn(&mut card.avatar.figure, FIGURES.len()),
        Dial::Colour => turn(&mut card.avatar.colour, COLOURS.len()),
        Dial::Spoilers => card.hides_spoilers ^= true,
    });
}

pub fn draw(cursor: Cursor, town: &TownView, painter: &mut Painter, area: Rect) {
    let (left, figure) = area.cut_left((area.width * 2 / 5).max(46));
    let (rows, (menu, note)) = (rows(town), painter.panel(left, "You", true).cut_top(4));
    painter.menu(menu, &rows, cursor);
    painter.wrapped(note, cursor.selected(&rows).map_or("", |row| &row.note), Ink::Dim);
    person::draw_figure(&town.name, Some(town.card), town, painter, figure);
}
