//! Draws the part of a survey that is around the cursor.

use std::cmp::Reverse;

use vindication_core::adventure::Adventure;

use super::survey::{LEAST_COLUMN, Point, Site, Survey};
use super::{PLACE, are_kin, paths_from};
use crate::art::Gallery;
use crate::ui::glyphs::joint;
use crate::ui::{Cut, Ink, Painter, Rect, text};

/// From this many columns, every place has its name beside it, where that fits.
const ROOM_FOR_NAMES: u16 = 72;
/// With more paths in sight than this, their lines would hide the map.
const MOST_PATHS_DRAWN: usize = 6;
/// Lists with room for this many seldom have to grow.
const SITES_EXPECTED: usize = 24;
/// The columns and rows that are kept between the cursor and the edge.
const MARGIN: Point = (3, 1);

pub struct Chart<'a> {
    pub adventure: &'a Adventure,
    pub gallery: &'a Gallery,
    pub survey: &'a Survey,
}

impl Chart<'_> {
    /// The point at the top left. It stays where it was for as long as the cursor is well in sight.
    fn corner(&self, selected: Option<usize>, area: Rect, before: Option<&Shown>) -> Point {
        let Survey { size, sites, .. } = self.survey;
        let middle = selected.unwrap_or_else(|| self.adventure.here());
        let middle = self.survey.point_of(middle).unwrap_or_default();
        let before = before.map(|it| it.window).filter(|it| it.area == area && selected.is_some());
        let before = before.map(|it| it.corner);
        let origin = |middle: i32, sheet: i32, room: u16, before: Option<i32>, margin: i32| {
            let (room, spare) = (i32::from(room), sheet - i32::from(room));
            let kept = before.filter(|at| (at + margin..at + room - margin).contains(&middle));
            if spare <= 0 { spare / 2 } else { kept.unwrap_or(middle - room / 2).clamp(0, spare) }
        };
        let top = origin(middle.1, size.1, area.height, before.map(|it| it.1), MARGIN.1);
        if self.adventure.world().map.is_some() || size.0 <= area.width.into() {
            return (origin(middle.0, size.0, area.width, before.map(|it| it.0), MARGIN.0), top);
        }
        // A laid-out map begins at a whole level: as far before the middle as leaves room after it.
        let leaves_room = |x: i32| middle.0 + LEAST_COLUMN - x <= i32::from(area.width) * 2 / 3 + 1;
        let levels = sites.iter().map(|site| site.point.0);
        (levels.filter(|&x| x < middle.0 && leaves_room(x)).min().unwrap_or(middle.0) - 1, top)
    }

    /// Shows the part of the sheet around `selected`, or else around the player.
    pub fn draw(&self, selected: Option<usize>, painter: &mut Painter, area: Rect) {
        let middle = selected.unwrap_or_else(|| self.adventure.here());
        let window = Window { area, corner: self.corner(selected, area, painter.noted()) };
        match self.adventure.world().map.as_deref() {
            Some(name) => self.draw_picture(name, window, painter),
            None => {
                self.draw_paths(middle, window, painter);
                self.draw_branches(window, painter);
            }
        }
        self.draw_sites(selected, middle, window, painter);
    }

    /// Where a drawn map has not moved, only its names are wiped.
    pub fn retouch(&self, selected: usize, painter: &mut Painter, area: Rect) {
        let (before, picture) = (painter.noted::<Shown>(), self.adventure.world().map.as_deref());
        let window = Window { area, corner: self.corner(Some(selected), area, before) };
        let Some((before, name)) = before.filter(|it| it.window == window).zip(picture) else {
            painter.fill(area, Ink::Back);
            return self.draw(Some(selected), painter, area);
        };
        if let Some(names) = before.names {
            painter.fill(names, Ink::Back);
            self.draw_picture(name, window.narrowed_to(names), painter);
        }
        self.draw_sites(Some(selected), selected, window, painter);
    }

    fn draw_picture(&self, name: &str, Window { area, corner }: Window, painter: &mut Painter) {
        let (margin, above) = (-corner.0.min(0) as u16, -corner.1.min(0) as u16);
        let size = (self.survey.size.0 as u16, self.survey.size.1 as u16);
        let skipped = (corner.0.max(0) as u16, corner.1.max(0) as u16);
        let area = area.part(margin, above, size.0, size.1);
        self.gallery.part_of_scene(painter, area, name, size, skipped);
    }

    /// Marks each place, and names those that matter most to someone who looks at `middle`.
    fn draw_sites(
        &self,
        selected: Option<usize>,
        middle: usize,
        window: Window,
        painter: &mut Painter,
    ) {
        let (adventure, area) = (self.adventure, window.area);
        let (places, is_laid_out) = (&adventure.world().places, adventure.world().map.is_none());
        let names_all = area.width >= ROOM_FOR_NAMES || is_laid_out;
        let near: Vec<_> = adventure.exits(middle).collect();
        let (mut taken, mut named) =
            (Vec::with_capacity(SITES_EXPECTED), Vec::with_capacity(SITES_EXPECTED));
        for site in &self.survey.sites {
            let (at, in_sight) = (site.place, window.cell(site.point));
            // What matters is kept at the edge when it is out of sight, to show which way it lies.
            let at_edge = || site.has_business.then(|| window.nearest_cell(site.point));
            let Some(cell) = in_sight.or_else(at_edge) else { continue };
            draw_mark(site, selected == Some(at), painter, cell);
            taken.push(cell);
            let is_district = area.width > 60 && places.parent(at) == Some(0);
            let claims =
                [selected == Some(at), site.is_here, site.has_business, near.contains(&at)];
            if in_sight.is_some() && (names_all || is_district || claims.contains(&true)) {
                named.push((Reverse(claims), site, cell));
            }
        }
        let marks = taken.len();
        named.sort_unstable_by_key(|&(claims, site, _)| (claims, site.place));
        for (Reverse([is_selected, .., is_near]), site, cell) in named {
            let is_by_path =
                is_near && selected.is_some() && !are_kin(site.place, middle, adventure);
            self.draw_name(site, (is_selected, is_by_path), &mut taken, painter, (cell, area));
        }
        let names = taken[marks..].iter().copied().reduce(Rect::union);
        painter.note(Shown { window, names: names.map(|it| it.intersection(area)) });
    }

    /// A dotted line for each path that is in sight; where they are many, for those from `place`.
    fn draw_paths(&self, place: usize, window: Window, painter: &mut Painter) {
        let point_of = |at| self.survey.point_of(at);
        let in_sight = |at: usize| point_of(at).filter(|&point| window.cell(point).is_some());
        let starts =
            self.survey.sites.iter().map(|site| site.place).filter(|&at| in_sight(at).is_some());
        let mut paths: Vec<_> =
            starts.flat_map(|at| paths_from(at, self.adventure).map(move |to| (at, to))).collect();
        // Each is listed from both of its ends.
        if paths.len() > 2 * MOST_PATHS_DRAWN {
            paths.retain(|&(at, to)| at == place && in_sight(to).is_some());
        }
        for (at, to) in paths {
            let ink = if at == place || to == place { Ink::Cool } else { Ink::Dim };
            let Some((from, to)) = point_of(at).zip(point_of(to)) else { continue };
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
        for &Site { place: at, point: (x, y), .. } in &self.survey.sites {
            let children = self.adventure.world().places.children(at).iter();
            let children: Vec<_> =
                children.filter_map(|&child| self.survey.point_of(child)).collect();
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

    /// Writes a name beside its mark, on the first side that is free.
    fn draw_name(
        &self,
        site: &Site,
        (is_selected, is_by_path): (bool, bool),
        taken: &mut Vec<Rect>,
        painter: &mut Painter,
        (mark, area): (Rect, Rect),
    ) {
        let name = &self.adventure.world().places[site.place].name;
        let width = text::width(name).saturating_add(is_selected.into()).min(area.width);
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
        let pen = match (is_selected, site.is_here, site.is_visited) {
            (true, ..) => Ink::Accent.on(Ink::Raised).bold(),
            (_, true, _) => Ink::Accent.on(Ink::Back),
            _ if is_by_path => Ink::Cool.on(Ink::Back).bold(),
            (.., true) => Ink::Text.on(Ink::Back),
            (.., false) => Ink::Dim.on(Ink::Back),
        };
        let mut rest = side;
        if is_selected {
            painter.rest_cursor(side);
            rest = painter.text(side, "►", pen);
        }
        painter.text(rest, name, pen);
        painter.spot(side, PLACE, site.place);
        // With a column on either side, so that two names never run together.
        taken.push(Rect::new(side.x.saturating_sub(1), side.y, width + 2, 1));
    }
}

fn draw_mark(site: &Site, is_selected: bool, painter: &mut Painter, cell: Rect) {
    let (mark, ink) = site.mark;
    let is_lit = is_selected || site.is_here;
    painter.text(cell, mark, if is_lit { Ink::Back.on(ink) } else { ink.on(Ink::Back) }.bold());
    painter.spot(cell, PLACE, site.place);
}

/// What a frame shows of the map.
struct Shown {
    window: Window,
    /// All its names are within this.
    names: Option<Rect>,
}

/// The part of the sheet that is on the screen.
#[derive(Clone, Copy, PartialEq)]
struct Window {
    area: Rect,
    /// The point of the sheet at the area's top left.
    corner: Point,
}

impl Window {
    fn narrowed_to(self, area: Rect) -> Window {
        let (across, down) = (i32::from(area.x - self.area.x), i32::from(area.y - self.area.y));
        Window { area, corner: (self.corner.0 + across, self.corner.1 + down) }
    }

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
