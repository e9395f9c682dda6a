//! The players' cards, and the strip that shows the double-sided stack.

use vindication_core::games::forest_wars::{Player, SITES, View};

use super::Keys;
use super::plot::tree_of;
use crate::art::sprite;
use crate::ui::{Cut, Grain, Ink, Painter, Pixels, Rect, Rgb};

pub fn ink_of(player: Player) -> Ink {
    [Ink::Good, Ink::Accent][player]
}

pub struct Card<'a> {
    pub player: Player,
    pub name: &'a str,
    pub keys: Option<&'a Keys>,
    pub is_to_move: bool,
}

impl Card<'_> {
    pub fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let Self { player, name, keys, is_to_move } = *self;
        let (planter, ink) = (view.planters[player], ink_of(player));
        let title = format!("{}P{}", if is_to_move { "► " } else { "" }, player as u8 + 1);
        let inside = painter.panel(area, &title, is_to_move);
        let rest = painter.wrapped(inside, name, ink.bold());

        let lost = view.lives_at_start - planter.lives;
        let hearts = painter.text(rest, &"● ".repeat(planter.lives.into()), Ink::Bad.bold());
        painter.text(hearts, &"♡ ".repeat(lost.into()), Ink::Dim);
        painter.right(rest, &tree_of(player, painter.look.ascii).repeat(2), ink);
        let rest = rest.cut_top(2).1;

        if let Some(keys) = keys {
            let steps = keys.steps.map(|step| painter.key(step)).concat();
            let after = painter.text(rest, &steps, Ink::Accent);
            painter.text(after, " Step", Ink::Text);
        } else if let Some(level) = view.computer {
            painter.text(rest, &format!("Plays {level}"), Ink::Dim);
        }
        let uses = planter.uses;
        let powers = [("Axe", uses.axes), ("Wait", uses.waits), ("Leap", uses.leaps)];
        for (nth, (power, left)) in (1..).zip(powers) {
            let (mut row, ink) = (rest.row(nth), if left > 0 { Ink::Text } else { Ink::Dim });
            if let Some(action) = keys.map(|keys| keys.powers[usize::from(nth) - 1]) {
                painter.button(row, action);
                row = painter.text(row, &format!("{:<5}", painter.key(action)), Ink::Accent);
            }
            painter.text(row, power, ink);
            painter.right(row, &format!("×{left}"), ink.bold());
        }
        draw_portrait(player, painter, rest.cut_top(5).1);
    }
}

/// Fills the spare room of a card, if there is any.
fn draw_portrait(player: Player, painter: &mut Painter, area: Rect) {
    let mut pixels = Pixels::new(area, Grain::Halves, painter.colour(Ink::Back));
    let [planter, tree] = ["planter", "tree"]
        .map(|kind| sprite("forest-wars", &format!("{kind}-{}-card", player as u8 + 1)));
    let scale = (pixels.width / planter.width).min(pixels.height / planter.height);
    if scale == 0 || painter.look.ascii {
        return;
    }
    let (coat, top) =
        (painter.colour(ink_of(player)), (pixels.height - planter.height * scale) / 2);
    let both = (planter.width + 1 + tree.width) * scale;
    let left = (pixels.width - if both <= pixels.width { both } else { planter.width * scale }) / 2;
    pixels.stamp_with(planter, left, top, scale, |own| if own == Rgb::WHITE { coat } else { own });
    if both <= pixels.width {
        pixels.stamp(tree, left + (planter.width + 1) * scale, top, scale);
    }
    painter.pixels(area, &pixels);
}

/// `falling` trees still count, so that a stack is seen to shrink.
pub fn draw_stacks(view: &View, falling: [usize; 2], painter: &mut Painter, area: Rect) {
    let inside = painter.panel(area, &format!("Two stacks of trees share {SITES} sites"), false);
    let heights = Player::BOTH.map(|player| view.stack.height(player) + falling[player]);
    let width = usize::from(inside.width);
    let [first, second] = heights.map(|height| (height * width).div_ceil(SITES));
    let gap = width.saturating_sub(first + second);
    let rest = painter.text(inside, &"█".repeat(first), ink_of(Player::One));
    let rest = painter.text(rest, &"·".repeat(gap), Ink::Border);
    painter.text(rest, &"▒".repeat(rest.width.into()), ink_of(Player::Two));

    let (labels, [first, second]) = (inside.row(1), heights);
    painter.centred(labels, &format!("{} empty", SITES.saturating_sub(first + second)), Ink::Dim);
    painter.text(labels, &format!("P1 {first} ►"), ink_of(Player::One));
    painter.right(labels, &format!("◄ {second} P2"), ink_of(Player::Two));
}
