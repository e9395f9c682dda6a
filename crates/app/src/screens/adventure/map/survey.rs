//! Places as points on a sheet: the world's own drawn map, or one laid out from its tree.

use vindication_core::adventure::Adventure;

use super::{listed, marker_at, shown, sign};
use crate::art::Gallery;
use crate::input::{Action, DOWN, LEFT, UP};
use crate::ui::{Ink, Rect};

/// The least height of the sheet that the small pane looks at a part of.
const PANE_SHEET_ROWS: u16 = 26;
/// The least width of a level of the tree: a mark, the longest name, and the branches after it.
pub const LEAST_COLUMN: i32 = 25;

pub type Point = (i32, i32);

/// All of a map that its cursor does not change.
pub struct Survey {
    pub size: Point,
    /// In the order of drawing: the player last, and so never hidden.
    pub sites: Vec<Site>,
    /// In the world's order.
    points: Vec<(usize, Point)>,
}

pub struct Site {
    pub place: usize,
    /// Its cell on the sheet.
    pub point: Point,
    pub mark: (&'static str, Ink),
    pub is_here: bool,
    /// Whether the player is there, or has something to do there.
    pub has_business: bool,
    pub is_visited: bool,
}

impl Site {
    fn of((place, point): (usize, Point), adventure: &Adventure) -> Self {
        let (about, marker) = (&adventure.world().places[place], marker_at(place, adventure));
        let is_here = about.id == adventure.progress().location;
        let is_visited = adventure.progress().visited.contains(&about.id);
        let mark = match marker {
            _ if is_here => ("@", Ink::Accent),
            Some(marker) => sign(marker),
            None if adventure.barred(about).is_some() => ("x", Ink::Bad),
            None if is_visited => ("■", Ink::Text),
            None => ("○", Ink::Dim),
        };
        Self { place, point, mark, is_here, has_business: is_here || marker.is_some(), is_visited }
    }
}

impl Survey {
    /// With `is_whole`, a drawn map is made to fit `room`.
    pub fn of(adventure: &Adventure, gallery: &Gallery, room: Rect, is_whole: bool) -> Self {
        let world = adventure.world();
        let Some(name) = world.map.as_deref() else {
            let points = lay_out(adventure, room);
            let far = points.iter().fold((0, 0), |far, (_, (x, y))| (far.0.max(*x), far.1.max(*y)));
            return Self::new((far.0 + 23, far.1 + 2), points, adventure);
        };
        let rows = if is_whole {
            room.height.min(room.width / 4)
        } else {
            room.height.clamp(PANE_SHEET_ROWS, 100)
        };
        let columns = if is_whole { room.width.min(rows.saturating_mul(8)) } else { 4 * rows };
        let frame = gallery.frame((Some(name), ""), (columns, rows));
        let within = |(x, y): Point| {
            (x.min(i32::from(columns) - 1).max(0), y.min(i32::from(rows) - 1).max(0))
        };
        let point = |at: usize| Some((at, within(frame.cell_of(world.places[at].at?))));
        let points = shown(adventure).into_iter().filter_map(point).collect();
        Self::new((columns.into(), rows.into()), points, adventure)
    }

    fn new(size: Point, points: Vec<(usize, Point)>, adventure: &Adventure) -> Self {
        let mut sites: Vec<_> = points.iter().map(|&point| Site::of(point, adventure)).collect();
        sites.sort_by_key(|site| (site.is_here, site.has_business));
        Self { size, sites, points }
    }

    pub fn point_of(&self, place: usize) -> Option<Point> {
        let nth = self.points.binary_search_by_key(&place, |&(at, _)| at).ok()?;
        Some(self.points[nth].1)
    }
}

/// The nearest place in the direction of an arrow key.
pub fn next_towards(way: Action, from: usize, adventure: &Adventure) -> Option<usize> {
    let places = &adventure.world().places;
    if adventure.world().map.is_some() {
        let spot = |at: usize| places[at].at.map(|spot| (at, (spot.x, spot.y)));
        let shown = (0..).zip(listed(adventure)).filter(|(_, is_listed)| *is_listed);
        return nearest(way, spot(from)?.1, shown.filter_map(|(at, _)| spot(at)));
    }
    // A cell is twice as tall as it is wide.
    let mut points = lay_out(adventure, Rect::new(0, 0, 160, 40));
    points.iter_mut().for_each(|(_, point)| point.1 *= 2);
    nearest(way, points.iter().find(|&&(at, _)| at == from)?.1, points.iter().copied())
}

fn nearest(
    way: Action,
    (left, top): Point,
    places: impl Iterator<Item = (usize, Point)>,
) -> Option<usize> {
    let (ahead_x, ahead_y) = match way {
        LEFT => (-1, 0),
        UP => (0, -1),
        DOWN => (0, 1),
        _ => (1, 0),
    };
    let distance = |(at, (x, y)): (usize, Point)| {
        let (across, down) = (i64::from(x) - i64::from(left), i64::from(y) - i64::from(top));
        let (along, aside) = (across * ahead_x + down * ahead_y, across * ahead_y + down * ahead_x);
        (along > 0).then_some((along + 2 * aside.abs(), at))
    };
    places.filter_map(distance).min().map(|(_, at)| at)
}

/// Puts each level of the tree in a column, each leaf on a row, and a parent level with its children.
fn lay_out(adventure: &Adventure, room: Rect) -> Vec<(usize, Point)> {
    let (places, shown) = (&adventure.world().places, shown(adventure));
    let (mut depths, mut rows) = (vec![0; places.len()], vec![None; places.len()]);
    let mut leaves = 0;
    for (nth, &at) in shown.iter().enumerate() {
        depths[at] = places.parent(at).map_or(0, |parent| depths[parent] + 1);
        if shown.get(nth + 1).is_none_or(|&next| places.parent(next) != Some(at)) {
            (rows[at], leaves) = (Some(leaves), leaves + 1);
        }
    }
    let levels = depths.iter().max().map_or(1, |deepest| deepest + 1);
    let across = (i32::from(room.width) / levels).clamp(LEAST_COLUMN, 34);
    let down = (i32::from(room.height) / leaves.max(1)).clamp(1, 5);
    let mut rows: Vec<_> = rows.into_iter().map(|row| row.map(|row| row * down + 1)).collect();
    for &at in shown.iter().rev() {
        let mut children = places.children(at).iter().filter_map(|&child| rows[child]);
        if let Some(first) = children.next() {
            rows[at] = Some((first + children.next_back().unwrap_or(first)) / 2);
        }
    }
    shown.into_iter().map(|at| (at, (1 + depths[at] * across, rows[at].unwrap_or(0)))).collect()
}
