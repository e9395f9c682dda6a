use super::*;
use crate::games::testing::{play, with_context};

fn setup(width: u8, height: u8, mines: u16) -> Setup {
    Setup { width, height, mines, hints: 1, duds: 0, auto_flag: true }
}

/// A 5×5 board with these mines.
fn board(mines: &[Cell]) -> Minesweeper {
    let game =
        with_context(0, |context| Minesweeper::start(setup(5, 5, mines.len() as u16), context)).0;
    Minesweeper { mines: mines.to_vec(), ..game.unwrap() }
}

/// The top row stays closed, under the numbers 1 1 2 1 1.
fn opened() -> Minesweeper {
    let mut game = board(&[Cell(1, 0), Cell(3, 0)]);
    play(&mut game, Move::Reveal(Cell(2, 4))).unwrap();
    game
}

fn row(game: &Minesweeper, y: u8) -> String {
    let sign = |x| match game.tiles[Cell(x, y)] {
        Tile::Closed => '#',
        Tile::Flag => 'F',
        Tile::Open(number) => char::from(b'0' + number),
        Tile::Dud => 'd',
        Tile::Blast => '*',
    };
    (0..5).map(sign).collect()
}

#[test]
fn an_empty_cell_floods_to_the_numbers() {
    let game = opened();
    assert_eq!([0, 1, 2].map(|y| row(&game, y)), ["#####", "11211", "00000"]);
}

#[test]
fn flags_are_limited_and_protect_their_cell() {
    let mut game = opened();
    play(&mut game, Move::Flag(Cell(0, 0))).unwrap();
    play(&mut game, Move::Flag(Cell(1, 0))).unwrap();
    assert!(play(&mut game, Move::Flag(Cell(3, 0))).is_err());
    assert_eq!(
        play(&mut game, Move::Reveal(Cell(1, 0))),
        Err(Refusal::new("Take the flag up first."))
    );
    assert_eq!(row(&game, 0), "FF###");
}

#[test]
fn a_chord_needs_its_flags_and_trusts_them() {
    let mut game = opened();
    assert!(play(&mut game, Move::Chord(Cell(1, 1))).is_err());
    let mut careless = game.clone();
    play(&mut game, Move::Flag(Cell(1, 0))).unwrap();
    play(&mut game, Move::Chord(Cell(1, 1))).unwrap();
    assert_eq!(row(&game, 0), "1F2##");
    play(&mut careless, Move::Flag(Cell(0, 0))).unwrap();
    assert_eq!(play(&mut careless, Move::Chord(Cell(1, 1))), Ok(vec![Cue::Explosion]));
    assert_eq!((careless.status(), careless.view().laid_bare.len()), (Status::Lost, 2));
}

#[test]
fn the_last_flags_are_placed_unless_the_setup_says_otherwise() {
    for (auto_flag, top, status) in
        [(true, "1F2F1", Status::Won), (false, "1#2#1", Status::Playing)]
    {
        let mut game = opened();
        game.setup.auto_flag = auto_flag;
        for x in [0, 2, 4] {
            play(&mut game, Move::Reveal(Cell(x, 0))).unwrap();
        }
        assert_eq!((row(&game, 0).as_str(), game.status()), (top, status));
    }
}

#[test]
fn luck_survives_one_mine_but_forgoes_the_fine_win() {
    let mut game = opened();
    assert_eq!(Minesweeper::buff(&mut game.setup, Stat::Luck, 1).unwrap(), "survive 1 mine");
    assert_eq!(play(&mut game, Move::Reveal(Cell(1, 0))), Ok(vec![Cue::Lucky]));
    assert_eq!((game.status(), game.is_fine(), game.flags_left()), (Status::Playing, false, 1));
    play(&mut game, Move::Reveal(Cell(3, 0))).unwrap();
    assert_eq!((row(&game, 0).as_str(), game.status()), ("#d#*#", Status::Lost));
}

#[test]
fn a_hint_gives_its_reason_and_sees_through_a_wrong_flag() {
    let mut game = opened();
    play(&mut game, Move::Flag(Cell(2, 0))).unwrap();
    play(&mut game, Move::Hint).unwrap();
    let reason = Reason::Overlap { needy: Cell(0, 1), other: Cell(1, 1) };
    assert_eq!(game.hint, Some(Deduction { cell: Cell(2, 0), is_mine: false, reason }));
    play(&mut game, Move::Flag(Cell(2, 0))).unwrap();
    play(&mut game, Move::Reveal(Cell(2, 0))).unwrap();
    assert_eq!(play(&mut game, Move::Hint), Err(Refusal::new("No hints are left.")));
}

#[test]
fn the_clock_starts_at_the_first_click_which_opens_an_area() {
    let mut game =
        with_context(0, |context| Minesweeper::start(setup(9, 9, 20), context)).0.unwrap();
    let wait = |game: &mut Minesweeper| {
        with_context(0, |context| (0..130).for_each(|_| game.tick(context)))
    };
    wait(&mut game);
    play(&mut game, Move::Reveal(Cell(4, 4))).unwrap();
    wait(&mut game);
    assert_eq!((game.tiles[Cell(4, 4)], game.score()), (Tile::Open(0), 2));
}

#[test]
fn too_many_mines_are_refused() {
    let error = Minesweeper::validate(&setup(9, 9, 21)).unwrap_err();
    assert_eq!(error.message, "`mines` must be 1 to 20, not 21");
}

#[test]
fn the_densest_boards_need_no_guess() {
    for (seed, (width, height)) in (0..).zip([(5, 5), (5, 16), (30, 5), (9, 9), (30, 16)]) {
        for first in [Cell(0, 0), Cell(2, 2), Cell(width - 1, 2)] {
            let setup = setup(width, height, u16::from(width) * u16::from(height) / 4);
            let (mut game, _) = with_context(seed, |context| {
                let mut game = Minesweeper::start(setup, context).unwrap();
                game.play(Move::Reveal(first), context).unwrap();
                game
            });
            while game.status() == Status::Playing {
                let Deduction { cell, is_mine, .. } = game.view().advice()[0];
                play(&mut game, if is_mine { Move::Flag(cell) } else { Move::Reveal(cell) })
                    .unwrap();
            }
            assert_eq!(game.status(), Status::Won, "{width}×{height} from {first:?}");
        }
    }
}
