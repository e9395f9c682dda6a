//! Leads its target as a person would, and keeps out from under the bombs.

use super::Played;
use crate::TICKS_PER_SECOND;
use crate::games::invaders::{Alien, Area, Invaders, Mode, Move, Side, View};
use crate::rng::Rng;

const SECOND: i32 = TICKS_PER_SECOND as i32;

impl Played for Invaders {
    type Memory = ();

    fn careful(view: &View, _: &mut (), _: &mut Rng) -> Option<Move> {
        let (bound_for, tolerance) = (view.cannon.destination(), view.cannon.area.width / 6);
        let is_in_danger = ticks_until_hit(view, bound_for).is_some();
        if view.can_fire && !is_in_danger && would_hit(view) {
            return Some(Move::Fire);
        }
        let wanted = firing_position(view);
        if !is_in_danger && (wanted - bound_for).abs() <= tolerance {
            return None;
        }
        let place = safest_near(view, wanted);
        (is_in_danger || (place - bound_for).abs() > tolerance).then_some(Move::Seek(place as i16))
    }

    fn random(view: &View, rng: &mut Rng) -> Option<Move> {
        let side = [Side::Left, Side::Right][rng.below(2)];
        let moves = [
            Move::Run(side),
            Move::Nudge(side),
            Move::Seek(rng.between(-50..=view.sky.width + 50) as i16),
            Move::Stop,
            Move::Fire,
            Move::KeepFiring(side == Side::Left),
            Move::LetGo,
        ];
        rng.percent(15).then(|| moves[rng.below(moves.len())])
    }
}

/// The ticks that a shot takes to rise to `target`.
fn flight_to(view: &View, target: Area) -> i32 {
    (view.cannon.area.y - target.bottom()).max(0) * SECOND / view.speeds.shot
}

/// Where an alien's middle will be when a shot fired after `delay` ticks reaches it.
fn lead_alien(view: &View, alien: &Alien, delay: i32) -> i32 {
    let travel = view.speeds.fleet * (delay + flight_to(view, alien.area)) / SECOND;
    let after_turning = travel.min(2 * view.room_ahead - travel);
    alien.area.middle() + view.heading.sign() * after_turning
}

fn lead_ship(view: &View, delay: i32) -> Option<i32> {
    let ship = view.ship?;
    let travel = view.speeds.ship * (delay + flight_to(view, ship.area)) / SECOND;
    Some(ship.area.middle() + ship.heading.sign() * travel).filter(|&x| view.sky.spans(x))
}

fn would_hit(view: &View) -> bool {
    let is_over_muzzle =
        |x: i32, target: Area| (x - view.cannon.area.middle()).abs() <= target.width * 2 / 5;
    view.aliens.iter().any(|alien| is_over_muzzle(lead_alien(view, alien, 0), alien.area))
        || lead_ship(view, 0).zip(view.ship).is_some_and(|(x, ship)| is_over_muzzle(x, ship.area))
}

/// Where to stand for the next shot.
fn firing_position(view: &View) -> i32 {
    let here = view.cannon.area.middle();
    let ticks_to = |x: i32| (x - here).abs() * SECOND / view.speeds.cannon;
    // A fleet that outruns the cannon is best waited for.
    if view.speeds.fleet >= view.speeds.cannon && view.mode == Mode::Classic {
        return view.sky.middle();
    }
    let Some(alien) = quarry(view) else {
        return lead_ship(view, 0).map_or(view.sky.middle(), |x| x.min(here));
    };
    lead_alien(view, alien, ticks_to(lead_alien(view, alien, 0)))
}

/// A narrow fleet descends less often, so the flank goes first, unless the lowest row is close.
fn quarry<'a>(view: &View<'a>) -> Option<&'a Alien> {
    let (cannon, lowest) = (view.cannon.area, view.aliens.first()?);
    if view.mode == Mode::Classic && cannon.y - lowest.area.bottom() > 4 * lowest.area.height {
        return view.aliens.iter().min_by_key(|alien| alien.column);
    }
    let row = view.aliens.iter().take_while(|alien| alien.row == lowest.row);
    row.min_by_key(|alien| (lead_alien(view, alien, 0) - cannon.middle()).abs())
}

