//! The screens. They form a stack, and only the one in front is drawn and steered.

mod adventure;
mod arcade;
mod cases;
pub mod crowd;
mod keys;
mod load;
mod name_prompt;
mod online;
mod picker;
mod replays;
mod round;
mod screen;
mod settings;
mod title;
mod town;
mod viewer;

pub use screen::{Nav, Screen, Sequel, Show, TownWay};
pub use town::open as open_town;
use vindication_core::games::GameKind;

use crate::context::Context;
use crate::host::Start;

/// The screens that lie behind the first one, and the way to that.
pub fn first(start: Start, context: &mut Context) -> (Vec<Box<dyn Screen>>, Nav) {
    let title = || -> Box<dyn Screen> { Box::new(title::Title::default()) };
    match start {
        Start::Title => (Vec::new(), Nav::Open(title())),
        Start::Player(id) => (vec![title()], adventure::enter(id, Nav::Open)),
        Start::Quest(quest) => (Vec::new(), adventure::trying(quest)),
        Start::Arcade(None, difficulty) => {
            (vec![title()], Nav::open(arcade::ArcadeMenu::new(None, difficulty)))
        }
        // A game with a menu of its own is a program of its own when it is asked for by name.
        Start::Arcade(Some(game @ GameKind::Invaders), difficulty) => {
            (Vec::new(), Nav::Open(arcade::entrance(game, difficulty)))
        }
        Start::Arcade(Some(game), difficulty) => {
            let list = Box::new(arcade::ArcadeMenu::new(Some(game), difficulty));
            (vec![title(), list], Nav::Open(arcade::entrance(game, difficulty)))
        }
        Start::Case(code, difficulty) => (vec![title()], cases::entrance(Some((code, difficulty)))),
        Start::Online(start) => online::first(start, title()),
        Start::Replay(recording, edited) => {
            (Vec::new(), Nav::open(viewer::Viewer::new(*recording, edited, context)))
        }
    }
}

pub fn open_settings() -> Nav {
    Nav::open(settings::SettingsScreen::default())
}
