//! Reads an account's saves, checkpoints and documents.

use sqlx::{query, query_as, query_scalar};
use vindication_core::adventure::{Deal, Progress};
use vindication_core::save::PlayerId;
use vindication_core::world::World;

use super::accounts::AccountId;
use super::{Database, deals};
use crate::error::Refusal;

impl Database {
    /// The most recently saved first.
    pub async fn player_names(&self, account: AccountId) -> sqlx::Result<Vec<PlayerId>> {
        let sql = "SELECT player FROM saves WHERE account = $1 ORDER BY saved DESC";
        let names: Vec<String> = query_scalar(sql).bind(account).fetch_all(&self.readers).await?;
        Ok(names.iter().filter_map(|name| name.parse().ok()).collect())
    }

    /// With the deals made that were waiting for it, and those deals.
    pub async fn save(
        &self,
        account: AccountId,
        player: &PlayerId,
        world: &World,
    ) -> Result<(Progress, Vec<Deal>), Refusal> {
        deals::settled(&mut *self.readers.acquire().await?, account, player.as_str(), world).await
    }

    pub async fn latest_save(
        &self,
        account: AccountId,
        world: &World,
    ) -> Result<Option<Progress>, Refusal> {
        match self.player_names(account).await?.first() {
            Some(player) => self.save(account, player, world).await.map(|it| Some(it.0)),
            None => Ok(None),
        }
    }

    pub async fn checkpoints(
        &self,
        account: AccountId,
        player: &PlayerId,
    ) -> Result<Vec<(String, Progress)>, Refusal> {
        let sql = "SELECT topic, progress FROM checkpoints WHERE account = $1 AND player = $2 ORDER BY decisions";
        let rows: Vec<(String, String)> =
            query_as(sql).bind(account).bind(player.as_str()).fetch_all(&self.readers).await?;
        rows.into_iter().map(|(topic, text)| Ok((topic, serde_json::from_str(&text)?))).collect()
    }

    pub async fn delete_player(&self, account: AccountId, player: &PlayerId) -> sqlx::Result<()> {
        let mut tx = self.begin().await?;
        for sql in [
            "DELETE FROM saves WHERE account = $1 AND player = $2",
            "DELETE FROM checkpoints WHERE account = $1 AND player = $2",
            "DELETE FROM deals WHERE account = $1 AND player = $2",
            "DELETE FROM copies WHERE account = $1 AND player = $2",
        ] {
            query(sql).bind(account).bind(player.as_str()).execute(&mut *tx).await?;
        }
        tx.commit().await
    }

    pub async fn document(&self, account: AccountId, kind: &str) -> sqlx::Result<Option<String>> {
        let sql = "SELECT body FROM documents WHERE account = $1 AND kind = $2";
        query_scalar(sql).bind(account).bind(kind).fetch_optional(&self.readers).await
    }

    /// Each one's kind, and its JSON.
    pub async fn documents(&self, account: AccountId) -> sqlx::Result<Vec<(String, String)>> {
        query_as("SELECT kind, body FROM documents WHERE account = $1")
            .bind(account)
            .fetch_all(&self.readers)
            .await
    }
}
