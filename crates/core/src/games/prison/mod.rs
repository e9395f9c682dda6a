//! Prison: slip past the guards, a turn at a time.

mod generator;
mod level;
mod solver;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::level::Ground;
use self::level::{Level, MOST_GUARDS};
pub use self::turn::{Duty, Guard};
use self::turn::{Position, Watch};
use super::catalog::built_in;
use super::grid::{Cell, Direction, Grid};
use super::{Game, RoundContext, Rules, SetupError, Status, within};
use crate::fingerprint::Fingerprint;
use crate::{Cue, Refusal, Stat};

const SHORTEST_SIGHT: u8 = 2;

static DESIGNED: LazyLock<Vec<Design>> = LazyLock::new(|| built_in("prison-levels.json"));

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// A designed level: 1 to 12. With neither this nor `rows`, one is generated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 12))]
    level: Option<usize>,
    /// A level of your own, at most 27 by 17: `#` wall, `.` floor, `@` start, `E` exit, `h` hiding
    /// place, `a` `b` keys, `A` `B` their doors, `^` `>` `v` `<` patrols, `s` sentry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<String>>,
    /// How many cells ahead a guard sees: 2 to 6.
    #[schemars(range(min = 2, max = 6))]
    sight: u8,
    /// Steps a turn for a guard who sees the player: 1 or 2.
    #[schemars(range(min = 1, max = 2))]
    sprint: u8,
    /// Guards in a generated level: 1 to 6.
    #[schemars(range(min = 1, max = 6))]
    guards: u8,
    /// The width of a generated level, in blocks between corridors: 3 to 5.
    #[schemars(range(min = 3, max = 5))]
    blocks_across: u8,
    /// Its height: 2 or 3.
    #[schemars(range(min = 2, max = 3))]
    blocks_down: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    Step(Direction),
    Wait,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Design {
    #[serde(default)]
    name: Option<String>,
    rows: Level,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prison {
    setup: Setup,
    design: Design,
    par: u32,
    position: Position,
    turns: u32,
    was_seen: bool,
}

/// The whole level is in view, and guards follow rules that the briefing states.
#[non_exhaustive]
pub struct View<'a> {
    pub name: Option<&'a str>,
    pub ground: &'a Grid<Ground>,
    pub player: Cell,
    pub guards: &'a [Guard],
    pub turns: u32,
    pub par: u32,
    pub was_seen: bool,
    watch: Watch<'a>,
    position: &'a Position,
}

impl Move {
    pub(crate) const ALL: [Move; 5] = [
        Move::Wait,
        Move::Step(Direction::Up),
        Move::Step(Direction::Right),
        Move::Step(Direction::Down),
        Move::Step(Direction::Left),
    ];
}

impl View<'_> {
    pub fn holds(&self, key: u8) -> bool {
        self.position.player.holds(key)
    }

    pub fn sees(&self, guard: &Guard, cell: Cell) -> bool {
        self.watch.sees(guard, cell)
    }

    /// The guards after their next move, if they notice nothing.
    pub fn guards_next(&self) -> Vec<Guard> {
        let mut guards = self.guards.to_vec();
        self.watch.move_guards(&mut guards, None);
        guards
    }

    pub(crate) fn escape(&self) -> Option<Vec<Move>> {
        solver::escape(self.watch, self.position)
    }
}

impl Setup {
    fn watch<'a>(&self, level: &'a Level) -> Watch<'a> {
        Watch { level, sight: self.sight, sprint: self.sprint }
    }

    /// The level that this setup names, unless it leaves that to the generator.
    fn design(&self) -> Result<Option<Design>, SetupError> {
        match (self.level, &self.rows) {
            (None, None) => Ok(None),
            (Some(_), Some(_)) => Err(SetupError::new("rows", "give `level` or `rows`, not both")),
            (Some(number), None) => {
                within("level", number, 1..=DESIGNED.len())?;
                Ok(Some(DESIGNED[number - 1].clone()))
            }
            (None, Some(rows)) => Level::try_from(rows.clone())
                .map(|rows| Some(Design { name: None, rows }))
                .map_err(|why| SetupError::new("rows", why)),
        }
    }

    fn par(&self, level: &Level) -> Option<u32> {
        let watch = self.watch(level);
        solver::escape(watch, &watch.opening()).map(|route| route.len() as u32)
    }

    fn shorten_sight(&mut self, by: u8) {
        self.sight = self.sight.saturating_sub(by).max(SHORTEST_SIGHT);
    }
}

impl Prison {
    fn watch(&self) -> Watch<'_> {
        self.setup.watch(&self.design.rows)
    }
}

impl Game for Prison {
    type Move = Move;
    type View<'a> = View<'a>;

