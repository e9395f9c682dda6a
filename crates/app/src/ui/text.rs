//! Measuring and wrapping text in terminal columns.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;
use vindication_core::is_unprintable;

/// Anyone's text without the characters that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.replace(['\n', '\t'], " ").replace(is_unprintable, "").into()
}

/// Its length, if each character is printable and one column wide: Latin letters, lines and shapes.
/// Most text is, and can skip the work of finding graphemes.
pub fn plain_length(text: &str) -> Option<usize> {
    let is_plain = |it| matches!(it, ' '..='~' | '®'..='ɏ' | '←'..='↓' | '─'..='◯' | '…');
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return Some(text.len());
    }
    text.chars().try_fold(0, |length, letter| is_plain(letter).then_some(length + 1))
}

pub fn width(text: &str) -> u16 {
    plain_length(text).unwrap_or_else(|| text.width()).try_into().unwrap_or(u16::MAX)
}

pub fn wrap(text: &str, columns: u16) -> Vec<Cow<'_, str>> {
    let columns = usize::from(columns.max(1));
    if let Some(lines) = plain_length(text).and_then(|_| wrap_plain(text, columns)) {
        return lines;
    }
    let separator = textwrap::WordSeparator::Custom(words);
    textwrap::wrap(text, textwrap::Options::new(columns).word_separator(separator))
}

/// As textwrap would, without measuring each word. `None` if a word is longer than a line.
fn wrap_plain(text: &str, columns: usize) -> Option<Vec<Cow<'_, str>>> {
    let (mut lines, mut rest) = (Vec::new(), text.trim_ascii_end());
    while let Some((limit, _)) = rest.char_indices().nth(columns) {
        let is_hyphenated = |at: usize| {
            rest[..at].strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphanumeric))
                && rest[at..].starts_with(char::is_alphanumeric)
        };
        let may_break = |&at: &usize| {
            rest.as_bytes()[at] == b' ' || rest.as_bytes()[at - 1] == b'-' && is_hyphenated(at)
        };
        let (line, later) = rest.split_at((1..=limit).rfind(may_break)?);
        lines.push(line.trim_ascii_end().into());
        rest = later.trim_ascii_start();
    }
    lines.push(rest.into());
    Some(lines)
}

/// The pieces that a line may be broken between. Hyphens are left to the wrapper's own rule.
fn words(line: &str) -> Box<dyn Iterator<Item = textwrap::core::Word<'_>> + '_> {
    let ends = unicode_linebreak::linebreaks(line).map(|(end, _)| end);
    let ends = ends.filter(|&end| end == line.len() || !line[..end].ends_with('-'));
    let mut start = 0;
    Box::new(
        ends.map(move |end| {
            textwrap::core::Word::from(&line[std::mem::replace(&mut start, end)..end])
        }),
    )
}

/// `text` in pieces of at most `rows` rows, each exactly as it was written.
pub fn pages(text: &str, columns: u16, rows: usize) -> Vec<&str> {
    let (mut pages, mut rest) = (Vec::new(), text);
    for lines in wrap(text, columns).chunks(rows) {
        let past = |end: usize, line: &Cow<str>| {
            end + rest[end..].find(&**line).map_or(0, |at| at + line.len())
        };
        let (page, later) = rest.split_at(lines.iter().fold(0, past));
        pages.push(page.trim());
        rest = later;
    }
    pages
}

/// Sentences in a row, with a space between them unless their script uses none.
pub fn join<'a>(sentences: impl IntoIterator<Item = &'a str>) -> String {
    sentences.into_iter().fold(String::new(), |joined, next| {
        let is_unspaced =
            joined.is_empty() || joined.ends_with(['。', '！', '？', '」', '』', '、']);
        joined + if is_unspaced { "" } else { " " } + next
    })
}

pub fn on_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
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

/// "Věra's Mill" as "veras-mill", for comparing names.
pub fn folded(name: &str) -> String {
    // Accents go from Latin letters only: in other scripts such marks are part of the spelling.
    let bare = |letter: char| letter.nfd().next().filter(char::is_ascii).unwrap_or(letter);
    let letters: String = name.nfc().filter(|it| !"'’".contains(*it)).map(bare).collect();
    let words = letters.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// Its words, without capitals, accents or punctuation.
pub fn bare_words(text: &str) -> Vec<String> {
    folded(text).split_terminator('-').map(str::to_owned).collect()
}

/// A folded name, short enough for an id.
pub fn id_from(name: &str) -> String {
    folded(name).chars().take(40).collect::<String>().trim_end_matches('-').to_owned()
}

/// Seconds as "3:07".
pub fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_text_wraps_as_the_library_wraps_it() {
        const LETTERS: [char; 12] = ['a', 'b', 'ř', '7', 'e', 'f', '.', '-', '-', ' ', ' ', '─'];
        let mut wrapped = 0;
        for seed in 0..3000 {
            let roll = |nth: u32| crate::ui::scatter(seed * 64 + nth) as usize;
            let text: String = (2..seed % 60).map(|nth| LETTERS[roll(nth) % 12]).collect();
            let (text, columns) = (text.trim_start(), 1 + roll(0) % 20);
            let options = textwrap::Options::new(columns);
            let options = options.word_separator(textwrap::WordSeparator::AsciiSpace);
            if let Some(lines) = wrap_plain(text, columns) {
                assert_eq!(lines, textwrap::wrap(text, options), "{text:?} in {columns}");
                wrapped += usize::from(lines.len() > 1);
            }
        }
        assert!(wrapped > 500, "{wrapped}");
    }

    #[test]
    fn japanese_gains_no_spaces_and_breaks_only_where_it_may() {
        let speech = "彼は「鍵は真鍮だ」と言った。".repeat(9);
        for columns in 8..30 {
            assert_eq!(pages(&speech, columns, 3).concat(), speech);
            for line in wrap(&speech, columns) {
                assert!(!line.ends_with('「') && !line.starts_with(['」', '。']), "{line}");
            }
        }
        assert_eq!(join(["鍵だ。", "真鍮だ。", "A key.", "Brass."]), "鍵だ。真鍮だ。A key. Brass.");
        assert_eq!(pages("one two three four five", 9, 2), ["one two three", "four five"]);
    }
}
