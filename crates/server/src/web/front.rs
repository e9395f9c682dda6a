//! The front page: what this is, the ways in, and what is going on.

use axum::extract::State;
use axum::response::Html;
use maud::{Markup, html};
use vindication_core::games::{Difficulty, GameKind};

use super::caller::Caller;
use super::files::POSTER_SIZE;
use super::layout::{Sorry, document, path_to, player_link};
use super::{Shared, Site};
use crate::db::{self, Period};
use crate::server::Server;

const ROWS: usize = 10;
const SSH_PORT: u16 = 22;

pub async fn page(State(site): Shared, caller: Caller) -> Result<Html<String>, Sorry> {
    let server = &*site.server;
    let (world, players) = (server.world.world(), server.town.count());
    let about = "A mystery that you solve yourself, a new case every day, an arcade, and a town \
                 that everyone shares.";
    let body = html! {
        body {
            header {
                img src="/poster.png" alt="" width=(POSTER_SIZE.0) height=(POSTER_SIZE.1);
                h1.unseen[site.is_poster_lettered] { (world.title) }
            }
            main {
                section.lead {
                    @if let Some(blurb) = &world.blurb { p.blurb { (blurb) } }
                    p { (about) }
                    p.ways {
                        a.button.first href="/play" { "Play" }
                        a.button href="/cases/today" { "Today's case" }
                        a.button href="/duel" { "Find a duel" }
                        a.button href="/invite" { "Duel a friend" }
                    }
                    p.aside {
                        "No sign-up. "
                        @if players > 0 { (players) " playing now. " }
                        a href="/play?plain=true" { "Plain text, for a screen reader" }
                    }
                    (by_ssh(&site, &caller))
                }
                div.cards {
                    (todays_case(server).await?)
                    (live_matches(server))
                    (ladder(server).await?)
                    (records(server).await?)
                }
            }
        }
    };
    Ok(document(&world.title, "site.css", html! { meta name="description" content=(about); }, body))
}

fn by_ssh(site: &Site, caller: &Caller) -> Markup {
    html! {
        div.ssh {
            p.aside { "Or in your terminal, in the same town:" }
            code { "ssh -t " @if site.ssh_port != SSH_PORT { "-p " (site.ssh_port) " " } (caller.host_name()) }
            p.aside { "Host key " samp { (site.host_key) } }
        }
    }
}

fn card(title: &str, rows: Vec<Markup>, if_empty: Markup) -> Markup {
    html! {
        section.card {
            h2 { (title) }
            @if rows.is_empty() { p.aside { (if_empty) } } @else { table { @for row in rows { tr { (row) } } } }
        }
    }
}

async fn todays_case(server: &Server) -> Result<Markup, Sorry> {
    let solved =
        server.db.rankings(&format!("case/daily/{}", Difficulty::Normal), Period::Today).await?;
    let rows = solved
        .iter()
        .take(ROWS)
        .map(|it| html! { td { (player_link(&it.name)) } td { (it.score) "/10" } });
    let title = format!("The case of {}", db::today().strftime("%-d %B"));
    let nobody = html! { "The same for everyone, and nobody has solved it. " a href="/cases/today" { "Be the first." } };
    Ok(card(&title, rows.collect(), nobody))
}

fn live_matches(server: &Server) -> Markup {
    let rows = server.duels.live().into_iter().take(ROWS).map(|(id, [one, two])| {
        html! {
            td { bdi { (one.name) } " against " bdi { (two.name) } }
            td { a href={ "/matches/" (id) } { "Watch" } }
        }
    });
    card(
        "Live matches",
        rows.collect(),
        html! { "None just now. " a href="/duel" { "Start one." } },
    )
}

async fn ladder(server: &Server) -> Result<Markup, Sorry> {
    let rated = server.db.ladder().await?;
    let rows = (1..=ROWS).zip(rated).map(
        |(rank, it)| html! { td { (rank) ". " (player_link(&it.name)) } td { (it.figure()) } },
    );
    Ok(card(
        "Forest Wars rankings",
        rows.collect(),
        html! { "No rated match has been played yet." },
    ))
}

/// The best at each game, in its first ranked mode, on normal.
async fn records(server: &Server) -> Result<Markup, Sorry> {
    let mut rows = Vec::new();
    for game in GameKind::ALL {
        let Some(mode) = game.entry().modes.iter().find(|mode| !mode.unranked) else { continue };
        let board = format!("{game}/{}/{}", mode.id, Difficulty::Normal);
        rows.extend(server.db.rankings(&board, Period::AllTime).await?.first().map(|best| {
            html! {
                td { (game.entry().title) ": " (player_link(&best.name)) }
                td { a href=(path_to("replays", &best.recording)) title="Replay" { (best.score) } }
            }
        }));
    }
    Ok(card("Arcade records", rows, html! { "Every record is still to be set." }))
}
