//! Minesweeper, on boards that never need a guess.

mod generator;
mod solver;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::solver::Fact;
pub use self::solver::{Deduction, Reason};
use super::grid::{Cell, Grid};
use super::{Game, Pace, Ranking, RoundContext, Rules, SetupError, Status, within};
use crate::fingerprint::Fingerprint;
use crate::refusal::require;
use crate::{Cue, Refusal, Stat, TICKS_PER_SECOND};

const MOST_HELP: u8 = 20;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    /// Columns: 5 to 30.
    #[schemars(range(min = 5, max = 30))]
    width: u8,
    /// Rows: 5 to 16.
    #[schemars(range(min = 5, max = 16))]
    height: u8,
    /// From 1 to a quarter of the cells.
    #[schemars(range(min = 1, max = 120))]
    mines: u16,
    /// Hints allowed: 0 to 20.
    #[schemars(range(min = 0, max = 20))]
    hints: u8,
    /// Mines that fail to go off when trodden on: 0 to 20.
    #[schemars(range(min = 0, max = 20))]
    duds: u8,
    /// Whether the last flags are placed for the player once every safe cell is open.
    auto_flag: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    Reveal(Cell),
    /// Plants a flag, or takes it up.
    Flag(Cell),
    /// Reveals all around a number that touches as many flags as it says.
    Chord(Cell),
    Hint,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tile {
    Closed,
    Flag,
    Open(u8),
    /// A mine that was trodden on and did not go off. It counts as flagged.
    Dud,
    Blast,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Minesweeper {
    setup: Setup,
    /// Laid at the first click.
    mines: Vec<Cell>,
    tiles: Grid<Tile>,
    hint: Option<Deduction>,
    hints_used: u8,
    ticks: u32,
}

#[non_exhaustive]
pub struct View<'a> {
    pub tiles: &'a Grid<Tile>,
    pub mines: u16,
    pub flags_left: u16,
    pub hints_left: u8,
    pub duds_left: u8,
    pub seconds: u32,
    pub has_begun: bool,
    /// The last hint, until it has been acted on.
    pub hint: Option<Deduction>,
    /// Where the mines were, once the round is over.
    pub laid_bare: &'a [Cell],
}

impl Tile {
    fn is_marked(self) -> bool {
        matches!(self, Tile::Flag | Tile::Dud)
    }
}

impl View<'_> {
    /// What follows from the open numbers and is not yet acted on.
    pub(crate) fn advice(&self) -> Vec<Deduction> {
        let facts = self.tiles.map(|cell| match self.tiles[cell] {
            Tile::Closed | Tile::Flag => Fact::Unknown,
            Tile::Open(number) => Fact::Number(number),
            Tile::Dud | Tile::Blast => Fact::Mine,
        });
        solver::advice(facts, self.mines, |cell| self.tiles[cell] == Tile::Flag)
    }
}

impl Setup {
    fn fits(&self, mines: &[Cell]) -> bool {
        mines.len() == usize::from(self.mines)
            && mines.iter().all(|mine| mine.0 < self.width && mine.1 < self.height)
    }
}

impl Minesweeper {
    fn count(&self, wanted: impl Fn(Tile) -> bool) -> u16 {
        self.tiles.values().iter().map(|&tile| u16::from(wanted(tile))).sum()
    }

    fn flags_left(&self) -> u16 {
        self.setup.mines.saturating_sub(self.count(Tile::is_marked))
    }

    fn duds_left(&self) -> u8 {
        self.setup.duds.saturating_sub(self.count(|tile| tile == Tile::Dud) as u8)
    }

    fn is_cleared(&self) -> bool {
        self.count(|tile| !matches!(tile, Tile::Open(_))) == self.setup.mines
    }

    fn tile(&self, cell: Cell) -> Result<Tile, Refusal> {
        self.tiles.get(cell).copied().ok_or_else(|| Refusal::new("That is off the board."))
    }

