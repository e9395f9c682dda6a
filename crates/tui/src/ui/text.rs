//! Measuring and wrapping text in terminal columns.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;
use vindication_core::is_unprintable;

/// Anyone's text without the characters that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.replace(['\n', '\t'], " ").replace(is_unprintable, "").into()
}

/// Whether each character is printable and one column wide: Latin letters, lines and shapes.
/// Most text is, and can skip the work of finding graphemes.
pub fn is_plain(text: &str) -> bool {
    let plain = |letter| matches!(letter, ' '..='~' | '®'..='ɏ' | '←'..='↓' | '─'..='◯' | '…');
    text.chars().all(plain)
}

pub fn width(text: &str) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

pub fn wrap(text: &str, columns: u16) -> Vec<Cow<'_, str>> {
    textwrap::wrap(text, usize::from(columns.max(1)))
}

/// The rows that `text` fills when wrapped.
pub fn height(text: &str, columns: u16) -> u16 {
    if text.is_empty() { 0 } else { wrap(text, columns).len().min(1000) as u16 }
}

/// "forest-wars" as "Forest wars".
pub fn sentence(id: &str) -> String {
    let mut letters = id.chars().map(|letter| if letter == '-' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Seconds as "3:07".
pub fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
