//! Where a row of cells differs from the one on show.

use std::iter::zip;
use std::ops::Range;

use crate::ui::{Cell, Symbol};

/// The runs of cells that must be painted again: all, if the `old` ones are unknown. Each run begins
/// with a whole character; it is quicker to find if both rows `are_narrow` throughout.
pub fn changes<'a>(
    old: Option<&'a [Cell]>,
    new: &'a [Cell],
    are_narrow: bool,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut end = 0;
    std::iter::from_fn(move || {
        let Some(old) = old else {
            return Some(std::mem::replace(&mut end, new.len())..end).filter(|it| !it.is_empty());
        };
        let first = end + zip(&old[end..], &new[end..]).position(|(a, b)| !a.looks_like(b))?;
        if are_narrow {
            let length = zip(&old[first..], &new[first..]).position(|(a, b)| a.looks_like(b));
            end = length.map_or(new.len(), |length| first + length);
            return Some(first..end);
        }
        // Painting over any part of a wide character erases all of it, as far as `spoiled`.
        let mut before = first.saturating_sub(Symbol::WIDEST.into()).max(end)..first;
        let start = before.find(|&x| x + new[x].symbol.columns() > first).unwrap_or(first);
        let mut spoiled = first + 1;
        end = start;
        for (old, new) in zip(&old[start..], &new[start..]) {
            if end >= spoiled && old.looks_like(new) {
                break;
            }
            spoiled = spoiled.max(end + old.symbol.columns().max(new.symbol.columns()));
            end += 1;
        }
        Some(start..end)
    })
}
