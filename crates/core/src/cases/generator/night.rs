//! Draws a house, and a night in it that ends in a given answer.

use super::level::Level;
use crate::cases::puzzle::{Answer, Night, PLAN_SIDE, Puzzle, Room};
use crate::cases::set::Set;
use crate::rng::Rng;
use crate::world::cases::CasesFile;

/// How often in a hundred someone who could move stays where they are.
const STAYS: u32 = 25;

pub fn pick(rng: &mut Rng, set: Set) -> Option<usize> {
    set.iter().nth(rng.below(set.len()))
}

pub fn shuffled(rng: &mut Rng, count: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    rng.shuffle(&mut order);
    order
}

/// Rooms in reading order, joined by as few doors as reach them all, and at most one more.
fn draw_rooms(count: usize, rng: &mut Rng) -> Option<Vec<Room>> {
    let mut squares = shuffled(rng, PLAN_SIDE * PLAN_SIDE);
    squares.truncate(count);
    squares.sort();
    let (top, left) = (squares[0] / PLAN_SIDE, squares.iter().map(|at| at % PLAN_SIDE).min()?);
    let room = |&at: &usize| Room {
        column: at % PLAN_SIDE - left,
        row: at / PLAN_SIDE - top,
        doors: Set::EMPTY,
    };
    let mut rooms: Vec<Room> = squares.iter().map(room).collect();
    let touch = |a: &Room, b: &Room| a.column.abs_diff(b.column) + a.row.abs_diff(b.row) == 1;
    let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    let mut walls: Vec<_> = pairs.filter(|&(a, b)| touch(&rooms[a], &rooms[b])).collect();
    rng.shuffle(&mut walls);
    let (mut wings, mut spare_door) = ((0..count).collect::<Vec<_>>(), rng.percent(60));
    for (a, b) in walls {
        let (kept, joined) = (wings[a], wings[b]);
        if kept != joined || std::mem::take(&mut spare_door) {
            rooms[a].doors = rooms[a].doors | Set::of(b);
            rooms[b].doors = rooms[b].doors | Set::of(a);
            wings.iter_mut().filter(|wing| **wing == joined).for_each(|wing| *wing = kept);
        }
    }
    wings.iter().all(|&wing| wing == wings[0]).then_some(rooms)
}

/// A puzzle with no clues yet. Every means lies `distance` doors from the scene, since otherwise
/// the nearest would be the likeliest.
pub fn draw_house(level: &Level, distance: usize, rng: &mut Rng) -> Option<Puzzle> {
    let rooms = draw_rooms(level.rooms, rng)?;
    let mut traits = Vec::new();
    while traits.len() < CasesFile::TRAITS {
        let holders: Set =
            shuffled(rng, level.suspects).into_iter().take(level.suspects / 2).collect();
        if !traits.contains(&holders) {
            traits.push(holders);
        }
    }
    let mut house = Puzzle {
        suspects: level.suspects,
        hours: level.hours,
        rooms,
        scene: 0,
        means: Vec::new(),
        traits,
        clues: Vec::new(),
        contradiction: [0, 1],
    };
    let ring = |room| house.within_hours(room, distance) - house.within_hours(room, distance - 1);
    let scene = pick(rng, Set::below(level.rooms).filter(|room| ring(room).len() >= level.means))?;
    let mut means: Vec<_> = ring(scene).iter().collect();
    rng.shuffle(&mut means);
    means.truncate(level.means);
    (house.scene, house.means) = (scene, means);
    Some(house)
}

/// A walk that is in one of the `allowed` rooms at each hour.
fn draw_walk(house: &Puzzle, mut allowed: Vec<Set>, rng: &mut Rng) -> Option<Vec<usize>> {
    for hour in (1..house.hours).rev() {
        allowed[hour - 1] = allowed[hour - 1] & house.within_a_door(allowed[hour]);
    }
    let mut walk = vec![pick(rng, allowed[0])?];
    for hour in 1..house.hours {
        let here = walk[hour - 1];
        let onward = house.rooms[here].doors & allowed[hour];
        let stays = allowed[hour].contains(here) && (onward.is_empty() || rng.percent(STAYS));
        walk.push(if stays { here } else { pick(rng, onward)? });
    }
    Some(walk)
}

fn anywhere(house: &Puzzle) -> Vec<Set> {
    vec![Set::below(house.rooms.len()); house.hours]
}

/// The `rival` is an innocent who also passes through the scene, and so looks guilty.
pub fn draw_night(house: &Puzzle, answer: Answer, rival: usize, rng: &mut Rng) -> Option<Night> {
    let taken_at = rng.below(answer.hour);
    let alone = [(taken_at, house.means[answer.means]), (answer.hour, house.scene)];
    let walk = |who| {
        let mut allowed = anywhere(house);
        for (hour, room) in alone {
            let rooms = if who == answer.culprit { Set::of(room) } else { Set::without(room) };
            allowed[hour] = allowed[hour] & rooms;
        }
        if who == rival {
            allowed[pick(rng, Set::below(house.hours) - Set::of(answer.hour))?] =
                Set::of(house.scene);
        }
        draw_walk(house, allowed, rng)
    };
    Some(Night { answer, taken_at, walks: (0..house.suspects).map(walk).collect::<Option<_>>()? })
}

/// The night as the culprit tells it, in which both they and the rival walked otherwise. Since it
/// could have happened, nothing in a statement's form shows which of the two is lying.
pub fn draw_story(house: &Puzzle, night: &Night, rival: usize, rng: &mut Rng) -> Option<Night> {
    let (mut story, mut alibi) = (night.clone(), anywhere(house));
    let Answer { culprit, hour, .. } = night.answer;
    alibi[hour] = alibi[hour] - Set::of(house.scene);
    story.walks[culprit] = draw_walk(house, alibi, rng)?;
    story.walks[rival] = draw_walk(house, anywhere(house), rng)?;
    Some(story)
}
