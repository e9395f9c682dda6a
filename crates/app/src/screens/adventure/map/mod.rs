//! The map, as far as the player knows it: drawn or as a tree, in its pane or over the whole window.

mod chart;
mod labels;
mod survey;
mod tree;
mod window;

use std::borrow::Cow;

use chart::Chart;
use survey::Survey;
pub use survey::next_towards;
use vindication_core::adventure::{Adventure, Lead, Marker};

use super::controls::{MAP, READ_IN_FULL, TREE};
use super::prose;
use crate::art::Gallery;
use crate::input::{CONFIRM, Control, DOWN, Guide, LEFT, RIGHT, UP};
use crate::settings::{MapView, Settings};
use crate::ui::{Cut, Ink, Painter, Rect, chrome};

pub const PLACE: &str = "place";
pub const SCROLL: &str = "map-scroll";

/// The places on the map, in order.
pub fn shown(adventure: &Adventure) -> Vec<usize> {
    (0..).zip(listed(adventure)).filter_map(|(at, is_listed)| is_listed.then_some(at)).collect()
}

/// For each place, whether it is on the map: within reach, just beyond, or holding such a one.
fn listed(adventure: &Adventure) -> Vec<bool> {
    let (places, reach) = (&adventure.world().places, adventure.within_reach());
    let mut listed = vec![false; places.len()];
    for at in (0..places.len()).rev() {
        let parent = places.parent(at);
        listed[at] |= reach[at] || parent.is_some_and(|parent| reach[parent]);
        if let Some(parent) = parent.filter(|_| listed[at]) {
            listed[parent] = true;
        }
    }
    listed
}

/// Whether a lead belongs at a place that the player knows. A deduction belongs nowhere.
pub fn is_placed(lead: &Lead, adventure: &Adventure) -> bool {
    let puzzle = lead.puzzle.as_ref().and_then(|id| adventure.world().puzzles.find(id));
    !lead.is_hidden && puzzle.is_none_or(|it| it.place().or(it.character()).is_some())
}

/// Whether one place holds the other.
fn are_kin(place: usize, other: usize, adventure: &Adventure) -> bool {
    let places = &adventure.world().places;
    places.parent(other) == Some(place) || places.parent(place) == Some(other)
}

/// The places to which an open path leads, apart from the place's parent and children.
fn paths_from(place: usize, adventure: &Adventure) -> impl Iterator<Item = usize> {
    adventure.exits(place).filter(move |&to| !are_kin(place, to, adventure))
}

pub fn marker_at(place: usize, adventure: &Adventure) -> Option<Marker> {
    let leads =
        adventure.leads().iter().filter(|lead| lead.place == place && is_placed(lead, adventure));
    leads.map(|lead| lead.marker).min()
}

pub fn sign(marker: Marker) -> (&'static str, Ink) {
    match marker {
        Marker::HandIn => ("?", Ink::Good),
        Marker::Task => ("*", Ink::Cool),
        _ => ("!", Ink::Accent),
    }
}

/// Unless the player has chosen, the small pane draws only a map that an author drew.
pub fn is_drawn(adventure: &Adventure, settings: &Settings, is_whole: bool) -> bool {
    settings
        .map_view
        .map_or(is_whole || adventure.world().map.is_some(), |view| view == MapView::Drawn)
}

/// `selected` is the place under the cursor, which shows only if the map is `focused`.
pub fn draw_pane(
    adventure: &Adventure,
    gallery: &Gallery,
    (selected, focused): (usize, bool),
    painter: &mut Painter,
    area: Rect,
) {
    let title = adventure.day().map_or("Map".into(), |day| format!("Map · {day}"));
    painter.panel(area, &title, focused);
    painter.button(area.row(0), MAP);
    if is_drawn(adventure, painter.settings, false) {
        let inside = area.inset(1, 1);
        let survey = Survey::of(adventure, gallery, inside, false);
        Chart { adventure, gallery, survey: &survey }.draw(
            focused.then_some(selected),
            painter,
            inside,
        );
        painter.note(survey);
    } else {
        tree::draw(adventure, (selected, focused), painter, area);
    }
}

