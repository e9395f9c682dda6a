//! Copies a whole town from SQLite into PostgreSQL.

use serde_json::{Map, Value};
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Column, Row, query, query_scalar};

use super::Database;
use crate::error::StartError;

/// Each comes after those that it refers to. `true` marks one whose `id` counts up.
const TABLES: [(&str, bool); 28] = [
    ("accounts", true),
    ("name_forms", false),
    ("keys", false),
    ("link_codes", false),
    ("saves", false),
    ("checkpoints", false),
    ("documents", false),
    ("worlds", false),
    ("recordings", false),
    ("recording_parts", false),
    ("rankings", false),
    ("matches", true),
    ("seats", false),
    ("moves", false),
    ("orders", true),
    ("deals", false),
    ("copies", false),
    ("stakes", false),
    ("meetings", true),
    ("attendees", false),
    ("relations", false),
    ("letters", true),
    ("reports", false),
    ("weeks", false),
    ("shares", false),
    ("notices", true),
    ("nodes", false),
    ("bulletins", false),
];
const ROWS_AT_ONCE: i64 = 200;

fn as_json(row: &AnyRow) -> sqlx::Result<Value> {
    let mut fields = Map::new();
    for (at, column) in row.columns().iter().enumerate() {
        let value = (row.try_get::<Option<i64>, _>(at).map(Value::from))
            .or_else(|_| row.try_get::<f64, _>(at).map(Value::from))
            .or_else(|_| row.try_get::<Option<String>, _>(at).map(Value::from))?;
        fields.insert(column.name().into(), value);
    }
    Ok(fields.into())
}

impl Database {
    /// All of it or nothing, as it stands at one moment. Returns how many rows were copied.
    pub async fn copy_into(&self, target: &Database, host_key: &str) -> Result<u64, StartError> {
        if !self.is_sqlite || target.is_sqlite {
            return Err(StartError::WrongWay);
        }
        let (mut from, mut to) = (self.readers.begin().await?, target.begin().await?);
        query("SET LOCAL statement_timeout = 0").execute(&mut *to).await?;
        query("LOCK TABLE accounts").execute(&mut *to).await?;
        let sql = "SELECT 1 FROM accounts UNION ALL SELECT 1 FROM matches LIMIT 1";
        if query(sql).fetch_optional(&mut *to).await?.is_some() {
            return Err(StartError::Occupied);
        }
        // A server that has been started on it, with nobody playing, will have made these.
        for sql in [
            "DELETE FROM weeks",
            "DELETE FROM notices",
            "DELETE FROM orders",
            "DELETE FROM secrets",
        ] {
            query(sql).execute(&mut *to).await?;
        }
        let mut copied = 0;
        for (table, counts_up) in TABLES {
            let mut last = 0_i64;
            loop {
                let sql = format!(
                    "SELECT rowid AS row_number, * FROM {table} WHERE rowid > $1 ORDER BY rowid LIMIT $2"
                );
                let rows = query(AssertSqlSafe(sql))
                    .bind(last)
                    .bind(ROWS_AT_ONCE)
                    .fetch_all(&mut *from)
                    .await?;
                let Some(row) = rows.last() else { break };
                last = row.try_get(0)?;
                let json = Value::from(rows.iter().map(as_json).collect::<Result<Vec<_>, _>>()?);
                let sql = format!(
                    "INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, $1::json)"
                );
                copied += query(AssertSqlSafe(sql))
                    .bind(json.to_string())
                    .execute(&mut *to)
                    .await?
                    .rows_affected();
            }
            let used =
                query_scalar("SELECT CAST(seq AS BIGINT) FROM sqlite_sequence WHERE name = $1")
                    .bind(table);
            if counts_up && let Some::<i64>(used @ 1..) = used.fetch_optional(&mut *from).await? {
                query("SELECT setval(pg_get_serial_sequence($1, 'id'), $2)")
                    .bind(table)
                    .bind(used)
                    .execute(&mut *to)
                    .await?;
            }
        }
        query("INSERT INTO secrets VALUES ('host key', $1)")
            .bind(host_key)
            .execute(&mut *to)
            .await?;
        Ok(to.commit().await.map(|()| copied)?)
    }

    /// The host key that all the nodes use: `own`, if this one is the first.
    pub async fn shared_host_key(&self, own: &str) -> sqlx::Result<String> {
        let sql = "INSERT INTO secrets VALUES ('host key', $1) ON CONFLICT (name) \
                   DO UPDATE SET name = excluded.name RETURNING body";
        query_scalar(sql).bind(own).fetch_one(&self.writers).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn no_table_is_left_behind() {
        let folder = tempfile::tempdir().unwrap();
        let db = Database::open(None, folder.path()).await.unwrap();
        let sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE '%sql%' AND name <> 'secrets'";
        let names: Vec<String> = query_scalar(sql).fetch_all(&db.readers).await.unwrap();
        assert_eq!(names, TABLES.map(|(name, _)| name));
    }
}
