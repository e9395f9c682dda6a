//! A player's page.

use axum::extract::{Path, State};
use axum::response::Html;
use maud::html;

use super::Shared;
use super::layout::{Sorry, inner_page, path_to, player_link};

pub async fn page(State(site): Shared, Path(name): Path<String>) -> Result<Html<String>, Sorry> {
    let server = &site.server;
    let account = server.db.account_named(&name).await?.filter(|account| !account.is_banned);
    let account = account.ok_or(Sorry::NOT_FOUND)?;
    let profile = server.db.profile(&account).await?;
    let content = html! {
        h1 { bdi { (account.name) } }
        p {
            "Rated " strong { (profile.player.figure()) } " at Forest Wars. "
            "Won " (profile.wins) ", lost " (profile.losses) ". "
            @if let Some(id) = server.duels.of_account(account.id) {
                a href={ "/matches/" (id) } { "In a match now: watch it." }
            } @else if server.town.has(account.id) { "Playing now." }
        }
        section.card {
            h2 { "Matches" }
            @if profile.matches.is_empty() { p.aside { "None is finished yet." } }
            table {
                @for past in &profile.matches {
                    tr {
                        td {
                            (past.has_won.map_or("Unfinished against ", |won| if won { "Beat " } else { "Lost to " }))
                            (player_link(&past.opponent))
                        }
                        td { @if let Some(change) = past.change { (format!("{change:+}")) } }
                        td.aside { (past.date.strftime("%-d %b %Y")) }
                        td { a href=(path_to("replays", &past.recording)) { "Replay" } }
                    }
                }
            }
        }
    };
    Ok(inner_page(&account.name, content))
}
