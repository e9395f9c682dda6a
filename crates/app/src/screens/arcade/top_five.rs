//! Score tables as lines of text.

use unicode_segmentation::UnicodeSegmentation;
use vindication_core::games::{GameKind, Ranking};
use vindication_core::save::{Score, Scores};

use crate::ui::{Ink, text};

const NAME_COLUMNS: u16 = 10;

pub fn figure(game: GameKind, score: u32) -> String {
    match game.ranking() {
        Ranking::Seconds => text::clock(score.into()),
        _ => score.to_string(),
    }
}

/// Five lines of 36 columns. The row at `new` is marked.
pub fn lines(game: GameKind, table: &[Score], new: Option<usize>) -> Vec<(String, Ink)> {
    let line = |row: usize| {
        let Some(held) = table.get(row) else { return (format!(" {} N/A", row + 1), Ink::Dim) };
        let mut name = String::new();
        for letter in text::printable(&held.name).graphemes(true) {
            if text::width(&name) + text::width(letter) > NAME_COLUMNS {
                break;
            }
            name += letter;
        }
        name += &" ".repeat((NAME_COLUMNS - text::width(&name)).into());
        let (mark, ink) = if new == Some(row) { ("►", Ink::Accent) } else { (" ", Ink::Text) };
        let time = held
            .millis
            .map(|it| format!("{}.{}", text::clock((it / 1000).into()), it % 1000 / 100));
        let (score, date) = (figure(game, held.score), held.date.strftime("%y-%m-%d"));
        (format!("{mark}{} {name}{score:>6} {:>7} {date}", row + 1, time.unwrap_or_default()), ink)
    };
    (0..Scores::ROWS).map(line).collect()
}
