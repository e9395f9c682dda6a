//! Space Invaders, in two modes that share a cannon and a field but move their fleets differently.

mod cannon;
mod classic;
mod field;
mod pieces;
mod setup;
mod standard;
#[cfg(test)]
mod tests;

pub use cannon::Cannon;
use classic::Classic;
use field::{Field, Plan};
pub use pieces::{Alien, Area, Blast, Bomb, BombKind, Bunker, Ship, Side};
use serde::{Deserialize, Serialize};
pub use setup::Mode;
use setup::{LEAST_FIRE_RATE, MOST_BOOST, MOST_LIVES, SLOWEST_MARCH, Setup};
use standard::Standard;

use super::{Game, Pace, RoundContext, Rules, Seat, SetupError, Status, has_goal};
use crate::fingerprint::Fingerprint;
use crate::refusal::require;
use crate::{Refusal, Stat};

/// The ticks that two players have to change places.
const HANDOVER: u16 = 150;

/// Holding a key is a state that one move sets and another ends, so recordings stay small.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Move {
    /// Runs until stopped.
    Run(Side),
    /// Takes one step.
    Nudge(Side),
    /// Brings the cannon's middle to this place, at its usual speed.
    Seek(i16),
    Stop,
    Fire,
    /// Starts or stops firing whenever the last shot is spent.
    KeepFiring(bool),
    /// Stops both moving and firing.
    LetGo,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Enemy {
    Standard(Standard),
    Classic(Classic),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Invaders {
    setup: Setup,
    field: Field,
    enemy: Enemy,
    /// In a game for two, the other player's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    waiting: Option<Box<Waiting>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Waiting {
    seat: Seat,
    field: Field,
    enemy: Enemy,
}

/// How a game for two stands.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Turns {
    pub playing: Seat,
    pub scores: [u32; 2],
    /// Whether the players are changing places.
    pub is_changing: bool,
}

/// How fast things are seen to move, in units of the field a second.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Speeds {
    pub cannon: i32,
    pub shot: i32,
    pub bombs: i32,
    pub fleet: i32,
    pub ship: i32,
}

#[non_exhaustive]
pub struct View<'a> {
    pub mode: Mode,
    pub status: Status,
    /// The part of the field in which anything happens.
    pub sky: Area,
    pub cannon: Cannon,
    /// Whether the cannon has just been hit.
    pub is_wrecked: bool,
    pub shot: Option<Area>,
    /// Row by row, from the bottom left.
    pub aliens: &'a [Alien],
    pub ship: Option<Ship>,
    pub bombs: &'a [Bomb],
    pub bunkers: &'a [Bunker],
    pub blasts: &'a [Blast],
    pub score: u32,
    pub lives: u8,
    pub waves_cleared: u16,
    /// The waves that win a game of 1978, if any do.
    pub waves: Option<u16>,
    pub is_endless: bool,
    pub turns: Option<Turns>,
    pub(crate) can_fire: bool,
    pub(crate) heading: Side,
    /// How far the fleet can go on before it turns.
    pub(crate) room_ahead: i32,
    pub(crate) speeds: Speeds,
}

impl Mode {
    fn plan(self) -> &'static Plan {
        match self {
            Mode::Standard => &standard::PLAN,
            Mode::Classic => &classic::PLAN,
        }
    }
}

impl Invaders {
    /// After a hit, once the wreck has been seen, the other player takes over if they still can.
    fn change_places(&mut self) {
        let is_due = self.field.is_wrecked && self.field.respite == 0 || self.field.has_landed();
        if let Some(other) = self.waiting.as_mut().filter(|it| is_due && !it.field.is_lost()) {
            std::mem::swap(&mut self.field, &mut other.field);
            std::mem::swap(&mut self.enemy, &mut other.enemy);
            other.seat = other.seat.other();
            (self.field.is_wrecked, self.field.respite) = (false, self.setup.respite + HANDOVER);
            self.field.cannon.let_go();
        }
    }
}

impl Game for Invaders {
    type Move = Move;
    type View<'a> = View<'a>;

    fn view(&self) -> View<'_> {
        let (field, setup) = (&self.field, &self.setup);
        let (speeds, waves_cleared) = match &self.enemy {
            Enemy::Standard(standard) => (standard.speeds(setup), standard.waves_cleared),
            Enemy::Classic(classic) => (Classic::speeds(field, setup), classic.waves_cleared),
        };
        View {
            mode: setup.mode,
            status: self.status(),
            sky: setup.mode.plan().sky,
            cannon: field.cannon,
            is_wrecked: field.is_wrecked,
            shot: field.shot,
            aliens: &field.aliens,
            ship: field.ship,
            bombs: &field.bombs,
            bunkers: &field.bunkers,
            blasts: &field.blasts,
            score: field.score,
            lives: field.lives,
            waves_cleared,
            waves: (setup.mode == Mode::Classic && setup.waves > 0).then_some(setup.waves),
            is_endless: setup.endless,
            turns: self.waiting.as_ref().map(|other| {
                let mut scores = [field.score; 2];
                scores[other.seat] = other.field.score;
                let is_changing = field.respite > setup.respite;
                Turns { playing: other.seat.other(), scores, is_changing }
            }),
            can_fire: field.can_fire(),
            heading: field.heading,
            room_ahead: field.room_ahead(setup.mode.plan()),
            speeds,
        }
    }
}

