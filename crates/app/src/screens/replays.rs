//! The list of recordings.

use vindication_core::Play;
use vindication_core::games::GameKind;
use vindication_core::save::ArcadeLog;

use super::Nav;
use super::picker::Picker;

use crate::host::{RecordingEntry, Request};
use crate::ui::Row;

fn row(RecordingEntry { name, made, bytes }: RecordingEntry, log: &ArcadeLog) -> Row<String> {
    let caption = made.map(|(time, label)| {
        let subject = label.parse().map_or(&*label, |game: GameKind| &game.entry().title);
        format!("{}  {subject}", time.strftime("%e %b %Y, %H:%M"))
    });
    let result = log.result(&name).map(|words| format!("{words}  ")).unwrap_or_default();
    let value = format!("{result}{:>4} kB", bytes.div_ceil(1000));
    Row::new(name.clone(), caption.unwrap_or(name)).value(value)
}

pub fn watch(name: String) -> Nav {
    Nav::ask(
        |reply| Request::Recording(name, reply),
        |recording, _| Ok(super::watch_recording(recording)),
    )
}

/// Reviews a recorded game of Forest Wars between two `players`.
pub fn review(name: String, players: [String; 2]) -> Nav {
    Nav::ask(
        |reply| Request::Recording(name, reply),
        |recording, context| match recording.run(|_, _| {}) {
            Ok(Play::Arcade(arcade)) if arcade.game == GameKind::ForestWars => {
                Ok(Nav::Review(arcade, Some(players)))
            }
            _ => {
                context.refuse("That recording is no whole game of Forest Wars.");
                Ok(Nav::Stay)
            }
        },
    )
}

pub fn list() -> Nav {
    Nav::ask(Request::Arcade, |log, _| Ok(list_with(log)))
}

fn list_with(log: ArcadeLog) -> Nav {
    Nav::ask(Request::Recordings, move |entries, _| {
        let question = match entries.is_empty() {
            true => "Nothing is recorded yet. All that you play will be.",
            false => "All that you play is recorded. Newest first:",
        };
        let rows = entries.into_iter().map(|entry| row(entry, &log)).collect();
        Ok(Nav::open(Picker::new("Replays", question, rows, |name, _| watch(name))))
    })
}
