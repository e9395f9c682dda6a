//! Signs are spoken as numbers, the commonest first, since a voice cannot tell them from letters.

use vindication_core::games::cipher::{Cipher, Glyph, Move, View};

use super::{Spoken, position};
use crate::ui::Painter;

fn in_words(view: &View, word: &[Glyph]) -> String {
    let read = |glyph: &Glyph| match *glyph {
        Glyph::Plain(letter) => Ok(letter),
        Glyph::Sign(sign) => {
            let at = view.readings.iter().position(|it| it.sign == sign).unwrap_or_default();
            view.readings[at].letter.ok_or(at + 1)
        }
        _ => Ok('?'),
    };
    let spelt = |glyph| read(glyph).map_or_else(|number| number.to_string(), String::from);
    let whole = word.iter().map(read).collect::<Result<String, _>>();
    whole.unwrap_or_else(|_| word.iter().map(spelt).collect::<Vec<_>>().join(" "))
}

impl Spoken for Cipher {
    const MOVES: &str = "Each number is a sign, and 1 is the commonest. Type a sign and its letter, \
        such as 1 e. Also: rub 1, hint 1, check and key.";

    fn tell(view: &View, painter: &mut Painter) {
        painter.state(view.clue);
        for (nth, word) in (1..).zip(&view.words) {
            painter.item(&format!("Word {nth}: {}", in_words(view, word)));
        }
        let limit = view.fatal_blots.map(|fatal| format!(" of {fatal}")).unwrap_or_default();
        painter.state(&format!("Blots {}{limit}, hints {}.", view.blots, view.hints_left));
        for (nth, reading) in (1..).zip(&view.readings) {
            let mut words = format!("Sign {nth}, used {}", reading.count);
            words.extend(
                reading.letter.map(|it| {
                    format!(", {} {it}", if reading.is_inked { "is" } else { "perhaps" })
                }),
            );
            words.extend(reading.refuted.iter().map(|it| format!(", not {it}")));
            painter.answer("key", &(words + "."));
        }
    }

    fn read(view: &View, words: &[&str]) -> Option<Move> {
        let sign = |word| Some(view.readings.get(usize::from(position(word)?))?.sign);
        Some(match *words {
            ["check"] => Move::Check,
            ["hint"] => Move::Hint(view.readings.iter().find(|it| !it.is_inked)?.sign),
            ["hint", number] => Move::Hint(sign(number)?),
            ["rub", .., number] => Move::Erase(sign(number)?),
            [number, letter] | [number, "is", letter] => {
                Move::Guess { sign: sign(number)?, letter: letter.parse().ok()? }
            }
            _ => return None,
        })
    }
}
