use serde_json::{Value, json};

use super::*;
use crate::Cue;
use crate::games::testing::{play, with_context};
use crate::games::{Difficulty, GameKind, Presets};

fn game_with(overrides: Value) -> Invaders {
    let preset = Presets::built_in().setup(GameKind::Invaders, Difficulty::Normal);
    let setup = preset.with(&serde_json::from_value(overrides).unwrap());
    let setup = setup.typed::<Invaders>().unwrap();
    with_context(1, |context| Invaders::start(setup, context)).0.unwrap()
}

/// Standard mode without lightning, but for what a cannon draws by standing still.
fn standard() -> Invaders {
    game_with(json!({"lightning_gap": [3600, 3600]}))
}

/// The 1978 mode without alien shots.
fn classic() -> Invaders {
    game_with(json!({"mode": "1978", "lives": 3, "waves": 0, "reloads": [[0, 3600]]}))
}

fn pass(game: &mut Invaders, ticks: u32) -> Vec<Cue> {
    with_context(1, |context| (0..ticks).for_each(|_| game.tick(context))).1
}

/// Passes time under the rules that leave a cannon alone, however long it stands still.
fn pass_unprovoked(game: &mut Invaders, ticks: u32) -> Vec<Cue> {
    let pass = |context: &mut RoundContext| {
        context.revision = 1;
        (0..ticks).for_each(|_| game.tick(context));
    };
    with_context(1, pass).1
}

/// Puts the player's shot just under `target`, and lets it strike.
fn shoot(game: &mut Invaders, target: Area) -> Vec<Cue> {
    game.field.shot = Some(target.below((1, 4)));
    pass(game, 1)
}

fn shoot_lowest(game: &mut Invaders) -> Vec<Cue> {
    let target = game.field.aliens[0].area;
    shoot(game, target)
}

fn shoot_ship(game: &mut Invaders) -> Vec<Cue> {
    let target = game.field.ship.unwrap().area;
    shoot(game, target)
}

#[test]
fn the_standard_fleet_marches_a_column_a_second_then_drops_a_row_and_turns() {
    let mut game = standard();
    let corner = |game: &Invaders| (game.field.aliens[0].area.x, game.field.aliens[0].area.y);
    assert_eq!((game.field.aliens.len(), corner(&game)), (24, (12, 288)));
    pass_unprovoked(&mut game, 60);
    assert_eq!(corner(&game), (97, 288));
    pass_unprovoked(&mut game, 5 * 60 + 12);
    assert_eq!(corner(&game), (522, 360));
    pass_unprovoked(&mut game, 12);
    assert_eq!(corner(&game), (505, 360));
}

#[test]
fn the_shooter_steps_ten_units_and_no_flood_of_keys_hurries_it() {
    let mut game = standard();
    play(&mut game, Move::Nudge(Side::Left)).unwrap();
    pass(&mut game, 10);
    assert_eq!(game.field.cannon.area.x, 470);
    for _ in 0..20 {
        (0..50).for_each(|_| drop(play(&mut game, Move::Nudge(Side::Right))));
        pass(&mut game, 1);
    }
    assert_eq!(game.field.cannon.area.x, 570);
}

#[test]
fn firing_never_stops_a_run_and_only_one_bullet_flies() {
    let mut game = standard();
    play(&mut game, Move::Run(Side::Right)).unwrap();
    assert_eq!(play(&mut game, Move::Fire), Ok(vec![Cue::Shot]));
    assert!(play(&mut game, Move::Fire).is_err());
    pass(&mut game, 20);
    assert_eq!(game.field.cannon.area.x, 580);
    pass(&mut game, 200);
    assert_eq!(game.field.cannon.area.right(), 1024);
}

#[test]
fn a_held_trigger_fires_again_until_it_is_let_go() {
    let mut game = standard();
    play(&mut game, Move::KeepFiring(true)).unwrap();
    assert!(pass(&mut game, 60).contains(&Cue::Shot));
    play(&mut game, Move::LetGo).unwrap();
    assert!(!pass(&mut game, 120).contains(&Cue::Shot));
}

#[test]
fn the_fastest_bullet_strikes_the_lowest_enemy_in_its_way() {
    let mut game = game_with(json!({"bullet_speed": 200, "shot_boost": 100}));
    game.field.shot = Some(Area::new(40, 450, 6, 28));
    assert_eq!(pass(&mut game, 1), [Cue::Kill]);
    assert_eq!((game.score(), game.field.aliens.len(), game.field.aliens[0].column), (10, 23, 1));
}

