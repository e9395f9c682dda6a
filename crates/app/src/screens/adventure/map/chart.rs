//! Draws the part of a survey that is around the cursor.

use vindication_core::adventure::Adventure;

use super::labels::{self, Label};
use super::paths_from;
use super::survey::{LEAST_COLUMN, Point, Site, Survey};
use super::window::Window;
use crate::art::Gallery;
use crate::ui::glyphs::joint;
use crate::ui::{Cut, Ink, Painter, Rect};

/// With more paths in sight than this, their lines would hide the map.
const MOST_PATHS_DRAWN: usize = 6;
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
        let labels = labels::of(self.survey, selected, window, self.adventure);
        for label in &labels {
            label.draw(self.adventure, painter);
            label.offer(painter);
        }
        painter.note(Shown { window, labels });
    }

    /// Where a drawn map has not moved, only the labels that differ are drawn.
    pub fn retouch(&self, selected: usize, painter: &mut Painter, area: Rect) {
        let (before, picture) = (painter.noted::<Shown>(), self.adventure.world().map.as_deref());
        let window = Window { area, corner: self.corner(Some(selected), area, before) };
        let Some((before, name)) = before.filter(|it| it.window == window).zip(picture) else {
            painter.fill(area, Ink::Back);
            return self.draw(Some(selected), painter, area);
        };
        let labels = labels::of(self.survey, Some(selected), window, self.adventure);
        let gone = before.labels.iter().filter(|old| !labels.contains(old));
        let mut spoiled: Vec<_> = gone.map(|old| old.area).collect();
        for &area in &spoiled {
            painter.fill(area, Ink::Back);
            self.draw_picture(name, window.narrowed_to(area), painter);
        }
        for label in &labels {
            if !before.labels.contains(label) || spoiled.iter().any(|it| it.intersects(label.area))
            {
                label.draw(self.adventure, painter);
                spoiled.push(label.area);
            }
            label.offer(painter);
        }
        painter.note(Shown { window, labels });
    }

    fn draw_picture(&self, name: &str, Window { area, corner }: Window, painter: &mut Painter) {
        let (margin, above) = (-corner.0.min(0) as u16, -corner.1.min(0) as u16);
        let size = (self.survey.size.0 as u16, self.survey.size.1 as u16);
        let skipped = (corner.0.max(0) as u16, corner.1.max(0) as u16);
        let area = area.part(margin, above, size.0, size.1);
        self.gallery.part_of_scene(painter, area, name, size, skipped);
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
}

/// What a frame shows of the map.
struct Shown {
    window: Window,
    labels: Vec<Label>,
}
