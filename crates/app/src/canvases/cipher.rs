//! An enciphered letter on a desk, with the player's reading above each sign.

use std::cell::Cell;

use vindication_core::games::cipher::{Cipher, Glyph, Move, Reading, View};

use super::{Canvas, backdrop};
use crate::context::Context;
use crate::input::{Action, Control, DOWN, Intent, LEFT, RIGHT, Typing, UP};
use crate::ui::{Cut, Ink, Painter, Rect, Rgb, text};

const CHECK: Action = Action::new("cipher.check", "Enter");
const HINT: Action = Action::new("cipher.hint", "Tab");
const ERASE: Action = Action::new("cipher.erase", "Space");
const PLACE: &str = "place";
const SIGN: &str = "sign";
const LETTER: &str = "letter";

/// In a larger window the desk shows round it.
const LARGEST_SHEET: (u16, u16) = (116, 28);

const DESK: Rgb = Rgb::hex(0x402818);
const PAPER: Rgb = Rgb::hex(0xecdcb0);
const EDGE: Rgb = Rgb::hex(0xa88450);
const SIGN_INK: Rgb = Rgb::hex(0x8c3c24);
const INK: Rgb = Rgb::hex(0x181014);
const PENCIL: Rgb = Rgb::hex(0x1c48a8);
const SAME_SIGN: Rgb = Rgb::hex(0xf8c860);
const CURSOR: Rgb = Rgb::hex(0xf08c38);

#[derive(Default)]
pub struct CipherCanvas {
    /// The selected sign's place among the signs of the message; at first, the first unread one.
    cursor: Option<usize>,
    /// How many characters fitted a line when last drawn, which Up and Down need.
    line_length: Cell<usize>,
}

/// A character of the message, and where it is written.
#[derive(Clone, Copy)]
struct Placed {
    glyph: Glyph,
    column: usize,
    line: usize,
}

fn lay_out(view: &View, line_length: usize) -> Vec<Placed> {
    let (mut placed, mut column, mut line) = (Vec::new(), 0, 0);
    for word in &view.words {
        if column > 0 && column + word.len() > line_length {
            (column, line) = (0, line + 1);
        }
        placed.extend((column..).zip(word).map(|(column, &glyph)| Placed { glyph, column, line }));
        column += word.len() + 1;
    }
    placed
}

fn reading_of<'a>(view: &'a View, glyph: Glyph) -> Option<&'a Reading> {
    if let Glyph::Sign(sign) = glyph { view.reading(sign) } else { None }
}

/// The reading of each sign, in the order of the message.
fn readings<'a>(view: &'a View) -> Vec<&'a Reading> {
    view.words.iter().flatten().filter_map(|&glyph| reading_of(view, glyph)).collect()
}

impl CipherCanvas {
    fn cursor(&self, signs: &[&Reading]) -> usize {
        let unread = || signs.iter().position(|reading| reading.letter.is_none());
        self.cursor.filter(|&at| at < signs.len()).or_else(unread).unwrap_or(0)
    }

    /// The sign on the line above or below that is nearest to the one at `from`.
    fn across_lines(&self, view: &View, from: usize, step: isize) -> Option<usize> {
        let mut signs = lay_out(view, self.line_length.get());
        signs.retain(|placed| matches!(placed.glyph, Glyph::Sign(_)));
        let line = signs[from].line.checked_add_signed(step)?;
        let on_line = (0..signs.len()).filter(|&at| signs[at].line == line);
        on_line.min_by_key(|&at| signs[at].column.abs_diff(signs[from].column))
    }

    fn draw_letter(&self, view: &View, painter: &mut Painter, area: Rect) {
        painter.fill(area, PAPER);
        painter.frame(area, Ink::Exact(EDGE).on(PAPER));
        let page = area.inset(2, 1);
        let body = painter.wrapped(page, view.clue, Ink::Exact(SIGN_INK).on(PAPER));
        let fit = |(wide, high): (u16, u16)| {
            let placed = lay_out(view, (body.width / wide).into());
            let lines = placed.last().map_or(0, |last| last.line as u16 + 1);
            let is_whole = placed.iter().all(|each| (each.column as u16) < body.width / wide);
            (is_whole && lines * high <= body.height + 1 || wide == 1)
                .then_some((wide, high, lines, placed))
        };
        let sizes = [(4, 5), (3, 4), (2, 3), (1, 3)];
        let Some((wide, high, lines, placed)) = sizes.into_iter().find_map(fit) else { return };
        self.line_length.set((body.width / wide).into());
        let longest = placed.iter().map(|each| each.column as u16 + 1).max().unwrap_or(0);
        let block = body.middle(longest * wide, lines * high - (high - 2));
        let signs = readings(view);
        let (cursor, mut nth) = (self.cursor(&signs), 0);
        for Placed { glyph, column, line } in placed {
            let place = block.part(column as u16 * wide, line as u16 * high, wide, 2);
            let cell = place.middle(if wide > 2 { 3 } else { 1 }, 2);
            let Some(reading) = reading_of(view, glyph) else {
                if let Glyph::Plain(character) = glyph {
                    painter.centred(cell, &character.to_string(), Ink::Exact(INK).on(PAPER));
                }
                continue;
            };
            let letter = reading.letter.map_or('_', |letter| letter.to_ascii_uppercase());
            let ink = Ink::Exact(if reading.is_inked { INK } else { PENCIL });
            let pen = if reading.is_inked { ink.on(PAPER).bold() } else { ink.on(PAPER) };
            painter.centred(cell, &letter.to_string(), pen);
            painter.centred(cell.row(1), &reading.sign.to_string(), Ink::Exact(SIGN_INK).on(PAPER));
            if nth == cursor {
                painter.highlight(cell, CURSOR);
            } else if reading.sign == signs[cursor].sign {
                painter.highlight(cell.row(0), SAME_SIGN);
            }
            painter.spot(place, PLACE, nth);
            nth += 1;
        }
    }

