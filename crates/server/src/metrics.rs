//! What the server has done since it started.

use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    pub fn add(&self, amount: usize) {
        self.0.fetch_add(amount as u64, Ordering::Relaxed);
    }

    pub fn total(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Default)]
pub struct Metrics {
    pub logins: Counter,
    pub refusals: Counter,
    pub frames: Counter,
    pub bytes_sent: Counter,
    pub slowed: Counter,
    pub panics: Counter,
}
