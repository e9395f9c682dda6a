use vindication_core::games::combat::{Combat, Move, Stance, View, Zone};

use super::Spoken;
use crate::canvases::combat::name_of;
use crate::ui::Painter;

impl Spoken for Combat {
    const MOVES: &str = "Type where you attack and where you guard, of head, body and legs: such as \
        head legs. Look tells what he has done so far.";

    fn tell(view: &View, painter: &mut Painter) {
        let round = view.history.len();
        painter.state(&format!("{}. {}", view.name, view.repute));
        let harm = |damage| if damage == 0 { "blocked".into() } else { format!("{damage} harm") };
        if let Some(last) = view.history.last() {
            let his = format!(
                "He guarded {} and struck {}",
                name_of(last.foe.guard),
                name_of(last.foe.attack)
            );
            painter.keyed(
                format!("blows {round}"),
                &format!("Your blow: {}. {his}: {}.", harm(last.dealt), harm(last.taken)),
            );
        }
        painter.state(&format!("Stamina: you {}, he {}.", view.player.stamina, view.foe.stamina));
        if view.player.stamina > 0 && view.foe.stamina > 0 {
            let guard = view.foe_guard.map(|zone| format!(" He guards his {}.", name_of(zone)));
            let threat = name_of(view.threat);
            painter.keyed(
                format!("tell {round}"),
                &format!(
                    "{} That threatens your {threat}.{}",
                    view.tell,
                    guard.unwrap_or_default()
                ),
            );
        }
        for (nth, past) in (1..).zip(view.history) {
            let [threat, blow, guard] = [past.threat, past.foe.attack, past.foe.guard].map(name_of);
            painter.answer(
                "look",
                &format!("Round {nth}: threatened {threat}, struck {blow}, guarded {guard}."),
            );
        }
        let [head, body, legs] = view.player.damage;
        painter.answer("look", &format!("Your blows do: head {head}, body {body}, legs {legs}."));
    }

    fn read(_: &View, words: &[&str]) -> Option<Move> {
        let zone = |word: &str| Zone::ALL.into_iter().find(|&zone| name_of(zone).starts_with(word));
        let ([attack, guard] | ["attack", attack, "guard", guard]) = words else { return None };
        Some(Move::Fight(Stance { attack: zone(attack)?, guard: zone(guard)? }))
    }
}
