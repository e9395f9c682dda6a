//! A half-burnt letter to make out, while a gallows goes up under the moon.

use unicode_normalization::UnicodeNormalization;
use vindication_core::Cue;
use vindication_core::games::hangman::{Hangman, Move, Slot, View};

use super::Canvas;
use super::backdrop;
use crate::art::sprite;
use crate::context::Context;
use crate::input::{Action, Control, Intent, Typing, latin};
use crate::ui::{Cut, Grain, Ink, Millis, Painter, Pixels, Rect, Rgb, text};

const HINT: Action = Action::new("hangman.hint", "Tab");
const LETTER: &str = "letter";

const NIGHT: Rgb = Rgb::hex(0x121838);
const PAPER: Rgb = Rgb::hex(0xecdcb0);
const SCORCH: Rgb = Rgb::hex(0x70381c);
const CHAR: Rgb = Rgb::hex(0x181014);
const INK: Rgb = Rgb::hex(0x281c18);
const RED_INK: Rgb = Rgb::hex(0xb01818);
/// In the order built, each with its place in a scene 26 pixels by 32.
const PARTS: [(&str, i32, i32); 10] = [
    ("scaffold", 1, 28),
    ("post", 4, 3),
    ("beam", 3, 2),
    ("rope", 16, 4),
    ("head", 14, 8),
    ("trunk", 15, 13),
    ("left-arm", 12, 13),
    ("right-arm", 18, 13),
    ("left-leg", 13, 19),
    ("right-leg", 17, 19),
];

#[derive(Default)]
pub struct HangmanCanvas {
    missed_at: Option<Millis>,
}

impl Canvas for HangmanCanvas {
    type Game = Hangman;

    const CONTROLS: &'static [Control] = &[Control::new(&[HINT], "hint")];
    const TYPING: Typing = Typing::Letters;

    fn react(&mut self, view: &View, intent: &Intent, _: &Context) -> Option<Move> {
        match intent {
            // A key of another alphabet than the phrase's counts as the one in its place.
            Intent::Typed(typed) => {
                let mut on_its_key = view.alphabet.iter().copied();
                let shared = on_its_key
                    .find(|&it| latin(it, None) == latin(typed.to_ascii_lowercase(), None));
                Some(Move::Guess(view.letter(*typed).or(shared).unwrap_or(*typed)))
            }
            Intent::Click(pointer) => view.alphabet.get(pointer.index).copied().map(Move::Guess),
            Intent::Act(HINT) => Some(Move::Hint),
            _ => None,
        }
    }

    fn observe(&mut self, _: &View, cues: &[Cue], now: Millis) {
        self.missed_at = cues.contains(&Cue::Wrong).then_some(now);
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (hill, desk) = area.cut_left(area.width * 7 / 20);
        self.draw_gallows(view, painter, hill);
        let rows = key_rows(view, desk);
        let (letter, alphabet) = desk.cut_bottom(3 + rows * if area.height > 30 { 2 } else { 1 });
        draw_letter(view, painter, letter);
        draw_alphabet(view, painter, alphabet);
    }

    fn preview(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (hill, letter) = area.cut_left((area.width * 7 / 20).max(26));
        self.draw_gallows(view, painter, hill);
        draw_letter(view, painter, letter);
    }
}

impl HangmanCanvas {
    /// With fewer than ten misses allowed, the first parts already stand.
    fn draw_gallows(&self, view: &View, painter: &mut Painter, area: Rect) {
        let mut pixels = backdrop::pixels(painter, area, "hangman", NIGHT);
        let (width, height) = (pixels.width, pixels.height);
        let scale = (width / 26).min(height / 36).max(1);
        let (left, top) = ((width - 26 * scale) / 2, height - 35 * scale);
        let built = (PARTS.len() + view.wrong.len()).saturating_sub(view.misses_allowed);
        let flash = 1.0 - painter.animate(self.missed_at, 400).unwrap_or(1.0);
        for (nth, &(name, x, y)) in (1..).zip(PARTS.iter().take(built)) {
            let light =
                |colour: Rgb| colour.mix(Rgb::WHITE, if nth == built { flash } else { 0.0 });
            pixels.stamp_with(
                sprite("hangman", name),
                left + x * scale,
                top + y * scale,
                scale,
                light,
            );
        }
        if built >= 3 {
            pixels.stamp(sprite("hangman", "raven"), left + 8 * scale, top - 2 * scale, scale);
        }
        painter.pixels(area, &pixels);
    }
}

/// Breaks the words into lines of at most `room` slots, with `None` between words.
fn lines_of(words: &[Vec<Slot>], room: usize) -> Vec<Vec<Option<Slot>>> {
    let mut lines: Vec<Vec<Option<Slot>>> = Vec::new();
    for word in words {
        let slots = word.iter().copied().map(Some);
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= room => {
                line.extend([None].into_iter().chain(slots));
            }
            _ => lines.push(slots.collect()),
        }
    }
    lines
}

fn scorched_paper(area: Rect) -> Pixels {
    let mut pixels = Pixels::new(area, Grain::Halves, PAPER);
    let (width, height) = (pixels.width, pixels.height);
    pixels.wash(|x, y| {
        let wave = |along: i32, edge: f32| {
            let along = along as f32 + 17.0 * edge;
            0.5 * (along * 0.31).sin() + 0.3 * (along * 0.83).sin() + 0.6
        };
        let edges = [
            x as f32 - wave(y, 0.0),
            (width - 1 - x) as f32 - wave(y, 1.0),
            y as f32 - wave(x, 2.0),
            (height - 1 - y) as f32 - wave(x, 3.0),
        ];
        // The fire took one corner.
        let corner = (width - x + height - y - height / 4) as f32 * 0.7 - 2.0 * wave(x - y, 4.0);
        let inward = edges.into_iter().fold(corner, f32::min);
        match inward {
            ..0.0 => SCORCH.mix(CHAR, (-inward).min(1.0)),
            _ => SCORCH.mix(PAPER, (inward / 2.5).min(1.0).sqrt()),
        }
    });
    pixels
}

