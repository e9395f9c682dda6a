//! Makes puzzles. It drafts a night and clues for it until the solver accepts one.

mod draft;
mod evidence;
mod level;
mod night;
mod outline;

use draft::Draft;
pub(super) use level::Level;
pub(super) use night::shuffled;
use outline::Outline;

use super::puzzle::{Night, Puzzle};
use crate::games::Difficulty;
use crate::rng::Rng;

/// The puzzle depends on nothing that an author writes, so no world can make this slow.
pub(super) fn generate(difficulty: Difficulty, rng: &mut Rng) -> (Puzzle, Night) {
    let level = Level::of(difficulty);
    let outline = Outline::draw(&level, rng);
    loop {
        if let Some(made) = Draft::new(&level, &outline, rng).and_then(|draft| draft.finish(rng)) {
            return made;
        }
    }
}
