//! Falconry: bring down a falcon before it crosses the sky.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Game, Pace, RoundContext, Rules, SetupError, Status, has_goal, within};
use crate::fingerprint::Fingerprint;
use crate::refusal::require;
use crate::{Cue, Refusal, Stat};

/// The far corner of the sky, whose top left is the origin.
pub const SKY: Point = Point(8000, 3600);
/// Where arrows start.
pub const BOW: Point = Point(4000, 3300);
/// The falcon turns back when it strays outside these heights.
const AIRSPACE: std::ops::RangeInclusive<i32> = 600..=2000;
const MOST_ARROWS: u8 = 9;
const MOST_REACH: u16 = 800;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// Arrows for each falcon: 1 to 9.
    #[schemars(range(min = 1, max = 9))]
    arrows: u8,
    /// Falcons to bring down: 1 to 20, or 0 to go on until one escapes.
    #[schemars(range(min = 0, max = 20))]
    flights: u8,
    /// How far the falcon flies in a tick, in a sky 8000 wide: 5 to 60.
    #[schemars(range(min = 5, max = 60))]
    speed: u8,
    /// Speed added with each falcon: 0 to 10.
    #[schemars(range(min = 0, max = 10))]
    speed_gain: u8,
    /// Its fastest climb or dive: 0 to 20.
    #[schemars(range(min = 0, max = 20))]
    climb: u8,
    /// Ticks for which it keeps to one course: 10 to 240.
    #[schemars(range(min = 10, max = 240))]
    whim: u8,
    /// The chance in a hundred that it then keeps the course again: 0 to 100.
    #[schemars(range(min = 0, max = 100))]
    steadiness: u8,
    /// How near an arrow must come: 100 to 800.
    #[schemars(range(min = 100, max = 800))]
    reach: u16,
    /// Ticks that an arrow takes to its mark: 0 to 60.
    #[schemars(range(min = 0, max = 60))]
    arrow_ticks: u8,
    /// Ticks between arrows: 0 to 120.
    #[schemars(range(min = 0, max = 120))]
    reload: u8,
    /// The furthest that the wind carries an arrow sideways: 0 to 1000.
    #[schemars(range(min = 0, max = 1000))]
    wind: u16,
}

/// In JSON, `[x, y]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point(pub i32, pub i32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    Loose(Point),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Falcon {
    pub at: Point,
    /// Its movement in the last tick.
    pub velocity: Point,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Arrow {
    /// Where it was aimed.
    pub mark: Point,
    /// Ticks since it was loosed.
    pub age: u16,
}

/// One falcon's crossing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Flight {
    falcon: Falcon,
    /// Climbing, level or diving: -1, 0 or 1.
    course: i8,
    wind: i16,
    arrows: Vec<Arrow>,
    ticks: u16,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Falconry {
    setup: Setup,
    flight: Flight,
    /// Where the last falcon was struck.
    struck: Option<Point>,
    hits: u16,
    misses: u16,
    score: u32,
}

#[non_exhaustive]
pub struct View<'a> {
    pub falcon: Falcon,
    /// Every arrow loosed at this falcon.
    pub arrows: &'a [Arrow],
    pub arrows_left: u8,
    pub arrow_ticks: u16,
    pub reach: i32,
    /// How far to the right the wind carries an arrow.
    pub wind: i32,
    pub hits: u16,
    pub flights: Option<u8>,
    /// Where the last falcon was struck, and how many ticks ago.
    pub struck: Option<(Point, u16)>,
}

impl View<'_> {
    /// Where an arrow is at an age, up to `arrow_ticks`. The wind tells more as it slows.
    pub fn arrow_at(&self, mark: Point, age: u16) -> Point {
        let (age, whole) = match self.arrow_ticks {
            0 => (1, 1),
            whole => (i32::from(age.min(whole)), i32::from(whole)),
        };
        let along = |from, to| from + (to - from) * age / whole;
        Point(along(BOW.0, mark.0) + self.wind * age * age / (whole * whole), along(BOW.1, mark.1))
    }
}

impl Point {
    fn is_within(self, margin: i32) -> bool {
        (-margin..=SKY.0 + margin).contains(&self.0) && (-margin..=SKY.1 + margin).contains(&self.1)
    }
}

impl Setup {
    fn speed_after(&self, hits: u16) -> i32 {
        (i32::from(self.speed) + i32::from(self.speed_gain) * i32::from(hits)).min(200)
    }

    /// Whether an arrow loosed at once can meet a falcon that flies this fast at its highest.
    fn can_reach(&self, speed: i32) -> bool {
        let whole = i32::from(self.arrow_ticks).max(1);
        (1..SKY.0 / speed).any(|tick| {
            let flown = |distance: i32| distance * tick.min(whole) / whole;
            let aside = ((speed * tick - BOW.0).abs() - flown(BOW.0)).max(0);
            let below = (BOW.1 - flown(BOW.1) - AIRSPACE.start()).max(0);
            aside.pow(2) + below.pow(2) <= i32::from(self.reach).pow(2)
        })
    }
}

