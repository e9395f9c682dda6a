//! Lays the town over the adventure: who stands in the scene, what they say, how the week's goal
//! is going, and where friends are on the map.

use vindication_core::world::World;

use super::{TOWN, avatar, lines};
use crate::host::town::Person;
use crate::town_view::TownView;
use crate::ui::{Cut, Ink, Millis, Painter, Rect, Rgb, text};

/// A click on someone names this, and their position among the stands.
pub const PERSON: &str = "person";
/// Talk is shown until there has been none for this long.
const TALK_SHOWS: Millis = 20_000;
/// Names are in their figures' colours, which need a dark ground in every theme.
const NAME_GROUND: Rgb = Rgb::hex(0x14121c);

/// `picture` has a frame, which is written on. With `has_sitter`, its right side is taken.
pub fn draw(town: &TownView, has_sitter: bool, painter: &mut Painter, picture: Rect) {
    let frame = Rect::new(picture.x, picture.y - 1, picture.width, picture.height + 2);
    let width = if has_sitter { picture.width * 3 / 5 } else { picture.width };
    draw_week(town, painter, frame.row(0));
    draw_company(town, painter, frame.part(0, 1, width, u16::MAX));
    draw_talk(town, painter, picture);
}

pub fn tell(town: &TownView, painter: &mut Painter) {
    painter.speaker("");
    let names: Vec<_> = town.around.company.iter().map(|it| &*it.name).collect();
    let here = format!("Players here: {}.", names.join(", "));
    if !names.is_empty() {
        // After this, each is heard to come and go.
        painter.keyed(format!("players at {:?}", town.around.place), &here);
    }
    lines::tell(town.lines.iter().filter(|it| it.1.is_some()).map(|it| &it.0), town, painter);
    if let Some((goal, _, percent)) = town.goal() {
        painter.answer("look", &format!("The town's week: {}, {percent}%.", goal.title));
    }
}

/// A bar as wide as `row`.
pub fn draw_gauge(percent: u64, painter: &mut Painter, row: Rect) {
    let filled = (u64::from(row.width) * percent / 100) as usize;
    let rest = painter.text(row, &"━".repeat(filled), Ink::Good);
    painter.text(rest, &"·".repeat(rest.width.into()), Ink::Dim);
}

fn draw_week(town: &TownView, painter: &mut Painter, row: Rect) {
    let Some((goal, _, percent)) = town.goal() else { return };
    let is_roomy = row.width >= 42 + text::width(&goal.title);
    let title = format!(" {} ", if is_roomy { &goal.title } else { "Week" });
    painter.button(row.cut_right(text::width(&title) + 14).1, TOWN);
    let (rest, gauge) =
        painter.right(row.cut_right(1).0, &format!(" {percent}% "), Ink::Dim).cut_right(8);
    draw_gauge(percent, painter, gauge);
    painter.right(rest, &title, Ink::Dim);
}

/// Friends and the party come first when there is no room for everyone.
fn shown(town: &TownView, room: usize) -> Vec<Option<(usize, &Person)>> {
    let is_dear =
        |it: &Person| town.circle.friends.contains(&it.name) || town.is_in_party(&it.name);
    let mut all: Vec<_> =
        town.stands.iter().enumerate().map(|(at, stand)| Some((at, stand.as_deref()?))).collect();
    let mut rest: Vec<_> = all.split_off(room.min(all.len())).into_iter().flatten().collect();
    rest.sort_by_key(|(_, person)| !is_dear(person));
    for (at, person) in rest {
        let free = all.iter().position(Option::is_none);
        let stranger = || all.iter().rposition(|it| it.is_some_and(|(_, other)| !is_dear(other)));
        if let Some(place) = free.or_else(|| stranger().filter(|_| is_dear(person))) {
            all[place] = Some((at, person));
        }
    }
    all
}

/// The last row of `area` is the frame, where the names go.
fn draw_company(town: &TownView, painter: &mut Painter, area: Rect) {
    let scale = if area.height > 22 { 2 } else { 1 };
    let (pitch, count) = (3 + 6 * scale, town.around.company.len());
    let is_crowded = count > usize::from(area.width / pitch);
    let room = area.width.saturating_sub(if is_crowded { 5 } else { 0 }) / pitch;
    let (floor, names) = area.cut_bottom(1);
    let floor = floor.cut_bottom(avatar::ROWS * scale).1;
    let shown = shown(town, room.into());
    for (nth, (at, person)) in (0..).zip(&shown).filter_map(|(nth, it)| Some((nth, (*it)?))) {
        let [stand, label] = [floor, names].map(|it| it.part(nth * pitch, 0, pitch, u16::MAX));
        let look = person.card.avatar;
        avatar::draw(look, painter, stand);
        let label = label.middle(text::width(&person.name).min(pitch - 1), 1);
        painter.text(label, &person.name, Ink::from(look.colour().1).on(NAME_GROUND));
        painter.spot(stand.union(label), PERSON, at);
    }
    if let more @ 1.. = count - shown.iter().flatten().count() {
        let rest = painter.right(names, &format!(" +{more} "), Ink::Accent);
        painter.button(names.cut_left(rest.width).1, TOWN);
    }
}

fn draw_talk(town: &TownView, painter: &mut Painter, picture: Rect) {
    // Going back from now, as far as the last long silence.
    let mut later = painter.now;
    let fresh = town.lines.iter().rev().filter_map(|(line, came)| Some((line, (*came)?)));
    let fresh =
        fresh.take_while(|&(_, came)| std::mem::replace(&mut later, came) < came + TALK_SHOWS);
    let most = usize::from(picture.height.saturating_sub(5).clamp(2, 3 + picture.height / 6));
    let fresh: Vec<_> = fresh.take(most).collect();
    if let Some((_, came)) = fresh.first() {
        painter.wake_at(came + TALK_SHOWS);
    }
    let said = fresh.iter().rev().map(|(line, _)| *line);
    lines::draw(&lines::last_rows(said, town, (picture.width, most)), painter, picture);
}

/// Names friends beside the places that `pane` has made clickable, so only at those on the map.
pub fn draw_friends(town: &TownView, world: &World, pane: &str, painter: &mut Painter, map: Rect) {
    let mut marked = Vec::new();
    for (friend, place) in town.around.friends.iter().filter(|it| it.1 != town.around.place) {
        let Some(at) = place.as_ref().and_then(|id| world.places.position(id)) else { continue };
        let Some(spot) = painter.area_of(pane, at) else { continue };
        let others = town.around.friends.iter().filter(|(_, theirs)| theirs == place).count() - 1;
        let more = if others > 0 { format!("+{others}") } else { String::new() };
        let tag = format!("{}{more}", friend.name.chars().take(8).collect::<String>());
        let width = text::width(&tag);
        // A row of the tree has room at its end, and a mark on the drawn map has room beside it.
        let area = match spot.width {
            1 => {
                let x = spot.x.saturating_sub(width / 2).min(map.right().saturating_sub(width));
                let y = if spot.bottom() < map.bottom() { spot.y + 1 } else { spot.y - 1 };
                Rect::new(x.max(map.x), y, width, 1)
            }
            _ => spot.cut_right(2).0.cut_right(width).1,
        };
        if !marked.contains(&at) {
            marked.push(at);
            painter.text(area, &tag, Ink::Back.on(Ink::Good).bold());
        }
    }
}
