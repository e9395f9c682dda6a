//! Reads one key, click or report from the start of a terminal's bytes.
//!
//! crossterm's and termina's parsers both drop the kitty protocol's base-layout key, which is the
//! only way to know Ctrl-C on a Greek or a Hebrew keyboard.

use super::event::{Input, Key, KeyCode, Mouse, MouseAct};
use super::layouts;

pub const ESC: u8 = 0x1b;
/// Nothing that we ask a terminal for is longer.
const LONGEST: usize = 64;

#[derive(Debug, PartialEq)]
pub enum Token {
    Input(Input),
    PasteStart,
    /// Malformed, or of no use here.
    Nothing,
}

/// The first token and its length in bytes; `None` if more bytes are needed to tell.
pub fn read(bytes: &[u8]) -> Option<(Token, usize)> {
    match *bytes {
        [] | [ESC] | [ESC, b'O'] | [ESC, b'[', b'['] => None,
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', letter @ b'A'..=b'E', ..] => Some((key(KeyCode::F(letter - b'@')), 4)),
        // A click as it is told without the SGR encoding, by GNU screen among others.
        [ESC, b'[', b'M', ref report @ ..] => {
            let [button, x, y] = report.first_chunk()?.map(|it| u32::from(it.saturating_sub(32)));
            Some((mouse(button, x, y), 6))
        }
        [ESC, b'[', arrow @ b'A'..=b'D', ..] => Some((key(lettered(arrow)?), 3)),
        [ESC, b'[', ref rest @ ..] => {
            let Some(end) = rest.iter().position(|byte| !(0x20..0x40).contains(byte)) else {
                return (rest.len() > LONGEST).then_some((Token::Nothing, bytes.len()));
            };
            // A control character cuts a sequence short, and still counts.
            if !(0x40..0x7f).contains(&rest[end]) {
                return Some((Token::Nothing, 2 + end));
            }
            let parameters = str::from_utf8(&rest[..end]).unwrap_or_default();
            Some((control_sequence(parameters, rest[end]).unwrap_or(Token::Nothing), 3 + end))
        }
        [ESC, b'O', letter @ 0x40..0x7f, ..] => {
            Some((keypad(letter).or(lettered(letter)).map_or(Token::Nothing, key), 3))
        }
        // Alt sends Esc and then a character. Before anything else, Esc was a key of its own.
        [ESC, 0x00..0x20, ..] => Some((key(KeyCode::Esc), 1)),
        [ESC, ref rest @ ..] => {
            let (pressed, length) = character(rest)?;
            let token = pressed.map_or(Token::Nothing, |key| meaning(Key { alt: true, ..key }));
            Some((token, 1 + length))
        }
        [b'\r', b'\n', ..] => Some((key(KeyCode::Enter), 2)),
        _ => character(bytes).map(|(key, length)| (key.map_or(Token::Nothing, meaning), length)),
    }
}

fn key(code: KeyCode) -> Token {
    Token::Input(Input::Key(code.into()))
}

/// The keys that every terminal program obeys, whatever is on its screen.
fn meaning(key: Key) -> Token {
    let letter = match key.code {
        KeyCode::Char(letter) if key.control && !key.alt && !key.released => letter,
        _ => return Token::Input(Input::Key(key)),
    };
    Token::Input(match layouts::latin(letter, key.base).to_ascii_lowercase() {
        'c' | '\\' => Input::Quit,
        'z' => Input::Suspend,
        'l' => Input::Redraw,
        'h' => Input::Key(KeyCode::Backspace.into()),
        _ => Input::Key(key),
    })
}

fn character(bytes: &[u8]) -> Option<(Option<Key>, usize)> {
    let first = *bytes.first()?;
    if let Some(code) = named(first.into()) {
        return Some((Some(code.into()), 1));
    }
    if first < 0x20 {
        let letter = char::from(first + 0x40).to_ascii_lowercase();
        return Some((Some(Key { control: true, ..KeyCode::Char(letter).into() }), 1));
    }
    let start = &bytes[..bytes.len().min(4)];
    match start.utf8_chunks().next()?.valid().chars().next() {
        Some(letter) => Some((Some(KeyCode::Char(letter).into()), letter.len_utf8())),
        None => Some((None, str::from_utf8(start).err()?.error_len()?)),
    }
}

