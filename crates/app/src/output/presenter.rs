//! Turns the difference between two frames into few bytes, in the colours that the terminal has.

use base64::prelude::BASE64_STANDARD;

use crate::look::Capabilities;
use crate::ui::{Cell, Depth, Look, Rect, Rgb, Sheet, glyphs};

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

/// A colour as the terminal is told it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Paint {
    Default,
    Basic(u8),
    Indexed(u8),
    True(Rgb),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Brush {
    ink: Paint,
    ground: Paint,
    is_bold: bool,
    is_reversed: bool,
}

impl Brush {
    const RESET: Brush =
        Brush { ink: Paint::Default, ground: Paint::Default, is_bold: false, is_reversed: false };

    fn of(cell: &Cell, depth: Depth) -> Brush {
        let paint = |colour: Rgb| match depth {
            Depth::True => Paint::True(colour),
            Depth::Indexed => Paint::Indexed(colour.indexed()),
            Depth::Basic => Paint::Basic(colour.basic()),
            Depth::None => Paint::Default,
        };
        let Cell { ink, ground, is_bold, is_reversed, .. } = *cell;
        let mut brush = Brush { ink: paint(ink), ground: paint(ground), is_bold, is_reversed };
        // Two colours that stood apart must not round to one.
        if brush.ink == brush.ground && ink.luma().abs_diff(ground.luma()) > 36 {
            brush.ink =
                paint(if ink.luma() > ground.luma() { Rgb::hex(0xb0b0b0) } else { Rgb::BLACK });
        }
        brush
    }

    /// The nearest brush and symbol on the Linux console, where a bright ink is a bold one and no
    /// ground is bright. So a bright ground becomes the ink, where the symbol can be turned over.
    fn on_console(self, symbol: &str) -> (Brush, &str) {
        let (Paint::Basic(ink), Paint::Basic(ground)) = (self.ink, self.ground) else {
            return (self, symbol);
        };
        let (ink, ground, symbol) = match symbol {
            // Behind text, dark grey dims to black, so a blank beside the text must too.
            " " if ground > 8 => (ground, ground, "█"),
            "▄" if ground >= 8 && ink < 8 => (ground, ink, "▀"),
            "▀" if ground >= 8 && ink < 8 => (ground, ink, "▄"),
            _ if ink == ground % 8 && ink != ground => {
                (if ink == 0 { 8 } else { 0 }, ground, symbol)
            }
            _ => (ink, ground, symbol),
        };
        let (is_bold, ink, ground) = (ink >= 8, Paint::Basic(ink % 8), Paint::Basic(ground % 8));
        (Brush { ink, ground, is_bold, ..self }, symbol)
    }
}

#[derive(Default)]
pub struct Presenter {
    terminal: Capabilities,
    /// Whether text is being typed; `None` if the terminal's modes are unknown.
    is_typing: Option<bool>,
    shown: Vec<Cell>,
    /// How and where `shown` was shown; `None` if the screen's contents are unknown.
    manner: Option<(Look, Rect)>,
    brush: Option<Brush>,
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

    /// A number below 1,000, and the mark that ends it. A scene has thousands, and `write!` is slow.
    fn send_number(&mut self, number: usize, mark: u8) {
        if number >= 100 {
            self.bytes.push(b'0' + (number / 100) as u8);
        }
        if number >= 10 {
            self.bytes.push(b'0' + (number / 10 % 10) as u8);
        }
        self.bytes.extend_from_slice(&[b'0' + (number % 10) as u8, mark]);
    }

    fn move_to(&mut self, x: usize, y: usize) {
        self.send("\x1b[");
        self.send_number(y + 1, b';');
        self.send_number(x + 1, b'H');
    }

