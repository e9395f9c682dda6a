//! Brings an app the news that its front screen wants, and tells the town what that screen is.

use std::future::pending;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, watch};
use vindication_app::online::{Interest, Lobby, News, Seek};
use vindication_core::games::Seat;

use super::store::Store;
use crate::db::{self, AccountId};
use crate::duel::Position;
use crate::error::Refusal;
use crate::server::Server;
use crate::town::{Bulletin, Pursuit, Wish, Word};

/// One player's challenges are announced to another no more often than this.
const BETWEEN_CHALLENGES: Duration = Duration::from_secs(10);
const BETWEEN_READS: Duration = Duration::from_millis(250);
/// After a round has ended, its last lines are stored within this many reads.
const LAST_READS: u32 = 4;

#[derive(Default)]
enum Feed {
    #[default]
    Silent,
    Once(News),
    Lobby(watch::Receiver<Arc<Lobby>>),
    Match(Option<Seat>, watch::Receiver<Position>),
    Round(mpsc::Receiver<News>),
}

#[derive(Default)]
pub struct Following {
    interest: Option<Interest>,
    feed: Feed,
    /// The first news is how things stand, and needs no change to bring it.
    is_fresh: bool,
    last_challenge: Option<(AccountId, Instant)>,
}

async fn wish_of(seek: &Seek, own: i64, server: &Server) -> Result<Wish, Refusal> {
    match seek {
        Seek::ByRating => Ok(Wish::ByRating),
        Seek::Room(room) => Ok(Wish::Room(room.to_lowercase())),
        Seek::Player(name) => match server.db.account_named(name).await? {
            Some(other) if other.id == own => Err(Refusal::Rule("You cannot challenge yourself.")),
            Some(other) if server.town.has(other.id) => Ok(Wish::Player(other.id)),
            Some(_) => Err(Refusal::Rule("They are not online now.")),
            None => Err(Refusal::Rule("There is no player of that name.")),
        },
    }
}

/// Passes on a round's recording as it is stored, so it can be watched from any node.
async fn read_round(
    player: AccountId,
    recording: String,
    news: mpsc::Sender<News>,
    server: Arc<Server>,
) {
    let (mut read, mut reads_left) = (None, LAST_READS);
    while reads_left > 0 && !news.is_closed() {
        let shows =
            |round: &Option<(_, String)>| round.as_ref().is_some_and(|it| it.1 == recording);
        reads_left -= u32::from(server.town.find(player, |it| shows(&it.round)) != Some(true));
        if let Ok(Some((text, position))) = server.db.recording_after(&recording, read).await {
            read = Some(position);
            news.send(News::Round(text)).await.ok();
        }
        tokio::time::sleep(BETWEEN_READS).await;
    }
    news.send(News::Over("The player has left this round.".into())).await.ok();
}

async fn feed_for(
    interest: &Interest,
    own: AccountId,
    server: &Arc<Server>,
) -> Result<(Feed, Option<Pursuit>), Refusal> {
    let town = &server.town;
    Ok(match interest {
        Interest::Lobby => {
            let lobby = town.lobby.subscribe();
            town.new_reader.notify_one();
            (Feed::Lobby(lobby), None)
        }
        Interest::Seek(seek) => match server.duels.of_account(own) {
            Some(unfinished) => (Feed::Once(News::Paired(unfinished)), None),
            None => {
                (Feed::Silent, Some(Pursuit::Seek(wish_of(seek, own, server).await?, db::now())))
            }
        },
        Interest::Match(id) => {
            let duel = server.duels.open(*id).await?;
            let seat = duel.seat_of(own);
            (Feed::Match(seat, duel.position), seat.map(|_| Pursuit::Match(*id)))
        }
        Interest::Round(name) => {
            let round = town
                .named(name)
                .and_then(|player| Some((player, town.find(player, |it| it.round.clone())??)));
            let (player, (_, recording)) = round.ok_or(Refusal::Rule("That round is over."))?;
            let (news, feed) = mpsc::channel(4);
            tokio::spawn(read_round(player, recording, news, Arc::clone(server)));
            (Feed::Round(feed), None)
        }
        Interest::Talk => (Feed::Silent, None),
        Interest::PartyCase => (Feed::Silent, Some(Pursuit::PartyCase)),
    })
}

impl Following {
    pub async fn turn_to(
        &mut self,
        interest: Option<Interest>,
        store: &mut Store,
        server: &Arc<Server>,
    ) {
        if interest == self.interest {
            return;
        }
        // Whoever has come to the lobby has left any round that they were playing.
        store.stop_showing_round();
        store.resident.read_town_channel(interest == Some(Interest::Talk));
        let (own, pursuit) = (store.login.account, &mut None);
        (self.feed, *pursuit) = match &interest {
            Some(interest) => feed_for(interest, own, server)
                .await
                .unwrap_or_else(|refusal| (Feed::Once(News::Over(refusal.to_string())), None)),
            None => (Feed::Silent, None),
        };
        store.resident.change(|presence| presence.pursuit.clone_from(pursuit));
        if let Some(Pursuit::Seek(Wish::Player(other), _)) = *pursuit {
            self.announce_challenge(own, other, server);
        }
        (self.interest, self.is_fresh) = (interest, true);
    }

    fn announce_challenge(&mut self, from: AccountId, to: AccountId, server: &Server) {
        let is_repeat = self
            .last_challenge
            .is_some_and(|(last, at)| last == to && at.elapsed() < BETWEEN_CHALLENGES);
        let name = server.town.find(from, |it| (!it.is_muted).then(|| it.rated.name.clone()));
        if let Some(name) = name.flatten().filter(|_| !is_repeat) {
            self.last_challenge = Some((to, Instant::now()));
            server.town.post(Bulletin::Word { from, to, word: Word::Challenged(name) });
        }
    }

    /// Nothing is lost if this is cancelled.
    pub async fn next(&mut self) -> News {
        let is_fresh = std::mem::take(&mut self.is_fresh);
        match &mut self.feed {
            Feed::Lobby(lobby) => {
                if is_fresh || lobby.changed().await.is_ok() {
                    return News::Lobby(Arc::clone(&lobby.borrow_and_update()));
                }
            }
            Feed::Match(seat, position) => {
                if is_fresh || position.changed().await.is_ok() {
                    return News::Match(Box::new(position.borrow_and_update().seen_from(*seat)));
                }
            }
            Feed::Round(feed) => {
                if let Some(news) = feed.recv().await {
                    return news;
                }
            }
            Feed::Once(_) | Feed::Silent => {
                if let Feed::Once(news) = std::mem::take(&mut self.feed) {
                    return news;
                }
            }
        }
        pending().await
    }
}
