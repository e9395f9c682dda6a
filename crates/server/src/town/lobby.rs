//! Who waits for a match, and what the lobby lists.

use std::cmp::Reverse;

use vindication_app::online::Lobby;

use super::{Presence, Pursuit, Town, Wish};
use crate::db::AccountId;

/// Of each list in the lobby.
pub const MOST_LISTED: usize = 200;
/// What a guest counts as.
const FIRST_RATING: i64 = 1500;

#[derive(Clone)]
pub struct Seeker {
    pub account: AccountId,
    pub rating: i64,
    pub wish: Wish,
    /// In Unix milliseconds.
    pub since: i64,
}

impl Town {
    /// The longest waiting first.
    pub fn seekers(&self) -> Vec<Seeker> {
        let seeker = |presence: &Presence| {
            let Some(Pursuit::Seek(wish, since)) = presence.pursuit.clone() else { return None };
            let rating = presence.rated.rating.unwrap_or(FIRST_RATING);
            Some(Seeker { account: presence.login.account, rating, wish, since })
        };
        let mut seekers: Vec<_> = self.state().present.values().filter_map(seeker).collect();
        seekers.sort_by_key(|seeker| seeker.since);
        seekers
    }

    /// All of the lobby but its matches.
    pub fn survey(&self) -> Lobby {
        let present = &self.state().present;
        let mut ranked: Vec<_> = present.values().collect();
        ranked.sort_unstable_by_key(|it| (Reverse(it.rated.rating), it.login.account));
        let challenge = |from: &&Presence| match from.pursuit {
            Some(Pursuit::Seek(Wish::Player(to), _)) if !from.is_muted => {
                Some((from.rated.name.clone(), present.get(&to)?.rated.name.clone()))
            }
            _ => None,
        };
        let round = |it: &&Presence| Some((it.rated.name.clone(), it.round.as_ref()?.0));
        let seeks = |it: &&&Presence| matches!(it.pursuit, Some(Pursuit::Seek(Wish::ByRating, _)));
        Lobby {
            online: present.len(),
            players: ranked.iter().take(MOST_LISTED).map(|it| it.rated.clone()).collect(),
            seeking: ranked.iter().filter(seeks).count(),
            challenges: ranked.iter().filter_map(challenge).collect(),
            rounds: ranked.iter().filter_map(round).take(MOST_LISTED).collect(),
            matches: Vec::new(),
        }
    }
}
