//! An opponent's habits, as `content/games/combat-opponents.json` tabulates them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Stance, Zone};
use crate::games::catalog::built_in;
use crate::rng::Rng;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Opponent {
    Brawler,
    Turnkey,
    Pikeman,
    Duellist,
    Trickster,
    Captain,
    Master,
}

/// Each list of three is for head, body and legs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Habits {
    pub name: String,
    /// What onlookers say of him, which is true.
    pub repute: String,
    /// What he is seen to do when he threatens each zone.
    pub tells: [String; 3],
    attacks: [u8; 3],
    guards: [u8; 3],
    /// Weights for a blow that lands on the zone threatened, one below it or two, wrapping round.
    feints: [u8; 3],
    /// The chance in a hundred that he guards where he was last attacked, in place of `guards`.
    learns: u8,
}

/// What the opponent will do this round, settled before the player chooses.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub stance: Stance,
    pub threat: Zone,
    pub shows_guard: bool,
}

impl Opponent {
    pub(super) fn habits(self) -> Habits {
        let mut all: BTreeMap<Opponent, Habits> = built_in("combat-opponents.json");
        all.remove(&self).expect("every opponent is in the table")
    }
}

impl Habits {
    pub fn plan(&self, last_attacked: Option<Zone>, insight: u8, rng: &mut Rng) -> Plan {
        let mut draw = |weights: [u8; 3]| {
            *rng.weighted(&Zone::ALL, |&zone| weights[zone as usize].into()).unwrap_or(&Zone::Head)
        };
        let (attack, guard, feint) = (draw(self.attacks), draw(self.guards), draw(self.feints));
        let guard = last_attacked.filter(|_| rng.percent(self.learns.into())).unwrap_or(guard);
        Plan {
            stance: Stance { attack, guard },
            threat: attack.below(3 - feint as usize),
            shows_guard: rng.percent(insight.into()),
        }
    }
}