#[test]
fn each_hit_costs_one_of_two_lives_however_fast_the_bomb() {
    let mut game = game_with(json!({"bomb_speed": 200, "respite": 0}));
    for (kind, status) in
        [(BombKind::Lightning, Status::Playing), (BombKind::Firebomb, Status::Lost)]
    {
        game.field.bombs = vec![Bomb { area: Area::new(500, 600, 12, 54), kind }; 2];
        assert_eq!(pass(&mut game, 1), [Cue::LifeLost]);
        assert_eq!(game.status(), status);
    }
}

#[test]
fn the_boss_enters_at_seventeen_seconds_bombs_the_shooter_and_returns() {
    let mut game = standard();
    assert!(!pass_unprovoked(&mut game, 1019).contains(&Cue::Saucer));
    assert!(pass_unprovoked(&mut game, 1).contains(&Cue::Saucer));
    assert_eq!(game.field.ship.unwrap().area, Area::new(1021, 0, 116, 54));
    pass_unprovoked(&mut game, 178);
    assert_eq!(game.field.bombs, []);
    pass_unprovoked(&mut game, 1);
    assert_eq!(game.field.bombs[0].kind, BombKind::Firebomb);
    play(&mut game, Move::Run(Side::Right)).unwrap();
    assert!(pass_unprovoked(&mut game, 330).contains(&Cue::Saucer));
}

#[test]
fn winning_takes_all_the_enemies_and_two_hits_on_the_boss() {
    let mut game = standard();
    for left in (0..24).rev() {
        shoot_lowest(&mut game);
        assert_eq!(game.field.ship.is_some(), left <= 6);
    }
    shoot_ship(&mut game);
    assert!(game.field.ship.unwrap().is_damaged);
    assert_eq!((game.status(), game.score()), (Status::Playing, 240));
    shoot_ship(&mut game);
    assert_eq!((game.status(), game.score()), (Status::Won, 290));
}

#[test]
fn an_enemy_on_the_shooters_row_ends_the_game_with_lives_to_spare() {
    let mut game = game_with(json!({"lightning_gap": [3600, 3600], "boss_after": 7200}));
    pass_unprovoked(&mut game, 5 * 372 - 1);
    assert_eq!(game.status(), Status::Playing);
    pass_unprovoked(&mut game, 1);
    assert_eq!((game.status(), game.field.lives), (Status::Lost, 2));
}

#[test]
fn in_1978_one_alien_moves_each_tick_from_the_bottom_left() {
    let mut game = classic();
    assert_eq!(pass(&mut game, 2), [Cue::March1]);
    let xs: Vec<_> = game.field.aliens.iter().take(3).map(|alien| alien.area.x).collect();
    assert_eq!((game.field.aliens.len(), xs), (55, vec![28, 44, 58]));
    assert_eq!(pass(&mut game, 4 * 55), [Cue::March2, Cue::March3, Cue::March4, Cue::March1]);
    pass(&mut game, 6 * 55 - 2);
    assert_eq!(game.field.aliens[0].area, Area::new(46, 126, 12, 10));
    pass(&mut game, 1);
    assert_eq!(game.field.aliens[0].area, Area::new(44, 134, 12, 10));
}

#[test]
fn the_last_alien_is_faster_going_right() {
    for (heading, x) in [(Side::Right, 32), (Side::Left, 22)] {
        let mut game = classic();
        game.field.aliens.truncate(1);
        game.field.heading = heading;
        pass(&mut game, 2);
        assert_eq!(game.field.aliens[0].area.x, x);
    }
}

#[test]
fn waves_are_worth_990_start_lower_and_earn_one_extra_life() {
    let mut game = classic();
    let mut drops = Vec::new();
    for wave in 1..=10 {
        let mut cues = Vec::new();
        for _ in 0..55 {
            game.field.bunkers.clear();
            cues.extend(shoot_lowest(&mut game));
        }
        assert_eq!((game.score(), cues.contains(&Cue::ExtraLife)), (990 * wave, wave == 2));
        pass(&mut game, 61);
        drops.push(game.field.aliens[0].area.y - 126);
    }
    assert_eq!(drops, [24, 40, 48, 48, 48, 56, 56, 56, 24, 40]);
    assert_eq!((game.field.lives, game.field.bunkers.len()), (4, 4));
}

