//! Who reaches each site first.

use super::bitboard::Bitboard;
use super::position::Position;

pub struct Territory {
    pub mover: Bitboard,
    pub rival: Bitboard,
    /// Whether the players can no longer meet on foot.
    pub is_divided: bool,
}

impl Territory {
    /// One wave spreads from both players. They are kept on opposite colours, so the colour of a
    /// site and the beat on which the wave arrives tell whose it is.
    pub fn of(position: &Position) -> Self {
        Self::watching(position, |_| {})
    }

    /// Shows `watch` what is still unreached after every second beat of the wave.
    #[inline]
    pub fn watching(position: &Position, mut watch: impl FnMut(Bitboard)) -> Self {
        let (own, other) = (position.mover.head, position.rival.head);
        // On like colours there would be ties. The mover wins those, by starting a step ahead.
        let start =
            if own.colour() == other.colour() { position.exits() } else { Bitboard::of(own) };
        let mut front = start | Bitboard::of(other);
        let mut unreached = position.free - start;
        let mut odd_beats = Bitboard::EMPTY;
        while !front.is_empty() {
            front = front.neighbours() & unreached;
            unreached -= front;
            odd_beats |= front;
            front = front.neighbours() & unreached;
            unreached -= front;
            watch(unreached);
        }
        let (reached, colour) = (position.free - unreached, Bitboard::COLOURS[other.colour()]);
        let mover = (odd_beats & colour) | (reached - odd_beats - colour);
        let rival = reached - mover;
        let is_divided = (mover.neighbours() & (rival | Bitboard::of(other))).is_empty();
        Self { mover, rival, is_divided }
    }
}
