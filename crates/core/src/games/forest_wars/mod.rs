//! Forest Wars: two planters take turns to step and leave a tree, until one is closed in.

mod player;
mod site;
mod stack;
#[cfg(test)]
mod tests;

pub use player::{Planter, Uses};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use site::{COLUMNS, ROWS, SITES, Site};
pub use stack::DoubleStack;

/// The earlier name of [`Seat`].
pub use super::Seat as Player;
use super::grid::Direction;
use super::{Difficulty, Game, RoundContext, Rules, Seat, SetupError, Status, check_name, within};
use crate::fingerprint::Fingerprint;
use crate::refusal::require;
use crate::rng::Rng;
use crate::{Cue, Refusal, Stat};

const TREES_PER_AXE: usize = 5;
const MOST_LIVES: u8 = 5;
const MOST_USES: u8 = 9;
/// A start is drawn again if one player is nearer to this many more sites than the other is.
const LOPSIDED_LEAD: usize = 30;
/// The planters start at least this many steps apart.
const LEAST_GAP: u8 = 6;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// 1 against the computer, or 2 at one keyboard.
    #[schemars(range(min = 1, max = 2))]
    players: u8,
    /// How well the computer plays.
    level: Difficulty,
    /// The computer's name: 1 to 30 characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// Each player's lives: 1 to 5.
    #[schemars(range(min = 1, max = 5))]
    lives: u8,
    /// Each player's uses of the axe: 0 to 9.
    #[schemars(range(min = 0, max = 9))]
    axes: u8,
    /// Each player's passes: 0 to 9.
    #[schemars(range(min = 0, max = 9))]
    waits: u8,
    /// Each player's leaps: 0 to 9.
    #[schemars(range(min = 0, max = 9))]
    leaps: u8,
    /// More uses for player 1 alone, which buffs add to: 0 to 9 of each.
    #[serde(default)]
    extra: Uses,
}

/// A move of whichever player's turn it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    Step(Direction),
    Leap(Direction),
    Axe,
    Wait,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ForestWars {
    setup: Setup,
    stack: DoubleStack,
    planters: [Planter; 2],
    turn: Seat,
    last_move: Option<Move>,
}

#[non_exhaustive]
pub struct View<'a> {
    pub stack: &'a DoubleStack,
    pub planters: [Planter; 2],
    pub turn: Seat,
    /// Whose view this is; `None` for a watcher, or for two people at one keyboard.
    pub seat: Option<Seat>,
    /// What the other player has just done.
    pub last_move: Option<Move>,
    pub winner: Option<Seat>,
    pub lives_at_start: u8,
    /// The level of player 2, unless that is a person.
    pub computer: Option<Difficulty>,
    pub name: Option<&'a str>,
}

impl View<'_> {
    pub fn is_free(&self, site: Site) -> bool {
        self.stack.owner(site).is_none() && self.planters.iter().all(|planter| planter.site != site)
    }

    /// Where a step or a leap would take the player to move, if nothing is in its way.
    pub fn landing(&self, action: Move) -> Option<Site> {
        let from = self.planters[self.turn].site;
        let to = match action {
            Move::Step(way) => from.step(way),
            Move::Leap(way) => {
                from.step(way).filter(|&over| self.stack.owner(over).is_some())?.step(way)
            }
            Move::Axe | Move::Wait => None,
        };
        to.filter(|&to| self.is_free(to))
    }

    fn has_way_out(&self, site: Site) -> bool {
        Direction::ALL.into_iter().filter_map(|way| site.step(way)).any(|next| self.is_free(next))
    }
}

fn is_fair([first, second]: [Site; 2]) -> bool {
    let nearer = |own, other| Site::all().filter(|s| s.distance(own) < s.distance(other)).count();
    first.distance(second) >= LEAST_GAP
        && nearer(first, second).abs_diff(nearer(second, first)) < LOPSIDED_LEAD
}

fn draw_starts(rng: &mut Rng) -> [Site; 2] {
    let sites: Vec<Site> = Site::all().collect();
    loop {
        let starts = Seat::BOTH.map(|_| sites[rng.below(SITES)]);
        if is_fair(starts) {
            return starts;
        }
    }
}

fn spend(uses: &mut u8, refusal: &str) -> Result<(), Refusal> {
    require(*uses > 0, refusal)?;
    *uses -= 1;
    Ok(())
}

impl ForestWars {
    fn new(setup: Setup, starts: [Site; 2]) -> Self {
        let planter = |site, extra: Uses| Planter {
            site,
            lives: setup.lives,
            uses: Uses {
                axes: setup.axes + extra.axes,
                waits: setup.waits + extra.waits,
                leaps: setup.leaps + extra.leaps,
            },
        };
        let planters = [planter(starts[0], setup.extra), planter(starts[1], Uses::default())];
        Self { setup, stack: DoubleStack::new(), planters, turn: Seat::One, last_move: None }
    }

    fn act(&mut self, action: Move) -> Result<Cue, Refusal> {
        let landing = self.view().landing(action);
        let (player, planter) = (self.turn, &mut self.planters[self.turn]);
        let cue = match action {
            Move::Step(_) => {
                require(landing.is_some(), "That way is blocked.")?;
                Cue::Plant
            }
            Move::Leap(_) => {
                require(landing.is_some(), "A leap needs one tree, and a free site behind it.")?;
                spend(&mut planter.uses.leaps, "No leaps left.")?;
                Cue::Leap
            }
            Move::Axe => {
                require(self.stack.height(player) > 0, "You have no trees to fell.")?;
                spend(&mut planter.uses.axes, "No axes left.")?;
                for _ in 0..TREES_PER_AXE {
                    self.stack.pop(player);
                }
                Cue::Fell
            }
            Move::Wait => {
                spend(&mut planter.uses.waits, "No waits left.")?;
                Cue::Step
            }
        };
        if let Some(landing) = landing {
            self.stack.push(player, planter.site);
            planter.site = landing;
        }
        Ok(cue)
    }

