//! The tunable numbers of both modes. Speeds are in units of the field a tick.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::games::{SetupError, is_default, within};

pub(super) const MOST_LIVES: u8 = 9;
pub(super) const MOST_BOOST: u16 = 100;
pub(super) const LEAST_FIRE_RATE: u16 = 25;
pub(super) const SLOWEST_MARCH: u16 = 60;

/// Which rules are played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Mode {
    #[serde(rename = "standard")]
    Standard,
    #[serde(rename = "1978")]
    Classic,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// The rules: "standard" or "1978".
    pub mode: Mode,
    /// Hits that lose the game: 1 to 9.
    #[schemars(range(min = 1, max = 9))]
    pub lives: u8,
    /// Percent added to the speed of the player's shot: 0 to 100.
    #[schemars(range(min = 0, max = 100))]
    pub shot_boost: u16,
    /// How often enemies fire, in percent: 25 to 400.
    #[schemars(range(min = 25, max = 400))]
    pub fire_rate: u16,
    /// Ticks of standing still after a hit, and between waves: 0 to 600.
    #[schemars(range(min = 0, max = 600))]
    pub respite: u16,
    /// Standard: ticks between the enemies' steps, five of which make a column: 2 to 60.
    #[schemars(range(min = 2, max = 60))]
    pub march_ticks: u16,
    /// Standard: the speed of the player's bullet: 4 to 200.
    #[schemars(range(min = 4, max = 200))]
    pub bullet_speed: u16,
    /// Standard: the least and the most ticks between bolts of lightning: 10 to 3600.
    #[schemars(inner(range(min = 10, max = 3600)))]
    pub lightning_gap: [u16; 2],
    /// Standard: how fast lightning and firebombs fall: 1 to 200.
    #[schemars(range(min = 1, max = 200))]
    pub bomb_speed: u16,
    /// Standard: ticks until the boss enters: 1 to 7200.
    #[schemars(range(min = 1, max = 7200))]
    pub boss_after: u16,
    /// Standard: the boss enters early once only this many enemies are left: 0 to 24.
    #[schemars(range(min = 0, max = 24))]
    pub boss_when_left: u16,
    /// Standard: ticks until a boss that has crossed returns: 1 to 3600.
    #[schemars(range(min = 1, max = 3600))]
    pub boss_gap: u16,
    /// Standard: how fast the boss flies: 1 to 12.
    #[schemars(range(min = 1, max = 12))]
    pub boss_speed: u16,
    /// Standard: hits that destroy the boss: 1 to 9.
    #[schemars(range(min = 1, max = 9))]
    pub boss_hits: u8,
    /// Standard: the least ticks between firebombs: 10 to 600.
    #[schemars(range(min = 10, max = 600))]
    pub firebomb_gap: u16,
    /// Standard: what an enemy is worth.
    pub enemy_points: u16,
    /// Standard: what the boss is worth.
    pub boss_points: u16,
    /// 1978: the waves that win: 1 to 99, or 0 to play until the game is lost.
    #[schemars(range(min = 0, max = 99))]
    pub waves: u16,
    /// 1978: what an alien is worth, by its row from the bottom.
    pub row_points: [u16; 5],
    /// 1978: the score that earns one more life, or 0 for none.
    pub extra_life_at: u16,
    /// 1978: 1 to 16 pairs of a score and the ticks between alien shots from then on, 3 to 3600.
    #[schemars(length(min = 1, max = 16))]
    pub reloads: Vec<[u16; 2]>,
    /// 1978: ticks between saucers: 400 to 7200.
    #[schemars(range(min = 400, max = 7200))]
    pub saucer_every: u16,
    /// 1978: 1 to 32 values of the saucer, which cycle with the shots fired.
    #[schemars(length(min = 1, max = 32))]
    pub saucer_points: Vec<u16>,
    /// 1978: how much lower than the first the later waves start: 1 to 16 numbers, 0 to 72.
    #[schemars(inner(range(min = 0, max = 72)), length(min = 1, max = 16))]
    pub wave_drops: Vec<u16>,
    /// Standard: wave follows wave, each quicker and with a tougher boss, until the game is lost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub endless: bool,
    /// Two players, each with a field of their own, change places whenever one is hit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub two_players: bool,
}

impl Setup {
    pub(super) fn validate(&self) -> Result<(), SetupError> {
        within("lives", self.lives, 1..=MOST_LIVES)?;
        within("shot_boost", self.shot_boost, 0..=MOST_BOOST)?;
        within("fire_rate", self.fire_rate, LEAST_FIRE_RATE..=400)?;
        within("respite", self.respite, 0..=600)?;
        within("march_ticks", self.march_ticks, 2..=SLOWEST_MARCH)?;
        within("bullet_speed", self.bullet_speed, 4..=200)?;
        let [least, most] = self.lightning_gap;
        within("lightning_gap", least, 10..=3600)?;
        within("lightning_gap", most, least..=3600)?;
        within("bomb_speed", self.bomb_speed, 1..=200)?;
        within("boss_after", self.boss_after, 1..=7200)?;
        within("boss_when_left", self.boss_when_left, 0..=24)?;
        within("boss_gap", self.boss_gap, 1..=3600)?;
        within("boss_speed", self.boss_speed, 1..=12)?;
        within("boss_hits", self.boss_hits, 1..=9)?;
        within("firebomb_gap", self.firebomb_gap, 10..=600)?;
        within("waves", self.waves, 0..=99)?;
        listed("reloads", &self.reloads, 16)?;
        self.reloads.iter().try_for_each(|&[_, ticks]| within("reloads", ticks, 3..=3600))?;
        within("saucer_every", self.saucer_every, 400..=7200)?;
        listed("saucer_points", &self.saucer_points, 32)?;
        listed("wave_drops", &self.wave_drops, 16)?;
        self.wave_drops.iter().try_for_each(|&drop| within("wave_drops", drop, 0..=72))
    }

    /// The standard setup after some waves of an endless run.
    pub(super) fn after_waves(&self, waves: u16) -> Cow<'_, Setup> {
        let waves = waves.min(40);
        if waves == 0 {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Setup {
            march_ticks: (self.march_ticks * 10 / (10 + waves)).max(2),
            fire_rate: self.fire_rate + self.fire_rate * waves / 8,
            bomb_speed: self.bomb_speed + waves / 2,
            boss_speed: (self.boss_speed + waves / 3).min(12),
            boss_hits: (self.boss_hits + waves as u8 / 2).min(9),
            enemy_points: self.enemy_points.saturating_add(self.enemy_points / 5 * waves.min(5)),
            boss_points: self.boss_points.saturating_mul(waves + 1),
            ..self.clone()
        })
    }

    /// The speed of the player's shot with its boost, which always counts for something.
    pub(super) fn boosted(&self, speed: i32) -> i32 {
        speed + (speed * i32::from(self.shot_boost) + 99) / 100
    }

    /// A wait between enemy shots, at this setup's rate of fire.
    pub(super) fn reload(&self, ticks: u16) -> u16 {
        (u32::from(ticks) * 100 / u32::from(self.fire_rate)) as u16
    }
}

fn listed<T>(key: &str, list: &[T], most: usize) -> Result<(), SetupError> {
    within(key, list.len(), 1..=most)
        .map_err(|_| SetupError::new(key, format!("`{key}` must list 1 to {most} entries")))
}
