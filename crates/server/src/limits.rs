//! Every limit on what a client can take. `docs/hosting.md` states them.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub const CONNECTIONS: usize = 10_000;
/// Connections past a limit that are being told so. Any more are closed without a word.
const REFUSALS: usize = 64;
/// For each address, as multiples of `--per-address`: so many at once, and so many a minute.
const LOGINS: (f64, f64) = (4.0, 2.0);
pub const TIME_TO_LOG_IN: Duration = Duration::from_secs(30);
pub const IDLE: Duration = Duration::from_secs(60 * 60);
/// A browser is asked this often whether it is there, and is dropped after three silences.
pub const HEARTBEAT: Duration = Duration::from_secs(8);
pub const WINDOW: (u16, u16) = (240, 72);
/// Bytes of input: so many at once, and so many a second.
pub const INPUT: (f64, f64) = (65_536.0, 16_384.0);
/// Seconds of a core that one app may use at once, and each second. Past that it is slowed.
pub const WORK: (f64, f64) = if cfg!(debug_assertions) { (2.0, 0.4) } else { (0.5, 0.1) };
/// An app's input waits while it has this many jobs on the pool.
pub const JOBS: usize = 3;
pub const SAVES: usize = 20;
pub const KEYS: i64 = 16;
pub const RECORDINGS: i64 = 30;
pub const RECORDING_BYTES: usize = 4 << 20;
/// With more players than this, whatever no key asked for is sent less often.
pub const CROWD: usize = 100;
/// Lines, letters and invitations: so many at once, and so many a second.
pub const TALK: (f64, f64) = (3.0, 1.0);
/// In characters.
pub const SPEECH: usize = 200;
/// Friends, and as many ignored.
pub const RELATIONS: i64 = 200;
pub const LETTERS: i64 = 50;
pub const LETTERS_FROM_ONE: i64 = 5;
pub const PARTY_MOVES: usize = 2000;
pub const NAME_LENGTH: usize = 20;
pub const LINK_CODE_LASTS: Duration = Duration::from_secs(10 * 60);
/// For each code, and for each connection.
pub const LINK_TRIES: i64 = 5;

/// A store that refills at a steady rate, and may be overdrawn.
pub struct Allowance {
    most: f64,
    each_second: f64,
    left: f64,
    counted: Instant,
}

impl Allowance {
    pub fn new((most, each_second): (f64, f64)) -> Self {
        Self { most, each_second, left: most, counted: Instant::now() }
    }

    /// Returns how long until it is no longer overdrawn; `None` if it is not.
    pub fn spend(&mut self, amount: f64, now: Instant) -> Option<Duration> {
        let passed = now.saturating_duration_since(std::mem::replace(&mut self.counted, now));
        self.left = (self.left + passed.as_secs_f64() * self.each_second).min(self.most) - amount;
        (self.left < 0.0).then(|| Duration::from_secs_f64(-self.left / self.each_second))
    }
}

#[derive(Default)]
struct Counts {
    admitted: usize,
    refused: usize,
    addresses: HashMap<IpAddr, (usize, Allowance)>,
}

/// Counts connections, in all and by address.
pub struct Gate {
    per_address: usize,
    counts: Mutex<Counts>,
}

/// One connection's place in the counts, until it is dropped.
pub struct Pass {
    gate: Arc<Gate>,
    address: IpAddr,
    pub refusal: Option<&'static str>,
}

/// One subscriber has a whole /64 of IPv6.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(long) => Ipv6Addr::from_bits(long.to_bits() >> 64 << 64).into(),
        short => short,
    }
}

impl Gate {
    pub fn new(per_address: usize) -> Arc<Self> {
        Arc::new(Self { per_address, counts: Mutex::default() })
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr, now: Instant) -> Option<Pass> {
        let (address, most) = (subscriber(address), self.per_address);
        let Counts { admitted, refused, addresses } = &mut *self.counts.lock().unwrap();
        let fresh = || (0, Allowance::new((LOGINS.0 * most as f64, LOGINS.1 * most as f64 / 60.0)));
        let (open, logins) = addresses.entry(address).or_insert_with(fresh);
        let refusal = if *admitted >= CONNECTIONS {
            Some("The server is full. Try again later.")
        } else if most > 0 && *open >= most {
            Some("Your address already has as many connections as it may.")
        } else if most > 0 && logins.spend(1.0, now).is_some() {
            logins.spend(-1.0, now);
            Some("Your address has connected too often. Wait a minute.")
        } else {
            None
        };
        match refusal {
            Some(_) if *refused >= REFUSALS => return None,
            Some(_) => *refused += 1,
            None => (*admitted, *open) = (*admitted + 1, *open + 1),
        }
        Some(Pass { gate: Arc::clone(self), address, refusal })
    }

    pub fn connections(&self) -> usize {
        self.counts.lock().unwrap().admitted
    }

    /// Forgets the addresses that have nothing to be held against them.
    pub fn tidy(&self, now: Instant) {
        self.counts.lock().unwrap().addresses.retain(|_, (open, logins)| {
            *open > 0 || logins.spend(0.0, now).is_some() || logins.left < logins.most
        });
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let counts = &mut *self.gate.counts.lock().unwrap();
        match (self.refusal, counts.addresses.get_mut(&self.address)) {
            (None, Some((open, _))) => (counts.admitted, *open) = (counts.admitted - 1, *open - 1),
            _ => counts.refused -= 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_so_many_connections_and_so_many_logins_a_minute() {
        let (gate, now) = (Gate::new(2), Instant::now());
        let admit = |address: &str, at| gate.admit(address.parse().unwrap(), at).unwrap();
        let open = [admit("::1:1", now), admit("::2:2", now)];
        assert!(admit("::3:3", now).refusal.unwrap().contains("as many connections"));
        assert_eq!(admit("127.0.0.2", now).refusal, None);
        drop(open);
        let admitted = |at| (0..20).filter(|_| admit("::1", at).refusal.is_none()).count();
        assert_eq!([admitted(now), admitted(now + Duration::from_secs(61))], [6, 4]);
        gate.tidy(now + Duration::from_secs(600));
        assert_eq!((gate.connections(), gate.counts.lock().unwrap().addresses.len()), (0, 0));
    }
}
