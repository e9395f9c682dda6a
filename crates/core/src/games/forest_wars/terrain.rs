//! Rocks and streams, and the maps that are made of them.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{COLUMNS, ROWS, Site};
use crate::games::catalog::built_in;
use crate::games::grid::{Cell, Grid};

pub(super) static MAPS: LazyLock<Vec<Terrain>> =
    LazyLock::new(|| built_in("forest-wars-maps.json"));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    Rock,
    /// A leap clears it, as it does a tree.
    Stream,
}

/// Written as rows in which `#` is a rock and `~` a stream. The open field has no rows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Terrain(Vec<Option<Obstacle>>);

impl Terrain {
    pub fn at(&self, site: Site) -> Option<Obstacle> {
        *self.0.get(site.index())?
    }

    /// The steps from `start` to each site, going round the obstacles.
    pub(super) fn distances(&self, start: Site) -> Grid<Option<u16>> {
        let is_open = |cell| Site::at(cell).is_some_and(|site| self.at(site).is_none());
        Grid::new(COLUMNS, ROWS, |_| ()).distances(start.cell(), is_open)
    }
}

impl TryFrom<Vec<String>> for Terrain {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        if rows.is_empty() {
            return Ok(Self::default());
        }
        let marks = Grid::from_rows(&rows).filter(|marks| marks.measures(COLUMNS, ROWS));
        let marks = marks.ok_or("a forest is 14 rows of 29 sites")?;
        let obstacle = |site: Site| match marks[site.cell()] {
            '#' => Some(Obstacle::Rock),
            '~' => Some(Obstacle::Stream),
            _ => None,
        };
        Ok(Self(Site::all().map(obstacle).collect()))
    }
}

impl From<Terrain> for Vec<String> {
    fn from(terrain: Terrain) -> Self {
        let mark = |cell| match Site::at(cell).and_then(|site| terrain.at(site)) {
            Some(Obstacle::Rock) => '#',
            Some(Obstacle::Stream) => '~',
            None => '.',
        };
        let rows = (0..ROWS).filter(|_| !terrain.0.is_empty());
        rows.map(|row| (0..COLUMNS).map(|column| mark(Cell(column, row))).collect()).collect()
    }
}
