//! Combat: each round both sides choose a zone to attack and a zone to guard.

mod opponent;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::opponent::Opponent;
use self::opponent::{Habits, Plan};
use super::{Game, RoundContext, Rules, SetupError, Status, check_name, within};
use crate::fingerprint::Fingerprint;
use crate::{Cue, Refusal, Stat};

const MOST_STAMINA: u16 = 300;
const MOST_STRENGTH: u16 = 50;
/// From revision 2, a move made this many times running is parried by all but the brawler.
const REPEATS_PARRIED: usize = 3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// Whose habits and tells the opponent has.
    opponent: Opponent,
    /// What to call the opponent: 1 to 30 characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// The player's stamina: 1 to 300.
    #[schemars(range(min = 1, max = 300))]
    stamina: u16,
    /// The strength of the player's weapon: 1 to 50.
    #[schemars(range(min = 1, max = 50))]
    strength: u16,
    /// The opponent's stamina: 1 to 300.
    #[schemars(range(min = 1, max = 300))]
    foe_stamina: u16,
    /// The strength of the opponent's weapon: 1 to 50.
    #[schemars(range(min = 1, max = 50))]
    foe_strength: u16,
    /// Damage to head, body and legs, as a percentage of strength: each 1 to 300.
    #[schemars(inner(range(min = 1, max = 300)))]
    zone_damage: [u16; 3],
    /// The chance in a hundred, each round, of seeing where the opponent will guard: 0 to 100.
    #[schemars(range(min = 0, max = 100))]
    insight: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Zone {
    Head,
    Body,
    Legs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stance {
    pub attack: Zone,
    pub guard: Zone,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    Fight(Stance),
}

/// A round that has been fought. A blocked blow does no damage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exchange {
    pub player: Stance,
    pub foe: Stance,
    pub threat: Zone,
    pub dealt: u16,
    pub taken: u16,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Combat {
    setup: Setup,
    habits: Habits,
    plan: Plan,
    history: Vec<Exchange>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fighter {
    pub stamina: u16,
    pub full_stamina: u16,
    /// What this fighter's blow does to each zone.
    pub damage: [u16; 3],
}

#[non_exhaustive]
pub struct View<'a> {
    pub player: Fighter,
    pub foe: Fighter,
    pub opponent: Opponent,
    pub name: &'a str,
    pub repute: &'a str,
    /// The zone that he seems about to attack, and how he shows it.
    pub threat: Zone,
    pub tell: &'a str,
    /// Where he will guard, in the rounds when that can be seen.
    pub foe_guard: Option<Zone>,
    pub history: &'a [Exchange],
}

impl View<'_> {
    /// Where the player has attacked, if the opponent has seen the same move often enough.
    pub(crate) fn repeated_attack(&self) -> Option<Zone> {
        let [first, rest @ ..] = self.history.last_chunk::<REPEATS_PARRIED>()?;
        let is_repeated = rest.iter().all(|round| round.player == first.player);
        (is_repeated && self.opponent != Opponent::Brawler).then_some(first.player.attack)
    }
}

impl Zone {
    pub const ALL: [Zone; 3] = [Zone::Head, Zone::Body, Zone::Legs];

    /// The zone so many steps down, where the head comes after the legs.
    pub(crate) fn below(self, steps: usize) -> Zone {
        Self::ALL[(self as usize + steps) % 3]
    }
}

impl Combat {
    fn fighter(&self, full_stamina: u16, strength: u16, wound: fn(&Exchange) -> u16) -> Fighter {
        Fighter {
            stamina: self.history.iter().map(wound).fold(full_stamina, u16::saturating_sub),
            full_stamina,
            damage: self.setup.zone_damage.map(|percent| (strength * percent).div_ceil(100)),
        }
    }

    fn player(&self) -> Fighter {
        self.fighter(self.setup.stamina, self.setup.strength, |round| round.taken)
    }

    fn foe(&self) -> Fighter {
        self.fighter(self.setup.foe_stamina, self.setup.foe_strength, |round| round.dealt)
    }
}

impl Game for Combat {
    type Move = Move;
    type View<'a> = View<'a>;

