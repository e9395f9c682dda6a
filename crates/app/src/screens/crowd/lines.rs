//! Draws what has been said.

use std::sync::Arc;

use crate::host::town::{Channel, Line};
use crate::town_view::TownView;
use crate::ui::{Cut, Ink, Painter, Rect, text};

/// One row of a wrapped line. Only the first has the speaker; the others are indented, so that
/// nobody's words can pass for another's line.
pub struct Wrapped {
    speaker: (String, Ink),
    words: (String, Ink),
}

fn wrap(line: &Line, town: &TownView, columns: u16) -> Vec<Wrapped> {
    let (speaker, words) = town.words_of(line);
    let of_speaker = match line.channel {
        Channel::Place => Ink::Accent,
        Channel::Town | Channel::Notice => Ink::Cool,
        Channel::Party | Channel::Whisper(_) => Ink::Good,
    };
    let of_words = match line.channel {
        Channel::Notice => Ink::Cool,
        _ if line.is_gesture => Ink::Dim,
        _ => Ink::Text,
    };
    let whole = format!("{speaker}{words}");
    let rows = text::wrap(&whole, columns.saturating_sub(2)).into_iter().enumerate();
    let row = |(nth, row): (usize, std::borrow::Cow<str>)| {
        let (head, rest) = match row.strip_prefix(speaker.trim_end()) {
            Some(rest) if nth == 0 => (speaker.trim_end(), rest),
            _ => (if nth == 0 { "" } else { "  " }, &*row),
        };
        Wrapped { speaker: (head.into(), of_speaker), words: (rest.into(), of_words) }
    };
    rows.map(row).collect()
}

/// The last rows that these lines fill, at most `most` of them.
pub fn last_rows<'a>(
    lines: impl DoubleEndedIterator<Item = &'a Arc<Line>>,
    town: &TownView,
    (columns, most): (u16, usize),
) -> Vec<Wrapped> {
    let newest_first = lines.rev().flat_map(|line| wrap(line, town, columns).into_iter().rev());
    let mut rows: Vec<_> = newest_first.take(most).collect();
    rows.reverse();
    rows
}

/// Each row has its own dark ground, so that it can lie over a picture.
pub fn draw(rows: &[Wrapped], painter: &mut Painter, area: Rect) {
    for (y, Wrapped { speaker, words }) in (0..area.height).zip(rows) {
        let width = text::width(&speaker.0) + text::width(&words.0) + 2;
        let row = area.part(0, y, width, 1);
        painter.fill(row, Ink::Back);
        let rest = painter.text(row.cut_left(1).1, &speaker.0, speaker.1.bold());
        painter.text(rest, &words.0, words.1);
    }
}

/// The latest of these lines, each of which is told once.
pub fn tell<'a>(
    lines: impl DoubleEndedIterator<Item = &'a Arc<Line>>,
    town: &TownView,
    painter: &mut Painter,
) {
    const MOST_TOLD: usize = 12;
    for line in lines.rev().take(MOST_TOLD).collect::<Vec<_>>().into_iter().rev() {
        let (speaker, words) = town.words_of(line);
        painter.keyed(format!("{:p} {words}", *line), &(speaker + &words));
    }
}
