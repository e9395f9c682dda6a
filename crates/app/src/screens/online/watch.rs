//! The matches and rounds that are being played.

use std::sync::Arc;

use super::duel::DuelScreen;
use super::live_round::LiveRound;
use crate::context::Context;
use crate::host::online::{Interest, Lobby, MatchId, News};
use crate::input::{BACK, Control, Guide, Intent};
use crate::screens::{Nav, Screen};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, chrome};

#[derive(Clone, PartialEq)]
enum Watched {
    Match(MatchId),
    Round(String),
}

#[derive(Default)]
pub struct WatchList {
    lobby: Arc<Lobby>,
    cursor: Cursor,
}

impl WatchList {
    fn rows(&self) -> Vec<Row<Watched>> {
        let matches = self.lobby.matches.iter().map(|(id, [one, two])| {
            let label =
                format!("{} ({}) against {} ({})", one.name, one.figure(), two.name, two.figure());
            Row::new(Watched::Match(*id), label).value("a match")
        });
        let rounds = self.lobby.rounds.iter().map(|(name, game)| {
            Row::new(Watched::Round(name.clone()), name).value(&game.entry().title)
        });
        matches.chain(rounds).collect()
    }
}

impl Screen for WatchList {
    fn guide(&self) -> Guide {
        let about = "Anyone can watch. Finished matches are on each player's profile.";
        Guide::new("Watch", about, Control::MENU)
    }

    fn interest(&self) -> Option<Interest> {
        Some(Interest::Lobby)
    }

    /// The cursor stays on its row as others come and go.
    fn hear(&mut self, news: News, _: &mut Context) {
        if let News::Lobby(lobby) = news {
            let selected = self.cursor.selected(&self.rows()).map(|row| row.choice.clone());
            self.lobby = lobby;
            let found = self.rows().iter().position(|row| Some(&row.choice) == selected.as_ref());
            self.cursor = found.map_or(self.cursor, Cursor);
        }
    }

    fn react(&mut self, intent: &Intent, _: &mut Context) -> Nav {
        match self.cursor.react(intent, &self.rows()).map(|pick| pick.choice) {
            Some(Watched::Match(id)) => Nav::open(DuelScreen::watching(id)),
            Some(Watched::Round(name)) => Nav::open(LiveRound::of(name)),
            None if *intent == Intent::Act(BACK) => Nav::Close,
            None => Nav::Stay,
        }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let page =
            chrome::heading(painter, area, "Watch", &format!("{} online", self.lobby.online));
        let rows = self.rows();
        let card = page
            .cut_bottom((rows.len() as u16 + 4).max(page.height / 2))
            .1
            .inset(0, 1)
            .middle(76, u16::MAX);
        context.cover.draw(painter, page, card);
        let inside = painter.dialog(card, "In play now");
        if rows.is_empty() {
            painter.text(
                inside,
                "Nobody is playing just now. This list keeps itself up to date.",
                Ink::Dim,
            );
        }
        painter.menu(inside, &rows, self.cursor);
    }
}