    /// Takes a life from a player who is closed in. The last leaves the forest as it stands.
    fn begin_turn(&mut self, context: &mut RoundContext) {
        let (player, site) = (self.turn, self.planters[self.turn].site);
        if self.view().has_way_out(site) {
            return;
        }
        self.planters[player].lives -= 1;
        if self.planters[player].lives == 0 {
            return;
        }
        context.cue(Cue::LifeLost);
        while self.stack.pop(player).is_some() {}
        let view = self.view();
        if !view.has_way_out(site) {
            let is_open = |&site: &Site| view.is_free(site) && view.has_way_out(site);
            let open: Vec<Site> = Site::all().filter(is_open).collect();
            match context.roll("placement").pick(&open) {
                Some(&site) => self.planters[player].site = site,
                None => self.planters[player].lives = 0,
            }
        }
    }

    fn winner(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|player| self.planters[player.other()].lives == 0)
    }
}

impl Game for ForestWars {
    type Move = Move;
    type View<'a> = View<'a>;

    fn view(&self) -> View<'_> {
        View {
            stack: &self.stack,
            planters: self.planters,
            turn: self.turn,
            seat: (self.setup.players == 1).then_some(Seat::One),
            last_move: self.last_move,
            winner: self.winner(),
            lives_at_start: self.setup.lives,
            computer: (self.setup.players == 1).then_some(self.setup.level),
            name: self.setup.name.as_deref(),
        }
    }

    fn view_for(&self, seat: Option<Seat>) -> View<'_> {
        View { seat, ..self.view() }
    }
}

impl Rules for ForestWars {
    type Setup = Setup;

    const SEATS: usize = 2;

    fn validate(setup: &Setup) -> Result<(), SetupError> {
        check_name(setup.name.as_deref())?;
        within("players", setup.players, 1..=2)?;
        within("lives", setup.lives, 1..=MOST_LIVES)?;
        within("axes", setup.axes, 0..=MOST_USES)?;
        within("waits", setup.waits, 0..=MOST_USES)?;
        within("leaps", setup.leaps, 0..=MOST_USES)?;
        let Uses { axes, waits, leaps } = setup.extra;
        within("extra", axes.max(waits).max(leaps), 0..=MOST_USES)
    }

    fn buff(setup: &mut Setup, stat: Stat, points: u8) -> Option<String> {
        let (uses, power, more) = match stat {
            Stat::Strength | Stat::Stamina => (&mut setup.extra.axes, "axes", points.div_ceil(2)),
            Stat::Wits | Stat::Luck => (&mut setup.extra.waits, "waits", points),
            Stat::Aim | Stat::Stealth => (&mut setup.extra.leaps, "leaps", points.div_ceil(2)),
        };
        let more = more.min(MOST_USES - *uses);
        *uses += more;
        (more > 0).then(|| format!("{power} +{more}"))
    }

    fn ease(setup: &mut Setup) {
        setup.level = match setup.level {
            Difficulty::Hard => Difficulty::Normal,
            Difficulty::Normal | Difficulty::Easy => Difficulty::Easy,
        };
        setup.extra.leaps = (setup.extra.leaps + 1).min(MOST_USES);
    }

    fn start(setup: Setup, context: &mut RoundContext) -> Result<Self, Refusal> {
        let starts = context.generate(draw_starts, |[first, second]| first != second)?;
        Ok(Self::new(setup, starts))
    }

    fn play(&mut self, action: Move, context: &mut RoundContext) -> Result<(), Refusal> {
        context.cue(self.act(action)?);
        (self.turn, self.last_move) = (self.turn.other(), Some(action));
        self.begin_turn(context);
        Ok(())
    }

    fn status(&self) -> Status {
        match self.winner() {
            None => Status::Playing,
            Some(Seat::One) => Status::Won,
            Some(Seat::Two) => Status::Lost,
        }
    }

    fn is_fine(&self) -> bool {
        self.planters[Seat::One].lives == self.setup.lives
    }

    fn score(&self) -> u32 {
        let [own, other] = self.planters;
        let taken = 250 * u32::from(self.setup.lives - other.lives);
        let unspent = [own.uses.axes, own.uses.waits, own.uses.leaps].map(u32::from);
        let kept = 500 * u32::from(own.lives) + 25 * unspent.iter().sum::<u32>();
        taken + if self.status() == Status::Won { kept } else { 0 }
    }

    fn turn(&self) -> Seat {
        self.turn
    }

    fn awaits_computer(&self) -> bool {
        self.setup.players == 1 && self.turn == Seat::Two
    }

    fn is_sound(&self) -> bool {
        let stands = |planter: &Planter| {
            planter.lives <= self.setup.lives && self.stack.owner(planter.site).is_none()
        };
        Self::validate(&self.setup).is_ok()
            && self.planters.iter().all(stands)
            && self.planters[Seat::One].site != self.planters[Seat::Two].site
            && (self.winner().is_some() || self.view().has_way_out(self.planters[self.turn].site))
    }

    fn fingerprint(&self, print: &mut Fingerprint) {
        for player in Seat::BOTH {
            let Planter { site, lives, uses } = self.planters[player];
            print.numbers(self.stack.trees(player).chain([site]).map(|site| site.index() as u16));
            print.numbers([lives, uses.axes, uses.waits, uses.leaps]);
        }
        print.number(self.turn as u8);
    }
}