/// The place nearest to `wanted` that can be reached unhurt, or else the one that is hit latest.
fn safest_near(view: &View, wanted: i32) -> i32 {
    let cannon = view.cannon.area;
    let on_rail = |x: i32| x.clamp(cannon.width / 2, view.sky.width - cannon.width / 2);
    let sidesteps = (-6..=6).map(|thirds| cannon.middle() + thirds * cannon.width / 3);
    let cost = |&x: &i32| (-ticks_until_hit(view, x).unwrap_or(i32::MAX), (x - wanted).abs());
    sidesteps.chain([wanted]).map(on_rail).min_by_key(cost).unwrap_or(wanted)
}

/// When a bomb would first strike a cannon that set out for `place` now.
fn ticks_until_hit(view: &View, place: i32) -> Option<i32> {
    let (cannon, speeds) = (view.cannon.area, view.speeds);
    let middle_after = |ticks: i32| {
        let reach = speeds.cannon * ticks.max(0) / SECOND;
        cannon.middle() + (place - cannon.middle()).clamp(-reach, reach)
    };
    let strikes = |bomb: Area| {
        let arrives = (cannon.y - bomb.bottom()) * SECOND / speeds.bombs - 3;
        let leaves = (view.sky.bottom() - bomb.bottom()) * SECOND / speeds.bombs + 3;
        let (from, to) = (middle_after(arrives), middle_after(leaves));
        let clearance = (cannon.width + bomb.width) / 2 + cannon.width / 8;
        let covered = from.min(to) - clearance..=from.max(to) + clearance;
        // A bomb that is still high up leaves time for a shot first.
        (arrives < SECOND / 2 && covered.contains(&bomb.middle())).then_some(arrives)
    };
    view.bombs.iter().filter_map(|bomb| strikes(bomb.area)).min()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::bots::{Bot, Skill};
    use crate::games::{Difficulty, GameKind, Presets, Round, Status};

    fn wins(overrides: Value, seeds: u64) -> usize {
        let preset = Presets::built_in().setup(GameKind::Invaders, Difficulty::Normal);
        let setup = preset.with(&serde_json::from_value(overrides).unwrap());
        let is_won = |&seed: &u64| {
            let mut round = Round::new(GameKind::Invaders, &setup, seed).unwrap();
            Bot::new(GameKind::Invaders, Skill::Careful, seed).finish(&mut round) == Status::Won
        };
        (0..seeds).filter(is_won).count()
    }

    #[test]
    fn it_wins_standard_mode_nine_times_in_ten() {
        let won = wins(json!({}), 50);
        assert!(won >= 45, "{won} of 50");
    }

    #[test]
    fn a_player_who_only_fires_wins_under_one_round_in_twenty() {
        let setup = Presets::built_in().setup(GameKind::Invaders, Difficulty::Normal);
        let wins = |place: i16, ticks_a_shot: u32, seeds: u64| {
            let is_won = |&seed: &u64| {
                let mut round = Round::new(GameKind::Invaders, &setup, seed).unwrap();
                round.play(&json!({"seek": place})).unwrap();
                while round.status() == Status::Playing {
                    round.play(&json!("fire")).ok();
                    round.tick(ticks_a_shot);
                }
                round.status() == Status::Won
            };
            (0..seeds).filter(is_won).count()
        };
        assert!(wins(512, 6, 200) < 10);
        for (place, ticks_a_shot) in [(512, 1), (512, 15), (40, 6), (300, 6), (750, 6), (990, 6)] {
            assert_eq!(wins(place, ticks_a_shot, 20), 0, "at {place}, every {ticks_a_shot} ticks");
        }
    }

    #[test]
    fn it_clears_the_first_wave_of_1978() {
        let won = wins(json!({"mode": "1978", "lives": 3}), 10);
        assert!(won >= 9, "{won} of 10");
    }
}
