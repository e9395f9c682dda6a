//! Forest Wars: two planters take turns to step and leave a tree, until one is closed in.

mod opening;
mod player;
mod setup;
mod site;
mod stack;
mod terrain;
#[cfg(test)]
mod tests;

use opening::{Opening, PUZZLES, draw_starts};
pub use player::{Planter, Uses};
use serde::{Deserialize, Serialize};
pub use setup::Level;
use setup::{MOST_USES, Setup};
pub use site::{COLUMNS, ROWS, SITES, Site};
pub use stack::DoubleStack;
use terrain::MAPS;
pub use terrain::{Obstacle, Terrain};

/// The earlier name of [`Seat`].
pub use super::Seat as Player;
use super::grid::Direction;
use super::{Difficulty, Game, RoundContext, Rules, Seat, SetupError, Status, is_default};
use crate::fingerprint::Fingerprint;
use crate::refusal::require;
use crate::{Cue, Refusal, Stat};

const TREES_PER_AXE: usize = 5;
/// The defence searches every line, so it must not be asked for long ones.
const LONGEST_PUZZLE: u8 = 7;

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
    #[serde(default, skip_serializing_if = "is_default")]
    terrain: Terrain,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    moves_left: Option<u8>,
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
    /// The difficulty nearest to `level`.
    pub computer: Option<Difficulty>,
    /// How player 2 plays, unless that is a person.
    pub level: Option<Level>,
    pub terrain: &'a Terrain,
    /// In a puzzle, the moves in which player 1 must still close the other in.
    pub moves_left: Option<u8>,
    pub name: Option<&'a str>,
}

impl View<'_> {
    pub fn is_free(&self, site: Site) -> bool {
        self.stack.owner(site).is_none()
            && self.terrain.at(site).is_none()
            && self.planters.iter().all(|planter| planter.site != site)
    }

    /// Where a step or a leap would take the player to move, if nothing is in its way.
    pub fn landing(&self, action: Move) -> Option<Site> {
        let from = self.planters[self.turn].site;
        let to = match action {
            Move::Step(way) => from.step(way),
            Move::Leap(way) => {
                let is_stream = |over| self.terrain.at(over) == Some(Obstacle::Stream);
                let is_low = |&over: &Site| self.stack.owner(over).is_some() || is_stream(over);
                from.step(way).filter(is_low)?.step(way)
            }
            Move::Axe | Move::Wait => None,
        };
        to.filter(|&to| self.is_free(to))
    }

    /// The keys of a setup that begins here, with the player to move as player 1.
    pub fn as_setup(&self) -> super::Setup {
        let seats = [self.turn, self.turn.other()];
        let trees = seats.map(|seat| self.stack.trees(seat).collect());
        let from = Opening {
            terrain: self.terrain.clone(),
            stack: trees.try_into().expect("no two trees share a site"),
            planters: seats.map(|seat| self.planters[seat]),
            within: None,
        };
        let mut setup = super::Setup::default();
        setup.set("lives", self.lives_at_start);
        setup.set("from", serde_json::json!(from));
        setup
    }

    /// Whether a site has a free neighbour.
    pub fn has_way_out(&self, site: Site) -> bool {
        Direction::ALL.into_iter().filter_map(|way| site.step(way)).any(|next| self.is_free(next))
    }
}

fn spend(uses: &mut u8, refusal: &str) -> Result<(), Refusal> {
    require(*uses > 0, refusal)?;
    *uses -= 1;
    Ok(())
}

impl ForestWars {
    fn new(setup: Setup, starts: [Site; 2]) -> Self {
        let (stack, planters) = (DoubleStack::new(), setup.planters(starts));
        Self::at(Opening { terrain: Terrain::default(), stack, planters, within: None }, setup)
    }

    fn at(Opening { terrain, stack, planters, within }: Opening, setup: Setup) -> Self {
        let turn = if setup.second_starts && within.is_none() { Seat::Two } else { Seat::One };
        Self { setup, stack, planters, turn, last_move: None, terrain, moves_left: within }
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
                require(
                    landing.is_some(),
                    "A leap needs one tree or stream, and a free site behind it.",
                )?;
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

    fn lives_at_start(&self) -> u8 {
        if self.moves_left.is_some() { 1 } else { self.setup.lives }
    }

    fn winner(&self) -> Option<Seat> {
        let survivor = Seat::BOTH.into_iter().find(|seat| self.planters[seat.other()].lives == 0);
        survivor.or((self.moves_left == Some(0)).then_some(Seat::Two))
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
            lives_at_start: self.lives_at_start(),
            computer: (self.setup.players == 1).then_some(self.setup.level.difficulty()),
            level: (self.setup.players == 1).then_some(self.setup.level),
            terrain: &self.terrain,
            moves_left: self.moves_left,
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
        setup.validate()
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
        setup.level = setup.level.easier();
        setup.extra.leaps = (setup.extra.leaps + 1).min(MOST_USES);
    }

    fn start(setup: Setup, context: &mut RoundContext) -> Result<Self, Refusal> {
        let (terrain, is_apart) =
            (Terrain::default(), |[first, second]: &[Site; 2]| first != second);
        if setup.map == 0 && setup.puzzle.is_none() && setup.from.is_none() {
            let starts = context.generate(|rng| draw_starts(&terrain, rng), is_apart)?;
            return Ok(Self::new(setup, starts));
        }
        let open = |rng: &mut _| match (&setup.from, setup.puzzle) {
            (Some(from), _) => (**from).clone(),
            (None, Some(number)) => PUZZLES[number - 1].opening(),
            (None, None) => {
                let terrain = MAPS[setup.map - 1].clone();
                let planters = setup.planters(draw_starts(&terrain, rng));
                Opening { terrain, stack: DoubleStack::new(), planters, within: None }
            }
        };
        let game = Self::at(context.generate(open, |_| true)?, setup);
        require(game.is_sound() && game.winner().is_none(), "No game can begin like that.")?;
        Ok(game)
    }

    fn play(&mut self, action: Move, context: &mut RoundContext) -> Result<(), Refusal> {
        context.cue(self.act(action)?);
        if let Some(left) = self.moves_left.as_mut().filter(|_| self.turn == Seat::One) {
            *left -= 1;
        }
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
        self.planters[Seat::One].lives == self.lives_at_start()
    }

    /// The third takes a win with the leap unspent. A puzzle is simply solved.
    fn stars(&self) -> u8 {
        let is_thrifty = self.planters[Seat::One].uses.leaps >= self.setup.leaps;
        if self.is_fine() { 2 + u8::from(is_thrifty || self.moves_left.is_some()) } else { 1 }
    }

    fn score(&self) -> u32 {
        let [own, other] = self.planters;
        let taken = 250 * u32::from(self.lives_at_start() - other.lives);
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
            planter.lives <= self.lives_at_start()
                && self.stack.owner(planter.site).is_none()
                && self.terrain.at(planter.site).is_none()
        };
        Self::validate(&self.setup).is_ok()
            && self.planters.iter().all(stands)
            && self.moves_left.is_none_or(|left| left <= LONGEST_PUZZLE)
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
