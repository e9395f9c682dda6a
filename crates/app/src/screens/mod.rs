//! The screens. They form a stack, and only the one in front is drawn and steered.

mod adventure;
mod arcade;
mod cases;
pub mod crowd;
mod editor;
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

use std::sync::Arc;

pub use arcade::open_review;
pub use replays::watch as watch_replay;
pub use screen::{Nav, Screen, Sequel, Show, TownWay};
pub use town::open as open_town;
use vindication_core::replay::Recording;
use vindication_core::world::World;

use crate::context::Context;
use crate::host::{Request, Start};
use crate::worlds::LoadedWorld;

/// The screens that lie behind the first one, and the way to that.
pub fn first(start: Start, context: &mut Context) -> (Vec<Box<dyn Screen>>, Nav) {
    let title = || -> Box<dyn Screen> { Box::new(title::Title::default()) };
    match start {
        Start::Title => (Vec::new(), Nav::Open(title())),
        Start::Player(id) => (vec![title()], adventure::enter(id, Nav::Open)),
        Start::Quest(quest) => (Vec::new(), adventure::trying(quest)),
        Start::Arcade(game, difficulty) => arcade::first(game, Some(difficulty), title()),
        Start::ArcadeAsLeft(game) => arcade::first(game, None, title()),
        Start::Case(code, difficulty) => (vec![title()], cases::entrance(Some((code, difficulty)))),
        Start::Edit(folder) => (Vec::new(), editor::open(folder)),
        Start::Online(start) => online::first(start, title()),
        Start::Replay(recording, None) => (Vec::new(), watch_recording(*recording)),
        Start::Replay(recording, edited) => {
            (Vec::new(), Nav::open(viewer::Viewer::new(*recording, edited, context)))
        }
    }
}

/// A recording carries no art, so it borrows that of its world where that is installed.
pub fn watch_recording(recording: Recording) -> Nav {
    Nav::ask(Request::Worlds, move |offered, context| {
        let installed = |world: &Arc<World>| {
            let mut sound = offered.into_iter().filter_map(|offer| offer.world.ok());
            let found = sound.find(|loaded| loaded.world.id == world.id);
            found.unwrap_or_else(|| LoadedWorld::without_files(Arc::clone(world)))
        };
        let art = recording.world().map(installed);
        Ok(Nav::open(viewer::Viewer::new(recording, art, context)))
    })
}

pub fn open_settings() -> Nav {
    Nav::open(settings::SettingsScreen::default())
}