/// The keys that send a control character, and the kitty protocol's number pad.
fn named(code: u32) -> Option<KeyCode> {
    use KeyCode::*;
    const PAD_FROM_LEFT: [KeyCode; 10] =
        [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete];
    Some(match code {
        8 | 127 => Backspace,
        9 => Tab,
        10 | 13 | 57414 => Enter,
        27 => Esc,
        57399..=57416 => Char(b"0123456789./*-+ =,"[code as usize - 57399].into()),
        57417..=57426 => PAD_FROM_LEFT[code as usize - 57417],
        _ => return None,
    })
}

/// The number pad in application mode.
fn keypad(letter: u8) -> Option<KeyCode> {
    match letter {
        b'M' => Some(KeyCode::Enter),
        b'X' | b'j'..=b'y' => {
            Some(KeyCode::Char(if letter == b'X' { b'=' } else { letter - 64 }.into()))
        }
        _ => None,
    }
}

/// The keys whose sequence ends in a letter.
fn lettered(letter: u8) -> Option<KeyCode> {
    use KeyCode::*;
    Some(match letter {
        b'A' => Up,
        b'B' => Down,
        b'C' => Right,
        b'D' => Left,
        b'F' => End,
        b'H' => Home,
        b'P'..=b'S' => F(letter - b'O'),
        b'Z' => BackTab,
        _ => return None,
    })
}

/// The keys whose sequence is a number and a tilde.
fn numbered(number: u32) -> Option<KeyCode> {
    use KeyCode::*;
    Some(match u8::try_from(number).ok()? {
        1 | 7 => Home,
        2 => Insert,
        3 => Delete,
        4 | 8 => End,
        5 => PageUp,
        6 => PageDown,
        number @ 11..=15 => F(number - 10),
        number @ 17..=21 => F(number - 11),
        number @ 23..=24 => F(number - 12),
        _ => return None,
    })
}

fn control_sequence(parameters: &str, last: u8) -> Option<Token> {
    const SHIFT: u32 = 1;
    const ALT: u32 = 2;
    const CONTROL: u32 = 4;
    /// Super, Hyper and Meta are the desktop's.
    const DESKTOP: u32 = 8 | 16 | 32;
    let number = |nth: usize, part: usize| -> Option<u32> {
        parameters.trim_start_matches('<').split(';').nth(nth)?.split(':').nth(part)?.parse().ok()
    };
    let letter = |part| number(0, part).and_then(char::from_u32);
    let modifiers = number(1, 0).unwrap_or(1).saturating_sub(1);
    let code = match (parameters, last) {
        ("200", b'~') => return Some(Token::PasteStart),
        ("", b'O') => return Some(Token::Input(Input::FocusLost)),
        (_, b'M') => return Some(mouse(number(0, 0)?, number(1, 0)?, number(2, 0)?)),
        (_, b'~') => numbered(number(0, 0)?)?,
        (_, b'u') => match named(number(0, 0)?) {
            Some(KeyCode::Tab) if modifiers & SHIFT != 0 => KeyCode::BackTab,
            Some(code) => code,
            // The rest of the private use area is Shift, Caps Lock, the media keys and the like.
            None if (0xe000..=0xf8ff).contains(&number(0, 0)?) => return None,
            None => KeyCode::Char(letter(1).filter(|_| modifiers & SHIFT != 0).or(letter(0))?),
        },
        _ => lettered(last)?,
    };
    let (control, alt) = (modifiers & CONTROL != 0, modifiers & ALT != 0);
    let key = Key { code, base: letter(2), control, alt, released: number(1, 1) == Some(3) };
    (key.released || modifiers & DESKTOP == 0).then(|| meaning(key))
}

fn mouse(button: u32, x: u32, y: u32) -> Token {
    const SHIFT_ALT_CONTROL: u32 = 4 | 8 | 16;
    let act = match button & !SHIFT_ALT_CONTROL {
        0 => MouseAct::Click,
        1 | 2 => MouseAct::OtherClick,
        32..=35 => MouseAct::Move,
        64 => MouseAct::Scroll(-1),
        65 => MouseAct::Scroll(1),
        _ => return Token::Nothing,
    };
    let from_zero = |at: u32| u16::try_from(at.saturating_sub(1)).unwrap_or(u16::MAX);
    Token::Input(Input::Mouse(Mouse { act, column: from_zero(x), row: from_zero(y) }))
}
