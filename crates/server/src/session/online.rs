//! Answers what only a server can: accounts, matches and rankings.

use vindication_app::online::{Board, OnlineRequest, Profile, Rankings};
use vindication_app::{Answer, HostError, Request};

use crate::db::{AccountId, Period};
use crate::error::Refusal;
use crate::server::Server;
use crate::{limits, names};

pub fn is_link(request: &Request) -> bool {
    matches!(request, Request::Online(OnlineRequest::Link(..)))
}

/// For a key without an account, whose connection has tried so many link codes.
pub async fn answer_newcomer(
    request: Request,
    key: &str,
    link_tries: i64,
    server: &Server,
) -> Answer {
    match request {
        Request::Online(OnlineRequest::Register(name, reply)) => {
            reply.with(match names::check(&name) {
                Ok(()) => server.db.register(name.as_str(), key).await,
                refused => refused,
            })
        }
        Request::Online(OnlineRequest::Link(code, reply)) if link_tries < limits::LINK_TRIES => {
            reply.with(server.db.link_key(&code, key).await)
        }
        other => {
            other.refuse(HostError::new("That was too many tries. Connect again with a new code."))
        }
    }
}

pub async fn answer(
    request: OnlineRequest,
    account: AccountId,
    key: Option<&str>,
    server: &Server,
) -> Answer {
    let db = &server.db;
    match request {
        OnlineRequest::Act(id, act, reply) => reply.with(server.duels.act(id, account, act).await),
        OnlineRequest::Ladder(reply) => reply.with(db.ladder().await.map_err(Refusal::from)),
        OnlineRequest::Profile(name, reply) => reply.with(profile(&name, server).await),
        OnlineRequest::Rankings(board, reply) => reply.with(rankings(board, account, server).await),
        OnlineRequest::Keys(reply) => {
            reply.with(db.keys(account, key).await.map_err(Refusal::from))
        }
        OnlineRequest::NewLinkCode(reply) if key.is_some() => {
            reply.with(db.new_link_code(account).await)
        }
        OnlineRequest::RemoveKey(fingerprint, reply) => {
            reply.with(db.remove_key(account, &fingerprint).await)
        }
        OnlineRequest::DeleteAccount(reply) => reply.with(delete(account, server).await),
        other => Request::Online(other).refuse(HostError::new("That is not for this account.")),
    }
}

async fn profile(name: &str, server: &Server) -> Result<Profile, Refusal> {
    let account =
        server.db.account_named(name).await?.ok_or(Refusal::Rule("That player has gone."))?;
    Ok(server.db.profile(&account).await?)
}

async fn rankings(board: Board, account: AccountId, server: &Server) -> Result<Rankings, Refusal> {
    server.writer.flush(Some(account)).await?;
    let board = match board {
        Board::Game(game, mode, difficulty) => format!("{game}/{mode}/{difficulty}"),
        Board::DailyCase(difficulty) => format!("case/daily/{difficulty}"),
    };
    let today = server.db.rankings(&board, Period::Today).await?;
    Ok(Rankings { today, all_time: server.db.rankings(&board, Period::AllTime).await? })
}

async fn delete(account: AccountId, server: &Server) -> Result<(), Refusal> {
    if server.duels.of_account(account).is_some() {
        return Err(Refusal::Rule("Finish or resign your match first."));
    }
    server.db.delete_account(account).await?;
    tracing::info!(account, "an account is deleted");
    Ok(())
}
