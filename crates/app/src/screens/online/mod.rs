//! The screens that only a server offers.

mod account;
mod ask;
mod duel;
mod ladder;
mod live_round;
mod lobby;
mod match_view;
mod rankings;
mod seek;
mod watch;
mod welcome;

pub use duel::DuelScreen;
pub use ladder::profile;
pub use lobby::LobbyScreen;

use super::{Nav, Screen};
use crate::host::online::OnlineStart;

/// The screens that lie behind the first one, above the title, and the way to that.
pub fn first(start: OnlineStart, title: Box<dyn Screen>) -> (Vec<Box<dyn Screen>>, Nav) {
    let behind = vec![title, Box::new(LobbyScreen::default())];
    match start {
        OnlineStart::Welcome(name) => (Vec::new(), Nav::open(welcome::Welcome::new(&name))),
        OnlineStart::Duel(seek) => (behind, Nav::open(duel::DuelScreen::seeking(seek))),
        OnlineStart::Watch => (behind, Nav::open(watch::WatchList::default())),
        OnlineStart::Match(id) => (behind, Nav::open(duel::DuelScreen::watching(id))),
        OnlineStart::Replay(name) => (behind, super::replays::watch(name)),
    }
}