    fn view(&self) -> View<'_> {
        View {
            name: self.design.name.as_deref(),
            ground: &self.design.rows.ground,
            player: self.position.player.cell,
            guards: &self.position.guards,
            turns: self.turns,
            par: self.par,
            was_seen: self.was_seen,
            watch: self.watch(),
            position: &self.position,
        }
    }
}

impl Rules for Prison {
    type Setup = Setup;

    fn validate(setup: &Setup) -> Result<(), SetupError> {
        within("sight", setup.sight, SHORTEST_SIGHT..=6)?;
        within("sprint", setup.sprint, 1..=2)?;
        within("guards", setup.guards, 1..=MOST_GUARDS as u8)?;
        within("blocks_across", setup.blocks_across, 3..=5)?;
        within("blocks_down", setup.blocks_down, 2..=3)?;
        setup.design().map(drop)
    }

    /// Tries every range of sight that stealth can leave, since a lure can need to be seen.
    fn prove(setup: &Setup) -> Result<(), SetupError> {
        let Some(design) = setup.design()? else { return Ok(()) };
        let is_lost = |&sight: &u8| Setup { sight, ..setup.clone() }.par(&design.rows).is_none();
        (SHORTEST_SIGHT..=setup.sight).rev().find(is_lost).map_or(Ok(()), |sight| {
            let message = format!("no way out was found when the guards see {sight} cells");
            Err(SetupError::new("rows", message))
        })
    }

    fn buff(setup: &mut Setup, stat: Stat, points: u8) -> Option<String> {
        (stat == Stat::Stealth).then(|| {
            setup.shorten_sight(points.div_ceil(2));
            format!("guards see only {} cells", setup.sight)
        })
    }

    fn ease(setup: &mut Setup) {
        setup.shorten_sight(2);
        setup.guards -= setup.guards / 3;
    }

    fn start(setup: Setup, context: &mut RoundContext) -> Result<Self, Refusal> {
        let (design, par) = context.generate(
            |rng| {
                let generated =
                    || Some(Design { name: None, rows: generator::generate(&setup, rng)? });
                let design = setup.design().ok().flatten().or_else(generated);
                // The generator can run out of attempts, but the second level is always there.
                let design = design.unwrap_or_else(|| DESIGNED[1].clone());
                let par = setup.par(&design.rows);
                (design, par)
            },
            |_| true,
        )?;
        let par = par.ok_or_else(|| Refusal::new("This level has no way out."))?;
        let position = setup.watch(&design.rows).opening();
        Ok(Self { setup, design, par, position, turns: 0, was_seen: false })
    }

    fn play(&mut self, action: Move, context: &mut RoundContext) -> Result<(), Refusal> {
        let (next, is_seen) = self.watch().turn(&self.position, action).map_err(Refusal::new)?;
        let was_chased =
            self.position.guards.iter().any(|guard| matches!(guard.duty, Duty::Chase(_)));
        context.cue(match self.design.rows.ground[next.player.cell] {
            _ if is_seen && !was_chased => Cue::Alarm,
            _ if next.player.keys != self.position.player.keys => Cue::Item,
            Ground::Door(_) if action != Move::Wait => Cue::Door,
            _ => Cue::Step,
        });
        self.position = next;
        self.turns = self.turns.saturating_add(1);
        self.was_seen |= is_seen;
        Ok(())
    }

    fn status(&self) -> Status {
        self.watch().status(&self.position)
    }

    fn is_fine(&self) -> bool {
        !self.was_seen || self.turns <= self.par
    }

    /// The third takes par, and not being seen unless there is no other way.
    fn stars(&self) -> u8 {
        let watch = self.watch();
        let is_stealthy = || !self.was_seen || solver::unseen(watch, &watch.opening()).is_none();
        1 + u8::from(self.is_fine()) + u8::from(self.turns <= self.par && is_stealthy())
    }

    fn score(&self) -> u32 {
        if self.status() != Status::Won {
            return 0;
        }
        self.par.saturating_mul(1000) / self.turns.max(1) + if self.was_seen { 0 } else { 500 }
    }

    fn is_sound(&self) -> bool {
        let (level, Position { player, guards }) = (&self.design.rows, &self.position);
        let goal = |guard: &Guard| match guard.duty {
            Duty::Chase(goal) | Duty::Search(goal) => goal,
            _ => guard.cell,
        };
        Self::validate(&self.setup).is_ok()
            && level.ground.contains(player.cell)
            && guards.len() == level.posts.len()
            && guards.iter().all(|guard| level.is_clear(guard.cell) && level.is_clear(goal(guard)))
    }

    fn fingerprint(&self, print: &mut Fingerprint) {
        let Position { player, guards } = &self.position;
        print.numbers([player.cell.0, player.cell.1, player.keys]).number(self.turns);
        print.numbers(guards.iter().flat_map(|by| [by.cell.0, by.cell.1, by.facing as u8]));
    }
}
