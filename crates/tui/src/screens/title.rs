//! The title screen.

use std::path::PathBuf;

use vindication_core::save::PlayerId;

use super::arcade::ArcadeMenu;
use super::load::LoadScreen;
use super::name_prompt::NamePrompt;
use super::picker::Picker;
use super::settings::SettingsScreen;
use super::{Nav, Screen, adventure, replays};
use crate::art::Gallery;
use crate::context::Context;
use crate::input::{BACK, Control, Guide, Intent};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row};

#[derive(Clone, Copy)]
enum Choice {
    Continue,
    NewGame,
    Load,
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
    gallery: Gallery,
}

fn name_new_player(world: Option<PathBuf>, context: &Context) -> NamePrompt {
    NamePrompt::for_new_player("New game", context, move |id, context| {
        adventure::enter(&id, world.as_deref(), context).map(Nav::replace)
    })
}

/// Asks which world, where there is more than one.
fn new_game(context: &mut Context) -> Nav {
    let (default, installed) = (context.launch.world.clone(), context.home().worlds());
    if installed.is_empty() || default.is_some() {
        return Nav::open(name_new_player(default, context));
    }
    let row = |folder: Option<PathBuf>| {
        let name = folder.as_ref().and_then(|folder| folder.file_name()).unwrap_or_default();
        let name = name.to_string_lossy().into_owned();
        match adventure::load_world(folder.as_deref()) {
            Ok(world) => Row::new(Ok(folder), &world.title).value(name),
            Err(errors) => Row::new(Err(errors), name).value("has errors").ink(Ink::Bad),
        }
    };
    let rows = [None].into_iter().chain(installed.into_iter().map(Some)).map(row).collect();
    Nav::open(Picker::new("New game", "Which world?", rows, |folder, context| {
        Ok(Nav::replace(name_new_player(folder?, context)))
    }))
}

impl Title {
    fn rows(&self) -> [Row<Choice>; 7] {
        let latest = self.latest.as_ref().map_or("", PlayerId::as_str);
        let saved = if self.latest.is_some() { Ink::Text } else { Ink::Dim };
        [
            Row::new(Choice::Continue, "Continue").value(latest).ink(saved),
            Row::new(Choice::NewGame, "New game"),
            Row::new(Choice::Load, "Load").ink(saved),
            Row::new(Choice::Arcade, "Arcade"),
            Row::new(Choice::Replays, "Replays"),
            Row::new(Choice::Settings, "Settings"),
            Row::new(Choice::Quit, "Quit"),
        ]
    }

    fn choose(&self, choice: Choice, context: &mut Context) -> Nav {
        match (choice, &self.latest) {
            (Choice::Continue, Some(id)) => match adventure::enter(id, None, context) {
                Ok(screen) => return Nav::open(screen),
                Err(reason) => context.alert("Continue", reason),
            },
            (Choice::Continue | Choice::Load, None) => context.refuse("Nobody has played yet."),
            (Choice::NewGame, _) => return new_game(context),
            (Choice::Load, _) => return Nav::open(LoadScreen::default()),
            (Choice::Arcade, _) => return Nav::open(ArcadeMenu::new(None, Default::default())),
            (Choice::Replays, _) => return Nav::open(replays::shelf(context)),
            (Choice::Settings, _) => return Nav::open(SettingsScreen::default()),
            (Choice::Quit, _) => context.quit(),
        }
        Nav::Stay
    }
}

impl Screen for Title {
    fn guide(&self) -> Guide {
        const CONTROLS: &[Control] =
            &[Control::CHOOSE, Control::CONFIRM, Control::new(&[BACK], "quit")];
        let about = "Prague, 1611. You are to hang for a key that you did not cut. New game begins \
                     the story; the arcade has its ten games on their own.";
        Guide::new("The Vindication", about, CONTROLS)
    }

    fn refresh(&mut self, context: &mut Context) {
        let latest = context.home().player_ids().into_iter().next();
        if latest.is_none() && self.cursor.0 == 0 || latest != self.latest {
            self.cursor = Cursor(latest.is_none().into());
        }
        self.latest = latest;
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if *intent == Intent::Act(BACK) {
            return Nav::open(Picker::confirm("Leave the game?", "Quit", |context| {
                context.quit();
                Ok(Nav::Stay)
            }));
        }
        let pick = self.cursor.react(intent, &self.rows());
        pick.map_or(Nav::Stay, |pick| self.choose(pick.choice, context))
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: &Context) {
        let lower = area.cut_bottom((area.height / 4).max(9)).1;
        let menu = lower.part(area.width / 32, 0, if self.latest.is_some() { 28 } else { 21 }, 9);
        self.gallery.title(painter, area, menu);
        let inside = painter.panel(menu, "The Vindication", true);
        painter.menu(inside, &self.rows(), self.cursor);
    }

    fn music(&self) -> Option<&str> {
        Some("title")
    }
}
