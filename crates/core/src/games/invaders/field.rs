//! What both modes share: the pieces, and what happens when they meet.

use serde::{Deserialize, Serialize};

use super::setup::Setup;
use super::{Alien, Area, Blast, Bomb, Bunker, Cannon, Ship, Side};
use crate::Cue;
use crate::games::RoundContext;

const BLAST_TICKS: u8 = 16;
const PRIZE_TICKS: u8 = 60;

/// The measurements of a mode's field.
pub(super) struct Plan {
    /// The part of the field in which anything happens.
    pub sky: Area,
    /// Where the cannon starts.
    pub cannon: Area,
    /// The length of the cannon's step, and the ticks that one takes.
    pub stride: i32,
    pub stride_ticks: u8,
    /// How far one press moves the cannon.
    pub nudge: i32,
    /// The width and height of the player's shot.
    pub shot: (i32, i32),
    /// The alien at the bottom left, at the start.
    pub first_alien: Area,
    /// The rows and columns of the fleet.
    pub ranks: (u8, u8),
    /// The width and height of a cell of the fleet.
    pub cell: (i32, i32),
    /// The fleet turns this far from the edge.
    pub margin: i32,
}

/// What the player's shot struck.
pub(super) enum Struck {
    Alien(Alien),
    Ship,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Field {
    pub cannon: Cannon,
    pub shot: Option<Area>,
    /// Row by row, from the bottom left.
    pub aliens: Vec<Alien>,
    pub heading: Side,
    pub ship: Option<Ship>,
    pub bombs: Vec<Bomb>,
    pub bunkers: Vec<Bunker>,
    pub blasts: Vec<Blast>,
    pub score: u32,
    pub lives: u8,
    /// Whether the cannon has ever been hit.
    pub is_scarred: bool,
    /// Shots fired at this wave.
    pub shots: u32,
    /// Ticks until the battle goes on, and whether a hit stopped it.
    pub respite: u16,
    pub is_wrecked: bool,
    /// The next of the march's four notes.
    note: u8,
}

impl Field {
    pub fn new(plan: &Plan, lives: u8) -> Self {
        let mut field = Self {
            cannon: Cannon::new(plan),
            shot: None,
            aliens: Vec::new(),
            heading: Side::Right,
            ship: None,
            bombs: Vec::new(),
            bunkers: Vec::new(),
            blasts: Vec::new(),
            score: 0,
            lives,
            is_scarred: false,
            shots: 0,
            respite: 0,
            is_wrecked: false,
            note: 0,
        };
        field.muster(plan, 0);
        field
    }

    /// Brings on a whole fleet, `drop` lower than the first.
    pub fn muster(&mut self, plan: &Plan, drop: i32) {
        let (first, (rows, columns)) = (plan.first_alien, plan.ranks);
        let alien = |row: u8, column: u8| {
            let x = first.x + plan.cell.0 * i32::from(column);
            let y = first.y - plan.cell.1 * i32::from(row) + drop;
            Alien { area: Area { x, y, ..first }, row, column, is_striding: false }
        };
        self.aliens =
            (0..rows).flat_map(|row| (0..columns).map(move |column| alien(row, column))).collect();
        (self.heading, self.shots, self.shot, self.ship) = (Side::Right, 0, None, None);
        self.bombs.clear();
    }

    /// How far the fleet can go on before it must turn.
    pub fn room_ahead(&self, plan: &Plan) -> i32 {
        let to_edge = |alien: &Alien| match self.heading {
            Side::Left => alien.area.x,
            Side::Right => plan.sky.width - alien.area.right(),
        };
        self.aliens.iter().map(to_edge).min().unwrap_or(plan.sky.width) - plan.margin
    }

    /// The lowest alien of each column: those that can fire.
    pub fn gunners(&self) -> Vec<Alien> {
        let mut gunners = self.aliens.clone();
        gunners.sort_by_key(|alien| alien.column);
        gunners.dedup_by_key(|alien| alien.column);
        gunners
    }

    pub fn has_landed(&self) -> bool {
        self.aliens.iter().any(|alien| alien.area.bottom() > self.cannon.area.y)
    }

    pub fn is_lost(&self) -> bool {
        self.lives == 0 || self.has_landed()
    }

    pub fn sound_march(&mut self, context: &mut RoundContext) {
        let notes = [Cue::March1, Cue::March2, Cue::March3, Cue::March4];
        context.cue(notes[usize::from(self.note % 4)]);
        self.note = self.note.wrapping_add(1);
    }

    pub fn can_fire(&self) -> bool {
        self.shot.is_none() && self.respite == 0
    }

    pub fn fire(&mut self, plan: &Plan, context: &mut RoundContext) {
        let muzzle = self.cannon.area;
        self.shot = Some(Area { y: muzzle.y - plan.shot.1, ..muzzle.below(plan.shot) });
        self.shots = self.shots.wrapping_add(1);
        context.cue(Cue::Shot);
    }

