//! One card or sealed letter, in pixels.

use vindication_core::games::memory::{Card, Deck};

use crate::art::sprite;
use crate::ui::{Pixels, Rgb};

const BAIZE: Rgb = Rgb::hex(0x17402c);
const DESK: Rgb = Rgb::hex(0x3a2618);
const PAPER: Rgb = Rgb::hex(0xf4ead0);
const WAX: Rgb = Rgb::hex(0x9c1c20);
const CLARET: Rgb = Rgb::hex(0x6c1c28);
const LATTICE: Rgb = Rgb::hex(0x903438);
const GILT: Rgb = Rgb::hex(0xa87c40);
const ENVELOPE: Rgb = Rgb::hex(0xb89c68);
const FOLD: Rgb = Rgb::hex(0x7c6038);
const GOLD: Rgb = Rgb::hex(0xffd45c);
const CURSOR: Rgb = Rgb::hex(0xfffae8);

pub fn cloth_under(deck: Deck) -> Rgb {
    if deck == Deck::Cards { BAIZE } else { DESK }
}

/// Where one card is drawn. It is nine pixels high, before scaling.
pub struct Face {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub scale: i32,
    pub deck: Deck,
}

impl Face {
    /// `opened` runs from 0 to 1 as the card turns.
    pub fn draw(&self, pixels: &mut Pixels, card: Card, opened: f32) {
        let Face { left, top, width, scale, deck } = *self;
        let (face, fade) = match card {
            Card::Down => return self.draw_back(pixels),
            Card::Up(face) | Card::Missed(face) => (face, 0.0),
            Card::Matched(face) => (face, 0.45),
        };
        let cloth = cloth_under(deck);
        let paper = if matches!(card, Card::Missed(_)) { PAPER.mix(WAX, 0.2) } else { PAPER };
        let shown = (width as f32 * opened.max(0.2)) as i32;
        pixels.shade_box(left + (width - shown) / 2, top, shown, 9 * scale, paper.mix(cloth, fade));
        if opened < 0.7 {
            return;
        }
        let x = left + 2 * scale + (width - 9 * scale) / 2;
        if deck == Deck::Seals {
            let wax = Pixels::enlarged(sprite("memory", "wax"), scale).into_iter();
            for (across, down, _) in wax.filter(|(across, ..)| x - scale + across < left + width) {
                pixels.shade(x - scale + across, top + down, WAX.mix(cloth, fade));
            }
        }
        let picture = sprite("memory", &face.to_string());
        pixels.stamp_with(picture, x, top + scale, scale, |colour| match deck {
            Deck::Cards => colour.mix(cloth, fade),
            _ => WAX.mix(GOLD, 0.5 + f32::from(colour.luma()) / 510.0).mix(cloth, fade),
        });
    }

    /// A lattice within a gilt border, or an envelope. Its lines stay one pixel wide at any size.
    fn draw_back(&self, pixels: &mut Pixels) {
        let (width, height) = (self.width, 9 * self.scale);
        for (x, y) in (0..width * height).map(|nth| (nth % width, nth / width)) {
            let (across, down) = ((2 * x + 1 - width).abs() / 2, (2 * y + 1 - height).abs() / 2);
            let from_edge = x.min(y).min(width - 1 - x).min(height - 1 - y);
            let colour = match self.deck {
                Deck::Cards if from_edge == 0 => GILT,
                Deck::Cards if across + down < self.scale + 1 => GILT,
                Deck::Cards if from_edge >= self.scale && (across + down) % 3 == 1 => LATTICE,
                Deck::Cards => CLARET,
                Deck::Seals if from_edge == 0 => FOLD,
                Deck::Seals if y == (width / 2 - across) * height * 5 / (4 * width) => FOLD,
                _ => ENVELOPE,
            };
            pixels.shade(self.left + x, self.top + y, colour);
        }
    }

    pub fn outline(&self, pixels: &mut Pixels) {
        let (left, top, height) = (self.left - 1, self.top - 1, 9 * self.scale + 2);
        for y in [top, top + height - 1] {
            pixels.plot_box(left, y, self.width + 2, 1, CURSOR);
        }
        for x in [left, left + self.width + 1] {
            pixels.plot_box(x, top, 1, height, CURSOR);
        }
    }
}
