//! A cell's colours and weight, as a terminal is told them.

use super::push_number;
use crate::ui::{Cell, Depth, Rgb};

/// A colour as the terminal is told it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Paint {
    Default,
    Basic(u8),
    Indexed(u8),
    True(Rgb),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Brush {
    ink: Paint,
    ground: Paint,
    is_bold: bool,
    is_reversed: bool,
}

impl Brush {
    const RESET: Brush =
        Brush { ink: Paint::Default, ground: Paint::Default, is_bold: false, is_reversed: false };

    pub fn of(cell: &Cell, depth: Depth) -> Brush {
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
    pub fn on_console(self, symbol: &str) -> (Brush, &str) {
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

    /// A blank takes whatever ink and weight the terminal has.
    pub fn for_blank(self, current: Option<Brush>) -> Brush {
        current.map_or(self, |it| Brush { ink: it.ink, is_bold: it.is_bold, ..self })
    }

    /// Sends only those of its parts that differ from the terminal's.
    pub fn send(self, current: Option<Brush>, bytes: &mut Vec<u8>) {
        if current == Some(self) {
            return;
        }
        bytes.extend_from_slice(if current.is_some() { b"\x1b[" } else { b"\x1b[0;" });
        let old = current.unwrap_or(Brush::RESET);
        if old.is_bold != self.is_bold {
            push_number(if self.is_bold { 1 } else { 22 }, b';', bytes);
        }
        if old.is_reversed != self.is_reversed {
            push_number(if self.is_reversed { 7 } else { 27 }, b';', bytes);
        }
        if old.ink != self.ink {
            self.ink.send(30, bytes);
        }
        if old.ground != self.ground {
            self.ground.send(40, bytes);
        }
        bytes.pop();
        bytes.push(b'm');
    }
}

impl Paint {
    fn send(self, base: u8, bytes: &mut Vec<u8>) {
        let numbers: &[u8] = match self {
            Paint::Default => &[base + 9],
            Paint::Basic(dark @ 0..8) => &[base + dark],
            Paint::Basic(bright) => &[base + 52 + bright],
            Paint::Indexed(index) => &[base + 8, 5, index],
            Paint::True(Rgb(red, green, blue)) => &[base + 8, 2, red, green, blue],
        };
        for &number in numbers {
            push_number(number.into(), b';', bytes);
        }
    }
}
