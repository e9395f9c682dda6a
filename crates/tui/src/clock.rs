//! The player's own time.

use std::time::Instant;

use jiff::civil::{Date, DateTime};
use jiff::{Timestamp, tz::Offset};
use vindication_app::Clock;

/// chrono reads the one zone. jiff first lists them all, which takes a quarter of the start.
pub fn now() -> DateTime {
    let offset = Offset::from_seconds(chrono::Local::now().offset().local_minus_utc());
    offset.unwrap_or(Offset::UTC).to_datetime(Timestamp::now())
}

/// The time since the start, and the date.
pub struct Watch {
    began: Instant,
    /// The date is slow to find, so it is kept through each second: this one.
    today: (u64, Date),
}

impl Watch {
    pub fn start() -> Self {
        Self { began: Instant::now(), today: (0, now().date()) }
    }

    pub fn millis(&self) -> u64 {
        self.began.elapsed().as_millis() as u64
    }

    pub fn read(&mut self) -> Clock {
        let millis = self.millis();
        if self.today.0 != millis / 1000 {
            self.today = (millis / 1000, now().date());
        }
        Clock { millis, today: self.today.1 }
    }
}
