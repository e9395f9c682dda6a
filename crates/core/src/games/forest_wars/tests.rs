use super::*;
use crate::games::grid::Cell;
use crate::games::grid::Direction::{Down, Left, Right, Up};
use crate::games::testing::play;
use crate::rng::Rng;
use Seat::{One, Two};

fn at(column: u8, row: u8) -> Site {
    Site::at(Cell(column, row)).unwrap()
}

fn setup() -> Setup {
    let keys =
        r#"{"players": 2, "level": "normal", "lives": 2, "axes": 2, "waits": 4, "leaps": 1}"#;
    serde_json::from_str(keys).unwrap()
}

/// The top left of a forest: `1` and `2` are the players, `a` and `b` their trees.
fn forest(rows: &[&str]) -> ForestWars {
    let mut game = ForestWars::new(setup(), [at(20, 10), at(28, 13)]);
    for (row, marks) in (0..).zip(rows) {
        for (column, mark) in (0..).zip(marks.chars()) {
            match mark {
                '1' => game.planters[One].site = at(column, row),
                '2' => game.planters[Two].site = at(column, row),
                'a' => assert!(game.stack.push(One, at(column, row))),
                'b' => assert!(game.stack.push(Two, at(column, row))),
                _ => {}
            }
        }
    }
    game
}

fn refusal(game: &mut ForestWars, action: Move) -> String {
    let before = game.clone();
    let refusal = play(game, action).unwrap_err();
    assert_eq!(*game, before);
    refusal.to_string()
}

#[test]
fn a_step_plants_the_site_left_and_passes_the_turn() {
    let mut game = forest(&["1"]);
    assert_eq!(play(&mut game, Move::Step(Right)), Ok(vec![Cue::Plant]));
    assert_eq!((game.planters[One].site, game.turn), (at(1, 0), Two));
    assert_eq!(game.stack.owner(at(0, 0)), Some(One));
}

#[test]
fn the_fence_a_tree_and_the_rival_block_at_no_cost() {
    let mut game = forest(&["b12"]);
    for way in [Up, Left, Right] {
        assert_eq!(refusal(&mut game, Move::Step(way)), "That way is blocked.");
    }
}

#[test]
fn the_axe_fells_the_five_newest_or_all_there_are() {
    let mut game = forest(&["aaaaaaa1", "b"]);
    assert_eq!(play(&mut game, Move::Axe), Ok(vec![Cue::Fell]));
    assert!(game.stack.trees(One).eq([at(0, 0), at(1, 0)]));
    play(&mut game, Move::Wait).unwrap();
    play(&mut game, Move::Axe).unwrap();
    assert_eq!((game.stack.height(One), game.stack.height(Two)), (0, 1));
    play(&mut game, Move::Axe).unwrap();
    assert_eq!(refusal(&mut game, Move::Axe), "You have no trees to fell.");
    game.stack.push(One, at(0, 0));
    assert_eq!(refusal(&mut game, Move::Axe), "No axes left.");
}

#[test]
fn waits_run_out() {
    let mut game = forest(&["1"]);
    for _ in 0..8 {
        play(&mut game, Move::Wait).unwrap();
    }
    assert_eq!(refusal(&mut game, Move::Wait), "No waits left.");
    assert_eq!((game.planters[One].site, game.stack.height(One)), (at(0, 0), 0));
}

#[test]
fn a_leap_clears_exactly_one_tree_once() {
    let mut game = forest(&["..a", "..a", ".21b.b"]);
    for way in [Up, Left, Down] {
        assert!(refusal(&mut game, Move::Leap(way)).starts_with("A leap needs one tree"));
    }
    assert_eq!(play(&mut game, Move::Leap(Right)), Ok(vec![Cue::Leap]));
    assert_eq!((game.planters[One].site, game.stack.owner(at(2, 2))), (at(4, 2), Some(One)));
    play(&mut game, Move::Wait).unwrap();
    assert_eq!(refusal(&mut game, Move::Leap(Right)), "No leaps left.");
}

