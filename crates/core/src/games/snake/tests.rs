use super::*;
use crate::games::grid::Direction::*;
use crate::games::testing::{play, with_context};

/// A snake that steps every ten ticks, with food out of its way at the bottom left.
fn snake(rows: &[&str], length: u16) -> Snake {
    let rows: Vec<String> = rows.iter().map(ToString::to_string).collect();
    let (walls, entrance) = survey(&rows).unwrap();
    let setup = Setup {
        target: 0,
        layout: Layout::Open,
        length,
        speed: 60,
        speed_gain: 0,
        top_speed: 70,
        lives: 1,
        respite: 20,
    };
    Snake { food: Some(Cell(0, walls.height() - 1)), ..Snake::new(setup, walls, entrance) }
}

fn steer(snake: &mut Snake, turns: &[Direction], ticks: u32) {
    for &turn in turns {
        play(snake, Move::Turn(turn)).unwrap();
    }
    with_context(0, |context| (0..ticks).for_each(|_| snake.tick(context)));
}

const ROOM: [&str; 4] = ["..>...", "......", "......", "......"];

#[test]
fn two_quick_turns_both_count() {
    let mut snake = snake(&ROOM, 3);
    steer(&mut snake, &[Down, Left], 20);
    assert_eq!(snake.body, [Cell(1, 1), Cell(2, 1), Cell(2, 0)]);
}

#[test]
fn reversing_and_holding_a_key_change_nothing() {
    let mut snake = snake(&ROOM, 2);
    steer(&mut snake, &[Left, Right, Right, Right], 19);
    assert_eq!(snake.body, [Cell(3, 0), Cell(2, 0)]);
}

#[test]
fn the_head_may_follow_the_tail_but_not_bite_the_body() {
    for (length, status) in [(4, Status::Playing), (5, Status::Lost)] {
        let mut snake = snake(&ROOM, length);
        steer(&mut snake, &[], 10);
        steer(&mut snake, &[Down, Left, Up], 30);
        assert_eq!(snake.status(), status);
    }
}

#[test]
fn a_spare_life_returns_the_line_to_the_entrance() {
    let mut snake = snake(&[">.#", "..."], 2);
    snake.setup.lives = 2;
    steer(&mut snake, &[], 40);
    assert_eq!((snake.view().lives, snake.body[0], snake.is_fine()), (1, Cell(0, 0), false));
    steer(&mut snake, &[], 20);
    assert_eq!(snake.status(), Status::Lost);
}

#[test]
fn a_meal_adds_length_and_speed_up_to_the_limit() {
    let mut snake = snake(&ROOM, 1);
    (snake.food, snake.setup.speed_gain, snake.setup.target) = (Some(Cell(3, 0)), 15, 2);
    steer(&mut snake, &[], 10);
    assert_eq!((snake.body.len(), snake.speed(), snake.status()), (2, 70, Status::Won));
}

#[test]
fn food_falls_only_where_the_head_can_go_and_a_full_board_wins() {
    for seed in 0..20 {
        let mut snake = snake(&[">.#.."], 1);
        with_context(seed, |context| snake.drop_food(context));
        assert_eq!(snake.food, Some(Cell(1, 0)));
        steer(&mut snake, &[], 10);
        assert_eq!(snake.status(), Status::Won);
    }
}

#[test]
fn every_layout_is_one_room_without_dead_ends() {
    let layouts: BTreeMap<Layout, Vec<String>> = built_in("snake-layouts.json");
    assert_eq!(layouts.len(), 5);
    for (layout, rows) in layouts {
        let (walls, entrance) = survey(&rows).unwrap();
        let steps = walls.distances(entrance, |cell| !walls[cell]);
        for cell in walls.cells().filter(|&cell| !walls[cell]) {
            let ways = Direction::ALL.iter().filter(|&&way| !walls[cell.step(way)]).count();
            assert!(steps[cell].is_some() && ways >= 2, "{layout:?} at {cell:?}");
        }
    }
}