    /// The signs by frequency, and the alphabet to click.
    fn draw_key(&self, view: &View, painter: &mut Painter, area: Rect) {
        let signs = readings(view);
        let selected = signs[self.cursor(&signs)];
        let inside = painter.panel(area, "The key", true);
        let (labels, table) = inside.cut_left(8);
        for (row, label) in (0..).zip(["Sign", "Times", "Reads", "Letters"]) {
            painter.text(labels.row(row), label, Ink::Dim);
        }
        let wide = (table.width / view.readings.len() as u16).clamp(2, 4);
        for (nth, reading) in (0..).zip(&view.readings) {
            let column = table.part(nth * wide, 0, wide, 3);
            let letter = reading.letter.map_or('·', |letter| letter.to_ascii_uppercase());
            let pen = if reading.is_inked { Ink::Text.bold() } else { Ink::Cool.into() };
            painter.right(column, &reading.sign.to_string(), Ink::Accent);
            painter.right(column.row(1), &reading.count.to_string(), Ink::Dim);
            painter.right(column.row(2), &letter.to_string(), pen);
            if reading.sign == selected.sign {
                painter.highlight(column, Ink::Raised);
            }
            painter.spot(column, SIGN, nth.into());
        }
        let wide = (table.width / 26).min(4);
        for (nth, letter) in (0..).zip('a'..='z') {
            let key = table.part(nth * wide, 3, wide, 1);
            let is_pencilled = view.readings.iter().any(|reading| reading.letter == Some(letter));
            let (face, ink) = match letter {
                _ if view.certain.contains(&letter) => ('·', Ink::Dim),
                _ if selected.refuted.contains(&letter) => ('×', Ink::Bad),
                _ if is_pencilled => (letter, Ink::Cool),
                _ => (letter.to_ascii_uppercase(), Ink::Text),
            };
            painter.right(key, &face.to_string(), ink);
            painter.spot(key, LETTER, nth.into());
        }
        let limit = view.fatal_blots.map(|fatal| format!(" ({fatal} lose)")).unwrap_or_default();
        let tally = format!(" Blots {}{limit} · Hints {} ", view.blots, view.hints_left);
        painter.text(area.inset(2, 0).cut_right(text::width(&tally)).1, &tally, Ink::Accent);
    }
}

impl Canvas for CipherCanvas {
    type Game = Cipher;

    const CONTROLS: &'static [Control] = &[
        Control::new(&[LEFT, RIGHT, UP, DOWN], "pick"),
        Control::new(&[ERASE], "rub out"),
        Control::new(&[CHECK], "check"),
        Control::new(&[HINT], "hint"),
    ];
    const TYPING: Typing = Typing::Letters;

    fn react(&mut self, view: &View, intent: &Intent, _: &Context) -> Option<Move> {
        let signs = readings(view);
        let at = self.cursor(&signs);
        let sign = signs[at].sign;
        let next_open = |step: usize| {
            let mut places = (1..=signs.len()).map(|nth| (at + nth * step) % signs.len());
            places.find(|&place| !signs[place].is_inked)
        };
        self.cursor = Some(at);
        let moved = match intent {
            Intent::Typed(letter) => {
                return Some(Move::Guess { sign, letter: crate::input::latin(*letter, None) });
            }
            Intent::Click(pointer) if pointer.pane == LETTER => {
                return Some(Move::Guess { sign, letter: char::from(b'a' + pointer.index as u8) });
            }
            Intent::Erase | Intent::Act(ERASE) => return Some(Move::Erase(sign)),
            Intent::Act(CHECK) => return Some(Move::Check),
            Intent::Act(HINT) => return Some(Move::Hint(sign)),
            Intent::Act(RIGHT) => next_open(1),
            Intent::Act(LEFT) => next_open(signs.len() - 1),
            Intent::Act(UP) => self.across_lines(view, at, -1),
            Intent::Act(DOWN) => self.across_lines(view, at, 1),
            Intent::Click(pointer) if pointer.pane == SIGN => {
                signs.iter().position(|&reading| view.readings.get(pointer.index) == Some(reading))
            }
            Intent::Click(pointer) => Some(pointer.index),
            _ => None,
        };
        self.cursor = moved.or(self.cursor);
        None
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (letter, key) = area.cut_bottom(6);
        let sheet = letter.middle(LARGEST_SHEET.0, LARGEST_SHEET.1);
        if sheet != letter {
            let desk = backdrop::pixels(painter, letter, "cipher", DESK);
            painter.pixels(letter, &desk);
        }
        self.draw_letter(view, painter, sheet);
        self.draw_key(view, painter, key);
    }

    fn preview(&self, view: &View, painter: &mut Painter, area: Rect) {
        self.draw_letter(view, painter, area);
    }
}
