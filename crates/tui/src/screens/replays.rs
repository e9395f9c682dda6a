//! The shelf of recordings.

use std::path::PathBuf;

use vindication_core::games::GameKind;

use super::Nav;
use super::picker::Picker;
use super::viewer::Viewer;
use crate::context::Context;
use crate::ui::Row;

/// When a recording was made and of what, read from the name that the game gave it.
fn caption(name: &str) -> Option<String> {
    let (stamp, rest) = name.strip_prefix("play-")?.split_at_checked("2026-01-31-235959".len())?;
    let made = jiff::civil::DateTime::strptime("%Y-%m-%d-%H%M%S", stamp).ok()?;
    // The last two words only keep the names of files apart.
    let subject = rest.strip_prefix('-')?.rsplitn(3, '-').nth(2)?;
    let subject = subject.parse().map_or(subject, |game: GameKind| &game.entry().title);
    Some(format!("{}  {subject}", made.strftime("%e %b %Y, %H:%M")))
}

pub fn shelf(context: &Context) -> Picker<PathBuf> {
    let row = |path: PathBuf| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let size = path.metadata().map_or(0, |file| file.len()).div_ceil(1000);
        Row::new(path, caption(&name).unwrap_or(name)).value(format!("{size} kB"))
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

#[cfg(test)]
mod tests {
    use super::caption;

    #[test]
    fn only_the_games_own_names_become_captions() {
        let ours = caption("play-2026-12-26-104624-forest-wars-8169-1");
        assert_eq!(ours.as_deref(), Some("26 Dec 2026, 10:46  Forest Wars"));
        for name in ["bug", "play-with-a-friend-of-mine-1-2", "play-2026-12-26-104624"] {
            assert_eq!(caption(name), None);
        }
    }
}
