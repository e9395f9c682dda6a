//! Opens the middle, then acts only on what the numbers prove.

use super::Played;
use crate::games::grid::Cell;
use crate::games::minesweeper::{Deduction, Minesweeper, Move, Tile, View};
use crate::rng::Rng;

impl Played for Minesweeper {
    /// Deductions not yet acted on.
    type Memory = Vec<Deduction>;

    fn careful(view: &View, pending: &mut Vec<Deduction>, _: &mut Rng) -> Option<Move> {
        if !view.has_begun {
            return Some(Move::Reveal(Cell(view.tiles.width() / 2, view.tiles.height() / 2)));
        }
        pending.retain(|found| view.tiles[found.cell] == Tile::Closed);
        if pending.is_empty() {
            *pending = view.advice();
        }
        let Deduction { cell, is_mine, .. } = pending.pop()?;
        let toggles_flag = is_mine || view.tiles[cell] == Tile::Flag;
        Some(if toggles_flag { Move::Flag(cell) } else { Move::Reveal(cell) })
    }

    fn random(view: &View, rng: &mut Rng) -> Option<Move> {
        let cell = view.tiles.cells().nth(rng.below(view.tiles.cells().count()))?;
        Some(match rng.below(10) {
            0 => Move::Hint,
            1 => Move::Chord(cell),
            2 => Move::Flag(cell),
            _ => Move::Reveal(cell),
        })
    }
}
