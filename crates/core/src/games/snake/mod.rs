//! Snake: steer a growing line around walls and itself.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::catalog::built_in;
use super::grid::{Cell, Direction, Grid};
use super::{Game, Pace, RoundContext, Rules, SetupError, Status, has_goal, within};
use crate::fingerprint::Fingerprint;
use crate::{Cue, Refusal, Stat, TICKS_PER_SECOND};

/// Speeds are in cells per ten seconds, so a step takes this much progress.
const STEP: u16 = 10 * TICKS_PER_SECOND as u16;
const QUEUED_TURNS: usize = 3;
const MOST_LIVES: u8 = 9;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// The length that wins: above `length` and up to 200, or 0 to play until the board is full.
    #[schemars(range(min = 0, max = 200))]
    target: u16,
    /// The walls.
    layout: Layout,
    /// The length at the start: 1 to 10.
    #[schemars(range(min = 1, max = 10))]
    length: u16,
    /// Cells in ten seconds at the start: 20 to 300.
    #[schemars(range(min = 20, max = 300))]
    speed: u16,
    /// Speed gained with each meal: 0 to 20.
    #[schemars(range(min = 0, max = 20))]
    speed_gain: u16,
    /// The speed rises no further: from `speed` to 300.
    #[schemars(range(min = 20, max = 300))]
    top_speed: u16,
    /// Crashes that lose the game: 1 to 9.
    #[schemars(range(min = 1, max = 9))]
    lives: u8,
    /// Ticks of standing still after a crash: 0 to 600.
    #[schemars(range(min = 0, max = 600))]
    respite: u16,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Layout {
    Open,
    Pillars,
    Tunnel,
    Cistern,
    Maze,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    Turn(Direction),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Snake {
    setup: Setup,
    walls: Grid<bool>,
    entrance: Cell,
    /// Head first. It is shorter than its length while the rest file in through the entrance.
    body: VecDeque<Cell>,
    heading: Direction,
    turns: VecDeque<Direction>,
    food: Option<Cell>,
    meals: u16,
    crashes: u8,
    progress: u16,
    resting: u16,
}

#[non_exhaustive]
pub struct View<'a> {
    pub walls: &'a Grid<bool>,
    /// Head first.
    pub body: &'a VecDeque<Cell>,
    /// The way the head will face after the queued turns.
    pub heading: Direction,
    pub food: Option<Cell>,
    pub length: u16,
    pub score: u32,
    pub target: Option<u16>,
    pub lives: u8,
    /// Cells in ten seconds.
    pub speed: u16,
    /// Whether the line stands at the entrance after a crash.
    pub is_resting: bool,
}

/// Reads rows in which `#` is a wall and `>` the entrance.
fn survey(rows: &[String]) -> Option<(Grid<bool>, Cell)> {
    let signs = Grid::from_rows(rows)?;
    let entrance = signs.cells().find(|&cell| signs[cell] == '>')?;
    Some((signs.map(|cell| signs[cell] == '#'), entrance))
}

impl Snake {
    fn new(setup: Setup, walls: Grid<bool>, entrance: Cell) -> Self {
        Self {
            setup,
            walls,
            entrance,
            body: VecDeque::from([entrance]),
            heading: Direction::Right,
            turns: VecDeque::new(),
            food: None,
            meals: 0,
            crashes: 0,
            progress: 0,
            resting: 0,
        }
    }

    fn length(&self) -> u16 {
        self.setup.length.saturating_add(self.meals)
    }

    fn speed(&self) -> u16 {
        let gained = self.setup.speed_gain.saturating_mul(self.meals);
        self.setup.speed.saturating_add(gained).min(self.setup.top_speed)
    }

    fn last_heading(&self) -> Direction {
        self.turns.back().copied().unwrap_or(self.heading)
    }

    /// Prefers where the head can go now; when the body shuts it in, where it can go later.
    fn drop_food(&mut self, context: &mut RoundContext) {
        let mut is_free = self.walls.map(|cell| !self.walls[cell]);
        self.body.iter().for_each(|&cell| is_free[cell] = false);
        let sites = |open: &dyn Fn(Cell) -> bool| -> Vec<Cell> {
            let steps = self.walls.distances(self.body[0], open);
            steps.cells().filter(|&cell| is_free[cell] && steps[cell].is_some()).collect()
        };
        let mut reachable = sites(&|cell| is_free[cell]);
        if reachable.is_empty() {
            reachable = sites(&|cell| !self.walls[cell]);
        }
        self.food = context.roll("food").pick(&reachable).copied();
    }