    fn reveal(&mut self, cell: Cell, context: &mut RoundContext) -> Result<(), Refusal> {
        require(self.tile(cell)? != Tile::Flag, "Take the flag up first.")?;
        require(self.tiles[cell] == Tile::Closed, "That is already open.")?;
        if self.mines.is_empty() {
            let Setup { width, height, mines, .. } = self.setup;
            self.mines = context.generate(
                |rng| generator::lay(width, height, mines, cell, rng),
                |laid: &Vec<Cell>| self.setup.fits(laid),
            )?;
        }
        self.open(vec![cell], context);
        Ok(())
    }

    fn chord(&mut self, cell: Cell, context: &mut RoundContext) -> Result<(), Refusal> {
        let touching = |wanted: fn(Tile) -> bool| -> Vec<Cell> {
            self.tiles.around(cell).filter(|&near| wanted(self.tiles[near])).collect()
        };
        let is_met = self.tile(cell)? == Tile::Open(touching(Tile::is_marked).len() as u8);
        require(is_met, "A number clears its neighbours once it touches that many flags.")?;
        let closed = touching(|tile| tile == Tile::Closed);
        require(!closed.is_empty(), "Nothing is left to open there.")?;
        self.open(closed, context);
        Ok(())
    }

    /// Opens these cells, and floods outwards from any that touch no mine.
    fn open(&mut self, mut pending: Vec<Cell>, context: &mut RoundContext) {
        let mut cue = Cue::Reveal;
        while let Some(cell) = pending.pop() {
            if self.tiles[cell] != Tile::Closed {
                continue;
            }
            if self.mines.contains(&cell) {
                (self.tiles[cell], cue) = match self.duds_left() {
                    0 => (Tile::Blast, Cue::Explosion),
                    _ => (Tile::Dud, Cue::Lucky),
                };
                continue;
            }
            let number = self.mines.iter().filter(|mine| mine.reach(cell) == 1).count() as u8;
            self.tiles[cell] = Tile::Open(number);
            if number == 0 {
                pending.extend(self.tiles.around(cell));
            }
        }
        context.cue(cue);
        if self.setup.auto_flag && self.is_cleared() {
            for &mine in &self.mines {
                if self.tiles[mine] == Tile::Closed {
                    self.tiles[mine] = Tile::Flag;
                }
            }
        }
    }

    fn flag(&mut self, cell: Cell, context: &mut RoundContext) -> Result<(), Refusal> {
        self.tiles[cell] = match self.tile(cell)? {
            Tile::Flag => Tile::Closed,
            Tile::Closed => {
                require(!self.mines.is_empty(), "Open a cell first: the first is always safe.")?;
                require(self.flags_left() > 0, "No flags are left, so one of them is wrong.")?;
                Tile::Flag
            }
            _ => return Err(Refusal::new("That is already open.")),
        };
        context.cue(Cue::Flag);
        Ok(())
    }

    fn give_hint(&mut self, context: &mut RoundContext) -> Result<(), Refusal> {
        require(!self.mines.is_empty(), "Open any cell: the first is always safe.")?;
        require(self.hint.is_none(), "The last hint still stands.")?;
        require(self.hints_used < self.setup.hints, "No hints are left.")?;
        let advice = self.view().advice();
        let safe_first = advice.into_iter().min_by_key(|found| found.is_mine);
        self.hint = Some(safe_first.ok_or_else(|| Refusal::new("Nothing more can be deduced."))?);
        self.hints_used += 1;
        context.cue(Cue::Hint);
        Ok(())
    }
}

impl Game for Minesweeper {
    type Move = Move;
    type View<'a> = View<'a>;

    fn view(&self) -> View<'_> {
        View {
            tiles: &self.tiles,
            mines: self.setup.mines,
            flags_left: self.flags_left(),
            hints_left: self.setup.hints.saturating_sub(self.hints_used),
            duds_left: self.duds_left(),
            seconds: self.score(),
            has_begun: !self.mines.is_empty(),
            hint: self.hint,
            laid_bare: if self.status() == Status::Playing { &[] } else { &self.mines },
        }
    }
}

impl Rules for Minesweeper {
    type Setup = Setup;

    const PACE: Pace = Pace::Clocked;
    const RANKING: Ranking = Ranking::Seconds;

