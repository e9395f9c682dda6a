//! The time that each player has left, and how long each has been gone.

use std::time::{Duration, Instant};

use vindication_core::games::Seat;

const TO_BEGIN_WITH: Duration = Duration::from_secs(5 * 60);
const FOR_EACH_MOVE: Duration = Duration::from_secs(2);
/// A player who drops has this long before their opponent may claim the win.
const GRACE: Duration = Duration::from_secs(40);
/// With both gone for this long, nobody wins.
const ABANDONED_AFTER: Duration = Duration::from_secs(10 * 60);

#[derive(Debug, Clone)]
pub struct Clocks {
    /// As the turn began.
    left: [Duration; 2],
    /// It starts only once the player on move is there, so a restart costs nobody any time.
    running: Option<(Seat, Instant)>,
    present: [bool; 2],
    gone_since: [Option<Instant>; 2],
}

impl Clocks {
    /// `stored` is what the last move left, in milliseconds.
    pub fn new(stored: Option<[u64; 2]>) -> Self {
        let left = stored.map_or([TO_BEGIN_WITH; 2], |stored| stored.map(Duration::from_millis));
        Self { left, running: None, present: [false; 2], gone_since: [None; 2] }
    }

    /// Takes the times of a move that has been stored, and starts the next turn.
    pub fn set(&mut self, stored: Option<[u64; 2]>, turn: Option<Seat>, now: Instant) {
        let may_run = |seat: &Seat| self.running.is_some() || self.present[*seat];
        (self.left, self.running) =
            (Self::new(stored).left, turn.filter(may_run).map(|seat| (seat, now)));
    }

    /// Gives back the time of the present turn, for a fault that was the server's.
    pub fn restart_turn(&mut self, now: Instant) {
        self.running = self.running.map(|(seat, _)| (seat, now));
    }

    pub fn arrive(&mut self, seat: Seat, turn: Option<Seat>, now: Instant) {
        (self.present[seat], self.gone_since[seat]) = (true, None);
        self.running = self.running.or((turn == Some(seat)).then_some((seat, now)));
    }

    pub fn leave(&mut self, seat: Seat, now: Instant) {
        (self.present[seat], self.gone_since[seat]) = (false, Some(now));
    }

    pub fn is_present(&self, seat: Seat) -> bool {
        self.present[seat]
    }

    /// Starts the grace of whoever is not there. Returns whether that is news.
    pub fn note_absence(&mut self, now: Instant) -> bool {
        let before = self.gone_since;
        for seat in Seat::BOTH.into_iter().filter(|&seat| !self.present[seat]) {
            self.gone_since[seat].get_or_insert(now);
        }
        before != self.gone_since
    }

    pub fn running(&self) -> Option<Seat> {
        self.running.map(|(seat, _)| seat)
    }

    pub fn turn_has_taken(&self, now: Instant) -> Duration {
        self.running.map_or(Duration::ZERO, |(_, since)| now.saturating_duration_since(since))
    }

    /// In milliseconds.
    pub fn left_at(&self, now: Instant) -> [u64; 2] {
        let used = |seat| {
            if self.running() == Some(seat) { self.turn_has_taken(now) } else { Duration::ZERO }
        };
        Seat::BOTH.map(|seat| self.left[seat].saturating_sub(used(seat)).as_millis() as u64)
    }

    pub fn after_move_by(&self, seat: Seat, now: Instant) -> [u64; 2] {
        let mut left = self.left_at(now);
        left[seat] += FOR_EACH_MOVE.as_millis() as u64;
        left
    }

    /// Whose time runs out next, and when.
    pub fn flag_falls(&self) -> Option<(Seat, Instant)> {
        self.running.map(|(seat, since)| (seat, since + self.left[seat]))
    }

    /// For a player who is gone, the milliseconds until the win may be claimed from them.
    pub fn claim_in(&self, seat: Seat, now: Instant) -> Option<u64> {
        Some((self.gone_since[seat]? + GRACE).saturating_duration_since(now).as_millis() as u64)
    }

    pub fn is_abandoned(&self, now: Instant) -> bool {
        self.gone_since
            .iter()
            .all(|since| since.is_some_and(|since| now >= since + ABANDONED_AFTER))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_is_charged_only_once_the_player_on_move_could_have_moved() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let (mut clocks, turn) = (Clocks::new(Some([9000, 7000])), Some(Seat::One));
        clocks.arrive(Seat::Two, turn, at(0));
        assert!(clocks.note_absence(at(1)) && !clocks.note_absence(at(2)));
        assert_eq!(
            [11, 41].map(|now| clocks.claim_in(Seat::One, at(now))),
            [Some(30_000), Some(0)]
        );
        assert_eq!((clocks.left_at(at(100)), clocks.flag_falls()), ([9000, 7000], None));

        clocks.arrive(Seat::One, turn, at(100));
        assert_eq!(
            (clocks.claim_in(Seat::One, at(100)), clocks.flag_falls()),
            (None, Some((Seat::One, at(109))))
        );
        let left = clocks.after_move_by(Seat::One, at(103));
        assert_eq!(left, [8000, 7000]);
        clocks.leave(Seat::Two, at(103));
        clocks.set(Some(left), Some(Seat::Two), at(103));
        assert_eq!(clocks.left_at(at(105)), [8000, 5000], "dropping out stops no clock");
        clocks.restart_turn(at(105));
        assert_eq!(clocks.flag_falls(), Some((Seat::Two, at(112))));

        clocks.leave(Seat::One, at(106));
        assert_eq!([705, 706].map(|now| clocks.is_abandoned(at(now))), [false, true]);
    }
}
