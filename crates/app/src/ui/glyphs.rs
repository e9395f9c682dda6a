//! The glyphs that lines are drawn with, and stand-ins for ours in a terminal that shows only ASCII.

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
    ("★", '*'),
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

/// The piece of a line that leaves its cell upwards, downwards, leftwards and rightwards as given.
pub fn joint(ways: [bool; 4]) -> &'static str {
    const JOINTS: [&str; 16] =
        [" ", "─", "─", "─", "│", "╭", "╮", "┬", "│", "╰", "╯", "┴", "│", "├", "┤", "┼"];
    JOINTS[ways.into_iter().fold(0, |index, way| 2 * index + usize::from(way))]
}
