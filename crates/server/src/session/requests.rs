//! Answers a player's app from the database.

use std::collections::BTreeMap;

use vindication_app::online::News;
use vindication_app::town::{Line, TownNews};
use vindication_app::{Answer, HostError, OfferedWorld, OpenedPlayer, Request, SavedPlayer};
use vindication_core::adventure::Progress;
use vindication_core::replay::Recording;
use vindication_core::save::PlayerId;

use super::claim::OpenSave;
use super::online;
use crate::db::AccountId;
use crate::error::Refusal;
use crate::limits;
use crate::server::Server;

const NO_RECORDING: Refusal = Refusal::Rule("That recording is no longer kept.");

pub struct Asker {
    pub account: AccountId,
    pub key: Option<String>,
    /// The recording of each unfinished round. It is not shown until the round is over.
    pub unfinished: BTreeMap<String, String>,
}

impl Asker {
    fn may_watch(&self, recording: &str) -> bool {
        !self.unfinished.values().any(|hidden| hidden == recording)
    }
}

pub async fn answer(request: Request, asker: &Asker, server: &Server) -> Answer {
    let (db, account) = (&server.db, asker.account);
    let request = match request {
        // A world without a name cannot be reloaded, so no player makes the server read its files.
        Request::Worlds(reply) => {
            return reply
                .ok(vec![OfferedWorld { name: String::new(), world: Ok(server.world.clone()) }]);
        }
        Request::Online(request) => {
            return online::answer(request, account, asker.key.as_deref(), server).await;
        }
        request => request,
    };
    if let Err(refusal) = server.writer.flush(Some(account)).await {
        return request.refuse(HostError::new(refusal));
    }
    match request {
        Request::PlayerNames(reply) => {
            reply.with(db.player_names(account).await.map_err(Refusal::from))
        }
        Request::Players(reply) => reply.with(players(account, server).await),
        Request::OpenPlayer(id, reply) => reply.with(open_player(id, account, server).await),
        Request::Checkpoints(id, reply) => reply.with(db.checkpoints(account, &id).await),
        Request::DeletePlayer(id, reply) => {
            reply.with(db.delete_player(account, &id).await.map_err(Refusal::from))
        }
        Request::Recordings(reply) => {
            let all = db.recordings(account).await.map_err(Refusal::from);
            reply.with(
                all.map(|all| all.into_iter().filter(|it| asker.may_watch(&it.name)).collect()),
            )
        }
        Request::Recording(name, reply) if asker.may_watch(&name) => reply.with(
            recording(&name, account, server).await.and_then(|found| found.ok_or(NO_RECORDING)),
        ),
        Request::Unfinished(key, reply) => match asker.unfinished.get(&key) {
            Some(name) => reply.with(recording(name, account, server).await),
            None => reply.ok(None),
        },
        other => other.refuse(HostError::new("This server does not offer that.")),
    }
}

async fn players(account: AccountId, server: &Server) -> Result<Vec<SavedPlayer>, Refusal> {
    let mut players = Vec::new();
    for id in server.db.player_names(account).await? {
        let progress = server.db.save(account, &id, server.world.world()).await;
        let progress = progress.map(|it| it.0).map_err(HostError::new);
        players.push(SavedPlayer { id, progress });
    }
    Ok(players)
}

async fn open_player(
    asked: PlayerId,
    account: AccountId,
    server: &Server,
) -> Result<OpenedPlayer, Refusal> {
    let names = server.db.player_names(account).await?;
    let (id, progress) = match names.iter().find(|name| name.is_same_player(&asked)) {
        Some(id) => (id.clone(), Some(open_save(id, account, server).await?)),
        None if names.len() < limits::SAVES => (asked, None),
        None => {
            return Err(Refusal::Rule(
                "This account has as many saves as it may. Delete one under Load.",
            ));
        }
    };
    Ok(OpenedPlayer {
        claim: OpenSave::claim(id.to_string(), progress.is_none()),
        id,
        progress,
        notice: None,
    })
}

/// The player is told of the deals that were made while the save was closed.
async fn open_save(
    id: &PlayerId,
    account: AccountId,
    server: &Server,
) -> Result<Progress, Refusal> {
    let world = server.world.world();
    let (progress, deals) = server.db.save(account, id, world).await?;
    let first_unstored = deals.first().map_or(progress.deals + 1, |deal| deal.number);
    if first_unstored > 1 {
        server.db.forget_deals_before(account, id.as_str(), first_unstored).await?;
    }
    for deal in deals {
        let line = Line::from_game(&deal.describe(world));
        server.town.tell(account, News::Town(TownNews::Heard(line.into())));
    }
    Ok(progress)
}

async fn recording(
    name: &str,
    account: AccountId,
    server: &Server,
) -> Result<Option<Recording>, Refusal> {
    let Some(text) = server.db.any_recording(name, Some(account)).await? else { return Ok(None) };
    Ok(Some(server.compute(move || Recording::parse(&text, None)).await?))
}
