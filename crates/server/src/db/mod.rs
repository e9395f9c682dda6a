//! The database, which is the truth. Every query serves both SQLite and PostgreSQL.

mod accounts;
mod batch;
mod circle;
pub mod deals;
mod exchange;
mod keys;
mod matches;
mod meetings;
mod moving;
mod orders;
mod rankings;
mod recordings;
mod saves;
mod weeks;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use accounts::{Account, AccountId, Flag, Login};
pub use batch::{Batch, Change};
pub use circle::Ties;
pub use exchange::Exchange;
use jiff::civil::Date;
use jiff::tz::TimeZone;
pub use matches::{Ply, StoredMatch, begin_match, hold_stake};
pub use meetings::Held;
pub use orders::Order;
pub use rankings::{Entry, Period};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{Any, AnyPool, AssertSqlSafe, Executor, SqlSafeStr, Transaction};
pub use weeks::{post_notice, set_share, this_week};

use crate::error::StartError;

/// A file that a release has shipped is never edited: a change is a new file at the end.
const MIGRATIONS: [(&str, &str); 3] = [
    ("accounts and matches", include_str!("../../migrations/1-accounts-and-matches.sql")),
    ("town", include_str!("../../migrations/2-town.sql")),
    ("tie-breaks", include_str!("../../migrations/3-tie-breaks.sql")),
];
/// The kind of the document that says how an account appears in town.
pub const CARD: &str = "card";
/// How long a query waits for a connection before the database counts as away.
const PATIENCE: Duration = Duration::from_secs(5);
const SQLITE_SETUP: &str =
    "PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL";

#[derive(Clone)]
pub struct Database {
    readers: AnyPool,
    /// SQLite has one writer at a time, so there they queue here, in order.
    writers: AnyPool,
    is_sqlite: bool,
    /// `None` for SQLite, which has one node.
    pub exchange: Option<Exchange>,
}

pub fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// One day for everyone, so that today's case and today's rankings are the same for all.
pub fn today() -> Date {
    jiff::Timestamp::now().to_zoned(TimeZone::UTC).date()
}

/// From the system's own generator, so that no seed or code tells anything of the next.
pub fn random() -> u64 {
    getrandom::u64().expect("the system has a random generator")
}

fn date_of(stored: &str) -> Date {
    stored.parse().unwrap_or_default()
}

pub fn hash_of(text: &str) -> String {
    use sha2::Digest;
    sha2::Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Database {
    pub fn file_in(folder: &Path) -> PathBuf {
        folder.join("vindication.sqlite")
    }

    /// Without a URL it is SQLite in `folder`, which is made if need be.
    pub async fn open(url: Option<&str>, folder: &Path) -> Result<Self, StartError> {
        sqlx::any::install_default_drivers();
        let url = url.map_or_else(|| url_in(folder), |url| Ok(url.to_owned()))?;
        let is_sqlite = match url.split(':').next() {
            Some("sqlite") => true,
            Some("postgres" | "postgresql") => false,
            _ => return Err(StartError::DatabaseUrl),
        };
        let url = if is_sqlite && !url.contains('?') { url + "?mode=rwc" } else { url };
        let pool = |size| {
            let options = AnyPoolOptions::new().max_connections(size).acquire_timeout(PATIENCE);
            options.test_before_acquire(!is_sqlite).after_connect(move |connection, _| {
                Box::pin(async move {
                    let setup =
                        if is_sqlite { SQLITE_SETUP } else { "SET statement_timeout = 5000" };
                    connection.execute(setup).await.map(drop)
                })
            })
        };
        // A pool would try again until its patience ran out, and then not say why.
        sqlx::Connection::close(<sqlx::AnyConnection as sqlx::Connection>::connect(&url).await?)
            .await?;
        let writers = pool(if is_sqlite { 1 } else { 8 }).connect(&url).await?;
        let id =
            if is_sqlite { "INTEGER PRIMARY KEY AUTOINCREMENT" } else { "BIGSERIAL PRIMARY KEY" };
        let unlogged = if is_sqlite { "" } else { "UNLOGGED" };
        let migrations = (1..).zip(MIGRATIONS).map(|(version, (name, sql))| {
            let sql = AssertSqlSafe(sql.replace("{ID}", id).replace("{UNLOGGED}", unlogged))
                .into_sql_str();
            Migration::new(version, name.into(), MigrationType::Simple, sql, false)
        });
        Migrator::with_migrations(migrations.collect()).run(&writers).await?;
        let exchange = if is_sqlite { None } else { Some(Exchange::connect(&url).await?) };
        Ok(Self { readers: pool(4).connect(&url).await?, writers, is_sqlite, exchange })
    }

    /// SQLite must take its lock at once, or a read that later writes could fail without waiting.
    async fn begin(&self) -> sqlx::Result<Transaction<'static, Any>> {
        self.writers.begin_with(if self.is_sqlite { "BEGIN IMMEDIATE" } else { "BEGIN" }).await
    }

    /// A consistent copy, made while the server goes on writing.
    pub async fn back_up(&self, file: &Path) -> Result<(), StartError> {
        if !self.is_sqlite {
            return Err(StartError::NotSqlite);
        } else if file.symlink_metadata().is_ok() {
            return Err(StartError::Exists(file.to_owned()));
        }
        let failed = |source| StartError::File { path: file.to_owned(), source };
        let path = std::path::absolute(file).map_err(failed)?;
        let draft =
            tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path)).map_err(failed)?;
        let into = draft.path().to_string_lossy().into_owned();
        sqlx::query("VACUUM INTO $1").bind(into).execute(&self.readers).await?;
        draft.as_file().sync_all().map_err(failed)?;
        draft.persist_noclobber(path).map(drop).map_err(|error| failed(error.error))
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

fn url_in(folder: &Path) -> Result<String, StartError> {
    let made = std::fs::create_dir_all(folder)
        .and_then(|()| std::path::absolute(Database::file_in(folder)));
    let file = made.map_err(|source| StartError::File { path: folder.to_owned(), source })?;
    let escaped = percent_encoding::percent_encode(
        file.as_os_str().as_encoded_bytes(),
        percent_encoding::NON_ALPHANUMERIC,
    );
    Ok(format!("sqlite:{escaped}"))
}
