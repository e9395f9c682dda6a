//! What is written on a map: a mark for each place, and the names that there is room for.

use std::cmp::Reverse;

use vindication_core::adventure::Adventure;

use super::survey::{Site, Survey};
use super::window::Window;
use super::{PLACE, are_kin};
use crate::ui::{Ink, Painter, Rect, text};

/// From this many columns, every place has its name beside it, where that fits.
const ROOM_FOR_NAMES: u16 = 72;
/// And from this many, every district.
const ROOM_FOR_DISTRICTS: u16 = 61;

#[derive(Clone, Copy, PartialEq)]
pub struct Label {
    pub area: Rect,
    place: usize,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Mark { sign: &'static str, ink: Ink, is_lit: bool },
    Selected,
    Name { ink: Ink, is_bold: bool },
}

/// In the order of drawing.
pub fn of(
    survey: &Survey,
    selected: Option<usize>,
    window: Window,
    adventure: &Adventure,
) -> Vec<Label> {
    let (places, room) = (&adventure.world().places, window.area);
    let names_all = room.width >= ROOM_FOR_NAMES || adventure.world().map.is_none();
    let near: Vec<_> = adventure.exits(selected.unwrap_or_else(|| adventure.here())).collect();
    let (mut labels, mut named) = (Vec::with_capacity(2 * survey.sites.len()), Vec::new());
    for site @ &Site { place, mark: (sign, ink), is_here, has_business, .. } in &survey.sites {
        let (in_sight, is_selected) = (window.cell(site.point), selected == Some(place));
        // What matters is kept at the edge when it is out of sight, to show which way it lies.
        let at_edge = || has_business.then(|| window.nearest_cell(site.point));
        let Some(area) = in_sight.or_else(at_edge) else { continue };
        let form = Form::Mark { sign, ink, is_lit: is_selected || is_here };
        labels.push(Label { area, place, form });
        let is_district = room.width >= ROOM_FOR_DISTRICTS && places.parent(place) == Some(0);
        let claims = [is_selected, is_here, has_business, near.contains(&place)];
        if in_sight.is_some() && (names_all || is_district || claims.contains(&true)) {
            named.push((Reverse(claims), site, area));
        }
    }
    named.sort_unstable_by_key(|&(claims, site, _)| (claims, site.place));
    for (Reverse([is_selected, .., is_near]), &Site { place, is_here, is_visited, .. }, mark) in
        named
    {
        let is_by_path = is_near && selected.is_some_and(|it| !are_kin(place, it, adventure));
        let form = match () {
            () if is_selected => Form::Selected,
            () if is_here => Form::Name { ink: Ink::Accent, is_bold: false },
            () if is_by_path => Form::Name { ink: Ink::Cool, is_bold: true },
            () => Form::Name { ink: if is_visited { Ink::Text } else { Ink::Dim }, is_bold: false },
        };
        let width = text::width(&places[place].name).saturating_add(is_selected.into());
        let mut sides = sides_of(mark, width.min(room.width), room);
        let free = sides.clone().find(|&side| !labels.iter().any(|other| other.crowds(side)));
        let side = free.or(sides.next().filter(|_| is_selected));
        labels.extend(side.map(|area| Label { area, place, form }));
    }
    labels
}

/// Where a name could stand beside its mark, the best first.
fn sides_of(mark: Rect, width: u16, room: Rect) -> impl Iterator<Item = Rect> + Clone {
    let centred = mark.x.saturating_sub(width / 2).clamp(room.x, room.right() - width);
    let corners = [
        (mark.right(), mark.y),
        (mark.x.wrapping_sub(width), mark.y),
        (centred, mark.y.wrapping_sub(1)),
        (centred, mark.y + 1),
    ];
    let (columns, rows) = (room.x..=room.right() - width, room.y..room.bottom());
    let inside = corners.into_iter().filter(move |(x, y)| columns.contains(x) && rows.contains(y));
    inside.map(move |(x, y)| Rect { x, y, width, height: 1 })
}

impl Label {
    /// A name keeps a column on either side, so that two never run together.
    fn crowds(&self, side: Rect) -> bool {
        let gap = u16::from(!matches!(self.form, Form::Mark { .. }));
        let Rect { x, y, width, .. } = self.area;
        y == side.y && side.x < x + width + gap && x < side.x + side.width + gap
    }

    pub fn draw(&self, adventure: &Adventure, painter: &mut Painter) {
        let name = &adventure.world().places[self.place].name;
        let (area, words, pen) = match self.form {
            Form::Mark { sign, ink, is_lit: true } => (self.area, sign, Ink::Back.on(ink).bold()),
            Form::Mark { sign, ink, .. } => (self.area, sign, ink.on(Ink::Back).bold()),
            Form::Name { ink, is_bold: true } => (self.area, &**name, ink.on(Ink::Back).bold()),
            Form::Name { ink, .. } => (self.area, &**name, ink.on(Ink::Back)),
            Form::Selected => {
                let pen = Ink::Accent.on(Ink::Raised).bold();
                (painter.text(self.area, "►", pen), &**name, pen)
            }
        };
        painter.text(area, words, pen);
    }

    /// Makes it clickable, and if it is selected the cursor's place.
    pub fn offer(&self, painter: &mut Painter) {
        painter.spot(self.area, PLACE, self.place);
        if self.form == Form::Selected {
            painter.rest_cursor(self.area);
        }
    }
}