    /// The cursor shows while text is typed. Releases come at the cost of dead keys and input
    /// methods, so they are off meanwhile.
    fn set_typing(&mut self, is_typing: bool) {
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
    pub fn present(
        &mut self,
        frame: &Sheet,
        look: Look,
        cursor: Option<(u16, u16)>,
        is_typing: bool,
    ) {
        self.set_typing(is_typing);
        let is_known = self.manner.replace((look, frame.area)) == Some((look, frame.area));
        let mut shown = std::mem::take(&mut self.shown);
        if !is_known {
            shown.clone_from(&frame.cells);
            self.brush = None;
        }
        let rows = shown.chunks_mut(usize::from(frame.area.width).max(1)).zip(frame.rows());
        for (y, (old, new)) in
            rows.enumerate().filter(|(_, (old, new))| !is_known || !Cell::are_same(old, new))
        {
            self.present_row(y, is_known.then_some(old), new, frame, look);
            old.copy_from_slice(new);
        }
        self.shown = shown;
        if let Some((x, y)) = cursor.filter(|_| self.resting != cursor) {
            self.move_to(x.into(), y.into());
            self.resting = cursor;
        }
        if self.bytes.len() >= TEARS_FROM {
            self.bytes.splice(..0, BEGIN_UPDATE.bytes());
            self.send(END_UPDATE);
        }
    }

    fn present_row(
        &mut self,
        y: usize,
        old: Option<&[Cell]>,
        new: &[Cell],
        frame: &Sheet,
        look: Look,
    ) {
        let mut cursor = None;
        for (x, cell) in changes(old, new) {
            match cursor {
                Some(at) => self.pass_over(&new[at..x], look),
                None => self.move_to(x, y),
            }
            self.put(cell, frame, look);
            // Terminals disagree on the width of wide and combined characters.
            cursor = cell.symbol.as_narrow().filter(|it| it.len_utf8() <= 3).map(|_| x + 1);
            self.resting = None;
        }
    }

    /// Takes the cursor past cells that have not changed.
    fn pass_over(&mut self, cells: &[Cell], look: Look) {
        let ascii = |cell: &Cell| cell.symbol.as_narrow().filter(char::is_ascii).map(|it| it as u8);
        let is_cheap = |cell: &Cell| {
            let is_as_drawn = !self.terminal.is_linux_console;
            is_as_drawn && ascii(cell).is_some() && Some(self.brush_for(cell, look)) == self.brush
        };
        if cells.len() < LEAST_JUMP && cells.iter().all(is_cheap) {
            self.bytes.extend(cells.iter().filter_map(ascii));
        } else {
            self.send("\x1b[");
            self.send_number(cells.len(), b'C');
        }
    }

    /// A blank takes whatever ink and weight are on the brush.
    fn brush_for(&self, cell: &Cell, look: Look) -> Brush {
        let own = Brush::of(cell, look.depth);
        match self.brush.filter(|_| cell.is_blank()) {
            Some(current) => Brush { ink: current.ink, is_bold: current.is_bold, ..own },
            None => own,
        }
    }

    fn put(&mut self, cell: &Cell, frame: &Sheet, look: Look) {
        let room = &mut [0; 4];
        let drawn = frame.text_of(cell.symbol, room);
        let (brush, symbol) = match self.terminal.is_linux_console {
            true => Brush::of(cell, look.depth).on_console(drawn),
            false => (self.brush_for(cell, look), drawn),
        };
        self.dip(brush);
        if !look.ascii {
            return self.send(symbol);
        }
        let unsendable = (!self.terminal.unicode).then_some('?');
        match (!drawn.is_ascii()).then(|| glyphs::in_ascii(drawn).or(unsendable)).flatten() {
            Some(stand_in) => self.send(&stand_in.to_string().repeat(cell.symbol.columns())),
            None => self.send(drawn),
        }
    }

    /// Sends only those parts of the brush that differ.
    fn dip(&mut self, brush: Brush) {
        let current = self.brush.replace(brush);
        if current == Some(brush) {
            return;
        }
        self.send(if current.is_some() { "\x1b[" } else { "\x1b[0;" });
        let old = current.unwrap_or(Brush::RESET);
        if old.is_bold != brush.is_bold {
            self.send(if brush.is_bold { "1;" } else { "22;" });
        }
        if old.is_reversed != brush.is_reversed {
            self.send(if brush.is_reversed { "7;" } else { "27;" });
        }
        if old.ink != brush.ink {
            self.send_paint(brush.ink, 30);
        }
        if old.ground != brush.ground {
            self.send_paint(brush.ground, 40);
        }
        self.bytes.pop();
        self.bytes.push(b'm');
    }

    fn send_paint(&mut self, paint: Paint, base: u8) {
        let numbers: &[u8] = match paint {
            Paint::Default => &[base + 9],
            Paint::Basic(dark @ 0..8) => &[base + dark],
            Paint::Basic(bright) => &[base + 52 + bright],
            Paint::Indexed(index) => &[base + 8, 5, index],
            Paint::True(Rgb(red, green, blue)) => {
                self.bytes.extend_from_slice(if base == 30 { b"38;2;" } else { b"48;2;" });
                &[red, green, blue]
            }
        };
        for &number in numbers {
            self.send_number(number.into(), b';');
        }
    }
}

/// The cells of a row that must be painted again, each with its column.
pub(super) fn changes<'a>(
    old: Option<&'a [Cell]>,
    new: &'a [Cell],
) -> impl Iterator<Item = (usize, &'a Cell)> {
    // Painting over half of a wide character erases the other half, up to `spoiled`.
    let (mut next, mut spoiled) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let (x, cell) = (next, new.get(next)?);
            next += cell.symbol.columns();
            let Some(old) = old else { return Some((x, cell)) };
            if x < spoiled || !old[x].looks_like(cell) {
                let covered = next.min(old.len()) - 1;
                spoiled = covered + old[covered].symbol.columns();
                return Some((x, cell));
            }
        }
    })
}
