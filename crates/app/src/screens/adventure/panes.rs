//! Draws the stage: map, inventory, scene and dialogue, between the tabs and the Next line.

use vindication_core::Command;
use vindication_core::adventure::{Adventure, Lead};
use vindication_core::world::Slot;

use super::choices::{Choice, Focus, MODES};
use super::controls::{GO, HINT, ITEMS};
use super::dialogue::Dialogue;
use super::plate::Plate;
use super::{Stage, map};
use crate::screens::round::sparks;
use crate::ui::{Cut, Ink, Painter, Rect, Row, text};

pub const MODE: &str = "mode";

/// Where the stage has drawn what a server's town is laid over.
pub struct Panes {
    pub map: Rect,
    pub picture: Rect,
    /// Whether someone of the story stands in the picture.
    pub has_sitter: bool,
}

/// What a retouch needs of the last frame.
struct Layout {
    map: Rect,
    dialogue: Dialogue,
}

impl Stage {
    pub fn draw(&self, adventure: &Adventure, painter: &mut Painter, area: Rect) {
        self.draw_panes(adventure, painter, area);
    }

    /// Returns `None` if something has taken the place of the panes.
    pub(super) fn draw_panes(
        &self,
        adventure: &Adventure,
        painter: &mut Painter,
        area: Rect,
    ) -> Option<Panes> {
        if let Some(epilogue) = self.epilogue() {
            epilogue.draw(adventure, &self.gallery, painter, area);
        } else if let Some(list) = self.picker() {
            list.draw(adventure, &self.gallery, painter, area.cut_bottom(1).0);
        } else if let Some((work, scene)) = self.work_scene(adventure) {
            work.draw(scene, painter, area);
        } else {
            return Some(self.draw_all(adventure, painter, area));
        }
        None
    }

    fn draw_all(&self, adventure: &Adventure, painter: &mut Painter, area: Rect) -> Panes {
        if painter.is_plain() {
            self.tell_panes(adventure, painter, area);
            return Panes { map: area, picture: area, has_sitter: false };
        }
        let leads = adventure.leads();
        let (header, rest) = area.cut_top(1);
        let (panes, next) = rest.cut_bottom(1);
        let (left, right) = panes.cut_left((panes.width / 4).clamp(30, 42));
        let (map, inventory) = left.cut_bottom((left.height / 3).max(6));
        self.draw_header(adventure, painter, header.inset(1, 0));
        map::draw_pane(
            adventure,
            &self.gallery,
            (self.selected, self.focus == Focus::Map),
            painter,
            map,
        );
        draw_inventory(adventure, painter, inventory);
        let dialogue = self.lay_out_dialogue(adventure, right);
        let picture = self.draw_plate(adventure, &dialogue.rows, painter, dialogue.scene);
        self.draw_dialogue(adventure, &dialogue, painter);
        painter.note(Layout { map, dialogue });
        // While a last scene is told, the next side quest would only intrude.
        if self.epilogues.is_empty() {
            draw_next(adventure, leads.first(), painter, next.inset(1, 0));
        }
        Panes { map, picture, has_sitter: self.speaker().is_some() }
    }

    /// Draws the panes that follow the cursor. Gives the map's, if that is one of them.
    pub(super) fn retouch_panes(
        &self,
        adventure: &Adventure,
        painter: &mut Painter,
    ) -> Option<Option<Rect>> {
        let Layout { map, dialogue } = painter.noted()?;
        let map = Some(*map).filter(|_| self.focus == Focus::Map);
        if let Some(area) = map {
            map::retouch_pane(adventure, &self.gallery, self.selected, painter, area);
        }
        self.draw_dialogue(adventure, dialogue, painter);
        Some(map)
    }

    fn draw_header(&self, adventure: &Adventure, painter: &mut Painter, row: Rect) {
        let mut rest = row;
        for (index, (title, _)) in MODES.iter().enumerate().rev() {
            let (before, tab) = rest.cut_right(text::width(title) + 2);
            let current = self.focus.mode() == index;
            let label = if current { format!("[{title}]") } else { format!(" {title} ") };
            painter.text(tab, &label, if current { Ink::Accent.bold() } else { Ink::Dim.into() });
            painter.spot(tab, MODE, index);
            rest = before;
        }
        let progress = adventure.progress();
        let standing = format!(" · level {} · {} gold", progress.level(), progress.gold);
        let name = rest.cut_right(text::width(&standing) + 1).0;
        let unused = painter.text(name, &progress.player, Ink::Text.bold()).width;
        painter.text(rest.cut_left(name.width - unused).1, &standing, Ink::Dim);
    }

