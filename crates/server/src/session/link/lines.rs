//! Cuts the plain mode's input into lines. A client with a terminal has made it raw, so its echo
//! and erasing are done here.

use std::collections::VecDeque;

use vindication_app::columns_of;

const LONGEST: usize = 2000;
const CTRL_C: u8 = 3;
/// It tells the app that the input has ended.
const CTRL_D: u8 = 4;
const CTRL_U: u8 = 21;
const ESC: u8 = 27;

#[derive(Default)]
pub struct Lines {
    whole: VecDeque<Vec<u8>>,
    partial: Vec<u8>,
    /// How many bytes have come of an escape sequence, such as an arrow key's.
    escaped: Option<usize>,
    previous: u8,
}

impl Lines {
    /// Returns the echo.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut echo = Vec::new();
        for &byte in bytes {
            match (std::mem::replace(&mut self.previous, byte), byte, self.escaped.take()) {
                (_, b'[' | b'O', Some(0)) | (_, 0x20..0x40, Some(1)) => self.escaped = Some(1),
                (_, 0x40..0x7f, Some(1)) | (b'\r', b'\n', _) => {}
                (_, ESC, _) => self.escaped = Some(0),
                (_, b'\r' | b'\n', _) => {
                    self.partial.push(b'\n');
                    self.whole.push_back(std::mem::take(&mut self.partial));
                    echo.extend(b"\r\n");
                }
                (_, CTRL_C | CTRL_D, _) => {
                    self.partial.clear();
                    self.end();
                }
                (_, 8 | 127, _) => {
                    let last = self.partial.iter().rposition(|byte| !(0x80..0xc0).contains(byte));
                    echo.extend(self.erase_from(last.unwrap_or(0)));
                }
                (_, CTRL_U, _) => echo.extend(self.erase_from(0)),
                (_, b' '.., _) if self.partial.len() < LONGEST => {
                    self.partial.push(byte);
                    echo.push(byte);
                }
                _ => {}
            }
        }
        echo
    }

    fn erase_from(&mut self, at: usize) -> Vec<u8> {
        b"\x08 \x08"
            .repeat(columns_of(&String::from_utf8_lossy(&self.partial.split_off(at))).into())
    }

    pub fn end(&mut self) {
        self.partial.push(CTRL_D);
        self.whole.push_back(std::mem::take(&mut self.partial));
    }

    /// One at a time, since what follows a newcomer's name is for the next app.
    pub fn take(&mut self) -> Option<Vec<u8>> {
        self.whole.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_what_is_left_after_erasing_and_arrows_leave_no_trace() {
        let mut lines = Lines::default();
        let echo = lines.feed("no\x15ma\x1b[1;5Dř\x7fp\r\nlook".as_bytes());
        assert_eq!(echo, "no\x08 \x08\x08 \x08mař\x08 \x08p\r\nlook".as_bytes());
        lines.end();
        assert_eq!(
            Vec::from_iter(std::iter::from_fn(|| lines.take())),
            [&b"map\n"[..], b"look\x04"]
        );
    }
}
