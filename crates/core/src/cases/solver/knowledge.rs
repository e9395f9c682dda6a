//! What is still possible, and what each kind of fact rules out.

use crate::cases::fact::Fact;
use crate::cases::puzzle::{MOST_HOURS, MOST_SUSPECTS, Puzzle};
use crate::cases::set::Set;

/// One thing that reasoning narrows down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    Room {
        who: usize,
        hour: usize,
    },
    /// The suspects who may have been alone at an hour.
    Loners(usize),
    /// The rooms that may have held exactly one suspect at an hour.
    LoneRooms(usize),
    Culprit,
    Hour,
    Means,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Knowledge {
    pub rooms: [[Set; MOST_HOURS]; MOST_SUSPECTS],
    loners: [Set; MOST_HOURS],
    lone_rooms: [Set; MOST_HOURS],
    pub culprits: Set,
    pub hours: Set,
    pub means: Set,
    /// Whether something has no possible value left.
    pub is_impossible: bool,
}

impl Knowledge {
    pub fn blank(puzzle: &Puzzle) -> Self {
        let rooms = Set::below(puzzle.rooms.len());
        Self {
            rooms: [[rooms; MOST_HOURS]; MOST_SUSPECTS],
            loners: [puzzle.everyone(); MOST_HOURS],
            lone_rooms: [rooms; MOST_HOURS],
            culprits: puzzle.everyone(),
            // The means was taken at an earlier hour, so the crime was not at the first.
            hours: Set::below(puzzle.hours) & Set::without(0),
            means: Set::below(puzzle.means.len()),
            is_impossible: false,
        }
    }

    #[inline]
    fn slot(&mut self, unknown: Unknown) -> &mut Set {
        match unknown {
            Unknown::Room { who, hour } => &mut self.rooms[who][hour],
            Unknown::Loners(hour) => &mut self.loners[hour],
            Unknown::LoneRooms(hour) => &mut self.lone_rooms[hour],
            Unknown::Culprit => &mut self.culprits,
            Unknown::Hour => &mut self.hours,
            Unknown::Means => &mut self.means,
        }
    }

    pub fn possible(mut self, unknown: Unknown) -> Set {
        *self.slot(unknown)
    }

    /// Returns whether anything was ruled out.
    #[inline]
    pub fn narrow(&mut self, unknown: Unknown, keep: Set) -> bool {
        let slot = self.slot(unknown);
        let (before, after) = (*slot, *slot & keep);
        *slot = after;
        let needs_a_value = !matches!(unknown, Unknown::Loners(_) | Unknown::LoneRooms(_));
        self.is_impossible |= needs_a_value && after.is_empty();
        after != before
    }

    pub fn knows_culprit(&self) -> bool {
        self.culprits.len() == 1
    }

    pub fn is_solved(&self) -> bool {
        !self.is_impossible
            && self.knows_culprit()
            && self.hours.len() == 1
            && self.means.len() == 1
    }

    /// The suspects who may have been in a room at an hour, and those who certainly were.
    pub fn company(&self, puzzle: &Puzzle, room: usize, hour: usize) -> (Set, Set) {
        let (mut maybe, mut surely) = (Set::EMPTY, Set::EMPTY);
        for who in 0..puzzle.suspects {
            let rooms = self.rooms[who][hour];
            if rooms.contains(room) {
                maybe = maybe | Set::of(who);
                if rooms.len() == 1 {
                    surely = surely | Set::of(who);
                }
            }
        }
        (maybe, surely)
    }

    pub fn may_be_alone(&self, puzzle: &Puzzle, who: usize, room: usize, hour: usize) -> bool {
        self.rooms[who][hour].contains(room)
            && self.loners[hour].contains(who)
            && self.lone_rooms[hour].contains(room)
            && (self.company(puzzle, room, hour).1 - Set::of(who)).is_empty()
    }

    /// Tells `narrow` what each unknown may keep if `fact` is true. A fact that cannot be true
    /// leaves no culprit.
    pub fn consequences(&self, fact: Fact, puzzle: &Puzzle, narrow: &mut impl FnMut(Unknown, Set)) {
        let at = |who, hour| Unknown::Room { who, hour };
        match fact {
            Fact::At { who, hour, room } => narrow(at(who, hour), Set::of(room)),
            Fact::NotAt { who, hour, room } => narrow(at(who, hour), Set::without(room)),
            Fact::Never { who, room } => {
                (0..puzzle.hours).for_each(|hour| narrow(at(who, hour), Set::without(room)));
            }
            Fact::With { who, whom, hour } => {
                narrow(at(who, hour), self.rooms[whom][hour]);
                narrow(at(whom, hour), self.rooms[who][hour]);
                narrow(Unknown::Loners(hour), Set::without(who) & Set::without(whom));
            }
            Fact::Alone { who, hour } => {
                let rooms = self.rooms[who][hour];
                narrow(
                    at(who, hour),
                    rooms.filter(|room| self.may_be_alone(puzzle, who, room, hour)),
                );
                if let Some(room) = rooms.only() {
                    for other in (puzzle.everyone() - Set::of(who)).iter() {
                        narrow(at(other, hour), Set::without(room));
                    }
                }
            }
            Fact::Visited { who, room } => {
                let hours = Set::below(puzzle.hours).filter(|h| self.rooms[who][h].contains(room));
                match hours.only() {
                    Some(hour) => narrow(at(who, hour), Set::of(room)),
                    None if hours.is_empty() => narrow(Unknown::Culprit, Set::EMPTY),
                    None => {}
                }
            }
            Fact::Count { room, hour, count } => {
                let (maybe, surely) = self.company(puzzle, room, hour);
                if !(surely.len()..=maybe.len()).contains(&count) {
                    return narrow(Unknown::Culprit, Set::EMPTY);
                }
                for who in (maybe - surely).iter() {
                    if surely.len() == count {
                        narrow(at(who, hour), Set::without(room));
                    } else if maybe.len() == count {
                        narrow(at(who, hour), Set::of(room));
                    }
                }
                if count > 1 {
                    narrow(Unknown::LoneRooms(hour), Set::without(room));
                }
            }
            Fact::Glimpse { r#trait, room, hour } => {
                let maybe = self.company(puzzle, room, hour).0 & puzzle.traits[r#trait];
                match maybe.only() {
                    Some(who) => narrow(at(who, hour), Set::of(room)),
                    None if maybe.is_empty() => narrow(Unknown::Culprit, Set::EMPTY),
                    None => {}
                }
            }
            Fact::CulpritHas { r#trait } => narrow(Unknown::Culprit, puzzle.traits[r#trait]),
            Fact::Between { from, to } => narrow(Unknown::Hour, (from..=to).collect()),
            Fact::NotMeans { means } => narrow(Unknown::Means, Set::without(means)),
        }
    }

    /// Takes `fact` as true, and returns whether that ruled anything out.
    pub fn assume(&mut self, fact: Fact, puzzle: &Puzzle) -> bool {
        let before = *self;
        before.consequences(fact, puzzle, &mut |unknown, keep| {
            self.narrow(unknown, keep);
        });
        *self != before
    }
}
