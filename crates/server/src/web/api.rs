//! What programs read: health, metrics, and JSON that anyone may have.

use std::fmt::Write;
use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};
use vindication_core::games::{Difficulty, GameKind};

use crate::db::Period;
use crate::error::Refusal;
use crate::server::Server;

type Shared = State<Arc<Server>>;

pub enum Failure {
    NotFound,
    Unavailable(Refusal),
}

impl Failure {
    pub fn told(self) -> (StatusCode, String) {
        match self {
            Failure::NotFound => (StatusCode::NOT_FOUND, "There is no such thing here.".into()),
            Failure::Unavailable(refusal) => (StatusCode::SERVICE_UNAVAILABLE, refusal.to_string()),
        }
    }
}

impl<E: Into<Refusal>> From<E> for Failure {
    fn from(error: E) -> Self {
        Failure::Unavailable(error.into())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let (status, error) = self.told();
        (status, Json(json!({ "error": error }))).into_response()
    }
}

pub fn routes(server: Arc<Server>) -> Router {
    Router::new()
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .route("/api/matches", get(matches))
        .route("/api/matches/{id}/recording", get(match_recording))
        .route("/api/players/{name}", get(player))
        .route("/api/scores/{game}", get(scores))
        .route("/api/recordings/{id}", get(ranked_recording))
        .route("/api/{*other}", get(async || Failure::NotFound))
        .with_state(server)
}

async fn health(State(server): Shared) -> (StatusCode, &'static str) {
    match server.is_healthy() {
        true => (StatusCode::OK, "ok\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "unavailable\n"),
    }
}

async fn metrics(State(server): Shared) -> String {
    let counted = &server.metrics;
    let figures = [
        ("healthy", "1 while the server can serve", server.is_healthy().into()),
        (
            "connections",
            "Open connections, by SSH and from browsers",
            server.gate.connections() as u64,
        ),
        ("players", "Accounts that are logged in here", server.town.count_here() as u64),
        ("town_players", "Accounts that are logged in on any node", server.town.count() as u64),
        ("matches", "Matches in play", server.duels.count() as u64),
        ("logins_total", "Logins", counted.logins.total()),
        ("refusals_total", "Connections refused by a limit", counted.refusals.total()),
        ("frames_total", "Frames sent", counted.frames.total()),
        ("sent_bytes_total", "Bytes of frames sent", counted.bytes_sent.total()),
        (
            "slowed_total",
            "Times that an app was slowed for using too much CPU",
            counted.slowed.total(),
        ),
        ("panics_total", "Apps ended by a panic", counted.panics.total()),
    ];
    figures.into_iter().fold(String::new(), |mut text, (name, help, value)| {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        let name = format!("vindication_{name}");
        writeln!(text, "# HELP {name} {help}.\n# TYPE {name} {kind}\n{name} {value}").ok();
        text
    })
}

#[derive(serde::Deserialize)]
struct Paging {
    page: Option<u32>,
}

async fn matches(
    State(server): Shared,
    Query(paging): Query<Paging>,
) -> Result<Json<Value>, Failure> {
    Ok(Json(json!(server.db.matches(paging.page.unwrap_or(1)).await?)))
}

async fn match_recording(State(server): Shared, Path(id): Path<String>) -> Result<String, Failure> {
    let id = id.parse().map_err(|_| Failure::NotFound)?;
    Ok(server.db.stored_match(id).await?.ok_or(Failure::NotFound)?.recording)
}

async fn ranked_recording(
    State(server): Shared,
    Path(id): Path<String>,
) -> Result<String, Failure> {
    let id = Some(id).filter(|id| !id.contains('\0')).ok_or(Failure::NotFound)?;
    server.db.recording(&id, None).await?.ok_or(Failure::NotFound)
}

async fn player(State(server): Shared, Path(name): Path<String>) -> Result<Json<Value>, Failure> {
    let account = server.db.account_named(&name).await?.ok_or(Failure::NotFound)?;
    let (rated, save) =
        (account.rated(), server.db.latest_save(account.id, server.world.world()).await?);
    let room = server.town.find(account.id, |it| it.room.clone()).flatten();
    Ok(Json(json!({
        "name": rated.name,
        "rating": rated.rating,
        "provisional": rated.is_provisional,
        "gold": save.as_ref().map_or(0, |save| save.gold),
        "place": room.map(|(place, _)| place).or(save.filter(|_| server.town.has(account.id)).map(|it| it.location)),
    })))
}

/// `case` is today's case, beside the names of the games.
async fn scores(State(server): Shared, Path(game): Path<String>) -> Result<Json<Value>, Failure> {
    let modes = match game.parse::<GameKind>() {
        Ok(game) => {
            game.entry().modes.iter().filter(|mode| !mode.unranked).map(|mode| &*mode.id).collect()
        }
        Err(_) if game == "case" => vec!["daily"],
        Err(_) => return Err(Failure::NotFound),
    };
    let mut entries = Vec::new();
    for mode in modes {
        for (difficulty, period) in
            Difficulty::ALL.into_iter().flat_map(|it| [(it, Period::AllTime), (it, Period::Today)])
        {
            let ranked = server.db.rankings(&format!("{game}/{mode}/{difficulty}"), period).await?;
            entries.extend((1..).zip(ranked).map(|(rank, entry)| {
                json!({
                    "mode": mode, "difficulty": difficulty, "period": period, "rank": rank,
                    "name": entry.name, "score": entry.score, "date": entry.date.to_string(),
                    "recording": format!("/api/recordings/{}", entry.recording),
                })
            }));
        }
    }
    Ok(Json(entries.into()))
}
