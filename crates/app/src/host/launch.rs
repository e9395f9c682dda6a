//! What a host tells a new app.

use std::sync::Arc;

use vindication_core::cases::Code;
use vindication_core::games::{Difficulty, GameKind};
use vindication_core::replay::Recording;
use vindication_core::save::PlayerId;

use super::answer::HostError;
use super::online::{Account, OnlineStart};
use super::workshop::WorldFolder;
use crate::look::{Capabilities, Theme};
use crate::settings::Settings;
use crate::ui::PictureCache;
use crate::worlds::{Cover, LoadedWorld};

/// The first screen.
#[derive(Debug)]
#[non_exhaustive]
pub enum Start {
    Title,
    /// Continues a player, or creates them in the default world.
    Player(PlayerId),
    /// One quest of the default world, on a save that is never written.
    Quest(String),
    /// The arcade's list, or one game's briefing.
    Arcade(Option<GameKind>, Difficulty),
    /// The same, with each game in the mode and at the difficulty that it was last played in.
    ArcadeAsLeft(Option<GameKind>),
    /// The case of a code, or else a new one of this difficulty.
    Case(Option<Code>, Difficulty),
    /// A recording, and the edited world that it was read against, if any.
    Replay(Box<Recording>, Option<LoadedWorld>),
    #[doc(hidden)]
    Online(OnlineStart),
    /// The editor. Only a host that runs for the folder's owner may give this.
    #[doc(hidden)]
    Edit(Arc<dyn WorldFolder>),
}

/// What a host has to show the screens on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// Frames are escape sequences, and input is a raw terminal's.
    #[default]
    Terminal,
    /// Frames and input are ordinary lines. Ctrl-D says that the input has ended.
    Plain,
    /// Frames are cells for the server's page to paint, and input is a raw terminal's.
    #[doc(hidden)]
    Page,
}

/// None of it is stored.
#[non_exhaustive]
pub struct Launch {
    pub start: Start,
    /// Gives the seed of each new play.
    pub seeds: Box<dyn FnMut() -> u64 + Send>,
    /// Varies the computer's play.
    pub computer_seed: u64,
    /// The stored settings, or why the defaults must do.
    pub settings: Result<Settings, HostError>,
    pub medium: Medium,
    pub terminal: Capabilities,
    /// That of the default world.
    pub cover: Cover,
    /// Apps that are given the same one render each picture once between them.
    pub pictures: Arc<PictureCache>,
    /// These two override the settings, until the player changes them there.
    pub theme: Option<Theme>,
    pub ascii: bool,
    /// Whether there is a shell to give the terminal back to.
    pub can_suspend: bool,
    #[doc(hidden)]
    pub account: Option<Account>,
}

impl Launch {
    pub fn new(start: Start, cover: Cover, seeds: impl FnMut() -> u64 + Send + 'static) -> Self {
        Self {
            start,
            seeds: Box::new(seeds),
            computer_seed: 0,
            settings: Ok(Settings::default()),
            medium: Medium::default(),
            terminal: Capabilities::default(),
            cover,
            pictures: Arc::default(),
            theme: None,
            ascii: false,
            can_suspend: false,
            account: None,
        }
    }
}
