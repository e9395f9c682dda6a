//! Standard mode: 24 enemies that march as one, and a boss. In an endless run, again and again.

use serde::{Deserialize, Serialize};

use super::field::{Field, Plan, Struck};
use super::setup::Setup;
use super::{Alien, Area, Bomb, BombKind, Side, Speeds};
use crate::games::{RoundContext, is_default};
use crate::{Cue, TICKS_PER_SECOND};

/// Twelve columns of 85 by ten rows of 72. The boss has the top row, and the cannon the last.
pub(super) const PLAN: Plan = Plan {
    sky: Area::new(0, 0, 1024, 720),
    cannon: Area::new(480, 666, 64, 54),
    stride: 10,
    stride_ticks: 2,
    nudge: 10,
    shot: (6, 28),
    first_alien: Area::new(12, 288, 64, 54),
    ranks: (4, 6),
    cell: (85, 72),
    margin: 12,
};
const MARCH_STEP: i32 = PLAN.cell.0 / 5;
const BOSS_LANE: Area = Area::new(0, 0, 116, 54);
const LIGHTNING: (i32, i32) = (12, 54);
const FIREBOMB: (i32, i32) = (26, 36);
/// From revision 2, a cannon that stands still this long draws the lightning of whoever is above.
const SITTING_TICKS: u16 = 70;
/// How far beside itself a gunner can throw such a bolt.
const REACH: i32 = 24;
/// In an endless run, a life is given back after this many waves.
const WAVES_PER_LIFE: u16 = 3;

/// Each wait counts down in ticks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Standard {
    march_wait: u16,
    lightning_wait: u16,
    firebomb_wait: u16,
    boss_wait: u16,
    has_met_boss: bool,
    /// The hits that the boss can still take.
    pub boss_health: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub waves_cleared: u16,
    /// Where the cannon has stood, give or take its width, and for how many ticks.
    #[serde(default, skip_serializing_if = "is_default")]
    sitting: (i32, u16),
}

/// Counts a wait down, and tells whether it is over.
fn has_run_out(wait: &mut u16) -> bool {
    *wait = wait.saturating_sub(1);
    *wait == 0
}

fn lightning_wait(setup: &Setup, context: &mut RoundContext) -> u16 {
    let [least, most] = setup.lightning_gap.map(i32::from);
    setup.reload(context.roll("lightning").between(least..=most) as u16)
}

impl Standard {
    pub fn new(setup: &Setup, context: &mut RoundContext) -> Self {
        Self {
            march_wait: setup.march_ticks,
            lightning_wait: lightning_wait(setup, context),
            firebomb_wait: 0,
            boss_wait: setup.boss_after,
            has_met_boss: false,
            boss_health: setup.boss_hits,
            waves_cleared: 0,
            sitting: (0, 0),
        }
    }

    pub fn speeds(&self, setup: &Setup) -> Speeds {
        let setup = &setup.after_waves(self.waves_cleared);
        let per_second = |speed: i32| speed * TICKS_PER_SECOND as i32;
        Speeds {
            cannon: per_second(PLAN.stride) / i32::from(PLAN.stride_ticks),
            shot: per_second(shot_speed(setup)),
            bombs: per_second(setup.bomb_speed.into()),
            fleet: per_second(MARCH_STEP) / i32::from(setup.march_ticks),
            ship: per_second(setup.boss_speed.into()),
        }
    }

    pub fn tick(&mut self, field: &mut Field, setup: &Setup, context: &mut RoundContext) {
        if field.aliens.is_empty() && self.boss_health == 0 {
            return self.begin_next_wave(field, setup, context);
        }
        let setup = &setup.after_waves(self.waves_cleared);
        match field.fly_shot(shot_speed(setup), &PLAN) {
            Some(Struck::Alien(alien)) => field.destroy_alien(alien, setup.enemy_points, context),
            Some(Struck::Ship) => self.hit_boss(field, setup, context),
            None => {}
        }
        if has_run_out(&mut self.march_wait) && !field.aliens.is_empty() {
            self.march_wait = setup.march_ticks;
            march(field);
            field.sound_march(context);
        }
        if has_run_out(&mut self.lightning_wait) {
            self.lightning_wait = lightning_wait(setup, context);
            if let Some(gunner) = context.roll("gunner").pick(&field.gunners()) {
                let area = gunner.area.below(LIGHTNING);
                field.bombs.push(Bomb { area, kind: BombKind::Lightning });
            }
        }
        if context.revision() >= 2 {
            self.strike_at_sitter(field, setup);
        }
        self.fly_boss(field, setup, context);
        field.drop_bombs(|_| setup.bomb_speed.into(), (&PLAN, setup), context);
        if setup.endless && field.aliens.is_empty() && self.boss_health == 0 {
            field.respite = setup.respite;
            field.bombs.clear();
        }
    }

