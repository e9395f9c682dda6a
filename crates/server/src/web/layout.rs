//! What the site's pages share. `html!` escapes all that is put into it.

use axum::response::{Html, IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::api::Failure;

/// A failure, as a page for people.
pub struct Sorry(Failure);

impl Sorry {
    pub const NOT_FOUND: Sorry = Sorry(Failure::NotFound);
}

impl<E: Into<Failure>> From<E> for Sorry {
    fn from(error: E) -> Self {
        Sorry(error.into())
    }
}

impl IntoResponse for Sorry {
    fn into_response(self) -> Response {
        let (status, words) = self.0.told();
        let content = html! { h1 { "Sorry" } p { (words) } };
        (status, inner_page("Sorry", content)).into_response()
    }
}

/// The path of something that a player has named.
pub fn path_to(folder: &str, name: &str) -> String {
    format!("/{folder}/{}", utf8_percent_encode(name, NON_ALPHANUMERIC)).replace("%2D", "-")
}

pub fn player_link(name: &str) -> Markup {
    html! { a href=(path_to("players", name)) { bdi { (name) } } }
}

pub fn document(title: &str, style: &str, head: Markup, body: Markup) -> Html<String> {
    let viewport = "width=device-width, initial-scale=1, interactive-widget=resizes-content";
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content=(viewport);
                meta name="color-scheme" content="dark";
                title { (title) }
                link rel="icon" href="/page/icon.svg";
                link rel="stylesheet" href={ "/page/" (style) };
                (head)
            }
            (body)
        }
    };
    Html(page.into_string())
}

pub fn inner_page(title: &str, content: Markup) -> Html<String> {
    let body = html! {
        body {
            nav { a href="/" { "The Vindication" } a.button href="/play" { "Play" } }
            main.narrow { (content) }
        }
    };
    document(&format!("{title} · The Vindication"), "site.css", html! {}, body)
}
