use vindication_core::games::grid::Cell;
use vindication_core::games::minesweeper::{Minesweeper, Move, Tile, View};

use super::{Spoken, answer_row, counted, named, position, row_asked};
use crate::canvases::minesweeper::{explain, witnesses};
use crate::ui::Painter;

fn in_words(tile: Tile) -> String {
    match tile {
        Tile::Closed => "closed".into(),
        Tile::Flag => "flagged".into(),
        Tile::Open(0) => "clear".into(),
        Tile::Open(number) => format!("a {number}"),
        Tile::Dud => "a dud".into(),
        Tile::Blast => "the blast".into(),
    }
}

fn cell_of(view: &View, column: &str, row: &str) -> Option<Cell> {
    Some(Cell(position(column)?, position(row)?)).filter(|&cell| view.tiles.contains(cell))
}

fn answer_around(view: &View, painter: &mut Painter) {
    let question = painter.question().to_owned();
    let ["around", column, row] = question.split(' ').collect::<Vec<_>>()[..] else { return };
    let Some(cell) = cell_of(view, column, row) else { return };
    let mut words = format!("{} is {}.", named(cell), in_words(view.tiles[cell]));
    for (kind, tiles) in [("Closed", &[Tile::Closed][..]), ("Flagged", &[Tile::Flag, Tile::Dud])] {
        let near = view.tiles.around(cell).filter(|&it| tiles.contains(&view.tiles[it]));
        let near = near.map(named).collect::<Vec<_>>().join("; ");
        words += &format!(" {kind} around it: {}.", if near.is_empty() { "none" } else { &near });
    }
    painter.answer(&question, &words);
}

impl Spoken for Minesweeper {
    const MOVES: &str = "Type a column and a row, such as 3 4, to lift that square. Also: flag 3 4, \
        around 3 4, row 4 and hint. Lifting a number that has all its flags lifts the rest around it.";

    fn tell(view: &View, painter: &mut Painter) {
        let tiles = view.tiles;
        painter.state(&format!(
            "{} columns, {} rows, {} to find.",
            tiles.width(),
            tiles.height(),
            view.mines
        ));
        // Only a number beside a closed square has anything left to say.
        let borders = |cell| tiles.around(cell).any(|it| tiles[it] == Tile::Closed);
        for cell in tiles.cells().filter(|&it| match tiles[it] {
            Tile::Closed => false,
            Tile::Open(_) => borders(it),
            _ => true,
        }) {
            painter.item(&format!("{} is {}", named(cell), in_words(tiles[cell])));
        }
        let open = tiles.cells().filter(|&it| matches!(tiles[it], Tile::Open(_))).count();
        let left = tiles.cells().count() - usize::from(view.mines) - open;
        painter.state(&format!("{} to lift.", counted(left, "safe square", "safe squares")));
        if let Some(hint) = view.hint {
            let marked =
                witnesses(hint.reason).into_iter().map(named).collect::<Vec<_>>().join(" and ");
            let marked = if marked.is_empty() { marked } else { format!(" Marked: {marked}.") };
            painter.state(&format!("{}. {}{marked}", named(hint.cell), explain(view, hint)));
        }
        painter
            .answer("look", &format!("Flags left {}, hints {}.", view.flags_left, view.hints_left));
        answer_around(view, painter);
        if let Some(row) = row_asked(painter).filter(|&row| row < tiles.height()) {
            answer_row(
                row,
                (0..tiles.width()).map(|x| in_words(tiles[Cell(x, row)])).collect(),
                painter,
            );
        }
    }

    fn read(view: &View, words: &[&str]) -> Option<Move> {
        Some(match *words {
            ["hint"] => Move::Hint,
            ["flag" | "f", column, row] => Move::Flag(cell_of(view, column, row)?),
            [column, row] | ["lift", column, row] => match cell_of(view, column, row)? {
                cell if matches!(view.tiles[cell], Tile::Open(_)) => Move::Chord(cell),
                cell => Move::Reveal(cell),
            },
            _ => return None,
        })
    }
}
