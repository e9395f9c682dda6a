//! Stand-ins for our glyphs in a terminal that shows only ASCII.

use unicode_normalization::UnicodeNormalization;

const STAND_INS: &[(&str, char)] = &[
    ("─━┄╌–—−", '-'),
    ("═≡", '='),
    ("│┃║┆╎▏▕", '|'),
    ("►▶▸→›»", '>'),
    ("◄◀◂←‹«", '<'),
    ("▲△↑", '^'),
    ("▼▽↓", 'v'),
    ("╱↗↙", '/'),
    ("╲↖↘", '\\'),
    ("·∙…░▁", '.'),
    ("▒", ':'),
    ("▓", '%'),
    ("○◦◌◇□♡", 'o'),
    ("●◉", '@'),
    ("×✗╳", 'x'),
    ("✓√", '+'),
    ("‘’", '\''),
    ("“”„▀", '"'),
    ("▄", 'o'),
];

/// Letters of other scripts are a player's or an author's text, and have no stand-in.
pub fn in_ascii(glyph: &str) -> Option<char> {
    let base = glyph.nfd().next()?;
    match STAND_INS.iter().find(|(glyphs, _)| glyphs.contains(base)) {
        Some(&(_, stand_in)) => Some(stand_in),
        None if base.is_ascii() => Some(base),
        None if base.is_alphanumeric() => None,
        None => Some(match base {
            '\u{2500}'..='\u{257f}' => '+',
            '\u{2580}'..='\u{25a0}' => '#',
            _ => '*',
        }),
    }
}
