//! Brings together players who want a match, and keeps the lobby up to date.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;
use vindication_app::online::News;

use crate::db;
use crate::server::Server;
use crate::town::{Pursuit, Seeker, Wish};

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
/// The difference in rating that is accepted at once, and what each second of waiting adds.
const REACH: (i64, i64) = (400, 100);

/// How far apart two are, if they may be paired.
fn distance(first: &Seeker, second: &Seeker, now: i64) -> Option<i64> {
    match (&first.wish, &second.wish) {
        (Wish::ByRating, Wish::ByRating) => {
            let gap = (first.rating - second.rating).abs();
            (gap <= REACH.0 + REACH.1 * (now - first.since).max(0) / 1000).then_some(gap)
        }
        (Wish::Room(one), Wish::Room(other)) => (one == other).then_some(0),
        (Wish::Player(wanted), Wish::Player(back)) => {
            ((*wanted, *back) == (second.account, first.account)).then_some(0)
        }
        _ => None,
    }
}

/// Whoever has waited longest gets the nearest of the rest.
fn pairs(seekers: &[Seeker], now: i64) -> Vec<[&Seeker; 2]> {
    let (mut left, mut pairs): (Vec<_>, _) = (seekers.iter().rev().collect(), Vec::new());
    while let Some(first) = left.pop() {
        let near = left
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(at, it)| Some((distance(first, it, now)?, at)));
        if let Some((_, at)) = near.min_by_key(|it| it.0) {
            pairs.push([first, left.remove(at)]);
        }
    }
    pairs
}

/// Each node tells its own seekers of their matches, but only the leading one makes any.
pub async fn keep_pairing(server: Arc<Server>) {
    let Server { town, duels, .. } = &*server;
    loop {
        timeout(BETWEEN_LOOKS, town.new_seek.notified()).await.ok();
        let mut seekers = town.seekers();
        seekers.retain(|seeker| {
            let unfinished = duels.of_account(seeker.account);
            unfinished.inspect(|&id| town.tell(seeker.account, News::Paired(id))).is_none()
        });
        for pair in pairs(&seekers, db::now()).into_iter().filter(|_| town.is_leader()) {
            let still_waits =
                |it: &&Seeker| town.pursues(it.account, Pursuit::Seek(it.wish.clone(), it.since));
            // Two who cannot be paired now are tried again, for as long as they wait.
            if pair.iter().all(still_waits) && duels.begin(pair.map(|it| it.account)).await.is_err()
            {
                tokio::time::sleep(BETWEEN_LOOKS / 10).await;
            }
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

    #[test]
    fn the_nearest_ratings_meet_and_the_reach_grows_with_the_wait() {
        let room = |name: &str| Wish::Room(name.into());
        let wishes = [
            (1500, Wish::ByRating),
            (1800, Wish::ByRating),
            (1550, Wish::ByRating),
            (2500, Wish::ByRating),
            (1500, room("a")),
            (1500, room("b")),
            (900, room("a")),
            (1500, Wish::Player(8)),
            (1500, Wish::Player(9)),
            (1500, Wish::Player(8)),
        ];
        let seeker = |(account, (rating, wish))| Seeker { account, rating, wish, since: 0 };
        let seekers: Vec<_> = (0..).zip(wishes).map(seeker).collect();
        let after = |seconds: i64| -> Vec<_> {
            let found = pairs(&seekers, seconds * 1000);
            found.iter().map(|pair| pair.map(|seeker| seeker.account)).collect()
        };
        assert_eq!(after(0), [[0, 2], [4, 6], [8, 9]]);
        assert_eq!(after(3), [[0, 2], [1, 3], [4, 6], [8, 9]]);
    }
}
