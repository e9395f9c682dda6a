//! The rules of 1978, on a field of 224 by 256 pixels.

use serde::{Deserialize, Serialize};

use super::field::{Field, Plan, Struck};
use super::setup::Setup;
use super::{Alien, Area, Bomb, BombKind, Bunker, Side, Speeds};
use crate::games::RoundContext;
use crate::{Cue, TICKS_PER_SECOND};

/// The sky leaves out the bands at the top and the bottom, where the arcade wrote its scores.
pub(super) const PLAN: Plan = Plan {
    sky: Area::new(0, 36, 224, 192),
    cannon: Area::new(105, 216, 13, 10),
    stride: 1,
    stride_ticks: 1,
    nudge: 2,
    shot: (1, 4),
    first_alien: Area::new(26, 126, 12, 10),
    ranks: (5, 11),
    cell: (16, 16),
    margin: 6,
};
const SHOT_SPEED: i32 = 4;
const DESCENT: i32 = 8;
const BUNKERS_AT: [u8; 4] = [32, 78, 124, 170];
const BOMB: (i32, i32) = (3, 7);
/// One of each can be in the air, and they take the ticks in turn.
const BOMB_KINDS: [BombKind; 3] = [BombKind::Aimed, BombKind::Plunger, BombKind::Squiggle];
const SAUCER_LANE: Area = Area::new(0, 40, 18, 10);
/// The saucer's pixels in every third tick.
const SAUCER_STEP: i32 = 2;
/// With this many aliens the saucer still comes, and their shots already fall faster.
const FEW: usize = 8;
/// The march gets no quicker than this, or its notes would run together.
const SHORTEST_NOTE: u8 = 5;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Classic {
    pub waves_cleared: u16,
    /// Ticks of battle in this wave.
    clock: u32,
    /// The row and column of the alien that moved last.
    mover: Option<(u8, u8)>,
    is_descending: bool,
    since_note: u8,
    since_bomb: u16,
    has_extra_life: bool,
}

impl Classic {
    pub fn new(field: &mut Field) -> Self {
        field.bunkers = BUNKERS_AT.map(Bunker::new).into();
        Self {
            waves_cleared: 0,
            clock: 0,
            mover: None,
            is_descending: false,
            since_note: SHORTEST_NOTE,
            since_bomb: 0,
            has_extra_life: false,
        }
    }

    pub fn speeds(field: &Field, setup: &Setup) -> Speeds {
        let per_second = |speed: i32| speed * TICKS_PER_SECOND as i32;
        Speeds {
            cannon: per_second(PLAN.stride),
            shot: per_second(setup.boosted(SHOT_SPEED)),
            bombs: per_second(bomb_step(field)) / 3,
            fleet: per_second(alien_step(field)) / field.aliens.len().max(1) as i32,
            ship: per_second(SAUCER_STEP) / 3,
        }
    }

    pub fn is_won(&self, setup: &Setup) -> bool {
        (1..=self.waves_cleared).contains(&setup.waves)
    }

    pub fn tick(&mut self, field: &mut Field, setup: &Setup, context: &mut RoundContext) {
        if field.aliens.is_empty() {
            return self.begin_next_wave(field, setup);
        }
        self.clock = self.clock.wrapping_add(1);
        self.fly_shot(field, setup, context);
        if field.aliens.is_empty() {
            self.waves_cleared = self.waves_cleared.saturating_add(1);
            (field.respite, field.ship) = (setup.respite, None);
            return field.bombs.clear();
        }
        self.move_one_alien(field, context);
        self.fly_saucer(field, setup, context);
        let (kind, step) = (BOMB_KINDS[self.clock as usize % 3], bomb_step(field));
        field.drop_bombs(|bomb| if bomb.kind == kind { step } else { 0 }, (&PLAN, setup), context);
        self.release_bomb(kind, field, setup, context);
    }

    fn begin_next_wave(&mut self, field: &mut Field, setup: &Setup) {
        let nth = usize::from(self.waves_cleared.saturating_sub(1)) % setup.wave_drops.len();
        field.muster(&PLAN, setup.wave_drops[nth].into());
        let Self { waves_cleared, has_extra_life, .. } = *self;
        *self = Self { waves_cleared, has_extra_life, ..Self::new(field) };
    }

