//! Turns the difference between two frames into few bytes, in the colours that the terminal has.

use std::fmt::Write;

use base64::prelude::BASE64_STANDARD;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Modifier;

use crate::look::Capabilities;
use crate::ui::{Depth, Look, Rect, Rgb, glyphs, text};

/// A host sends this before the first frame: the alternate screen, no cursor and no wrapping, and
/// reports of the mouse, the focus and pastes.
pub const ENTER_SCREEN: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h\x1b[?1004h\x1b[?2004h";
/// A host sends this however the app ends. It undoes [`ENTER_SCREEN`], and all that frames set.
pub const LEAVE_SCREEN: &str = "\x1b[?2026l\x1b[<1u\x1b[0m\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1003l\
    \x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Asks for key releases by the kitty protocol. Other terminals ignore it, so nothing is queried.
const REPORT_RELEASES: &str = "\x1b[>15u";
const REPORT_AS_BEFORE: &str = "\x1b[<1u";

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
    modifier: Modifier,
}

impl Brush {
    const RESET: Brush =
        Brush { ink: Paint::Default, ground: Paint::Default, modifier: Modifier::empty() };

    fn of(cell: &Cell, depth: Depth) -> Brush {
        let paint = |colour: Rgb| match depth {
            Depth::True => Paint::True(colour),
            Depth::Indexed => Paint::Indexed(colour.indexed()),
            Depth::Basic => Paint::Basic(colour.basic()),
            Depth::None => Paint::Default,
        };
        let (ink, ground) = (Rgb::from(cell.fg), Rgb::from(cell.bg));
        let mut brush = Brush { ink: paint(ink), ground: paint(ground), modifier: cell.modifier };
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
        let mut modifier = self.modifier;
        modifier.set(Modifier::BOLD, ink >= 8);
        (Brush { ink: Paint::Basic(ink % 8), ground: Paint::Basic(ground % 8), modifier }, symbol)
    }
}

/// What a cell of the terminal holds. Every cell is compared in every frame, and this is several
/// times quicker to compare than a [`Cell`].
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shown {
    /// A hash.
    symbol: u64,
    /// As much of the style as can be seen, and in the lowest byte the symbol's columns.
    style: u64,
}

impl Shown {
    const UNKNOWN: Shown = Shown { symbol: 0, style: 1 };

    #[inline]
    fn of(cell: &Cell) -> Shown {
        let packed = |colour| {
            let Rgb(red, green, blue) = Rgb::from(colour);
            u64::from(u32::from_be_bytes([0, red, green, blue]))
        };
        let (symbol, columns) = match *cell.symbol().as_bytes() {
            [byte] => (byte.into(), 1),
            // Lines and blocks, of which most pictures are made.
            [0xe2, second @ 0x94..=0x96, third] => (u64::from(second) << 8 | u64::from(third), 1),
            ref bytes => {
                let mix = |hash: u64, &byte| hash.wrapping_mul(0x0100_0000_01b3) ^ u64::from(byte);
                (bytes.iter().fold(0, mix), text::width(cell.symbol()).clamp(1, 255))
            }
        };
        let is_blank = symbol == u64::from(b' ') && !cell.modifier.contains(Modifier::REVERSED);
        let ink =
            if is_blank { 0 } else { packed(cell.fg) << 8 | u64::from(cell.modifier.bits() as u8) };
        Shown { symbol, style: ink << 32 | packed(cell.bg) << 8 | u64::from(columns) }
    }

    fn columns(self) -> usize {
        usize::from(self.style as u8)
    }
}

#[derive(Default)]
pub struct Presenter {
    terminal: Capabilities,
    /// Whether key releases are asked for; `None` if that is unknown.
    releases: Option<bool>,
    frame: Buffer,
    shown: Vec<Shown>,
    /// How and where `shown` was shown; `None` if the screen's contents are unknown.
    manner: Option<(Look, Rect)>,
    brush: Option<Brush>,
    bytes: String,
}

impl Presenter {
    pub fn new(terminal: Capabilities) -> Self {
        Self { terminal, ..Self::default() }
    }

    /// The buffer for the next frame, which the caller must draw all over.
    pub fn buffer(&mut self, area: Rect) -> &mut Buffer {
        self.frame.resize(area);
        &mut self.frame
    }

    /// Makes the next frame repaint everything.
    pub fn forget(&mut self) {
        (self.manner, self.releases) = (None, None);
    }

    /// What `present` has made since the last `discard`.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_bytes()
    }

    /// Asks the terminal to put `text` on its clipboard, by OSC 52.
    pub fn copy(&mut self, text: &str) {
        self.bytes +=
            &format!("\x1b]52;c;{}\x1b\\", base64::Engine::encode(&BASE64_STANDARD, text));
    }

    pub fn discard(&mut self) {
        self.bytes.clear();
    }

    /// Releases come at the cost of dead keys and input methods, so they are off while typing.
    fn ask_for_releases(&mut self, wanted: bool) {
        if !self.terminal.reports_releases && self.releases.replace(wanted) != Some(wanted) {
            self.bytes.push_str(REPORT_AS_BEFORE);
            self.bytes.push_str(if wanted { REPORT_RELEASES } else { "" });
        }
    }

    /// Makes the bytes that bring the screen up to date: none, if nothing changed.
    pub fn present(&mut self, look: Look, is_typing: bool) {
        self.ask_for_releases(!is_typing);
        let manner = Some((look, self.frame.area));
        if std::mem::replace(&mut self.manner, manner) != manner {
            self.shown = vec![Shown::UNKNOWN; self.frame.content.len()];
            self.brush = None;
        }
        let (mut shown, frame) = (std::mem::take(&mut self.shown), std::mem::take(&mut self.frame));
        let width = usize::from(frame.area.width).max(1);
        let mut new = vec![Shown::UNKNOWN; width];
        for (y, (old, cells)) in
            shown.chunks_mut(width).zip(frame.content.chunks(width)).enumerate()
        {
            let mut has_changed = false;
            for (x, cell) in cells.iter().enumerate() {
                new[x] = Shown::of(cell);
                has_changed |= new[x] != old[x];
            }
            if has_changed {
                self.present_row(y, (old, &new), cells, look);
                old.copy_from_slice(&new);
            }
        }
        (self.shown, self.frame) = (shown, frame);
        if self.bytes.len() >= TEARS_FROM {
            self.bytes.insert_str(0, BEGIN_UPDATE);
            self.bytes.push_str(END_UPDATE);
        }
    }

    fn present_row(
        &mut self,
        y: usize,
        (old, new): (&[Shown], &[Shown]),
        cells: &[Cell],
        look: Look,
    ) {
        // Writing over half of a wide character erases the other half, up to `spoiled`.
        let (mut cursor, mut x, mut spoiled) = (None, 0, 0);
        while let Some(cell) = cells.get(x) {
            let wide = new[x].columns();
            if x < spoiled || old[x] != new[x] {
                match cursor {
                    Some(at) => self.pass_over(&cells[at..x], look),
                    None => _ = write!(self.bytes, "\x1b[{};{}H", y + 1, x + 1),
                }
                self.put(cell, wide, look);
                // Terminals disagree on the width of wide and combined characters.
                cursor = (wide == 1 && cell.symbol().len() <= 3).then_some(x + 1);
                let covered = (x + wide).min(old.len()) - 1;
                spoiled = covered + old[covered].columns();
            }
            x += wide;
        }
    }

    /// Takes the cursor past cells that have not changed.
    fn pass_over(&mut self, cells: &[Cell], look: Look) {
        let is_cheap = |cell: &Cell| {
            let is_as_drawn = !self.terminal.is_linux_console;
            is_as_drawn
                && cell.symbol().len() == 1
                && Some(self.brush_for(cell, look)) == self.brush
        };
        if cells.len() < LEAST_JUMP && cells.iter().all(is_cheap) {
            self.bytes.extend(cells.iter().map(Cell::symbol));
        } else {
            write!(self.bytes, "\x1b[{}C", cells.len()).ok();
        }
    }

    /// A blank takes whatever ink and weight are on the brush.
    fn brush_for(&self, cell: &Cell, look: Look) -> Brush {
        let own = Brush::of(cell, look.depth);
        if self.terminal.is_linux_console {
            return own.on_console(cell.symbol()).0;
        }
        match self.brush.filter(|_| is_blank(cell)) {
            Some(current) => {
                Brush { ink: current.ink, modifier: current.modifier - Modifier::REVERSED, ..own }
            }
            None => own,
        }
    }

    fn put(&mut self, cell: &Cell, columns: usize, look: Look) {
        self.dip(self.brush_for(cell, look));
        let symbol = match self.terminal.is_linux_console && !look.ascii {
            true => Brush::of(cell, look.depth).on_console(cell.symbol()).1,
            false => cell.symbol(),
        };
        let unsendable = (!self.terminal.unicode).then_some('?');
        let stand_in = || glyphs::in_ascii(symbol).or(unsendable);
        match (look.ascii && !symbol.is_ascii()).then(stand_in).flatten() {
            Some(stand_in) => self.bytes.extend(std::iter::repeat_n(stand_in, columns)),
            None => self.bytes.push_str(symbol),
        }
    }

    /// Sends only those parts of the brush that differ.
    fn dip(&mut self, brush: Brush) {
        let current = self.brush.replace(brush);
        if current == Some(brush) {
            return;
        }
        self.bytes.push_str(if current.is_some() { "\x1b[" } else { "\x1b[0;" });
        let old = current.unwrap_or(Brush::RESET);
        for (modifier, on, off) in
            [(Modifier::BOLD, "1;", "22;"), (Modifier::REVERSED, "7;", "27;")]
        {
            if (old.modifier ^ brush.modifier).contains(modifier) {
                self.bytes.push_str(if brush.modifier.contains(modifier) { on } else { off });
            }
        }
        for (base, old, new) in [(30, old.ink, brush.ink), (40, old.ground, brush.ground)] {
            match new {
                _ if old == new => Ok(()),
                Paint::Default => write!(self.bytes, "{};", base + 9),
                Paint::Basic(dark @ 0..8) => write!(self.bytes, "{};", base + dark),
                Paint::Basic(bright) => write!(self.bytes, "{};", base + 52 + bright),
                Paint::Indexed(index) => write!(self.bytes, "{};5;{index};", base + 8),
                Paint::True(Rgb(r, g, b)) => write!(self.bytes, "{};2;{r};{g};{b};", base + 8),
            }
            .ok();
        }
        self.bytes.pop();
        self.bytes.push('m');
    }
}

/// Whether the cell's ink is out of sight.
fn is_blank(cell: &Cell) -> bool {
    cell.symbol() == " " && !cell.modifier.contains(Modifier::REVERSED)
}
