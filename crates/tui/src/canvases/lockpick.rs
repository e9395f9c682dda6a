//! A brass letter lock on an oak door, with the tries so far and a pad of what is known.

use vindication_core::Cue;
use vindication_core::games::lockpick::{Clue, Lockpick, Move, View};

use super::Canvas;
use crate::context::Context;
use crate::input::{Action, CONFIRM, Control, DOWN, Intent, UP};
use crate::ui::{Cut, Grain, Ink, Millis, Painter, Pixels, Rect, Rgb, scatter};

const ERASE: Action = Action::new("lockpick.erase", "Backspace");
const DIGIT: &str = "digit";

const OAK: Rgb = Rgb::hex(0x3a2618);
const IRON: Rgb = Rgb::hex(0x9aa0ac);
const BRASS: Rgb = Rgb::hex(0xc8962e);
const HOLLOW: Rgb = Rgb::hex(0x1c1410);
const IVORY: Rgb = Rgb::hex(0xf4ead0);

#[derive(Default)]
pub struct LockCanvas {
    typed: Vec<u8>,
    tried_at: Option<Millis>,
}

impl Canvas for LockCanvas {
    type Game = Lockpick;

    const CONTROLS: &'static [Control] = &[
        Control::new(&[CONFIRM], "try the code"),
        Control::new(&[ERASE], "erase"),
        Control::new(&[UP, DOWN], "turn the last wheel"),
    ];

    fn react(&mut self, view: &View, intent: &Intent, _: &Context) -> Option<Move> {
        match (intent, self.typed.last_mut()) {
            (Intent::Digit(digit), _) => self.typed.push(*digit),
            (Intent::Click(pointer), _) => self.typed.push(pointer.index as u8),
            (Intent::Act(UP), Some(last)) => *last = (*last + 1) % 10,
            (Intent::Act(DOWN), Some(last)) => *last = (*last + 9) % 10,
            (Intent::Act(ERASE), _) => _ = self.typed.pop(),
            (Intent::Act(CONFIRM), _) => {
                let code = self.typed.iter().map(u8::to_string).collect();
                // A short code stays to be finished; a whole one makes room, even if refused.
                if self.typed.len() == view.digits {
                    self.typed.clear();
                }
                return Some(Move::Guess(code));
            }
            _ => {}
        }
        self.typed.truncate(view.digits);
        None
    }

    fn observe(&mut self, _: &View, _: &[Cue], now: Millis) {
        *self = Self { typed: Vec::new(), tried_at: Some(now) };
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (door, tries) = area.cut_right((area.width / 4).clamp(28, 36));
        let (door, pad) = door.cut_bottom(view.digits as u16 + 4);
        self.draw_lock(view, painter, door);
        self.draw_pad(view, painter, pad);
        draw_tries(view, painter, tries);
    }
}

fn ink_of(clue: Clue) -> Ink {
    match clue {
        Clue::Placed => Ink::Good,
        Clue::Elsewhere => Ink::Accent,
        Clue::Absent => Ink::Dim,
    }
}

