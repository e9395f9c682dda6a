//! The rows through which nodes share a town. Only PostgreSQL has more than one node.

use std::collections::BTreeMap;
use std::time::Duration;

use sqlx::postgres::{PgListener, PgPoolOptions};
use sqlx::{PgPool, query, query_as};
use tokio::sync::mpsc::UnboundedSender;

use super::PATIENCE;

const CHANNEL: &str = "town";
/// A reader that is further behind than this starts again from the roster.
const ROWS_KEPT: i64 = 2000;

/// It has connections of its own, so that no word waits behind a save.
#[derive(Clone)]
pub struct Exchange(PgPool);

impl Exchange {
    pub(super) async fn connect(url: &str) -> sqlx::Result<Self> {
        // A connection that has broken costs one row, which the reader makes up for.
        let options = PgPoolOptions::new().max_connections(3).test_before_acquire(false);
        options.acquire_timeout(PATIENCE).connect(url).await.map(Self)
    }

    /// The returned task sends the id of each node that has written something.
    pub async fn listen(
        &self,
        wake: UnboundedSender<i64>,
    ) -> sqlx::Result<impl Future<Output = ()> + use<>> {
        let mut listener = PgListener::connect_with(&self.0).await?;
        listener.listen(CHANNEL).await?;
        Ok(async move {
            loop {
                // It connects and listens again by itself.
                match listener.recv().await {
                    Ok(notice) => _ = notice.payload().parse().map(|node| wake.send(node)),
                    Err(_) => tokio::time::sleep(Duration::from_millis(250)).await,
                }
            }
        })
    }

    pub async fn publish(&self, node: i64, number: i64, body: &str) -> sqlx::Result<()> {
        let sql = "WITH added AS (INSERT INTO bulletins VALUES ($1, $2, $3)) SELECT pg_notify($4, $1::text)";
        query(sql).bind(node).bind(number).bind(body).bind(CHANNEL).execute(&self.0).await.map(drop)
    }

    /// Leases go by the database's clock, so the nodes' own need not agree.
    pub async fn renew(
        &self,
        node: i64,
        lease: Duration,
        number: i64,
        roster: &str,
    ) -> sqlx::Result<()> {
        let sql = "WITH now AS (SELECT (EXTRACT(EPOCH FROM now()) * 1000)::bigint AS millis),
            buried AS (DELETE FROM nodes USING now WHERE expires < millis - 10 * $2 AND id <> $1),
            pruned AS (DELETE FROM bulletins WHERE node = $1 AND number < $3 - $5)
            INSERT INTO nodes SELECT $1, millis + $2, $3, $4 FROM now ON CONFLICT (id) DO UPDATE
            SET expires = excluded.expires, number = excluded.number, roster = excluded.roster";
        let row = query(sql).bind(node).bind(lease.as_millis() as i64).bind(number).bind(roster);
        row.bind(ROWS_KEPT).execute(&self.0).await.map(drop)
    }

    pub async fn retire(&self, node: i64) -> sqlx::Result<()> {
        query("DELETE FROM nodes WHERE id = $1").bind(node).execute(&self.0).await.map(drop)
    }

    /// Each with the number that its roster stands at.
    pub async fn living_nodes(&self) -> sqlx::Result<BTreeMap<i64, i64>> {
        let sql = "SELECT id, number FROM nodes WHERE expires > EXTRACT(EPOCH FROM now()) * 1000";
        Ok(query_as(sql).fetch_all(&self.0).await?.into_iter().collect())
    }

    pub async fn roster(&self, node: i64) -> sqlx::Result<Option<(i64, String)>> {
        let sql = "SELECT number, roster FROM nodes WHERE id = $1";
        query_as(sql).bind(node).fetch_optional(&self.0).await
    }

    pub async fn bulletins_after(
        &self,
        node: i64,
        number: i64,
    ) -> sqlx::Result<Vec<(i64, String)>> {
        let sql =
            "SELECT number, body FROM bulletins WHERE node = $1 AND number > $2 ORDER BY number";
        query_as(sql).bind(node).bind(number).fetch_all(&self.0).await
    }
}
