use serde_json::json;

use super::chambers::{Rooms, fillable};
use super::*;
use crate::games::{GameKind, Presets, Round};

const BRIEFLY: Effort = Effort::nodes(300);

/// The top left of a forest that is otherwise all trees. `1` is to move.
fn position(rows: &[&str]) -> Position {
    let side = Side { lives: 1, ..Side::default() };
    let mut position =
        Position { free: Bitboard::EMPTY, rocks: Bitboard::EMPTY, mover: side, rival: side };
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
fn a_set_touches_a_site_if_it_holds_a_neighbour() {
    for held in Bitboard::ALL.spots().map(Bitboard::of) {
        for spot in Bitboard::ALL.spots() {
            assert_eq!(held.touches(spot), held.neighbours().contains(spot), "{held:?}, {spot:?}");
        }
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

#[test]
fn every_puzzle_has_exactly_one_solution_and_none_shorter() {
    let mode = GameKind::ForestWars.entry().mode("puzzles").unwrap();
    let mut seen = Vec::new();
    for stage in &mode.stages {
        let setup = Presets::built_in().setup(GameKind::ForestWars, Difficulty::Normal);
        let mut round = Round::new(GameKind::ForestWars, &setup.with(&stage.set), 0).unwrap();
        let view = round.view::<ForestWars>().unwrap();
        let (start, within) = (position_of(&view), view.moves_left.unwrap());
        assert!(stage.title.ends_with(&format!("within {within}")) && !seen.contains(&start));
        assert_eq!(puzzle::forcing(&start, within - 1).count(), 0, "{:?}", stage.set);
        seen.push(start);
        // Any other move has a refutation, which the defence finds, so this line is the only one.
        while let Some(view) = round.view::<ForestWars>().filter(|view| view.winner.is_none()) {
            let left = view.moves_left.unwrap();
            if view.turn == Seat::One {
                assert_eq!(
                    puzzle::forcing(&position_of(&view), left).count(),
                    1,
                    "{:?}",
                    stage.set
                );
            }
            round.play(&json!(in_puzzle(&view, left))).unwrap();
        }
        assert_eq!(round.stars(), 3);
    }
    assert_eq!(seen.len(), 64);
}

/// Through the rules alone, so that it does not rest on the solver's picture of them.
#[test]
fn of_all_lines_in_a_short_puzzle_one_beats_the_defence() {
    fn wins(round: &Round) -> usize {
        let view = round.view::<ForestWars>().unwrap();
        let ways = Direction::ALL.into_iter().flat_map(|way| [Move::Step(way), Move::Leap(way)]);
        let moves: Vec<Move> = match (view.winner, view.turn) {
            (Some(winner), _) => return usize::from(winner == Seat::One),
            (None, Seat::One) => ways.chain([Move::Axe, Move::Wait]).collect(),
            (None, Seat::Two) => in_puzzle(&view, view.moves_left.unwrap()).into_iter().collect(),
        };
        let after = |action| {
            let mut next = round.clone();
            next.play(&json!(action)).ok().map(|_| next)
        };
        moves.into_iter().filter_map(after).map(|next| wins(&next)).sum()
    }
    for number in 1..=28 {
        let mut setup = Presets::built_in().setup(GameKind::ForestWars, Difficulty::Normal);
        setup.set("puzzle", number);
        assert_eq!(wins(&Round::new(GameKind::ForestWars, &setup, 0).unwrap()), 1, "{number}");
    }
}

#[test]
fn the_masters_picture_follows_the_rules_past_lost_lives_and_over_streams() {
    let (mut rng, mut lives_lost) = (Rng::new(4), 0);
    for map in 0..=8 {
        let mut setup = Presets::built_in().setup(GameKind::ForestWars, Difficulty::Normal);
        for (key, value) in [("players", 2), ("lives", 3), ("leaps", 5), ("map", map)] {
            setup.set(key, value);
        }
        let mut round = Round::new(GameKind::ForestWars, &setup, 1).unwrap();
        while let Some(view) = round.view::<ForestWars>().filter(|view| view.winner.is_none()) {
            let before = node_of(&view);
            let actions: Vec<Action> = before.actions().collect();
            let action = *rng.pick(&actions).unwrap();
            let cues = round.play(&json!(move_of(&view, action).unwrap())).unwrap();
            let (expected, found) =
                (before.after(action), node_of(&round.view::<ForestWars>().unwrap()));
            if !expected.position.exits().is_empty() {
                assert_eq!((found.key(), found.trees), (expected.key(), expected.trees));
                lives_lost += usize::from(cues.contains(&crate::Cue::LifeLost));
            }
        }
    }
    assert!(lives_lost > 15);
}

#[test]
fn a_walk_that_is_called_the_longest_is() {
    let (mut rng, head, mut proved) = (Rng::new(8), Spot::new(2, 6), 0);
    for nodes in [0, 2000].repeat(60) {
        let patch = (0..5).flat_map(|column| (5..9).map(move |row| Spot::new(column, row)));
        let open = patch.filter(|&spot| spot != head && rng.percent(75));
        let free = open.fold(Bitboard::EMPTY, |all, spot| all | Bitboard::of(spot));
        let walk = master::walk::longest(head, free, Bitboard::EMPTY, nodes);
        walk.steps.iter().rev().fold((head, free), |(from, free), &to| {
            assert!((Bitboard::of(from).neighbours() & free).contains(to));
            (to, free - Bitboard::of(to))
        });
        assert!(!walk.is_longest || walk.steps.len() as i32 == longest_walk(head, free));
        assert!(walk.is_longest || nodes == 0);
        proved += usize::from(walk.is_longest);
    }
    assert!(proved > 90);
}

#[test]
fn the_packed_network_adds_up_as_a_plain_one_would() {
    let (weights, mut rng) = (network::learnt_weights(), Rng::new(2));
    for _ in 0..50 {
        let features = [0; 48].map(|_| rng.between(-120..=120) as i16);
        let unit = |(nth, unit): (usize, &[i16])| {
            let terms = unit.iter().zip(features.iter().chain(&[64]));
            let sum: i32 = terms.map(|(&weight, &x)| i32::from(weight) * i32::from(x)).sum();
            (if nth == 0 { sum } else { sum.max(0) } >> 4) * i32::from(unit[49])
        };
        let plain: i32 = weights.chunks(50).take(24).enumerate().map(unit).sum();
        assert_eq!(network::LEARNT[0].score(&features), plain >> 8);
    }
}

#[test]
fn the_master_counts_the_ground_that_its_own_lost_life_will_free() {
    let mut node =
        Node { position: position(&[".1......", "########", "2..."]), trees: Default::default() };
    node.position.mover.lives = 2;
    let mut master = Master::new(&network::LEARNT, 300);
    let outlook = |master: &mut Master, node: &Node| master.analyse(node).unwrap().1;
    node.position.free -=
        set_of(Site::all().filter(|site| site.cell().1 == 0 && site.cell().0 > 1));
    assert!(outlook(&mut master, &node) < 0, "with no trees to lose, a second life buys one step");
    node.trees[0] = set_of(Site::all().filter(|site| site.cell().1 == 0 && site.cell().0 > 1));
    assert!(outlook(&mut Master::new(&network::LEARNT, 300), &node) > 12_000);
}
