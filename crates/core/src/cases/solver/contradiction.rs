//! Whether two facts cannot both be true, whatever else happened.

use super::knowledge::{Knowledge, Unknown};
use crate::cases::fact::Fact;
use crate::cases::puzzle::Puzzle;

pub fn contradict(puzzle: &Puzzle, first: Fact, second: Fact) -> bool {
    match (first, second) {
        // These two pairs name nobody's room at any hour, so there is nothing to narrow.
        (
            Fact::Count { room, hour, count },
            Fact::Count { room: other, hour: then, count: also },
        ) => {
            let share_people = puzzle.within_hours(room, hour.abs_diff(then)).contains(other);
            (room, hour) == (other, then) && count != also
                || !share_people && count + also > puzzle.suspects
        }
        (Fact::Visited { who, room }, Fact::Visited { who: whom, room: other }) => {
            who == whom && !puzzle.within_hours(room, puzzle.hours - 1).contains(other)
        }
        _ if are_unrelated(first, second) => false,
        _ => narrow_to_nothing(puzzle, first, second),
    }
}

fn are_unrelated(first: Fact, second: Fact) -> bool {
    let (these, those) = (first.names(), second.names());
    !these.is_empty() && !those.is_empty() && (these & those).is_empty()
}

fn narrow_to_nothing(puzzle: &Puzzle, first: Fact, second: Fact) -> bool {
    let mut known = Knowledge::blank(puzzle);
    while known.assume(first, puzzle) | known.assume(second, puzzle) {
        for who in (first.names() | second.names()).iter() {
            let forwards = (1..puzzle.hours).map(|hour| (hour - 1, hour));
            for (from, hour) in forwards.clone().chain(forwards.rev().map(|(a, b)| (b, a))) {
                known.narrow(
                    Unknown::Room { who, hour },
                    puzzle.within_a_door(known.rooms[who][from]),
                );
            }
        }
    }
    known.is_impossible
}
