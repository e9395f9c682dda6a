use super::*;
use crate::games::testing::{play, with_context};

fn setup(sight: u8) -> Setup {
    Setup { level: None, rows: None, sight, sprint: 2, guards: 3, blocks_across: 4, blocks_down: 2 }
}

fn own(rows: &[&str]) -> Setup {
    Setup { rows: Some(rows.iter().map(ToString::to_string).collect()), ..setup(4) }
}

fn gaol(rows: &[&str]) -> Prison {
    with_context(0, |context| Prison::start(own(rows), context)).0.unwrap()
}

/// Plays `w`, `a`, `s` and `d` as steps and `.` as a wait.
fn walk(game: &mut Prison, keys: &str) -> Result<(), Refusal> {
    keys.chars().try_for_each(|key| play(game, Move::ALL[".wdsa".find(key).unwrap()]).map(drop))
}

fn guard(game: &Prison) -> (Cell, Duty) {
    (game.position.guards[0].cell, game.position.guards[0].duty)
}

#[test]
fn a_cone_widens_and_walls_cast_shadows() {
    let game = gaol(&["@E....", "......", ">.....", "..#...", "......"]);
    let view = game.view();
    let sign = |cell| if view.sees(&view.guards[0], cell) { '*' } else { '.' };
    let rows = [0, 1, 2, 3, 4].map(|y| (0..6).map(|x| sign(Cell(x, y))).collect::<String>());
    assert_eq!(rows, ["....*.", "..***.", ".****.", "......", "......"]);
}

#[test]
fn a_patrol_prefers_ahead_then_right_then_left_then_back() {
    let mut game = gaol(&[">.##@", "#..#E"]);
    let cells = [(); 4].map(|()| walk(&mut game, ".").map(|()| guard(&game).0).unwrap());
    assert_eq!(cells, [Cell(1, 0), Cell(1, 1), Cell(2, 1), Cell(1, 1)]);
}

#[test]
fn a_guard_chases_searches_and_goes_back_to_his_post() {
    let mut game = gaol(&["#E###", "#@.h#", "##.##", "##.##", "##.##", "##s##"]);
    assert_eq!(play(&mut game, Move::Step(Direction::Right)), Ok(vec![Cue::Alarm]));
    assert_eq!(guard(&game), (Cell(2, 3), Duty::Chase(Cell(2, 1))));
    let mut caught = game.clone();
    walk(&mut caught, ".").unwrap();
    assert_eq!(caught.status(), Status::Lost);
    walk(&mut game, "d").unwrap();
    assert_eq!(guard(&game), (Cell(2, 2), Duty::Search(Cell(2, 1))));
    walk(&mut game, "..").unwrap();
    assert_eq!(guard(&game), (Cell(2, 1), Duty::LookAround(2)));
    assert_eq!(walk(&mut game, "a"), Err(Refusal::new("A guard is in the way.")));
    walk(&mut game, "........").unwrap();
    assert_eq!(guard(&game), (Cell(2, 5), Duty::Sentry { turns_next: false }));
}

#[test]
fn guards_do_not_pass_through_each_other() {
    let mut game = gaol(&[".><.#@E"]);
    walk(&mut game, ".").unwrap();
    assert_eq!(game.position.guards.iter().map(|by| by.cell.0).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_door_needs_its_own_key() {
    let mut game = gaol(&["ab@AE"]);
    assert_eq!(walk(&mut game, "add"), Err(Refusal::new("Locked. Find its key.")));
    walk(&mut game, "aadddd").unwrap();
    assert_eq!((game.status(), game.par, game.turns, game.score()), (Status::Won, 6, 8, 1250));
}

#[test]
fn faulty_rows_are_refused_with_the_reason() {
    let why = |rows| Prison::validate(&own(rows)).unwrap_err().message;
    assert_eq!(why(&["@.x.E"]), "`x` is none of the signs #.@EhaAbB^>v<s");
    assert_eq!(why(&["@@E"]), "a level needs one start `@` and an exit `E`");
    assert!(why(&["@E", "#"]).starts_with("the rows must be of one length"));
    let hopeless = Prison::prove(&own(&["@..<..E"])).unwrap_err();
    assert_eq!(hopeless.message, "no way out was found when the guards see 4 cells");
}

#[test]
fn designed_levels_can_be_won_but_only_the_first_by_walking_straight_out() {
    assert!(DESIGNED.len() >= 12);
    for (number, design) in (1..).zip(&*DESIGNED) {
        assert_eq!(Prison::prove(&Setup { level: Some(number), ..setup(6) }), Ok(()), "{number}");
        for sight in SHORTEST_SIGHT..=6 {
            let is_plain = solver::can_walk_straight_out(setup(sight).watch(&design.rows));
            assert_eq!(is_plain, number == 1, "level {number} at sight {sight}");
        }
    }
}

#[test]
fn generated_levels_are_won_unseen_at_par_by_the_solvers_route() {
    for seed in 0..20 {
        let mut game = with_context(seed, |context| Prison::start(setup(5), context)).0.unwrap();
        assert_eq!(game.design.name, None, "seed {seed} fell back on a designed level");
        assert!(!solver::can_walk_straight_out(game.watch()));
        for action in game.view().escape().unwrap() {
            play(&mut game, action).unwrap();
        }
        assert_eq!((game.status(), game.score()), (Status::Won, 1500), "seed {seed}");
    }
}
