//! What stands in the gaol. The map and its legend both draw from here, so they cannot disagree.

use vindication_core::games::grid::{Cell, Direction};
use vindication_core::games::prison::{Duty, Guard};

use crate::canvases::board::{Board, SKIN, arrow_of};
use crate::ui::Rgb;

const LAMP: Rgb = Rgb::hex(0xffcc50);
const ALARM: Rgb = Rgb::hex(0xff5040);
const LIVERY: Rgb = Rgb::hex(0xf04838);
const SENTRY: Rgb = Rgb::hex(0xd880f8);
const STEEL: Rgb = Rgb::hex(0xd8e0ec);
const FUGITIVE: Rgb = Rgb::hex(0x70e0ff);
const OAK: Rgb = Rgb::hex(0xc08848);
const DARK_OAK: Rgb = Rgb::hex(0x50341c);
const DAYLIGHT: Rgb = Rgb::hex(0x90f080);
const METALS: [Rgb; 2] = [Rgb::hex(0xffe060), Rgb::hex(0xe0a0ff)];
/// A key's bow has the shape of its door's lock.
const KEYS: [[&str; 2]; 2] = [["o╖", "║o"], ["◊╖", "║◊"]];
const KEYS_IN_ASCII: [[&str; 2]; 2] = [["o=", "|o"], ["x=", "|x"]];

#[derive(Clone, Copy)]
pub enum Piece {
    Player {
        is_hidden: bool,
        is_exposed: bool,
    },
    /// A letter for what he is doing, and the way that he looks.
    Guard(char, Direction),
    Barrel,
    Exit,
    Key(u8),
    Door(u8),
    Light(Light),
}

#[derive(Clone, Copy)]
pub enum Light {
    Alarm,
    Now,
    Next,
}

impl Light {
    pub fn shine(self, board: &mut Board, cell: Cell) {
        match self {
            // Flat colours, since in 256 a tint would turn each flagstone a different hue.
            Light::Alarm => board.paint(cell, |_, _, _| Rgb::hex(0x8c201c)),
            Light::Now => board.paint(cell, |_, _, _| Rgb::hex(0xa88428)),
            Light::Next => board.tint(cell, LAMP, 0.25),
        }
    }

    fn mark(self) -> (&'static str, Rgb) {
        match self {
            Light::Alarm => ("::", ALARM),
            Light::Now => ("::", LAMP),
            Light::Next => ("·", LAMP),
        }
    }
}

impl Piece {
    pub fn of_guard(guard: &Guard) -> Self {
        let mood = match guard.duty {
            Duty::Chase(_) => '!',
            Duty::Search(_) | Duty::LookAround(_) => '?',
            Duty::Sentry { .. } => 'S',
            Duty::Patrol | Duty::Return => 'G',
        };
        Piece::Guard(mood, guard.facing)
    }

    pub fn draw(self, board: &mut Board, cell: Cell, ascii: bool) {
        let keys = if ascii { KEYS_IN_ASCII } else { KEYS };
        match self {
            Piece::Player { is_hidden, is_exposed } if board.has_heads() => {
                if is_exposed {
                    board.tint(cell, ALARM, 0.6);
                }
                board.label(cell, if is_hidden { "()" } else { "▜▛" }, FUGITIVE);
                board.head(cell, if is_exposed { "▗!" } else { "▗▖" }, SKIN);
            }
            Piece::Guard(mood, facing) if board.has_heads() => {
                let (coat, is_left) =
                    (if mood == 'S' { SENTRY } else { LIVERY }, facing == Direction::Left);
                let body = if mood == 'S' { "▓" } else { "█" };
                let parts =
                    if is_left { [arrow_of(facing), body] } else { [body, arrow_of(facing)] };
                board.tint(cell, Rgb::BLACK, 0.35);
                board.label(cell, &parts.concat(), coat);
                let heads = match mood {
                    '!' => ["▄!", "!▄"],
                    '?' => ["▄?", "?▄"],
                    _ => ["▄ ", " ▄"],
                };
                board.head(cell, heads[usize::from(is_left)], STEEL);
            }
            // The player covers the mark that would warn of light on this cell.
            Piece::Player { is_hidden, is_exposed } => {
                board.tint(cell, if is_exposed { ALARM } else { FUGITIVE }, 0.3);
                match (is_hidden, is_exposed) {
                    (true, _) => board.piece(cell, "peeking", "@)", FUGITIVE),
                    (_, true) => board.piece(cell, "waving", "@!", FUGITIVE),
                    _ => board.piece(cell, "person", "@", FUGITIVE),
                }
            }
            Piece::Guard(mood, facing) if !board.has_sprites => {
                board.paint(cell, |_, _, _| LIVERY);
                board.label(cell, &format!("{mood}{}", arrow_of(facing)), Rgb::WHITE);
            }
            Piece::Guard(mood, _) => {
                let (name, coat) = if mood == 'S' { ("sentry", SENTRY) } else { ("guard", LIVERY) };
                board.piece(cell, name, "", coat);
                if matches!(mood, '!' | '?') {
                    board.label(cell, &format!("{mood}{mood}"), Rgb::WHITE);
                }
            }
            Piece::Barrel => {
                board.tint(cell, DARK_OAK, if board.has_sprites { 0.0 } else { 0.8 });
                board.piece(cell, "keg", "()", OAK);
            }
            Piece::Exit => {
                board.tint(cell, DAYLIGHT, 0.35);
                board.piece(cell, "exit", if ascii { "EX" } else { "╭╮" }, DAYLIGHT);
            }
            Piece::Key(key) => {
                let nth = usize::from(key);
                board.piece(cell, ["key-a", "key-b"][nth], keys[nth][0], METALS[nth]);
            }
            Piece::Door(key) => {
                let nth = usize::from(key);
                board.paint(cell, |_, _, _| DARK_OAK.mix(OAK, 0.25));
                board.piece(cell, ["door-a", "door-b"][nth], keys[nth][1], METALS[nth]);
            }
            Piece::Light(light) => {
                let (mark, colour) = light.mark();
                board.label(cell, mark, colour);
            }
        }
    }
}
