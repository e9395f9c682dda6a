//! The 406 places where a tree can stand, and the hash that numbers them.

use serde::{Deserialize, Serialize};

use crate::games::grid::{Cell, Direction};

pub const COLUMNS: u8 = 29;
pub const ROWS: u8 = 14;
pub const SITES: usize = COLUMNS as usize * ROWS as usize;

/// The coordinates of the top left site.
const ORIGIN: (u8, u8) = (4, 5);

/// A site, held as its index.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u16")]
pub struct Site(u16);

impl Site {
    /// The hash `(i − 4) × 14 + (j − 5)`, for `i` in 4..=32 and `j` in 5..=18.
    pub(super) fn hash(i: u8, j: u8) -> Option<Site> {
        let (column, row) = (i.checked_sub(ORIGIN.0)?, j.checked_sub(ORIGIN.1)?);
        (column < COLUMNS && row < ROWS)
            .then(|| Site(u16::from(column) * u16::from(ROWS) + u16::from(row)))
    }

    /// The site in a cell counted from the top left, unless that is beyond the fence.
    pub fn at(Cell(column, row): Cell) -> Option<Site> {
        Self::hash(column.checked_add(ORIGIN.0)?, row.checked_add(ORIGIN.1)?)
    }

    pub fn all() -> impl Iterator<Item = Site> {
        (0..SITES as u16).map(Site)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn cell(self) -> Cell {
        Cell((self.0 / u16::from(ROWS)) as u8, (self.0 % u16::from(ROWS)) as u8)
    }

    pub fn step(self, direction: Direction) -> Option<Site> {
        Self::at(self.cell().step(direction))
    }
}

impl TryFrom<u16> for Site {
    type Error = &'static str;

    fn try_from(index: u16) -> Result<Self, Self::Error> {
        (usize::from(index) < SITES).then_some(Site(index)).ok_or("a site is 0 to 405")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_numbers_every_site_once_and_nothing_else() {
        let mut indices = Vec::new();
        for (i, j) in (0..=255).flat_map(|i| (0..=255).map(move |j| (i, j))) {
            let site = Site::hash(i, j);
            assert_eq!(site.is_some(), (4..=32).contains(&i) && (5..=18).contains(&j));
            if let Some(site) = site {
                assert_eq!(site.cell(), Cell(i - 4, j - 5));
                indices.push(site.index());
            }
        }
        assert_eq!(indices, (0..406).collect::<Vec<_>>());
        let corners = [(4, 5), (5, 5), (32, 18)].map(|(i, j)| Site::hash(i, j));
        assert_eq!(corners, [Some(Site(0)), Some(Site(14)), Some(Site(405))]);
    }
}
