//! The shelf of recordings.

use std::path::PathBuf;

use super::Nav;
use super::picker::Picker;
use super::viewer::Viewer;
use crate::context::Context;
use crate::ui::Row;

pub fn shelf(context: &Context) -> Picker<PathBuf> {
    let row = |path: PathBuf| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let size = path.metadata().map_or(0, |file| file.len()).div_ceil(1000);
        Row::new(path, name.trim_start_matches("play-")).value(format!("{size} kB"))
    };
    let rows: Vec<_> = context.home().replays().into_iter().map(row).collect();
    let question = match rows.is_empty() {
        true => "Nothing is recorded yet. Every sitting and arcade round will be.",
        false => "Every sitting and arcade round is recorded. Newest first:",
    };
    Picker::new("Replays", question, rows, |path, context| {
        Viewer::open(&path, None, context).map(Nav::open)
    })
}
