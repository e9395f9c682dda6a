//! What the planter in each seat has left.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Site;

/// A count of uses for each power.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Uses {
    /// 0 to 9.
    #[schemars(range(min = 0, max = 9))]
    pub axes: u8,
    /// 0 to 9.
    #[schemars(range(min = 0, max = 9))]
    pub waits: u8,
    /// 0 to 9.
    #[schemars(range(min = 0, max = 9))]
    pub leaps: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Planter {
    pub site: Site,
    pub lives: u8,
    pub uses: Uses,
}
