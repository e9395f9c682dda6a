//! What the operator is told when the server cannot start, and players when they are refused.

use std::io;
use std::path::PathBuf;

use vindication_core::replay::Fault;

pub const TAKEN_OVER: &str = "This account has been opened somewhere else, and goes on there.";
pub const BANNED: &str = "This account is banned from this server.";

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("There is no home folder; name a folder with --data.")]
    NoHome,
    #[error("Could not use {}: {source}", .path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("Could not listen on {address}: {source}. Name another address with {flag}.")]
    Listen { address: String, flag: &'static str, source: io::Error },
    /// The URL is never repeated, since it may hold a password.
    #[error("The database's URL must begin with sqlite: or postgres://.")]
    DatabaseUrl,
    #[error("Could not use the database: {0}")]
    Database(#[from] sqlx::Error),
    #[error("Could not bring the database up to date; is it from a newer release? {0}")]
    Migration(#[from] sqlx::migrate::MigrateError),
    #[error("There is no database in {}. Give the server's own --data or --database.", .0.display())]
    NoDatabase(PathBuf),
    #[error("{} is no SSH private key: {reason}", .path.display())]
    HostKey { path: PathBuf, reason: russh::keys::ssh_key::Error },
    #[error(transparent)]
    World(#[from] vindication_files::BrokenWorld),
    #[error("There is no player called {0}.")]
    NoPlayer(String),
    #[error("{} is already there, and is not replaced.", .0.display())]
    Exists(PathBuf),
    #[error("PostgreSQL is backed up with its own pg_dump.")]
    NotSqlite,
    #[error("A town moves from SQLite, in --data, to a URL that begins with postgres://.")]
    WrongWay,
    #[error("That database has players already, so nothing was moved. Give an empty one.")]
    Occupied,
    #[error("An announcement has 1 to {0} characters.")]
    Announcement(usize),
}

/// Why a player cannot have what they asked for.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// The cause goes to the log, and not to the player.
    #[error("The server's database is not answering, so nothing was done. Try again shortly.")]
    Database,
    #[error("What is stored for this cannot be read by this release. It is left as it is.")]
    Unreadable,
    #[error("{0}")]
    Rule(&'static str),
    #[error(transparent)]
    Game(#[from] vindication_core::Refusal),
}

impl From<sqlx::Error> for Refusal {
    fn from(error: sqlx::Error) -> Self {
        tracing::error!(%error, "the database failed");
        Refusal::Database
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        tracing::error!(%error, "stored JSON cannot be read");
        Refusal::Unreadable
    }
}

impl From<Fault> for Refusal {
    fn from(error: Fault) -> Self {
        tracing::error!(%error, "a stored recording cannot be read");
        Refusal::Unreadable
    }
}