    fn begin_next_wave(&mut self, field: &mut Field, setup: &Setup, context: &mut RoundContext) {
        let waves_cleared = self.waves_cleared.saturating_add(1);
        field.muster(&PLAN, 0);
        *self = Self { waves_cleared, ..Self::new(&setup.after_waves(waves_cleared), context) };
        if waves_cleared.is_multiple_of(WAVES_PER_LIFE) {
            field.lives = field.lives.saturating_add(1);
            context.cue(Cue::ExtraLife);
        }
    }

    /// The nearest gunner throws a bolt straight down on a cannon that keeps to one place.
    fn strike_at_sitter(&mut self, field: &mut Field, setup: &Setup) {
        let (cannon, (place, ticks)) = (field.cannon.area, self.sitting);
        let has_moved = cannon.x.abs_diff(place) > cannon.width as u32 / 2;
        self.sitting = if has_moved { (cannon.x, 0) } else { (place, ticks.saturating_add(1)) };
        if self.sitting.1 < setup.reload(SITTING_TICKS) {
            return;
        }
        let is_above =
            |gunner: &Alien| (gunner.area.middle() - cannon.middle()).abs() < PLAN.cell.0;
        let gunners = field.gunners().into_iter().filter(is_above);
        if let Some(gunner) = gunners.min_by_key(|it| it.area.middle().abs_diff(cannon.middle())) {
            let reach = cannon.middle().clamp(gunner.area.x - REACH, gunner.area.right() + REACH);
            let area = Area { x: reach - LIGHTNING.0 / 2, ..gunner.area.below(LIGHTNING) };
            field.bombs.push(Bomb { area, kind: BombKind::Lightning });
            self.sitting.1 = 0;
        }
    }

    fn hit_boss(&mut self, field: &mut Field, setup: &Setup, context: &mut RoundContext) {
        self.boss_health = self.boss_health.saturating_sub(1);
        match self.boss_health {
            0 => field.destroy_ship(setup.boss_points, context),
            _ => context.cue(Cue::Hit),
        }
    }

    fn fly_boss(&mut self, field: &mut Field, setup: &Setup, context: &mut RoundContext) {
        if field.ship.is_none() && self.boss_health > 0 {
            let is_early = !self.has_met_boss && field.aliens.len() <= setup.boss_when_left.into();
            if has_run_out(&mut self.boss_wait) || is_early {
                (self.boss_wait, self.has_met_boss) = (setup.boss_gap, true);
                field.launch_ship(BOSS_LANE, Side::Left, &PLAN, context);
            }
        }
        field.fly_ship(setup.boss_speed.into(), &PLAN);
        let is_loaded = has_run_out(&mut self.firebomb_wait);
        let Some(boss) = &mut field.ship else { return };
        boss.is_damaged = self.boss_health < setup.boss_hits;
        if is_loaded && field.cannon.area.spans(boss.area.middle()) {
            self.firebomb_wait = setup.reload(setup.firebomb_gap);
            field.bombs.push(Bomb { area: boss.area.below(FIREBOMB), kind: BombKind::Firebomb });
        }
    }
}

fn shot_speed(setup: &Setup) -> i32 {
    setup.boosted(setup.bullet_speed.into())
}

fn march(field: &mut Field) {
    let turns = field.room_ahead(&PLAN) < MARCH_STEP;
    let (across, down) = if turns { (0, PLAN.cell.1) } else { (MARCH_STEP, 0) };
    for alien in &mut field.aliens {
        alien.area.x += across * field.heading.sign();
        alien.area.y += down;
        alien.is_striding ^= true;
    }
    if turns {
        field.heading = field.heading.opposite();
    }
}
