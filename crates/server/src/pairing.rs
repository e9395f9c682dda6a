//! Brings together players who want a match, and keeps the lobby up to date.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::timeout;
use vindication_app::online::News;

use crate::server::Server;
use crate::town::{Seeker, Wish};

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
/// The difference in rating that is accepted at once, and what each second of waiting adds.
const REACH: (f64, f64) = (400.0, 100.0);

/// How far apart two are, if they may be paired.
fn distance(first: &Seeker, second: &Seeker, now: Instant) -> Option<f64> {
    match (&first.wish, &second.wish) {
        (Wish::ByRating, Wish::ByRating) => {
            let gap = (first.account.rating.rating - second.account.rating.rating).abs();
            let waited = now.saturating_duration_since(first.since).as_secs_f64();
            (gap <= REACH.0 + REACH.1 * waited).then_some(gap)
        }
        (Wish::Room(one), Wish::Room(other)) => (one == other).then_some(0.0),
        (Wish::Player(wanted), Wish::Player(back)) => {
            ((*wanted, *back) == (second.account.id, first.account.id)).then_some(0.0)
        }
        _ => None,
    }
}

/// Whoever has waited longest gets the nearest of the rest.
fn pairs(seekers: &[Seeker], now: Instant) -> Vec<[&Seeker; 2]> {
    let (mut left, mut pairs): (Vec<_>, _) = (seekers.iter().rev().collect(), Vec::new());
    while let Some(first) = left.pop() {
        let near = left
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(at, it)| Some((distance(first, it, now)?, at)));
        if let Some((_, at)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) {
            pairs.push([first, left.remove(at)]);
        }
    }
    pairs
}

pub async fn keep_pairing(server: Arc<Server>) {
    let Server { town, duels, .. } = &*server;
    loop {
        timeout(BETWEEN_LOOKS, town.new_seek.notified()).await.ok();
        let mut seekers = town.seekers();
        seekers.retain(|seeker| {
            let unfinished = duels.of_account(seeker.account.id);
            unfinished.inspect(|&id| town.tell(seeker.account.id, News::Paired(id))).is_none()
        });
        for pair in pairs(&seekers, Instant::now()).into_iter().filter(|&pair| town.take_pair(pair))
        {
            let begun = duels.begin(pair.map(|seeker| &seeker.account)).await;
            let news = begun.map_or_else(|refusal| News::Over(refusal.to_string()), News::Paired);
            pair.iter().for_each(|seeker| town.tell(seeker.account.id, news.clone()));
        }
    }
}

/// One survey serves every reader, and none is made while nobody looks.
pub async fn keep_lobby_fresh(server: Arc<Server>) {
    let Server { town, duels, .. } = &*server;
    loop {
        timeout(BETWEEN_LOOKS, town.new_reader.notified()).await.ok();
        if town.lobby.receiver_count() > 0 {
            let mut lobby = town.survey();
            lobby.matches = duels.live();
            town.lobby.send_if_modified(|old| {
                let is_new = **old != lobby;
                *old = Arc::new(lobby);
                is_new
            });
            tokio::time::sleep(BETWEEN_LOOKS / 10).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::db::Account;

    #[test]
    fn the_nearest_ratings_meet_and_the_reach_grows_with_the_wait() {
        let since = Instant::now();
        let room = |name: &str| Wish::Room(name.into());
        let wishes = [
            (1500.0, Wish::ByRating),
            (1800.0, Wish::ByRating),
            (1550.0, Wish::ByRating),
            (2500.0, Wish::ByRating),
            (1500.0, room("a")),
            (1500.0, room("b")),
            (900.0, room("a")),
            (1500.0, Wish::Player(8)),
            (1500.0, Wish::Player(9)),
            (1500.0, Wish::Player(8)),
        ];
        let seeker = |(id, (rating, wish)): (i64, (f64, Wish))| {
            let mut account = Account { id, ..Account::default() };
            account.rating.rating = rating;
            Seeker { account, wish, since }
        };
        let seekers: Vec<_> = (0..).zip(wishes).map(seeker).collect();
        let after = |seconds| -> Vec<_> {
            let found = pairs(&seekers, since + Duration::from_secs(seconds));
            found.iter().map(|pair| pair.map(|seeker| seeker.account.id)).collect()
        };
        assert_eq!(after(0), [[0, 2], [4, 6], [8, 9]]);
        assert_eq!(after(3), [[0, 2], [1, 3], [4, 6], [8, 9]]);
    }
}
