//! A duel in a torchlit yard: stamina, the opponent's tell, the choice and the rounds so far.

mod yard;

use vindication_core::Cue;
use vindication_core::games::combat::{Combat, Fighter, Move, Stance, View, Zone};

use super::Canvas;
use super::board::gauge;
use crate::context::Context;
use crate::input::{Action, Control, Intent};
use crate::ui::{Cut, Ink, Millis, Painter, Rect, text};

const HEAD: Action = Action::new("combat.head", "h Up");
const BODY: Action = Action::new("combat.body", "b Right");
const LEGS: Action = Action::new("combat.legs", "l Down");
const UNDO: Action = Action::new("combat.undo", "Backspace Left");
const ZONE_KEYS: [Action; 3] = [HEAD, BODY, LEGS];
/// Panes whose spots are the three zones.
const ATTACK: &str = "attack";
const GUARD: &str = "guard";

#[derive(Default)]
pub struct CombatCanvas {
    attack: Option<Zone>,
    /// Only a click can choose the guard first.
    guard: Option<Zone>,
    fought_at: Option<Millis>,
}

pub(super) fn name_of(zone: Zone) -> &'static str {
    ["head", "body", "legs"][zone as usize]
}

impl Canvas for CombatCanvas {
    type Game = Combat;

    const CONTROLS: &'static [Control] = &[
        Control::new(&[HEAD], "head"),
        Control::new(&[BODY], "body"),
        Control::new(&[LEGS], "legs"),
        Control::new(&[UNDO], "choose again"),
    ];

    fn react(&mut self, _: &View, intent: &Intent, _: &Context) -> Option<Move> {
        let (zone, is_attack) = match intent {
            Intent::Act(UNDO) => {
                (self.attack, self.guard) = (None, None);
                return None;
            }
            Intent::Act(key) => {
                (ZONE_KEYS.iter().position(|own| own == key)?, self.attack.is_none())
            }
            Intent::Click(pointer) => (pointer.index, pointer.pane == ATTACK),
            _ => return None,
        };
        *(if is_attack { &mut self.attack } else { &mut self.guard }) = Some(Zone::ALL[zone]);
        self.fought_at = None;
        Some(Move::Fight(Stance { attack: self.attack?, guard: self.guard? }))
    }

    fn observe(&mut self, _: &View, _: &[Cue], now: Millis) {
        (self.attack, self.guard, self.fought_at) = (None, None, Some(now));
    }

    fn verdict(view: &View) -> Option<String> {
        (view.player.stamina == 0 && view.foe.stamina == 0).then(|| "Both fall: lost".into())
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let rest = draw_bars(view, painter, area);
        let (scene, lower) = rest.cut_bottom(if area.height > 30 { 11 } else { 7 });
        let acted = painter.animate(self.fought_at, 900);
        yard::draw(view, painter, scene, (self.attack, self.guard), acted);
        let (words, panes) = lower.cut_top(2);
        if view.player.stamina > 0 && view.foe.stamina > 0 {
            let guard = view.foe_guard.map(|zone| format!(" He guards his {}.", name_of(zone)));
            let tell = format!("{}{}", view.tell, guard.unwrap_or_default());
            painter.centred(words, &tell, Ink::Accent.bold());
        }
        painter.centred(words.row(1), view.repute, Ink::Dim);
        let (choice, rounds) = panes.middle(110, u16::MAX).cut_left(32);
        self.draw_choice(view, painter, choice);
        draw_rounds(view, painter, rounds);
    }

    fn preview(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (scene, tell) = draw_bars(view, painter, area).cut_bottom(1);
        yard::draw(view, painter, scene, (Some(Zone::Body), None), None);
        painter.centred(tell, view.tell, Ink::Accent.bold());
    }
}