    fn validate(setup: &Setup) -> Result<(), SetupError> {
        within("width", setup.width, 5..=30)?;
        within("height", setup.height, 5..=16)?;
        within("mines", setup.mines, 1..=u16::from(setup.width) * u16::from(setup.height) / 4)?;
        within("hints", setup.hints, 0..=MOST_HELP)?;
        within("duds", setup.duds, 0..=MOST_HELP)
    }

    fn buff(setup: &mut Setup, stat: Stat, points: u8) -> Option<String> {
        match stat {
            Stat::Wits => {
                setup.hints = (setup.hints + points).min(MOST_HELP);
                Some(format!("hints +{points}"))
            }
            Stat::Luck => {
                let duds = points.div_ceil(2);
                setup.duds = (setup.duds + duds).min(MOST_HELP);
                Some(format!("survive {duds} {}", if duds == 1 { "mine" } else { "mines" }))
            }
            _ => None,
        }
    }

    fn ease(setup: &mut Setup) {
        setup.mines -= setup.mines / 4;
        setup.hints = (setup.hints + 3).min(MOST_HELP);
        setup.duds = (setup.duds + 1).min(MOST_HELP);
    }

    fn start(setup: Setup, _: &mut RoundContext) -> Result<Self, Refusal> {
        let tiles = Grid::new(setup.width, setup.height, |_| Tile::Closed);
        Ok(Self { setup, mines: Vec::new(), tiles, hint: None, hints_used: 0, ticks: 0 })
    }

    fn play(&mut self, action: Move, context: &mut RoundContext) -> Result<(), Refusal> {
        match action {
            Move::Reveal(cell) => self.reveal(cell, context),
            Move::Flag(cell) => self.flag(cell, context),
            Move::Chord(cell) => self.chord(cell, context),
            Move::Hint => self.give_hint(context),
        }?;
        self.hint = self.hint.filter(|hint| match self.tiles[hint.cell] {
            Tile::Closed => true,
            Tile::Flag => !hint.is_mine,
            _ => false,
        });
        Ok(())
    }

    fn tick(&mut self, _: &mut RoundContext) {
        if !self.mines.is_empty() {
            self.ticks = self.ticks.saturating_add(1);
        }
    }

    fn status(&self) -> Status {
        if self.mines.iter().any(|&mine| self.tiles[mine] == Tile::Blast) {
            Status::Lost
        } else if self.mines.iter().all(|&mine| self.tiles[mine].is_marked()) && self.is_cleared() {
            Status::Won
        } else {
            Status::Playing
        }
    }

    fn is_fine(&self) -> bool {
        self.hints_used == 0 && self.duds_left() == self.setup.duds
    }

    fn score(&self) -> u32 {
        self.ticks / TICKS_PER_SECOND
    }

    /// Wrong flags come up first. One cell may open many, so some of these moves will be refused.
    fn answer(&self) -> Vec<Move> {
        let cells = || self.tiles.cells().filter(|_| !self.mines.is_empty());
        let is_wrong = |cell: &Cell| self.tiles[*cell] == Tile::Flag && !self.mines.contains(cell);
        let is_closed = |cell: &Cell| self.tiles[*cell] == Tile::Closed || is_wrong(cell);
        let settle =
            |cell| if self.mines.contains(&cell) { Move::Flag(cell) } else { Move::Reveal(cell) };
        let lifted = cells().filter(is_wrong).map(Move::Flag);
        lifted.chain(cells().filter(is_closed).map(settle)).collect()
    }

    fn is_sound(&self) -> bool {
        let is_possible = |cell| !matches!(self.tiles[cell], Tile::Open(9..));
        Self::validate(&self.setup).is_ok()
            && self.tiles.measures(self.setup.width, self.setup.height)
            && self.tiles.cells().all(is_possible)
            && (self.mines.is_empty() || self.setup.fits(&self.mines))
            && self.hint.is_none_or(|hint| self.tiles.contains(hint.cell))
    }

    fn fingerprint(&self, print: &mut Fingerprint) {
        print.numbers(self.mines.iter().flat_map(|mine| [mine.0, mine.1]));
        print.numbers(self.tiles.cells().map(|cell| match self.tiles[cell] {
            Tile::Open(number) => number,
            Tile::Closed => 9,
            Tile::Flag => 10,
            Tile::Dud => 11,
            Tile::Blast => 12,
        }));
    }
}
