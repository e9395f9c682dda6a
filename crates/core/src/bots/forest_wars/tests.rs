use serde_json::json;

use super::chambers::{Rooms, fillable};
use super::*;
use crate::games::{GameKind, Presets, Round};

const BRIEFLY: Effort = Effort::nodes(300);

/// The top left of a forest that is otherwise all trees. `1` is to move.
fn position(rows: &[&str]) -> Position {
    let side = Side { lives: 1, ..Side::default() };
    let mut position = Position { free: Bitboard::EMPTY, mover: side, rival: side };
    for (row, marks) in (0..).zip(rows) {
        for (column, mark) in (0..).zip(marks.chars()) {
            match mark {
                '.' => position.free |= Bitboard::of(Spot::new(column, row)),
                '1' => position.mover.head = Spot::new(column, row),
                '2' => position.rival.head = Spot::new(column, row),
                _ => {}
            }
        }
    }
    position
}

fn longest_walk(head: Spot, free: Bitboard) -> i32 {
    let exits = (Bitboard::of(head).neighbours() & free).spots();
    exits.map(|next| 1 + longest_walk(next, free - Bitboard::of(next))).max().unwrap_or(0)
}

#[test]
fn bits_have_the_neighbours_and_colours_of_their_sites() {
    for site in Site::all() {
        let around = Direction::ALL.into_iter().filter_map(|way| site.step(way));
        let expected = around.fold(Bitboard::EMPTY, |all, next| all | Bitboard::of(spot_of(next)));
        let (spot, colour) = (spot_of(site), usize::from(site.cell().0 + site.cell().1) % 2);
        assert_eq!(Bitboard::of(spot).neighbours() & Bitboard::ALL, expected);
        assert_eq!(spot.colour(), colour);
        assert_eq!((Bitboard::of(spot) & Bitboard::COLOURS[colour]).first(), Some(spot));
    }
}

#[test]
fn a_set_counts_and_holds_the_sites_put_in_it() {
    let (mut rng, mut sites) = (Rng::new(5), Site::all().map(spot_of).collect::<Vec<_>>());
    rng.shuffle(&mut sites);
    let mut set = Bitboard::EMPTY;
    for (size, spot) in (0..).zip(sites) {
        assert_eq!((set.count(), set.has_several(), set.contains(spot)), (size, size > 1, false));
        set |= Bitboard::of(spot);
        assert!(set.contains(spot));
    }
    assert!((Bitboard::of(Spot::new(3, 0)) | Bitboard::of(Spot::new(3, 1))).has_several());
}

#[test]
fn territory_goes_to_the_nearer_player_and_ties_to_the_mover() {
    let shares = |rows| {
        let territory = Territory::of(&position(rows));
        (territory.mover.count(), territory.rival.count(), territory.is_divided)
    };
    assert_eq!(shares(&["1....2"]), (2, 2, false));
    assert_eq!(shares(&["1...2."]), (2, 2, false));
    assert_eq!(shares(&["1.#..2"]), (1, 2, true));
    assert_eq!(shares(&[".12.."]), (1, 2, true));
}

#[test]
fn one_branch_of_chambers_counts_and_the_checkerboard_bounds_it() {
    let steps = |rows| fillable(position(rows).mover.head, position(rows).free);
    assert_eq!(steps(&["..#1#...", "........"]), 8);
    assert_eq!(steps(&["...", "1..", "..."]), 7);
    assert_eq!(steps(&["1..", "...", "..."]), 8);
}

#[test]
fn the_bound_is_never_short_and_the_beam_finds_the_longest_walk() {
    let (mut rng, head, mut rooms) = (Rng::new(7), Spot::new(2, 6), Rooms::new(4));
    for _ in 0..150 {
        let patch = (0..5).flat_map(|column| (5..9).map(move |row| Spot::new(column, row)));
        let open = patch.filter(|&spot| spot != head && rng.percent(72));
        let free = open.fold(Bitboard::EMPTY, |all, spot| all | Bitboard::of(spot));
        let longest = longest_walk(head, free);
        assert!(fillable(head, free) >= longest, "{free:?}");
        for from in [head, head, Spot::new(5, 6)] {
            assert_eq!(rooms.fillable(from, free), fillable(from, free));
        }
        let step = filling::best_step(head, free, 1000);
        let walked = step.map_or(0, |step| 1 + longest_walk(step, free - Bitboard::of(step)));
        assert_eq!(walked, longest, "{free:?}");
    }
}

#[test]
fn the_search_shuts_the_door_on_its_rival() {
    let position = position(&["....#..", "......2", "...1#..", "....###", "....###"]);
    assert_eq!(search::best_action(&position, BRIEFLY), Some(Action::Step(Spot::new(3, 1))));
}

#[test]
fn powers_are_spent_to_save_a_life_and_not_on_one_already_lost() {
    let mut cornered = position(&[".1#.....", "###.....", "########", "2..."]);
    cornered.mover.leaps = 1;
    assert_eq!(search::best_action(&cornered, BRIEFLY), Some(Action::Leap(Spot::new(3, 0))));

    let mut level = position(&["1.#2.."]);
    level.mover.waits = 2;
    assert_eq!(search::best_action(&level, BRIEFLY), Some(Action::Wait));

    let mut doomed = position(&["1.#2.........."]);
    (doomed.mover.waits, doomed.mover.lives) = (2, 2);
    assert_eq!(search::best_action(&doomed, BRIEFLY), Some(Action::Step(Spot::new(1, 0))));
}

fn two_player_round(seed: u64) -> Round {
    let mut setup = Presets::built_in().setup(GameKind::ForestWars, Difficulty::Normal);
    setup.set("players", 2);
    Round::new(GameKind::ForestWars, &setup, seed).unwrap()
}

#[test]
fn the_searchs_picture_moves_as_the_rules_do() {
    let (mut rng, mut compared) = (Rng::new(3), 0);
    for seed in 0..20 {
        let mut round = two_player_round(seed);
        loop {
            let view = round.view::<ForestWars>().unwrap();
            let before = position_of(&view);
            let steps = before.exits().spots().map(Action::Step);
            let powers = before.leaps().chain(before.stalls()).filter(|_| rng.percent(15));
            let actions: Vec<Action> = steps.chain(powers).collect();
            let action = *rng.pick(&actions).unwrap();
            round.play(&json!(move_of(&view, action).unwrap())).unwrap();
            let (expected, found) =
                (before.after(action), position_of(&round.view::<ForestWars>().unwrap()));
            if expected.exits().is_empty() {
                assert_eq!(found.mover.lives, 1);
                break;
            }
            assert_eq!((found.free, found.key()), (expected.free, expected.key()));
            compared += 1;
        }
    }
    assert!(compared > 300);
}

#[test]
fn normal_beats_easy_from_either_seat() {
    for seat in Seat::BOTH {
        let mut round = two_player_round(1);
        let mut players = Seat::BOTH.map(|player| {
            let level = if player == seat { Difficulty::Normal } else { Difficulty::Easy };
            Forester::new(Style::Level(level), 1)
        });
        while let Some(view) = round.view::<ForestWars>().filter(|view| view.winner.is_none()) {
            round.play(&json!(players[view.turn].choose(&view))).unwrap();
        }
        assert_eq!(round.view::<ForestWars>().unwrap().winner, Some(seat));
    }
}
