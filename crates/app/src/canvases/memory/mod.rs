//! Pictured cards on a tavern's baize, or sealed letters on a desk.

mod face;

use face::{Face, cloth_under};
use vindication_core::Cue;
use vindication_core::games::memory::{Card, Deck, Memory, Move, View};

use super::Canvas;
use super::backdrop;
use super::board;
use crate::context::Context;
use crate::input::{Action, Control, Intent};
use crate::ui::{Cut, Ink, Millis, Painter, Rect, Rgb};

const TURN: Action = Action::new("memory.turn", "Space Enter");
const CARD: &str = "card";

const INK: Rgb = Rgb::hex(0x2a2230);
/// A card and the gap after it, down the table, in pixels at the least scale.
const PITCH: u16 = 10;
pub(super) const NAMES: [&str; 15] = [
    "heart", "bell", "fir", "acorn", "crown", "key", "moon", "tower", "fish", "sword", "sun",
    "goblet", "glass", "raven", "anchor",
];

#[derive(Default)]
pub struct MemoryCanvas {
    cursor: usize,
    /// The cards as they lay after the last flip, and which one that turned, and when.
    seen: Vec<Card>,
    turned: Option<(usize, Millis)>,
}

/// A full rectangle where one fits, and never more than four rows.
fn columns_for(cards: usize) -> usize {
    let is_neat =
        |&rows: &usize| cards.is_multiple_of(rows) && (rows..=8).contains(&(cards / rows));
    let rows = [4, 3, 2].into_iter().find(is_neat).unwrap_or(if cards > 15 { 4 } else { 3 });
    cards.div_ceil(rows)
}

impl Canvas for MemoryCanvas {
    type Game = Memory;

    const CONTROLS: &'static [Control] =
        &[board::arrows("move"), Control::new(&[TURN], "turn over")];
    const PREVIEW_STEPS: u32 = 11;

    fn react(&mut self, view: &View, intent: &Intent, _: &Context) -> Option<Move> {
        let columns = columns_for(view.cards.len());
        if let Some((dx, dy)) = board::direction_of(intent).map(|way| way.offset()) {
            let x =
                (self.cursor % columns).checked_add_signed(dx.into()).filter(|&x| x < columns)?;
            let y = (self.cursor / columns).checked_add_signed(dy.into())?;
            self.cursor = Some(y * columns + x).filter(|&place| place < view.cards.len())?;
        }
        if let Intent::Click(pointer) | Intent::Hover(pointer) = intent {
            self.cursor = pointer.index;
        }
        matches!(intent, Intent::Click(_) | Intent::Act(TURN)).then_some(Move::Flip(self.cursor))
    }

    fn observe(&mut self, view: &View, _: &[Cue], now: Millis) {
        let was_down = |place| self.seen.get(place).is_none_or(|&card| card == Card::Down);
        let turned = (0..view.cards.len()).find(|&at| was_down(at) && view.cards[at] != Card::Down);
        self.turned = turned.map(|place| (place, now));
        self.seen.clone_from(&view.cards);
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (status, table) = area.cut_top(1);
        draw_status(view, painter, status.inset(1, 0));
        self.preview(view, painter, table);
    }

    fn preview(&self, view: &View, painter: &mut Painter, table: Rect) {
        let columns = columns_for(view.cards.len()) as u16;
        let rows = (view.cards.len() as u16).div_ceil(columns);
        let scale = (table.width / (PITCH * columns)).min(2 * table.height / (PITCH * rows)).max(1);
        let (wide, high) = ((table.width / (columns * scale)).min(14) * scale, PITCH * scale / 2);
        let spread = table.middle(wide * columns, high * rows);
        let gap = scale * if wide > 11 * scale { 2 } else { 1 };
        let slots: Vec<Rect> = (0..view.cards.len() as u16)
            .map(|nth| {
                spread.part(nth % columns * wide + gap / 2, nth / columns * high, wide - gap, high)
            })
            .collect();
        if painter.look.ascii || painter.look.is_monochrome() {
            self.draw_plain(view, painter, &slots);
        } else {
            self.draw_pictured(view, painter, table, &slots);
        }
        for (place, &slot) in slots.iter().enumerate() {
            painter.spot(slot, CARD, place);
        }
    }
}

