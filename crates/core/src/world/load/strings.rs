//! Judges each string by what its schema says it is for, and collects the ids.

use unicode_width::UnicodeWidthStr;

use super::notes::{Mention, Notes};
use crate::is_unprintable;
use crate::world::schema::LONGEST_ID;
use crate::world::{File, Finding};

/// The `x-` notes of a string's schema.
#[derive(Clone, Copy, Default)]
pub(super) struct Purpose<'s> {
    pub defines: Option<&'s str>,
    pub names: Option<&'s str>,
    pub media: Option<&'s str>,
    /// The room that it has, if it is text for the player.
    pub columns: Option<u64>,
    pub is_line: bool,
}

/// `owners` are the ids of the objects that hold the string, outermost first.
pub(super) fn read(
    text: &str,
    purpose: Purpose,
    site: (File, &str),
    owners: &[String],
    notes: &mut Notes,
) {
    let (file, pointer) = site;
    if let Some(letter) = text.chars().find(|&letter| is_unprintable(letter)) {
        let what = match letter {
            '\n' | '\r' => "a line break; start a new line in the list instead",
            _ if letter.is_control() => "a control character",
            _ => "a direction override or separator",
        };
        let message = format!("this text holds U+{:04X}, {what}", letter as u32);
        notes.report(Finding::error("bad-text", file, pointer, message));
    }
    if let Some(room) = purpose.columns {
        notes.words += text.split_whitespace().count();
        if text.len() as u64 > room && text.width() as u64 > room {
            let message = format!("this takes {} columns, and {room} fit at 80x24", text.width());
            notes.report(Finding::warning("too-long", file, pointer, message));
        } else if text.trim().is_empty() {
            let message = "this text is empty, so the player is shown nothing".into();
            notes.report(Finding::warning("empty-text", file, pointer, message));
        }
    }
    if let Some(kind) = purpose.defines {
        if let Some(message) = fault_in_id(text, kind) {
            notes.report(Finding::error("bad-id", file, pointer, message));
        }
        let is_inner = ["option", "part"].contains(&kind);
        let name = if is_inner { owners.join(".") } else { text.to_owned() };
        notes.definitions.push(Mention::new(kind, name, site));
    }
    if let Some(kind) = purpose.names {
        notes.references.push(Mention::new(kind, text.to_owned(), site));
    }
    if purpose.is_line {
        notes.lines.push(Mention::new("line", text.to_owned(), site));
    }
    if let Some(kind) = purpose.media {
        notes.media.push(Mention::new(kind, text.to_owned(), site));
    }
}

fn fault_in_id(id: &str, kind: &str) -> Option<String> {
    match kind {
        _ if id.is_empty() => {
            Some("this needs an id; the editor makes one from its name or title".into())
        }
        _ if id.chars().count() > LONGEST_ID => {
            Some(format!("an id has 1 to {LONGEST_ID} characters"))
        }
        "dialogue" | "option" if id.contains('.') => {
            Some("this id cannot hold a dot, which `chose` puts after it".into())
        }
        "puzzle" if id.contains('.') => Some("the id of a puzzle cannot hold a dot".into()),
        "word" if id.contains(['[', ']', '|']) || id.starts_with('#') || id != id.trim() => {
            Some("a word cannot hold [, ] or |, begin with #, or have a space at either end".into())
        }
        _ => None,
    }
}