impl LockCanvas {
    /// The lock is laid out in units of `scale` pixels: 7 to a wheel, and 22 in height.
    fn draw_lock(&self, view: &View, painter: &mut Painter, area: Rect) {
        let mut pixels = Pixels::new(area, Grain::Halves, OAK);
        let width = 7 * view.digits as i32 + 3;
        let scale = (pixels.width / (width + 2)).min(pixels.height / 22).max(1);
        pixels.wash(|x, y| {
            let (plank, edge) = (x / (9 * scale), x % (9 * scale) == 0);
            let grain = scatter((x * 31 + (y + plank * 5) / 7) as u32) % 3;
            OAK.mix(Rgb::BLACK, if edge { 0.55 } else { 0.08 * grain as f32 })
        });
        let (left, top) = ((pixels.width - width * scale) / 2, (pixels.height - 22 * scale) / 2);
        let at = |x: i32, y: i32| (left + x * scale, top + y * scale);
        let risen = painter.animate(self.tried_at, 250).unwrap_or(1.0);
        let last = view.history.last();
        let open = last.is_some_and(|last| last.iter().all(|&(_, clue)| clue == Clue::Placed));
        let mut part = |figure: bool, x, y, width: i32, height: i32, colour| {
            let ((x, y), paint) =
                (at(x, y), if figure { Pixels::plot_box } else { Pixels::shade_box });
            paint(&mut pixels, x, y, width * scale, height * scale, colour);
        };
        let lift = if open { (2.0 * risen) as i32 } else { 0 };
        part(true, 6, 2 - lift, width - 12, 2, IRON);
        part(true, 5, 3 - lift, 2, 3 + lift, IRON.mix(Rgb::WHITE, 0.2));
        part(true, width - 7, 3 - lift, 2, 3 - lift / 2, IRON.mix(Rgb::BLACK, 0.25));
        part(false, 0, 6, width, 16, BRASS);
        part(true, 0, 6, width, 1, BRASS.mix(Rgb::WHITE, 0.4));
        part(true, 0, 21, width, 1, BRASS.mix(Rgb::BLACK, 0.4));
        for place in 0..view.digits {
            let x = 3 + 7 * place as i32;
            part(false, x, 8, 3, 5, HOLLOW);
            part(false, x - 1, 14, 5, 7, HOLLOW);
            let clue = last.map_or(Clue::Absent, |last| last[place].1);
            let height = 1 + (2.0 * f32::from(clue as u8) * risen) as i32;
            part(true, x, 13 - height, 3, height, painter.look.theme.art_colour(ink_of(clue)));
        }
        let tried: Vec<u8> = last.into_iter().flatten().map(|&(digit, _)| digit).collect();
        let (digits, colour) = match view.code {
            Some(code) => (code, IVORY),
            None if self.typed.is_empty() => (&tried[..], IVORY.mix(HOLLOW, 0.55)),
            None => (&self.typed[..], IVORY),
        };
        for (place, digit) in (0..).zip(digits) {
            let (x, y) = at(3 + 7 * place, 15);
            pixels.letter(&digit.to_string(), x + 3 * scale / 2, y, scale, colour);
        }
        painter.pixels(area, &pixels);
    }

    /// A row for each wheel, with the digits that it could still be; and keys to click.
    fn draw_pad(&self, view: &View, painter: &mut Painter, area: Rect) {
        let inside =
            painter.panel(area, "Still possible (! is in the code)", false).middle(48, u16::MAX);
        let (keys, wheels) = inside.cut_bottom(1).1.cut_left(9);
        for place in 0..view.digits {
            let row = inside.row(place as u16);
            let next = place == self.typed.len() && view.code.is_none();
            let label = format!("{} wheel {}", if next { "►" } else { " " }, place + 1);
            painter.text(row, &label, if next { Ink::Accent } else { Ink::Dim });
            for digit in 0..10 {
                let (text, ink) = match (view.allows(place, digit), view.occurs(digit)) {
                    (false, _) => ("·".into(), Ink::Border),
                    (true, Some(true)) => (format!("{digit}!"), Ink::Good),
                    (true, _) => (digit.to_string(), Ink::Text),
                };
                painter.text(row.part(11 + 3 * u16::from(digit), 0, 2, 1), &text, ink);
            }
        }
        painter.text(keys, "  type", Ink::Dim);
        for digit in 0..10 {
            let key = wheels.part(1 + 3 * digit, 0, 3, 1);
            painter.text(key, &format!("[{digit}]"), Ink::Accent);
            painter.spot(key, DIGIT, digit.into());
        }
        let rest = wheels.cut_left(32).1;
        painter.text(rest, "[<][OK]", Ink::Cool);
        painter.button(rest.cut_left(3).0, ERASE);
        painter.button(rest.cut_left(3).1, CONFIRM);
    }
}

fn draw_tries(view: &View, painter: &mut Painter, area: Rect) {
    let title = format!("Attempts left: {}", view.attempts_left);
    let (list, legend) = painter.panel(area, &title, true).cut_bottom(4);
    let hidden = view.history.len().saturating_sub(list.height.into());
    for (y, (nth, guess)) in (0..).zip(view.history.iter().enumerate().skip(hidden)) {
        let mut rest = painter.text(list.row(y), &format!("{:>2}  ", nth + 1), Ink::Dim);
        for &(digit, clue) in guess {
            rest = painter.text(rest, &digit.to_string(), ink_of(clue).bold());
        }
        rest = rest.cut_left(1).1;
        for &(_, clue) in guess {
            rest = painter.text(rest, &format!(" {}", clue as u8), ink_of(clue));
        }
    }
    let meanings =
        [(Clue::Placed, "in place"), (Clue::Elsewhere, "elsewhere"), (Clue::Absent, "absent")];
    for (y, (clue, meaning)) in (0..).zip(meanings) {
        painter.text(legend.row(y), &format!("{} {meaning}", clue as u8), ink_of(clue));
    }
    painter.text(legend.row(3), &format!("Par: {} tries", view.par), Ink::Cool);
}
