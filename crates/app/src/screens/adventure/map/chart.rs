//! Places as points on a sheet: the world's own drawn map, or one laid out from its tree.

use vindication_core::adventure::Adventure;

use super::{PLACE, marker_at, paths_from, shown, sign};
use crate::art::Gallery;
use crate::input::{Action, DOWN, LEFT, UP};
use crate::ui::glyphs::joint;
use crate::ui::{Cut, Ink, Painter, Rect, text};

/// The least height of the sheet that the small pane looks at a part of.
const PANE_SHEET_ROWS: u16 = 26;
/// From this many columns, every place has its name beside it, where that fits.
const ROOM_FOR_NAMES: u16 = 72;

/// The least width of a level of the tree: a mark, the longest name, and the branches after it.
const LEAST_COLUMN: i32 = 25;
/// With more paths in sight than this, their lines would hide the map.
const MOST_PATHS_DRAWN: usize = 6;

type Point = (i32, i32);

pub struct Chart<'a> {
    adventure: &'a Adventure,
    gallery: &'a Gallery,
    size: Point,
    /// Each place on the map, in the world's order, with its cell on the sheet.
    points: Vec<(usize, Point)>,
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

impl<'a> Chart<'a> {
    /// With `is_whole`, a drawn map is made to fit `room`.
    pub fn of(adventure: &'a Adventure, gallery: &'a Gallery, room: Rect, is_whole: bool) -> Self {
        let world = adventure.world();
        let Some(name) = world.map.as_deref() else {
            let points = lay_out(adventure, room);
            let far = points.iter().fold((0, 0), |far, (_, (x, y))| (far.0.max(*x), far.1.max(*y)));
            return Self { adventure, gallery, size: (far.0 + 23, far.1 + 2), points };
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
        Self { adventure, gallery, size: (columns.into(), rows.into()), points }
    }

    fn point_of(&self, place: usize) -> Option<Point> {
        let nth = self.points.binary_search_by_key(&place, |&(at, _)| at).ok()?;
        Some(self.points[nth].1)
    }

    pub fn next_towards(&self, way: Action, from: usize) -> Option<usize> {
        let (left, top) = self.point_of(from)?;
        let distance = |&(at, (x, y)): &(usize, Point)| {
            // A cell is twice as tall as it is wide.
            let (across, down) = (x - left, 2 * (y - top));
            let (along, aside) = match way {
                LEFT => (-across, down),
                UP => (-down, across),
                DOWN => (down, across),
                _ => (across, down),
            };
            (along > 0).then_some((along + 2 * aside.abs(), at))
        };
        self.points.iter().filter_map(distance).min().map(|(_, at)| at)
    }

    /// Shows the part of the sheet around `selected`, or else around the player.
    pub fn draw(&self, selected: Option<usize>, painter: &mut Painter, area: Rect) {
        let (adventure, here) = (self.adventure, self.adventure.here());
        let middle = self.point_of(selected.unwrap_or(here)).unwrap_or_default();
        let origin = |middle: i32, sheet: i32, room: u16| match sheet - i32::from(room) {
            spare @ ..=0 => spare / 2,
            // It moves by thirds of the pane, so that most steps repaint none of it.
            spare => {
                let step = i32::from(room / 3).max(1);
                ((middle - i32::from(room) / 2 + step / 2) / step * step).clamp(0, spare)
            }
        };
        // A laid-out map begins at a whole level: as far before the middle as leaves room after it.
        let before = (self.points.iter().map(|(_, point)| point.0))
            .filter(|&x| {
                x < middle.0 && middle.0 + LEAST_COLUMN - x <= i32::from(area.width) * 2 / 3 + 1
            })
            .min();
        let left = match origin(middle.0, self.size.0, area.width) {
            0.. if adventure.world().map.is_none() && self.size.0 > area.width.into() => {
                before.unwrap_or(middle.0) - 1
            }
            left => left,
        };
        let corner = (left, origin(middle.1, self.size.1, area.height));
        let window = Window { area, corner };
        match adventure.world().map.as_deref() {
            Some(name) => {
                let (margin, skipped) =
                    (corner.0.min(0).unsigned_abs() as u16, corner.0.max(0) as u16);
                let (above, below) =
                    (corner.1.min(0).unsigned_abs() as u16, corner.1.max(0) as u16);
                let size = (self.size.0 as u16, self.size.1 as u16);
                self.gallery.part_of_scene(
                    painter,
                    area.part(margin, above, size.0, size.1),
                    name,
                    size,
                    (skipped, below),
                );
            }
            None => {
                self.draw_paths(selected.unwrap_or(here), window, painter);
                self.draw_branches(window, painter);
            }
        }
        let mut marks = Vec::new();
        for &(at, point) in &self.points {
            let has_business = marker_at(at, adventure).is_some() || at == here;
            // What matters is kept at the edge when it is out of sight, to show which way it lies.
            if let Some(cell) =
                window.cell(point).or(has_business.then(|| window.nearest_cell(point)))
            {
                marks.push((at, cell, has_business, window.cell(point).is_some()));
            }
        }
        // The player is drawn last, and so is never hidden.
        marks.sort_by_key(|&(at, _, has_business, _)| (at == here, has_business));
        marks
            .iter()
            .for_each(|&(at, cell, ..)| self.draw_mark(at, selected == Some(at), painter, cell));
        let mut taken: Vec<_> = marks.iter().map(|mark| mark.1).collect();
        let near: Vec<_> = adventure.exits(selected.unwrap_or(here)).collect();
        let by_path: Vec<_> =
            selected.into_iter().flat_map(|at| paths_from(at, adventure)).collect();
        let names_all = area.width >= ROOM_FOR_NAMES || adventure.world().map.is_none();
        marks.sort_by_key(|&(at, _, has_business, _)| {
            (selected != Some(at), at != here, !has_business, !near.contains(&at))
        });
        for (at, cell, has_business, is_in_sight) in marks {
            let is_district = area.width > 60 && adventure.world().places.parent(at) == Some(0);
            let matters = has_business || selected == Some(at) || near.contains(&at) || is_district;
            if is_in_sight && (names_all || matters) {
                let emphasis = (selected == Some(at), by_path.contains(&at));
                self.draw_name(at, emphasis, &mut taken, painter, (cell, area));
            }
        }
    }

    /// A dotted line for each path that is in sight; where they are many, for those from `place`.
    fn draw_paths(&self, place: usize, window: Window, painter: &mut Painter) {
        let in_sight = |at: usize| self.point_of(at).filter(|&point| window.cell(point).is_some());
        let starts = self.points.iter().map(|&(at, _)| at).filter(|&at| in_sight(at).is_some());
        let mut paths: Vec<_> =
            starts.flat_map(|at| paths_from(at, self.adventure).map(move |to| (at, to))).collect();
        // Each is listed from both of its ends.
        if paths.len() > 2 * MOST_PATHS_DRAWN {
            paths.retain(|&(at, to)| at == place && in_sight(to).is_some());
        }
        for (at, to) in paths {
            let ink = if at == place || to == place { Ink::Cool } else { Ink::Dim };
            let Some((from, to)) = self.point_of(at).zip(self.point_of(to)) else { continue };
            let (from, to) = (from.min(to), from.max(to));
            let steps = ((to.0 - from.0) / 2).max((to.1 - from.1).abs()).max(1);
            let along = |from: i32, to: i32, nth: i32| {
                from + (2 * (to - from) * nth + steps).div_euclid(2 * steps)
            };
            let dots = (1..steps).map(|nth| (along(from.0, to.0, nth), along(from.1, to.1, nth)));
            dots.filter_map(|dot| window.cell(dot))
                .for_each(|cell| _ = painter.text(cell, "·", ink));
        }
    }

    /// Joins each place to those within it, by lines that never cross.
    fn draw_branches(&self, window: Window, painter: &mut Painter) {
        let mut put =
            |point, glyph| window.cell(point).map(|cell| painter.text(cell, glyph, Ink::Border));
        for &(at, (x, y)) in &self.points {
            let children = self.adventure.world().places.children(at).iter();
            let children: Vec<_> = children.filter_map(|&child| self.point_of(child)).collect();
            let (Some(&(column, top)), Some(&(_, bottom))) = (children.first(), children.last())
            else {
                continue;
            };
            let trunk = column - 2;
            (x + 1..trunk).for_each(|x| _ = put((x, y), "─"));
            for row in top.max(window.corner.1)
                ..=bottom.min(window.corner.1 + i32::from(window.area.height))
            {
                let has_child = children.binary_search(&(column, row)).is_ok();
                put((trunk, row), joint([row > top, row < bottom, row == y, has_child]));
                if has_child {
                    put((trunk + 1, row), "─");
                }
            }
        }
    }

    fn is_visited(&self, at: usize) -> bool {
        self.adventure.progress().visited.contains(&self.adventure.world().places[at].id)
    }

    fn draw_mark(&self, at: usize, is_selected: bool, painter: &mut Painter, cell: Rect) {
        let adventure = self.adventure;
        let (mark, ink) = match marker_at(at, adventure) {
            _ if at == adventure.here() => ("@", Ink::Accent),
            Some(marker) => sign(marker),
            None if adventure.barred(&adventure.world().places[at]).is_some() => ("x", Ink::Bad),
            None if self.is_visited(at) => ("■", Ink::Text),
            None => ("○", Ink::Dim),
        };
        let is_lit = is_selected || at == adventure.here();
        painter.text(cell, mark, if is_lit { Ink::Back.on(ink) } else { ink.on(Ink::Back) }.bold());
        painter.spot(cell, PLACE, at);
    }

    /// Writes a name beside its mark, on the first side that is free.
    fn draw_name(
        &self,
        at: usize,
        (is_selected, is_by_path): (bool, bool),
        taken: &mut Vec<Rect>,
        painter: &mut Painter,
        (mark, area): (Rect, Rect),
    ) {
        let name = &self.adventure.world().places[at].name;
        let name = if is_selected { format!("►{name}") } else { name.clone() };
        let width = text::width(&name).min(area.width);
        let centred = mark.x.saturating_sub(width / 2).clamp(area.x, area.right() - width);
        let sides = [
            Some((mark.right(), mark.y)),
            mark.x.checked_sub(width).map(|x| (x, mark.y)),
            mark.y.checked_sub(1).map(|y| (centred, y)),
            Some((centred, mark.y + 1)),
        ];
        let sides = sides.into_iter().flatten().map(|(x, y)| Rect::new(x, y, width, 1));
        let mut sides = sides.filter(|side| area.intersection(*side) == *side);
        let free = sides.clone().find(|side| !taken.iter().any(|other| other.intersects(*side)));
        let Some(side) = free.or(sides.next().filter(|_| is_selected)) else { return };
        let pen = match (is_selected, at == self.adventure.here(), self.is_visited(at)) {
            (true, ..) => Ink::Accent.on(Ink::Raised).bold(),
            (_, true, _) => Ink::Accent.on(Ink::Back),
            _ if is_by_path => Ink::Cool.on(Ink::Back).bold(),
            (.., true) => Ink::Text.on(Ink::Back),
            (.., false) => Ink::Dim.on(Ink::Back),
        };
        painter.text(side, &name, pen);
        painter.spot(side, PLACE, at);
        // With a column on either side, so that two names never run together.
        taken.push(Rect::new(side.x.saturating_sub(1), side.y, width + 2, 1));
    }
}

/// The part of the sheet that is on the screen.
#[derive(Clone, Copy)]
struct Window {
    area: Rect,
    /// The point of the sheet at the area's top left.
    corner: Point,
}

impl Window {
    fn cell(self, (x, y): Point) -> Option<Rect> {
        let (x, y) =
            (u16::try_from(x - self.corner.0).ok()?, u16::try_from(y - self.corner.1).ok()?);
        Some(self.area.part(x, y, 1, 1)).filter(|cell| !cell.is_empty())
    }

    fn nearest_cell(self, (x, y): Point) -> Rect {
        let within = |at: i32, room: u16| at.min(i32::from(room) - 1).max(0) as u16;
        self.area.part(
            within(x - self.corner.0, self.area.width),
            within(y - self.corner.1, self.area.height),
            1,
            1,
        )
    }
}
