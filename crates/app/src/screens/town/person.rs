//! Someone's profile, and what can be done with them.

use super::commands::{FIRST_TERMS, GESTURES, perform};
use super::{town_in, town_of};
use crate::context::Context;
use crate::error::Error;
use crate::host::Request;
use crate::host::online::OnlineRequest;
use crate::host::town::{Card, Channel, Deed, Relation, TownRequest, Townsman};
use crate::input::{BACK, Control, Guide, Intent};
use crate::screens::crowd::avatar;
use crate::screens::picker::Picker;
use crate::screens::{Nav, Screen, online};
use crate::town_view::{Address, TownView};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, chrome};

#[derive(Clone)]
enum Choice {
    Type(Address),
    Gesture,
    Do(Deed),
    Matches,
}

struct PersonScreen {
    townsman: Townsman,
    cursor: Cursor,
}

pub fn open(name: String) -> Nav {
    let request = |reply| Request::Online(OnlineRequest::Town(TownRequest::Profile(name, reply)));
    Nav::ask(request, |townsman, _| Ok(Nav::open(PersonScreen { townsman, cursor: Cursor(0) })))
}

/// Someone's figure, large, in the player's own scene. Without a card the scene is empty.
pub fn draw_figure(
    name: &str,
    card: Option<Card>,
    town: &TownView,
    painter: &mut Painter,
    area: Rect,
) {
    let title = card.map_or(name.into(), |card| format!("{name} · level {}", card.level.max(1)));
    painter.panel(area, &title, false);
    let (picture, world) = (area.inset(1, 1), &town.loaded.world);
    let place = town.around.place.as_ref().and_then(|id| world.places.find(id));
    let scene = place.map_or(world.scene.as_deref(), |place| place.scene.as_deref());
    town.loaded.gallery.scene(painter, picture, scene, place.map_or("", |place| &place.id));
    painter.fade(picture);
    if let Some(card) = card {
        avatar::draw(card.avatar, painter, picture.cut_bottom(1).0);
    }
}

impl PersonScreen {
    /// The same rows whatever they do meanwhile, so that none moves under the cursor.
    fn rows(&self, town: &TownView) -> Vec<Row<Choice>> {
        let (name, circle) = (&self.townsman.person.name, &town.circle);
        let matches =
            Row::new(Choice::Matches, "Matches at Forest Wars").note("Each can be replayed.");
        if *name == town.name {
            return vec![matches];
        }
        let relate =
            |relation, label| Row::new(Choice::Do(Deed::Relate(name.clone(), relation)), label);
        let friend = match () {
            _ if circle.friends.contains(name) => relate(None, "End the friendship"),
            _ if circle.asked.contains(name) => relate(None, "Stop asking to be friends"),
            _ if circle.asking.contains(name) => {
                relate(Some(Relation::Friend), "Be friends").ink(Ink::Good)
            }
            _ => relate(Some(Relation::Friend), "Ask to be friends"),
        };
        let ignore = match circle.ignored.contains(name) {
            true => relate(None, "Stop ignoring"),
            false => relate(Some(Relation::Ignore), "Ignore"),
        };
        let live = [
            Row::new(Choice::Type(Address::Channel(Channel::Whisper(name.clone()))), "Whisper")
                .note("Only they hear it, wherever they are."),
            Row::new(Choice::Gesture, "Make a gesture").note("Wave, bow or shrug, without typing."),
            Row::new(Choice::Do(Deed::Propose(name.clone(), None)), "Trade")
                .note("Gold and ordinary items. Both see both sides, and both must agree."),
            Row::new(Choice::Do(Deed::Propose(name.clone(), Some(FIRST_TERMS))), "Challenge")
                .note("Forest Wars, or a race at any other game, for a stake if you both like."),
            Row::new(Choice::Do(Deed::Invite(name.clone())), "Invite to your party")
                .note("A party of two to four solves a case together."),
        ];
        let rest = [
            friend.note("Friends see each other on the map, and are kept together in a crowd."),
            Row::new(Choice::Type(Address::Letter(name.clone())), "Write a letter")
                .note("It waits until they come."),
            matches,
            ignore
                .note("Their words, letters and invitations do not reach you. They are not told."),
            Row::new(Choice::Type(Address::Report(name.clone())), "Report")
                .note("The host gets your reason, and what you have lately heard them say."),
        ];
        live.into_iter().filter(|_| self.townsman.is_online).chain(rest).collect()
    }

    fn gestures(&self, town: &TownView) -> Nav {
        let name = self.townsman.person.name.clone();
        let is_here = town.whereabouts(&name) == Some("here");
        let rows = GESTURES.map(|(verb, text)| Row::new(text, crate::ui::text::sentence(verb)));
        Nav::open(Picker::new("A gesture", "Which?", rows.into(), move |text, _| {
            let channel = if is_here { Channel::Place } else { Channel::Whisper(name.clone()) };
            let deed = Deed::Say { channel, text: text.into(), is_gesture: true };
            Nav::CloseThen(Box::new(Nav::CloseThen(Box::new(perform(deed)))))
        }))
    }
}

impl Screen for PersonScreen {
    fn guide(&self) -> Guide {
        Guide::new("A player", "Nothing here tells how far they are in the story.", Control::MENU)
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match self.cursor.react(intent, &self.rows(town_of(context))).map(|pick| pick.choice) {
            Some(Choice::Type(address)) => town_in(context).begin_line(address),
            Some(Choice::Gesture) => return self.gestures(town_of(context)),
            Some(Choice::Do(deed)) => return perform(deed),
            Some(Choice::Matches) => return online::profile(self.townsman.person.name.clone()),
            None if *intent == Intent::Act(BACK) => return Nav::Close,
            None => {}
        }
        Nav::Stay
    }

    fn fail(&mut self, error: Error, context: &mut Context) {
        context.refuse(error);
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let Townsman { person, is_online, rating, wins, losses, share_of_week } = &self.townsman;
        let town = town_of(context);
        let at =
            town.whereabouts(&person.name).unwrap_or(if *is_online { "online" } else { "away" });
        let (page, note) = chrome::heading(painter, area, &person.name, at).cut_bottom(1);
        let (left, figure) = page.cut_left((page.width * 2 / 5).max(40));
        let (record, menu) = left.cut_top(6);
        let record = painter.panel(record, "Record", false);
        let facts = [
            ("Level", person.card.level.max(1).to_string()),
            ("Rating", rating.clone()),
            ("Matches", format!("{wins} won, {losses} lost")),
            ("For the town this week", share_of_week.to_string()),
        ];
        for (y, (label, value)) in (0..).zip(facts) {
            let rest = painter.right(record.row(y), &value, Ink::Text);
            painter.text(rest, label, Ink::Dim);
        }
        let (rows, menu) = (self.rows(town), painter.panel(menu, "", true));
        painter.numbered_menu(menu, &rows, Some(self.cursor));
        draw_figure(&person.name, Some(person.card), town, painter, figure);
        painter.text(
            note.inset(1, 0),
            self.cursor.selected(&rows).map_or("", |row| &row.note),
            Ink::Dim,
        );
    }
}
