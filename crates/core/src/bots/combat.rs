//! Reads the opponent from this fight alone: where his threats led, and where he has guarded.

use super::Played;
use crate::games::combat::{Combat, Move, Stance, View, Zone};
use crate::rng::Rng;

/// Trusts a threat, until the rounds so far show that blows land elsewhere.
fn expected_attack(view: &View) -> Zone {
    let evidence = |&steps: &usize| {
        let borne_out =
            view.history.iter().filter(|round| round.threat.below(steps) == round.foe.attack);
        2 * borne_out.count() + usize::from(steps == 0)
    };
    view.threat.below((0..3).max_by_key(evidence).unwrap_or(0))
}

/// Rounds in which he guarded `zone`, or followed the player's attack as he might now.
fn times_guarded(view: &View, zone: Zone) -> usize {
    let by_habit = view.history.iter().filter(|round| round.foe.guard == zone).count();
    let by_learning =
        view.history.windows(2).filter(|pair| pair[1].foe.guard == pair[0].player.attack);
    let is_repeat = view.history.last().is_some_and(|round| round.player.attack == zone);
    by_habit + if is_repeat { by_learning.count() } else { 0 }
}

impl Played for Combat {
    type Memory = ();

    fn careful(view: &View, _: &mut (), _: &mut Rng) -> Option<Move> {
        let promise = |&zone: &Zone| {
            let openness = match view.foe_guard.or(view.repeated_attack()) {
                Some(guard) => usize::from(guard != zone),
                None => (view.history.len() + 1).saturating_sub(times_guarded(view, zone)),
            };
            openness * usize::from(view.player.damage[zone as usize])
        };
        let attack = Zone::ALL.into_iter().max_by_key(promise)?;
        Some(Move::Fight(Stance { attack, guard: expected_attack(view) }))
    }

    fn random(_: &View, rng: &mut Rng) -> Option<Move> {
        let [attack, guard] = [(); 2].map(|()| Zone::ALL[rng.below(3)]);
        Some(Move::Fight(Stance { attack, guard }))
    }
}

#[cfg(test)]
mod tests {
    use crate::bots::{Bot, Skill};
    use crate::games::{Difficulty, GameKind, Presets, Round, Status};

    #[test]
    fn reading_beats_mashing_against_every_opponent() {
        let mut modes: Vec<_> = GameKind::Combat.entry().modes.iter().collect();
        modes.retain(|mode| mode.stages.is_empty());
        assert_eq!(modes.len(), 7);
        for mode in modes {
            let setup =
                Presets::built_in().setup(GameKind::Combat, Difficulty::Normal).with(&mode.set);
            let [careful, random] = [Skill::Careful, Skill::Random].map(|skill| {
                let wins = (0..200).filter(|&seed| {
                    let mut round = Round::new(GameKind::Combat, &setup, seed).unwrap();
                    Bot::new(GameKind::Combat, skill, seed).finish(&mut round) == Status::Won
                });
                wins.count()
            });
            assert!(careful >= 180 && random <= 40, "{}: {careful} and {random} of 200", mode.id);
        }
    }

    #[test]
    fn one_move_repeated_beats_nobody_but_the_brawler() {
        let (game, zones) = (GameKind::Combat, ["head", "body", "legs"]);
        let mut setups = Vec::new();
        for mode in &game.entry().modes {
            for &difficulty in mode.difficulties() {
                let setup = mode.setup(game, difficulty, &Default::default());
                setups.extend(mode.stages.iter().skip(1).map(|it| setup.clone().with(&it.set)));
                setups.extend((mode.stages.is_empty() && mode.id != "brawler").then_some(setup));
            }
        }
        assert_eq!(setups.len(), 6 * 4);
        for (setup, seed) in setups.iter().flat_map(|it| (0..90).map(move |seed| (it, seed))) {
            let (attack, guard) = (zones[seed % 3], zones[seed / 3 % 3]);
            let mut round = Round::new(game, setup, seed as u64).unwrap();
            let fight = serde_json::json!({"fight": {"attack": attack, "guard": guard}});
            while round.play(&fight).is_ok() {}
            assert_eq!(round.status(), Status::Lost, "{setup:?}: {fight}, seed {seed}");
        }
    }
}
