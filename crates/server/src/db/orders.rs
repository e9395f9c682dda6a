//! What the operator's subcommands leave for a running server.

use sqlx::{query, query_as, query_scalar};

use super::Database;
use super::accounts::{AccountId, Flag};

pub enum Order {
    Announce(String),
    /// The account has been banned or muted, or is no longer.
    Review(AccountId),
}

impl Database {
    pub async fn set_flag(&self, account: AccountId, flag: Flag, is_set: bool) -> sqlx::Result<()> {
        let sql = match flag {
            Flag::Banned => "UPDATE accounts SET is_banned = $1 WHERE id = $2",
            Flag::Muted => "UPDATE accounts SET is_muted = $1 WHERE id = $2",
        };
        let mut tx = self.begin().await?;
        query(sql).bind(i64::from(is_set)).bind(account).execute(&mut *tx).await?;
        query("INSERT INTO orders (account) VALUES ($1)").bind(account).execute(&mut *tx).await?;
        tx.commit().await
    }

    pub async fn announce(&self, text: &str) -> sqlx::Result<()> {
        query("INSERT INTO orders (announcement) VALUES ($1)")
            .bind(text)
            .execute(&self.writers)
            .await
            .map(drop)
    }

    pub async fn last_order(&self) -> sqlx::Result<i64> {
        query_scalar("SELECT COALESCE(MAX(id), 0) FROM orders").fetch_one(&self.readers).await
    }

    pub async fn orders_after(&self, last: i64) -> sqlx::Result<Vec<(i64, Order)>> {
        let sql = "SELECT id, account, announcement FROM orders WHERE id > $1 ORDER BY id";
        let rows: Vec<(i64, Option<AccountId>, Option<String>)> =
            query_as(sql).bind(last).fetch_all(&self.readers).await?;
        let order = |(id, account, text): (_, Option<_>, Option<_>)| {
            (id, account.map_or_else(|| Order::Announce(text.unwrap_or_default()), Order::Review))
        };
        Ok(rows.into_iter().map(order).collect())
    }
}
