//! The SSH listener. A connection gets one channel, and that gets only the game.

mod handler;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use handler::Handler;
use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::server::Config;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use crate::db::Database;
use crate::error::StartError;
use crate::limits::{self, Pass};
use crate::server::Server;
use crate::session;

/// How long a client gets to close the connection itself, once its channel is closed.
const TIME_TO_HANG_UP: Duration = Duration::from_secs(2);

/// The key in `folder`, which is made the first time.
pub fn host_key(folder: &Path) -> Result<PrivateKey, StartError> {
    let path = folder.join("host_key");
    let unusable = |source| StartError::File { path: path.clone(), source };
    let no_key = |reason| StartError::HostKey { path: path.clone(), reason };
    if !path.exists() {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).expect("the system has a random generator");
        let text = as_text(&Ed25519Keypair::from_seed(&seed).into());
        // A temporary file is readable by its owner alone, and appears whole or not at all.
        let write = || {
            std::fs::create_dir_all(folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            draft.write_all(text.as_bytes()).and_then(|()| draft.as_file().sync_all())?;
            Ok(draft.persist_noclobber(&path)?)
        };
        write().map_err(unusable)?;
    }
    PrivateKey::from_openssh(std::fs::read(&path).map_err(unusable)?).map_err(no_key)
}

fn config(host_key: PrivateKey) -> Config {
    let mut config = Config::default();
    (config.keys, config.methods) = (vec![host_key], handler::methods());
    // There is no password to guess, and an agent may hold many keys.
    config.auth_rejection_time = Duration::ZERO;
    config.auth_rejection_time_initial = Some(Duration::ZERO);
    config.max_auth_attempts = 64;
    (config.max_channels, config.window_size, config.channel_buffer_size) = (2, 64 << 10, 16);
    // Keepalives find a dead link. Idleness is counted by the session.
    config.inactivity_timeout = None;
    (config.keepalive_interval, config.keepalive_max) = (Some(Duration::from_secs(15)), 2);
    config
}

pub fn as_text(key: &PrivateKey) -> String {
    key.to_openssh(LineEnding::LF).expect("a key that was read can be written").to_string()
}

/// Where there can be several nodes, all take the key that the first one brought.
pub async fn shared_host_key(folder: &Path, db: &Database) -> Result<PrivateKey, StartError> {
    let own = host_key(folder)?;
    if db.exchange.is_none() {
        return Ok(own);
    }
    let shared = PrivateKey::from_openssh(db.shared_host_key(&as_text(&own)).await?);
    shared.map_err(|reason| StartError::HostKey { path: "The database's host key".into(), reason })
}

pub async fn accept(listener: TcpListener, host_key: PrivateKey, server: Arc<Server>) {
    let config = Arc::new(config(host_key));
    loop {
        match listener.accept().await {
            Ok((stream, address)) => {
                let pass = server.gate.admit(address.ip(), Instant::now());
                if pass.as_ref().is_none_or(|pass| pass.refusal.is_some()) {
                    server.metrics.refusals.add(1);
                }
                if let Some(pass) = pass {
                    tokio::spawn(connect(stream, pass, Arc::clone(&config), Arc::clone(&server)));
                }
            }
            Err(error) => {
                tracing::error!(%error, "a connection could not be accepted");
                sleep(Duration::from_millis(200)).await;
            }
        }
    }
}

/// Whether the client's first line names OpenSSH. It is left unread, for the handshake.
async fn is_openssh(stream: &TcpStream) -> bool {
    const NAME: &[u8] = b"SSH-2.0-OpenSSH";
    let mut start = [0; NAME.len()];
    let peeked = timeout(Duration::from_millis(300), stream.peek(&mut start)).await;
    peeked.is_ok() && start == NAME
}

/// The connection ends when this returns, since the protocol is driven here and nowhere else.
async fn connect(stream: TcpStream, pass: Pass, config: Arc<Config>, server: Arc<Server>) {
    stream.set_nodelay(true).ok();
    let address = stream.peer_addr().ok().map(|address| address.ip());
    let (opened, channel) = oneshot::channel();
    let handler = Handler::new(server.db.clone(), is_openssh(&stream).await, opened);
    let began =
        timeout(limits::TIME_TO_LOG_IN, russh::server::start_stream(config, stream, handler));
    let Ok(Ok((_handle, protocol))) = began.await else { return };
    let mut protocol = tokio::task::JoinSet::from_iter([protocol]);
    let mut closing = server.closing.subscribe();
    let opened = tokio::select! {
        opened = timeout(limits::TIME_TO_LOG_IN, channel) => opened,
        _ = closing.wait_for(|&is_closing| is_closing) => return,
    };
    if let Ok(Ok((channel, visitor))) = opened {
        session::run_ssh(channel, session::Visitor { address, ..visitor }, pass.refusal, &server)
            .await;
        timeout(TIME_TO_HANG_UP, protocol.join_next()).await.ok();
    }
}
