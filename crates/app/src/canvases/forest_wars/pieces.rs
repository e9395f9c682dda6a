//! What can stand on a site, and how it looks at any size.

use vindication_core::games::Seat;

use crate::art::{Sprite, sprite};
use crate::ui::Rgb;

pub const LEAVES: [Rgb; 2] = [Rgb::hex(0x58d080), Rgb::hex(0xf09838)];
const COATS: [Rgb; 2] = [Rgb::hex(0xb8f4ff), Rgb::hex(0xffe870)];
const CUT_WOOD: Rgb = Rgb::hex(0xe0c090);
const ROCK: Rgb = Rgb::hex(0xa0a4b0);
const WATER: Rgb = Rgb::hex(0x1c4c88);
const RIPPLE: Rgb = Rgb::hex(0x78b8f0);
const ADVICE: Rgb = Rgb::hex(0x3070f0);
const BLUNDER: Rgb = Rgb::hex(0xd03030);

#[derive(Clone, Copy)]
pub enum Piece {
    Tree(Seat),
    Forester(Seat),
    Stump,
    Rock,
    Stream,
    /// Where the player to move can go.
    Landing(Seat),
    Advised,
    Regretted,
}

impl Piece {
    /// For the least tiles, and for any without colour. The two sides differ in shape too.
    pub fn glyphs(self, ascii: bool) -> (&'static str, Rgb) {
        let either = |plain, fine| if ascii { plain } else { fine };
        match self {
            Piece::Tree(seat) => ([either("/\\", "◢◣"), either("()", "▜▛")][seat], LEAVES[seat]),
            Piece::Forester(seat) => ([either("P1", "☻Γ"), either("P2", "¬☻")][seat], COATS[seat]),
            Piece::Stump => ("××", CUT_WOOD),
            Piece::Rock => (either("##", "▓▓"), ROCK),
            Piece::Stream => ("~~", RIPPLE),
            Piece::Landing(seat) => ("··", COATS[seat]),
            Piece::Advised => ("!!", Rgb::WHITE),
            Piece::Regretted => ("??", Rgb::WHITE),
        }
    }

    /// The drawing for a tile of this many rows.
    pub fn drawing(self, rows: u16) -> Option<&'static Sprite> {
        let name = match self {
            Piece::Tree(seat) => ["fir", "oak"][seat],
            Piece::Forester(seat) => ["forester-1", "forester-2"][seat],
            Piece::Stump => "stump",
            Piece::Rock => "rock",
            Piece::Stream => "stream",
            Piece::Landing(_) | Piece::Advised | Piece::Regretted => return None,
        };
        let size = if rows.is_multiple_of(3) || rows == 5 { 3 } else { rows.min(4) };
        (rows > 1).then(|| sprite("forest-wars", &format!("{name}-{size}")))
    }

    pub fn ground(self, meadow: Rgb) -> Rgb {
        match self {
            Piece::Tree(seat) => meadow.mix(Rgb::BLACK, 0.3).mix(LEAVES[seat], 0.05),
            Piece::Forester(seat) => meadow.mix(COATS[seat], 0.3),
            Piece::Landing(seat) => meadow.mix(COATS[seat], 0.14),
            Piece::Stump | Piece::Rock => meadow,
            Piece::Stream => WATER,
            Piece::Advised => ADVICE,
            Piece::Regretted => BLUNDER,
        }
    }
}
