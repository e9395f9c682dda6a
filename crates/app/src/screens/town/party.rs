//! The page of the party: who is in it, and the way to its case.

use vindication_core::games::{Difficulty, Status};

use super::commands::perform;
use super::town_of;
use crate::context::Context;
use crate::host::town::{Deed, PartyAct};
use crate::input::Intent;
use crate::screens::Nav;
use crate::screens::cases::SharedCase;
use crate::screens::crowd::{ask, avatar};
use crate::screens::name_prompt::NamePrompt;
use crate::town_view::TownView;
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row};

const ABOUT: &str = "Two to four solve a case with one notebook. Each witness speaks to only one \
    of you, you agree on the accusation, and all are paid.";

#[derive(Clone, Copy)]
enum Choice {
    Go,
    Begin,
    Difficulty,
    Invite,
    Leave,
}

#[derive(Default)]
pub struct PartyPage {
    cursor: Cursor,
    difficulty: usize,
}

impl PartyPage {
    /// Always the same five, so that nothing that a member does moves one.
    fn rows(&self, town: &TownView) -> [Row<Choice>; 5] {
        let case = town.party.as_ref().and_then(|party| party.case.as_ref());
        let is_open = case.is_some_and(|case| case.investigation.status() == Status::Playing);
        let title = case.map_or("", |case| &case.investigation.case().title);
        let lit = |is_lit| if is_lit { Ink::Text } else { Ink::Dim };
        [
            Row::new(Choice::Go, "Go to the case").value(title).ink(if is_open {
                Ink::Accent
            } else {
                lit(case.is_some())
            }),
            Row::new(Choice::Begin, "Begin a case").ink(lit(town.party.is_some() && !is_open)),
            Row::new(Choice::Difficulty, "Difficulty").dial(Difficulty::ALL[self.difficulty]),
            Row::new(Choice::Invite, "Invite someone"),
            Row::new(Choice::Leave, "Leave the party").ink(lit(town.party.is_some())),
        ]
    }

    pub fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        let town = town_of(context);
        let Some(pick) = self.cursor.react(intent, &self.rows(town)) else { return Nav::Stay };
        match pick.choice {
            Choice::Go if town.party.as_ref().is_some_and(|party| party.case.is_some()) => {
                return Nav::open(SharedCase::default());
            }
            Choice::Go => context.refuse("No case has been begun."),
            Choice::Begin => {
                let begin = Deed::Party(PartyAct::Begin(Difficulty::ALL[self.difficulty]));
                return ask::then(begin, |_| Nav::open(SharedCase::default()));
            }
            Choice::Difficulty => self.difficulty = pick.turn(&[0, 1, 2], self.difficulty),
            Choice::Invite => {
                return Nav::open(NamePrompt::asking(
                    "Your party",
                    "Whom do you invite?",
                    |name, _| Nav::CloseThen(Box::new(perform(Deed::Invite(name.to_string())))),
                ));
            }
            Choice::Leave => return ask::only(Deed::Party(PartyAct::Leave)),
        }
        Nav::Stay
    }

    pub fn draw(&self, town: &TownView, painter: &mut Painter, area: Rect) {
        let (picture, below) = area.cut_bottom(7);
        let (menu, about) = below.cut_left(44);
        let inside = painter.panel(menu, "", true);
        painter.numbered_menu(inside, &self.rows(town), Some(self.cursor));
        let inside = painter.panel(about, "", false);
        painter.wrapped(inside, ABOUT, Ink::Dim);

        painter.panel(
            picture,
            if town.party.is_some() { "Your party" } else { "You have no party" },
            false,
        );
        let inside = picture.inset(1, 1);
        town.loaded.gallery.scene(painter, inside, Some("cases"), "");
        painter.fade(inside);
        let alone = [(0, town.name.clone())];
        let (members, invited) =
            town.party.as_ref().map_or((&alone[..], &[][..]), |it| (&it.members, &it.invited));
        let all =
            members.iter().map(|it| (&it.1, true)).chain(invited.iter().map(|it| (&it.1, false)));
        for (nth, (name, is_member)) in (0..4).zip(all) {
            let (stand, label) =
                inside.part(nth * inside.width / 4, 0, inside.width / 4, u16::MAX).cut_bottom(1);
            let card = town.card_of(name);
            if let Some(card) = card.filter(|_| is_member) {
                avatar::draw(card.avatar, painter, stand);
            }
            let remark = if !is_member {
                ", invited"
            } else if card.is_none() {
                ", away"
            } else {
                ""
            };
            painter.centred(label, &format!(" {name}{remark} "), Ink::Text.on(Ink::Back));
        }
    }
}
