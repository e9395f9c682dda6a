//! The page of invitations, company and friends.

use super::commands::perform;
use super::race::RaceScreen;
use super::{person, town_of};
use crate::context::Context;
use crate::host::town::{Deed, Invitation};
use crate::input::Intent;
use crate::screens::Nav;
use crate::screens::name_prompt::NamePrompt;
use crate::screens::picker::Picker;
use crate::town_view::TownView;
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row};

/// Past this, newcomers wait until the page is opened again.
const MOST_LISTED: usize = 400;

#[derive(Clone, PartialEq)]
enum Entry {
    Race,
    Invitation(Invitation),
    Find,
    Person(String),
}

/// While it is open its rows only grow at the end, so that nobody's coming or going moves one.
#[derive(Default)]
pub struct People {
    listed: Vec<Entry>,
    cursor: Cursor,
}

fn entries(town: &TownView) -> impl Iterator<Item = Entry> {
    let circle = &town.circle;
    let is_racing = town.table.as_ref().is_some_and(|it| it.race.is_some());
    let on = town.around.friends.iter().map(|(friend, _)| friend).chain(&town.around.company);
    let names = (circle.asking.iter().chain(on.map(|person| &person.name)))
        .chain([&circle.friends, &circle.asked, &circle.ignored].into_iter().flatten());
    (is_racing.then_some(Entry::Race).into_iter())
        .chain(town.invitations.iter().cloned().map(Entry::Invitation))
        .chain(names.cloned().map(Entry::Person))
        .chain([Entry::Find])
}

fn person_row(name: &String, town: &TownView) -> Row<Entry> {
    let (circle, at) = (&town.circle, town.whereabouts(name));
    let (tie, ink) = match () {
        _ if circle.ignored.contains(name) => ("ignored", Ink::Dim),
        _ if circle.asking.contains(name) => ("asks to be friends", Ink::Good),
        _ if town.is_in_party(name) => ("party", Ink::Good),
        _ if circle.friends.contains(name) => {
            ("friend", if at.is_some() { Ink::Good } else { Ink::Dim })
        }
        _ if circle.asked.contains(name) => ("asked", Ink::Text),
        _ => ("", if at.is_some() { Ink::Text } else { Ink::Dim }),
    };
    let value = match (tie, at) {
        ("", at) => at.unwrap_or("gone").to_owned(),
        ("friend" | "party", at) => format!("{tie} · {}", at.unwrap_or("away")),
        (tie, _) => tie.to_owned(),
    };
    Row::new(Entry::Person(name.clone()), name).value(value).ink(ink)
}

fn answer(invitation: Invitation) -> Nav {
    let rows = vec![Row::new(true, "Accept").ink(Ink::Good), Row::new(false, "Decline")];
    let question = format!("{}.", invitation.words());
    Nav::open(Picker::new("An invitation", &question, rows, move |accepts, context| {
        // One that can no longer be taken up must not stay in the list.
        super::town_in(context).invitations.retain(|other| *other != invitation);
        let deed = if accepts { Deed::Accept } else { Deed::Decline };
        Nav::CloseThen(Box::new(perform(deed(invitation.clone()))))
    }))
}

impl People {
    /// Listed afresh, with the cursor on whatever it was on `before`.
    pub fn of(town: &TownView, before: &Self) -> Self {
        let mut people = Self::default();
        people.add_newcomers(town);
        let selected = before.listed.get(before.cursor.0);
        people.cursor =
            Cursor(people.listed.iter().position(|it| Some(it) == selected).unwrap_or(0));
        people
    }

    pub fn add_newcomers(&mut self, town: &TownView) {
        for entry in entries(town) {
            if self.listed.len() < MOST_LISTED && !self.listed.contains(&entry) {
                self.listed.push(entry);
            }
        }
    }

    fn rows(&self, town: &TownView) -> Vec<Row<Entry>> {
        let row = |entry: &Entry| match entry {
            Entry::Race => Row::new(Entry::Race, "Back to your race").ink(Ink::Accent),
            Entry::Invitation(it) => Row::new(entry.clone(), it.words()).ink(Ink::Accent),
            Entry::Find => Row::new(Entry::Find, "Find someone by name").ink(Ink::Cool),
            Entry::Person(name) => person_row(name, town),
        };
        self.listed.iter().map(row).collect()
    }

    pub fn react(&mut self, intent: &Intent, context: &Context) -> Nav {
        match self.cursor.react(intent, &self.rows(town_of(context))).map(|pick| pick.choice) {
            Some(Entry::Race) => Nav::open(RaceScreen::default()),
            Some(Entry::Invitation(invitation)) => answer(invitation),
            Some(Entry::Person(name)) => person::open(name),
            Some(Entry::Find) => Nav::open(NamePrompt::asking("Find", "Whom?", |name, _| {
                Nav::CloseThen(Box::new(person::open(name.to_string())))
            })),
            None => Nav::Stay,
        }
    }

    pub fn draw(&self, town: &TownView, painter: &mut Painter, area: Rect) {
        let (list, side) = area.cut_left((area.width * 2 / 5).max(46));
        let title = match town.around.company.len() {
            _ if town.around.place.is_none() => "Friends".into(),
            0 => "Nobody else is here".into(),
            count => format!("{count} here with you"),
        };
        let (rows, inside) = (self.rows(town), painter.panel(list, &title, true));
        painter.menu(inside, &rows, self.cursor);
        let selected = match self.cursor.selected(&rows).map(|row| &row.choice) {
            Some(Entry::Person(name) | Entry::Invitation(Invitation { from: name, .. })) => name,
            _ => &town.name,
        };
        let card = town.card_of(selected);
        person::draw_figure(selected, card, town, painter, side);
    }
}