    fn step(&mut self, context: &mut RoundContext) {
        self.heading = self.turns.pop_front().unwrap_or(self.heading);
        let next = self.body[0].step(self.heading);
        let eats = self.food == Some(next);
        // The tail moves out of the way, unless the line is growing.
        let staying = usize::from(self.length()) - usize::from(!eats);
        let bites = self.body.iter().take(staying).any(|&cell| cell == next);
        if bites || self.walls.get(next) != Some(&false) {
            return self.crash(context);
        }
        self.body.truncate(staying);
        self.body.push_front(next);
        if eats {
            self.meals = self.meals.saturating_add(1);
            context.cue(Cue::Eat);
            self.drop_food(context);
        }
    }

    fn crash(&mut self, context: &mut RoundContext) {
        self.crashes += 1;
        self.turns.clear();
        if self.crashes < self.setup.lives {
            context.cue(Cue::LifeLost);
            self.body = VecDeque::from([self.entrance]);
            (self.heading, self.resting) = (Direction::Right, self.setup.respite);
            if self.food == Some(self.entrance) {
                self.drop_food(context);
            }
        }
    }
}

impl Game for Snake {
    type Move = Move;
    type View<'a> = View<'a>;

    fn view(&self) -> View<'_> {
        View {
            walls: &self.walls,
            body: &self.body,
            heading: self.last_heading(),
            food: self.food,
            length: self.length(),
            score: self.score(),
            target: (self.setup.target > 0).then_some(self.setup.target),
            lives: self.setup.lives.saturating_sub(self.crashes),
            speed: self.speed(),
            is_resting: self.resting > 0,
        }
    }
}

impl Rules for Snake {
    type Setup = Setup;

    const PACE: Pace = Pace::RealTime;

    fn validate(setup: &Setup) -> Result<(), SetupError> {
        within("length", setup.length, 1..=10)?;
        if setup.target != 0 {
            within("target", setup.target, setup.length + 1..=200)?;
        }
        within("speed", setup.speed, 20..=300)?;
        within("speed_gain", setup.speed_gain, 0..=20)?;
        within("top_speed", setup.top_speed, setup.speed..=300)?;
        within("lives", setup.lives, 1..=MOST_LIVES)?;
        within("respite", setup.respite, 0..=600)
    }

    fn prove(setup: &Setup) -> Result<(), SetupError> {
        has_goal("target", setup.target)
    }

    fn buff(setup: &mut Setup, stat: Stat, points: u8) -> Option<String> {
        (stat == Stat::Stamina).then(|| {
            setup.lives = (setup.lives + points).min(MOST_LIVES);
            format!("lives +{points}")
        })
    }

    fn ease(setup: &mut Setup) {
        setup.speed = (setup.speed * 2 / 3).max(20);
        setup.speed_gain /= 2;
        setup.lives = (setup.lives + 2).min(MOST_LIVES);
    }

    fn start(setup: Setup, context: &mut RoundContext) -> Result<Self, Refusal> {
        let mut layouts: BTreeMap<Layout, Vec<String>> = built_in("snake-layouts.json");
        let rows =
            context.generate(|_| layouts.remove(&setup.layout).unwrap_or_default(), |_| true)?;
        let (walls, entrance) =
            survey(&rows).ok_or_else(|| Refusal::new("The layout has no entrance."))?;
        let mut snake = Self::new(setup, walls, entrance);
        snake.drop_food(context);
        Ok(snake)
    }

    /// A turn that repeats or reverses the one before is ignored, so a held key does nothing.
    fn play(&mut self, Move::Turn(direction): Move, _: &mut RoundContext) -> Result<(), Refusal> {
        let last = self.last_heading();
        if direction != last && direction != last.opposite() && self.turns.len() < QUEUED_TURNS {
            self.turns.push_back(direction);
        }
        Ok(())
    }

    fn tick(&mut self, context: &mut RoundContext) {
        if self.resting > 0 {
            self.resting -= 1;
            return;
        }
        self.progress += self.speed();
        if self.progress >= STEP {
            self.progress -= STEP;
            self.step(context);
        }
    }

    fn status(&self) -> Status {
        if self.crashes >= self.setup.lives {
            Status::Lost
        } else if self.food.is_none() || (1..=self.length()).contains(&self.setup.target) {
            Status::Won
        } else {
            Status::Playing
        }
    }

    fn is_fine(&self) -> bool {
        self.crashes == 0
    }

    fn score(&self) -> u32 {
        10 * u32::from(self.meals)
    }

    fn is_sound(&self) -> bool {
        let mut cells = self.body.iter().chain(&self.food).chain([&self.entrance]);
        Self::validate(&self.setup).is_ok()
            && self.walls.measures(self.walls.width(), self.walls.height())
            && !self.body.is_empty()
            && cells.all(|&cell| self.walls.contains(cell))
            && self.progress < STEP
    }

    fn fingerprint(&self, print: &mut Fingerprint) {
        print.numbers(self.body.iter().chain(&self.food).flat_map(|cell| [cell.0, cell.1]));
        print.number(self.heading as u8).number(self.crashes).number(self.progress);
    }
}
