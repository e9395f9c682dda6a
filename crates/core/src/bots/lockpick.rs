//! Tries unused digits first, as the briefing teaches, then only codes that the clues allow.

use super::Played;
use crate::games::lockpick::{Lockpick, Move, View};
use crate::rng::Rng;

fn guess(digits: impl IntoIterator<Item = u8>) -> Move {
    Move::Guess(digits.into_iter().map(|digit| char::from(b'0' + digit)).collect())
}

/// Extends `code` to a whole one that the clues allow and that uses every digit in `present`.
fn complete(view: &View, present: &[u8], code: &mut Vec<u8>) -> bool {
    if code.len() == view.digits {
        return present.iter().all(|digit| code.contains(digit));
    }
    for &digit in present {
        if view.allows(code.len(), digit) {
            code.push(digit);
            if complete(view, present, code) {
                return true;
            }
            code.pop();
        }
    }
    false
}

impl Played for Lockpick {
    type Memory = ();

    fn careful(view: &View, _: &mut (), _: &mut Rng) -> Option<Move> {
        let known = |state| (0..10).filter(move |&digit| view.occurs(digit) == state);
        let present: Vec<u8> = known(Some(true)).collect();
        let mut code: Vec<u8> = known(None).take(view.digits).collect();
        if code.is_empty() || present.len() == view.digits {
            code.clear();
            complete(view, &present, &mut code);
        }
        // Spare places test where the digits found so far belong.
        for place in code.len()..view.digits {
            code.push(
                present.iter().copied().find(|&digit| view.allows(place, digit)).unwrap_or(0),
            );
        }
        Some(guess(code))
    }

    fn random(view: &View, rng: &mut Rng) -> Option<Move> {
        Some(guess((0..view.digits).map(|_| rng.below(10) as u8)))
    }
}

#[cfg(test)]
mod tests {
    use crate::bots::{Bot, Skill};
    use crate::games::{Difficulty, GameKind, Presets, Round, Status};

    #[test]
    fn unused_digits_first_wins_within_six() {
        for difficulty in Difficulty::ALL {
            let mut setup = Presets::built_in().setup(GameKind::Lockpick, difficulty);
            setup.set("attempts", 6);
            for seed in 0..500 {
                let mut round = Round::new(GameKind::Lockpick, &setup, seed).unwrap();
                let status = Bot::new(GameKind::Lockpick, Skill::Careful, 0).finish(&mut round);
                assert_eq!(status, Status::Won, "{difficulty}, seed {seed}");
            }
        }
    }
}