impl MemoryCanvas {
    fn draw_pictured(&self, view: &View, painter: &mut Painter, table: Rect, slots: &[Rect]) {
        let scene = if view.deck == Deck::Cards { "cards" } else { "seals" };
        let cloth = cloth_under(view.deck);
        let mut pixels = backdrop::pixels(painter, table, scene, cloth);
        let scale = 2 * slots[0].height / PITCH;
        // A wide spread would leave scraps of the candle and the cup between its cards.
        if slots[0].x - table.x < table.width / 8 {
            pixels.wash(|_, _| cloth);
        }
        for (place, (&card, slot)) in view.cards.iter().zip(slots).enumerate() {
            let since = self.turned.filter(|&(turned, _)| turned == place).map(|(_, at)| at);
            let face = Face {
                left: i32::from(slot.x - table.x),
                top: 2 * i32::from(slot.y - table.y),
                width: slot.width.into(),
                scale: scale.into(),
                deck: view.deck,
            };
            face.draw(&mut pixels, card, painter.animate(since, 120).unwrap_or(1.0));
            if place == self.cursor {
                face.outline(&mut pixels);
            }
        }
        painter.pixels(table, &pixels);
        for (&card, slot) in view.cards.iter().zip(slots) {
            let Some((face, mark)) = index_of(card) else { continue };
            let corner = slot.part(0, scale / 2, 2 * scale, 2);
            let paper =
                pixels.colour_at((slot.x - table.x).into(), 2 * i32::from(corner.y - table.y));
            let pen = Ink::Exact(INK).on(paper).bold();
            painter.centred(corner, &face.to_string(), pen);
            painter.centred(corner.row(1), mark, pen);
        }
    }

    /// Without colour a picture is only a blot, so each card is a frame around its name.
    fn draw_plain(&self, view: &View, painter: &mut Painter, slots: &[Rect]) {
        for (place, (&card, &slot)) in view.cards.iter().zip(slots).enumerate() {
            let inside = slot.inset(1, 1);
            match index_of(card) {
                Some((face, mark)) => {
                    let words = inside.middle(u16::MAX, 2);
                    let ink = if matches!(card, Card::Matched(_)) { Ink::Dim } else { Ink::Text };
                    painter.centred(words, &format!("{face} {mark}"), ink.bold());
                    painter.centred(words.row(1), NAMES[usize::from(face) - 1], ink);
                }
                None => (0..inside.height).for_each(|y| {
                    painter.text(inside.row(y), &"░".repeat(inside.width.into()), Ink::Dim);
                }),
            }
            painter.frame(slot, if place == self.cursor { Ink::Accent } else { Ink::Border });
            if place == self.cursor {
                painter.highlight(slot, Ink::Raised);
            }
        }
    }
}

/// The number of a card that is face up, and a mark for how its turn came out.
fn index_of(card: Card) -> Option<(u8, &'static str)> {
    match card {
        Card::Down => None,
        Card::Up(face) => Some((face, "")),
        Card::Missed(face) => Some((face, "×")),
        Card::Matched(face) => Some((face, "✓")),
    }
}

fn draw_status(view: &View, painter: &mut Painter, row: Rect) {
    let counts =
        format!("Pairs left {}   Misses {} (par {})", view.pairs_left, view.misses, view.par);
    let rest = painter.right(row, &counts, Ink::Text);
    let ink = if view.attempts_left <= 2 { Ink::Bad } else { Ink::Accent };
    let rest = painter.text(rest, &format!("Attempts left {:<3}", view.attempts_left), ink.bold());
    let whole = u16::from(view.attempts_left) + u16::from(view.misses);
    board::gauge(
        painter,
        rest.cut_right(3).0.cut_left(40).0,
        view.attempts_left.into(),
        whole,
        ink,
    );
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_deck_fits_eight_columns_and_four_rows() {
        let columns: Vec<usize> = (2..=15).map(|pairs| super::columns_for(2 * pairs)).collect();
        assert_eq!(columns, [2, 3, 4, 5, 4, 7, 4, 6, 5, 6, 6, 7, 7, 8]);
    }
}