    fn fly_shot(&mut self, field: &mut Field, setup: &Setup, context: &mut RoundContext) {
        if context.revision() >= 2 {
            field.meet_bomb(setup.boosted(SHOT_SPEED), context);
        }
        match field.fly_shot(setup.boosted(SHOT_SPEED), &PLAN) {
            Some(Struck::Alien(alien)) => {
                field.destroy_alien(alien, setup.row_points[usize::from(alien.row)], context);
            }
            Some(Struck::Ship) => {
                let nth = field.shots as usize % setup.saucer_points.len();
                field.destroy_ship(setup.saucer_points[nth], context);
            }
            None => return,
        }
        if !self.has_extra_life && (1..=field.score).contains(&setup.extra_life_at.into()) {
            (self.has_extra_life, field.lives) = (true, field.lives.saturating_add(1));
            context.cue(Cue::ExtraLife);
        }
    }

    /// Only one alien moves in a tick, which alone makes the ripple and the speed-up.
    fn move_one_alien(&mut self, field: &mut Field, context: &mut RoundContext) {
        let place = |alien: &Alien| Some((alien.row, alien.column));
        let next = field.aliens.iter().position(|alien| place(alien) > self.mover);
        if next.is_none() {
            self.is_descending = field.room_ahead(&PLAN) <= 0 && !self.is_descending;
            if self.is_descending {
                field.heading = field.heading.opposite();
            }
        }
        let next = next.unwrap_or(0);
        self.since_note = self.since_note.saturating_add(1);
        if next == 0 && self.since_note >= SHORTEST_NOTE {
            self.since_note = 0;
            field.sound_march(context);
        }
        let across = alien_step(field) * field.heading.sign();
        let alien = &mut field.aliens[next];
        alien.area.x += across;
        alien.area.y += if self.is_descending { DESCENT } else { 0 };
        alien.is_striding ^= true;
        self.mover = place(alien);
        field.bunkers.iter_mut().for_each(|bunker| bunker.erase(alien.area));
    }

    fn fly_saucer(&self, field: &mut Field, setup: &Setup, context: &mut RoundContext) {
        if self.clock.is_multiple_of(setup.saucer_every.into()) && field.aliens.len() >= FEW {
            let heading = if field.shots.is_multiple_of(2) { Side::Left } else { Side::Right };
            field.launch_ship(SAUCER_LANE, heading, &PLAN, context);
        } else if self.clock.is_multiple_of(3) {
            field.fly_ship(SAUCER_STEP, &PLAN);
        }
    }

    fn release_bomb(
        &mut self,
        kind: BombKind,
        field: &mut Field,
        setup: &Setup,
        context: &mut RoundContext,
    ) {
        self.since_bomb = self.since_bomb.saturating_add(1);
        let reached = setup.reloads.iter().rfind(|&&[score, _]| field.score >= score.into());
        let [_, reload] = *reached.unwrap_or(&setup.reloads[0]);
        let is_in_the_air = field.bombs.iter().any(|bomb| bomb.kind == kind);
        // The odd tick hands each bomb to the next kind, whatever the reload.
        let is_ready = self.since_bomb > setup.reload(reload) / 3 * 3;
        if !is_ready || is_in_the_air || field.is_wrecked {
            return;
        }
        let (gunners, target) = (field.gunners(), field.cannon.area.middle());
        let gunner = match kind {
            BombKind::Aimed => gunners.iter().min_by_key(|it| it.area.middle().abs_diff(target)),
            _ => context.roll("gunner").pick(&gunners),
        };
        field.bombs.extend(gunner.map(|gunner| Bomb { area: gunner.area.below(BOMB), kind }));
        self.since_bomb = 0;
    }
}

fn alien_step(field: &Field) -> i32 {
    if field.aliens.len() == 1 && field.heading == Side::Right { 3 } else { 2 }
}

fn bomb_step(field: &Field) -> i32 {
    if field.aliens.len() <= FEW { 5 } else { 4 }
}
