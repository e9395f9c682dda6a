//! Why a screen could not be opened.

use vindication_core::Refusal;
use vindication_core::save::PlayerId;

use crate::host::HostError;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Host(#[from] HostError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("There is already a player called {0}; Load has them.")]
    NameTaken(PlayerId),
    #[error("The world is no longer there.")]
    WorldGone,
}
