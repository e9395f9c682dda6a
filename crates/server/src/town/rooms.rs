//! Who is in each place, in groups that are small enough to talk in.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;

use vindication_app::town::Line;

use super::bulletin::Room;
use crate::db::AccountId;

const GROUP: usize = 30;
/// Friends and a party are let into a group that is full, up to this many.
const GROUP_WITH_FRIENDS: usize = 45;
const LINES_KEPT: usize = 10;

#[derive(Default)]
pub struct Group {
    /// In the order in which they came.
    pub members: Vec<AccountId>,
    /// The latest that were said, each with its speaker.
    pub lines: VecDeque<(AccountId, Arc<Line>)>,
}

#[derive(Default)]
pub struct Rooms(HashMap<String, BTreeMap<u32, Group>>);

impl Rooms {
    pub fn group(&self, (place, number): &Room) -> Option<&Group> {
        self.0.get(place)?.get(number)
    }

    pub fn members(&self, room: &Room) -> &[AccountId] {
        self.group(room).map_or(&[], |group| &group.members)
    }

    /// The group for someone who comes to a place: the first of those `wanted` that has room for
    /// a friend, or else the fullest that has room for anyone, so that nobody is left alone.
    pub fn choose(&self, place: &str, mut wanted: impl Iterator<Item = u32>) -> u32 {
        let Some(groups) = self.0.get(place) else { return 0 };
        let size = |number: &u32| groups.get(number).map_or(0, |group| group.members.len());
        let open = || groups.keys().rev().copied().filter(|it| size(it) < GROUP).max_by_key(size);
        let new = || (0..).find(|number| !groups.contains_key(number));
        wanted.find(|it| size(it) < GROUP_WITH_FRIENDS).or_else(open).or_else(new).unwrap_or(0)
    }

    pub fn enter(&mut self, (place, number): &Room, account: AccountId) {
        self.0.entry(place.clone()).or_default().entry(*number).or_default().members.push(account);
    }

    pub fn leave(&mut self, (place, number): &Room, account: AccountId) {
        let Some(groups) = self.0.get_mut(place) else { return };
        if let Some(group) = groups.get_mut(number) {
            group.members.retain(|&member| member != account);
            if group.members.is_empty() {
                groups.remove(number);
            }
        }
    }

    pub fn note(&mut self, (place, number): &Room, from: AccountId, line: Arc<Line>) {
        if let Some(Group { lines, .. }) = self.0.get_mut(place).and_then(|it| it.get_mut(number)) {
            lines.push_back((from, line));
            lines.drain(..lines.len().saturating_sub(LINES_KEPT));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_fills_groups_of_thirty_which_only_friends_may_swell() {
        let mut rooms = Rooms::default();
        let mut come = |account, wanted: &[u32]| {
            let room = ("inn".to_owned(), rooms.choose("inn", wanted.iter().copied()));
            rooms.enter(&room, account);
            room.1
        };
        let groups: Vec<_> = (0..65).map(|account| come(account, &[])).collect();
        assert_eq!(groups, [[0].repeat(30), [1].repeat(30), [2].repeat(5)].concat());
        let friends: Vec<_> = (100..117).map(|account| come(account, &[0])).collect();
        assert_eq!(friends, [[0].repeat(15), [2].repeat(2)].concat());
        rooms.leave(&("inn".into(), 1), 30);
        assert_eq!(
            [rooms.choose("inn", [].into_iter()), rooms.choose("mill", [].into_iter())],
            [1, 0]
        );
    }
}
