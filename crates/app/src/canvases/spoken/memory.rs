use vindication_core::games::memory::{Card, Memory, Move, View};

use super::{Spoken, counted, position};
use crate::canvases::memory::NAMES;
use crate::ui::Painter;

impl Spoken for Memory {
    const MOVES: &str =
        "Type a card's number to turn it over. Look lists those that are face down.";

    fn tell(view: &View, painter: &mut Painter) {
        painter.state(&format!("{} cards.", view.cards.len()));
        let (mut down, name) = (Vec::new(), |face: u8| NAMES[usize::from(face) - 1]);
        for (nth, &card) in (1..).zip(&view.cards) {
            match card {
                Card::Down => down.push(nth.to_string()),
                // The first of a mismatch was told when it was turned, a miss ago.
                Card::Up(face) | Card::Missed(face) => {
                    let attempt = view.misses.saturating_sub(u8::from(card == Card::Missed(face)));
                    painter.keyed(
                        format!("{nth} at {attempt}"),
                        &format!("{nth} is the {}.", name(face)),
                    );
                }
                Card::Matched(face) => painter.state(&format!("A pair: the {}.", name(face))),
            }
        }
        let attempts = counted(view.attempts_left.into(), "attempt", "attempts");
        painter
            .state(&format!("{} and {attempts} left.", counted(view.pairs_left, "pair", "pairs")));
        painter.answer("look", &format!("Face down: {}.", down.join(", ")));
    }

    fn read(_: &View, words: &[&str]) -> Option<Move> {
        let ([card] | ["turn", card]) = words else { return None };
        Some(Move::Flip(position(card)?.into()))
    }
}