#[test]
fn being_closed_in_costs_a_life_and_every_tree_but_not_the_turn() {
    let mut game = forest(&["2bb", ".1"]);
    assert_eq!(play(&mut game, Move::Step(Left)), Ok(vec![Cue::Plant, Cue::LifeLost]));
    let Planter { site, lives, uses } = game.planters[Two];
    assert_eq!((site, lives, uses), (at(0, 0), 1, Uses { axes: 2, waits: 4, leaps: 1 }));
    assert_eq!((game.stack.height(Two), game.stack.height(One), game.turn), (0, 1, Two));
}

#[test]
fn a_player_still_closed_in_goes_to_a_site_with_a_way_out_or_loses() {
    let crowded = |clearing: &[Site]| {
        let mut game = forest(&["2"]);
        for site in Site::all().filter(|site| !clearing.contains(site)) {
            if game.view().is_free(site) {
                game.stack.push(One, site);
            }
        }
        play(&mut game, Move::Wait).unwrap();
        game
    };
    let game = crowded(&[at(3, 3), at(5, 5), at(5, 6), at(9, 9)]);
    assert!([at(5, 5), at(5, 6)].contains(&game.planters[Two].site));
    assert_eq!((game.planters[Two].lives, game.status()), (1, Status::Playing));
    assert_eq!(crowded(&[at(3, 3), at(9, 9)]).status(), Status::Won);
}

#[test]
fn the_last_life_ends_the_game() {
    let mut game = forest(&["2b", ".1"]);
    game.planters[Two].lives = 1;
    play(&mut game, Move::Step(Left)).unwrap();
    assert_eq!((game.status(), game.is_fine(), game.score()), (Status::Won, true, 1675));
}

#[test]
fn lopsided_starts_are_drawn_again() {
    let open = &Terrain::default();
    let is_fair = |starts| opening::is_fair(open, starts);
    assert!(is_fair([at(4, 3), at(24, 10)]));
    assert!(!is_fair([at(0, 0), at(14, 7)]));
    assert!(!is_fair([at(13, 7), at(15, 7)]));
    assert!((0..20).all(|seed| is_fair(draw_starts(open, &mut Rng::new(seed)))));
}

#[test]
fn buffs_add_uses_for_player_one_alone() {
    let mut setup = setup();
    let effects = [(Stat::Strength, 1), (Stat::Wits, 3), (Stat::Aim, 3)]
        .map(|(stat, points)| ForestWars::buff(&mut setup, stat, points).unwrap());
    assert_eq!(effects, ["axes +1", "waits +3", "leaps +2"]);
    let uses = ForestWars::new(setup, [at(0, 0), at(9, 9)]).planters.map(|planter| planter.uses);
    assert_eq!(uses, [Uses { axes: 3, waits: 7, leaps: 3 }, Uses { axes: 2, waits: 4, leaps: 1 }]);
}

#[test]
fn a_stream_can_be_leapt_and_a_rock_cannot_and_neither_can_be_trodden() {
    let (mut game, mut rows) = (forest(&["1"]), vec![".".repeat(29); 14]);
    rows[0].replace_range(1..2, "~");
    rows[1].replace_range(0..1, "#");
    game.terrain = rows.try_into().unwrap();
    for action in [Move::Step(Right), Move::Step(Down), Move::Leap(Down)] {
        refusal(&mut game, action);
    }
    assert_eq!(play(&mut game, Move::Leap(Right)), Ok(vec![Cue::Leap]));
}

#[test]
fn every_map_has_rocks_and_streams_and_no_ground_that_cannot_be_walked_to() {
    assert_eq!(MAPS.len(), 8);
    for map in MAPS.iter() {
        let has = |wanted| Site::all().any(|site| map.at(site) == Some(wanted));
        assert!(has(Obstacle::Rock) && has(Obstacle::Stream));
        let steps = map.distances(draw_starts(map, &mut Rng::new(1))[0]);
        assert!(Site::all().all(|site| steps[site.cell()].is_some() == map.at(site).is_none()));
    }
}
