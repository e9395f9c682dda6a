//! Reads a file that a person may have saved from any editor.

use std::io::{ErrorKind, Read};
use std::path::Path;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TextError {
    #[error("there is no such file")]
    Missing,
    #[error("it is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
    #[error("line {line} is not UTF-8 text; save the file with the UTF-8 encoding")]
    Encoding { line: usize },
    #[error("{0}")]
    Unreadable(String),
}

pub(crate) fn read(path: &Path, limit: u64) -> Result<String, TextError> {
    decode(&bytes_of(path, limit)?, limit)
}

pub(crate) fn decode(bytes: &[u8], limit: u64) -> Result<String, TextError> {
    match decode_lossy(bytes, limit)? {
        (text, None) => Ok(text),
        (_, Some(line)) => Err(TextError::Encoding { line }),
    }
}

/// The text, and the first line with bytes that are not text.
pub(crate) fn read_lossy(path: &Path, limit: u64) -> Result<(String, Option<usize>), TextError> {
    decode_lossy(&bytes_of(path, limit)?, limit)
}

/// Reads no further than is needed to tell that the file is too large.
fn bytes_of(path: &Path, limit: u64) -> Result<Vec<u8>, TextError> {
    let mut bytes = Vec::new();
    let opened = std::fs::File::open(path);
    opened.and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(|error| {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => TextError::Missing,
            _ => TextError::Unreadable(error.to_string()),
        }
    })?;
    Ok(bytes)
}

fn decode_lossy(bytes: &[u8], limit: u64) -> Result<(String, Option<usize>), TextError> {
    if bytes.len() as u64 > limit {
        return Err(TextError::TooLarge(limit));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let bad_line = malformed.then(|| text.lines().take_while(|line| !line.contains('\u{fffd}')));
    let bad_line = bad_line.map(|good_lines| good_lines.count() + 1);
    Ok((text.into_owned(), bad_line))
}

/// Whether a character could move a terminal's cursor or reorder the text around it.
pub fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Anyone's text as part of a file name: letters, digits and hyphens only.
pub(crate) fn file_stem(text: &str) -> String {
    text.chars().map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect()
}