    /// Moves the shot up to the first thing in its way. An alien that it strikes is removed.
    pub fn fly_shot(&mut self, speed: i32, plan: &Plan) -> Option<Struck> {
        let mut shot = self.shot.take()?;
        let path = shot.sweep(-speed);
        if self.bunkers.iter_mut().any(|bunker| bunker.absorbs(path, true)) {
            return None;
        }
        if let Some(lowest) = self.aliens.iter().position(|alien| alien.area.overlaps(path)) {
            return Some(Struck::Alien(self.aliens.remove(lowest)));
        }
        if self.ship.is_some_and(|ship| ship.area.overlaps(path)) {
            return Some(Struck::Ship);
        }
        self.shot = (shot.y > plan.sky.y).then_some(shot);
        None
    }

    /// A shot that is about to meet a bomb is spent, and the bomb with it.
    pub fn meet_bomb(&mut self, speed: i32, context: &mut RoundContext) {
        let Some(path) = self.shot.map(|mut shot| shot.sweep(-speed)) else { return };
        if let Some(met) = self.bombs.iter().position(|bomb| bomb.area.overlaps(path)) {
            let Area { x, y, .. } = self.bombs.remove(met).area;
            let area = Area::new(x - 3, y, 9, 8);
            self.blasts.push(Blast { area, prize: None, ticks_left: BLAST_TICKS / 2 });
            self.shot = None;
            context.cue(Cue::Block);
        }
    }

    pub fn destroy_alien(&mut self, alien: Alien, points: u16, context: &mut RoundContext) {
        self.score = self.score.saturating_add(points.into());
        self.blasts.push(Blast { area: alien.area, prize: None, ticks_left: BLAST_TICKS });
        context.cue(Cue::Kill);
    }

    pub fn destroy_ship(&mut self, points: u16, context: &mut RoundContext) {
        let Some(Ship { area, .. }) = self.ship.take() else { return };
        self.score = self.score.saturating_add(points.into());
        self.blasts.push(Blast { area, prize: Some(points), ticks_left: PRIZE_TICKS });
        context.cue(Cue::Explosion);
    }

    pub fn launch_ship(
        &mut self,
        lane: Area,
        heading: Side,
        plan: &Plan,
        context: &mut RoundContext,
    ) {
        let x = if heading == Side::Left { plan.sky.width } else { -lane.width };
        self.ship = Some(Ship { area: Area { x, ..lane }, heading, is_damaged: false });
        context.cue(Cue::Saucer);
    }

    /// The ship is gone once it has crossed the sky.
    pub fn fly_ship(&mut self, distance: i32, plan: &Plan) {
        if let Some(ship) = &mut self.ship {
            ship.area.x += ship.heading.sign() * distance;
        }
        self.ship.take_if(|ship| !ship.area.overlaps(plan.sky));
    }

    /// Lets each bomb fall as far as `fall` says. A hit costs one life and clears the air.
    pub fn drop_bombs(
        &mut self,
        fall: impl Fn(&Bomb) -> i32,
        (plan, setup): (&Plan, &Setup),
        context: &mut RoundContext,
    ) {
        let mut is_hit = false;
        self.bombs.retain_mut(|bomb| {
            let path = bomb.area.sweep(fall(bomb));
            if self.bunkers.iter_mut().any(|bunker| bunker.absorbs(path, false)) {
                return false;
            }
            is_hit |= path.overlaps(self.cannon.area);
            bomb.area.bottom() < plan.sky.bottom()
        });
        if is_hit {
            self.lives = self.lives.saturating_sub(1);
            (self.is_scarred, self.is_wrecked, self.respite) = (true, true, setup.respite);
            self.bombs.clear();
            self.shot = None;
            context.cue(Cue::LifeLost);
        }
    }

    pub fn fade_blasts(&mut self) {
        self.blasts.retain_mut(|blast| {
            blast.ticks_left = blast.ticks_left.saturating_sub(1);
            blast.ticks_left > 0
        });
    }

    /// The area of everything that moves.
    pub fn areas(&self) -> impl Iterator<Item = Area> {
        let aliens = self.aliens.iter().map(|alien| alien.area);
        let bombs = self.bombs.iter().map(|bomb| bomb.area);
        let ship = self.ship.map(|ship| ship.area);
        aliens.chain(bombs).chain(ship).chain(self.shot).chain([self.cannon.area])
    }

    pub fn is_sound(&self, plan: &Plan) -> bool {
        let (rows, columns) = plan.ranks;
        self.cannon.is_sound(plan)
            && self.areas().chain(self.blasts.iter().map(|blast| blast.area)).all(Area::is_sound)
            && self.aliens.iter().all(|alien| alien.row < rows && alien.column < columns)
    }
}
