//! An account's recordings.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use sqlx::{AnyConnection, query, query_as, query_scalar};
use vindication_app::RecordingEntry;

use super::accounts::AccountId;
use super::{Database, hash_of};
use crate::limits;

/// An adventure's header ends with its world, which begins like this.
const WORLD_BEGINS: &str = ",\"world\":{";

pub(super) async fn begin(
    db: &mut AnyConnection,
    account: AccountId,
    id: &str,
    (label, began): (&str, i64),
    text: &str,
) -> sqlx::Result<()> {
    let (opening, world) = text.split_at(text.find(WORLD_BEGINS).unwrap_or(text.len()));
    let hash = (!world.is_empty()).then(|| hash_of(world));
    if let Some(hash) = &hash
        && query("SELECT 1 FROM worlds WHERE hash = $1")
            .bind(hash)
            .fetch_optional(&mut *db)
            .await?
            .is_none()
    {
        query("INSERT INTO worlds VALUES ($1, $2) ON CONFLICT DO NOTHING")
            .bind(hash)
            .bind(world)
            .execute(&mut *db)
            .await?;
    }
    let sql = "INSERT INTO recordings VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING";
    query(sql)
        .bind(id)
        .bind(account)
        .bind(label)
        .bind(began)
        .bind(hash)
        .bind(opening)
        .execute(db)
        .await
        .map(drop)
}

pub(super) async fn append(
    db: &mut AnyConnection,
    id: &str,
    position: usize,
    text: &str,
) -> sqlx::Result<()> {
    let sql = "INSERT INTO recording_parts SELECT id, $2, $3 FROM recordings WHERE id = $1 \
               ON CONFLICT DO NOTHING";
    query(sql).bind(id).bind(position as i64).bind(text).execute(db).await.map(drop)
}

/// Keeps the newest, and those that a ranking, a top five or an unfinished round names.
pub(super) async fn prune(db: &mut AnyConnection, account: AccountId) -> sqlx::Result<()> {
    let sql = r#"DELETE FROM recordings WHERE account = $1
        AND id NOT IN (SELECT id FROM recordings WHERE account = $1 ORDER BY began DESC LIMIT $2)
        AND id NOT IN (SELECT recording FROM rankings WHERE account = $1)
        AND NOT EXISTS (SELECT 1 FROM documents
            WHERE account = $1 AND body LIKE '%"' || recordings.id || '"%')"#;
    query(sql).bind(account).bind(limits::RECORDINGS).execute(db).await.map(drop)
}

impl Database {
    /// Newest first.
    pub async fn recordings(&self, account: AccountId) -> sqlx::Result<Vec<RecordingEntry>> {
        let sql = "SELECT id, label, began, CAST(LENGTH(opening) + COALESCE(
                (SELECT position + LENGTH(body) FROM recording_parts WHERE recording = recordings.id
                 ORDER BY position DESC LIMIT 1), 0) AS BIGINT)
            FROM recordings WHERE account = $1 ORDER BY began DESC";
        let rows: Vec<(String, String, i64, i64)> =
            query_as(sql).bind(account).fetch_all(&self.readers).await?;
        let entry = |(name, label, began, bytes): (String, String, i64, i64)| {
            let began = Timestamp::from_millisecond(began).ok();
            let made = began.map(|time| (time.to_zoned(TimeZone::UTC).datetime(), label));
            RecordingEntry { name, made, bytes: bytes as u64 }
        };
        Ok(rows.into_iter().map(entry).collect())
    }

    /// What a round's recording has gained since the position `read`, and its position now.
    pub async fn recording_after(
        &self,
        id: &str,
        read: Option<i64>,
    ) -> sqlx::Result<Option<(String, i64)>> {
        let sql = "SELECT CAST(-1 AS BIGINT) AS position, opening FROM recordings WHERE id = $1 AND $2 < -1
            UNION ALL SELECT position, body FROM recording_parts WHERE recording = $1 AND position > $2 ORDER BY 1";
        let parts: Vec<(i64, String)> =
            query_as(sql).bind(id).bind(read.unwrap_or(-2)).fetch_all(&self.readers).await?;
        Ok(parts.last().map(|(last, _)| (parts.iter().map(|(_, text)| &**text).collect(), *last)))
    }

    /// The text of a match's recording, or of one that [`Self::recording`] gives.
    pub async fn any_recording(
        &self,
        name: &str,
        reader: Option<AccountId>,
    ) -> sqlx::Result<Option<String>> {
        match name.strip_prefix("match-").and_then(|id| id.parse().ok()) {
            Some(id) => Ok(self.stored_match(id).await?.map(|stored| stored.recording)),
            None if name.contains('\0') => Ok(None),
            None => self.recording(name, reader).await,
        }
    }

    /// The text of a recording that is `reader`'s own, or that a ranking shows to everyone.
    pub async fn recording(
        &self,
        id: &str,
        reader: Option<AccountId>,
    ) -> sqlx::Result<Option<String>> {
        let sql = "SELECT opening || COALESCE((SELECT body FROM worlds WHERE hash = world), '')
            FROM recordings WHERE id = $1
            AND (account = $2 OR EXISTS (SELECT 1 FROM rankings WHERE recording = $1))";
        let found =
            query_scalar(sql).bind(id).bind(reader.unwrap_or(0)).fetch_optional(&self.readers);
        let Some(start): Option<String> = found.await? else { return Ok(None) };
        let sql = "SELECT body FROM recording_parts WHERE recording = $1 ORDER BY position";
        let parts: Vec<String> = query_scalar(sql).bind(id).fetch_all(&self.readers).await?;
        Ok(Some(start + &parts.concat()))
    }
}
