//! What each suspect could say of a night, and what traces it could leave.

use std::mem::discriminant;

use super::level::Level;
use crate::cases::fact::{Clue, Fact};
use crate::cases::puzzle::{Night, Puzzle};
use crate::cases::set::Set;
use crate::rng::Rng;
use crate::world::cases::CasesFile;

/// How many were in a room, and what was seen of them.
fn facts_of_room(house: &Puzzle, night: &Night, room: usize, hour: usize) -> Vec<Fact> {
    let count = night.company(room, hour).len();
    let glimpses = (0..house.traits.len()).map(|r#trait| Fact::Glimpse { r#trait, room, hour });
    let counted = (count <= CasesFile::COUNTS).then_some(Fact::Count { room, hour, count });
    glimpses.filter(|&fact| night.bears_out(fact, house)).chain(counted).collect()
}

/// A suspect knows their own room, and what can be seen or heard through its doors.
pub fn statements(
    house: &Puzzle,
    night: &Night,
    by: usize,
    level: &Level,
    rng: &mut Rng,
) -> Vec<Clue> {
    let mut facts = Vec::new();
    for (hour, &here) in night.walks[by].iter().enumerate() {
        facts.extend([Fact::At { who: by, hour, room: here }, Fact::Alone { who: by, hour }]);
        for who in (house.everyone() - Set::of(by)).iter() {
            let room = night.walks[who][hour];
            facts.push(Fact::With { who: by, whom: who, hour });
            facts.push(Fact::NotAt { who, hour, room: here });
            if house.within_hours(here, 1).contains(room) {
                facts.extend([Fact::At { who, hour, room }, Fact::Visited { who, room }]);
            }
        }
        for room in house.rooms[here].doors.iter() {
            facts.extend(facts_of_room(house, night, room, hour));
        }
    }
    facts.extend((0..house.rooms.len()).map(|room| Fact::Never { who: by, room }));
    facts.retain(|&fact| night.bears_out(fact, house));
    let weight = |fact: &Fact| match fact {
        Fact::At { .. } => level.plainness,
        Fact::With { .. } | Fact::Count { .. } => 3,
        Fact::Never { .. } => 2,
        _ => 1,
    };
    let clue = |fact| Clue { fact, by: Some(by), held_back: false };
    mixed(facts, weight, rng).into_iter().map(clue).collect()
}

pub fn traces(house: &Puzzle, night: &Night, rival: usize, rng: &mut Rng) -> Vec<Clue> {
    let mut facts = Vec::new();
    for room in 0..house.rooms.len() {
        facts.extend((0..house.hours).flat_map(|hour| facts_of_room(house, night, room, hour)));
        facts.extend((0..house.suspects).map(|who| Fact::Visited { who, room }));
    }
    // A trait that the rival lacked would settle the case by itself.
    let shared = (0..house.traits.len()).filter(|&each| house.traits[each].contains(rival));
    facts.extend(shared.map(|r#trait| Fact::CulpritHas { r#trait }));
    facts.retain(|&fact| night.bears_out(fact, house));
    let mut facts = mixed(facts, |_| 1, rng);

    // At most one of each, so that the hour and the means are never simply given.
    let length = house.hours - 2;
    let spans = [1, 2].map(|from| Fact::Between { from, to: from + length - 1 });
    let unused = (0..house.means.len()).map(|means| Fact::NotMeans { means });
    for mut kind in [spans.to_vec(), unused.filter(|_| house.means.len() > 2).collect()] {
        kind.retain(|&fact| night.bears_out(fact, house));
        if let Some(&fact) = rng.pick(&kind) {
            facts.insert(0, fact);
        }
    }
    facts.into_iter().map(|fact| Clue { fact, by: None, held_back: false }).collect()
}

/// Shuffles so that each kind of fact comes up by its weight, however many of it there are.
fn mixed(mut facts: Vec<Fact>, weight: impl Fn(&Fact) -> u32, rng: &mut Rng) -> Vec<Fact> {
    rng.shuffle(&mut facts);
    let mut kinds: Vec<Vec<Fact>> = Vec::new();
    for fact in facts {
        match kinds.iter_mut().find(|kind| discriminant(&kind[0]) == discriminant(&fact)) {
            Some(kind) if kind.contains(&fact) => {}
            Some(kind) => kind.push(fact),
            None => kinds.push(vec![fact]),
        }
    }
    let positions: Vec<usize> = (0..kinds.len()).collect();
    let mut order = Vec::new();
    while let Some(&at) = rng.weighted(&positions, |&at| kinds[at].last().map_or(0, &weight)) {
        order.extend(kinds[at].pop());
    }
    order
}
