//! The list of recordings.

use vindication_core::games::GameKind;

use super::Nav;
use super::picker::Picker;

use crate::host::{RecordingEntry, Request};
use crate::ui::Row;

fn row(RecordingEntry { name, made, bytes }: RecordingEntry) -> Row<String> {
    let caption = made.map(|(time, label)| {
        let subject = label.parse().map_or(&*label, |game: GameKind| &game.entry().title);
        format!("{}  {subject}", time.strftime("%e %b %Y, %H:%M"))
    });
    Row::new(name.clone(), caption.unwrap_or(name)).value(format!("{} kB", bytes.div_ceil(1000)))
}

pub fn watch(name: String) -> Nav {
    Nav::ask(
        |reply| Request::Recording(name, reply),
        |recording, _| Ok(super::watch_recording(recording)),
    )
}

pub fn list() -> Nav {
    Nav::ask(Request::Recordings, |entries, _| {
        let question = match entries.is_empty() {
            true => "Nothing is recorded yet. All that you play will be.",
            false => "All that you play is recorded. Newest first:",
        };
        let rows = entries.into_iter().map(row).collect();
        Ok(Nav::open(Picker::new("Replays", question, rows, |name, _| watch(name))))
    })
}