impl CombatCanvas {
    fn draw_choice(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (left, right) = area.cut_left(area.width / 2);
        let panes = [
            (left, ATTACK, "Attack", self.attack, view.player, self.attack.is_none()),
            (right, GUARD, "Guard next", self.guard, view.foe, self.attack.is_some()),
        ];
        for (area, pane, title, chosen, striker, is_next) in panes {
            let inside = painter.panel(area, title, is_next);
            let pitch = (inside.height / 3).max(1);
            for (nth, zone) in Zone::ALL.into_iter().enumerate() {
                let row = inside.part(0, nth as u16 * pitch + pitch / 2, u16::MAX, 1);
                let key =
                    if chosen == Some(zone) { "►".into() } else { painter.key(ZONE_KEYS[nth]) };
                let rest = painter.text(row, &key, if is_next { Ink::Accent } else { Ink::Dim });
                painter.text(rest.cut_left(1).1, name_of(zone), Ink::Text);
                painter.right(row, &format!("-{}", striker.damage[nth]), Ink::Dim);
                if chosen == Some(zone) {
                    painter.highlight(row, Ink::Raised);
                }
                painter.spot(row, pane, nth);
            }
        }
    }
}

/// Returns the room below them.
fn draw_bars(view: &View, painter: &mut Painter, area: Rect) -> Rect {
    let (bars, rest) = area.cut_top(1);
    // The names differ in length, and the bars must not.
    let (own, foes) =
        bars.cut_left((bars.width + 3).saturating_sub(text::width(view.name)).max(40) / 2);
    draw_stamina(painter, own.inset(1, 0), "You", view.player, Ink::Good);
    draw_stamina(painter, foes.inset(1, 0), view.name, view.foe, Ink::Bad);
    rest
}

fn draw_stamina(painter: &mut Painter, row: Rect, name: &str, fighter: Fighter, ink: Ink) {
    let rest = painter.text(row, &format!("{name} "), Ink::Text.bold());
    let rest = painter.right(rest, &format!(" {:<3}", fighter.stamina), ink.bold());
    gauge(painter, rest, fighter.stamina, fighter.full_stamina, ink);
}

/// The last round in words, then all of them in initials: what it takes to read the opponent.
fn draw_rounds(view: &View, painter: &mut Painter, area: Rect) {
    let inside = painter.panel(area, &format!("Round {}", view.history.len() + 1), false);
    let Some(last) = view.history.last() else {
        painter.wrapped(inside, "Choose where to attack, then where to guard.", Ink::Dim);
        return;
    };
    let pitch = (inside.height / 3).max(1);
    let row = |nth: u16| inside.row(nth * pitch + pitch / 2);
    let blows = [
        ("You struck", last.player.attack, "he", last.foe.guard, last.dealt, Ink::Good),
        ("He struck", last.foe.attack, "you", last.player.guard, last.taken, Ink::Bad),
    ];
    for (nth, (struck, attack, other, guard, damage, ink)) in (0..).zip(blows) {
        let words = format!("{struck} {}, {other} guarded {}: ", name_of(attack), name_of(guard));
        let rest = painter.text(row(nth), &words, Ink::Text);
        match damage {
            0 => painter.text(rest, "block", Ink::Cool.bold()),
            _ => painter.text(rest, &format!("-{damage}"), ink.bold()),
        };
    }
    let initial = |zone: Zone| ['H', 'B', 'L'][zone as usize];
    let shown = usize::from(inside.width.saturating_sub(19) / 5);
    let recent = &view.history[view.history.len().saturating_sub(shown)..];
    let feints: String = (recent.iter())
        .map(|round| format!(" {}→{}", initial(round.threat), initial(round.foe.attack)))
        .collect();
    let guards: String = recent.iter().map(|round| initial(round.foe.guard)).collect();
    let rest = painter.text(row(2), "Threat→blow", Ink::Dim);
    let rest = painter.text(rest, &feints, Ink::Text);
    let rest = painter.text(rest, " Guard ", Ink::Dim);
    painter.text(rest, &guards, Ink::Text);
}
