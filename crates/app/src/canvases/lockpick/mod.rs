//! A brass letter lock on an oak door, with the tries so far and a pad of what is known.

mod lock;

use lock::Lock;
use vindication_core::Cue;
use vindication_core::games::lockpick::{Clue, Lockpick, Move, View};

use super::Canvas;
use super::backdrop;
use crate::context::Context;
use crate::input::{Action, CONFIRM, Control, DOWN, Intent, UP};
use crate::ui::{Cut, Ink, Millis, Painter, Rect, Rgb};

const ERASE: Action = Action::new("lockpick.erase", "Backspace");
const DIGIT: &str = "digit";

const OAK: Rgb = Rgb::hex(0x3a2618);

#[derive(Default)]
pub struct LockpickCanvas {
    typed: Vec<u8>,
    tried_at: Option<Millis>,
}

impl Canvas for LockpickCanvas {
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
        (self.typed, self.tried_at) = (Vec::new(), Some(now));
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (door, tries) = area.cut_right((area.width / 4).clamp(28, 36));
        let (door, pad) = door.cut_bottom(view.digits as u16 + 4);
        self.draw_lock(view, painter, door);
        self.draw_pad(view, painter, pad);
        draw_tries(view, painter, tries);
    }

    fn preview(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (door, pad) = area.cut_bottom(view.digits as u16 + 4);
        self.draw_lock(view, painter, door);
        self.draw_pad(view, painter, pad);
    }
}

fn ink_of(clue: Clue) -> Ink {
    match clue {
        Clue::Placed => Ink::Good,
        Clue::Elsewhere => Ink::Accent,
        Clue::Absent => Ink::Dim,
    }
}

impl LockpickCanvas {
    fn draw_lock(&self, view: &View, painter: &mut Painter, area: Rect) {
        let mut pixels = backdrop::pixels(painter, area, "lockpick", OAK);
        let risen = painter.animate(self.tried_at, 250).unwrap_or(1.0);
        let last = view.history.last();
        let is_open = last.is_some_and(|last| last.iter().all(|&(_, clue)| clue == Clue::Placed));
        let mut lock = Lock::new(&mut pixels, view.digits, if is_open { risen } else { 0.0 });
        let tried: Vec<u8> = last.into_iter().flatten().map(|&(digit, _)| digit).collect();
        let is_stale = view.code.is_none() && self.typed.is_empty();
        let digits = view.code.unwrap_or(if is_stale { &tried } else { &self.typed });
        for place in 0..view.digits {
            let clue = last.map_or(Clue::Absent, |last| last[place].1);
            let colour = painter.look.theme.art_colour(ink_of(clue));
            lock.pin(place, f32::from(clue as u8) * risen, colour);
            lock.wheel(place, digits.get(place).copied().filter(|_| !painter.look.ascii), is_stale);
        }
        let cells: Vec<_> = (0..view.digits).map(|place| lock.wheel_cell(place)).collect();
        painter.pixels(area, &pixels);
        // Large digits made of letters cannot be read.
        for (&(x, y), digit) in cells.iter().zip(if painter.look.ascii { digits } else { &[] }) {
            let ink = painter.look.theme.art_colour(if is_stale { Ink::Dim } else { Ink::Text });
            painter.text(area.part(x, y, 1, 1), &digit.to_string(), Ink::Exact(ink).bold());
        }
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
    // Empty lines for the tries that are left show how many there are.
    let tries = view.history.len() + view.attempts_left;
    let pitch = if 2 * tries <= list.height.into() { 2 } else { 1 };
    for nth in view.history.len()..tries {
        let blanks = format!("{:>2}  {}", nth + 1, "·".repeat(view.digits));
        painter.text(list.row(nth as u16 * pitch), &blanks, Ink::Border);
    }
    let hidden = view.history.len().saturating_sub(list.height.into());
    for (y, (nth, guess)) in (0..).zip(view.history.iter().enumerate().skip(hidden)) {
        let mut rest = painter.text(list.row(y * pitch), &format!("{:>2}  ", nth + 1), Ink::Dim);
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
