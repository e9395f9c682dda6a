//! Cells and directions, for the games that are played on squares.

use serde::{Deserialize, Serialize};

/// A column and a row, counted from the top left. In JSON it is `[x, y]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell(pub u8, pub u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn offset(self) -> (i8, i8) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    pub fn opposite(self) -> Self {
        self.clockwise().clockwise()
    }

    pub(crate) fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }
}

impl Cell {
    /// A step off the top or the left wraps to a cell that no grid contains.
    pub fn step(self, direction: Direction) -> Cell {
        self.shifted(direction.offset())
    }

    pub(crate) fn shifted(self, (dx, dy): (i8, i8)) -> Cell {
        Cell(self.0.wrapping_add_signed(dx), self.1.wrapping_add_signed(dy))
    }

    /// The distance in a king's moves.
    pub fn reach(self, other: Cell) -> u8 {
        self.0.abs_diff(other.0).max(self.1.abs_diff(other.1))
    }
}

/// A value for each cell of a rectangle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid<T> {
    width: u8,
    height: u8,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub(crate) fn new(width: u8, height: u8, value: impl FnMut(Cell) -> T) -> Self {
        Self { width, height, values: cells(width, height).map(value).collect() }
    }

    pub fn width(&self) -> u8 {
        self.width
    }

    pub fn height(&self) -> u8 {
        self.height
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.0 < self.width && cell.1 < self.height
    }

    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.contains(cell).then(|| &self[cell])
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        cells(self.width, self.height)
    }

    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    /// The up to eight cells that touch this one.
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<T> {
        const RING: [(i8, i8); 8] =
            [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        let (width, height) = (self.width, self.height);
        let ring = RING.into_iter().map(move |offset| cell.shifted(offset));
        ring.filter(move |near| near.0 < width && near.1 < height)
    }

    pub(crate) fn map<U>(&self, value: impl FnMut(Cell) -> U) -> Grid<U> {
        Grid::new(self.width, self.height, value)
    }

    /// Steps from `start` to each cell, through those that are `open`.
    pub(crate) fn distances(&self, start: Cell, open: impl Fn(Cell) -> bool) -> Grid<Option<u16>> {
        let mut distances = self.map(|cell| (cell == start).then_some(0));
        let mut queue = std::collections::VecDeque::from([(start, 0)]);
        while let Some((cell, steps)) = queue.pop_front() {
            for next in Direction::ALL.map(|direction| cell.step(direction)) {
                if distances.get(next) == Some(&None) && open(next) {
                    distances[next] = Some(steps + 1);
                    queue.push_back((next, steps + 1));
                }
            }
        }
        distances
    }

    /// Whether a grid read from a file has this size, and a value for each cell.
    pub(crate) fn measures(&self, width: u8, height: u8) -> bool {
        (self.width, self.height) == (width, height)
            && self.values.len() == usize::from(width) * usize::from(height)
    }
}

impl Grid<char> {
    /// `None` unless the rows make a rectangle.
    pub(crate) fn from_rows(rows: &[impl AsRef<str>]) -> Option<Self> {
        let width = rows.first()?.as_ref().chars().count();
        rows.iter().all(|row| row.as_ref().chars().count() == width).then_some(Self {
            width: width.try_into().ok()?,
            height: rows.len().try_into().ok()?,
            values: rows.iter().flat_map(|row| row.as_ref().chars()).collect(),
        })
    }
}

fn cells(width: u8, height: u8) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell(x, y)))
}

impl<T> std::ops::Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, Cell(x, y): Cell) -> &T {
        &self.values[usize::from(y) * usize::from(self.width) + usize::from(x)]
    }
}

impl<T> std::ops::IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, Cell(x, y): Cell) -> &mut T {
        &mut self.values[usize::from(y) * usize::from(self.width) + usize::from(x)]
    }
}
