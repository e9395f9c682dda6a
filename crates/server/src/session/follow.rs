//! Brings an app the news that its front screen wants.

use std::future::pending;
use std::sync::Arc;

use tokio::sync::watch;
use vindication_app::online::{Interest, Lobby, News, Seek};

use super::store::Store;
use crate::duel::Attendance;
use crate::error::Refusal;
use crate::server::Server;
use crate::town::Wish;

#[derive(Default)]
enum Feed {
    #[default]
    Silent,
    Once(News),
    Lobby(watch::Receiver<Arc<Lobby>>),
    Match(Attendance),
    /// With how much of the recording has been passed on.
    Round(watch::Receiver<String>, usize),
}

#[derive(Default)]
pub struct Following {
    interest: Option<Interest>,
    feed: Feed,
    /// The first news is how things stand, and needs no change to bring it.
    is_fresh: bool,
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

async fn feed_for(interest: &Interest, store: &Store, server: &Server) -> Result<Feed, Refusal> {
    let own = store.login.account;
    Ok(match interest {
        Interest::Lobby => {
            let lobby = server.town.lobby.subscribe();
            server.town.new_reader.notify_one();
            Feed::Lobby(lobby)
        }
        Interest::Seek(seek) => match server.duels.of_account(own) {
            Some(unfinished) => Feed::Once(News::Paired(unfinished)),
            None => {
                store.resident.seek(Some(wish_of(seek, own, server).await?));
                Feed::Silent
            }
        },
        Interest::Match(id) => Feed::Match(server.duels.attend(*id, own).await?),
        Interest::Round(name) => {
            Feed::Round(server.town.round_of(name).ok_or(Refusal::Rule("That round is over."))?, 0)
        }
    })
}

impl Following {
    pub async fn turn_to(
        &mut self,
        interest: Option<Interest>,
        store: &mut Store,
        server: &Server,
    ) {
        if interest == self.interest {
            return;
        }
        store.resident.seek(None);
        // Whoever has come to the lobby has left any round that they were playing.
        store.stop_showing_round();
        self.feed = match &interest {
            Some(interest) => feed_for(interest, store, server)
                .await
                .unwrap_or_else(|refusal| Feed::Once(News::Over(refusal.to_string()))),
            None => Feed::Silent,
        };
        (self.interest, self.is_fresh) = (interest, true);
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
            Feed::Match(Attendance { seat, position, .. }) => {
                if is_fresh || position.changed().await.is_ok() {
                    return News::Match(Box::new(position.borrow_and_update().seen_from(*seat)));
                }
            }
            Feed::Round(recording, passed) => {
                if !is_fresh && recording.changed().await.is_err() {
                    self.feed = Feed::Silent;
                    return News::Over("The player has left this round.".into());
                }
                let text = recording.borrow_and_update();
                return News::Round(text[std::mem::replace(passed, text.len())..].to_owned());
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
