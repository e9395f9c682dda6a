//! Turns the difference between two frames into few bytes, in the colours that the terminal has.

mod brush;

use base64::prelude::BASE64_STANDARD;

use self::brush::Brush;
use super::changes::changes;
use crate::look::Capabilities;
use crate::ui::{Cell, Look, Rect, Sheet, glyphs};

/// A host sends this before the first frame: the alternate screen, no cursor and no wrapping, and
/// reports of the mouse, the focus and pastes.
pub const ENTER_SCREEN: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h\x1b[?1004h\x1b[?2004h";
/// A host sends this however the app ends. It undoes [`ENTER_SCREEN`], and all that frames set.
pub const LEAVE_SCREEN: &str = "\x1b[?2026l\x1b[<1u\x1b[0m\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1003l\
    \x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Asks for key releases by the kitty protocol. Other terminals ignore it, so nothing is queried.
const REPORT_RELEASES: &str = "\x1b[>15u";
const REPORT_AS_BEFORE: &str = "\x1b[<1u";

const SHOW_CURSOR: &str = "\x1b[?25h";
const HIDE_CURSOR: &str = "\x1b[?25l";
const BEGIN_UPDATE: &str = "\x1b[?2026h";
const END_UPDATE: &str = "\x1b[?2026l";
/// A shorter update arrives in one piece, and cannot tear.
const TEARS_FROM: usize = 512;
/// Moving the cursor takes four bytes, so fewer cells than that are cheaper written again.
const LEAST_JUMP: usize = 4;
const MOST_BACKSPACES: usize = 3;
const BACKSPACE: u8 = 8;

#[derive(Default)]
pub struct Presenter {
    terminal: Capabilities,
    /// Whether text is being typed; `None` if the terminal's modes are unknown.
    is_typing: Option<bool>,
    shown: Vec<Cell>,
    /// Whether any of those is wide or combined.
    shows_wide: bool,
    /// How and where `shown` was shown; `None` if the screen's contents are unknown.
    manner: Option<(Look, Rect)>,
    brush: Option<Brush>,
    /// The last cell that the brush was found for. Any that is painted like it needs no other.
    model: Option<Cell>,
    /// Where the terminal's cursor is, as far as this frame has made sure.
    cursor: Option<(usize, usize)>,
    /// Where the cursor was put, if nothing has been written since.
    resting: Option<(u16, u16)>,
    bytes: Vec<u8>,
}

impl Presenter {
    pub fn new(terminal: Capabilities) -> Self {
        Self { terminal, ..Self::default() }
    }

    pub fn forget(&mut self) {
        (self.manner, self.is_typing) = (None, None);
    }

    /// What `present` has made since the last `discard`.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Asks the terminal to put `text` on its clipboard, by OSC 52.
    pub fn copy(&mut self, text: &str) {
        self.send(&format!("\x1b]52;c;{}\x1b\\", base64::Engine::encode(&BASE64_STANDARD, text)));
    }

    pub fn discard(&mut self) {
        self.bytes.clear();
    }

    fn send(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
    }

    /// A short step is told as such, since that takes fewer bytes.
    fn move_to(&mut self, x: usize, y: usize) {
        let near = self.cursor.replace((x, y)).filter(|&(from_x, from_y)| {
            (x..=x + MOST_BACKSPACES).contains(&from_x) && from_y.abs_diff(y) <= 1
        });
        if let Some((from_x, from_y)) = near {
            self.bytes.resize(self.bytes.len() + from_x - x, BACKSPACE);
            return self.send(["\x1b[B", "", "\x1b[A"][from_y + 1 - y]);
        }
        self.send("\x1b[");
        push_number(y + 1, b';', &mut self.bytes);
        push_number(x + 1, b'H', &mut self.bytes);
    }

    /// The cursor shows while text is typed. Releases come at the cost of dead keys and input
    /// methods, so they are off meanwhile.
    pub fn set_typing(&mut self, is_typing: bool) {
        if self.is_typing.replace(is_typing) == Some(is_typing) {
            return;
        }
        self.send(if is_typing { SHOW_CURSOR } else { HIDE_CURSOR });
        if !self.terminal.reports_releases {
            self.send(REPORT_AS_BEFORE);
            self.send(if is_typing { "" } else { REPORT_RELEASES });
        }
    }

    /// Makes the bytes that bring the screen up to date: none, if nothing changed.
    pub fn present(&mut self, frame: &Sheet, look: Look, cursor: Option<(u16, u16)>) {
        let is_known = self.manner.replace((look, frame.area)) == Some((look, frame.area));
        let mut shown = std::mem::take(&mut self.shown);
        if !is_known {
            shown.clone_from(&frame.cells);
            (self.brush, self.model) = (None, None);
        }
        self.cursor = None;
        let width = usize::from(frame.area.width);
        for (y, columns) in frame.touches() {
            let cells = y * width + columns.start..y * width + columns.end;
            let (old, new) = (&mut shown[cells.clone()], &frame.cells[cells]);
            if !is_known || !Cell::are_same(old, new) {
                self.present_cells((columns.start, y), is_known.then_some(old), new, frame, look);
                old.copy_from_slice(new);
            }
        }
        (self.shown, self.shows_wide) = (shown, !frame.is_all_narrow());
        if let Some((x, y)) = cursor.filter(|_| self.resting != cursor) {
            self.move_to(x.into(), y.into());
            self.resting = cursor;
        }
        if self.bytes.len() >= TEARS_FROM {
            self.send(BEGIN_UPDATE);
            self.bytes.rotate_right(BEGIN_UPDATE.len());
            self.send(END_UPDATE);
        }
    }

    /// The cells begin at a column and a row, and stay on that row.
    fn present_cells(
        &mut self,
        (left, y): (usize, usize),
        old: Option<&[Cell]>,
        new: &[Cell],
        frame: &Sheet,
        look: Look,
    ) {
        for run in changes(old, new, !self.shows_wide && frame.is_all_narrow()) {
            match self.cursor {
                Some((x, row)) if row == y && x >= left => {
                    self.pass_over(&new[x - left..run.start])
                }
                _ => self.move_to(left + run.start, y),
            }
            let mut x = run.start;
            while x < run.end {
                self.put(&new[x], frame, look);
                // Terminals disagree on the width of wide and combined characters.
                let is_sure = new[x].symbol.as_narrow().is_some_and(|it| it <= '\u{ffff}');
                x += new[x].symbol.columns();
                self.cursor = None;
                if is_sure {
                    x += self.put_letters(&new[x..run.end]);
                    // In the last column the cursor stays.
                    self.cursor = Some((left + x, y)).filter(|it| it.0 < frame.area.width.into());
                } else if x < run.end {
                    self.move_to(left + x, y);
                }
            }
            self.resting = None;
        }
    }

    /// Writes cells for as long as they are ASCII and need no other brush. Returns how many.
    fn put_letters(&mut self, cells: &[Cell]) -> usize {
        let (Some(model), before) = (&self.model, self.bytes.len()) else { return 0 };
        for cell in cells {
            match cell.symbol.as_ascii() {
                Some(letter) if cell.is_painted_like(model) => self.bytes.push(letter),
                _ => break,
            }
        }
        self.bytes.len() - before
    }

    /// Takes the cursor past cells that have not changed.
    fn pass_over(&mut self, cells: &[Cell]) {
        let before = self.bytes.len();
        if cells.len() >= LEAST_JUMP || self.put_letters(cells) < cells.len() {
            self.bytes.truncate(before);
            self.send("\x1b[");
            push_number(cells.len(), b'C', &mut self.bytes);
        }
    }

    fn put(&mut self, cell: &Cell, frame: &Sheet, look: Look) {
        let room = &mut [0; 4];
        let drawn = frame.text_of(cell.symbol, room);
        let mut symbol = drawn;
        if !self.model.is_some_and(|model| cell.is_painted_like(&model)) {
            let mut brush = Brush::of(cell, look.depth);
            if self.terminal.is_linux_console {
                (brush, symbol) = brush.on_console(drawn);
            } else {
                brush = if cell.is_blank() { brush.for_blank(self.brush) } else { brush };
                self.model = Some(*cell);
            }
            brush.send(self.brush.replace(brush), &mut self.bytes);
        }
        if !look.ascii {
            return self.send(symbol);
        }
        let unsendable = (!self.terminal.unicode).then_some('?');
        match (!drawn.is_ascii()).then(|| glyphs::in_ascii(drawn).or(unsendable)).flatten() {
            Some(stand_in) => self.send(&stand_in.to_string().repeat(cell.symbol.columns())),
            None => self.send(drawn),
        }
    }
}

/// A number below 1,000, and the mark that ends it. A scene has thousands, and `write!` is slow.
fn push_number(number: usize, mark: u8, bytes: &mut Vec<u8>) {
    if number >= 100 {
        bytes.push(b'0' + (number / 100) as u8);
    }
    if number >= 10 {
        bytes.push(b'0' + (number / 10 % 10) as u8);
    }
    bytes.push(b'0' + (number % 10) as u8);
    bytes.push(mark);
}
