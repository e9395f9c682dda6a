//! The players' cards, and the strip that shows the double-sided stack.

use vindication_core::bots::Shares;
use vindication_core::games::forest_wars::{Player, SITES, View};

use super::keys::Keys;
use super::pieces::Piece;
use crate::art::sprite;
use crate::ui::{Cut, Grain, Ink, Painter, Pixels, Rect, Rgb, text};

pub fn ink_of(player: Player) -> Ink {
    [Ink::Good, Ink::Accent][player]
}

pub struct Card<'a> {
    pub player: Player,
    pub name: &'a str,
    pub keys: Option<&'a Keys>,
    pub is_to_move: bool,
    pub shares: Option<&'a Shares>,
}

impl Card<'_> {
    pub fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let title = format!("{}{}", if self.is_to_move { "► " } else { "" }, self.emblem(painter));
        let inside = painter.panel(area, &title, self.is_to_move);
        let mut rest = painter.wrapped(inside, self.name, ink_of(self.player).bold());
        self.draw_lives(view, painter, rest);
        if let Some(level) = view.level.filter(|_| self.keys.is_none() && view.moves_left.is_none())
        {
            painter.right(rest, &level.to_string(), Ink::Dim);
        }
        if let Some((ground, lead)) = self.ground() {
            painter.text(rest.row(1), "Ground", Ink::Dim);
            painter.right(rest.row(1), &format!("{ground}{lead}"), ink_of(self.player).bold());
        }
        rest = rest.cut_top(if rest.height > 6 { 3 } else { 2 }).1;
        if let Some(keys) = self.keys {
            let after =
                painter.text(rest, &keys.steps.map(|it| painter.key(it)).concat(), Ink::Accent);
            painter.text(after, " Step", Ink::Text);
            rest = rest.cut_top(1).1;
        }
        for nth in 0..3 {
            self.draw_power(view, nth, painter, rest.row(nth as u16));
        }
        draw_portrait(self.player, painter, rest.cut_top(4).1);
    }

    /// The same in one row, for a window that the forest fills.
    pub fn draw_row(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (mut rest, wide) = (area.inset(1, 0), if self.keys.is_some() { 11 } else { 9 });
        for (nth, width) in [(2, wide), (1, wide), (0, wide - 1)] {
            let (before, power) = rest.cut_right(width);
            self.draw_power(view, nth, painter, power.cut_left(2).1);
            rest = before;
        }
        let pen = ink_of(self.player).bold();
        let name = format!("{} {} ", if self.is_to_move { "►" } else { " " }, self.name);
        let lives = 2 * u16::from(view.lives_at_start);
        if let Some((ground, lead)) = self.ground() {
            let has_room =
                rest.width >= text::width(&name) + lives + "Ground 000 +000".len() as u16;
            let label = if has_room { "Ground " } else { "" };
            rest = painter.right(rest, &format!("{label}{ground}{lead}"), pen);
        }
        let (label, rest) = rest.cut_left(text::width(&name).min(rest.width.saturating_sub(lives)));
        painter.text(label.cut_right(1).0, name.trim_end(), pen);
        self.draw_lives(view, painter, rest.cut_left(lives).0);
    }

    fn emblem(&self, painter: &Painter) -> String {
        let pieces = [Piece::Forester(self.player), Piece::Tree(self.player)];
        pieces.map(|piece| piece.glyphs(painter.look.ascii).0).join(" ")
    }

    /// The sites that this player reaches first, and by how many that leads.
    fn ground(&self) -> Option<(usize, String)> {
        let [own, other] =
            [self.player, self.player.other()].map(|it| Some(self.shares?.count(it)));
        let lead = own?.checked_sub(other?).filter(|&lead| lead > 0);
        Some((own?, lead.map(|lead| format!(" +{lead}")).unwrap_or_default()))
    }

    fn draw_lives(&self, view: &View, painter: &mut Painter, row: Rect) {
        let lives = view.planters[self.player].lives;
        let rest = painter.text(row, &"● ".repeat(lives.into()), Ink::Bad.bold());
        painter.text(rest, &"♡ ".repeat((view.lives_at_start - lives).into()), Ink::Dim);
    }

    fn draw_power(&self, view: &View, nth: usize, painter: &mut Painter, mut row: Rect) {
        let uses = view.planters[self.player].uses;
        let (power, left) = [("Axe", uses.axes), ("Wait", uses.waits), ("Leap", uses.leaps)][nth];
        let ink = if left > 0 { Ink::Text } else { Ink::Dim };
        if let Some(action) = self.keys.map(|keys| keys.powers[nth]) {
            painter.button(row, action);
            row = painter.text(row, &format!("{} ", painter.key(action)), Ink::Accent);
        }
        let rest = painter.text(row, power, ink);
        painter.text(rest, &format!(" ×{left}"), ink.bold());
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
pub fn draw_stacks(view: &View, falling: [usize; 2], painter: &mut Painter, row: Rect) {
    let heights = Player::BOTH.map(|player| view.stack.height(player) + falling[player]);
    painter.fill(row, Ink::Back);
    let rest = painter.text(row, &format!(" Stack {:>3} ", heights[0]), ink_of(Player::One));
    let strip = painter.right(rest, &format!(" {:<3} ", heights[1]), ink_of(Player::Two));
    let width = usize::from(strip.width);
    let [first, second] = heights.map(|height| (height * width).div_ceil(SITES));
    let rest = painter.text(strip, &"█".repeat(first), ink_of(Player::One));
    let rest = painter.text(rest, &"·".repeat(width.saturating_sub(first + second)), Ink::Border);
    painter.text(rest, &"▒".repeat(rest.width.into()), ink_of(Player::Two));
}