impl Falconry {
    fn release(&mut self, context: &mut RoundContext) {
        let rng = &mut context.roll("falcon");
        let velocity = Point(self.setup.speed_after(self.hits), 0);
        let falcon = Falcon { at: Point(0, rng.between(AIRSPACE)), velocity };
        let wind = rng.between(-i32::from(self.setup.wind)..=self.setup.wind.into()) as i16;
        self.flight = Flight { falcon, wind, ..Flight::default() };
    }

    /// A climb or a dive can only level out, and the wings take time to answer.
    fn fly(&mut self, context: &mut RoundContext) {
        let Flight { falcon: Falcon { at, velocity }, course, ticks, .. } = &mut self.flight;
        if !AIRSPACE.contains(&at.1) {
            *course = (AIRSPACE.start() - at.1).signum() as i8;
        } else if ticks.is_multiple_of(self.setup.whim.into()) {
            let rng = &mut context.roll("course");
            *course = match *course {
                _ if rng.percent(self.setup.steadiness.into()) => *course,
                0 => [-1, 1][rng.below(2)],
                _ => 0,
            };
        }
        velocity.1 += (i32::from(*course) * i32::from(self.setup.climb) - velocity.1).signum();
        *at = Point(at.0 + velocity.0, at.1 + velocity.1);
        *ticks = ticks.saturating_add(1);
    }

    fn is_flying(&self, arrow: &Arrow) -> bool {
        arrow.age <= self.setup.arrow_ticks.into()
    }

    /// Settles whether any arrow in the air has met the falcon.
    fn strike(&mut self, context: &mut RoundContext) {
        let view = self.view();
        let meets = |arrow: &Arrow| {
            let (Point(x, y), Point(to_x, to_y)) =
                (view.arrow_at(arrow.mark, arrow.age), view.falcon.at);
            self.is_flying(arrow) && (x - to_x).pow(2) + (y - to_y).pow(2) <= view.reach.pow(2)
        };
        if !view.arrows.iter().any(meets) {
            return;
        }
        let (spare, loosed) = (view.arrows_left, view.arrows.len() as u16);
        self.score = self.score.saturating_add(100 + 25 * u32::from(spare));
        self.misses = self.misses.saturating_add(loosed - 1);
        self.hits = self.hits.saturating_add(1);
        self.struck = Some(self.flight.falcon.at);
        context.cue(Cue::Hit);
        self.release(context);
    }
}

impl Game for Falconry {
    type Move = Move;
    type View<'a> = View<'a>;

    fn view(&self) -> View<'_> {
        View {
            falcon: self.flight.falcon,
            arrows: &self.flight.arrows,
            arrows_left: self.setup.arrows.saturating_sub(self.flight.arrows.len() as u8),
            arrow_ticks: self.setup.arrow_ticks.into(),
            reach: self.setup.reach.into(),
            wind: self.flight.wind.into(),
            hits: self.hits,
            flights: (self.setup.flights > 0).then_some(self.setup.flights),
            struck: self.struck.map(|at| (at, self.flight.ticks)),
        }
    }
}

impl Rules for Falconry {
    type Setup = Setup;

    const PACE: Pace = Pace::RealTime;

    fn validate(setup: &Setup) -> Result<(), SetupError> {
        within("arrows", setup.arrows, 1..=MOST_ARROWS)?;
        within("flights", setup.flights, 0..=20)?;
        within("speed", setup.speed, 5..=60)?;
        within("speed_gain", setup.speed_gain, 0..=10)?;
        within("climb", setup.climb, 0..=20)?;
        within("whim", setup.whim, 10..=240)?;
        within("steadiness", setup.steadiness, 0..=100)?;
        within("reach", setup.reach, 100..=MOST_REACH)?;
        within("arrow_ticks", setup.arrow_ticks, 0..=60)?;
        within("reload", setup.reload, 0..=120)?;
        within("wind", setup.wind, 0..=1000)
    }

    fn prove(setup: &Setup) -> Result<(), SetupError> {
        has_goal("flights", setup.flights.into())?;
        if setup.can_reach(setup.speed_after(u16::from(setup.flights) - 1)) {
            return Ok(());
        }
        let message = "the last falcon can cross the sky before any arrow climbs to it";
        Err(SetupError::new("arrow_ticks", message))
    }

    fn buff(setup: &mut Setup, stat: Stat, points: u8) -> Option<String> {
        (stat == Stat::Aim).then(|| {
            setup.arrows = (setup.arrows + points).min(MOST_ARROWS);
            format!("{} arrows", setup.arrows)
        })
    }

    fn ease(setup: &mut Setup) {
        setup.arrows = (setup.arrows + 2).min(MOST_ARROWS);
        setup.reach = (setup.reach * 3 / 2).min(MOST_REACH);
        setup.speed = (setup.speed * 3 / 4).max(5);
        setup.wind = 0;
    }

    fn start(setup: Setup, context: &mut RoundContext) -> Result<Self, Refusal> {
        let flight = Flight::default();
        let mut game = Self { setup, flight, struck: None, hits: 0, misses: 0, score: 0 };
        game.release(context);
        Ok(game)
    }

