//! The turn-based games in the plain mode: a view in words, and a typed line as a move.
//! Forest Wars has its own, beside its pilot.

mod cipher;
mod combat;
mod hangman;
mod lockpick;
mod memory;
mod minesweeper;
mod prison;

use serde_json::Value;
use vindication_core::games::cipher::Cipher;
use vindication_core::games::combat::Combat;
use vindication_core::games::grid::{Cell, Direction};
use vindication_core::games::hangman::Hangman;
use vindication_core::games::lockpick::Lockpick;
use vindication_core::games::memory::Memory;
use vindication_core::games::minesweeper::Minesweeper;
use vindication_core::games::prison::Prison;
use vindication_core::games::{Game, GameKind, Round, Status};

use crate::ui::Painter;

trait Spoken: Game {
    /// How its moves are typed.
    const MOVES: &str;

    fn tell(view: &Self::View<'_>, painter: &mut Painter);

    fn read(view: &Self::View<'_>, words: &[&str]) -> Option<Self::Move>;
}

struct Form {
    tell: fn(&Round, &mut Painter),
    read: fn(&Round, &[&str]) -> Option<Value>,
}

fn form_of(game: GameKind) -> Option<Form> {
    fn of<G: Spoken>() -> Form {
        Form {
            tell: |round, painter| {
                if let Some(view) = round.view::<G>() {
                    G::tell(&view, painter);
                }
                if round.status() == Status::Playing && !round.is_between_stages() {
                    painter.takes_moves(G::MOVES);
                }
            },
            read: |round, words| serde_json::to_value(G::read(&round.view::<G>()?, words)?).ok(),
        }
    }
    Some(match game {
        GameKind::Cipher => of::<Cipher>(),
        GameKind::Combat => of::<Combat>(),
        GameKind::Hangman => of::<Hangman>(),
        GameKind::Lockpick => of::<Lockpick>(),
        GameKind::Memory => of::<Memory>(),
        GameKind::Minesweeper => of::<Minesweeper>(),
        GameKind::Prison => of::<Prison>(),
        _ => return None,
    })
}

pub fn tell(round: &Round, painter: &mut Painter) {
    match form_of(round.kind()) {
        Some(form) => (form.tell)(round, painter),
        None if round.status() != Status::Playing => {
            painter.state(&format!("Score {}.", round.score()))
        }
        None => {}
    }
}

pub fn read(round: &Round, line: &str) -> Option<Value> {
    let words: Vec<_> = line.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    (form_of(round.kind())?.read)(round, &words)
}

/// In the order of `Direction::ALL`.
pub const WAYS: [&str; 4] = ["up", "right", "down", "left"];

/// Its column and its row, from 1.
pub fn named(Cell(column, row): Cell) -> String {
    format!("{} {}", column + 1, row + 1)
}

/// A position that is typed from 1.
fn position(word: &str) -> Option<u8> {
    word.parse::<u8>().ok()?.checked_sub(1)
}

/// The row that the player has asked for.
pub fn row_asked(painter: &Painter) -> Option<u8> {
    position(painter.question().strip_prefix("row ")?)
}

/// "3 left, 2 up".
pub fn offset(from: Cell, to: Cell) -> String {
    let across = if to.0 > from.0 { Direction::Right } else { Direction::Left };
    let down = if to.1 > from.1 { Direction::Down } else { Direction::Up };
    let steps = [(from.0.abs_diff(to.0), across), (from.1.abs_diff(to.1), down)];
    let said = steps
        .iter()
        .filter(|it| it.0 > 0)
        .map(|&(far, way)| format!("{far} {}", WAYS[way as usize]));
    Some(said.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty()).unwrap_or("here".into())
}

/// Answers `row N` with what is in each column, with runs of one thing told together.
pub fn answer_row(row: u8, squares: Vec<String>, painter: &mut Painter) {
    let mut last = 0;
    let runs = squares.chunk_by(PartialEq::eq).map(|run| {
        let first = last + 1;
        last += run.len();
        if first == last {
            format!("{first} is {}", run[0])
        } else {
            format!("{first} to {last} {}", run[0])
        }
    });
    let (question, runs) = (format!("row {}", row + 1), runs.collect::<Vec<_>>());
    painter.answer(&question, &format!("Row {}: {}.", row + 1, runs.join("; ")));
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
