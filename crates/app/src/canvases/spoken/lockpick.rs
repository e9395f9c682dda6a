use vindication_core::games::lockpick::{Clue, Lockpick, Move, View};

use super::{Spoken, counted};
use crate::ui::Painter;

impl Spoken for Lockpick {
    const MOVES: &str = "Type a code. Look repeats your tries.";

    fn tell(view: &View, painter: &mut Painter) {
        painter.state(&format!("The code has {} digits.", view.digits));
        let said = |&(digit, clue): &(u8, Clue)| match clue {
            Clue::Placed => format!("{digit} in place"),
            Clue::Elsewhere => format!("{digit} elsewhere"),
            Clue::Absent => format!("{digit} absent"),
        };
        for (nth, tried) in (1..).zip(&view.history) {
            painter.state(&format!(
                "Try {nth}: {}.",
                tried.iter().map(said).collect::<Vec<_>>().join(", ")
            ));
        }
        painter.state(&match view.code {
            Some(code) => {
                format!("It was {}.", code.iter().map(u8::to_string).collect::<Vec<_>>().join(" "))
            }
            None => format!("{} left.", counted(view.attempts_left, "try", "tries")),
        });
    }

    fn read(_: &View, words: &[&str]) -> Option<Move> {
        Some(words.concat())
            .filter(|code| code.bytes().all(|it| it.is_ascii_digit()))
            .map(Move::Guess)
    }
}