    /// The picture of the item that is selected in a shop.
    fn ware<'a>(&'a self, adventure: &'a Adventure, rows: &[Row<Choice>]) -> Option<Plate<'a>> {
        let Choice::Do(Command::Buy { item } | Command::Sell { item }) =
            &self.cursor.selected(rows)?.choice
        else {
            return None;
        };
        Plate::of_item(adventure.world().items.find(item)?, adventure, &self.gallery)
    }

    /// Returns the area of the picture.
    fn draw_plate(
        &self,
        adventure: &Adventure,
        rows: &[Row<Choice>],
        painter: &mut Painter,
        area: Rect,
    ) -> Rect {
        let on_the_way = if self.focus == Focus::Encounter { "On the way: " } else { "" };
        let sitter = self.speaker().and_then(|id| adventure.world().characters.find(id));
        let plate = self.ware(adventure, rows).unwrap_or(self.plate(adventure).with(sitter));
        let picture = plate.draw(painter, area, &format!("{on_the_way}{}", plate.title));
        if let Some(since) = self.triumph_at {
            sparks(painter, picture, since);
        }
        if let Some(share) = painter.animate(self.arrived_at, 160) {
            let curtain = (f32::from(picture.width) * (1.0 - share) / 2.0) as u16;
            painter.fill(picture.cut_left(curtain).0, Ink::Back);
            painter.fill(picture.cut_right(curtain).1, Ink::Back);
        }
        picture
    }

    /// Who is pictured: whoever is speaking, or else whoever is spoken to.
    fn speaker(&self) -> Option<&str> {
        let speaking = self.pages.current().and_then(|page| page.speaker.as_deref());
        match (speaking.filter(|&speaker| speaker != "you"), &self.focus) {
            (None, Focus::With(character, _)) => Some(character),
            (speaking, _) => speaking,
        }
    }
}

fn draw_inventory(adventure: &Adventure, painter: &mut Painter, area: Rect) {
    let inside = painter.panel(area, "Inventory", false);
    painter.button(area, ITEMS);
    for (y, &slot) in (0..).zip(Slot::ALL) {
        let rest = painter.text(inside.row(y), &format!("{:<6}", slot.to_string()), Ink::Dim);
        match adventure.worn(slot) {
            Some(item) => {
                let rest = painter.text(rest, &item.name, Ink::Text).cut_left(1).1;
                let buffs = item.buffs.to_string();
                painter.right(
                    rest,
                    if text::width(&buffs) <= rest.width { &buffs } else { "" },
                    Ink::Good,
                )
            }
            None => painter.text(rest, "-", Ink::Dim),
        };
    }
    let mut loose = adventure.carried();
    loose.retain(|(item, _)| !adventure.wears(item));
    let below = inside.cut_top(Slot::ALL.len() as u16).1;
    let (list, last) = below.cut_bottom(1);
    for (y, (item, count)) in (0..).zip(&loose).take(below.height.into()) {
        let count = if *count > 1 { format!(" x{count}") } else { String::new() };
        painter.text(below.row(y), &format!("{}{count}", item.name), Ink::Text);
    }
    let is_bare = |slot| adventure.worn(slot).is_none();
    let unworn = loose.iter().find(|(item, _)| item.slot.is_some_and(is_bare));
    let summary = match (adventure.progress().untrained(), unworn) {
        (0, Some((item, _))) => format!("{}: wear {}", painter.key(ITEMS), item.name),
        (0, None) if loose.len() <= below.height.into() => return,
        (0, None) => format!("{} more in your bag", loose.len() - usize::from(list.height)),
        (points, _) => format!("{}: train a stat (+{points})", painter.key(ITEMS)),
    };
    painter.fill(last, Ink::Back);
    painter.text(last, &summary, Ink::Cool);
}

fn draw_next(adventure: &Adventure, lead: Option<&Lead>, painter: &mut Painter, row: Rect) {
    let rest = painter.text(row, "Next: ", Ink::Accent.bold());
    let Some(lead) = lead else {
        painter.text(rest, "Nothing presses. Wander, talk and play.", Ink::Text);
        return;
    };
    let rest = painter.text(rest, &lead.text, Ink::Text);
    if !map::is_placed(lead, adventure) {
        return painter.button(row, if lead.is_hidden { HINT } else { GO });
    }
    let name = &adventure.world().places[lead.place].name;
    let place = format!(" ({name})");
    if text::width(&place) <= rest.width && !lead.text.contains(name.trim_start_matches("The ")) {
        painter.text(rest, &place, Ink::Dim);
    }
    painter.button(row, GO);
}
