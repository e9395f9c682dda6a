use super::Zone::*;
use super::*;
use crate::games::testing::{play, with_context};
use crate::rng::Rng;

/// One round against an opponent who attacks the legs and guards the body.
fn after_one_round(stamina: u16, attack: Zone, guard: Zone) -> Combat {
    let setup = Setup {
        opponent: Opponent::Brawler,
        name: None,
        stamina,
        strength: 8,
        foe_stamina: 12,
        foe_strength: 12,
        zone_damage: [150, 100, 75],
        insight: 0,
    };
    let mut game = with_context(0, |context| Combat::start(setup, context)).0.unwrap();
    game.plan.stance = Stance { attack: Legs, guard: Body };
    play(&mut game, Move::Fight(Stance { attack, guard })).unwrap();
    game
}

#[test]
fn damage_follows_strength_and_zone_and_a_matching_guard_blocks() {
    let left = |game: Combat| (game.player().stamina, game.foe().stamina);
    assert_eq!(left(after_one_round(20, Legs, Head)), (11, 6));
    assert_eq!(left(after_one_round(20, Body, Legs)), (20, 12));
    assert_eq!(left(after_one_round(20, Head, Legs)), (20, 0));
}

#[test]
fn the_player_loses_if_both_fall() {
    assert_eq!(after_one_round(10, Head, Head).status(), Status::Won);
    assert_eq!(after_one_round(9, Head, Head).status(), Status::Lost);
}

#[test]
fn the_guard_is_hidden_without_insight() {
    assert_eq!(after_one_round(20, Body, Legs).view().foe_guard, None);
}

#[test]
fn the_brawler_strikes_where_he_threatens_and_the_trickster_one_lower() {
    for (opponent, steps) in [(Opponent::Brawler, 0), (Opponent::Trickster, 1)] {
        let (habits, mut rng) = (opponent.habits(), Rng::new(1));
        let plans = (0..200).map(|_| habits.plan(None, 0, &mut rng));
        let true_to_form = plans.filter(|plan| plan.threat.below(steps) == plan.stance.attack);
        assert!(true_to_form.count() > 160, "{opponent:?}");
    }
}
