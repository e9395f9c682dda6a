//! The HTTP routes: the site, the game in a page, and what programs read.

mod api;
mod caller;
mod files;
mod front;
mod layout;
mod play;
mod profile;
mod sound;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderName, HeaderValue, header};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;

use crate::options::Options;
use crate::server::Server;

/// A page runs only its own files, and no other site can frame it.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const GUARDS: [(HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
];

pub struct Site {
    server: Arc<Server>,
    is_behind_proxy: bool,
    /// Only the built-in world's picture has its name in it.
    is_poster_lettered: bool,
    ssh_port: u16,
    host_key: String,
    poster: files::Poster,
    sounds: sound::Sounds,
}

type Shared = State<Arc<Site>>;

impl Site {
    pub fn new(server: Arc<Server>, options: &Options, ssh_port: u16, host_key: String) -> Self {
        Self {
            server,
            is_behind_proxy: options.behind_proxy,
            is_poster_lettered: options.world.is_none(),
            ssh_port: options.public_ssh_port.unwrap_or(ssh_port),
            host_key,
            poster: Default::default(),
            sounds: sound::Sounds::new(options.world.clone()),
        }
    }
}

pub async fn serve(listener: TcpListener, site: Site) {
    let api = api::routes(Arc::clone(&site.server));
    let routes = Router::new()
        .route("/", get(front::page))
        .route("/players/{name}", get(profile::page))
        .route("/play", get(play::title))
        .route("/cases/{code}", get(play::case))
        .route("/duel", get(play::rated_duel))
        .route("/duel/{room}", get(play::private_duel))
        .route("/invite", get(play::new_room))
        .route("/matches/{id}", get(play::watched_match))
        .route("/replays/{name}", get(play::replay))
        .route("/export", get(play::export))
        .route("/socket", get(play::socket))
        .route("/page/{name}", get(files::file))
        .route("/poster.png", get(files::poster))
        .route("/music/{name}", get(sound::music))
        .route("/effects/{cue}", get(sound::effect))
        .fallback(async || layout::Sorry::NOT_FOUND)
        .with_state(Arc::new(site))
        .merge(api)
        .layer(axum::middleware::map_response(guarded));
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    let service = routes.into_make_service_with_connect_info::<SocketAddr>();
    if let Err(error) = axum::serve(listener, service).await {
        tracing::error!(%error, "the web listener failed");
    }
}

async fn guarded(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.extend(GUARDS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}
