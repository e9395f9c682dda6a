//! A small set of suspects, rooms, hours or means, each known by its position in the case.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

/// Holds numbers below 8.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Set(u8);

impl Set {
    pub(super) const EMPTY: Set = Set(0);

    pub(super) fn of(member: usize) -> Set {
        Set(1 << member)
    }

    pub(super) fn below(limit: usize) -> Set {
        Set(((1u16 << limit) - 1) as u8)
    }

    /// Everything but `member`.
    pub(super) fn without(member: usize) -> Set {
        Set(!(1 << member))
    }

    pub fn contains(self, member: usize) -> bool {
        member < 8 && self.0 >> member & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let member = (rest != 0).then_some(rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            member
        })
    }

    /// Its member, if it has exactly one.
    pub(super) fn only(self) -> Option<usize> {
        self.0.is_power_of_two().then_some(self.0.trailing_zeros() as usize)
    }

    pub(super) fn toggled(self, member: usize) -> Set {
        Set(self.0 ^ 1 << member)
    }

    pub(super) fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Set {
        self.iter().filter(|&member| keep(member)).collect()
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Set {
        members.into_iter().fold(Set::EMPTY, |set, member| set | Set::of(member))
    }
}

impl BitAnd for Set {
    type Output = Set;

    fn bitand(self, other: Set) -> Set {
        Set(self.0 & other.0)
    }
}

impl BitOr for Set {
    type Output = Set;

    fn bitor(self, other: Set) -> Set {
        Set(self.0 | other.0)
    }
}

impl Sub for Set {
    type Output = Set;

    fn sub(self, other: Set) -> Set {
        Set(self.0 & !other.0)
    }
}