    fn play(&mut self, Move::Loose(mark): Move, context: &mut RoundContext) -> Result<(), Refusal> {
        require(mark.is_within(0), "Aim at the sky.")?;
        require(self.view().arrows_left > 0, "The quiver is empty.")?;
        let is_nocked = |last: &Arrow| last.age >= self.setup.reload.into();
        require(self.flight.arrows.last().is_none_or(is_nocked), "The next arrow is not nocked.")?;
        self.flight.arrows.push(Arrow { mark, age: 0 });
        context.cue(Cue::Arrow);
        self.strike(context);
        Ok(())
    }

    fn tick(&mut self, context: &mut RoundContext) {
        self.fly(context);
        self.flight.arrows.iter_mut().for_each(|arrow| arrow.age = arrow.age.saturating_add(1));
        self.strike(context);
    }

    fn status(&self) -> Status {
        let Flight { falcon, arrows, .. } = &self.flight;
        let is_spent = arrows.len() >= self.setup.arrows.into()
            && !arrows.iter().any(|arrow| self.is_flying(arrow));
        if (1..=self.hits).contains(&self.setup.flights.into()) {
            Status::Won
        } else if is_spent || falcon.at.0 >= SKY.0 {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    fn is_fine(&self) -> bool {
        self.misses == 0
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn is_sound(&self) -> bool {
        let Flight { falcon, course, wind, arrows, .. } = &self.flight;
        Self::validate(&self.setup).is_ok()
            && falcon.at.is_within(1000)
            && self.struck.is_none_or(|at| at.is_within(1000))
            && (1..=200).contains(&falcon.velocity.0)
            && (-20..=20).contains(&falcon.velocity.1)
            && (-1..=1).contains(course)
            && wind.unsigned_abs() <= self.setup.wind
            && arrows.iter().all(|arrow| arrow.mark.is_within(0))
    }

    fn fingerprint(&self, print: &mut Fingerprint) {
        let Flight { falcon, arrows, .. } = &self.flight;
        print.numbers([falcon.at.0, falcon.at.1, falcon.velocity.1]).number(self.hits);
        print.numbers(arrows.iter().map(|arrow| arrow.age));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{play, with_context};

    /// A falcon in level flight from (1000, 1000), at 20 a tick.
    fn sky(arrow_ticks: u8, wind: i16) -> Falconry {
        let setup = Setup {
            arrows: 2,
            flights: 1,
            speed: 20,
            speed_gain: 5,
            climb: 0,
            whim: 30,
            steadiness: 50,
            reach: 100,
            arrow_ticks,
            reload: 10,
            wind: 0,
        };
        let mut game = with_context(0, |context| Falconry::start(setup, context)).0.unwrap();
        (game.flight.falcon.at, game.flight.wind) = (Point(1000, 1000), wind);
        game
    }

    fn wait(game: &mut Falconry, ticks: u32) -> Status {
        with_context(0, |context| (0..ticks).for_each(|_| game.tick(context)));
        game.status()
    }

    fn shoot(mut game: Falconry, x: i32) -> Status {
        play(&mut game, Move::Loose(Point(x, 1000))).unwrap();
        wait(&mut game, 40)
    }

    #[test]
    fn an_instant_arrow_strikes_the_mark_and_a_slow_one_must_lead() {
        assert_eq!(shoot(sky(0, 0), 1000), Status::Won);
        assert_eq!(shoot(sky(30, 0), 1000), Status::Playing);
        assert_eq!(shoot(sky(30, 0), 1600), Status::Won);
    }

    #[test]
    fn the_wind_carries_the_arrow() {
        assert_eq!(shoot(sky(30, 400), 1600), Status::Playing);
        assert_eq!(shoot(sky(30, 400), 1200), Status::Won);
    }

    #[test]
    fn the_last_arrow_loses_only_once_it_has_missed() {
        let mut game = sky(30, 0);
        play(&mut game, Move::Loose(Point(7000, 0))).unwrap();
        assert!(play(&mut game, Move::Loose(Point(7000, 0))).is_err());
        wait(&mut game, 10);
        play(&mut game, Move::Loose(Point(7000, 0))).unwrap();
        assert_eq!([wait(&mut game, 30), wait(&mut game, 1)], [Status::Playing, Status::Lost]);
    }

    #[test]
    fn the_right_edge_loses() {
        let mut game = sky(0, 0);
        assert_eq!([wait(&mut game, 349), wait(&mut game, 1)], [Status::Playing, Status::Lost]);
    }

    #[test]
    fn in_a_run_of_flights_a_hit_brings_a_faster_falcon_and_a_full_quiver() {
        let mut game = sky(0, 0);
        game.setup.flights = 0;
        play(&mut game, Move::Loose(Point(1000, 1000))).unwrap();
        let view = game.view();
        assert_eq!((view.falcon.velocity.0, view.arrows_left, game.score()), (25, 2, 125));
        assert_eq!(game.status(), Status::Playing);
    }
}
