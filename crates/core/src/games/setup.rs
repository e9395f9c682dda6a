//! A game's setup as JSON, for the code that does not know which game it is.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{GameKind, Rules, with_kind};
use crate::{Buffs, Stat, is_unprintable, json};

/// The keys of one game's setup.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Setup(pub(crate) Map<String, Value>);

/// Why a game cannot be built or won.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub(crate) struct SetupError {
    pub(crate) key: String,
    pub(crate) message: String,
}

impl SetupError {
    pub(crate) fn new(key: &str, message: impl Into<String>) -> Self {
        Self { key: key.to_owned(), message: message.into() }
    }
}

/// Checks one key against its documented bounds.
pub(crate) fn within<N: PartialOrd + Display>(
    key: &str,
    value: N,
    bounds: RangeInclusive<N>,
) -> Result<(), SetupError> {
    if bounds.contains(&value) {
        return Ok(());
    }
    let (least, most) = bounds.into_inner();
    Err(SetupError::new(key, format!("`{key}` must be {least} to {most}, not {value}")))
}

/// Refuses the 0 that makes a game endless, which suits only the arcade.
pub(crate) fn has_goal(key: &str, goal: u16) -> Result<(), SetupError> {
    let endless = || format!("with `{key}` at 0 the game is endless, so it can never be won");
    if goal > 0 { Ok(()) } else { Err(SetupError::new(key, endless())) }
}

/// For a field that is written only where it is used, so that older JSON stays as it was.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Checks the `name` that a world may give an opponent.
pub(crate) fn check_name(name: Option<&str>) -> Result<(), SetupError> {
    let fits =
        |name: &str| (1..=30).contains(&name.chars().count()) && !name.contains(is_unprintable);
    match name.is_none_or(fits) {
        true => Ok(()),
        false => Err(SetupError::new("name", "`name` must be 1 to 30 printable characters")),
    }
}

impl Setup {
    /// This setup with the keys of `overrides` replacing its own.
    pub fn with(mut self, overrides: &Setup) -> Setup {
        self.0.extend(overrides.0.clone());
        self
    }

    pub fn number(&self, key: &str) -> Option<u64> {
        self.0.get(key)?.as_u64()
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key.to_owned(), value.into());
    }

    pub(crate) fn validate(&self, game: GameKind) -> Result<(), SetupError> {
        with_kind!(game, G => self.typed::<G>().map(drop))
    }

    pub(crate) fn prove(&self, game: GameKind) -> Result<(), SetupError> {
        with_kind!(game, G => G::prove(&self.typed::<G>()?))
    }

    /// What each of these buffs does in this game, as a briefing names it.
    pub fn effects(&self, game: GameKind, buffs: &Buffs) -> Vec<(Stat, String)> {
        self.tuned(game, buffs, false).map(|(_, effects)| effects).unwrap_or_default()
    }

    /// The setup as it is played, and what the buffs did to it.
    pub(crate) fn tuned(
        &self,
        game: GameKind,
        buffs: &Buffs,
        easier: bool,
    ) -> Result<(Setup, Vec<(Stat, String)>), SetupError> {
        with_kind!(game, G => {
            let mut setup = self.typed::<G>()?;
            if easier {
                G::ease(&mut setup);
            }
            let effects = Stat::ALL
                .iter()
                .filter(|&&stat| buffs.total(stat) > 0)
                .filter_map(|&stat| Some((stat, G::buff(&mut setup, stat, buffs.total(stat))?)))
                .collect();
            let keys = serde_json::to_value(setup).and_then(Setup::deserialize);
            Ok((keys.expect("a setup is a JSON object"), effects))
        })
    }

    pub(super) fn typed<G: Rules>(&self) -> Result<G::Setup, SetupError> {
        let setup = json::typed(&self.0.clone().into()).map_err(|error| {
            let key = error.path().iter().next().map(ToString::to_string).unwrap_or_default();
            SetupError::new(&key, error.into_inner().to_string())
        })?;
        G::validate(&setup)?;
        Ok(setup)
    }
}