impl Rules for Invaders {
    type Setup = Setup;

    const REVISION: u32 = 2;
    const PACE: Pace = Pace::RealTime;

    fn validate(setup: &Setup) -> Result<(), SetupError> {
        setup.validate()
    }

    fn prove(setup: &Setup) -> Result<(), SetupError> {
        match setup.mode {
            Mode::Classic => has_goal("waves", setup.waves),
            Mode::Standard if setup.endless => {
                Err(SetupError::new("endless", "an `endless` game can never be won"))
            }
            Mode::Standard => Ok(()),
        }
    }

    fn buff(setup: &mut Setup, stat: Stat, points: u8) -> Option<String> {
        let (lives, boost) = match stat {
            Stat::Stamina => (points, 0),
            Stat::Luck => (points.div_ceil(2), 0),
            Stat::Aim => (0, 10 * u16::from(points)),
            Stat::Strength => (0, 5 * u16::from(points)),
            _ => return None,
        };
        setup.lives = (setup.lives + lives).min(MOST_LIVES);
        setup.shot_boost = (setup.shot_boost + boost).min(MOST_BOOST);
        Some(if lives > 0 { format!("lives +{lives}") } else { format!("shot speed +{boost}%") })
    }

    fn ease(setup: &mut Setup) {
        setup.lives = (setup.lives + 2).min(MOST_LIVES);
        setup.fire_rate = (setup.fire_rate * 2 / 3).max(LEAST_FIRE_RATE);
        setup.march_ticks = (setup.march_ticks * 3 / 2).min(SLOWEST_MARCH);
        setup.shot_boost = (setup.shot_boost + 25).min(MOST_BOOST);
    }

    fn start(setup: Setup, context: &mut RoundContext) -> Result<Self, Refusal> {
        let mut field = Field::new(setup.mode.plan(), setup.lives);
        let enemy = match setup.mode {
            Mode::Standard => Enemy::Standard(Standard::new(&setup, context)),
            Mode::Classic => Enemy::Classic(Classic::new(&mut field)),
        };
        let second = || Waiting { seat: Seat::Two, field: field.clone(), enemy: enemy.clone() };
        Ok(Self { waiting: setup.two_players.then(second).map(Box::new), setup, field, enemy })
    }

    fn play(&mut self, action: Move, context: &mut RoundContext) -> Result<(), Refusal> {
        let (field, plan) = (&mut self.field, self.setup.mode.plan());
        match action {
            Move::Run(side) => field.cannon.run(side, plan),
            Move::Nudge(side) => field.cannon.nudge(side, plan),
            Move::Seek(x) => field.cannon.head_for(i32::from(x) - plan.cannon.width / 2, plan),
            Move::Stop => field.cannon.stop(),
            Move::Fire => {
                require(field.can_fire(), "The cannon is not ready.")?;
                field.fire(plan, context);
            }
            Move::KeepFiring(is_firing) => {
                field.cannon.is_firing = is_firing;
                if is_firing && field.can_fire() {
                    field.fire(plan, context);
                }
            }
            Move::LetGo => field.cannon.let_go(),
        }
        Ok(())
    }

    fn tick(&mut self, context: &mut RoundContext) {
        self.change_places();
        let (field, plan) = (&mut self.field, self.setup.mode.plan());
        field.fade_blasts();
        if field.respite > 0 {
            field.respite -= 1;
            return;
        }
        field.is_wrecked = false;
        field.cannon.tick(plan);
        if field.cannon.is_firing && field.can_fire() {
            field.fire(plan, context);
        }
        match &mut self.enemy {
            Enemy::Standard(standard) => standard.tick(field, &self.setup, context),
            Enemy::Classic(classic) => classic.tick(field, &self.setup, context),
        }
    }

    fn status(&self) -> Status {
        let is_won = match &self.enemy {
            Enemy::Standard(standard) => {
                self.field.aliens.is_empty() && standard.boss_health == 0 && !self.setup.endless
            }
            Enemy::Classic(classic) => classic.is_won(&self.setup),
        };
        if self.field.is_lost() && self.waiting.as_ref().is_none_or(|it| it.field.is_lost()) {
            Status::Lost
        } else if is_won {
            Status::Won
        } else {
            Status::Playing
        }
    }

    fn is_fine(&self) -> bool {
        !self.field.is_scarred
    }

    fn score(&self) -> u32 {
        self.field.score.max(self.waiting.as_ref().map_or(0, |other| other.field.score))
    }

    fn is_sound(&self) -> bool {
        let is_sound = |field: &Field, enemy: &Enemy| {
            matches!(enemy, Enemy::Standard(_)) == (self.setup.mode == Mode::Standard)
                && field.is_sound(self.setup.mode.plan())
        };
        self.setup.validate().is_ok()
            && is_sound(&self.field, &self.enemy)
            && self.waiting.as_ref().is_none_or(|other| is_sound(&other.field, &other.enemy))
    }

    fn fingerprint(&self, print: &mut Fingerprint) {
        print.numbers(self.field.areas().flat_map(|area| [area.x, area.y]));
        print.numbers(self.field.bunkers.iter().flat_map(Bunker::rows));
        print.number(self.field.lives).number(self.field.shots);
    }
}