    fn view(&self) -> View<'_> {
        View {
            player: self.player(),
            foe: self.foe(),
            opponent: self.setup.opponent,
            name: self.setup.name.as_ref().unwrap_or(&self.habits.name),
            repute: &self.habits.repute,
            threat: self.plan.threat,
            tell: &self.habits.tells[self.plan.threat as usize],
            foe_guard: self.plan.shows_guard.then_some(self.plan.stance.guard),
            history: &self.history,
        }
    }
}

impl Rules for Combat {
    type Setup = Setup;

    const REVISION: u32 = 2;
    const HAS_UNDO: bool = false;

    fn validate(setup: &Setup) -> Result<(), SetupError> {
        check_name(setup.name.as_deref())?;
        within("stamina", setup.stamina, 1..=MOST_STAMINA)?;
        within("foe_stamina", setup.foe_stamina, 1..=MOST_STAMINA)?;
        within("strength", setup.strength, 1..=MOST_STRENGTH)?;
        within("foe_strength", setup.foe_strength, 1..=MOST_STRENGTH)?;
        within("insight", setup.insight, 0..=100)?;
        setup.zone_damage.iter().try_for_each(|&percent| within("zone_damage", percent, 1..=300))
    }

    fn buff(setup: &mut Setup, stat: Stat, points: u8) -> Option<String> {
        match stat {
            Stat::Strength => {
                setup.strength = (setup.strength + u16::from(points)).min(MOST_STRENGTH);
                Some(format!("weapon strength +{points}"))
            }
            Stat::Stamina => {
                setup.stamina = (setup.stamina + 8 * u16::from(points)).min(MOST_STAMINA);
                Some(format!("stamina +{}", 8 * points))
            }
            Stat::Wits => {
                setup.insight = (setup.insight + 10 * points).min(100);
                Some(format!("see his guard in {}% of rounds", setup.insight))
            }
            _ => None,
        }
    }

    fn ease(setup: &mut Setup) {
        setup.foe_strength -= setup.foe_strength / 3;
        setup.insight = (setup.insight + 40).min(100);
    }

    fn start(setup: Setup, context: &mut RoundContext) -> Result<Self, Refusal> {
        let habits = context.generate(|_| setup.opponent.habits(), |_| true)?;
        let plan = habits.plan(None, setup.insight, &mut context.roll("opponent"));
        Ok(Self { setup, habits, plan, history: Vec::new() })
    }

    fn play(
        &mut self,
        Move::Fight(player): Move,
        context: &mut RoundContext,
    ) -> Result<(), Refusal> {
        let Plan { stance: foe, threat, .. } = self.plan;
        let blow = |by: Fighter, attack: Zone, guard: Zone| {
            if attack == guard { 0 } else { by.damage[attack as usize] }
        };
        let dealt = blow(self.player(), player.attack, foe.guard);
        let taken = blow(self.foe(), foe.attack, player.guard);
        self.history.push(Exchange { player, foe, threat, dealt, taken });
        context.cue(if dealt > 0 { Cue::Hit } else { Cue::Block });
        if taken > 0 {
            context.cue(Cue::Wrong);
        }
        let rng = &mut context.roll("opponent");
        self.plan = self.habits.plan(Some(player.attack), self.setup.insight, rng);
        if context.revision() >= 2
            && let Some(zone) = self.view().repeated_attack()
        {
            self.plan.stance.guard = zone;
        }
        Ok(())
    }

    /// If both fall, the player loses.
    fn status(&self) -> Status {
        match (self.player().stamina, self.foe().stamina) {
            (0, _) => Status::Lost,
            (_, 0) => Status::Won,
            _ => Status::Playing,
        }
    }

    fn is_fine(&self) -> bool {
        self.history.iter().filter(|round| round.taken > 0).count() <= 1
    }

    fn stars(&self) -> u8 {
        let is_fresh = 2 * self.player().stamina >= self.setup.stamina;
        if self.is_fine() { 3 } else { 1 + u8::from(is_fresh) }
    }

    fn score(&self) -> u32 {
        let kept = if self.status() == Status::Won { self.player().stamina } else { 0 };
        5 * u32::from(self.setup.foe_stamina - self.foe().stamina) + 10 * u32::from(kept)
    }

    fn is_sound(&self) -> bool {
        Self::validate(&self.setup).is_ok()
    }

    fn fingerprint(&self, print: &mut Fingerprint) {
        print.numbers(self.history.iter().flat_map(|round| [round.dealt, round.taken]));
        print.numbers([self.plan.stance.attack as u8, self.plan.stance.guard as u8]);
    }
}