/// Draws the focused pane again, for another cursor.
pub fn retouch_pane(
    adventure: &Adventure,
    gallery: &Gallery,
    selected: usize,
    painter: &mut Painter,
    area: Rect,
) {
    match painter.noted() {
        Some(survey) => {
            Chart { adventure, gallery, survey }.retouch(selected, painter, area.inset(1, 1))
        }
        None => draw_pane(adventure, gallery, (selected, true), painter, area),
    }
}

pub fn guide() -> Guide {
    const CONTROLS: &[Control] = &[
        Control::new(&[LEFT, UP, DOWN, RIGHT], "choose"),
        Control::new(&[CONFIRM], "walk there"),
        Control::new(&[TREE], "map or tree"),
        Control::new(&[MAP], "close"),
        Control::PAGE,
        READ_IN_FULL,
        Control::BACK,
    ];
    let about = "@ is you. ■ is a place that you have been to, and ○ one that you have not. ! marks \
                 an offer or a decision, * a task, ? a quest to hand in and x a barred way.";
    Guide::new("The map", about, CONTROLS)
}

/// A place's title and description, or why it is barred.
pub fn caption(place: usize, adventure: &Adventure) -> (Cow<'_, str>, Cow<'_, str>) {
    let place = &adventure.world().places[place];
    match adventure.barred(place) {
        Some(reason) => (format!("{} (barred)", place.name).into(), reason.into()),
        None => (place.name.as_str().into(), place.description.as_str().into()),
    }
}

/// Where a frame has the whole map's sheet, and the words beneath it.
struct Page(Rect, Rect);

/// Returns the area of the sheet.
pub fn draw_whole(
    adventure: &Adventure,
    gallery: &Gallery,
    selected: usize,
    painter: &mut Painter,
    area: Rect,
) -> Rect {
    let title = &adventure.world().places[0].name;
    let page = chrome::heading(painter, area, title, adventure.day().unwrap_or_default());
    let (sheet, below) = page.cut_bottom(3 + u16::from(adventure.world().map.is_none()));
    if is_drawn(adventure, painter.settings, true) {
        let survey = Survey::of(adventure, gallery, sheet, true);
        Chart { adventure, gallery, survey: &survey }.draw(Some(selected), painter, sheet);
        painter.note(survey);
    } else {
        painter.panel(sheet, "", true);
        tree::draw(adventure, (selected, true), painter, sheet);
    }
    describe(selected, adventure, painter, below.inset(1, 0));
    painter.note(Page(sheet, below));
    sheet
}

/// Returns the area of the sheet.
pub fn retouch_whole(
    adventure: &Adventure,
    gallery: &Gallery,
    selected: usize,
    painter: &mut Painter,
) -> Option<Rect> {
    let (&Page(sheet, below), survey) = painter.noted().zip(painter.noted())?;
    Chart { adventure, gallery, survey }.retouch(selected, painter, sheet);
    painter.fill(below, Ink::Back);
    describe(selected, adventure, painter, below.inset(1, 0));
    Some(sheet)
}

fn describe(selected: usize, adventure: &Adventure, painter: &mut Painter, area: Rect) {
    // A laid-out map cannot draw every path, so it has a row to name those of the selected place.
    let (legend, below) = area.cut_bottom(3);
    let paths = paths_from(selected, adventure).map(|at| &*adventure.world().places[at].name);
    let paths = paths.collect::<Vec<_>>().join(", ");
    if !paths.is_empty() {
        painter.text(legend, &format!("Paths to {paths}"), Ink::Cool);
    }
    let (name, words) = caption(selected, adventure);
    let rest = painter.text(below, &name, Ink::Accent.bold());
    let known = |id: &str| adventure.progress().visited.contains(id);
    let place = &adventure.world().places[selected].id;
    let leads =
        adventure.leads().iter().filter(|it| it.place == selected && is_placed(it, adventure));
    let remark = leads.map(|lead| lead.text.as_str()).next().unwrap_or(if known(place) {
        ""
    } else {
        "not yet visited"
    });
    painter.text(rest.cut_left(2).1, remark, Ink::Cool);
    prose::draw(painter, below.cut_top(1).1, &words, Ink::Text);
}
