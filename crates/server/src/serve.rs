//! Starts the server's tasks, and stops them.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::net::TcpListener;
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use vindication_app::{Cover, LoadedWorld, Message, PictureCache};

use crate::db::Database;
use crate::duel::Duels;
use crate::error::{Refusal, StartError, TAKEN_OVER};
use crate::limits::Gate;
use crate::options::Options;
use crate::server::Server;
use crate::town::Town;
use crate::writer::Writer;
use crate::{admin, pairing, relay, ssh, web, week};

const PICTURE_BYTES: usize = 32 << 20;
/// How long connections get to say goodbye, and then the database to take the last writes.
const TIME_TO_CLOSE: Duration = Duration::from_secs(10);

async fn listen(
    address: &str,
    flag: &'static str,
) -> Result<(TcpListener, std::net::SocketAddr), StartError> {
    let bound = TcpListener::bind(address).await.and_then(|it| Ok((it.local_addr()?, it)));
    let failed = |source| StartError::Listen { address: address.into(), flag, source };
    bound.map(|(address, listener)| (listener, address)).map_err(failed)
}

pub async fn run(options: &Options) -> Result<(), StartError> {
    tracing_subscriber::fmt()
        .json()
        .flatten_event(true)
        .with_target(false)
        .with_writer(std::io::stderr)
        .init();
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "a panic")));
    allow_many_files();
    let loaded = options.world.as_deref().map(vindication_files::load).transpose()?;
    let (ssh_listener, ssh_address) = listen(&options.ssh, "--ssh").await?;
    let (web_listener, web_address) = listen(&options.web, "--web").await?;
    let folder = options.data_folder()?;
    let db = Database::open(options.database.as_deref(), &folder).await?;
    let host_key = ssh::shared_host_key(&folder, &db).await?;
    let fingerprint = host_key.fingerprint(Default::default());

    let (town, match_news) = Town::new(db.exchange.is_some());
    let relaying = match db.exchange.clone() {
        Some(exchange) => Some(relay::start(exchange, Arc::clone(&town)).await?),
        None => None,
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let server = Arc::new(Server {
        writer: Writer::default(),
        duels: Duels::resume(db.clone(), Arc::clone(&town), match_news).await?,
        gate: Gate::new(options.per_address),
        cover: loaded.as_ref().map_or_else(Cover::built_in, Cover::of),
        world: loaded.unwrap_or_else(LoadedWorld::built_in),
        pictures: Arc::new(PictureCache::new(PICTURE_BYTES)),
        // One core is always left for answering keys.
        pool: Semaphore::new((cores - 1).max(1)),
        metrics: Default::default(),
        can_read: true.into(),
        closing: watch::Sender::new(false),
        db,
        town,
    });
    let stop = stop_signal();
    tokio::spawn(admin::obey_orders(Arc::clone(&server), server.db.last_order().await?));
    tokio::spawn(keep_writing(Arc::clone(&server)));
    tokio::spawn(pairing::keep_pairing(Arc::clone(&server)));
    tokio::spawn(pairing::keep_lobby_fresh(Arc::clone(&server)));
    tokio::spawn(week::keep(Arc::clone(&server)));
    let site =
        web::Site::new(Arc::clone(&server), options, ssh_address.port(), fingerprint.to_string());
    tokio::spawn(web::serve(web_listener, site));
    let accepting = tokio::spawn(ssh::accept(ssh_listener, host_key, Arc::clone(&server)));
    tracing::info!(%ssh_address, %web_address, "ready");
    let host = if ssh_address.ip().is_unspecified() {
        "HOST".into()
    } else {
        ssh_address.ip().to_string()
    };
    let (port, folder) = (ssh_address.port(), folder.display());
    let ready = format!(
        "The Vindication is ready.\n  Play:     ssh -t -p {port} {host}\n  Host key: {fingerprint}\n  \
         Web:      http://{web_address}\n  Data:     {folder}"
    );
    writeln!(std::io::stdout(), "{ready}").ok();

    stop.await;
    accepting.abort();
    close(&server, relaying).await;
    Ok(())
}

/// Tells everyone when saving fails, and when it works again.
async fn keep_writing(server: Arc<Server>) {
    let tell = |is_failing: bool| {
        let fault = || {
            is_failing
                .then(|| "The server's database is not answering. It will keep trying.".into())
        };
        server.town.tell_all(|| Message::SaveFault(fault()));
    };
    server.writer.run(&server.db, tell, |login| server.town.send_away(login, TAKEN_OVER)).await
}

async fn close(server: &Server, relaying: Option<JoinSet<()>>) {
    tracing::info!(players = server.town.count_here(), "closing");
    server.closing.send_replace(true);
    let began = Instant::now();
    while server.gate.connections() > 0 && began.elapsed() < TIME_TO_CLOSE {
        sleep(Duration::from_millis(10)).await;
    }
    let written = timeout(TIME_TO_CLOSE, server.writer.flush(None)).await;
    let is_saved = written.unwrap_or(Err(Refusal::Database)).is_ok();
    drop(relaying);
    if let Some(exchange) = &server.db.exchange {
        timeout(Duration::from_secs(2), exchange.retire(server.town.node)).await.ok();
    }
    timeout(Duration::from_secs(2), server.db.close()).await.ok();
    tracing::info!(is_saved, "closed");
}

/// Listens from the moment that it is called.
#[cfg(unix)]
fn stop_signal() -> impl Future<Output = ()> {
    use tokio::signal::unix::{SignalKind, signal};
    let listen = |kind| signal(kind).expect("these signals can be caught");
    // A file past `ulimit -f` is then an error like a full disk.
    drop(listen(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw())));
    let [mut terminate, mut interrupt] =
        [SignalKind::terminate(), SignalKind::interrupt()].map(listen);
    async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    }
}

#[cfg(not(unix))]
async fn stop_signal() {
    tokio::signal::ctrl_c().await.ok();
}

/// Each connection is a file, and the usual soft limit is 1,024.
fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let mut limit = getrlimit(Resource::Nofile);
        limit.current = limit.maximum.or(limit.current);
        setrlimit(Resource::Nofile, limit).ok();
    }
}