/// The clue and the phrase: in pixel capitals where they fit, and otherwise in text.
fn draw_letter(view: &View, painter: &mut Painter, area: Rect) {
    let page = area.inset(4, 2);
    let clue = text::wrap(view.clue, page.width);
    let (head, body) = page.cut_top(clue.len() as u16 + 1);
    let fit = |(wide, high): (u16, u16)| {
        let lines = lines_of(&view.words, (body.width / wide).into());
        let fits = lines.len() as u16 * high <= body.height
            && lines.iter().all(|line| line.len() as u16 * wide <= body.width);
        (fits || high == 1).then_some((wide, high, lines))
    };
    // In any narrower pixel font, M and W read as H.
    let sizes = [(12, 11), (6, 6), (2, 2), (2, 1)].into_iter();
    let has_font = !painter.look.ascii && view.alphabet.iter().all(char::is_ascii);
    let legible = sizes.filter(|&(wide, _)| wide == 2 || has_font);
    let Some((wide, high, lines)) = legible.filter_map(fit).next() else { return };

    let (mut pixels, mut written) = (scorched_paper(area), Vec::new());
    let block = body.middle(body.width, lines.len() as u16 * high);
    for (y, line) in (0..).zip(&lines) {
        let row = block.part(0, y * high, u16::MAX, high).middle(line.len() as u16 * wide, high);
        for (x, slot) in (0..).zip(line).filter_map(|(x, slot)| Some((x, (*slot)?))) {
            let place = row.part(x * wide, 0, wide, high);
            let (sign, colour) = match slot {
                Slot::Hidden => ('_', SCORCH),
                Slot::Shown(sign) => (sign, INK),
                Slot::Missed(sign) => (sign, RED_INK),
            };
            let corner = (i32::from(place.x - area.x), 2 * i32::from(place.y - area.y));
            if wide < 6 || !write_large(&mut pixels, corner, wide.into(), sign, colour) {
                written.push((place.row(high / 2 - u16::from(high == 2)), sign, colour));
            }
        }
    }
    painter.pixels(area, &pixels);
    for (y, line) in (0..).zip(&clue) {
        painter.centred(head.row(y), line, Ink::Exact(SCORCH).on(PAPER).bold());
    }
    for (place, sign, colour) in written {
        painter.centred(place, &capital(sign).to_string(), Ink::Exact(colour).on(PAPER).bold());
    }
}

/// Returns false for a sign that the pixel fonts lack. Any accent becomes a tick.
fn write_large(
    pixels: &mut Pixels,
    (x, y): (i32, i32),
    pitch: i32,
    sign: char,
    colour: Rgb,
) -> bool {
    let base = sign.nfd().next().unwrap_or(sign).to_ascii_uppercase();
    let (font, scale) = ("capitals", pitch / 6);
    if sign == '_' {
        let line = y + (2 + sprite(font, "A").height) * scale;
        pixels.plot_box(x, line, pitch - scale, 1, colour);
    } else if base.is_ascii_alphanumeric() {
        pixels.stamp_with(sprite(font, &base.to_string()), x, y + 2 * scale, scale, |_| colour);
        if !sign.is_ascii() {
            pixels.plot_box(x + pitch / 3, y, 2 * scale, scale, colour);
        }
    }
    sign == '_' || base.is_ascii_alphanumeric()
}

/// Three, unless the alphabet is too long for that.
fn key_rows(view: &View, pane: Rect) -> u16 {
    (view.alphabet.len() as u16).div_ceil((pane.width.saturating_sub(4) / 3).max(1)).clamp(3, 8)
}

/// A letter whose capital is two, as that of ß is, stays small.
fn capital(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    capitals.next().filter(|_| capitals.next().is_none()).unwrap_or(letter)
}

fn draw_alphabet(view: &View, painter: &mut Painter, area: Rect) {
    let (keys, foot) = painter.panel(area, "Type or click a letter", true).cut_bottom(1);
    let rows = key_rows(view, area);
    let across = (view.alphabet.len() as u16).div_ceil(rows);
    let (wide, high) = ((keys.width / across).min(8), (keys.height / rows).max(1));
    let keys = keys.middle(across * wide, u16::MAX);
    for (nth, &letter) in (0..).zip(&view.alphabet) {
        let key = keys.part(nth % across * wide, nth / across * high, wide, high);
        let capital = capital(letter);
        let (face, pen) = match (view.right.contains(&letter), view.wrong.contains(&letter)) {
            (true, _) => (format!("✓{capital} "), Ink::Good.into()),
            (_, true) => (format!("×{capital} "), Ink::Bad.into()),
            _ => (format!("[{capital}]"), Ink::Text.bold()),
        };
        painter.centred(key, &face, pen);
        painter.spot(key, LETTER, nth.into());
    }
    let left = view.misses_allowed.saturating_sub(view.wrong.len());
    let misses = format!("Misses left {left} {}{}", "●".repeat(left), "○".repeat(view.wrong.len()));
    painter.text(foot, &misses, if left <= 2 { Ink::Bad } else { Ink::Accent });
    let rest = painter.right(foot, &format!("[ Hints {} ]", view.hints_left), Ink::Cool);
    painter.button(foot.cut_left(rest.width).1, HINT);
}
