//! The title screen.

use std::sync::Arc;

use vindication_core::save::PlayerId;

use super::arcade::ArcadeMenu;
use super::load::LoadScreen;
use super::online::LobbyScreen;
use super::picker::Picker;
use super::{Nav, Screen, Show, adventure, cases, replays};
use crate::context::Context;
use crate::host::{OfferedWorld, Request};
use crate::input::{BACK, Control, Guide, Intent};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, text};

#[derive(Clone, Copy)]
enum Choice {
    Continue,
    NewGame,
    Load,
    Online,
    Cases,
    Arcade,
    Replays,
    Settings,
    Quit,
}

#[derive(Default)]
pub struct Title {
    cursor: Cursor,
    /// Whoever played last.
    latest: Option<PlayerId>,
    blurb: Option<Arc<str>>,
}

/// Where the menu was drawn, and its rows.
struct DrawnMenu(Rect, Vec<Row<Choice>>);

fn new_game_in(offer: OfferedWorld, show: Show) -> Nav {
    let named = offer.try_into();
    named.map_or_else(Nav::Fail, |world| adventure::new_player("New game", world, None, show))
}

/// Asks which world, where there is more than one.
fn new_game() -> Nav {
    Nav::ask(Request::Worlds, |offered, _| {
        if let [only] = &offered[..] {
            return Ok(new_game_in(only.clone(), Nav::Open));
        }
        let row = |offer: OfferedWorld| match &offer.world {
            Ok(loaded) => Row::new(offer.clone(), &loaded.world.title).value(&offer.name),
            Err(_) => Row::new(offer.clone(), &offer.name).value("has errors").ink(Ink::Bad),
        };
        let rows = offered.into_iter().map(row).collect();
        let answer = |offer, _: &mut Context| new_game_in(offer, Nav::Replace);
        Ok(Nav::open(Picker::new("New game", "Which world?", rows, answer)))
    })
}

impl Title {
    fn rows(&self, context: &Context) -> Vec<Row<Choice>> {
        let latest = self.latest.as_ref().map_or("", PlayerId::as_str);
        let saved = if self.latest.is_some() { Ink::Text } else { Ink::Dim };
        let mut rows = vec![
            Row::new(Choice::Continue, "Continue").value(latest).ink(saved),
            Row::new(Choice::NewGame, "New game").value("the story"),
            Row::new(Choice::Load, "Load").ink(saved),
            Row::new(Choice::Cases, "Cases").value("daily"),
            Row::new(Choice::Arcade, "Arcade").value(if context.account.is_some() {
                ""
            } else {
                "and duels"
            }),
            Row::new(Choice::Replays, "Replays"),
            Row::new(Choice::Settings, "Settings"),
            Row::new(Choice::Quit, "Quit"),
        ];
        if context.account.is_some() {
            rows.insert(3, Row::new(Choice::Online, "Online").value("duels").ink(Ink::Accent));
        }
        rows
    }

    fn choose(&self, choice: Choice, context: &mut Context) -> Nav {
        match (choice, &self.latest) {
            (Choice::Continue, Some(id)) => return adventure::enter(id.clone(), Nav::Open),
            (Choice::Continue | Choice::Load, None) => context.refuse("Nobody has played yet."),
            (Choice::NewGame, _) => return new_game(),
            (Choice::Load, _) => return Nav::open(LoadScreen::default()),
            (Choice::Online, _) => return Nav::open(LobbyScreen::default()),
            (Choice::Cases, _) => return cases::entrance(None),
            (Choice::Arcade, _) => return Nav::open(ArcadeMenu::new(None, None)),
            (Choice::Replays, _) => return replays::list(),
            (Choice::Settings, _) => return Nav::Settings,
            (Choice::Quit, _) => context.quit(),
        }
        Nav::Stay
    }
}

impl Screen for Title {
    fn guide(&self) -> Guide {
        const CONTROLS: &[Control] =
            &[Control::CHOOSE, Control::CONFIRM, Control::new(&[BACK], "quit")];
        let about = "New game begins the story. Cases are short mysteries without end, and the \
                     arcade has the story's games on their own.";
        let mut guide = Guide::new("The Vindication", about, CONTROLS);
        guide.blurb = self.blurb.clone();
        guide
    }

    fn refresh(&mut self, context: &mut Context) -> Nav {
        self.blurb = context.cover.blurb.as_deref().map(Into::into);
        Nav::fetch(Request::PlayerNames, |title: &mut Self, names, _| {
            let latest = names.into_iter().next();
            if latest.is_none() && title.cursor.0 == 0 || latest != title.latest {
                title.cursor = Cursor(latest.is_none().into());
            }
            title.latest = latest;
            Nav::Stay
        })
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if *intent == Intent::Act(BACK) {
            return Nav::open(Picker::confirm("Leave the game?", "Quit", |context| {
                context.quit();
                Nav::Stay
            }));
        }
        let from = self.cursor;
        let pick = self.cursor.react(intent, &self.rows(context));
        context.moved_from = pick.is_none().then_some(from.0);
        pick.map_or(Nav::Stay, |pick| self.choose(pick.choice, context))
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let (cover, rows) = (&context.cover, self.rows(context));
        let height = rows.len() as u16 + 2;
        let least = if self.latest.is_some() { 28 } else { 25 };
        let lower = area.cut_bottom((area.height / 4).max(height)).1;
        let menu =
            lower.part(area.width / 32, 0, (text::width(&cover.title) + 4).max(least), height);
        cover.draw(painter, area, menu);
        let inside = painter.panel(menu, &cover.title, true);
        painter.menu(inside, &rows, self.cursor);
        painter.note(DrawnMenu(inside, rows));
    }

    fn retouch(&self, from: usize, painter: &mut Painter, _: &Context) -> Option<()> {
        let DrawnMenu(area, rows) = painter.noted()?;
        painter.retouch_menu(*area, rows, (Cursor(from), self.cursor), false)
    }

    fn resumed_by(&self) -> Option<String> {
        Some(String::new())
    }

    fn music(&self) -> Option<&str> {
        Some("title")
    }
}