#[test]
fn shots_wear_a_way_through_a_bunker() {
    let mut game = classic();
    play(&mut game, Move::Seek(80)).unwrap();
    pass(&mut game, 40);
    play(&mut game, Move::Fire).unwrap();
    pass(&mut game, 2);
    let stands = |game: &Invaders, y| game.field.bunkers[1].stands_at(80, y);
    assert_eq!((game.field.shot, stands(&game, 207), stands(&game, 200)), (None, false, true));
    play(&mut game, Move::KeepFiring(true)).unwrap();
    pass(&mut game, 60);
    assert!((192..208).all(|y| !stands(&game, y)) && game.score() > 0);
}

#[test]
fn the_saucer_comes_by_the_clock_and_pays_by_the_count_of_shots() {
    for (shots, aliens, met) in [(22, 8, Some((224, 50))), (23, 8, Some((-18, 300))), (0, 7, None)]
    {
        let mut game = classic();
        pass(&mut game, 1535);
        assert_eq!(game.field.ship, None);
        game.field.aliens.truncate(aliens);
        game.field.shots = shots;
        pass(&mut game, 1);
        let entered_at = game.field.ship.map(|ship| ship.area.x);
        let paid = entered_at.map(|_| shoot_ship(&mut game)).map(|_| game.score());
        assert_eq!(entered_at.zip(paid), met);
    }
}

#[test]
fn three_alien_shots_fall_every_third_tick_and_one_is_aimed() {
    for (aliens, fall) in [(9, 4), (8, 5)] {
        let mut game = game_with(json!({"mode": "1978", "reloads": [[0, 3]]}));
        game.field.aliens.truncate(aliens);
        pass(&mut game, 20);
        let heights = |game: &Invaders| game.field.bombs.iter().map(|it| it.area.y).sum::<i32>();
        let before = heights(&game);
        pass(&mut game, 3);
        assert_eq!((game.field.bombs.len(), heights(&game) - before), (3, 3 * fall));
        let aimed = game.field.bombs.iter().find(|bomb| bomb.kind == BombKind::Aimed).unwrap();
        assert!(aimed.area.middle().abs_diff(game.field.cannon.area.middle()) <= 8);
    }
}

#[test]
fn aliens_fire_sooner_as_the_score_rises() {
    let first_shot = |score| {
        let mut game = game_with(json!({"mode": "1978"}));
        game.field.score = score;
        (1..100).find(|_| {
            pass(&mut game, 1);
            !game.field.bombs.is_empty()
        })
    };
    assert_eq!([0, 200, 3000].map(first_shot), [Some(73), Some(49), Some(22)]);
}

#[test]
fn in_1978_a_shot_and_a_bomb_that_meet_are_both_spent() {
    for (pass, left) in [(pass as fn(&mut Invaders, u32) -> Vec<Cue>, 0), (pass_unprovoked, 1)] {
        let mut game = classic();
        game.field.bombs = vec![Bomb { area: Area::new(10, 160, 3, 7), kind: BombKind::Aimed }];
        game.field.shot = Some(Area::new(11, 190, 1, 4));
        pass(&mut game, 9);
        assert_eq!([game.field.bombs.len(), game.field.shot.iter().count()], [left; 2]);
    }
}

#[test]
fn an_endless_run_brings_quicker_waves_and_tougher_bosses() {
    let mut game = game_with(json!({"endless": true, "lightning_gap": [3600, 3600]}));
    let waves = [(); 4].map(|()| {
        let (speed, mut hits) = (game.view().speeds.fleet, 0);
        (0..24).for_each(|_| drop(shoot_lowest(&mut game)));
        while game.field.ship.is_some() {
            shoot_ship(&mut game);
            hits += 1;
        }
        pass(&mut game, 61);
        (speed, hits, game.field.lives)
    });
    assert_eq!(waves, [(85, 2, 2), (102, 2, 2), (102, 3, 3), (113, 3, 3)]);
    assert_eq!((game.status(), game.field.aliens.len()), (Status::Playing, 24));
}

#[test]
fn two_players_change_places_at_each_hit_until_both_are_out() {
    let quiet = json!({"mode": "1978", "reloads": [[0, 3600]], "lives": 2, "two_players": true});
    let mut game = game_with(quiet);
    shoot_lowest(&mut game);
    for seat in [Seat::One, Seat::Two, Seat::One, Seat::Two] {
        let turns = game.view().turns.unwrap();
        assert_eq!((game.status(), turns.playing, turns.scores), (Status::Playing, seat, [10, 0]));
        game.field.bombs = vec![Bomb { area: game.field.cannon.area, kind: BombKind::Aimed }];
        pass(&mut game, 275);
    }
    assert_eq!((game.status(), game.score()), (Status::Lost, 10));
}
