//! The game in a page: its addresses, each of which is a command, and its WebSocket.

use std::time::Instant;

use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE, SET_COOKIE};
use axum::response::{Html, IntoResponse, Redirect, Response};
use maud::html;

use super::caller::Caller;
use super::layout::{Sorry, document, inner_page};
use super::{Shared, files};
use crate::error::Refusal;
use crate::session::{self, PageLink, Visitor};
use crate::{db, limits};

const LONGEST_COMMAND: usize = 100;
/// The usual 128 KiB for each connection would be most of a player's memory.
const READ_BUFFER: usize = 1024;

fn page(command: &str, is_guest: bool) -> Html<String> {
    let head = html! {
        @for name in files::scripts() { link rel="modulepreload" href={ "/page/" (name) }; }
        script type="module" src="/page/play.js" {}
    };
    let body = html! {
        body data-command=(command) data-guest[is_guest] {
            nav {
                button #mode type="button" { "Plain text, for a screen reader" }
                button #share type="button" hidden { "Copy link" }
            }
            main #picture {
                div #stage {
                    canvas aria-hidden="true" {}
                    input #keys autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"
                        aria-label="The game, as a picture. To hear it, use the button Plain text, just before this.";
                }
                div #pad aria-hidden="true" { div #arrows {} div #buttons {} }
            }
            main #plain hidden {
                div #log role="log" aria-live="polite" {}
                form { label { "Your answer " input #line autocomplete="off" autocapitalize="off"; } button { "Send" } }
            }
            div #status {
                span #words role="status" {}
                button #again type="button" hidden { "Play here" }
                a #home href="/" hidden { "Front page" }
            }
            noscript { "The page needs JavaScript. The front page has an ssh line that needs none." }
        }
    };
    document("The Vindication", "play.css", head, body)
}

fn as_player(caller: &Caller, command: &str) -> Response {
    ([(SET_COOKIE, caller.cookie())], page(command, false)).into_response()
}

pub async fn title(caller: Caller) -> Response {
    as_player(&caller, "")
}

pub async fn case(caller: Caller, Path(code): Path<String>) -> Response {
    as_player(&caller, &format!("case {code}"))
}

pub async fn rated_duel(caller: Caller) -> Response {
    as_player(&caller, "duel")
}

pub async fn private_duel(caller: Caller, Path(room): Path<String>) -> Response {
    as_player(&caller, &format!("duel {room}"))
}

pub async fn new_room() -> Redirect {
    Redirect::to(&format!("/duel/{:08x}", db::random() as u32))
}

/// Watching is done as a guest, so it needs no account and takes over no login.
pub async fn watched_match(
    State(site): Shared,
    Path(id): Path<String>,
) -> Result<Html<String>, Sorry> {
    let id = id.parse().map_err(|_| Sorry::NOT_FOUND)?;
    site.server.db.stored_match(id).await?.ok_or(Sorry::NOT_FOUND)?;
    Ok(page(&format!("watch {id}"), true))
}

pub async fn replay(State(site): Shared, Path(name): Path<String>) -> Result<Html<String>, Sorry> {
    let found = site.server.db.any_recording(&name, None).await?;
    found.map(|_| page(&format!("replay {name}"), true)).ok_or(Sorry::NOT_FOUND)
}

pub async fn export(State(site): Shared, caller: Caller) -> Result<Response, Sorry> {
    let account = site.server.db.account_with_key(&caller.key().unwrap_or_default()).await?;
    let headers = [
        (CONTENT_TYPE, "application/json"),
        (CONTENT_DISPOSITION, "attachment; filename=online.json"),
    ];
    match session::export(account.filter(|it| !it.is_banned), &site.server).await {
        Err(Refusal::Rule(why)) => {
            Ok((StatusCode::NOT_FOUND, inner_page("No save", html! { p { (why) } }))
                .into_response())
        }
        save => Ok((headers, save?).into_response()),
    }
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct Opening {
    command: String,
    columns: u32,
    rows: u32,
    plain: Option<bool>,
    guest: bool,
}

pub async fn socket(
    State(site): Shared,
    caller: Caller,
    Query(opening): Query<Opening>,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !caller.is_from_here {
        return (StatusCode::FORBIDDEN, "Only this site's own page may connect.\n").into_response();
    }
    let pass = site.server.gate.admit(caller.address, Instant::now());
    site.server.metrics.refusals.add(pass.as_ref().is_none_or(|it| it.refusal.is_some()).into());
    let Some(pass) = pass else { return StatusCode::SERVICE_UNAVAILABLE.into_response() };
    let visitor = Visitor {
        user: format!("Traveller {}", 1000 + db::random() % 9000),
        key: caller.key().filter(|_| !opening.guest),
        address: Some(caller.address),
    };
    let longest = limits::INPUT.0 as usize;
    let upgrade =
        upgrade.read_buffer_size(READ_BUFFER).max_message_size(longest).max_frame_size(longest);
    upgrade.on_upgrade(async move |socket| {
        let link = PageLink::new(socket, (opening.columns, opening.rows), opening.plain);
        let command: String = opening.command.chars().take(LONGEST_COMMAND).collect();
        session::run_page(link, &command, visitor, pass.refusal, &site.server).await;
        drop(pass);
    })
}
